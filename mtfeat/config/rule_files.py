"""Finding the rules in whatever the user names: <seg> lines, a folder, a table, a moses.ini or a cdec.ini."""

from __future__ import annotations

import enum
import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.config.base import Config
from mtfeat.config.cdec_ini import CdecConfig, read_cdec_config
from mtfeat.config.moses_ini import MosesConfig, read_moses_config
from mtfeat.config.moses_syntax import is_moses_ini
from mtfeat.config.paths import with_suffixes
from mtfeat.config.segments import (
    INPUT_NAME,
    Segment,
    named_grammars,
    read_segments,
    refuse_references,
    refuse_unmarked,
    require_grammars,
)
from mtfeat.errors import InputError
from mtfeat.rules.score_names import recorded_score_names
from mtfeat.rules.table import Layout, find_layout
from mtfeat.saved import find_manifest
from mtfeat.textio import StrPath, is_stream, read_head, require_file

logger = logging.getLogger(__name__)

FOLDER_KIND = "folder of rules"  # in the manifest of what `annotate`, `cut` and `convert` write
FOLDER_FORMAT = 1


_SAMPLED_LINES = 200  # from which a file's kind is told
_GRAMMAR_NAME = re.compile(r"grammar\.([0-9]{1,18})(\.gz|\.bz2|\.xz)?")


class FileKind(enum.Enum):
    SEGMENTS = enum.auto()
    TABLE = enum.auto()
    MOSES_INI = enum.auto()
    CDEC_INI = enum.auto()
    TEXT = enum.auto()


@dataclass(frozen=True)
class RuleFiles:
    """A system's rules, and the config that names them."""

    tables: tuple[StrPath, ...] = ()  # hold the rules of all sentences
    segments: tuple[Segment, ...] | None = None  # with their own grammars, if they have any
    has_text: bool = False  # the segments' words are known
    layout: Layout | None = None  # None where only reading the table will tell
    added: tuple[str, ...] = ()  # the columns that mtfeat has added before
    config: Config | None = None

    @property
    def factor(self) -> int:
        """Which of Moses's input factors the rules match; 0 for cdec."""
        return self.config.factor(self.config.table) if isinstance(self.config, MosesConfig) else 0

    @property
    def table_name(self) -> str:
        """The name of the one table in an output folder."""
        return "table.gz" if isinstance(self.config, MosesConfig) else "grammar.gz"

    @property
    def files(self) -> list[StrPath]:
        return [*self.tables, *named_grammars(self.segments or ())]

    @property
    def other_files(self) -> list[StrPath]:
        """The other files that the config names: language models, glue, weights."""
        return list(self.config.files) if self.config else []

    def write_config(
        self,
        folder: Path,
        destination: Path,
        declared: Sequence[str],
        undeclared: Sequence[str],
        *,
        sparse: bool,
    ) -> dict[str, str]:
        """Write the ini for these rules with more columns into `folder`, which will be at `destination`.

        `sparse` says that the `declared` columns are sparse too. Return entries for the folder's manifest.
        """
        if self.config is None:
            return {}
        table = destination / self.table_name if self.segments is None else None
        dense = [] if sparse else declared
        others = [*declared, *undeclared] if sparse else undeclared
        config = self.config.with_rules(table, dense, others)
        if not isinstance(config, MosesConfig):
            written = config if self.tables else self.config
            written.write(folder / config.file_name, destination=destination)
            return {}
        if table and others and config.description.tables[config.table.name].rule_limit:
            logger.warning(
                "Moses prunes a whole table before it reads sparse weights, so they cannot bring a rule "
                "back. Use dense columns, filter the table with --source, or set table-limit=0."
            )
        config = config.with_feature(config.table.with_table(table or destination, per_sentence=not table))
        config.with_weights(dict.fromkeys(declared, 0.0)).write(
            folder / config.file_name, destination=destination
        )
        return {"moses_table": config.table.name}


