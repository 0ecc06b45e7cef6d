"""Graphs in every form: each is read as it was meant, or refused with the cause."""

import json
import re
from itertools import combinations
from random import Random

import networkx
import pytest

import lastmatch

GRIM, VERTEXNIM = lastmatch.game("grim"), lastmatch.game("vertexnim")
TOWNS = '"Old Town"-"North Gate" "North Gate"-"South Pier"'
LOOK_ALIKES = str.maketrans("aceopxyk", "асеорхук")


def read(text, game=GRIM):
    position = game.position(text)
    assert game.parse(game.format(position)) == position
    return game.format(position)


@pytest.mark.parametrize(
    "text",
    [
        "1–2 2‑3\u00a03−4",
        "1 2\r\n2 3\r\n\r\n3 4\r\n",
        "# a path\n% of four\n1\t2 # first\n2  3\n3 4 // last",
        "Source,Target\n1,2\n2,3\n,\n3,4,",
        'sep=;\n"node 1";"node 2"\n"1";"2"\n2;3\n3;4',
        "откуда;куда\n1;2\n2;3\n3;4",
        "target,source\n1,2.0\n2,3.0\n3E+00,４",
        "u v\n1 2\n2 3\n3 4",
        "1 2 {}\n2 3 {}\n3 4 {}",
        "4\n1 2\n2 3\n3 4",
        "4 3\n1 2\n2 3\n3 4",
        "4 4\n1 2\n2 3\n3 4\n2 1",
        "1 2, 2 3, 3 4",
        "1,2 2,3 3,4",
        "1,2; 2,3; 3,4",
        "{1,2}, {2,3}, {3,4}",
        "(1, 2)\n(2, 3)\n(3, 4)",
        "[\n  [1, 2],\n  [2, 3],\n  [3, 4]\n]",
        "[(1, 2, {}), (2, 3, {}), (3, 4, {})]  # from Python",
        '{"1": [2], "2": [1, 3], "4": [3]}',
        '{"edges": [[1, 2], {"from": 2, "to": 3}, {"source": 3, "target": 4}]}',
        "graph G {\n  1 -- 2 -- 3;\n  3 -- 4;\n}",
    ],
)
def test_a_path_as_people_write_it(text):
    assert read(text) == "1-2 2-3 3-4"


@pytest.mark.parametrize(
    "text",
    [
        TOWNS,
        "“Old Town”–“North Gate”, “North Gate” – “South Pier”",
        "Old Town,North Gate\nNorth Gate, South Pier",
        "from\tto\nOld Town\tNorth Gate\nNorth Gate\tSouth Pier",
        '"Old Town" "North Gate"\n"North Gate" "South Pier"',
        '[["Old Town", "North Gate"], ["North Gate", "South Pier"]]',
        "[('Old Town', 'North Gate'), ('North Gate', 'South Pier')]",
    ],
)
def test_names_may_have_spaces(text):
    assert read(text) == TOWNS


