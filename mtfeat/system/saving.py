"""Writing a system into a folder that works wherever it is moved."""

from __future__ import annotations

import logging
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Literal

from mtfeat import _decoder
from mtfeat.annotation.saved_feature import copy_contents, save_features
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.config.base import Config
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.paths import with_suffixes
from mtfeat.config.rule_files import without_weights_file
from mtfeat.corpus.index import PARTS, CorpusIndex
from mtfeat.corpus.phrase_extractor import PhraseExtractor, PhraseTableSettings
from mtfeat.corpus.rule_extractor import ExtractionSettings
from mtfeat.lm.loading import is_arpa, write_mapped_copy
from mtfeat.lm.truecasing import truecaser_files
from mtfeat.rules.table import Layout
from mtfeat.rules.table_file import export_tables, is_large
from mtfeat.saved import write_manifest
from mtfeat.system import manifest as names
from mtfeat.system.manifest import SavedSystem
from mtfeat.system.rule_sources import Extraction, Table
from mtfeat.system.rules import Rules
from mtfeat.system.system import Loaded, System
from mtfeat.text.labels import read_label_file
from mtfeat.text.sentences import sentence_blocks
from mtfeat.textio import StrPath, write_bytes, write_lines
from mtfeat.textio.paths import COMPRESSION_BY_SUFFIX

logger = logging.getLogger(__name__)

_MAX_NAME_LENGTH = 100  # of a copied file, which leaves room for a prefix and suffixes


def save_system(
    system: System, folder: Path, sample: Rules, *, feature_set: str, run: int, dev_bleu: float
) -> SavedSystem:
    """Copy all that the system needs into a folder, and write its manifest.

    `sample` has the rules of some text, to try the features on. The keywords tell where the system came from.
    """
    if system.text.subword_model is not None:
        copy_contents(Path(system.text.subword_model), folder / names.SUBWORD_MODEL)
    if system.text.truecasing_model is not None:
        copies = truecaser_files(folder / names.TRUECASING_MODEL)
        for path, copy in zip(truecaser_files(Path(system.text.truecasing_model)), copies, strict=True):
            if path.exists():
                copy_contents(path, copy)
    extraction = system.source.settings if isinstance(system.source, Extraction) else None
    # Features count phrases in the corpus with extraction settings, even in a system that extracts no rules.
    count_settings = extraction if isinstance(extraction, ExtractionSettings) else ExtractionSettings()
    for spec in system.features:
        if spec.corpus is not None and spec.declarations.needs_corpus:
            _save_indexed_corpus(spec.corpus.index, folder)
            count_settings = spec.corpus.settings
            for given, name in zip(spec.corpus.side_paths, names.CORPUS_SIDE_DATA, strict=True):
                if given is not None and spec.may_read_side_data:
                    write_lines(folder / name, read_label_file(Path(given), "label").lines)
    rules = _save_rules(system, folder)
    config = system.complete_config.with_rules(folder / names.TABLE if rules == "table" else None)
    _save_config(
        without_weights_file(config), folder, system.jobs, is_builtin=system.decoder_name == "builtin"
    )
    saved = SavedSystem(
        feature_set=feature_set,
        run=run,
        dev_bleu=dev_bleu,
        decoder=system.decoder_name,
        config=config.file_name,
        pop_limit=system.decoder_settings.pop_limit,
        rule_limit=system.decoder_settings.rule_limit,
        even_pops=system.decoder_settings.even_pops,
        weights=dict(system.weights),
        features=save_features(system.features, folder, lambda specs: exercise_features(specs, sample)),
        extract=count_settings,
        phrase_table=extraction if isinstance(extraction, PhraseTableSettings) else None,
        rules=rules,
        preparation=None if rules == "input" else system.text.preparation,
        token_form=system.text.token_form,
        target_language=system.text.target_language,
        target_segmenter=system.text.target_segmenter,
        pieces=system.spelling(segment.text for segment in sample.shard.segments).subwords.value,
        side_data=list(sample.shard.read_text().side_data),
        tagged=bool(system.features) and sample.shard.tags is not None,
    )
    write_manifest(folder, names.KIND, names.FORMAT, {"system": asdict(saved)})
    return saved


