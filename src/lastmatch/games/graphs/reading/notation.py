"""Our own notation for a graph, such as `a=3 a-b b>c "Old Town"-a @a`."""

import re
from collections import Counter

from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import read_number
from lastmatch.games.graphs.bit_graph import Graph
from lastmatch.games.graphs.names import (
    QUOTED,
    WORD,
    normalised,
    refuse_look_alikes,
    unquoted,
    written,
)
from lastmatch.games.graphs.reading.families import family, unknown_family
from lastmatch.games.graphs.reading.graph6 import is_graph6
from lastmatch.games.graphs.reading.sketch import Sketch, check_vertex_count, no_graph

EMPTY = "empty"

_NAME = rf"(?:{QUOTED}|{WORD}(?!\w))"
_LINK = r"<->|↔|--?>|→|<-|←|--?|[<>]"
_FORWARD, _BACKWARD = ("->", "-->", "→", ">"), ("<-", "←", "<")
_END = r"(?![^\s,;@(\[\]{}])"
_ITEM = re.compile(
    rf"""
      [(\[{{]\s*(?P<one>{_NAME})\s*,\s*(?P<other>{_NAME})\s*[)\]}}]
    | (?P<gap>[\s,;]+|[\[\]{{}}])
    | (?P<family>[a-zA-Z]{{1,20}})\s*:\s*(?P<sizes>\d+(?:(?:,[ ]?|[xX×х])\d+)*){_END}
    | @\s*(?P<token>{_NAME}){_END}
    | (?P<weighed>{_NAME})\s*=\s*(?P<weight>[^\s,;@\[\]{{}}]+)
    | (?P<chain>{_NAME}(?:\s*(?:{_LINK})\s*{_NAME})+){_END}
    | (?P<unread>(?:{QUOTED}|[^\s,;])+)
    """,
    re.VERBOSE,
)
_DOT_FRAME = re.compile(r"(?:strict\s+)?(?:di)?graph(?:\s+\w+)?\s*(?=\{)", re.IGNORECASE)
_FAMILY_LETTERS = {"k": "complete", "c": "cycle", "p": "path", "w": "wheel", "s": "star"}
#: A graph as books name it: C5, K3,3 or K_{3,3}.
SHORTHAND = re.compile(r"(?i)([kcpws])_?[{(]?(\d{1,4}(?:, ?\d{1,4})*)[})]?(?!\w|-\d)")
# Such a graph less an edge, a vertex or a subgraph. No position is printed in this way.
_LESSENED = re.compile(r"(?i:[kcpws]_?\d+\s*-\s*(?:\d?e|v))|K_?\d+\s*-\s*\d?[KCP]_?\d+")


def read_notation(text: str, sketch: Sketch) -> Sketch:
    """Add to a sketch: edges `a-b`, arcs `a>b`, chains, weights `a=3`, `@a` and named graphs."""
    text = text.strip()
    if text.lower() == EMPTY:
        return sketch
    if frame := _DOT_FRAME.match(text):
        text = text[frame.end() :]
    reader = _Reader(sketch, {*sketch.names, *map(unquoted, re.findall(QUOTED, text))})
    for item in _ITEM.finditer(text):
        reader.read(item)
    if reader.open_brackets:
        raise UnreadableError(say("The brackets of this graph do not match."))
    if not (sketch.names or reader.items):
        raise no_graph()
    refuse_look_alikes(sketch.names | reader.spellings)
    return sketch


def is_marks(text: str) -> bool:
    """Whether the text has nothing but weights and a token."""
    return all(item["gap"] or item["token"] or item["weighed"] for item in _ITEM.finditer(text))


