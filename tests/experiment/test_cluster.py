"""A real Dask scheduler and worker processes, on loopback."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from mtfeat.errors import InputError

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")

# Stand-ins for Slurm's commands: the job is a local process, and its id the process's.
SBATCH = """
import subprocess, sys
from subprocess import DEVNULL
script = open(sys.argv[-1]).read()
job = subprocess.Popen(["bash", "-c", script], stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
print("Submitted batch job", job.pid)
"""
SCANCEL = """
import contextlib, os, signal, sys
with contextlib.suppress(ProcessLookupError):
    os.killpg(int(sys.argv[-1]), signal.SIGKILL)
"""
QUEUE = """
[cluster]
queue = "slurm"
workers = 1
[cluster.options]
scheduler_options = { host = "127.0.0.1", dashboard_address = "127.0.0.1:0" }
worker_extra_args = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
[tuning]"""


def test_results_equal_the_local_ones_though_a_worker_is_killed(project, unbroken):
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    workers = {"n_workers": 2, "threads_per_worker": 1, "worker_dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**loopback, **workers) as cluster, ThreadPoolExecutor(1) as thread:
        project.edit("[tuning]", f'[cluster]\nscheduler = "{cluster.scheduler_address}"\n[tuning]')
        running, busy = thread.submit(project.run), []
        while not (busy or running.done()):
            time.sleep(0.005)
            if list(project.output.glob("steps/tune-*")):
                busy = [worker for worker in list(cluster.scheduler.workers.values()) if worker.processing]
        for worker in busy[:1]:
            os.kill(cluster.workers[worker.name].pid, signal.SIGKILL)
        running.result(timeout=200)
    assert busy
    assert project.outputs() == unbroken.outputs()


def test_workers_come_from_a_queue(finished, unbroken, tmp_path, monkeypatch):
    finished.edit("[tuning]", QUEUE)
    with monkeypatch.context() as bare:
        bare.setenv("PATH", str(tmp_path))
        with pytest.raises(InputError, match="sbatch is not on PATH"):
            finished.run()
    for name, code in {"sbatch": SBATCH, "scancel": SCANCEL}.items():
        (tmp_path / name).write_text(f"#!{sys.executable}{code}")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    next(finished.output.glob("steps/decode-*/mtfeat.json")).unlink()
    assert len(finished.rerun()) == 1
    assert finished.outputs() == unbroken.outputs()
