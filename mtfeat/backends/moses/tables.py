"""Preparing tables for Moses: checking them, filtering large ones, and numbering them for each shard.

Moses parses a text table anew in every call and every shard, so a large one is filtered to the input once.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from mtfeat.backends.clean_tables import CleanTables
from mtfeat.backends.moses.reordering import reordering_table
from mtfeat.backends.workspace import Workspace
from mtfeat.config.moses_features import STATIC_TABLE, FeatureFunction
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.moses_syntax import has_owner
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError
from mtfeat.rules.filtering import filter_table_files
from mtfeat.rules.grammar_files import grammar_name, write_grammars
from mtfeat.rules.table import Layout, find_layout
from mtfeat.rules.table_file import is_large
from mtfeat.textio import iter_lines, write_lines


@dataclass
class PreparedTables:
    """The tables as Moses gets them.

    A *static* table is one file for all sentences, and the config names it. For any other table,
    `per_sentence` has each sentence's file.
    """

    config: MosesConfig
    per_sentence: dict[str, Mapping[Segment, Path]] = field(default_factory=dict)  # by table name

    def shard_config(self, folder: Path, segments: Sequence[Segment]) -> MosesConfig:
        """Return the config for one shard.

        Moses finds a sentence's table by its line number, so the shard gets a folder of symbolic links.
        """
        config = self.config
        for number, (name, files) in enumerate(self.per_sentence.items()):
            links = folder / f"table.{number}"
            links.mkdir()
            for line, segment in enumerate(segments):
                (links / grammar_name(line)).symlink_to(files[segment])
            config = config.with_feature(config.feature(name).with_table(links, per_sentence=True))
        return config


def _join_tables(paths: Sequence[Path], workspace: Workspace) -> Path:
    """Return one gzip file with the rules of any number of clean tables."""
    if len(paths) == 1 and paths[0].suffix == ".gz":
        return paths[0]
    lines = chain.from_iterable(map(iter_lines, paths))
    return workspace.derived(paths, "joined.gz", lambda target: write_lines(target, lines))


def _layout(config: MosesConfig, table: FeatureFunction, files: Sequence[Path]) -> Layout:
    found = find_layout(files)
    if found is not None and not found.format.is_moses and config.is_chart:
        return found  # Moses reads cdec's syntax too, by position
    return config.layout(table, files)


def sentence_table(folder: Path, segment: Segment) -> Path:
    """Return the sentence's file in a folder of per-sentence tables."""
    path = folder / grammar_name(segment.id)
    if not path.is_file():
        raise InputError(
            f"sentence {segment.id} has no table. Give the text that the tables were filtered for.", path
        )
    return path


def own_tables(table: FeatureFunction, segment: Segment) -> tuple[Path, ...]:
    """Return the grammars that the segment names, or else its file in the main table's folder."""
    return segment.grammars or (sentence_table(Path(table.arguments["path"]), segment),)


def filter_table(
    config: MosesConfig,
    table: FeatureFunction,
    segments: Sequence[Segment],
    workspace: Workspace,
    jobs: int | None = None,
) -> dict[Segment, Path]:
    """Filter a static table to each sentence, and return each sentence's file."""
    path = Path(table.arguments["path"])
    texts = sorted({segment.text for segment in segments})
    factor = config.factor(table)

    def make(folder: Path) -> None:
        folder.mkdir()
        file = workspace.table_file(path, _layout(config, table, [path]), jobs)
        write_grammars(folder, filter_table_files([file], texts, factor))

    folder = workspace.derived([path], "filtered", make, [texts, factor, table.size, config.is_chart])
    files = {text: folder / grammar_name(number) for number, text in enumerate(texts)}
    return {segment: files[segment.text] for segment in segments}


def _joined_per_sentence(
    config: MosesConfig,
    table: FeatureFunction,
    files: Mapping[Segment, Sequence[Path]],
    clean_tables: CleanTables,
    workspace: Workspace,
) -> dict[Segment, Path]:
    """Check each sentence's files, and join them into the one table that Moses takes for a sentence."""
    all_files = list(chain.from_iterable(files.values()))
    clean_tables.prepare(all_files, _layout(config, table, all_files))
    joined = {}
    for segment, paths in files.items():
        joined[segment] = _join_tables([clean_tables[path] for path in paths], workspace)
    return joined


def _needs_filtering(config: MosesConfig, table: FeatureFunction, path: Path) -> bool:
    """Tell whether a static table is to be filtered into per-sentence ones.

    Moses prunes a static table before it reads sparse weights, but a per-sentence one after. Added sparse
    features must count in that pruning. A table's own must not, since they do not when Moses runs alone.
    """
    if table.is_glue:
        return False
    if table.sparse:
        return True
    has_sparse_weights = any(has_owner(name, [table]) for name in config.sparse_weights)
    if has_sparse_weights and config.description.tables[table.name].rule_limit:
        return False
    return is_large(path)


def prepare_tables(
    config: MosesConfig, segments: Sequence[Segment], tables: CleanTables, workspace: Workspace
) -> PreparedTables:
    """Prepare every table of the config. Grammars that the segments name replace its main table."""
    replaced = config.table.name if any(segment.grammars for segment in segments) else None
    per_sentence: dict[str, Mapping[Segment, Path]] = {}
    prepared = config
    for feature in config.features:
        path = feature.path
        if path is None:
            continue
        if feature.name == replaced:
            files = {segment: segment.grammars for segment in segments}
            per_sentence[feature.name] = _joined_per_sentence(config, feature, files, tables, workspace)
        elif feature.is_per_sentence:
            files = {segment: (sentence_table(path, segment),) for segment in segments}
            per_sentence[feature.name] = _joined_per_sentence(config, feature, files, tables, workspace)
        elif feature.kind == STATIC_TABLE:
            if _needs_filtering(config, feature, path):
                per_sentence[feature.name] = filter_table(config, feature, segments, workspace, tables.jobs)
            else:
                tables.prepare([path], _layout(config, feature, [path]))
                path = tables[path]
        elif feature.kind == "LexicalReordering" and path.is_file():
            path = reordering_table(config, feature, path, segments, workspace, tables.jobs)
        prepared = prepared.with_feature(feature.with_arguments({"path": path}))
    return PreparedTables(prepared, per_sentence)
