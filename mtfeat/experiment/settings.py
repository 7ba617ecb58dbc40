"""The keys of an experiment file, with their types and defaults: a dataclass for each of its sections.

pydantic checks the file against these. Where a section drives a stage that has settings of its own, as
[tuning] does, its class extends them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from mtfeat.annotation.spec import PLACEBO_PREFIX
from mtfeat.corpus.align import Aligner
from mtfeat.corpus.phrase_extractor import PhraseTableSettings
from mtfeat.corpus.rule_extractor import ExtractionSettings
from mtfeat.corpus.vectors import VectorSettings
from mtfeat.errors import InputError
from mtfeat.lm.kneser_ney import MAX_ORDER, pruning_counts
from mtfeat.significance.settings import CompareSettings
from mtfeat.text.languages import language_code
from mtfeat.text.prepare import MAX_WORDS
from mtfeat.text.segmenting import SegmenterName
from mtfeat.text.subwords import Algorithm
from mtfeat.textio import resolve_name
from mtfeat.tuning.settings import TuningSettings

Settings = TypeVar("Settings")

DEV = "dev"
SELECT = "select"


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    return resolve_name(path, info.context["folder"]) if info.context else path


def _listed(value: object) -> object:
    """Let one name be written without its list's brackets."""
    return [value] if isinstance(value, str) else value


def _with_no_values(value: object) -> object:
    """Let a table be written as the list of its keys."""
    names = _listed(value)
    return dict.fromkeys(map(str, names)) if isinstance(names, list) else value


def _language_code(code: str) -> str:
    try:
        return language_code(code)
    except InputError:
        raise ValueError('give a language code, such as "en" or "pt-BR"') from None


