"""Finding the rules in whatever the user names: <seg> lines, a folder, a table, a moses.ini or a cdec.ini."""

from __future__ import annotations

import enum
import logging
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.errors import InputError, unknown_name
from mtfeat.rules.column_names import recorded_columns
from mtfeat.rules.table import Layout, TableFormat, find_layout
from mtfeat.saved import find_manifest
from mtfeat.systems.cdec_ini import CdecConfig, read_cdec_config
from mtfeat.systems.moses_ini import STATIC_TABLE, FeatureFunction, MosesConfig, read_moses_config
from mtfeat.systems.segments import Segment, read_segments, refuse_references, require_grammars
from mtfeat.textio import StrPath, read_blocks, require_file

logger = logging.getLogger(__name__)

FOLDER_KIND = "folder of rules"
FOLDER_FORMAT = 1
INPUT_NAME = "input.sgm"
ARPA_MARK, KENLM_MARK = b"\\data\\", b"mmap lm "  # how language models start

_GRAMMAR_NAME = re.compile(r"grammar\.([0-9]{1,18})(\.gz|\.bz2|\.xz)?")
_GLUE_RULE = re.compile(rb"(\s*(<s>|</s>|\[\S+\]))+\s*\|\|\|.*")


class FileKind(enum.Enum):
    SEGMENTS = enum.auto()
    TABLE = enum.auto()
    MOSES_INI = enum.auto()
    CDEC_INI = enum.auto()
    TEXT = enum.auto()


@dataclass(frozen=True)
class System:
    """A system's rules, and the config that names them."""

    tables: tuple[StrPath, ...] = ()  # hold the rules of all sentences
    segments: tuple[Segment, ...] | None = None  # with their own grammars, if they have any
    has_text: bool = False  # the segments' words are known
    layout: Layout | None = None  # None where only reading the table will tell
    added: tuple[str, ...] = ()  # the columns that mtfeat has added before
    cdec: CdecConfig | None = None
    moses: MosesConfig | None = None
    moses_table: FeatureFunction | None = None  # the table of `moses` that holds the rules

    @property
    def factor(self) -> int:
        """The position, in an input token, of the factor that the table's source words start with."""
        if self.moses is None or self.moses_table is None:
            return 0
        first = self.moses_table.arguments.get("input-factor", "0").split(",")[0]
        factors = self.moses.sections.get("input-factors", ())
        return factors.index(first) if first in factors else 0

    @property
    def files(self) -> list[StrPath]:
        return [*self.tables, *(path for segment in self.segments or () for path in segment.grammars)]

    @property
    def other_files(self) -> list[StrPath]:
        """What else the config names: language models, glue, weights."""
        config = self.cdec or self.moses
        return [*config.files] if config else []


def is_stream(path: StrPath) -> bool:
    return os.fspath(path) == "-" or Path(path).is_fifo() or Path(path).is_char_device()


def file_kind(path: StrPath) -> FileKind:
    """What a file holds, going by its first lines. An empty file is an empty table."""
    head = next(read_blocks(path, 1 << 16), (1, b""))[1].decode()
    lines = [line.strip() for line in head.split("\n", 200)[:200] if line.strip()]
    if any(re.match(r"<seg[\s>]", line) for line in lines[:2]):
        return FileKind.SEGMENTS
    rules = [line.count("|||") > 1 or bool(re.match(r"\[\S+\]\s*\|\|\|", line)) for line in lines]
    if not rules or rules[0] or sum(rules) >= len(rules) / 3:
        return FileKind.TABLE
    first = next((line for line in lines if not line.startswith("#")), "")
    if re.fullmatch(r"\[[a-z-]+\]\s*(#.*)?", first) and "[feature]" in head:
        return FileKind.MOSES_INI
    return FileKind.CDEC_INI if re.search(r"(?m)^\s*(formalism|grammar)\s*=", head) else FileKind.TEXT


def decoder_files(config: StrPath, segments: Sequence[Segment]) -> list[StrPath]:
    """All that a decoder reads with this config and input."""
    read = read_moses_config if file_kind(config) is FileKind.MOSES_INI else read_cdec_config
    return [config, *read(config).files, *(path for segment in segments for path in segment.grammars)]


