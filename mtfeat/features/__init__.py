"""The public names for writing a feature, and the built-in features.

Each built-in feature has a file of its own. The other files help them: `network*`, `convolution` and
`initial_weights` are the neural networks of Context and JointLM, and `corpus_parts`, `row_file` and
`batch_schedule` feed them a corpus that need not fit in memory.
"""

from typing import TYPE_CHECKING

from mtfeat.annotation.batch import Batch
from mtfeat.annotation.feature import Feature
from mtfeat.annotation.hypothesis import Hypothesis
from mtfeat.annotation.registry import built_in_class, load_feature_file
from mtfeat.annotation.spec import create_feature
from mtfeat.annotation.token_models import BilingualModel, TokenModel
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.features.network import Network, Task, train_network
from mtfeat.rules.applications import Match
from mtfeat.rules.arrays import Ragged
from mtfeat.rules.new_rule import NewRule
from mtfeat.rules.rule import Gap, Rule, Side
from mtfeat.text.spelling import Sentence

if TYPE_CHECKING:
    from mtfeat.features.backward import Backward
    from mtfeat.features.class_lm import ClassLM
    from mtfeat.features.compounds import Compounds
    from mtfeat.features.context import Context
    from mtfeat.features.count_bins import CountBins
    from mtfeat.features.domain import Domain
    from mtfeat.features.joint_lm import JointLM
    from mtfeat.features.literalness import Literalness
    from mtfeat.features.placebo import Placebo
    from mtfeat.features.rule_shape import RuleShape
    from mtfeat.features.seg_on import NoSeg, SegOn
    from mtfeat.features.seg_score import ScoredPhrase, SegScore
    from mtfeat.features.unaligned import Unaligned

__all__ = [
    "Backward",
    "Batch",
    "BilingualModel",
    "ClassLM",
    "Compounds",
    "Context",
    "CountBins",
    "Domain",
    "Feature",
    "Gap",
    "Hypothesis",
    "JointLM",
    "Literalness",
    "Match",
    "Network",
    "NewRule",
    "NoSeg",
    "Placebo",
    "Ragged",
    "Rule",
    "RuleShape",
    "ScoredPhrase",
    "SegOn",
    "SegScore",
    "Sentence",
    "Side",
    "Task",
    "TokenModel",
    "TrainingCorpus",
    "Unaligned",
    "create_feature",
    "load_feature_file",
    "train_network",
]


def __getattr__(name: str) -> type:
    """Import a built-in feature when it is first named. Some need libraries that are slow to import."""
    if name == "ScoredPhrase":
        from mtfeat.features.seg_score import ScoredPhrase

        return ScoredPhrase
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return built_in_class(name)


def __dir__() -> list[str]:
    return __all__
