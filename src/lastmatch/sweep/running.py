"""A sweep from start to finish."""

import math
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import TextIO

from lastmatch.core.budget import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Progress
from lastmatch.core.cluster.connection import NO_WORKERS, check_workers
from lastmatch.core.errors import LastmatchError, NotAllowedError
from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.settings import HeapCount, Parameters
from lastmatch.sweep.csv_export import write_csv
from lastmatch.sweep.jobs import jobs_of, with_each
from lastmatch.sweep.ledger import Ledger
from lastmatch.sweep.results_file import open_results
from lastmatch.sweep.settings import Settings
from lastmatch.sweep.summary import Summary, summarise
from lastmatch.sweep.workers.dispatch import Workers, dispatch
from lastmatch.sweep.workers.local import LocalWorkers


def sweep(
    command: str,
    games: str | Path | Iterable[str | Path],
    out: str | Path,
    *,
    budget: float = DEFAULT_SECONDS,
    memory: int = DEFAULT_MEGABYTES,
    to: int | None = None,
    misere: bool = False,
    heaps: HeapCount | None = None,
    parameters: Parameters | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    lang: str = ENGLISH,
    csv: TextIO | None = None,
    progress: Progress | None = None,
) -> Summary:
    """Run `"period"`, `"quotient"` or `"discover"` on each game that has no row in `out` yet.

    A string is a name or a pattern, and a Path is a rules file or a folder of them. `budget`
    (seconds) and `memory` (megabytes) are for each game; wider limits retry the games still open.
    Each game is run with each value of the `parameters`, as in `{"K": range(3, 41)}`.
    """
    settings = Settings(command, budget, memory, to, misere or command == "quotient", heaps, lang)
    settings.check()
    check_workers(workers)
    with _ledger() as ledger:
        jobs = jobs_of([games] if isinstance(games, str | Path) else games, lang)
        total = ledger.ask(with_each(jobs, parameters))
        if not total:
            raise NotAllowedError(say("No games were given."))
        with open_results(Path(out), ledger, settings) as results:
            if count := ledger.plan(settings):
                with _workers(settings, workers, scheduler) as team:
                    began, run = time.monotonic(), 0
                    for rows in dispatch(ledger.waiting(), count, team):
                        results.append(rows)
                        run += len(rows)
                        if progress:
                            now = status(total, count - run, run, time.monotonic() - began)
                            progress(now if team.window() else NO_WORKERS)
        if csv:
            write_csv(command, ledger.rows(), csv)
        return summarise(command, ledger.rows(), count)


@contextmanager
def _ledger() -> Iterator[Ledger]:
    try:
        with closing(Ledger()) as ledger:
            yield ledger
    except sqlite3.OperationalError as error:
        raise LastmatchError(
            say("Cannot keep the list of games in the temporary folder: {reason}.", reason=error)
        ) from None


def _workers(
    settings: Settings, count: int | None, scheduler: str | None
) -> AbstractContextManager[Workers]:
    if scheduler is None:
        return closing(LocalWorkers(settings, count))
    from lastmatch.sweep.workers.cluster import ClusterWorkers

    return closing(ClusterWorkers(settings, count, scheduler))


def status(total: int, left: int, run: int, seconds: float) -> Message:
    """How far a sweep has come. The time left is judged by the games `run` in these `seconds`."""
    if not run:
        return say("Games done: {done} of {total}.", done=total - left, total=total)
    minutes, rest = divmod(math.ceil(seconds / run * left), 60)
    return say(
        "Games done: {done} of {total}. Time left: about {time}.",
        done=total - left,
        total=total,
        time=f"{minutes // 60}:{minutes % 60:02}:{rest:02}",
    )