def numbered_grammars(folder: StrPath) -> dict[int, Path]:
    """The folder's grammar.N files, by N."""
    found: dict[int, Path] = {}
    for path in sorted(Path(folder).absolute().iterdir()):
        match = _GRAMMAR_NAME.fullmatch(path.name)
        if match and (other := found.setdefault(int(match[1]), path)) != path:
            raise InputError(f"{other.name} and {path.name} are for one sentence. Remove one.", folder)
    if not found:
        raise InputError("holds no grammar.N or grammar.N.gz. Give the folder of the grammars.", folder)
    return found


def _read_source(path: StrPath) -> list[Segment]:
    segments = read_segments(path)
    refuse_references(segments, path, "Give the source side alone.")
    return segments


def _read_folder(folder: Path, source: StrPath | None) -> tuple[tuple[Segment, ...], bool]:
    """A segment for each grammar, and whether their words are known."""
    if not folder.is_dir():
        raise InputError("no such folder. Give the folder of the per-sentence tables.", folder)
    if source is None and (folder / INPUT_NAME).is_file():
        listed = read_segments(folder / INPUT_NAME)
        if any(segment.grammars for segment in listed):
            return tuple(_within(folder, segment) for segment in listed), True
        source = folder / INPUT_NAME
    grammars = numbered_grammars(folder)
    if source is None:
        segments = [Segment(number, "") for number in range(min(max(grammars), len(grammars)) + 1)]
    else:
        segments = _read_source(source)
    for segment in segments:
        if segment.id not in grammars:
            message = f"grammar.{segment.id} is missing. Every sentence needs one; extract them again."
            raise InputError(message, folder)
    if len(grammars) > len(segments):
        message = f"has {len(segments)} lines, but {folder} has {len(grammars)} grammars. Give their text."
        raise InputError(message, source)
    return tuple(replace(s, grammars=(grammars[s.id],)) for s in segments), source is not None


def _within(folder: Path, segment: Segment) -> Segment:
    """In a copied folder, input.sgm still names the originals."""
    copies = ((folder.absolute() / path.name, path) for path in segment.grammars)
    return replace(segment, grammars=tuple(copy if copy.is_file() else path for copy, path in copies))


def is_glue(table: FeatureFunction) -> bool:
    """Whether this table of a moses.ini has no ordinary source words."""
    if table.kind != STATIC_TABLE or table.path is None:
        return False
    lines = next(read_blocks(table.path, 1 << 16), (1, b""))[1].splitlines()
    return bool(lines) and all(_GLUE_RULE.fullmatch(line) for line in lines if line.strip())


def main_table(config: MosesConfig, name: str | None = None) -> FeatureFunction:
    """The text table of this name or, by default, the first that is not glue."""
    tables = {table.name: table for table in config.tables if table.name == name or not is_glue(table)}
    if not tables:
        raise InputError("names no phrase or rule table. Add a PhraseDictionaryMemory line.", config.path)
    if name is not None and name not in tables:
        raise InputError(unknown_name("table", name, tables), config.path)
    table = tables[name or next(iter(tables))]
    if name is None and len(tables) > 1:
        logger.warning(
            "%s has several tables. Taking %s; the others stay as they are.", config.path, table.name
        )
    if table.path is None or not (table.kind == STATIC_TABLE or table.is_per_sentence):
        message = f"{table.name} is a {table.kind}. Name its text table: {STATIC_TABLE} path=FILE"
        raise InputError(message, config.path, table.line)
    return table


def moses_layout(config: MosesConfig, table: FeatureFunction, files: list[StrPath]) -> Layout:
    """The layout that the ini declares, which the table's first rules must have."""
    found = find_layout(files)
    if found is not None and not found.format.is_moses:
        message = f"{table.name} is not in Moses's syntax. Convert a cdec grammar with `mtfeat convert`."
        raise InputError(message, config.path, table.line)
    if found is not None and found.columns != table.size:
        message = (
            f"{table.name} has num-features={table.size}, but its rules have {found.columns} scores. "
            "Use the moses.ini that was written with the table, or correct the count and the weights."
        )
        raise InputError(message, config.path, table.line)
    factored = ("," in table.arguments.get(f"{side}-factor", "") for side in ("input", "output"))
    format = TableFormat.MOSES_CHART if config.is_chart else TableFormat.MOSES_PHRASE
    return Layout(format, table.size, *factored)


