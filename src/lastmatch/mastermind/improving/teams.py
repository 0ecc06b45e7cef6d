"""Who does the jobs: threads on this machine, or a Dask cluster."""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor

from lastmatch.core.budget import Budget, usable_cores
from lastmatch.core.cluster.connection import Cluster
from lastmatch.mastermind.improving.jobs import Job, Outcome, do_job, do_job_for
from lastmatch.mastermind.improving.rules import Rules


class LocalTeam:
    """One thread for each worker. The kernels run without the interpreter's lock."""

    def __init__(self, count: int | None) -> None:
        self._count = count or usable_cores()
        self._threads = ThreadPoolExecutor(self._count)
        self._budgets: dict[Future[Outcome], Budget] = {}

    def window(self) -> int:
        """How many jobs may be out at once."""
        return self._count

    def submit(self, rules: Rules, job: Job, seconds: float, megabytes: int) -> Future[Outcome]:
        """Start a job."""
        budget = Budget(seconds, megabytes)
        future = self._threads.submit(do_job, rules, job, budget)
        self._budgets[future] = budget
        return future

    def outcome(self, finished: Future[Outcome]) -> Outcome | None:
        """What a job gave."""
        del self._budgets[finished]
        return finished.result()

    def close(self) -> None:
        """Stop the jobs that are under way."""
        for budget in self._budgets.values():
            budget.shorten(0)
        self._threads.shutdown(cancel_futures=True)


class ClusterTeam(Cluster):
    """Every thread of every worker takes jobs."""

    def submit(self, rules: Rules, job: Job, seconds: float, megabytes: int) -> Future[Outcome]:
        """Start a job."""
        return self.start(do_job_for, rules, job, seconds, megabytes)