def test_any_name_reads_back_and_can_be_played():
    names = ["a", "A", "Мост", -1, 1, 2.5, 'say "hi"', "a-b", "x # y", "@red", "C++", "n" * 40]
    here = GRIM.position(json.dumps([["hub", name] for name in names]))
    assert len(here.names) == len(names) + 1
    for option in GRIM.options(here):
        assert GRIM.parse(GRIM.format(option)) == option
        assert GRIM.parse_move(here, GRIM.taps(here, option)[0]) == option
    assert read('"Old Town"-Pier "Pier"-x') == 'x-"Pier" "Pier"-"Old Town"'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("K4 a-b", "write it as complete:4"),
        ("a-b b c", "“b” is in no edge"),
        ("1-2,3,4 2-3", "“3” is in no edge"),
        ("Old Town-North Gate, North Gate-South Pier", "name that has spaces in double quotes"),
        ("3 5", "“3” is in no edge"),
        ("1-2 3=4", "weight, but no edge"),
        ("a-b b-c c-а", "CYRILLIC SMALL LETTER A"),
        ("B-c c-В", "CYRILLIC CAPITAL LETTER VE"),
        ("1-2 2-１", "FULLWIDTH"),
        ('[["a", "b"], ["b\\u200b", "c"]]', "cannot name a vertex"),
        ('[[1, 2], ["2", 3]]', "both written “2”"),
        ("[[1, 2], [2, 3]", "brackets"),
        ('[["a", "b"],\n["b" "c"', "broken at line 2"),
        ("[[1, 2, 5]]", "no weight"),
        ("[[1, null]]", "None is not a name"),
        ('{"a": ["b"], "a": ["c"]}', "“a” is listed twice"),
        ("{1: [2], 1: [3]}", "“1” is listed twice"),
        ('{"edges": [[1, 2]], "links": [[2, 3]]}', "field “links”"),
        ('{"nodes": [{"id": 1}], "links": [{"source": 1, "target": 2}]}', "no vertex “2”"),
        ('{"directed": true, "edges": [[1, 2]]}', "such as 1>2"),
        ("1 2\n2 3 7", "Line 2: “2 3 7” is not an edge"),
        ("1 2\n2\n2 3", "Line 2: “2” is not an edge"),
        ("source,target,weight\n1,2,5", "no weight"),
        ("4 3\n1 2\n1 3\n1 4", "may be an edge, or the numbers"),
        ("person,friend\nAl,Bo\nBo,Cy", "may be a header or an edge"),
        ("My graph\n1 2\n2 3", "may be a header or an edge"),
        ("V1,V2\nRome,Paris\nParis,Oslo", "may be a header or an edge"),
        ("0,1\nRome,Paris\nParis,Oslo", "may be a header or an edge"),
        ("0,1\na,b\nb,c", "may be a header or an edge"),
        ("u v\na b\nb c", "may be a header or an edge"),
        ("person friend\nAl Bo\nBo Cy", "may be a header or an edge"),
        ("left right\nup down", "may be a header or an edge"),
        ("City A,City B\nTown A,Town B", "may be a header or an edge"),
        ('[["source", "target"], ["a", "b"], ["b", "c"]]', "may be a header or an edge"),
        ('[["who", "whom"], [1, 2], [2, 3]]', "may be a header or an edge"),
        ("node-1 node-2\nnode-2 node-3\nnode-3 node-4", "“node-1” may be one name"),
        ("Saint-Denis,Paris-Nord\nParis-Nord,Aix-Ville", "may be one name"),
        ("Saint-Denis\tParis-Nord\nLe-Mans\tAix-Ville", "may be one name"),
        ("A-1,B-1\nB-1,C-1\nC-1,D-1", "may be one name"),
        ("n-1 n-2, n-2 n-3", "may be one name"),
        ("[n-1, n-2], [n-2, n-3]", "may be one name"),
        ("n-1 n-2 n-3\nn-2 n-4", "may be one name"),
        ("Saint-Denis - Paris-Nord", "may be one name"),
        ("graph { n-1 -- n-2 }", "may be one name"),
        ("0 -1\n-1 -2", "may be one name"),
        ('{"edge_list": [[1, 2], [2, 3]]}', "“edge_list” may not be a vertex"),
        ('{"Edges": [[1, 2], [2, 3]]}', "“Edges” may not be a vertex"),
        ('{"V": [1, 2, 3], "E": [[1, 2], [2, 3]]}', "“E” may not be a vertex"),
        ('{"nodes": [1, 2, 3]}', "may not be a vertex"),
        ('{"nodes": ["a", "b"], "a": ["b"]}', "may not be a vertex"),
        ('{"source": ["a", "b"], "target": ["b", "c"]}', "may not be a vertex"),
        ('{"u": ["a", "b"], "v": ["b", "c"]}', "may not be a vertex"),
        ('{"a": [["b", 3], ["c", 4]], "b": [["a", 3]]}', "may not be a vertex"),
        ("K4-e", "a part taken out"),
        ("a-b k_5 - e", "a part taken out"),
        ("K5-P3", "a part taken out"),
        ("K3,3", "write it as complete:3,3."),
        ("K3,3\n", "write it as complete:3,3."),
        ("K_{2,2,2}", "write it as complete:2,2,2."),
        ("1 2\n2 3\nTotal 2", "“Total” does not look like"),
        ("1,2\n2,3 4", "“3 4” does not look like"),
        ("a b\nb c\nc-d d-e", "“c-d” does not look like"),
        ("a b\nA c", "another letter case"),
        ("IheA@GUA", "nor valid graph6"),
        ("Bx", "nor valid graph6"),
        (">>graph6<<C~~", "not valid graph6"),
        (":Fa@x^~~", "not valid graph6 or sparse6"),
        (":~~~~~~~~", "at most 5000 vertices"),
        ("C~ a-b", "must stand alone"),
        ("C~\nBw\n", "--batch"),
        ("# nothing", "No graph"),
        ('"" ""', "No graph"),
        ("source,target\n", "No graph"),
        ("1,2\n#N/A,2\n2,3", "“#N/A” does not look like"),
        ("1,2\n#ЗНАЧ!,2\n2,3", "Line 2"),
    ],
)
def test_what_is_not_understood_is_refused(text, cause):
    with pytest.raises(lastmatch.InputError) as refusal:
        GRIM.parse(text)
    assert cause in str(refusal.value)