class _Reader:
    """Adds items to a sketch. A word keeps its capitals only if it is one of the `exact` names."""

    def __init__(self, sketch: Sketch, exact: set[str]) -> None:
        self.sketch, self.exact = sketch, exact
        self.spellings: set[str] = set()
        self.words: Counter[str] = Counter()
        self.items = self.open_brackets = 0

    def name(self, spelling: str) -> str:
        name = unquoted(spelling)
        self.spellings.add(name)
        return name if name in self.exact else name.lower()

    def read(self, item: re.Match[str]) -> None:
        if gap := item["gap"]:
            self.open_brackets += (gap in "[{") - (gap in "]}")
            return
        self.items += 1
        if item["one"]:
            self.sketch.join(self.name(item["one"]), self.name(item["other"]))
        elif item["family"]:
            self.add_family(item["family"].lower(), re.findall(r"\d+", item["sizes"]))
        elif item["token"]:
            self.sketch.put_token(self.name(item["token"]))
        elif item["weighed"]:
            self.sketch.add(name := self.name(item["weighed"]))
            self.sketch.weigh(name, read_number(item["weight"]))
        elif item["chain"]:
            self.check_chain(item["chain"], item.string)
            self.add_chain(re.findall(f"{_NAME}|{_LINK}", item["chain"]))
        else:
            raise _unread(item)

    def check_chain(self, chain: str, text: str) -> None:
        """Refuse a minus that may not be an edge, as in `K4-e` and `Saint-Denis -- Paris`."""
        bare = re.sub(QUOTED, '"', chain)
        if re.search(r"\s|--|<->|↔", bare) and (name := re.search(r"\w+-\w+", bare)):
            raise unclear_hyphen(name[0])
        if _LESSENED.fullmatch(chain):
            self.words = self.words or Counter(re.findall(r"\w+", text.lower()))
            if all(self.words[name] == 1 for name in re.findall(r"\w+", chain.lower())):
                raise UnreadableError(
                    say(
                        "“{text}” may be one edge, or a graph with a part taken out. List that "
                        "graph's edges, or put the two names in double quotes.",
                        text=excerpt(chain),
                    )
                )

    def add_chain(self, parts: list[str]) -> None:
        names = [self.name(spelling) for spelling in parts[::2]]
        for left, link, right in zip(names, parts[1::2], names[1:], strict=False):
            start, end = (right, left) if link in _BACKWARD else (left, right)
            self.sketch.join(start, end, both_ways=link not in _FORWARD + _BACKWARD)

    def add_family(self, name: str, sizes: list[str]) -> None:
        count, edges = family(name, list(map(read_number, sizes)))
        base = self.sketch.numbered + 1
        self.sketch.numbered += count
        check_vertex_count(self.sketch.numbered)
        for vertex in range(count):
            self.sketch.add(str(base + vertex))
        for start, end in edges:
            self.sketch.join(str(base + start), str(base + end))


def unclear_hyphen(word: str) -> UnreadableError:
    """The error for a word that is either a name or an edge."""
    return UnreadableError(
        say(
            "“{text}” may be one name or an edge. Put a name that has a hyphen in double quotes, "
            "or write one edge on each line, as a-b.",
            text=excerpt(word),
        )
    )


def _unread(item: re.Match[str]) -> UnreadableError:
    word, alone = item[0], item[0] == item.string
    if short := SHORTHAND.match(item.string, item.start()):
        name, sizes = _FAMILY_LETTERS[short[1].casefold()], re.findall(r"\d+", short[2])
        return UnreadableError(
            say(
                "“{text}” is in no edge. If it stands for a whole graph, write it as {graph}.",
                text=excerpt(short[0]),
                graph=f"{name}:{','.join(sizes) if name == 'complete' else sizes[0]}",
            )
        )
    if not re.fullmatch(r"\w{1,5}|[:@].*|.", word) and is_graph6(word):
        return UnreadableError(
            say("“{text}” is a whole graph in graph6, so it must stand alone.", text=excerpt(word))
        )
    if alone and re.fullmatch("[?-~]{2,}", word):
        return UnreadableError(
            say("“{text}” is neither an edge, such as a-b, nor valid graph6.", text=excerpt(word))
        )
    if re.fullmatch(_NAME, word):
        return UnreadableError(
            say(
                "“{text}” is in no edge. Write its edges as a-b, and put a name that has spaces "
                "in double quotes.",
                text=excerpt(word),
            )
        )
    if ":" in word:
        return unknown_family(word)
    return UnreadableError(
        say(
            "“{text}” is not part of a graph. Write an edge as a-b, and put a name in double "
            "quotes unless it is up to 20 letters or digits.",
            text=excerpt(word),
        )
    )


def tidy(text: str) -> str:
    """A list of numbered edges or of points: in lower case, with no space around a sign."""
    text = re.sub(r"\s+", " ", normalised(text).lower())
    text = re.sub(rf"[(\[{{] ?({WORD}) ?, ?({WORD}) ?[)\]}}]", r" \1-\2 ", text)
    text = re.sub(r" ?(?:<->|↔|--?) ?", "-", re.sub(r"[\[\]{}]", " ", text))
    return re.sub(r"@ ?", " @", re.sub(r" ?: ?", ":", text)).strip()


def write_links(graph: Graph, within: int) -> list[str]:
    """The edges and arcs among a set of vertices, as `read_notation` reads them."""
    return [
        f"{written(start)}{'>' if arc else '-'}{written(end)}"
        for start, end, arc in graph.links(within)
    ]
