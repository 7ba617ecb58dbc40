"""The layout of an exported system's folder, and what its manifest, mtfeat.json, records.

Besides the files that are named below, the folder has the decoder's ini with its models in files/, the user's
features in features/, and trained models in model-N/ and learned-N/. Every path in the manifest starts from
the folder, so that it can be moved.
"""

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
CORPUS_SIDE_DATA = ("corpus/labels", "corpus/lines")  # each sentence pair's label and line number
TABLE = "table"
SUBWORD_MODEL = "subwords.model"
TRUECASING_MODEL = "truecase.txt"
PARSED_MODELS = "files/*.arpa.gz.*.lm"  # parsed copies of ARPA files, which a folder of format 1 may lack


@dataclass(frozen=True)
class SavedSystem:
    """The "system" entry of the folder's manifest."""

    feature_set: str
    run: int  # which of the feature set's tuning runs gave the weights
    dev_bleu: float
    decoder: str
    config: str  # the name of the ini
    pop_limit: int | None
    rule_limit: int | None
    weights: dict[str, float]
    features: list[SavedFeature]
    extract: ExtractionSettings  # also used when features count phrases in the corpus
    phrase_table: PhraseTableSettings | None
    rules: Literal["corpus", "table", "input"]  # where rules come from; "input" if each line names a grammar
    preparation: Preparation | None  # how raw source text is tokenised and cased
    token_form: TokenForm | None  # without a preparation: how the source was tokenised, to detect raw input
    target_language: str | None
    pieces: str  # the kind of subwords that the decoder sees
    side_data: list[SideData]  # which of documents and labels the features were given in tuning
    tagged: bool  # the features were tuned on the user's own part-of-speech tags
    target_segmenter: SegmenterName | None = None
    even_pops: bool = False  # as in `DecoderSettings`
