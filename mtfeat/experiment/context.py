"""The experiment, its run folder and its cache, which every part of the plan is given."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from mtfeat.cache import Cache, Product, digest
from mtfeat.errors import InputError
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.settings import Experiment
from mtfeat.text.sacrebleu_sets import real_files
from mtfeat.textio import is_test_set


@dataclass(frozen=True)
class PlanContext:
    file: ExperimentFile
    experiment: Experiment
    run_folder: Path
    cache: Cache
    jobs: int | None

    def given(self, path: Path) -> Product:
        """Return a user's file, table column or named test set as a product, keyed by its content."""
        if is_test_set(path):
            return Product(digest([str(path), *map(self.cache.given, real_files(path))]), path)
        if path.resolve().is_relative_to(self.run_folder.resolve()):
            raise InputError("is inside the run folder, which mtfeat rewrites. Copy it elsewhere.", path)
        return self.cache.given(path)

    def error(self, message: str, *keys: str) -> InputError:
        """Make an error at the line of the experiment file that sets these nested keys."""
        return self.file.error(message, *keys)
