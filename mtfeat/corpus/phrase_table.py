"""Writing a folder of extracted phrase and reordering tables for each input text, with its moses.ini."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from mtfeat import saved
from mtfeat.config.moses_features import NO_FILE, STATIC_TABLE, FeatureFunction
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import read_segments
from mtfeat.corpus.bitext import describe_corpus
from mtfeat.corpus.index import index_of_files
from mtfeat.corpus.phrase_extractor import (
    REORDERING_LAYOUT,
    TABLE_LAYOUT,
    PhraseExtractor,
    PhraseTableSettings,
)
from mtfeat.corpus.preparation_checks import check_corpus, check_vocabulary
from mtfeat.corpus.rule_extractor import ExtractionSettings
from mtfeat.errors import InputError
from mtfeat.text.parallel_files import check_paths
from mtfeat.textio import StrPath, require_file

KIND = "phrase table folder"
FORMAT = 1
TABLE_NAME = "phrase-table.gz"
REORDERING_NAME = "reordering-table.gz"
CONFIG_NAME = "moses.ini"


@dataclass(frozen=True)
class PhraseTableSummary:
    config: Path
    sentences: int
    pairs: int


def phrase_based_config(
    path: Path, language_models: Sequence[Path], max_length: int, *, stored: bool = False
) -> MosesConfig:
    """Make the moses.ini at `path`, with the initial weights of Moses's training.

    Its tables are files beside it. If `stored`, it names none, since the rules come in stores.
    """
    table_path = NO_FILE if stored else path.with_name(TABLE_NAME)
    reordering_path = NO_FILE if stored else path.with_name(REORDERING_NAME)
    factors = {"input-factor": "0", "output-factor": "0"}
    table = {"num-features": str(TABLE_LAYOUT.columns), "path": str(table_path), **factors}
    reordering = {"num-features": str(REORDERING_LAYOUT.columns), "path": str(reordering_path), **factors}
    features = [
        FeatureFunction("UnknownWordPenalty", "UnknownWordPenalty0", weights=(1,)),
        FeatureFunction("WordPenalty", "WordPenalty0", weights=(-1,)),
        FeatureFunction("PhrasePenalty", "PhrasePenalty0", weights=(0.2,)),
        FeatureFunction(STATIC_TABLE, "TranslationModel0", table, (0.2,) * TABLE_LAYOUT.columns),
        FeatureFunction(
            "LexicalReordering",
            "LexicalReordering0",
            {"type": "wbe-msd-bidirectional-fe-allff", **reordering},
            (0.3,) * REORDERING_LAYOUT.columns,
        ),
        FeatureFunction("Distortion", "Distortion0", weights=(0.3,)),
    ]
    for index, model in enumerate(language_models):
        arguments = {"factor": "0", "path": str(model.absolute())}
        features.append(FeatureFunction("KENLM", f"LM{index}", arguments, (0.5 / len(language_models),)))
    sections = {
        "input-factors": ("0",),
        "mapping": ("0 T 0",),
        "distortion-limit": ("6",),
        "max-phrase-length": (str(max_length),),
    }
    return MosesConfig(path, sections, tuple(features))


def extract_phrase_tables(
    corpus: tuple[StrPath, StrPath, StrPath],
    outputs: Sequence[tuple[StrPath, StrPath]],
    settings: PhraseTableSettings,
    language_models: Sequence[Path] = (),
    jobs: int | None = None,
    *,
    index_folder: StrPath | None = None,
) -> list[PhraseTableSummary]:
    """Index the corpus once, and write tables and a moses.ini for each (input, output) of `outputs`.

    `index_folder` keeps the index for later calls.
    """
    inputs = [input for input, _ in outputs]
    folders = [output for _, output in outputs]
    check_paths([*corpus, *inputs, *language_models], folders)
    for path in language_models:
        require_file(path)
    for output in folders:
        saved.require_replaceable(output, KIND)
    texts = [_read_sentences(input) for input in inputs]
    # Only hierarchical rules need a span limit, and 1 is cheapest. But a kept index may serve those too.
    max_span = 1 if index_folder is None else ExtractionSettings.max_span
    index = index_of_files(corpus, max_span, jobs, index_folder, folders)
    extractor = PhraseExtractor(index, settings)
    source, target, _ = corpus
    check_corpus(index.bitext, source, target)
    for input, sentences in zip(inputs, texts, strict=True):
        check_vocabulary(index.bitext, source, sentences, input)

    summaries = []
    for output, sentences in zip(folders, texts, strict=True):
        config_path = Path(output).resolve() / CONFIG_NAME
        config = phrase_based_config(config_path, language_models, settings.max_length)
        with saved.new_folder(output, KIND) as folder:
            pairs = extractor.write_tables(sentences, folder / TABLE_NAME, folder / REORDERING_NAME)
            config.write(folder / CONFIG_NAME)
            content = {
                "corpus": describe_corpus(corpus),
                "settings": asdict(settings),
                "sentences": len(sentences),
                "pairs": pairs,
            }
            saved.write_manifest(folder, KIND, FORMAT, content)
        summaries.append(PhraseTableSummary(config.path, len(sentences), pairs))
    return summaries


def _read_sentences(path: StrPath) -> list[list[str]]:
    sentences = [segment.words for segment in read_segments(path)]
    if not sentences:
        raise InputError("is empty. Give tokenised sentences, one a line.", path)
    return sentences
