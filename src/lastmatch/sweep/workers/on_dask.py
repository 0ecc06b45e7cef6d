"""What runs on a Dask worker."""

from lastmatch.core.cluster.release import check_release
from lastmatch.core.verdict import Json
from lastmatch.sweep.jobs import Job
from lastmatch.sweep.settings import Settings
from lastmatch.sweep.workers.local import SolverPool

_POOL = SolverPool()


async def run_batch(release: str, batch: list[Job], settings: Settings) -> list[Json]:
    """As `SolverPool.run`, if this machine would give the answers that the sender would."""
    check_release(release)
    from anyio import CapacityLimiter, to_thread

    # Dask profiles its own threads 100 times a second, which is wasted on one that only waits.
    # It also limits the tasks, so each may have a thread.
    return await to_thread.run_sync(_POOL.run, batch, settings, limiter=CapacityLimiter(1))
