"""Rule features: the interface, the ones that come with mtfeat, and users' own."""

from mtfeat.features.base import Feature
from mtfeat.features.batch import Batch
from mtfeat.features.hypothesis import Hypothesis
from mtfeat.rules.arrays import Ragged
from mtfeat.rules.places import Match
from mtfeat.rules.rule import Gap, Rule, Side
from mtfeat.text.spelling import Sentence

# isort: split
# The features come second because the worked example imports the names above, as users' files do.
from mtfeat.features.indicators import NoSeg, SegOn
from mtfeat.features.placebo import Placebo
from mtfeat.features.registry import create_feature, load_feature_file
from mtfeat.features.seg_score import ScoredPhrase, SegScore
from mtfeat.features.unaligned import Unaligned

__all__ = [
    "Batch",
    "Feature",
    "Gap",
    "Hypothesis",
    "Match",
    "NoSeg",
    "Placebo",
    "Ragged",
    "Rule",
    "ScoredPhrase",
    "SegOn",
    "SegScore",
    "Sentence",
    "Side",
    "Unaligned",
    "create_feature",
    "load_feature_file",
]
