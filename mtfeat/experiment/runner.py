"""Running an experiment: its steps in order, here or on a cluster, and then its results."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import NamedTuple

from mtfeat.experiment.checks import checked_plan
from mtfeat.experiment.cluster.workers import Task, Workers, start_workers
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.nbest_lists import lists_step
from mtfeat.experiment.plan import Plan, Run
from mtfeat.experiment.reporting.diagnoses import diagnosis_step, sets_with_features
from mtfeat.experiment.results import Results, write_results
from mtfeat.experiment.run_folder import note_home, working_on
from mtfeat.experiment.settings import DEV, SELECT
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)


class _Missing(NamedTuple):
    """A run and a shard with work left to do: tuning if the shard is of the dev set, and else translating."""

    run: Run
    set_name: str
    shard: int


def check_experiment(path: StrPath, output: StrPath, *, jobs: int | None = None) -> Plan:
    """Check the file, the files that it names and the programs that it needs. Nothing is written."""
    return checked_plan(ExperimentFile.read(path), output, jobs)


def run_experiment(path: StrPath, output: StrPath, *, jobs: int | None = None) -> Results:
    """Run an experiment file into the folder `output`, reusing whatever earlier runs left there."""
    plan = check_experiment(path, output, jobs=jobs)
    with working_on(plan):
        with start_workers(plan) as workers:
            missing = _find_missing(plan)
            _annotate(plan, workers, missing)
            _tune_and_translate(plan, workers, missing)
        plan.close()  # the decoder's estimates for the rules would add to the report's memory
        note_home(plan)
        return write_results(plan)


def _find_missing(plan: Plan) -> list[_Missing]:
    """List what is missing shard by shard, so that only one store is in use at a time."""
    missing = []
    for set_name, sentences in plan.sets.items():
        for index in range(len(sentences.shards)):
            for run in plan.runs:
                if not plan.is_made(run, set_name, index):
                    missing.append(_Missing(run, set_name, index))
    return missing


def _annotate(plan: Plan, workers: Workers, missing: Sequence[_Missing]) -> None:
    """Make the stores, columns and models that the missing steps need, and no others."""
    shards = [tuple(each) for each in missing]
    workers.build("All rules", [Task(Plan.source_step, shard) for shard in shards])
    workers.build("All added rules", [Task(Plan.store_step, shard) for shard in shards])
    for sentences in plan.sets.values():
        sentences.rule_source.release()
    columns = []
    for run, set_name, index in missing:
        for name in plan.experiment.sets[run.feature_set].names:
            columns.append(Task(Plan.feature_step, (run, set_name, index, name)))
    workers.build("All features", columns)


def _tune_and_translate(plan: Plan, workers: Workers, missing: Sequence[_Missing]) -> None:
    reused = sum(plan.tuning_step(run).done for run in plan.runs)
    if reused:
        logger.info("Reusing %d of %d tuning runs", reused, len(plan.runs))
    plan.base.write_config()
    workers.build("All tuning runs", [Task(Plan.tuning_step, (run,)) for run in plan.runs])
    # The last set that was tuned goes first, since its decoder is still open.
    workers.build("All diagnoses", [Task(diagnosis_step, (name,)) for name in sets_with_features(plan)[::-1]])
    held_out = [tuple(each) for each in missing if each.set_name != DEV]
    workers.build("All translations", [Task(Plan.decoding_step, shard) for shard in held_out])
    # `mtfeat try` will need the baseline's lists of the select set. Made now, they keep it quick.
    if any(each.set_name == SELECT for each in missing):
        baseline = plan.runs[0].feature_set
        workers.build("The select set", [Task(lists_step, (baseline, SELECT))])