def file_kind(path: StrPath) -> FileKind:
    """Tell what a file holds, going by its first lines. An empty file is an empty table."""
    head = read_head(path).decode()
    lines = [line.strip() for line in head.split("\n")[:_SAMPLED_LINES] if line.strip()]
    if any(re.match(r"<seg[\s>]", line) for line in lines[:2]):
        return FileKind.SEGMENTS
    # A table may be damaged, so it is enough that its first line or a third of its lines look like rules.
    is_rule = [line.count("|||") > 1 or bool(re.match(r"\[\S+\]\s*\|\|\|", line)) for line in lines]
    if not lines or is_rule[0] or sum(is_rule) >= len(lines) / 3:
        return FileKind.TABLE
    if is_moses_ini(path):
        return FileKind.MOSES_INI
    return FileKind.CDEC_INI if re.search(r"(?m)^\s*(formalism|grammar)\s*=", head) else FileKind.TEXT


def read_config(path: StrPath | Config) -> Config:
    if isinstance(path, Config):
        return path
    return read_moses_config(path) if is_moses_ini(path) else read_cdec_config(path)


def without_weights_file(config: Config) -> Config:
    return config.with_values("weights", []) if isinstance(config, CdecConfig) else config


def config_text(config: Config, name: Callable[[list[Path]], str]) -> str:
    """Return a config as text for a cache key: without its weights file, and with each path renamed."""
    config = without_weights_file(config)
    return "\n".join(config.with_paths(lambda path: name(with_suffixes(path) or [path])).lines())


def decoder_files(config: StrPath, segments: Sequence[Segment]) -> list[StrPath]:
    """List all that a decoder reads with this config and input."""
    return [config, *read_config(config).files, *named_grammars(segments)]


def numbered_grammars(folder: StrPath) -> dict[int, Path]:
    """Return the folder's grammar.N files, by N."""
    found: dict[int, Path] = {}
    for path in sorted(Path(folder).absolute().iterdir()):
        match = _GRAMMAR_NAME.fullmatch(path.name)
        if match is None:
            continue
        other = found.setdefault(int(match[1]), path)
        if other != path:
            raise InputError(f"{other.name} and {path.name} are for one sentence. Remove one.", folder)
    if not found:
        raise InputError("holds no grammar.N or grammar.N.gz. Give the folder of the grammars.", folder)
    return found


def _read_source(path: StrPath) -> list[Segment]:
    segments = read_segments(path)
    refuse_references(segments, path, "Give the source side alone.")
    return segments


def _read_folder(folder: Path, source: StrPath | None) -> tuple[tuple[Segment, ...], bool]:
    """Return a segment for each grammar, and whether their words are known."""
    if not folder.is_dir():
        raise InputError("no such folder. Give the folder of the per-sentence tables.", folder)
    if source is None and (folder / INPUT_NAME).is_file():
        listed = read_segments(folder / INPUT_NAME)
        if any(segment.grammars for segment in listed):
            return tuple(listed), True
        source = folder / INPUT_NAME
    grammars = numbered_grammars(folder)
    if source is None:
        last = min(max(grammars), len(grammars))  # far enough to find the first gap in the numbers
        segments = [Segment(number, "") for number in range(last + 1)]
    else:
        segments = _read_source(source)
        refuse_unmarked(segments, folder)
    for segment in segments:
        if segment.id not in grammars:
            message = f"grammar.{segment.id} is missing. Every sentence needs one; extract them again."
            raise InputError(message, folder)
    if len(grammars) > len(segments):
        message = f"has {len(segments)} lines, but {folder} has {len(grammars)} grammars. Give their text."
        raise InputError(message, source)
    with_grammars = tuple(replace(segment, grammars=(grammars[segment.id],)) for segment in segments)
    return with_grammars, source is not None


def _with_source(rules: RuleFiles, source: StrPath | None, *, own_grammars: bool = False) -> RuleFiles:
    """Add the source text's sentences. Grammars that its lines name count only with `own_grammars`."""
    if source is None:
        return rules
    segments = _read_source(source)
    if not own_grammars:
        segments = [replace(segment, grammars=()) for segment in segments]
    return replace(rules, segments=tuple(segments), has_text=True)