def test_a_first_row_that_only_resembles_a_header_is_an_edge():
    assert read("source target\nsource a") == "a-source source-target"
    assert read("node1,node2\nnode3,node4") == "node1-node2 node3-node4"
    assert read("fromage tomato\ntomato jam") == "jam-tomato tomato-fromage"
    for form in ("City {}", "Node {}", "node_{}", "Node{}", "{}1"):
        rows = [[form.format(letter) for letter in pair] for pair in ("AB", "CD", "EF")]
        assert (
            read("\n".join(map(",".join, rows))) == read(json.dumps(rows)) == read({"edges": rows})
        )
    assert read("source target\n4 3\n1 2\n1 3\n1 4") == "1-2 1-3 1-4 3-4"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("origin destination\nRome Paris\nParis Oslo", "oslo-paris rome-paris"),
        ('"n-1" "n-2"\n"n-2" "n-3"', '"n-1"-"n-2" "n-2"-"n-3"'),
        ("from,to\nLe-Mans,Aix-Ville", '"Le-Mans"-"Aix-Ville"'),
        ("a-b\nb-c\na-b", "a-b b-c"),
        ("a-b b-c\nc-d d-e", "a-b b-c c-d d-e"),
        ("a-b b-c c-d\nd-e", "a-b b-c c-d d-e"),
        ('"K4"-"e"', 'e-"K4"'),
        ('"c5"-"2e" "k5"-"p3" "s1"-v', "v-s1 2e-c5 k5-p3"),
        ("K4-e K4-f", "e-k4 f-k4"),
        ('{"a": ["b", "c"]}', "a-b a-c"),
        ('{"hub": ["x"], "x": []}', "x-hub"),
        ("{(0, 0): [(0, 1)]}", "0_0-0_1"),
        ('{"edges": [["from", "to"], ["a", "b"]]}', "a-b to-from"),
    ],
)
def test_what_is_clear_is_read_and_each_refusal_has_a_way_out(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize("size", [1, 2, 4, 8, 9, 16, 63, 70])
def test_what_networkx_writes_is_read(size):
    graph = networkx.gnp_random_graph(size, 0.4, seed=size)
    expected = " ".join(f"{a}-{b}" for a, b in sorted(graph.edges)) or "empty"
    for header in (True, False):
        for write in (networkx.to_graph6_bytes, networkx.to_sparse6_bytes):
            assert read(write(graph, header=header).decode()) == expected
    assert read(json.dumps(networkx.node_link_data(graph))) == expected
    assert read(graph) == read(graph.edges) == read(list(graph.edges)) == expected
    assert read(networkx.to_dict_of_lists(graph)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "0 1\n1 2\n0=3 1=2 2=3\n@1",
        "Bg 0=3 1=2 2=3 @1",
        '{"edges": [[0, 1], [1, 2]], "weights": {"0": 3, "1": 2, "2": 3}, "token": 1}',
        '{"graph": {"token": 1}, "links": [[0, 1], [1, 2]],'
        ' "nodes": [{"id": 0, "weight": 3}, {"id": 1, "weight": 2}, {"id": 2, "weight": 3}]}',
    ],
)
def test_weights_and_a_token_go_with_any_form(text):
    assert read(text, VERTEXNIM) == "0=3 1=2 2=3 0-1 1-2 @1"


