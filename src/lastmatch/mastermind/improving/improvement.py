"""What the bounded search gives: its best tree, and how much is known about that tree."""

from __future__ import annotations

from dataclasses import dataclass

from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json
from lastmatch.mastermind.solving.tree import Tree


@dataclass(frozen=True)
class Improvement:
    """No tree under the same rules has a total below `lower_bound`. `seconds` is the time of
    all workers together, in this run and those that it resumed.
    """

    tree: Tree
    lower_bound: int
    seconds: float

    @property
    def optimal(self) -> bool:
        """Whether a complete search has ruled out every better tree."""
        return self.lower_bound == self.tree.total

    @property
    def message(self) -> Message:
        """How the total is known."""
        if self.optimal:
            return say("This total is optimal: a complete search has ruled out any lower one.")
        return say(
            "This is the best tree found, and it is not known to be optimal. Its total is "
            "counted over every secret. No total is below {bound}.",
            bound=self.lower_bound,
        )

    def to_json(self) -> Json:
        """The figures, without the tree."""
        known = {"optimal": self.optimal, "lower_bound": self.lower_bound}
        return self.tree.summary() | known | {"seconds": round(self.seconds, 3)}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the best that had been found by then."""

    def __init__(self, improvement: Improvement) -> None:
        super().__init__()
        self.improvement = improvement
