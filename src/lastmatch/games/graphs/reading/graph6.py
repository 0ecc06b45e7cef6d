"""graph6 and sparse6, in which nauty and the House of Graphs write a graph as one word."""

import re
from math import comb

from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.games.graphs.reading.sketch import Sketch, check_edge_count, check_vertex_count
from lastmatch.games.graphs.reading.structures import read_network

_HEADER = re.compile(r">>(?:graph6|sparse6)<<", re.IGNORECASE)
_CODE = re.compile(r"(?P<sparse>:?)(?P<size>~~[?-~]{6}|~[?-~]{3}|[?-}])(?P<edges>[?-~]*)")
_BITS = 6  # in each character, counted from "?"
_MOST_SPARSE = 500_000  # characters: more than the largest graph that we take needs


def is_graph6(word: str) -> bool:
    """Whether a word says that it is in one of these formats, or is well formed in it."""
    return bool(_HEADER.match(word) or _well_formed(word))


def _size(code: re.Match[str]) -> int:
    digits = code["size"][-6:] if len(code["size"]) > 4 else code["size"][-3:]
    return sum(ord(digit) - ord("?") << _BITS * place for place, digit in enumerate(digits[::-1]))


def _well_formed(word: str) -> re.Match[str] | None:
    """graph6 has one length for each size, and ends in zero bits. networkx ignores those."""
    code = _CODE.fullmatch(word)
    if code is None or code["sparse"]:
        return code
    spare = _BITS * len(code["edges"]) - comb(_size(code), 2)
    return code if 0 <= spare < _BITS and not (ord(word[-1]) - ord("?")) % (1 << spare) else None


def read_graph6(word: str) -> Sketch:
    """The graph on the vertices 0, 1, 2… The word may begin with its format's header."""
    header = _HEADER.match(word)
    code = _well_formed(word[header.end() :] if header else word)
    if code is None or (code["sparse"] and len(word) > _MOST_SPARSE):
        raise _damaged(word)
    check_vertex_count(_size(code))
    import networkx

    if not code["sparse"]:
        check_edge_count(sum((byte - ord("?")).bit_count() for byte in code["edges"].encode()))
        return read_network(networkx.from_graph6_bytes(code[0].encode()))
    network = networkx.from_sparse6_bytes(code[0].encode())
    # The reader stops at the first vertex that is out of range, whatever follows it.
    if len(networkx.to_sparse6_bytes(network, header=False).strip()) != len(code[0]):
        raise _damaged(word)
    return read_network(network)


def _damaged(word: str) -> UnreadableError:
    return UnreadableError(
        say(
            "“{text}” is not valid graph6 or sparse6: a character is wrong, missing or left over.",
            text=excerpt(word),
        )
    )
