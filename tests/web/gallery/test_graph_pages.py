"""The graph board, and drawing a graph by hand."""

import math
from itertools import combinations
from string import ascii_lowercase
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, SMALL_PHONE, assert_accessible

PLACE = "(node) => node.style.left + node.style.top"
# How near, in pixels, any edge comes to the disc of a vertex that is not one of its ends.
NEAREST_MISS = """() => {
  const discs = [...document.querySelectorAll(".vertex")].map((node) => {
    const { x, y, width } = node.getBoundingClientRect();
    const radius = parseFloat(getComputedStyle(node, "::before").width) / 2;
    const name = node.dataset.name ?? node.dataset.cell;
    return { name, x: x + width / 2, y: y + width / 2, radius };
  });
  let least = Infinity;
  for (const line of document.querySelectorAll("[data-ends]")) {
    const [ends, matrix] = [line.dataset.ends.split(" "), line.getScreenCTM()];
    const points = Array.from(line.points, (point) => point.matrixTransform(matrix));
    points.slice(1).forEach((to, index) => {
      const from = points[index];
      const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y));
      for (const { x, y, radius } of discs.filter(({ name }) => !ends.includes(name))) {
        for (let along = 0; along < 1; along += 1 / steps) {
          const [dx, dy] = [from.x + along * (to.x - from.x), from.y + along * (to.y - from.y)];
          least = Math.min(least, Math.hypot(dx - x, dy - y) - radius);
        }
      }
    });
  }
  return least;
}"""
CENTRES = """(nodes) => Object.fromEntries(nodes.map((node) => {
  const { x, y, width, height } = node.getBoundingClientRect();
  return [node.dataset.name ?? node.dataset.cell, [x + width / 2, y + height / 2]];
}))"""
WEIGHTED = " ".join(f"{name}=2" for name in ascii_lowercase) + f" {'-'.join(ascii_lowercase)} @a"


def vertex(page, name):
    return page.locator(f'[data-name="{name}"], [data-cell="{name}"]')


def join(page, *pairs):
    for pair in pairs:
        for name in pair:
            vertex(page, name).click()


def test_a_graph_is_drawn_and_played_as_drawn(visit):
    page = visit("/draw", SMALL_PHONE)
    for x, y in [(50, 50), (280, 50), (280, 250), (50, 250)]:
        page.locator("#sheet").tap(position={"x": x, "y": y})
    join(page, "ab", "bc", "cd", "ac", "ac")
    expect(page.locator("#notation")).to_have_text("a-b b-c c-d")
    expect(page.locator("#verdict")).to_contain_text("you lose")
    for part in ("#verdict", "#play", "#sheet"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)
    page.click("#play")
    a, b, c = (vertex(page, name).bounding_box() for name in "abc")
    assert (a["y"], b["x"]) == pytest.approx((b["y"], c["x"]), abs=5)
    assert a["x"] < b["x"]
    assert b["y"] < c["y"]
    page.go_back()
    expect(page.locator("#notation")).to_have_text("a-b b-c c-d")


def test_weights_arcs_loops_and_the_token_are_drawn(visit):
    page = visit("/draw")
    page.select_option("[name=game]", "vertexnim")
    for _ in range(3):
        page.click("#add")
    page.check("[name=arcs]")
    join(page, "ab", "bc")
    expect(page.locator("#verdict")).to_contain_text("no way leads from b to a")
    expect(page.locator("#play")).to_be_hidden()
    join(page, "ca", "b")
    page.fill("[name=weight]", "5")
    page.check("[name=loop]")
    page.check("[name=token]")
    expect(page.locator("#notation")).to_have_text("a=2 b=5 c=2 a>b b>c c>a b-b @b")
    expect(page.locator("#verdict")).to_contain_text("you can win")
    assert_accessible(page)
    page.click("#remove")
    expect(page.locator("#notation")).to_have_text("a=2 c=2 c>a @a")
    page.click("#undo")
    page.select_option("[name=game]", "convex")
    expect(page.locator("#verdict")).to_contain_text("not a tree")


def test_a_vertex_is_dragged_and_not_chosen(visit):
    page = visit("/draw", DESKTOP)
    page.click("#add")
    before = vertex(page, "a").evaluate(PLACE)
    vertex(page, "a").drag_to(page.locator("#plot"))
    expect(page.locator(".vertex")).to_have_count(1)
    expect(page.locator("#chosen")).to_be_hidden()
    dragged = vertex(page, "a").evaluate(PLACE)
    vertex(page, "a").press("ArrowRight")
    assert len({before, dragged, vertex(page, "a").evaluate(PLACE)}) == 3


def test_vertices_stay_put_and_either_end_of_a_lone_edge_can_be_tapped(visit):
    page = visit("/play?game=grim&position=a-b-c-d-e-f&level=friend", PHONE)
    before = vertex(page, "f").evaluate(PLACE)
    vertex(page, "c").tap()
    page.get_by_role("button", name="Delete vertex c").last.tap()
    expect(vertex(page, "c")).to_have_count(0)
    assert vertex(page, "f").evaluate(PLACE) == before
    vertex(page, "b").tap()
    expect(page.locator(".confirm")).to_have_text("Delete vertex a")
    assert_accessible(page)


def test_a_weight_too_large_to_offer_is_typed(visit):
    page = visit(f"/play?game=vertexnim&position=a={10**30}+b=500+a-b+@a&level=friend", PHONE)
    assert_accessible(page)
    page.locator("#board input").fill("500 b")
    page.keyboard.press("Enter")
    expect(page.locator(".confirm")).to_have_text("Lower a to 500 and go to b")