def exercise_features(features: Sequence[FeatureSpec], sample: Rules) -> None:
    """Compute these features for the sample's sentences in this process, and discard the values.

    This makes the features open their data files, so that annotation/undeclared_files.py sees which to copy.
    """
    settings = replace(sample.system.decoder_settings, jobs=1)
    # A fresh `Loaded` forgets which features have begun, so they all begin again.
    variant = replace(sample.system, features=features, decoder_settings=settings, loaded=Loaded())
    rules = variant.rules(sample.shard, sample.cache)
    if any(spec.adds_rules for spec in features):
        rules.new_rules()
    rules.start_history_features(variant.history_features)
    for supplied in variant.history_models:
        for cpp_model, _ in supplied.natives:
            # Building this table asks the model about every word.
            _decoder.EstimatedTable(sample.store.table.native, [cpp_model])
    for spec in variant.rule_features:
        annotator = rules.annotator(spec, sample.store)
        for index, sentence in enumerate(rules.sentences):
            annotator.values(sample.store.rules(index), sentence)


def save_corpus(bitext: Sequence[StrPath], copies: Sequence[Path]) -> None:
    """Copy the source, the target and their alignment, as plain lines."""
    for path, copy in zip(bitext, copies, strict=True):
        if not copy.exists():
            with write_bytes(copy) as stream:
                stream.writelines(block for _, block in sentence_blocks(Path(path)))


def _save_indexed_corpus(index: CorpusIndex, folder: Path) -> None:
    """Copy the corpus's index, and its text too, which features may read."""
    index.load(*PARTS)  # or its files would be opened by a feature, and be taken for the feature's own
    if not (folder / names.CORPUS_INDEX).exists():
        logger.info("Copying the corpus and its index")
        save_corpus(index.paths, [folder / name for name in names.CORPUS])
        index.save(folder / names.CORPUS_INDEX)


def _save_rules(system: System, folder: Path) -> Literal["corpus", "table", "input"]:
    """Copy the system's table or its corpus, and return which kind of rule source it has."""
    source = system.source
    if isinstance(source, Table):
        logger.info("Indexing the table")
        export_tables(source.files.tables, source.layout, folder / names.TABLE, system.jobs)
        return "table"
    if not isinstance(source, Extraction):
        return "input"
    _save_indexed_corpus(source.index, folder)
    if isinstance(source.settings, PhraseTableSettings):
        logger.info("Counting the target phrases")
        assert isinstance(source.extractor, PhraseExtractor)
        source.extractor.save_counts(folder / names.CORPUS_FOLDER)
    return "corpus"


def _large_phrase_tables(config: Config) -> dict[Path, Layout]:
    """Return the phrase and reordering tables that are large enough to be exported with an index."""
    if not isinstance(config, MosesConfig) or config.is_chart:
        return {}
    layouts = {model.path: model.layout for model in config.description.reordering}
    for table in config.tables:
        if table.path is not None:
            layouts[table.path] = config.layout(table)
    return {path: layout for path, layout in layouts.items() if is_large(path)}


def _save_config(config: Config, folder: Path, jobs: int | None, *, is_builtin: bool) -> None:
    """Write the config, with a copy of each file that it names under a name that every decoder can read."""
    copies: dict[Path, Path] = {}
    large_tables = _large_phrase_tables(config) if is_builtin else {}

    def copy(path: Path) -> Path:
        if path.is_relative_to(folder):
            return path.relative_to(folder)
        if path not in copies:
            logger.info("Copying %s", path.name)
            plain_name = re.sub("[^A-Za-z0-9.]+", "-", path.name)[-_MAX_NAME_LENGTH:]
            target = folder / "files" / f"{len(copies) + 1}-{plain_name}"
            if is_builtin and path in config.language_model_files and is_arpa(path):
                target = target.with_name(f"{target.name.partition('.')[0]}.mapped")
                write_mapped_copy(path, target, jobs)
            elif path in large_tables:
                target = target.with_suffix("") if target.suffix in COMPRESSION_BY_SUFFIX else target
                export_tables([path], large_tables[path], target, jobs)
            else:
                for part in with_suffixes(path):
                    copy_contents(part, target.with_name(target.name + part.name.removeprefix(path.name)))
            copies[path] = target.relative_to(folder)
        return copies[path]

    config.write(folder / config.file_name, name=copy)
