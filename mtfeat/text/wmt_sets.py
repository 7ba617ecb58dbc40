"""Sentences from plain text, or from a set in WMT's markup: SGML, NIST's XML, or the XML used since 2021."""

from __future__ import annotations

import collections
import html
import itertools
import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from mtfeat.errors import InputError
from mtfeat.textio import StrPath, read_blocks

logger = logging.getLogger(__name__)

Role: TypeAlias = Literal["source", "reference", "output"]
Blocks: TypeAlias = Iterator[tuple[int, bytes]]

_ROLES: dict[str, Role] = {
    **dict.fromkeys(("srcset", "src"), "source"),
    **dict.fromkeys(("refset", "ref"), "reference"),
    **dict.fromkeys(("tstset", "hyp"), "output"),
}
_WRAPPERS = ("mteval", "dataset", "srcset", "refset", "tstset", "doc")
_PROLOGUE = rb"(?:\s|<\?.*?>|<!--.*?-->|<!DOCTYPE(?:[^>\[]|\[.*?\])*>)*+"
# Wikipedia's extracted text also starts with <doc>, but has no <seg>.
_SET = re.compile(_PROLOGUE + rb"<(?:%b)[\s>].*?<seg[\s>]" % "|".join(_WRAPPERS).encode(), re.I | re.S)
_BARE_SEG = re.compile(rb"""\s*<seg id=["']?\d+["']?>.*</seg>\s*\n""", re.I)  # what grep leaves of a set
# The sets have bare ampersands, so only a whole entity is one.
_ESCAPE = re.compile(r"<!\[CDATA\[(.*?)\]\]>|&#?\w+;", re.S)


class SegmentId(NamedTuple):
    document: str
    segment: str
    repeat: int  # some sets number each paragraph afresh


@dataclass(frozen=True)
class SentenceFile:
    """A file's sentences. A set may hold them in several versions, by translator or by system."""

    path: StrPath
    versions: Mapping[str, list[str]]
    ids: Sequence[SegmentId] = ()  # empty for plain text

    @property
    def lines(self) -> list[str]:
        return next(iter(self.versions.values()))

    @property
    def documents(self) -> list[str] | None:
        """Each sentence's document, if the file has several."""
        names = [each.document for each in self.ids]
        return names if len(set(names)) > 1 else None

    def in_order_of(self, other: SentenceFile) -> SentenceFile:
        """Sets are matched by document and segment, as submissions may order their documents freely."""
        if not {each.document for each in self.ids} & {each.document for each in other.ids} - {""}:
            return self
        rows = {each: row for row, each in enumerate(self.ids)}
        if lacking := next((each for each in other.ids if each not in rows), None):
            raise InputError(
                f"lacks segment {lacking.segment} of the document '{lacking.document}', which "
                f"{os.fspath(other.path)} has. Give the same set in both.",
                self.path,
            )
        versions = {name: [lines[rows[each]] for each in other.ids] for name, lines in self.versions.items()}
        return SentenceFile(self.path, versions, other.ids)


@dataclass
class _Side:
    """The sources, the references or the outputs of a set."""

    language: str | None = None
    versions: dict[SegmentId, dict[str, str]] = field(default_factory=dict)
    seen: collections.Counter[tuple[str, str, str]] = field(default_factory=collections.Counter)

    def add(self, version: str, document: str, segment: str, text: str) -> None:
        key = SegmentId(document, segment, self.seen[version, document, segment])
        self.seen[version, document, segment] += 1
        self.versions.setdefault(key, {})[version] = text


