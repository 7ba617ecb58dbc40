"""Finding all that is wrong with an experiment before its first long step."""

from __future__ import annotations

from pathlib import Path

from mtfeat.config.paths import paths_from
from mtfeat.experiment.checks.conflicts import check_conflicts
from mtfeat.experiment.checks.files import check_files, check_training_text
from mtfeat.experiment.checks.preparation import check_preparation
from mtfeat.experiment.checks.systems import check_history_models, check_systems
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.run_folder import KIND
from mtfeat.saved import require_replaceable
from mtfeat.textio import StrPath


def checked_plan(
    file: ExperimentFile, run_folder: StrPath, jobs: int | None, only_decodes: str | None = None
) -> Plan:
    """Check the settings, the files and the programs, and return the plan. Nothing is written.

    `only_decodes` names the one feature set that the decoder will get, if the others only rescore its lists.
    """
    require_replaceable(run_folder, KIND)
    with paths_from(file.folder):
        check_conflicts(file)
        check_files(file)
        plan = Plan(file, Path(run_folder).absolute(), jobs)
        check_training_text(plan)
        check_preparation(plan)
        check_systems(plan)
        check_history_models(plan, [only_decodes] if only_decodes else plan.experiment.sets)
    return plan
