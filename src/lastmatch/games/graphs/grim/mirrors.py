"""Finding a *mirror*: a symmetry of a graph that swaps its vertices in pairs, none of them joined.

The second player then answers each move with its image. The hunt is bounded, so it may miss one.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

from lastmatch.games.graphs.bit_graph import Adjacency, first, members, set_of

REFINEMENTS = 6
TRIES_A_VERTEX = 30


def find_mirror(adjacency: Adjacency, vertices: int) -> dict[int, int] | None:
    """Each vertex's image, in a set that is not empty."""
    near = {vertex: adjacency[vertex] & vertices for vertex in members(vertices)}
    lookalikes = _lookalikes(near)
    if lookalikes is None:
        return None
    rarest = min(lookalikes.values(), key=int.bit_count)
    image: dict[int, int] = {}

    def pairings(unpaired: int, border: int) -> Iterator[tuple[int, int]]:
        """Each way to pair one more vertex; one next to those paired has the fewest."""
        vertex = first(border & unpaired or rarest & unpaired or unpaired)
        paired = vertices ^ unpaired
        wanted = set_of(image[neighbour] for neighbour in members(near[vertex] & paired))
        candidates = lookalikes[vertex] & unpaired & ~near[vertex] & ~(1 << vertex)
        for partner in members(candidates & near[first(wanted)] if wanted else candidates):
            if near[partner] & paired == wanted:
                image[vertex], image[partner] = partner, vertex
                yield unpaired ^ 1 << vertex ^ 1 << partner, border | near[vertex] | near[partner]

    stack = [pairings(vertices, 0)]
    for _ in range(TRIES_A_VERTEX * len(near)):
        step = next(stack[-1], None)
        if step is None:
            stack.pop()
            if not stack:
                break
        elif step[0]:
            stack.append(pairings(*step))
        else:
            return image
    return None


def _lookalikes(near: dict[int, int]) -> dict[int, int] | None:
    """For each vertex, the set that its image must be in; None if such a set is odd."""
    kinds = {vertex: neighbours.bit_count() for vertex, neighbours in near.items()}
    for _ in range(REFINEMENTS):
        if any(count % 2 for count in Counter(kinds.values()).values()):
            return None
        kinds = {
            vertex: hash((kinds[vertex], *sorted(kinds[other] for other in members(neighbours))))
            for vertex, neighbours in near.items()
        }
    sets: dict[int, int] = defaultdict(int)
    for vertex, kind in kinds.items():
        sets[kind] |= 1 << vertex
    return {vertex: sets[kind] for vertex, kind in kinds.items()}
