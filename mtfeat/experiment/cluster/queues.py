"""Dask workers as jobs of a Slurm or SGE queue.

dask-jobqueue writes the jobs' scripts. But it does not report that the queue refused a job, or that a job has
ended, so the jobs are submitted and watched here.

- A job asks for no time unless `walltime` is given, so the queue's own limit holds.
- SGE is asked for cores and memory with `-pe smp` and `-l mem_free`, unless `job_extra_directives` or
  `resource_spec` has the site's own words for them.
- A job that ends is replaced, unless its worker never connected. When no job is left, the run fails.
"""

from __future__ import annotations

import getpass
import logging
import math
import re
import secrets
import shlex
import shutil
import subprocess
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import dask
import dask_jobqueue

from mtfeat.errors import MtfeatError
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.settings import ClusterSection

logger = logging.getLogger(__name__)

_POLL_SECONDS = 5  # between calls of squeue or qstat
# If those calls fail, a job whose worker is absent is given up: soon if they have never worked, and
# otherwise only after the time that an outage of the queue may last.
_NO_STATUS_SECONDS = 30
_OUTAGE_SECONDS = 900
_ATTEMPTS = 3  # the run fails once this many jobs for each worker have ended with no step finished
_LOG_LINES = 8  # of a job's log, quoted in an error
_DASK_DEFAULT_WALLTIME = "00:30:00"
# Slurm's reasons, and SGE's state, for a job that would wait for ever.
_NEVER_STARTS = re.compile(r"Partition(TimeLimit|NodeLimit|Config)|BadConstraints|Invalid|PerJob|^Eqw$")


@dataclass
class _Job:
    name: str  # of its worker
    log: Path
    seen: float = field(default_factory=time.monotonic)  # when it was last known to be alive or waiting
    connected: bool = False  # whether its worker has ever reached the scheduler
    state: str = ""  # as the queue last reported it


