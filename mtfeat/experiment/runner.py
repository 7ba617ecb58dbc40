"""Running an experiment: its steps in order, here or on a cluster, and then its results."""

from __future__ import annotations

import contextlib
import logging
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from mtfeat.config.paths import paths_from
from mtfeat.errors import InputError
from mtfeat.experiment.cluster.workers import Task, Workers, start_workers
from mtfeat.experiment.config import DEV, SELECT
from mtfeat.experiment.diagnoses import undiagnosed
from mtfeat.experiment.document import read_document
from mtfeat.experiment.nbest_lists import lists_step
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.results import Results, write_results
from mtfeat.saved import find_manifest, read_manifest, require_replaceable, write_manifest
from mtfeat.textio import StrPath, write_bytes

logger = logging.getLogger(__name__)

KIND = "run folder"
FORMAT = 1
HOME = "steps/.home"  # holds the path of the experiment's folder


@contextlib.contextmanager
def _claim(folder: Path) -> Iterator[None]:
    if find_manifest(folder) is None:
        folder.mkdir(parents=True, exist_ok=True)
        write_manifest(folder, KIND, FORMAT, {})
    read_manifest(folder, KIND, FORMAT)
    (folder / "steps" / ".locks").mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / "steps" / ".locks" / "run").acquire(timeout=0)
    except Timeout:
        raise InputError(
            "another mtfeat run is using this folder. Wait, or choose another.", folder
        ) from None
    with lock:
        yield


@contextlib.contextmanager
def working_on(plan: Plan) -> Iterator[None]:
    with paths_from(plan.context.document.folder), _claim(plan.folder), contextlib.closing(plan.system):
        yield


def _build(plan: Plan, workers: Workers) -> None:
    """Work back from the tuning runs and translations that are missing, so that nothing else is made."""
    shards = [(name, index) for name, each in plan.sets.items() for index in range(len(each.shards))]
    # Shard by shard, so that only one store is in use at a time.
    wanted = [(run, *shard) for shard in shards for run in plan.runs if not plan.is_made(run, *shard)]
    workers.build([Task("store_step", shard) for shard in dict.fromkeys(each[1:] for each in wanted)])
    seen = dict.fromkeys((name, index, run.feature_set) for run, name, index in wanted)
    workers.build([Task("store_step", each) for each in seen])  # with the rules that a set adds
    plan.grammars.release_index()
    columns = ((*each[:2], named.name, each[2]) for each in seen for named in plan.columns_of(each[2]))
    workers.build([Task("column_step", column) for column in dict.fromkeys(columns)])

    if reused := sum(plan.tuning_step(run).done for run in plan.runs):
        logger.info("Reusing %d of %d tuning runs", reused, len(plan.runs))
    plan.system.write_config()
    workers.build([Task("tuning_step", (run,)) for run in plan.runs])
    workers.build([Task("decoding_step", each) for each in wanted if each[1] != DEV])
    workers.build([Task(lists_step, (name,)) for name in undiagnosed(plan)])
    if any(name == SELECT for _, name, _ in wanted):  # so that the first try is as quick as the later ones
        workers.build([Task(lists_step, (plan.runs[0].feature_set, SELECT))])


def check_experiment(path: StrPath, output: StrPath, *, jobs: int | None = None) -> Plan:
    """Check the file, the files that it names and the programs that it needs. Nothing is written."""
    require_replaceable(output, KIND)
    document = read_document(path)
    with paths_from(document.folder):
        return Plan(document, Path(output).absolute(), jobs)


def run_experiment(path: StrPath, output: StrPath, *, jobs: int | None = None) -> Results:
    """Run an experiment file into the folder `output`, reusing whatever earlier runs left there."""
    plan = check_experiment(path, output, jobs=jobs)
    with working_on(plan):
        with start_workers(plan) as workers:
            _build(plan, workers)
        with write_bytes(plan.folder / HOME) as stream:
            stream.write(bytes(plan.context.document.folder))
        return write_results(plan)