def _with_source(system: System, source: StrPath | None, *, own_grammars: bool = False) -> System:
    if source is None:
        return system
    segments = (s if own_grammars else replace(s, grammars=()) for s in _read_source(source))
    return replace(system, segments=tuple(segments), has_text=True)


def _from_moses(path: StrPath, source: StrPath | None, name: str | None) -> System:
    config = read_moses_config(path)
    table = main_table(config, name)
    place = Path(table.arguments["path"])
    if table.is_per_sentence:
        segments, has_text = _read_folder(place, source)
        system = System(segments=segments, has_text=has_text)
    else:
        system = _with_source(System(tables=(place,)), source)
    layout = moses_layout(config, table, system.files)
    added = (*config.weights(), *config.added_sparse)
    return replace(system, layout=layout, added=added, moses=config, moses_table=table)


def _from_cdec(path: StrPath, source: StrPath | None) -> System:
    config, folder = read_cdec_config(path), Path(path).parent
    if source is None and INPUT_NAME in (find_manifest(folder) or {}).get("files", []):
        source = folder / INPUT_NAME
    system = _with_source(System(tuple(config.grammars), cdec=config), source, own_grammars=True)
    if not system.files:
        raise InputError("names no grammar. Give the <seg> lines that name each sentence's grammar.", path)
    if not system.tables and source is not None:
        require_grammars(system.segments or (), source)
    return replace(system, layout=Layout())


def _from_segments(segments: tuple[Segment, ...], has_text: bool) -> System:
    """Per-sentence grammars. A folder that mtfeat wrote also tells their config and added columns."""
    system = System(segments=segments, has_text=has_text)
    system = replace(system, layout=find_layout(system.files) or Layout())
    folder, *others = set(map(Path.resolve, {Path(path).parent for path in system.files}))
    if others:
        return system
    manifest = find_manifest(folder) or {}
    if "moses_table" in manifest:
        config = read_moses_config(folder / "moses.ini")
        table = config.feature(manifest["moses_table"])
        layout = moses_layout(config, table, system.files)
        system = replace(system, layout=layout, moses=config, moses_table=table)
    elif "cdec.ini" in manifest.get("files", []):
        system = replace(system, cdec=read_cdec_config(folder / "cdec.ini"))
    return replace(system, added=tuple(manifest.get("columns", ())))


def open_system(path: StrPath, source: StrPath | None = None, table: str | None = None) -> System:
    """`source` is the text to be translated. `table` chooses among the tables of a moses.ini."""
    system = _open_system(path, source, table)
    if table is not None and system.moses is None:
        raise InputError(f"--table {table} chooses among the tables of a moses.ini. Leave it out.", path)
    return system


def _open_system(path: StrPath, source: StrPath | None, table: str | None) -> System:
    if Path(path).is_dir():
        files = (find_manifest(path) or {}).get("files", [])
        whole = [name for name in ("moses.ini", "cdec.ini", "table.gz", "grammar.gz") if name in files]
        if "table.gz" in whole or "grammar.gz" in whole:
            return open_system(Path(path) / whole[0], source, table)
        return _from_segments(*_read_folder(Path(path), source))
    require_file(path)
    kind = FileKind.TABLE if is_stream(path) else file_kind(path)
    if kind is FileKind.MOSES_INI:
        return _from_moses(path, source, table)
    if kind is FileKind.CDEC_INI:
        return _from_cdec(path, source)
    if kind is FileKind.TABLE:
        return _with_source(System(tables=(path,), added=recorded_columns(path).added), source)
    segments = tuple(read_segments(path)) if kind is FileKind.SEGMENTS else ()
    if not any(segment.grammars for segment in segments):
        message = 'holds no rules. Give <seg grammar="..."> lines, a folder of grammars, a table or an ini.'
        raise InputError(message, path)
    if source is not None:
        raise InputError("the <seg> lines hold their sentences already. Leave out the source text.", path)
    require_grammars(segments, path)
    return _from_segments(segments, True)