def _call(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")


def _setting(queue: str, options: dict[str, Any], key: str) -> Any:
    """Look an option up in the experiment file, or else in Dask's own configuration."""
    return options.get(key, dask.config.get(f"jobqueue.{queue}.{key}", None))


def _job_options(section: ClusterSection) -> dict[str, Any]:
    options = {"cores": 1, "memory": "8GB", "processes": 1, **section.options}
    if section.queue == "sge":  # dask-jobqueue tells only the worker of its cores and memory
        extra = list(_setting("sge", options, "job_extra_directives") or [])
        asked = " ".join([*extra, _setting("sge", options, "resource_spec") or ""])
        if options["cores"] > 1 and "-pe " not in asked:
            extra.append(f"-pe smp {options['cores']}")
        if "mem" not in asked:
            megabytes = dask.utils.parse_bytes(options["memory"]) / options["cores"] / 2**20
            extra.append(f"-l mem_free={math.ceil(megabytes)}M")  # for each slot
        options["job_extra_directives"] = extra
    return options


class JobQueue:
    """A scheduler in this process, and the jobs that bring it workers."""

    def __init__(self, section: ClusterSection, file: ExperimentFile, logs: Path) -> None:
        self._section = section
        self._file = file
        self._logs = logs
        self._queue = str(section.queue)
        kind = dask_jobqueue.SLURMCluster if self._queue == "slurm" else dask_jobqueue.SGECluster
        self._submit_command = kind.job_cls.submit_command
        self._cancel_command = kind.job_cls.cancel_command
        if shutil.which(self._submit_command) is None:
            message = f"{self._submit_command} is not on PATH. Start the run where jobs can be submitted."
            raise file.error(message, "cluster", "queue")
        try:
            self.cluster = kind(**_job_options(section))
        except (TypeError, ValueError, RuntimeError) as error:
            message = f"dask-jobqueue refuses the options: {error}"
            raise file.error(message, "cluster", "options") from None
        self._jobs: dict[str, _Job] = {}
        self._asked = 0.0  # when the queue was last asked
        self._patience = _NO_STATUS_SECONDS
        self._fruitless = 0  # jobs that have ended since a step last finished

    def check(self) -> None:
        """Ask whether the queue would take a job, without starting one."""
        job = _Job("check", self._logs)
        try:
            if self._queue == "slurm":
                self._submit_script(job, "--test-only")
            else:  # held, since SGE's own dry run knows no mem_free and so refuses a good job
                self._cancel(self._number(self._submit_script(job, "-h")))
        except MtfeatError as error:
            raise self._file.error(str(error), "cluster", "options") from None

    def start(self) -> None:
        if not self._jobs:
            for _ in range(self._section.workers):
                self._submit()

    def note_progress(self) -> None:
        self._fruitless = 0

    def replace_ended(self, workers: Collection[str]) -> None:
        """Replace the jobs that have ended, given the names of the workers that are here."""
        now = time.monotonic()
        absent = {}
        for number, job in self._jobs.items():
            if any(name.startswith(job.name) for name in workers):
                job.seen = now
                job.connected = True
            else:
                absent[number] = job
        if not absent or now - self._asked < _POLL_SECONDS:
            return
        self._asked = now
        states = self._states()
        for number, job in absent.items():
            if states is None:
                if now - job.seen > self._patience:
                    self._end(number, "brought no worker, and the queue does not say where it is")
            elif number not in states:
                self._end(number, "ended")
            elif _NEVER_STARTS.search(states[number]):
                self._end(number, f"can never start ({states[number]})")
            else:
                if job.state != states[number]:
                    logger.info("Waiting for job %s: %s", number, states[number])
                job.seen = now
                job.state = states[number]

    def close(self) -> None:
        for number in self._jobs:
            self._cancel(number)
        self.cluster.close()

    def _submit_script(self, job: _Job, *flags: str) -> str:
        options = dict(self.cluster.new_spec["options"])
        if not _setting(self._queue, options, "log_directory"):
            prologue = _setting(self._queue, options, "job_script_prologue") or []
            options["job_script_prologue"] = [f"exec >>{shlex.quote(str(job.log))} 2>&1", *prologue]
        # A tuning run can outlast Dask's half hour. With no time asked for, the queue's own limit holds.
        key = f"jobqueue.{self._queue}.walltime"
        has_default_time = dask.config.get(key) == _DASK_DEFAULT_WALLTIME
        with dask.config.set({key: None} if has_default_time else {}):
            address = self.cluster.scheduler.contact_address or self.cluster.scheduler_address
            script = self.cluster.job_cls(address, name=job.name, **options)
        with script.job_file() as path:
            answer = _call(self._submit_command, *flags, path)
        if answer.returncode:
            said = (answer.stderr or answer.stdout).strip()
            raise MtfeatError(f"the queue refuses the job: {said}\nCorrect the options in [cluster].")
        return answer.stdout

    def _submit(self) -> None:
        name = f"worker-{secrets.token_hex(4)}"
        job = _Job(name, self._logs / f"{name}.log")
        self._logs.mkdir(exist_ok=True)
        self._jobs[self._number(self._submit_script(job))] = job

    def _number(self, answer: str) -> str:
        """Find the job's number in what sbatch or qsub printed."""
        number = re.search(r"\d+", answer)
        if number is None:
            raise MtfeatError(f"{self._submit_command} gave no job number, but: {answer.strip()}")
        return number[0]

    def _cancel(self, number: str) -> None:
        if shutil.which(self._cancel_command):
            _call(self._cancel_command, number)  # fails harmlessly if the job has gone

    def _states(self) -> dict[str, str] | None:
        """Return the state of each of the user's jobs, or None if the queue does not answer."""
        slurm = self._queue == "slurm"
        command = ["squeue", "--all", "--noheader", "--format=%i %T %r"] if slurm else ["qstat"]
        if not shutil.which(command[0]):
            return None
        answer = _call(*command, "-u", getpass.getuser())
        if answer.returncode:
            return None
        self._patience = _OUTAGE_SECONDS
        states = {}
        for line in answer.stdout.splitlines():
            fields = line.split()
            if fields:
                # Slurm prints "12 PENDING Resources" or "12 RUNNING None". SGE's state is its fifth field.
                state = fields[1:] if slurm else fields[4:5]
                states[fields[0]] = " ".join(state).removesuffix(" None")
        return states

    def _end(self, number: str, how: str) -> None:
        """Forget a job, and submit another if its worker had connected. `how` says what happened to it."""
        job = self._jobs.pop(number)
        self._cancel(number)
        if job.connected:
            self._fruitless += 1
            if self._fruitless >= _ATTEMPTS * self._section.workers:
                raise MtfeatError(
                    f"{self._fruitless} jobs ended with no step finished. "
                    f"Raise walltime or memory in [cluster] options.{_end_of_log(job)}"
                )
            logger.info("Job %s has ended; submitting another", number)
            self._submit()
        elif self._jobs:
            logger.warning("job %s %s, so there is one worker fewer.%s", number, how, _end_of_log(job))
        else:
            raise MtfeatError(
                f"job {number} {how}. No worker is left. Check the options in [cluster], and that "
                f"the nodes have this Python and can reach this machine.{_end_of_log(job)}"
            )


def _end_of_log(job: _Job) -> str:
    if not job.log.exists():
        return ""
    lines = job.log.read_text(errors="replace").splitlines()[-_LOG_LINES:]
    return f"\n{job.log} ends:" + "".join(f"\n  {line}" for line in lines)
