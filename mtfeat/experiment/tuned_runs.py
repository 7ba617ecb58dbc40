"""Reopening a run folder's tuned runs, for commands such as `mtfeat export`.

The folder keeps the text of its experiment file, but not the input files. So the plan is made again from each
folder in which the experiment may be, until one gives the steps that were tuned.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path

from mtfeat.config.paths import paths_from
from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment import run_folder
from mtfeat.experiment.checks.files import exists
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.plan import Plan, Run
from mtfeat.migrate.runs import has_old_steps
from mtfeat.saved import read_manifest
from mtfeat.textio import StrPath

_CURE = "Give the experiment file with --experiment. If its inputs have changed, run it again."


@contextlib.contextmanager
def open_tuned_runs(
    folder: StrPath, experiment: StrPath | None, feature_set: str | None, number: int | None, jobs: int | None
) -> Iterator[tuple[Plan, list[Run]]]:
    """Yield a plan, and the tuned runs of one of its feature sets: all, or the one of this number.

    Steps are named by the content of their inputs, so other files are never taken for the right ones.
    """
    read_manifest(folder, run_folder.KIND, run_folder.FORMAT)
    absolute = Path(folder).absolute()
    files = _saved_experiment(absolute) if experiment is None else [ExperimentFile.read(experiment)]
    runs = _choose_runs(files[0], Path(experiment or folder), feature_set, number)
    reasons = []
    for file in files:
        if experiment is None and not exists(file.parse().dev.source):
            continue
        with contextlib.ExitStack() as stack:
            try:
                plan = stack.enter_context(_opened(file, absolute, runs[0].feature_set, jobs))
                is_tuned = all(map(plan.is_tuned, runs))
            except InputError as error:
                if experiment is not None:
                    raise
                reasons.append(str(error))
                continue
            if is_tuned:
                yield plan, runs
                return
        reasons.append(f"{runs[0].feature_set} was not tuned from the files now in {file.folder}.")
    reason = reasons[0] if reasons else "the files of its experiment cannot be found."
    raise InputError(f"{reason} {_CURE}", folder)


def _saved_experiment(folder: Path) -> list[ExperimentFile]:
    """Return the experiment as it was run, once for each folder in which it may be."""
    if not (folder / run_folder.SETTINGS).exists():
        raise InputError(f"no run has finished here. {_CURE}", folder)
    text = ExperimentFile.read(folder / run_folder.SETTINGS).text
    return [ExperimentFile(home / run_folder.SETTINGS, text) for home in run_folder.homes(folder)]


def _choose_runs(file: ExperimentFile, shown: Path, feature_set: str | None, number: int | None) -> list[Run]:
    experiment = file.parse()
    names = list(experiment.sets)
    count = experiment.tuning.runs
    if feature_set is None and len(names) > 1:
        raise InputError(f"has several feature sets. Choose one with --set: {', '.join(names)}.", shown)
    if feature_set is not None and feature_set not in names:
        raise InputError(unknown_name("feature set", feature_set, names), shown)
    if number is not None and not 1 <= number <= count:
        raise InputError(f"there is no run {number}. Give 1 to {count}.", shown)
    numbers = [number] if number else range(1, count + 1)
    name = names[0] if feature_set is None else feature_set
    return [Run(name, each) for each in numbers]


@contextlib.contextmanager
def _opened(file: ExperimentFile, folder: Path, feature_set: str, jobs: int | None) -> Iterator[Plan]:
    """Claim the folder only if it must be written, so that it can be read while another run goes on."""
    with paths_from(file.folder), contextlib.closing(Plan(file, folder, jobs)) as plan:
        features = [plan.features.declared[name] for name in plan.experiment.sets[feature_set].names]
        must_write = has_old_steps(plan) or any(spec.is_volatile for spec in features)
        if must_write:
            with run_folder.working_on(plan, keeps_training=True):
                yield plan
        else:
            yield plan
