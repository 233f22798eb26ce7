import json

import pytest
from distributed import LocalCluster, SchedulerPlugin
from typer.testing import CliRunner

from witless import WitlessError
from witless.cli.commands import app

RUN = ["balance", "knight", "--duels", "30", "--bot", "plain", "--json"]


class LoseAWorker(SchedulerPlugin):
    """Drops a worker, with its work in hand, as soon as the first batch is done."""

    def __init__(self, scheduler):
        self.scheduler, self.lost = scheduler, None

    def transition(self, key, start, finish, *_, **details):
        busy = [worker.address for worker in self.scheduler.workers.values() if worker.processing]
        if finish == "memory" and busy and not self.lost:
            self.lost = busy[0]
            self.scheduler.loop.add_callback(self.scheduler.remove_worker, self.lost, stimulus_id="lost")


def test_a_cluster_that_loses_a_worker_gives_the_results_of_one_process():
    shape = {"n_workers": 2, "threads_per_worker": 1, "processes": False, "protocol": "tcp"}
    fights = ["encounter", "warehouse", "--simulate", "--trials", "100", "--json"]
    with LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0", **shape) as cluster:
        cluster.scheduler.add_plugin(plugin := LoseAWorker(cluster.scheduler))
        shared = CliRunner().invoke(
            app, [*RUN, "--cluster", cluster.scheduler_address], catch_exceptions=False
        )
        odds = CliRunner().invoke(app, [*fights, "--cluster", cluster.scheduler_address])
        assert plugin.lost
        assert plugin.lost not in cluster.scheduler.workers
    assert json.loads(shared.stdout) == json.loads(CliRunner().invoke(app, [*RUN, "--workers", "1"]).stdout)
    assert json.loads(odds.stdout) == json.loads(CliRunner().invoke(app, [*fights, "--workers", "1"]).stdout)


def test_what_is_no_address_gets_one_message():
    with pytest.raises(WitlessError, match="No Dask scheduler answers"):
        CliRunner().invoke(app, [*RUN, "--cluster", "nonsense://127.0.0.1"], catch_exceptions=False)
