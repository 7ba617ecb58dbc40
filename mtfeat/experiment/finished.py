"""The plan of a finished run. The run folder keeps the experiment's text, but not the files that it names."""

from __future__ import annotations

import os
from pathlib import Path

from mtfeat.config.paths import paths_from
from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment.config import DEV
from mtfeat.experiment.document import Document, read_document
from mtfeat.experiment.plan import Plan, Run
from mtfeat.experiment.results import SETTINGS
from mtfeat.experiment.runner import FORMAT, HOME, KIND
from mtfeat.saved import read_manifest
from mtfeat.textio import StrPath

_CURE = "Give the experiment file with --experiment. If its inputs have changed, run it again."


def _documents(folder: Path) -> list[Document]:
    """The experiment as it was run, in each place where it may have stood. The first release kept none."""
    if not (folder / SETTINGS).exists():
        raise InputError(f"no run has finished here. {_CURE}", folder)
    text, note = read_document(folder / SETTINGS).text, folder / HOME
    noted = [Path(os.fsdecode(note.read_bytes()))] if note.exists() else []
    places = dict.fromkeys([*noted, *folder.resolve().parents[:2], Path.cwd()])
    return [Document(place / SETTINGS, text) for place in places]


def _runs(document: Document, shown: Path, feature_set: str | None, number: int | None) -> list[Run]:
    experiment = document.parse()
    sets, count = [*experiment.sets], experiment.tuning.runs
    if feature_set is None and len(sets) > 1:
        raise InputError(f"has several feature sets. Choose one with --set: {', '.join(sets)}.", shown)
    if feature_set is not None and feature_set not in sets:
        raise InputError(unknown_name("feature set", feature_set, sets), shown)
    if number is not None and not 1 <= number <= count:
        raise InputError(f"there is no run {number}. Give 1 to {count}.", shown)
    return [
        Run(sets[0] if feature_set is None else feature_set, n)
        for n in ([number] if number else range(1, count + 1))
    ]


def find_tuned(
    run_folder: StrPath,
    experiment: StrPath | None,
    feature_set: str | None,
    number: int | None,
    jobs: int | None,
) -> tuple[Plan, list[Run]]:
    """A plan in which the set's runs, or the one of this number, are tuned. Steps are named by their inputs'
    content, so a place with other files is never taken for the right one."""
    folder = Path(run_folder).absolute()
    read_manifest(run_folder, KIND, FORMAT)
    documents = _documents(folder) if experiment is None else [read_document(experiment)]
    runs = _runs(documents[0], Path(experiment or run_folder), feature_set, number)
    reasons = []
    for document in documents:
        if experiment is None and not document.parse().dev.source.exists():
            continue
        try:
            with paths_from(document.folder):
                plan = Plan(document, folder, jobs, check=False)
                ready = all(named.is_ready for named in plan.columns.values())
                if ready and all(plan.is_made(run, DEV, 0) for run in runs):
                    return plan, runs
            reasons.append(f"{runs[0].feature_set} was not tuned from the files now in {document.folder}.")
        except InputError as error:
            if experiment is not None:
                raise
            reasons.append(str(error))
    raise InputError(
        f"{next(iter(reasons), 'the files of its experiment cannot be found.')} {_CURE}", run_folder
    )
