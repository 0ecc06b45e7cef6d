"""The program in which games are run, so that a hang or a crash costs only one of them.

It reads one request a line and writes one reply a line, all JSON. A reply is a row or a signal.
"""

from __future__ import annotations

import json
import math
import os
import sys
import threading
from importlib import import_module
from pathlib import Path, PurePosixPath
from queue import Empty, SimpleQueue
from typing import TextIO

from lastmatch.core.budget import CLOCK, Budget
from lastmatch.core.errors import InputError, OutOfBudgetError
from lastmatch.core.presentation import rules_as_read
from lastmatch.core.text.messages import excerpt
from lastmatch.core.text.settings import Parameters, read_settings
from lastmatch.core.verdict import Json, rules_field
from lastmatch.heaps import Octal, period, quotient
from lastmatch.heaps.engines.tiles import FILL
from lastmatch.heaps.periods import NO_BOUND
from lastmatch.heaps.sequence import ValueSequence
from lastmatch.resolver import GameLike, is_name, is_python_file, resolve
from lastmatch.sweep.jobs import Job
from lastmatch.sweep.rows import Fault, answer_row, fault_row
from lastmatch.sweep.settings import Settings
from lastmatch.sweep.workers.supervision import Signal, crashed, out_of_memory

IDLE_SECONDS = 60  # so that nothing stays behind on a cluster
LONG_TABLE = 2048


def _budget(seconds: float) -> Budget:
    """Memory is left to the supervisor."""
    return Budget(seconds, sys.maxsize)


def row_of(job: Job, settings: Settings) -> Json:
    """Run the command on one game. Whatever goes wrong becomes the row."""
    answer = {"period": _period, "quotient": _quotient, "discover": _discover}[settings.command]
    try:
        return answer_row(job, settings, answer(job, settings))
    except InputError as error:
        return fault_row(job, settings, Fault.INPUT, error.message)
    except OutOfBudgetError as error:
        return fault_row(job, settings, Fault.HANG, error.message)
    except MemoryError:
        return out_of_memory(job, settings)
    except Exception as error:
        return crashed(job, settings, excerpt(repr(error), 200))


def _game(job: Job, settings: Settings) -> GameLike:
    """A file's rules are named after it, though the file itself may be on another machine."""
    if job.text is None:
        return job.source
    if is_python_file(path := Path(job.source)):
        from lastmatch.discover.tables.python_file import FileModel

        return FileModel(path, settings.heaps or 1, job.text)
    from lastmatch.discover.reading import read_named

    return read_named(job.text, PurePosixPath(job.source))


def _parameters(job: Job) -> Parameters | None:
    return read_settings([job.parameters]) if job.parameters else None


def _heap_game(job: Job, settings: Settings, budget: Budget) -> GameLike:
    game, heaps = _game(job, settings), settings.heaps
    if is_name(game) and not (job.parameters or heaps):
        return game
    return resolve(game, budget=budget, parameters=_parameters(job), heaps=heaps)


def _quotient(job: Job, settings: Settings) -> Json:
    budget = _budget(settings.budget)
    subject = _heap_game(job, settings, budget)
    found = quotient(subject, to=settings.to, budget=budget, cache=False)
    # A game that has only reached --to is still open, and a wider sweep runs it again.
    answer = found.summary(settings.lang) | {"status": "proved" if found.period else "partial"}
    return answer | rules_field(rules_as_read(subject), settings.lang)


def _period(job: Job, settings: Settings) -> Json:
    budget = _budget(settings.budget)
    subject = _heap_game(job, settings, budget)
    # A user's rules have a bound of their own in normal play, which the row would not show.
    to = NO_BOUND if settings.to is None and not settings.misere else settings.to
    found = period(subject, to=to, misere=settings.misere, budget=budget, threads=1)
    if found.checked_to > LONG_TABLE and not (FILL.ready or settings.misere):
        # One table of this length does not repay loading the kernel, but a family of them does.
        ValueSequence(Octal("0.6"), "tiles", threads=1).extend(LONG_TABLE, _budget(math.inf))
    return found.to_json(settings.lang) | rules_field(rules_as_read(subject), settings.lang)


def _discover(job: Job, settings: Settings) -> Json:
    from lastmatch.discover import discover

    budget = _budget(settings.budget)
    found = discover(
        _game(job, settings),
        misere=settings.misere,
        heaps=settings.heaps,
        parameters=_parameters(job),
        budget=budget,
    )
    return found.to_json(settings.lang)


def _reply(value: object) -> None:
    print(json.dumps(value), flush=True)


def _take_input() -> TextIO:
    """Move the requests off standard input, where the null device takes their place.

    On Windows a library that is loading looks at standard input, and waits for any read of it.
    """
    lines = os.fdopen(os.dup(0), encoding="utf-8")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return lines


def _listen(lines: TextIO, requests: SimpleQueue[str]) -> None:
    for line in lines:
        requests.put(line)
    os._exit(0)  # the supervisor is gone, so nobody wants the game that is running


def main(command: str) -> None:
    """Answer requests until they stop."""
    requests: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_listen, args=(_take_input(), requests), daemon=True).start()
    CLOCK.watcher = lambda why: _reply(Signal.COMPILING)
    if command == "discover":
        import_module("lastmatch.discover.pipeline")  # now, and not out of the first game's budget
    try:
        _reply({Signal.READY: os.getpid()})
        while True:
            job, settings = json.loads(requests.get(timeout=IDLE_SECONDS))
            _reply(row_of(Job(*job), Settings(**settings)))
    except (Empty, BrokenPipeError):
        os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
