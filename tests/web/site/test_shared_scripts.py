"""What all pages share: patience with a busy server, errors, double taps and records."""

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, double_tap

BUSY = {"json": {"error": "Busy."}, "headers": {"Retry-After": "2"}}


def run(page, body):
    """Run the body of an async function that has the shared modules at hand."""
    names = ["api", "dom", "storage"]
    imports = "".join(f"const {name} = await import('/static/site/{name}.js');" for name in names)
    return page.evaluate(f"async () => {{ {imports} {body} }}")


def test_a_busy_server_is_waited_for_in_sight_but_not_for_ever(visit):
    page = visit("/", SMALL_PHONE)
    page.clock.install()
    ask = "window.asked = api.get('/healthz').then(() => 200, (error) => error.status);"
    for status in (503, 429):
        page.route(
            "**/healthz", lambda route, _, code=status: route.fulfill(status=code, **BUSY), times=1
        )
        run(page, ask)
        expect(page.locator("#server-busy")).to_contain_text("Waiting")
        expect(page.locator("#server-busy")).to_be_in_viewport()
        page.clock.fast_forward(3000)
        assert page.evaluate("asked") == 200
        expect(page.locator("#server-busy")).to_be_empty()

    refused = []
    page.route("**/healthz", lambda route: refused.append(route.fulfill(status=503, **BUSY)))
    run(page, "const wait = setTimeout; window.setTimeout = (action) => wait(action);" + ask)
    assert page.evaluate("asked") == 503
    assert 10 <= len(refused) <= 16


def test_a_failure_that_may_pass_comes_into_view_with_a_button(visit):
    page = visit("/", SMALL_PHONE)
    page.route("**/healthz", lambda route: route.fulfill(body='{"cut sh'), times=1)
    run(
        page,
        """const problem = document.querySelector('footer').appendChild(dom.element('div'));
        await dom.reporting(problem, async () => {
            await api.get('/healthz');
            problem.append('Done');
        });""",
    )
    again = page.get_by_role("button", name="Try again")
    expect(again).to_be_in_viewport(ratio=0.9)
    again.tap()
    expect(page.locator("footer")).to_contain_text("Done")


def test_a_double_tap_presses_only_what_was_there_for_the_first_tap(visit):
    page = visit("/", SMALL_PHONE)
    page.clock.install()
    run(
        page,
        """const [main, count] = [dom.byId('main'), dom.element('output')];
        const press = () => count.append('I');
        const fleeting = () => dom.button('Fleeting', ({ target }) => {
            press();
            target.replaceWith(fleeting());
        });
        const primary = dom.button('Main', press, { class: 'primary' });
        dom.fill(main, fleeting(), dom.button('Lasting', press), primary, count);""",
    )
    count = page.locator("output")
    for name, presses in [("Fleeting", 1), ("Lasting", 2), ("Main", 1)]:
        control = page.get_by_role("button", name=name)
        double_tap(page, control, count.get_by_text("I"))
        control.tap()
        expect(count).to_have_text("I" * (presses + 1))
        count.evaluate("(node) => node.replaceChildren()")
        page.clock.run_for(1000)
        control.dblclick()
        expect(count).to_have_text("I" * presses)
        count.evaluate("(node) => node.replaceChildren()")


def test_two_tabs_add_to_one_record_and_hear_of_each_other(visit):
    first = visit("/")
    second = first.context.new_page()
    second.goto("/")
    run(first, "window.heard = new Promise((heard) => storage.watch('list', heard));")
    run(first, "storage.amend('list', 1, [], (list) => [...list, 1]);")
    run(second, "storage.amend('list', 1, [], (list) => [...list, 2]);")
    assert run(first, "await heard; return storage.recall('list', 1);") == [1, 2]
