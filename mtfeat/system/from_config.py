"""Opening the system that a cdec.ini or a moses.ini describes."""

from __future__ import annotations

from dataclasses import replace

from mtfeat.backends.base import DecoderSettings
from mtfeat.config.rule_files import RuleFiles, find_rules, read_config
from mtfeat.system.rule_sources import Grammars, Table
from mtfeat.system.system import System
from mtfeat.textio import StrPath


def open_config(path: StrPath, weights: StrPath | None, decoder: str, settings: DecoderSettings) -> System:
    """Build a System from a config, for the named decoder. Without a `weights` file it takes the config's."""
    config = read_config(path)
    has_table = any(not file.is_dir() for file in config.rule_files)
    # With no table, each sentence brings its own grammar.
    source = Table(lambda: find_rules(path)) if has_table else Grammars(lambda: RuleFiles(config=config))
    system = System(source, config, decoder_name=decoder, decoder_settings=settings)
    return replace(system, weights=system.decoder().read_weights(weights))
