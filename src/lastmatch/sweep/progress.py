"""How far a sweep has come, and how long the rest should take."""

from __future__ import annotations

import math

from lastmatch.core.text.messages import Message, say

NO_WORKERS = say("The scheduler has no workers. Waiting for one to join.")


def status(total: int, left: int, run: int, seconds: float) -> Message:
    """The estimate rests on the games `run` in these `seconds`, not on those of earlier runs."""
    if not run:
        return say("Games done: {done} of {total}.", done=total - left, total=total)
    minutes, rest = divmod(math.ceil(seconds / run * left), 60)
    return say(
        "Games done: {done} of {total}. Time left: about {time}.",
        done=total - left,
        total=total,
        time=f"{minutes // 60}:{minutes % 60:02}:{rest:02}",
    )
