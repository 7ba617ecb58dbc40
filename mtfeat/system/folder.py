"""What an exported system's folder holds. Every path in it starts from the folder."""

from __future__ import annotations

import logging
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.keys import code_key, map_strings
from mtfeat.annotation.learned import supply
from mtfeat.annotation.registry import create_feature
from mtfeat.corpus.extract import ExtractionSettings
from mtfeat.corpus.phrase_table import PhraseTableSettings
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError
from mtfeat.saved import MANIFEST, read_manifest, write_manifest
from mtfeat.text.prepare import Preparation

logger = logging.getLogger(__name__)

KIND = "translation system"
FORMAT = 1

CORPUS = ("corpus/source", "corpus/target", "corpus/links")
TABLE, TABLE_INDEX = "table", "table-index.npy"
SUBWORD_MODEL = "subwords.model"
USUAL_FORMS = "truecase.txt"


def code_of_values(feature: Feature) -> str:
    classes = type(feature).__mro__
    return code_key(classes[: classes.index(Feature)])


@dataclass(frozen=True)
class SavedFeature:
    name: str  # as `create_feature` takes it
    code: str  # its revision, or a hash of its files
    settings: dict[str, Any] = field(default_factory=dict)
    paths: list[str] = field(default_factory=list)  # those of these strings that name files in the folder
    rename: str | None = None
    prefix: str = ""
    placebo: bool = False
    learned: str | None = None

    def create(self, folder: Path, corpus: TrainingCorpus) -> Feature:
        name, settings = map_strings(
            lambda text: str(folder / text) if text in self.paths else text, [self.name, self.settings]
        )
        feature = create_feature(name, rename=self.rename, prefix=self.prefix, **settings)
        if code_of_values(feature) != self.code:
            logger.warning("%s has changed since the export, so its weights may no longer fit it.", self.name)
        if feature.needs_corpus:
            supply(feature, corpus, self.learned and folder / self.learned)
        return feature.as_placebo() if self.placebo else feature


@dataclass(frozen=True)
class Contents:
    feature_set: str
    run: int
    dev_bleu: float
    decoder: str
    config: str
    pop_limit: int | None
    rule_limit: int | None
    weights: dict[str, float]
    features: list[SavedFeature]
    extract: ExtractionSettings  # features count with these too
    phrase_table: PhraseTableSettings | None
    rules: str  # "corpus", "table", or "input" if each line names its grammar
    preparation: Preparation | None
    target_language: str | None
    pieces: str  # the kind of subwords that the decoder sees
    tagged: bool  # the experiment gave its features the user's tags

    def write(self, folder: Path) -> None:
        write_manifest(folder, KIND, FORMAT, {"system": asdict(self)})


def read_contents(folder: Path) -> Contents:
    manifest = read_manifest(folder, KIND, FORMAT)
    try:
        for name, size in manifest["sizes"].items():  # a corpus or table that is cut off would still be read
            path, is_data = folder / name, name in (*CORPUS, TABLE) or name.endswith(".npy")
            if path.match("files/*.arpa.gz.*.lm"):  # a parsed language model can be made again
                continue
            if not path.is_file() or (is_data and path.stat().st_size != size):
                raise InputError(f"{name} is missing or cut off. Copy or export the system again.", folder)
        given = manifest["system"]
        kinds = {
            "extract": ExtractionSettings,
            "phrase_table": PhraseTableSettings,
            "preparation": Preparation,
        }
        parts = {key: given[key] and kind(**given[key]) for key, kind in kinds.items()}
        return Contents(**given | parts | {"features": [SavedFeature(**each) for each in given["features"]]})
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"is damaged ({error!r}). Export the system again.", folder / MANIFEST) from None
