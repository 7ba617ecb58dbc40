"""Opening a system from the folder that `export` wrote."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from mtfeat.annotation.saved_feature import load_features
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.base import Config
from mtfeat.config.paths import paths_from
from mtfeat.config.rule_files import RuleFiles, find_rules, read_config
from mtfeat.corpus.index import CorpusIndex
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError
from mtfeat.migrate.systems import upgrade_system
from mtfeat.saved import MANIFEST, read_manifest
from mtfeat.system import manifest as names
from mtfeat.system.manifest import SavedSystem
from mtfeat.system.rule_sources import Extraction, Grammars, RuleSource, Table
from mtfeat.system.system import System
from mtfeat.system.text_pipeline import TextPipeline


def read_saved_system(folder: Path) -> SavedSystem:
    """Check an exported system's files against their checksums, and return what its manifest says."""
    manifest = read_manifest(folder, names.KIND, names.FORMAT, optional=names.PARSED_MODELS)
    try:
        return TypeAdapter(SavedSystem).validate_python(upgrade_system(manifest, folder)["system"])
    except (ValidationError, KeyError, TypeError) as error:
        reason = type(error).__name__
        raise InputError(f"is damaged ({reason}). Export the system again.", folder / MANIFEST) from None


def open_folder(folder: Path, saved: SavedSystem, settings: DecoderSettings) -> System:
    """Open an exported system. This runs its features' code. `settings` override the saved search limits."""

    def if_present(name: str) -> Path | None:
        return folder / name if (folder / name).exists() else None

    source_text, target_text, alignment = (folder / name for name in names.CORPUS)
    bitext = (source_text, target_text, alignment)
    index = CorpusIndex(bitext, saved.extract.max_span, settings.jobs, if_present(names.CORPUS_INDEX))
    with paths_from(folder):
        config = read_config(folder / saved.config)
        source = _rule_source(folder, saved, config, index)
    labels, lines = map(if_present, names.CORPUS_SIDE_DATA)
    corpus = TrainingCorpus(*bitext, saved.extract, labels=labels, lines=lines, index=index)
    text = TextPipeline(
        saved.preparation,
        saved.target_language,
        if_present(names.SUBWORD_MODEL),
        saved.pieces,
        if_present(names.TRUECASING_MODEL),
        saved.token_form,
        target_segmenter=saved.target_segmenter,
    )
    settings = replace(
        settings,
        pop_limit=settings.pop_limit or saved.pop_limit,
        rule_limit=settings.rule_limit or saved.rule_limit,
        is_exported=True,
        even_pops=saved.even_pops,
    )
    features = load_features(saved.features, folder, corpus)
    return System(source, config, features, saved.weights, text, saved.decoder, settings)


def _rule_source(folder: Path, saved: SavedSystem, config: Config, index: CorpusIndex) -> RuleSource:
    if saved.rules == "corpus":
        return Extraction(index, saved.phrase_table or saved.extract, folder / names.CORPUS_FOLDER)
    if saved.rules == "table":
        files = find_rules(config.path)
        return Table(lambda: files, is_exported=True)
    return Grammars(lambda: RuleFiles(config=config))
