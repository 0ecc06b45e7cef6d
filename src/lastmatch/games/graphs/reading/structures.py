"""A graph as data: pairs, lists of neighbours, node-link data or a networkx graph.

networkx's reader of node-link data invents a node for a misspelt end, so ours is used.
"""

import ast
import json
import re
import warnings
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Set
from numbers import Real
from typing import Any, TypeGuard, cast

from lastmatch.core.errors import InputError, UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import check_numbers
from lastmatch.games.graphs.names import no_vertex, node_names, node_text, refuse_look_alikes
from lastmatch.games.graphs.reading.headers import are_vertices, may_be_headings
from lastmatch.games.graphs.reading.sketch import Sketch, check_vertex_count, not_a_pair

_EDGE_KEYS = ("edges", "links")
_NODE_KEYS = ("nodes", "vertices")
_FIELDS: dict[str, type | tuple[type, ...]] = {
    "nodes": (list, tuple),
    "directed": bool,
    "multigraph": bool,
    "graph": Mapping,
    "weights": Mapping,
    "token": object,
}
_END_KEYS = (("source", "target"), ("from", "to"))
_DEEPEST_NAME = 4

Pair = tuple[Hashable, Hashable]


def read_structure(text: str, without_comments: str) -> Sketch | None:
    """The graph in JSON or in a Python literal, or None if the text does not look like either."""
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        value = _literal(text) or _literal(without_comments)
        if value is None and re.match(r'\s*(?:\[\s*\[\s*"|\[?\s*\{\s*"[^"]*"\s*:)', text):
            raise UnreadableError(
                say(
                    "This JSON is broken at line {line}, column {column}.",
                    line=getattr(error, "lineno", 1),
                    column=getattr(error, "colno", 1),
                )
            ) from None
    lone_edge = _is_list(value) and len(value) == 2 and all(type(end) is int for end in value)
    return None if value is None else read_value([value] if lone_edge else value)


def _literal(text: str) -> object:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.strip(), mode="eval")
        value = ast.literal_eval(tree)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None
    for part in ast.walk(tree):
        if isinstance(part, ast.Dict):
            _without_repeats((ast.literal_eval(key), None) for key in part.keys if key)
    return value


