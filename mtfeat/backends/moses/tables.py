"""Giving Moses its tables: checked, cut to the input where they are large, and numbered for each shard."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from pathlib import Path

from mtfeat.backends.clean_tables import CleanTables, clean_copy
from mtfeat.backends.workspace import Workspace
from mtfeat.config.moses_features import STATIC_TABLE, FeatureFunction
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import Segment, has_marks
from mtfeat.errors import InputError
from mtfeat.rules.filtering import filter_tables
from mtfeat.rules.grammar_files import grammar_name, write_grammars
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Layout, find_layout
from mtfeat.text.marks import unmark
from mtfeat.textio import iter_lines, split_words, write_bytes, write_lines

# Moses parses a text table anew in every call and every shard, so a large one is cut to the input once.
LARGE_BYTES = 1 << 20


@dataclass
class Placement:
    """Where one call's rules are."""

    config: MosesConfig
    per_sentence: dict[str, Mapping[Segment, Path]] = field(default_factory=dict)  # by table name

    def shard_config(self, folder: Path, segments: Sequence[Segment]) -> MosesConfig:
        """Moses finds a sentence's table by its line number, so each shard gets a folder of links."""
        config = self.config
        for number, (name, files) in enumerate(self.per_sentence.items()):
            links = folder / f"table.{number}"
            links.mkdir()
            for line, segment in enumerate(segments):
                (links / grammar_name(line)).symlink_to(files[segment])
            config = config.with_feature(config.feature(name).with_table(links, per_sentence=True))
        return config


def join_tables(paths: Sequence[Path], workspace: Workspace) -> Path:
    """One gzip file with the rules of any number of clean tables."""
    if len(paths) == 1 and paths[0].suffix == ".gz":
        return paths[0]
    lines = (line for path in paths for line in iter_lines(path))
    return workspace.derived(paths, "joined.gz", lambda target: write_lines(target, lines))


def _layout(config: MosesConfig, table: FeatureFunction, files: Sequence[Path]) -> Layout:
    found = find_layout(files)
    if found is not None and not found.format.is_moses and config.is_chart:
        return found  # Moses reads cdec's syntax too, by position
    return config.layout(table, files)


def sentence_table(folder: Path, segment: Segment) -> Path:
    path = folder / grammar_name(segment.id)
    if not path.is_file():
        raise InputError(
            f"sentence {segment.id} has no table. Give the text that the tables were cut for.", path
        )
    return path


def own_tables(table: FeatureFunction, segment: Segment) -> tuple[Path, ...]:
    """What the segment names in place of the main table, or else its file in that table's folder."""
    return segment.grammars or (sentence_table(Path(table.arguments["path"]), segment),)


def cut_table(
    config: MosesConfig, table: FeatureFunction, segments: Sequence[Segment], workspace: Workspace
) -> dict[Segment, Path]:
    path, texts = Path(table.arguments["path"]), sorted({segment.text for segment in segments})
    factor = config.factor(table)

    def make(folder: Path) -> None:
        folder.mkdir()
        write_grammars(folder, filter_tables([path], texts, _layout(config, table, [path]), factor))

    folder = workspace.derived([path], "cut", make, [texts, factor, table.size, config.is_chart])
    files = {text: folder / grammar_name(number) for number, text in enumerate(texts)}
    return {segment: files[segment.text] for segment in segments}


def _filter_reordering(source: Path, target: Path, sentences: Sequence[str], longest: int) -> None:
    """The lines for the sentences' phrases, once for each way in which a phrase is marked."""
    phrases: dict[str, set[str]] = {}
    for words in map(split_words, sentences):
        for start, size in product(range(len(words)), range(longest)):
            phrase = " ".join(words[start : start + size + 1])
            phrases.setdefault(unmark(phrase), set()).add(phrase)

    def kept() -> Iterator[str]:
        for side, lines in groupby(iter_lines(source), key=lambda line: line.partition("|||")[0]):
            if forms := phrases.get(" ".join(split_words(side))):
                yield from (f"{form} {line[len(side) :]}" for form, line in product(sorted(forms), lines))

    write_lines(target, kept())


def _reordering_table(
    config: MosesConfig,
    feature: FeatureFunction,
    path: Path,
    segments: Sequence[Segment],
    workspace: Workspace,
) -> Path:
    by_source = {"f", "fe"} & set(feature.arguments.get("type", "").split("-"))
    if by_source and (path.stat().st_size > LARGE_BYTES or has_marks(segments)):
        texts = {" ".join(config.project(word, feature, "input") for word in one.words) for one in segments}
        key = sorted(texts), int(config.get("max-phrase-length") or 20)
        return workspace.derived([path], "reordering.gz", lambda to: _filter_reordering(path, to, *key), key)
    return clean_copy(path, workspace)


def with_stored_reordering(
    config: MosesConfig, segments: Sequence[Segment], workspace: Workspace
) -> MosesConfig:
    """The stores' own tables take the place of the config's first."""
    stores = (segment.stored.store for segment in segments if segment.stored)
    tables = {Path(store.file): store.reordering for store in stores if store.reordering is not None}
    if not tables:
        return config

    def write(path: Path) -> None:
        with write_bytes(path) as stream:
            stream.writelines(RuleList(table).write() for table in tables.values())

    feature = next(feature for feature in config.features if feature.kind == "LexicalReordering")
    path = workspace.derived(list(tables), "stored-reordering.gz", write)
    return config.with_feature(feature.with_arguments({"path": path}))


def place_tables(
    config: MosesConfig, segments: Sequence[Segment], tables: CleanTables, workspace: Workspace
) -> Placement:
    """Grammars that the segments name take the place of the config's main table."""
    replaced = config.table.name if any(segment.grammars for segment in segments) else None
    placement = Placement(config)
    for feature in config.features:
        path = feature.path
        if path is None:
            continue
        if feature.is_per_sentence or feature.name == replaced:
            named = feature.name == replaced
            own = {one: one.grammars if named else (sentence_table(path, one),) for one in segments}
            files = [file for some in own.values() for file in some]
            tables.prepare(files, _layout(config, feature, files))
            placement.per_sentence[feature.name] = {
                segment: join_tables([tables[file] for file in some], workspace)
                for segment, some in own.items()
            }
        elif feature.kind == STATIC_TABLE:
            # A static table is also pruned before Moses reads sparse weights; a cut one is not.
            if (path.stat().st_size > LARGE_BYTES or feature.sparse) and not feature.is_glue:
                placement.per_sentence[feature.name] = cut_table(config, feature, segments, workspace)
            else:
                tables.prepare([path], _layout(config, feature, [path]))
                path = tables[path]
        elif feature.kind == "LexicalReordering" and path.is_file():
            path = _reordering_table(config, feature, path, segments, workspace)
        placement.config = placement.config.with_feature(feature.with_arguments({"path": path}))
    return placement
