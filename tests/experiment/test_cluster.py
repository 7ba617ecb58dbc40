"""A real Dask scheduler and worker processes, on loopback."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")


def test_results_equal_the_local_ones_though_a_worker_is_killed(project, unbroken):
    options = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "n_workers": 2,
        "threads_per_worker": 1,
    }
    with distributed.LocalCluster(**options) as cluster, ThreadPoolExecutor(1) as thread:
        project.edit("[tuning]", f'[cluster]\nscheduler = "{cluster.scheduler_address}"\n[tuning]')
        running = thread.submit(project.run)
        while not running.done() and not list(project.output.glob("steps/tune-*")):
            time.sleep(0.005)
        busy = next(worker for worker in list(cluster.scheduler.workers.values()) if worker.processing)
        os.kill(cluster.workers[busy.name].pid, signal.SIGKILL)
        running.result(timeout=200)
    assert project.outputs() == unbroken.outputs()
