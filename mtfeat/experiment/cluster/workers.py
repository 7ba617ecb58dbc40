"""Where steps run: in this process, on all its cores, or on a Dask cluster that shares the file system."""

from __future__ import annotations

import contextlib
import logging
import os
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mtfeat import __version__, progress
from mtfeat.cache import Step
from mtfeat.config.paths import paths_from
from mtfeat.errors import MtfeatError
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.settings import ClusterSection

if TYPE_CHECKING:
    from mtfeat.experiment.cluster.queues import JobQueue

logger = logging.getLogger(__name__)

_CONNECT_SECONDS = 20
_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Task:
    """How to find a step in a plan, such as `Task(Plan.tuning_step, (run,))`.

    A step cannot be sent to a worker, so the worker makes the same plan and finds the step there.
    """

    find_step: Callable[..., Step]
    arguments: tuple[Any, ...]

    def step(self, plan: Plan) -> Step:
        return self.find_step(plan, *self.arguments)


class Workers:
    """The default: steps run one after another in this process."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def build(self, stage: str, tasks: Sequence[Task]) -> None:
        """Run the tasks' steps. `stage` names them all in the display of progress."""
        steps = list(dict.fromkeys(task.step(self._plan) for task in tasks))
        missing = [step for step in steps if not step.done]
        for step in missing:
            step.build_inputs()  # first, so that the time left is judged from steps of one kind
        with progress.task(stage, len(missing)) as advance:
            for step in steps:
                step.build()
                advance(int(step in missing))


@dataclass(frozen=True)
class _Assignment:
    """What a worker needs to make the same plan."""

    run_id: str  # tells one `mtfeat run` from the next, whose files may have changed
    version: str
    file: ExperimentFile
    folder: Path  # the run folder
    directory: Path  # the working directory
    jobs: int


_plans: dict[str, Plan] = {}  # on a worker: the current run's plan, by its `run_id`
_one_at_a_time = threading.Lock()  # a step uses all of the worker's cores


def _work(assignment: _Assignment, task: Task, key: str) -> None:
    """Run one step on a worker. `key` is the step's key on the machine that started the run."""
    with _one_at_a_time, paths_from(assignment.file.folder):
        if assignment.version != __version__:
            raise MtfeatError(
                f"a worker has mtfeat {__version__}, not {assignment.version}. Install the same there."
            )
        if assignment.run_id not in _plans:
            while _plans:
                _, earlier_plan = _plans.popitem()
                earlier_plan.close()
            os.chdir(assignment.directory)  # paths in a decoder's config may start from there
            _plans[assignment.run_id] = Plan(assignment.file, assignment.folder, assignment.jobs)
        step = task.step(_plans[assignment.run_id])
        if step.key != key:
            raise MtfeatError(
                "a worker sees other input files than this machine. They must share a file system."
            )
        step.build()


class DaskWorkers(Workers):
    """A cluster, on which the steps of each stage run side by side."""

    def __init__(self, plan: Plan, client: Any, queue: JobQueue | None, cores: int) -> None:
        super().__init__(plan)
        self._client = client
        self._queue = queue
        file = ExperimentFile(plan.context.file.path.absolute(), plan.context.file.text)
        self._assignment = _Assignment(
            secrets.token_hex(8), __version__, file, plan.folder, Path.cwd(), cores
        )

    def build(self, stage: str, tasks: Sequence[Task]) -> None:
        from distributed import KilledWorker

        all_steps = {task.step(self._plan): task for task in tasks}
        steps = {step: task for step, task in all_steps.items() if not step.done}
        if steps and self._queue:
            self._queue.start()
        for step in steps:
            step.build_inputs()  # here, or every worker would wait for the one that got there first
        if steps and not self._worker_names():
            logger.info("Waiting for the cluster's first worker")
        futures = {
            self._client.submit(_work, self._assignment, task, step.key, pure=False): step
            for step, task in steps.items()
        }
        with progress.task(f"{stage}, on the cluster", len(futures)) as advance:
            for future in self._as_completed(list(futures)):
                try:
                    future.result()
                except KilledWorker:
                    label = futures[future].label
                    raise MtfeatError(
                        f"workers keep dying at: {label}. Give them more memory or time."
                    ) from None
                logger.info("%s: done", futures[future].label)
                advance(1)

    def _worker_names(self) -> list[str]:
        return [str(worker["name"]) for worker in self._client.scheduler_info(-1)["workers"].values()]

    def _as_completed(self, futures: list[Any]) -> Iterator[Any]:
        from distributed import as_completed

        waiting = as_completed(futures, loop=self._client.loop)
        while not waiting.is_empty():
            if self._queue:
                self._queue.replace_ended(self._worker_names())
            for future in waiting.next_batch(block=False):
                if self._queue:
                    self._queue.note_progress()
                yield future
            time.sleep(_POLL_SECONDS)


@contextlib.contextmanager
def _connect(plan: Plan, cluster: ClusterSection) -> Iterator[tuple[Any, JobQueue | None]]:
    file = plan.context.file
    with contextlib.ExitStack() as stack:
        try:
            from distributed import Client

            queue = None
            if cluster.queue:
                from mtfeat.experiment.cluster.queues import JobQueue

                queue = JobQueue(cluster, file, plan.folder / "cluster")
                stack.callback(queue.close)
            target = queue.cluster if queue else cluster.scheduler
            client = stack.enter_context(Client(target, timeout=_CONNECT_SECONDS, set_as_default=False))
        except ImportError:
            message = "a cluster needs Dask. In mtfeat's folder, run: pip install '.[cluster]'"
            raise file.error(message, "cluster") from None
        except (OSError, ValueError) as error:
            message = f"cannot reach the scheduler ({error}). Check its address."
            raise file.error(message, "cluster", "scheduler") from None
        yield client, queue


def check_cluster(plan: Plan) -> None:
    """Reach the scheduler, or ask the queue whether it would take the jobs."""
    if cluster := plan.experiment.cluster:
        with _connect(plan, cluster) as (_, queue):
            if queue:
                queue.check()


@contextlib.contextmanager
def start_workers(plan: Plan) -> Iterator[Workers]:
    cluster = plan.experiment.cluster
    if cluster is None:
        yield Workers(plan)
        return
    with _connect(plan, cluster) as (client, queue):
        cores = plan.context.jobs or cluster.options.get("cores", 1)
        yield DaskWorkers(plan, client, queue, cores)
