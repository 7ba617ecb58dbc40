"""What an exported system's folder holds. Every path in it starts from the folder."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from mtfeat.annotation.saved_feature import SavedFeature
from mtfeat.corpus.phrase_extractor import PhraseTableSettings
from mtfeat.corpus.rule_extractor import ExtractionSettings
from mtfeat.text.prepare import Preparation
from mtfeat.text.segmenting import SegmenterName
from mtfeat.text.source_text import SideData
from mtfeat.text.token_form import TokenForm

KIND = "translation system"
FORMAT = 2

CORPUS_FOLDER = "corpus"
CORPUS = ("corpus/source", "corpus/target", "corpus/links")
CORPUS_INDEX = "corpus/index"
CORPUS_SIDE_DATA = ("corpus/labels", "corpus/lines")
TABLE = "table"
SUBWORD_MODEL = "subwords.model"
TRUECASING_MODEL = "truecase.txt"
PARSED_MODELS = "files/*.arpa.gz.*.lm"  # format 1 had these beside its ARPA files, and let them be deleted


@dataclass(frozen=True)
class SavedSystem:
    """The "system" entry of the folder's manifest."""

    feature_set: str
    run: int
    dev_bleu: float
    decoder: str
    config: str
    pop_limit: int | None
    rule_limit: int | None
    weights: dict[str, float]
    features: list[SavedFeature]
    extract: ExtractionSettings  # features count phrases with these too
    phrase_table: PhraseTableSettings | None
    rules: Literal["corpus", "table", "input"]  # "input" if each line names its grammar
    preparation: Preparation | None
    token_form: TokenForm | None  # of the source, if there is no preparation
    target_language: str | None
    pieces: str  # the kind of subwords that the decoder sees
    side_data: list[SideData]  # what else the experiment told the features about each sentence
    tagged: bool  # the experiment gave its features the user's tags
    target_segmenter: SegmenterName | None = None
