"""A real Dask scheduler and worker processes, on loopback."""

import os
import re
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from mtfeat.errors import InputError, MtfeatError
from mtfeat.experiment.experiment_file import ExperimentFile

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")

# Stand-ins for Slurm's commands: the job is a local process, and its id the process's.
SBATCH = """
import subprocess, sys
from subprocess import DEVNULL
script = open(sys.argv[-1]).read()
job = subprocess.Popen(["bash", "-c", script], stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
print("Submitted batch job", job.pid)
"""
REFUSAL = """
import sys
sys.exit("sbatch: error: invalid partition specified")
"""
# These start nothing, and number their jobs by the lines of a file.
NUMBERING = """
import pathlib, sys
jobs = pathlib.Path(sys.argv[0]).with_name("jobs")
with jobs.open("a") as stream:
    print(repr(open(sys.argv[-1]).read()), file=stream)
print("Your job", len(jobs.read_text().splitlines()))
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


@pytest.fixture
def install(tmp_path, monkeypatch):
    """install(sbatch=CODE) puts a Python program on PATH."""
    monkeypatch.setattr("mtfeat.experiment.cluster.queues._POLL_SECONDS", 0)

    def write(**programs):
        for name, code in programs.items():
            (tmp_path / name).write_text(f"#!{sys.executable} -S\n{code}")
            (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)

    return write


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


def test_workers_come_from_a_queue(finished, unbroken, tmp_path, monkeypatch, install):
    finished.edit("[tuning]", QUEUE)
    with monkeypatch.context() as bare:
        bare.setenv("PATH", str(tmp_path))
        with pytest.raises(InputError, match="sbatch is not on PATH"):
            finished.run()
    install(sbatch=SBATCH, scancel=SCANCEL)
    next(finished.output.glob("steps/decode-*/mtfeat.json")).unlink()
    assert len(finished.rerun()) == 1
    assert finished.outputs() == unbroken.outputs()


def test_a_refusal_is_passed_on_by_a_run_and_by_a_check(tiny, install, cli):
    tiny.edit("[tuning]", QUEUE)
    install(sbatch=REFUSAL)
    assert "invalid partition" in cli("run", tiny.file, "-o", tiny.output, "--check", status=2).stderr
    assert "invalid partition" in cli("run", tiny.file, "-o", tiny.output, status=1).stderr


@pytest.mark.parametrize(
    ("squeue", "complaint"),
    [
        ("", "job 1 ended. No worker is left"),
        ("print('1 PENDING PartitionTimeLimit')", r"can never start \(PENDING PartitionTimeLimit"),
        ("raise SystemExit(1)", "the queue does not say where it is"),
    ],
)
def test_a_job_that_brings_no_worker_ends_the_run(tiny, install, monkeypatch, squeue, complaint):
    tiny.edit("[tuning]", QUEUE)
    install(sbatch=NUMBERING, scancel="", squeue=squeue)
    monkeypatch.setattr("mtfeat.experiment.cluster.queues._NO_STATUS_SECONDS", 0)
    with pytest.raises(MtfeatError, match=complaint):
        tiny.run()


def test_sge_jobs_ask_for_their_share_and_are_replaced_while_that_helps(tiny, install, tmp_path):
    from mtfeat.experiment.cluster.queues import JobQueue

    tiny.edit("[tuning]", QUEUE.replace("slurm", "sge").replace("[tuning]", "cores = 4\n[tuning]"))
    install(qsub=NUMBERING, qdel="", qstat="")
    document = ExperimentFile.read(tiny.file)

    def scripts():
        return (tmp_path / "jobs").read_text().splitlines()

    def work_and_end():
        queue.replace_ended(re.findall(r"--name (\S+)", scripts()[-1]))
        queue.replace_ended([])

    with closing(JobQueue(document.parse().cluster, document, tmp_path / "logs")) as queue:
        queue.start()
        assert "-pe smp 4" in scripts()[0] and "mem_free=1908M" in scripts()[0] and "h_rt" not in scripts()[0]
        for _ in range(3):
            work_and_end()
            queue.note_progress()
        work_and_end()
        work_and_end()
        assert len(scripts()) == 6
        with pytest.raises(MtfeatError, match="Raise walltime"):
            work_and_end()


def test_sge_is_checked_with_a_held_job_that_is_then_deleted(tiny, install, cli, tmp_path):
    note = f"import sys; print(*sys.argv[1:], file=open({str(tmp_path / 'calls')!r}, 'a'))\n"
    tiny.edit("[tuning]", QUEUE.replace("slurm", "sge"))
    install(qsub=note + "print('Your job 7 has been submitted')", qdel=note)
    cli("run", tiny.file, "-o", tiny.output, "--check")
    assert [call.split()[0] for call in (tmp_path / "calls").read_text().splitlines()] == ["-h", "7"]