class _SetParser(HTMLParser):
    """A lenient parser, since few of the published sets are well-formed."""

    CDATA_CONTENT_ELEMENTS = ("seg",)  # type: ignore[misc]  # so that a sentence's < is text

    def __init__(self, path: StrPath) -> None:
        super().__init__()
        self.path = path
        self.sides: dict[Role | None, _Side] = collections.defaultdict(_Side)
        self.root = ""
        self.suites: set[str] = set()
        self._open: dict[str, int] = {}  # the line of each tag that must yet be closed
        self._role: Role | None = None
        self._version = self._document = self._segment = self._named = ""
        self._text: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value for name, value in attrs if value}
        if tag == "seg" or (tag in _WRAPPERS and self.root in ("", tag)):
            self._open[tag] = self.getpos()[0]
        self.root = self.root or tag
        if tag in _ROLES:
            self._role = _ROLES[tag]
            names = (given.get(key) for key in ("translator", "system", "refid", "sysid"))
            self._named = next(filter(None, names), "")
            self._version = self._named or f"{tag} of line {self.getpos()[0]}"
            self.sides[self._role].language = given.get("lang")
        elif tag == "doc":
            self._document = given.get("docid") or given.get("id") or f"line {self.getpos()[0]}"
            self._version = self._named or given.get("sysid", self._version)
            if "testsuite" in given:
                self.suites.add(self._document)
        elif tag == "seg":
            self._segment, self._text = given.get("id", ""), []

    def handle_data(self, data: str) -> None:
        if "seg" in self._open:
            self._text.append(data)
        elif self.root == "seg" and data.strip():
            line = self.getpos()[0] + data.count("\n", 0, -len(data.lstrip()))
            raise InputError("this text is in no <seg>. Put every sentence in one, or none.", self.path, line)

    def handle_endtag(self, tag: str) -> None:
        if tag == "seg":
            if tag not in self._open:
                raise InputError(
                    '</seg> closes nothing. Start the sentence with <seg id="N">.',
                    self.path,
                    self.getpos()[0],
                )
            text = re.sub(r"\s*\n\s*", " ", "".join(self._text))
            if re.search(r"<seg\s+id=", text, re.I):
                self.require_closed()
            text = _ESCAPE.sub(lambda found: html.unescape(found[0]) if found[1] is None else found[1], text)
            text = text.replace("\n", " ").strip(" \t")
            self.sides[self._role].add(self._version, self._document, self._segment, text)
        elif tag in _ROLES:
            self._role, self._named = None, ""
        self._open.pop(tag, None)

    def require_closed(self) -> None:
        if self.rawdata.lstrip().lower().startswith("<seg"):  # the parser waits for the rest of the tag
            self._open.setdefault("seg", self.getpos()[0])
        for tag, line in reversed(self._open.items()):
            message = f"<{tag}> is not closed. Add </{tag}>, or copy the set again if it is cut off."
            raise InputError(message, self.path, line)


def _spoken(code: str | None) -> str:
    """A language without its region or script."""
    return re.split("[-_]", code or "")[0].lower()


def _choose_side(parser: _SetParser, role: Role | None, language: str | None) -> _Side:
    sides = {name: side for name, side in parser.sides.items() if side.versions}
    if len(sides) == 1 and (role is None or parser.root != "dataset"):
        return next(iter(sides.values()))  # one direction's source set is the other's references
    if role is None:
        written = [
            side for side in sides.values() if language and _spoken(side.language) == _spoken(language)
        ]
        if not written:
            message = "this set has several sides. Take one out with mtfeat prepare, naming its language"
            languages = sorted({side.language for side in sides.values() if side.language})
            raise InputError(f"{message} ({', '.join(languages)}).", parser.path)
        return written[0]
    if role not in sides:
        raise InputError(f"this XML set holds no {role}s. Give the file that does.", parser.path)
    return sides[role]


def _parse(path: StrPath, blocks: Blocks, role: Role | None, language: str | None) -> SentenceFile:
    parser = _SetParser(path)
    parser.feed(b"".join(block for _, block in blocks).decode())
    parser.require_closed()
    rows = _choose_side(parser, role, language).versions
    if parser.root == "dataset" and (references := parser.sides["reference"].versions):
        # As sacrebleu does, leave out the test suites and whatever nobody translated.
        rows = {
            key: row
            for key, row in rows.items()
            if key.document not in parser.suites and any(references.get(key, {}).values())
        }
    if not rows:
        raise InputError("this set has no sentences. Give another file.", path)
    if role == "output" and max(map(len, rows.values())) > 1:
        names = dict.fromkeys(name for row in rows.values() for name in row)
        versions = {name: [row.get(name, "") for row in rows.values()] for name in names}
    else:  # where a translator left a sentence out, another's stands in, which adds no n-gram
        texts = [[text for text in row.values() if text] or [""] for row in rows.values()]
        versions = {str(k): [each[k % len(each)] for each in texts] for k in range(max(map(len, texts)))}
    return SentenceFile(path, versions, list(rows))