def _without_repeats(items: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    found = {}
    for key, value in items:
        if key in found:
            raise UnreadableError(say("“{text}” is listed twice.", text=excerpt(key)))
        found[key] = value
    return found


def is_network(value: object) -> bool:
    """Whether this has what we use of a networkx graph."""
    return all(hasattr(value, name) for name in ("nodes", "edges", "is_directed"))


def read_value(value: object) -> Sketch:
    """A graph in any Python form."""
    if is_network(value):
        return read_network(value)
    if isinstance(value, Set) or not isinstance(value, Mapping):  # networkx's edges are both
        return _read_pairs(value)
    if any(key in value for key in _EDGE_KEYS):
        return _read_node_link(value)
    return _read_neighbours(value)


def _read_pairs(edges: object) -> Sketch:
    pairs = [_pair(edge) for edge in _listed(edges)]
    if isinstance(edges, list | tuple) and edges and _is_list(edges[0]):
        top, *rest = ([node_text(end) for end in pair] for pair in pairs)
        if may_be_headings(top, {name for pair in rest for name in pair}):
            raise UnreadableError(
                say(
                    "“{text}” may be a header or an edge. Remove a header, or give the pairs as "
                    "the field “edges” of an object.",
                    text=excerpt(", ".join(top)),
                )
            )
    return _sketch((), pairs)


def _read_neighbours(lists: Mapping[Any, Any]) -> Sketch:
    """Any object of lists has this form, so its keys must show that they are vertices."""
    pairs = [(_node(node), _node(end)) for node, ends in lists.items() for end in _listed(ends)]
    # The keys of JSON are strings, even where the neighbours are numbers.
    keys = dict.fromkeys(map(node_text, lists))
    ends = {node_text(end) for _, end in pairs}
    fields = [key for key in keys if key.lower() in _NODE_KEYS and key not in ends]
    fields += [
        node_text(node)
        for node, end in pairs
        if isinstance(end, tuple) and not isinstance(node, tuple) and node_text(end) not in keys
    ]
    if fields or (ends and not are_vertices([*keys], ends)):
        raise UnreadableError(
            say(
                "“{text}” may not be a vertex with its neighbours. Give pairs of names as the "
                "field “edges”, or give every vertex a list of its neighbours' names alone.",
                text=excerpt([*fields, *keys][0]),
            )
        )
    return _sketch(keys, [(node_text(a), node_text(b)) for a, b in pairs])


def read_network(network: Any) -> Sketch:
    """The nodes and edges of a networkx graph, with its attributes."""
    sketch = _sketch(network.nodes, [edge[:2] for edge in network.edges], network.is_directed())
    _keep_attributes(sketch, network.nodes, getattr(network, "graph", {}))
    return sketch


def _sketch(nodes: Iterable[Hashable], pairs: list[Pair], directed: bool = False) -> Sketch:
    every = dict.fromkeys([*nodes, *(end for pair in pairs for end in pair)])
    check_vertex_count(len(every))
    names = node_names(every)
    sketch = Sketch(set(names.values()), nodes={node_text(n): name for n, name in names.items()})
    for start, end in pairs:
        sketch.join(names[start], names[end], both_ways=not directed)
    return sketch


def _keep_attributes(sketch: Sketch, nodes: Mapping[Any, Any], graph: Mapping[Any, Any]) -> None:
    sketch.weight_attributes = {
        sketch.name_of(node): nodes[node]["weight"] for node in nodes if "weight" in nodes[node]
    }
    sketch.token_attribute = graph.get("token")


def _read_node_link(data: Mapping[Any, Any]) -> Sketch:
    edges = next(key for key in _EDGE_KEYS if key in data)
    for key, value in data.items():
        if key != edges and not isinstance(value, _FIELDS.get(key, ())):
            raise UnreadableError(
                say(
                    "The field “{text}” of this graph cannot be read. The fields are: {fields}.",
                    text=excerpt(key),
                    fields=[edges, *_FIELDS],
                )
            )
    nodes = _without_repeats(
        (_node(node.get("id", index)), node) if isinstance(node, Mapping) else (_node(node), {})
        for index, node in enumerate(data.get("nodes", ()))
    )
    pairs = [_pair(edge) for edge in _listed(data[edges])]
    for end in (end for pair in pairs for end in pair):
        if "nodes" in data and end not in nodes:
            refuse_look_alikes(map(node_text, [*nodes, end]))
            raise no_vertex(end)
    sketch = _sketch(nodes, pairs, data.get("directed", False))
    _keep_attributes(sketch, nodes, data.get("graph", {}))
    for node, weight in data.get("weights", {}).items():
        sketch.weigh(sketch.name_of(node), check_numbers([weight])[0])
    if "token" in data:
        sketch.put_token(sketch.name_of(_node(data["token"])))
    return sketch


def _is_list(value: object) -> TypeGuard[Collection[Any]]:
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping)


def _listed(value: object) -> Iterable[Any]:
    if _is_list(value) or isinstance(value, Set | Iterator):
        return value
    raise UnreadableError(
        say("“{text}” is not a list of edges or of vertices.", text=excerpt(repr(value)))
    )


def _pair(edge: object) -> Pair:
    ends = list(edge) if _is_list(edge) else []
    if isinstance(edge, Mapping):
        ends = next(([edge[a], edge[b]] for a, b in _END_KEYS if a in edge and b in edge), [])
    elif len(ends) == 3 and isinstance(ends[2], Mapping):
        ends.pop()
    if len(ends) != 2:
        raise not_a_pair(repr(edge))
    return _node(ends[0]), _node(ends[1])


def _node(value: object, depth: int = _DEEPEST_NAME) -> Hashable:
    """JSON has lists where Python has tuples, such as the nodes of a grid."""
    if isinstance(value, list | tuple) and depth:
        return tuple(_node(part, depth - 1) for part in value)
    if isinstance(value, bool) or not isinstance(value, str | Real) or node_text(value) == "nan":
        raise UnreadableError(say("{text} is not a name or a number.", text=excerpt(repr(value))))
    return cast(Hashable, value)