def _prunable(prune: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
    try:
        pruning_counts(prune, info.data.get("order", MAX_ORDER))
    except InputError as error:
        raise ValueError(error.message) from None
    return prune


def _short_for(key: str, *kinds: type) -> Callable[[object], object]:
    """Let a section be written as the value of its main key: `lm = "x.arpa"` for `lm = {file = "x.arpa"}`."""
    return lambda value: {key: value} if isinstance(value, kinds) else value


File = Annotated[Path, AfterValidator(_beside_the_file)]
Files = Annotated[tuple[File, ...], BeforeValidator(_listed)]
Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Count = Annotated[int, Field(strict=True, gt=0)]
NonNegative = Annotated[int, Field(ge=0)]
Weight = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Language = Annotated[str, AfterValidator(_language_code)]


def stage_settings(section: object, kind: type[Settings], **changes: Any) -> Settings:
    """Return a stage's own settings, of the class `kind`, with a section's values and these `changes`."""
    names = [setting.name for setting in fields(kind)]  # type: ignore[arg-type]
    known = {name: getattr(section, name) for name in names}
    return kind(**known | changes)


@dataclass(frozen=True)
class TrainSection:
    source: File
    target: File
    alignment: File | None = None
    labels: File | None = None
    aligner: Aligner = "auto"  # "hmm", unless the run folder already has an alignment by the earlier default


@dataclass(frozen=True)
class SentencesSection:
    """The dev set, the select set, or a test set."""

    source: File
    references: Annotated[Files, Field(min_length=1)]
    tags: File | None = None  # the source as word#TAG, in place of NLTK's tags
    docs: File | None = None  # each sentence's document, to test by document
    labels: File | None = None  # each sentence's label, such as its domain, for features


@dataclass(frozen=True)
class PrepareSection:
    normalize: bool = True
    tokenize: bool = True
    lowercase: bool = True
    max_words: Count = MAX_WORDS
    source_segmenter: SegmenterName | None = None
    target_segmenter: SegmenterName | None = None
    split_final_stop: bool = False
    restore: bool = False  # score the text that an exported system writes, with its case


@dataclass(frozen=True)
class SubwordsSection:
    model: File | None = None
    size: Count = 8000
    algorithm: Algorithm = "unigram"


@dataclass(frozen=True)
class PhraseTableSection(PhraseTableSettings):
    max_targets: int = 100  # a common word has thousands, which every feature would have to score


@dataclass(frozen=True)
class LanguageModelSection:
    file: File | None = None
    text: Files = ()
    order: Annotated[Count, Field(le=8)] = 4
    prune: Annotated[tuple[NonNegative, ...], AfterValidator(_prunable)] = ()


@dataclass(frozen=True)
class SetSection:
    """A feature set."""

    features: Names = ()
    placebo: Names = ()  # features whose values are shuffled among a sentence's rules
    drop: Names = ()  # of the system's own features
    against: str | None = None  # by default the first set
    lm: Annotated[LanguageModelSection | None, BeforeValidator(_short_for("file", str))] = None

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the set's features, and then of its placebos."""
        return (*self.features, *(PLACEBO_PREFIX + name for name in self.placebo))


@dataclass(frozen=True)
class VectorsSection(VectorSettings):
    """Word vectors for the composition models: files of `words` and `contexts`, or how to train them."""

    words: File | None = None
    contexts: File | None = None
    text: Files = ()
    jobs: Count = 1  # more are faster, but the vectors then differ from run to run


@dataclass(frozen=True)
class PairsSection:
    """Paraphrases for the composition models: a `file`, or thresholds for pivoting through the corpus."""

    file: File | None = None
    min_probability: Annotated[float, Field(ge=0, le=1)] = 0.1
    min_count: Count = 3


@dataclass(frozen=True)
class ModelSection:
    """A composition model: a trained `folder`, or the options of `mtfeat model train`."""

    folder: File | None = None
    function: Literal["concat", "tensor", "add", "mult1", "mult2"] | None = None
    penalty: Literal["l2", "l1"] = "l2"
    prior: Literal["add", "none"] = "add"
    tags: bool | None = None
    tagged: File | None = None
    corpus: Files = ()
    encoder: str | None = None
    dimensions: Count | None = None


@dataclass(frozen=True)
class DecoderSection:
    name: Literal["builtin", "cdec", "moses"] | None = None
    config: File | None = None
    weights: File | None = None
    pop_limit: Count | None = None
    rule_limit: Count | None = None
    program: str | None = None
    timeout: Annotated[float, Field(gt=0)] | None = None


@dataclass(frozen=True)
class TuningSection(TuningSettings):
    runs: Count = 3
    # Each run trains the features that have a seed anew. `init` writes true; a file without the key must
    # keep the runs that it has been tuned with.
    retrain: bool = False
    # The weights that tuning leaves alone. None stands for the starting weight.
    fix: Annotated[dict[str, Weight | None], BeforeValidator(_with_no_values)] = field(default_factory=dict)


@dataclass(frozen=True)
class CompareSection(CompareSettings):
    metrics: Names = ()
    also: Names = ()
    spm: File | None = None


@dataclass(frozen=True)
class ClusterSection:
    scheduler: str | None = None
    queue: Literal["slurm", "sge"] | None = None
    workers: Count = 4
    options: dict[str, Any] = field(default_factory=dict)  # for dask-jobqueue


@dataclass(frozen=True)
class Experiment:
    """The whole file. A field with a section's type is the table of that name."""

    dev: SentencesSection
    sets: Annotated[
        dict[str, Annotated[SetSection, BeforeValidator(_short_for("features", str, list))]],
        Field(min_length=1),
    ]
    select: SentencesSection | None = None
    test: dict[str, SentencesSection] = field(default_factory=dict)
    title: str = ""
    notice: str = ""
    source_language: Language | None = None
    target_language: Language | None = None
    shard_size: Count = 500
    feature_files: Files = ()
    features: dict[str, dict[str, Any]] = field(default_factory=dict)
    train: TrainSection | None = None
    prepare: PrepareSection | None = None
    subwords: SubwordsSection | None = None
    extract: ExtractionSettings = field(default_factory=ExtractionSettings)
    phrase_table: PhraseTableSection | None = None
    lm: LanguageModelSection = LanguageModelSection()
    vectors: VectorsSection = VectorsSection()
    pairs: PairsSection = PairsSection()
    model: ModelSection = ModelSection()
    models: dict[str, ModelSection] = field(default_factory=dict)
    decoder: DecoderSection = DecoderSection()
    tuning: TuningSection = TuningSection()
    compare: CompareSection = CompareSection()
    cluster: ClusterSection | None = None

    @property
    def extraction(self) -> ExtractionSettings | PhraseTableSettings:
        return self.phrase_table or self.extract

    @property
    def restores_text(self) -> bool:
        return self.prepare is not None and self.prepare.restore

    @property
    def sentence_sets(self) -> dict[str, SentencesSection]:
        return {DEV: self.dev, **self.held_out}

    @property
    def held_out(self) -> dict[str, SentencesSection]:
        """The sets that are not tuned on."""
        select = {SELECT: self.select} if self.select else {}
        return select | self.test