def parse_set(name: str, data: bytes) -> SentenceFile:
    """A set of one side that is not in a file."""
    return _parse(name, iter([(1, data)]), None, None)


def _open(
    path: StrPath, bare_segs: bool = True, size: int = 1 << 20, waits: bool = True
) -> tuple[bool, Blocks]:
    """Whether the file is a set, and its blocks. A pipe can be read only once."""
    blocks = read_blocks(path, size, waits=waits)
    first = list(itertools.islice(blocks, 1))
    marked = any(_SET.match(head) or (bare_segs and _BARE_SEG.match(head)) for _, head in first)
    return marked, itertools.chain(first, blocks)


def _lines(blocks: Blocks) -> Iterator[str]:
    return (line for _, block in blocks for line in block[:-1].decode().split("\n"))


def is_wmt_set(path: StrPath, *, bare_segs: bool = False) -> bool:
    return _open(path, bare_segs)[0]


def read_sentence_file(path: StrPath, role: Role) -> SentenceFile:
    marked, blocks = _open(path)
    return _parse(path, blocks, role, None) if marked else SentenceFile(path, {"": list(_lines(blocks))})


def read_references(paths: Iterable[StrPath], source: StrPath) -> list[tuple[StrPath, list[str]]]:
    """Each reference translation, with its file. If the source is a set, they are put in its order."""
    files = [read_sentence_file(path, "reference") for path in paths]
    if any(file.ids for file in files) and Path(source).is_file():  # a pipe has been read already
        order = read_sentence_file(source, "source")
        files = [file.in_order_of(order if order.ids else files[0]) for file in files]
    return [(file.path, lines) for file in files for lines in file.versions.values()]


def _first_version(file: SentenceFile) -> list[str]:
    if len(file.versions) > 1:
        logger.warning(
            "%s: holds %d translations of the set. The first is read.", file.path, len(file.versions)
        )
    return file.lines


def sentence_blocks(path: StrPath, size: int = 1 << 20) -> Blocks:
    """`read_blocks`, less a set's markup."""
    marked, blocks = _open(path, size=size)
    if marked:
        lines = _first_version(_parse(path, blocks, None, None))
        blocks = iter([(1, "".join(f"{line}\n" for line in lines).encode())])
    yield from blocks


def iter_sentences(path: StrPath) -> Iterator[str]:
    """`iter_lines`, less a set's markup."""
    return _lines(sentence_blocks(path))


def count_sentences(path: StrPath) -> int:
    return sum(block.count(b"\n") for _, block in sentence_blocks(path))


def iter_decoder_input(path: StrPath) -> Iterator[str]:
    """A set's sources, or the file's lines: a decoder's own <seg> lines stay."""
    marked, blocks = _open(path, bare_segs=False)
    return iter(_parse(path, blocks, "source", None).lines) if marked else _lines(blocks)


def arriving_sources(path: StrPath, bare_segs: bool) -> Iterator[Iterable[str]]:
    """The same in groups, none of which waits for more input. A set is one group."""
    marked, blocks = _open(path, bare_segs, waits=False)
    return (
        iter([_parse(path, blocks, "source", None).lines]) if marked else (_lines(iter([b])) for b in blocks)
    )


def parallel_sentences(paths: Sequence[StrPath], languages: Sequence[str] = ()) -> list[Iterator[str]]:
    """Each file's sentences, with sets in the order of the first. A language chooses among a set's sides."""
    columns, order = [], None
    for path, language in itertools.zip_longest(paths, languages):
        marked, blocks = _open(path)
        if marked:
            file = _parse(path, blocks, None, language)
            order = order or file
            columns.append(iter(_first_version(file.in_order_of(order))))
        else:
            columns.append(_lines(blocks))
    return columns
