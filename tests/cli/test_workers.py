"""Worker processes and clusters that fail."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.commands import WITLESS, eventually, refusal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="They send POSIX signals.")

SCHEDULER_WITHOUT_WITLESS = """
import asyncio, sys
sys.modules["witless"] = None
from distributed import Scheduler
async def serve():
    async with Scheduler(host="127.0.0.1", port=0, dashboard_address="127.0.0.1:0") as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()
asyncio.run(serve())
"""


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


@contextmanager
def long_balance():
    command = [*WITLESS, "balance", "--duels", "20000", "--workers", "2"]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as parent:
        workers = []

        def busy():
            workers[:] = [each for each in parent.children(recursive=True) if each.cpu_times().user > 0.3]
            return len(workers) == 2

        try:
            eventually(busy)
            yield parent, workers
        finally:
            for process in filter(is_running, [parent, *workers]):
                process.kill()


def test_a_killed_worker_gives_one_message():
    with long_balance() as (parent, workers):
        workers[0].kill()
        message = parent.stderr.read()
        assert (parent.wait(), message.count("\n")) == (2, 1), message
        assert message.startswith("A worker process was killed")


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_command(ending):
    with long_balance() as (parent, workers):
        parent.send_signal(getattr(signal, ending))
        eventually(lambda: not any(map(is_running, workers)), 30)


def test_a_scheduler_without_witless_gets_one_message():
    command = [sys.executable, "-c", SCHEDULER_WITHOUT_WITLESS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as scheduler:
        try:
            message = refusal("balance", "--duels", 2, "--cluster", scheduler.stdout.readline().strip())
        finally:
            scheduler.kill()
    assert message.startswith("The Dask scheduler has no Witless. Install Witless")
    assert "\n" not in message