def _from_moses(path: StrPath, source: StrPath | None, name: str | None) -> RuleFiles:
    config = read_moses_config(path).with_main_table(name)
    (rules_path,) = config.rule_files
    if config.table.is_per_sentence:
        segments, has_text = _read_folder(rules_path, source)
        rules = RuleFiles(segments=segments, has_text=has_text)
    else:
        rules = _with_source(RuleFiles(tables=(rules_path,)), source)
    added = (*config.weights(), *config.added_sparse)
    return replace(rules, layout=config.layout(config.table, rules.files), added=added, config=config)


def _from_cdec(path: StrPath, source: StrPath | None) -> RuleFiles:
    config = read_cdec_config(path)
    folder = Path(path).parent
    if source is None and INPUT_NAME in (find_manifest(folder) or {}).get("files", []):
        source = folder / INPUT_NAME
    rules = _with_source(RuleFiles(tuple(config.grammars), config=config), source, own_grammars=True)
    if not rules.files:
        raise InputError("names no grammar. Give the <seg> lines that name each sentence's grammar.", path)
    if not rules.tables and source is not None:
        require_grammars(rules.segments or (), source)
    return replace(rules, layout=Layout())


def _from_segments(segments: tuple[Segment, ...], has_text: bool) -> RuleFiles:
    """Open per-sentence grammars. A folder that mtfeat wrote also tells their config and added columns."""
    rules = RuleFiles(segments=segments, has_text=has_text)
    rules = replace(rules, layout=find_layout(rules.files) or Layout())
    parents = {Path(path).parent for path in rules.files}
    folder, *others = {parent.resolve() for parent in parents}
    if others:
        return rules
    manifest = find_manifest(folder) or {}
    if "moses_table" in manifest:
        config = replace(read_moses_config(folder / "moses.ini"), table_name=manifest["moses_table"])
        rules = replace(rules, layout=config.layout(config.table, rules.files), config=config)
    elif "cdec.ini" in manifest.get("files", []):
        rules = replace(rules, config=read_cdec_config(folder / "cdec.ini"))
    return replace(rules, added=tuple(manifest.get("columns", ())))


def find_rules(path: StrPath, source: StrPath | None = None, table: str | None = None) -> RuleFiles:
    """Find the rules that `path` holds or names.

    `source` is the text to be translated. `table` chooses among the tables of a moses.ini.
    """
    rules = _find_rules(path, source, table)
    if table is not None and not isinstance(rules.config, MosesConfig):
        raise InputError(f"--table {table} chooses among the tables of a moses.ini. Leave it out.", path)
    if rules.config and rules.segments:
        return replace(rules, segments=tuple(rules.config.read_input(rules.segments)))
    return rules


def _find_rules(path: StrPath, source: StrPath | None, table: str | None) -> RuleFiles:
    if Path(path).is_dir():
        files = (find_manifest(path) or {}).get("files", [])
        whole = [name for name in ("moses.ini", "cdec.ini", "table.gz", "grammar.gz") if name in files]
        if "table.gz" in whole or "grammar.gz" in whole:
            return find_rules(Path(path) / whole[0], source, table)
        return _from_segments(*_read_folder(Path(path), source))
    require_file(path)
    kind = FileKind.TABLE if is_stream(path) else file_kind(path)
    if kind is FileKind.MOSES_INI:
        return _from_moses(path, source, table)
    if kind is FileKind.CDEC_INI:
        return _from_cdec(path, source)
    if kind is FileKind.TABLE:
        return _with_source(RuleFiles(tables=(path,), added=recorded_score_names(path).added), source)
    segments = tuple(read_segments(path)) if kind is FileKind.SEGMENTS else ()
    if not any(segment.grammars for segment in segments):
        message = 'holds no rules. Give <seg grammar="..."> lines, a folder of grammars, a table or an ini.'
        raise InputError(message, path)
    if source is not None:
        raise InputError("the <seg> lines hold their sentences already. Leave out the source text.", path)
    require_grammars(segments, path)
    return _from_segments(segments, True)