def test_a_move_names_a_vertex_in_any_way_but_by_a_look_alike():
    here = VERTEXNIM.parse('"Old Town"=2 a=2 "Old Town"-a @a')
    for typed in ("1 old town", '1, "Old Town"'):
        assert VERTEXNIM.format(VERTEXNIM.parse_move(here, typed)).endswith('@"Old Town"')
    with pytest.raises(lastmatch.InputError, match="look alike"):
        GRIM.parse_move(GRIM.parse("a-b-c"), "а")
    with pytest.raises(lastmatch.InputError, match="no vertex “z”"):
        VERTEXNIM.parse_move(VERTEXNIM.parse("a=1 @a"), "0 z")


def _node_link(pairs):
    nodes = sorted({name for pair in pairs[1:] for name in pair})
    links = [{"source": a, "target": b} for a, b in pairs]
    return json.dumps({"nodes": nodes, "links": links}, ensure_ascii=False)


def _lines(form, header=""):
    return lambda pairs: header + "\n".join(form.format(*pair) for pair in pairs)


WRITERS = {
    "notation": lambda pairs: " ".join(map("-".join, pairs)),
    "one line": lambda pairs: ", ".join(map(" ".join, pairs)),
    "spaces": _lines("{} {}"),
    "csv": _lines("{},{}", "source,target\n"),
    "json": lambda pairs: json.dumps(pairs, ensure_ascii=False),
    "python": str,
    "node-link": _node_link,
}
STRAYS = ["z", "7", "K4", "hello", "empty", "Bw", "мост", "red", "blue", "all", "@z"]


def with_a_stray_word(text, rng):
    gaps = [0, len(text), *(index for index, char in enumerate(text) if char.isspace())]
    gap = rng.choice(gaps)
    return f"{text[:gap]} {rng.choice(STRAYS)} {text[gap:]}"


def outcome_of_reading(reader, text):
    try:
        return reader(text)
    except lastmatch.InputError:
        return None


@pytest.mark.parametrize("form", WRITERS)
def test_a_stray_word_or_a_look_alike_is_refused(form):
    rng = Random(form)
    for _ in range(100):
        # Each vertex is in two edges or more, so that a look-alike splits one.
        ring = rng.sample("aceopxyk", rng.randint(3, 7))
        pairs = list(zip(ring, [*ring[1:], ring[0]], strict=True))
        text = WRITERS[form](pairs)
        assert sorted(map(sorted, pairs)) == sorted(e.split("-") for e in read(text).split())
        assert outcome_of_reading(read, stray := with_a_stray_word(text, rng)) is None, stray
        pairs[0] = (pairs[0][0].translate(LOOK_ALIKES), pairs[0][1])
        with pytest.raises(lastmatch.InputError, match="look alike"):
            read(WRITERS[form](pairs))


