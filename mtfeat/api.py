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
from mtfeat.experiment.export import export_system
from mtfeat.experiment.results import Results
from mtfeat.experiment.runner import run_experiment
from mtfeat.experiment.trying import try_features
from mtfeat.screening.trials import Screening, Trial
from mtfeat.translation.explanation import Translation
from mtfeat.translation.translator import Translator, load_system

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
    "Translation",
    "Translator",
    "Trial",
    "annotate",
    "compare",
    "compare_scores",
    "export_system",
    "load_model",
    "load_system",
    "run_experiment",
    "train_model",
    "try_features",
    "write_report",
]
