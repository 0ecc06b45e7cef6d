"""Dask's releases often cannot talk to each other, and then fail as if the network had."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from lastmatch.core.errors import LastmatchError
from lastmatch.core.text.messages import excerpt, say


def version_mismatch(dask: Any, address: str, seconds: float) -> LastmatchError | None:
    """What to blame a failure on, if the cluster has another Dask. OSError if nobody answers."""
    # A thread of its own, since a notebook's has an event loop running already.
    with ThreadPoolExecutor(1) as thread:
        versions = thread.submit(asyncio.run, _versions(dask, address, seconds)).result()
    if not (others := sorted(set(versions) - {dask.__version__})):
        return None
    return LastmatchError(
        say(
            "The cluster has Dask {theirs}, but this machine has {ours}. "
            "Install the same version on this machine, the scheduler and every worker.",
            theirs=[excerpt(version) for version in others],
            ours=dask.__version__,
        )
    )


async def _versions(dask: Any, address: str, seconds: float) -> list[str]:
    """Those of the scheduler and its workers, by plain requests: a Client may fail to start."""
    security = dask.Security().get_connection_args("client")
    async with dask.rpc(address, timeout=seconds, connection_args=security) as scheduler:
        answers = [await asyncio.wait_for(scheduler.versions(), seconds)]
        with suppress(TimeoutError):  # a frozen worker
            asking = scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
            answers += (await asyncio.wait_for(asking, seconds)).values()
    return [str(answer["packages"]["distributed"]) for answer in answers]