def _readers(rng):
    """Texts of the other readers, each with the function that reads it."""
    sim, domino = lastmatch.game("sim"), lastmatch.game("domino:11/1.:3x3:aab")
    convex = lastmatch.game("convex:tree:a-c-e-o,c-p")
    for game in (VERTEXNIM, sim, domino, convex):
        here = game.random_start(rng)
        yield game.parse, game.format(here)
        if not game.is_over(here):
            option = game.random_option(here, rng)
            yield lambda text, g=game, h=here: g.parse_move(h, text), game.format(option)
    graph = networkx.Graph(rng.sample(list(combinations(range(7), 2)), 9))
    yield GRIM.parse, networkx.to_graph6_bytes(graph, header=rng.random() < 0.5).decode().strip()
    for name in ("convex:tree:a-c, c-e, c-o", "convex:plane:0,0; 2,0; 0,2"):
        yield lastmatch.game, name


def test_no_other_reader_ignores_a_stray_word_or_a_look_alike():
    rng = Random(1)
    for _ in range(40):
        for reader, text in _readers(rng):
            meant = reader(text)
            spot = rng.randrange(len(text))
            alike = text[:spot] + text[spot].translate(LOOK_ALIKES) + text[spot + 1 :]
            for changed in {with_a_stray_word(text, rng), alike} - {text}:
                if not re.fullmatch(r"[^b]*blue +(red [^b@]*)?@\w+", changed):  # an empty list
                    assert outcome_of_reading(reader, changed) != meant, changed


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("sim", "red 1-2 blue 1-3 blue", "write @blue"),
        ("sim", "red 1-2 @red @blue", "Only one player"),
        ("sim", "red 1-2 2-1", "already coloured"),
        ("sim", "empty red 1-2", "“empty” has no place"),
        ("domino:11:3", "... @a @b", "listed twice"),
        ("convex:tree:a-b-c", "с", "look alike"),
        ("convex:tree:a-b,b-c,c", None, "“c” is in no edge"),
        ("convex:sets:a;а;a,а", None, "look alike"),
    ],
)
def test_other_positions_are_refused_with_the_cause(game, text, cause):
    with pytest.raises(lastmatch.InputError, match=cause):
        lastmatch.solve(game, text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_every_command_reads_a_file(run, run_json, tmp_path, encoding):
    path = tmp_path / "город.csv"
    path.write_bytes("откуда;куда\r\nСтарый город;Мост\r\nМост;Рынок\r\n".encode(encoding))
    meant = 'мост-рынок мост-"Старый город"'
    assert lastmatch.solve("grim", path).position == meant
    for command in (["solve", "grim"], ["explain", "grim"], ["grim"]):
        assert run_json(*command, str(path))["position"] == meant
    assert run_json("review", "grim", str(path), "мост-рынок", "empty")["mistakes"]
    assert "You won" in run("play", "grim", str(path), input="мост\n").output


def test_a_word_that_is_a_graph_and_a_file_is_not_guessed(run, run_json, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a-b", "towns", "3"):
        (tmp_path / name).write_text("1 2")
    assert "both a graph and a file" in run("solve", "grim", "a-b", code=2).stderr
    assert run_json("solve", "grim", "a-b ")["position"] == "a-b"
    for name in ("./a-b", "towns"):
        assert run_json("solve", "grim", name)["position"] == "1-2"
    assert run_json("solve", "nim", "3")["position"] == "3"
    assert (
        "Cannot read the file my-graph.txt" in run("solve", "grim", "my-graph.txt", code=2).stderr
    )
    with pytest.raises(lastmatch.InputError):
        lastmatch.solve("grim", "towns")


def test_a_batch_has_one_graph6_a_line(run):
    lines = run("solve", "grim", "--batch", input=">>graph6<<Bw\r\nC~\nA?\n").stdout.splitlines()
    assert [json.loads(line)["outcome"] for line in lines] == ["loss", "win", "loss"]


def test_a_position_sent_over_http_is_never_a_file(client, tmp_path):
    path = tmp_path / "edges.txt"
    path.write_text("secret other\n")
    answer = client.get("/api/v1/solve", params={"game": "grim", "position": str(path)})
    assert answer.status_code == 422
    assert "secret" not in answer.text
