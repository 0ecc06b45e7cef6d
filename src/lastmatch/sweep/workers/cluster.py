"""An existing Dask cluster as the workers of a sweep."""

from concurrent.futures import Future

from lastmatch.core.cluster.connection import Cluster
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Json
from lastmatch.sweep.jobs import Job
from lastmatch.sweep.settings import Settings
from lastmatch.sweep.workers.on_dask import run_batch
from lastmatch.sweep.workers.supervision import crashed


class ClusterWorkers(Cluster):
    """Every thread of every worker takes games, or at most `most` of them at a time."""

    def __init__(self, settings: Settings, most: int | None, address: str) -> None:
        super().__init__(address, most)
        self._settings = settings

    def submit(self, batch: list[Job]) -> Future[list[Json]]:
        return self.start(run_batch, batch, self._settings)

    def collect(self, batch: list[Job], finished: Future[list[Json]]) -> list[Json]:
        if (rows := self.outcome(finished)) is not None:
            return rows
        # Nothing tells which game of several is to blame, so they all go round again.
        reason = say("each Dask worker that took it was lost")
        return [crashed(batch[0], self._settings, reason)] if len(batch) == 1 else []
