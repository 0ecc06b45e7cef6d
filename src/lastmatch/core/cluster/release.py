"""A worker takes work only from its own release, since another might give other answers."""

from importlib import import_module

from lastmatch.core.errors import LastmatchError
from lastmatch.core.text.messages import say

RELEASE: str = import_module("lastmatch").__version__


def check_release(senders: str) -> None:
    """Refuse the work of another release."""
    if senders != RELEASE:
        raise LastmatchError(
            say(
                "A worker has lastmatch {theirs}, but this is {ours}. Install the same on both.",
                theirs=RELEASE,
                ours=senders,
            )
        )
