"""The Python API for mtfeat's main jobs. Features are in `mtfeat.features`."""

from mtfeat.annotation.annotate import Summary, annotate
from mtfeat.comparison.compare import compare, compare_scores
from mtfeat.comparison.report import write_report
from mtfeat.comparison.results import Comparison
from mtfeat.comparison.settings import CompareSettings
from mtfeat.composition.model import Model, load_model
from mtfeat.composition.scorers import Scorer
from mtfeat.composition.training import train_model
from mtfeat.errors import InputError, MtfeatError
from mtfeat.experiment.results import Results
from mtfeat.experiment.runner import run_experiment
from mtfeat.experiment.trying import try_features
from mtfeat.screening.trials import Screening, Trial

__all__ = [
    "CompareSettings",
    "Comparison",
    "InputError",
    "Model",
    "MtfeatError",
    "Results",
    "Scorer",
    "Screening",
    "Summary",
    "Trial",
    "annotate",
    "compare",
    "compare_scores",
    "load_model",
    "run_experiment",
    "train_model",
    "try_features",
    "write_report",
]
