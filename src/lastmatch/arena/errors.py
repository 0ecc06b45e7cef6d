"""Why the arena says no."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lastmatch.core.errors import LastmatchError
from lastmatch.core.text.messages import say

if TYPE_CHECKING:
    from lastmatch.arena.matches.match import Match


class RefusalError(LastmatchError):
    """A request that is not granted. `match` is the true state of the game that it was about."""

    match: Match | None = None


class UnknownError(RefusalError):
    """There is no such player or match."""


class SignedOutError(RefusalError):
    """The token or the password is missing or wrong."""


class StrangerError(RefusalError):
    """The player has no right to do this."""


class ConflictError(RefusalError):
    """It does not fit the present state: too late, too early or taken."""


class IllegalMoveError(RefusalError):
    """The move is unreadable, or against the rules."""


class FullError(RefusalError):
    """The server takes no new game, so that those in progress stay quick."""

    def __init__(self) -> None:
        super().__init__(
            say("The server is full, so no new game can begin just now. Try again in a moment.")
        )


class StorageError(LastmatchError):
    """The database failed. The transaction happened whole or not at all."""