def play(game, position):
    return "/play?" + urlencode({"game": game, "position": position, "level": "friend"})


def centres(page):
    expect(page.locator(".vertex").first).to_be_visible()
    return page.locator(".vertex").evaluate_all(CENTRES)


def test_26_vertices_fit_a_phone_and_no_edge_touches_a_third(visit):
    page = visit("/games", SMALL_PHONE)
    graphs = ["path:26", "star:26", "grid:2,13", "random:26,20,1", "complete:13,13"]
    for game, position in [("vertexnim", WEIGHTED), *(("grim", graph) for graph in graphs)]:
        page.goto(play(game, position))
        places = list(centres(page).values())
        assert len(places) == 26
        assert min(math.dist(*pair) for pair in combinations(places, 2)) >= 40, position
        assert all(20 <= x <= 340 for x, _ in places), position
        assert page.locator("#board .table-top").bounding_box()["height"] <= 345, position
        assert 4 <= page.evaluate(NEAREST_MISS) < 100, position
    for name, (x, y) in centres(page).items():
        assert page.evaluate(
            f"document.elementFromPoint({x}, {y}).closest('.cell').dataset.cell === '{name}'"
        )
    page.touchscreen.tap(*centres(page)["26"])
    expect(page.locator(".confirm .primary")).to_have_text("Delete vertex 26")


def test_sim_ends_with_its_triangle_shown(visit):
    page = visit(play("sim:6", "red 1-2 2-4 blue 3-5 5-6"), SMALL_PHONE)
    join(page, "14")
    page.tap(".confirm .primary")
    expect(page.locator("main")).to_contain_text("Red has closed the triangle 1, 2, 4.")
    sides = page.locator(".closing:visible").evaluate_all("(all) => all.map((e) => e.dataset.ends)")
    assert {"1 2", "2 4"} <= set(sides)
    assert page.locator(".closing.red").count() == 3
    assert "@" not in page.inner_text("main")
    assert "to move" not in page.inner_text("#board")


def test_a_drawn_edge_goes_round_a_vertex_in_its_way(visit):
    page = visit("/draw", SMALL_PHONE)
    for _ in range(5):
        page.tap("#add")
    join(page, "ac", "ab", "cd")
    assert 4 <= page.evaluate(NEAREST_MISS) < 100
    for _ in range(21):
        page.locator("#add").dispatch_event("click")
    places = centres(page).values()
    assert len(places) == 26
    assert min(math.dist(*pair) for pair in combinations(places, 2)) >= 40
    assert 4 <= page.evaluate(NEAREST_MISS) < 100


def test_weights_are_set_one_after_another_and_never_changed_in_silence(visit):
    page = visit("/draw?game=vertexnim&places=a.0.0-b.50.0-c.50.50&arcs=ab-ba-bc-cb", SMALL_PHONE)
    for name, typed in [("a", "1000"), ("c", "0"), ("b", "3.5")]:
        vertex(page, name).tap()
        page.locator("[name=weight]").select_text()
        page.keyboard.type(typed)
        if name != "a":
            expect(page.locator("#problem")).to_contain_text(f"{name} keeps the weight 2")
            expect(page.locator("#problem")).to_be_in_viewport()
    page.check("[name=token]")
    vertex(page, "a").tap()
    expect(page.locator("#notation")).to_have_text("a=1000 b=2 c=2 a-b b-c @b")
    expect(page.locator("[name=weight]")).to_have_value("1000")
    assert "a=1000" not in page.inner_text("main")


def test_a_drawing_is_shared_and_explained_as_drawn(visit):
    page = visit("/draw?places=a.0.0-b.100.0-c.100.90-d.20.60&arcs=ab-ba-bc-cb", PHONE)
    join(page, "cd")
    page.select_option("[name=game]", "vertexnim")
    join(page, "d")
    page.fill("[name=weight]", "3")
    page.check("[name=loop]")
    page.check("[name=token]")
    page.click("#share")
    assert page.input_value("#shared input") == page.url
    drawn, text = shape(page), page.text_content("#notation")
    page = visit(page.url, PHONE)
    expect(page.locator("#notation")).to_have_text(text)
    assert text == "a=2 b=2 c=2 d=3 a-b b-c c-d d-d @d"
    assert shape(page) == pytest.approx(drawn, abs=0.02)
    for link in ("#play", "#analyse", "#play"):
        with page.expect_navigation():
            page.click(link)
        assert shape(page) == pytest.approx(drawn, abs=0.02), link


def shape(page):
    """Where the vertices lie, from a, with a-b as the unit."""
    at = {name: complex(*place) for name, place in centres(page).items()}
    return [(at[name] - at["a"]) / (at["b"] - at["a"]) for name in "cd"]


def test_a_damaged_link_is_reported_and_a_drawing_in_the_history_opens(visit):
    page = visit("/draw?places=a.0.0-b.50.0&arcs=ab-bz")
    expect(page.locator("#problem")).to_contain_text("damaged")
    vertices = [
        {"name": name, "place": [x, 0], "weight": 2, "goal": False} for x, name in enumerate("ab")
    ]
    drawing = {"vertices": vertices, "arcs": [["a", "b"], ["b", "a"]], "token": "a"}
    record = {"version": 1, "game": "grim", "drawing": drawing}
    page.evaluate("(record) => history.replaceState(record, '', '/draw')", record)
    page.reload()
    expect(page.locator("#notation")).to_have_text("a-b")
