"""Where steps run: in this process, on all its cores, or on a Dask cluster that shares the file system."""

from __future__ import annotations

import contextlib
import logging
import os
import secrets
import shutil
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mtfeat import __version__, progress
from mtfeat.errors import MtfeatError
from mtfeat.experiment.config import ClusterSection
from mtfeat.experiment.document import Document
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.steps import Step
from mtfeat.systems.paths import paths_from

logger = logging.getLogger(__name__)

_CONNECT_SECONDS = 20


@dataclass(frozen=True)
class Task:
    """A step, as the Plan method and arguments that give it. Only this travels; the data stays in files."""

    method: str
    arguments: tuple[Any, ...]

    def step(self, plan: Plan) -> Step:
        return getattr(plan, self.method)(*self.arguments)


class Workers:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def build(self, tasks: Sequence[Task]) -> None:
        for task in tasks:
            task.step(self._plan).build()


@dataclass(frozen=True)
class _Order:
    """What a worker needs to make the same plan."""

    call: str  # tells one `mtfeat run` from the next, whose files may have changed
    version: str
    document: Document
    folder: Path
    directory: Path
    jobs: int


_plans: dict[str, Plan] = {}
_one_at_a_time = threading.Lock()  # a step uses all of the worker's cores


def _work(order: _Order, task: Task, key: str) -> None:
    with _one_at_a_time, paths_from(order.document.folder):
        if order.version != __version__:
            raise MtfeatError(
                f"a worker has mtfeat {__version__}, not {order.version}. Install the same there."
            )
        if order.call not in _plans:
            while _plans:
                _plans.popitem()[1].system.close()
            os.chdir(order.directory)  # paths in a decoder's config may start from there
            _plans[order.call] = Plan(order.document, order.folder, order.jobs, check=False)
        step = task.step(_plans[order.call])
        if step.key != key:
            raise MtfeatError(
                "a worker sees other input files than this machine. They must share a file system."
            )
        step.build()


class DaskWorkers(Workers):
    def __init__(self, plan: Plan, client: Any, cores: int) -> None:
        super().__init__(plan)
        self._client = client
        document = Document(plan.context.document.path.absolute(), plan.context.document.text)
        self._order = _Order(secrets.token_hex(8), __version__, document, plan.folder, Path.cwd(), cores)

    def build(self, tasks: Sequence[Task]) -> None:
        from distributed import KilledWorker, as_completed

        steps = {step: task for task in tasks if not (step := task.step(self._plan)).done}
        for step in steps:
            step.build_inputs()  # here, or every worker would wait for the one that got there first
        if steps and not self._client.scheduler_info()["workers"]:
            logger.info("Waiting for the cluster's first worker")
        futures = {
            self._client.submit(_work, self._order, task, step.key, pure=False): step
            for step, task in steps.items()
        }
        with progress.task("On the cluster", len(futures)) as advance:
            for future in as_completed(futures, loop=self._client.loop):
                try:
                    future.result()
                except KilledWorker:
                    label = futures[future].label
                    raise MtfeatError(f"workers keep dying at: {label}. Give them more memory.") from None
                futures[future].done = True
                logger.info("%s: done", futures[future].label)
                advance(1)


def _queue_cluster(cluster: ClusterSection, document: Document) -> Any:
    import dask_jobqueue

    kind = dask_jobqueue.SLURMCluster if cluster.queue == "slurm" else dask_jobqueue.SGECluster
    submit = kind.job_cls.submit_command.split()[0]
    if shutil.which(submit) is None:  # dask-jobqueue would wait for its workers for ever
        raise document.error(
            f"{submit} is not on PATH. Start the run where jobs can be submitted.", "cluster", "queue"
        )
    try:
        queue = kind(**{"cores": 1, "memory": "8GB", "processes": 1, **cluster.options})
    except (TypeError, ValueError, RuntimeError) as error:
        raise document.error(f"dask-jobqueue refuses the options: {error}", "cluster", "options") from None
    queue.scale(jobs=cluster.workers)
    return queue


@contextlib.contextmanager
def start_workers(plan: Plan) -> Iterator[Workers]:
    cluster, document = plan.experiment.cluster, plan.context.document
    if cluster is None:
        yield Workers(plan)
        return
    with contextlib.ExitStack() as stack:
        try:
            from distributed import Client

            target = cluster.scheduler or stack.enter_context(_queue_cluster(cluster, document))
            client = stack.enter_context(Client(target, timeout=_CONNECT_SECONDS, set_as_default=False))
        except ImportError:
            message = "a cluster needs Dask. In mtfeat's folder, run: pip install '.[cluster]'"
            raise document.error(message, "cluster") from None
        except (OSError, ValueError) as error:
            message = f"cannot reach the scheduler ({error}). Check its address."
            raise document.error(message, "cluster", "scheduler") from None
        yield DaskWorkers(plan, client, plan.context.jobs or cluster.options.get("cores", 1))
