"""The lanes: their queue, the jobs that they share, and the processes that they start."""

import asyncio
import os
import subprocess
import sys
import time
from functools import partial

import httpx
import psutil
import pytest

from lastmatch.core.errors import OutOfBudgetError
from lastmatch.web import pool
from lastmatch.web.app import create_app
from lastmatch.web.pool import BusyError, Lane
from tests.arena.world import at_once

PUPILS = 40


class LoopOfWindowsWorkers(asyncio.SelectorEventLoop):
    """What uvicorn gives each of several workers on Windows: a loop that starts no process."""

    _make_subprocess_transport = asyncio.BaseEventLoop._make_subprocess_transport


@pytest.fixture(scope="module", autouse=True)
def closed_pool():
    yield
    pool.close()


def together(*calls):
    async def scene():
        return await asyncio.gather(*(call() for call in calls), return_exceptions=True)

    return asyncio.run(scene())


def test_jobs_run_on_a_loop_that_cannot_start_processes():
    with asyncio.Runner(loop_factory=LoopOfWindowsWorkers) as runner:
        with pytest.raises(NotImplementedError):
            runner.run(asyncio.create_subprocess_exec("true"))
        assert runner.run(Lane(1, 1, seconds=120).run(os.getpid)) != os.getpid()


def test_equal_jobs_are_done_once_and_take_one_place():
    draw = partial(Lane(1, 1, seconds=120).run, os.urandom)
    *equal, other, third = together(*(partial(draw, size) for size in [16] * PUPILS + [17, 18]))
    assert (len(set(equal)), len(other), type(third)) == (1, 17, BusyError)
    assert asyncio.run(draw(16)) != equal[0]


def test_a_caller_who_gives_up_leaves_the_job_to_the_others():
    async def scene(lane):
        leaves, stays = (asyncio.create_task(lane.run(abs, -7)) for _ in range(2))
        await asyncio.sleep(0)
        leaves.cancel()
        return await stays

    assert asyncio.run(scene(Lane(1, 0, seconds=120))) == 7


def test_the_wait_in_the_queue_is_bounded(monkeypatch):
    monkeypatch.setattr(pool, "MOST_WAIT_SECONDS", 0.2)
    run = Lane(1, 5, seconds=1).run
    failures = together(partial(run, time.sleep, 600), partial(run, abs, 1))
    assert list(map(type, failures)) == [OutOfBudgetError, BusyError]


def test_closing_ends_a_worker_in_the_middle_of_a_job():
    async def scene(lane):
        worker = psutil.Process(await lane.run(os.getpid))
        job = asyncio.create_task(lane.run(time.sleep, 600))
        await asyncio.sleep(0.05)
        pool.close()
        await asyncio.wait([job])
        return worker

    assert not asyncio.run(scene(Lane(1, 0, seconds=900))).is_running()


def test_a_program_that_never_closes_the_pool_still_ends():
    program = "import asyncio, lastmatch.web.pool as p; asyncio.run(p.quick.run(abs, 1))"
    assert subprocess.run([sys.executable, "-c", program], timeout=60, check=False).returncode == 0


def test_only_a_refusal_that_will_pass_says_when_to_come_back(monkeypatch):
    async def ask(lane):
        monkeypatch.setattr(pool, "quick", lane)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            answer = await client.get("/api/v1/solve?game=nim")
        return answer.status_code, answer.headers.get("retry-after")

    transport = httpx.ASGITransport(create_app())
    assert asyncio.run(ask(Lane(0, 0, seconds=1))) == (503, "5")
    assert asyncio.run(ask(Lane(1, 0, seconds=0))) == (503, None)


def test_a_class_that_asks_at_once_is_answered(client):
    game = {"board": {"pegs": 3, "colours": 3}, "rows": ["RGB=3,0"]}
    own = [partial(client.get, f"/ui/heaps?game=0.77&to={100 + n}") for n in range(PUPILS)]
    coach = [partial(client.post, "/ui/mastermind/coach", json=game)] * PUPILS
    pdf = [partial(client.get, "/worksheets/key.pdf")] * PUPILS
    for asks in (own, coach, pdf):
        assert [answer.status_code for answer in at_once(*asks)] == [200] * PUPILS
