"""The Python API for mtfeat's main jobs. Features are in `mtfeat.features`."""

from mtfeat.composition.model import Model, load_model
from mtfeat.composition.scorers import Scorer
from mtfeat.composition.training import train_model
from mtfeat.errors import InputError, MtfeatError
from mtfeat.experiment.export import export_system
from mtfeat.experiment.results import Results
from mtfeat.experiment.runner import run_experiment
from mtfeat.experiment.trying import try_features
from mtfeat.report import write_report
from mtfeat.significance.compare import compare, compare_scores
from mtfeat.significance.results import Comparison
from mtfeat.significance.settings import CompareSettings
from mtfeat.system.annotate import Summary, annotate
from mtfeat.system.translation import Translation
from mtfeat.system.translator import Translator, load_system
from mtfeat.tuning.trials import Screening, Trial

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
