"""Test sets in markup: WMT's SGML, NIST's and IWSLT's XML, and the XML that WMT has used since 2021.

    <refset trglang="es"><doc docid="a" sysid="ref"><seg id="1">...</seg></doc></refset>
    <dataset><doc id="a"><src lang="en"><seg id="1">...</seg></src><ref translator="A">...

A file has one or more *sides*: sources, references or outputs. A side may have several *versions*, one for
each translator or system.
"""

from __future__ import annotations

import collections
import html
import os
import re
import shlex
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import TypeAlias

from mtfeat.errors import InputError
from mtfeat.text.languages import base_language
from mtfeat.text.sentence_file import Role, SegmentId, SentenceFile
from mtfeat.textio import StrPath, split_column, with_column

_Segments: TypeAlias = dict[SegmentId, dict[str, str]]  # each segment's text, by translator or system

_ROLES: dict[str, Role] = {
    "srcset": "source",
    "src": "source",
    "refset": "reference",
    "ref": "reference",
    "tstset": "output",
    "hyp": "output",
}
_VERSION_ATTRIBUTES = ("translator", "system", "refid", "sysid")
_WRAPPERS = ("mteval", "dataset", "srcset", "refset", "tstset", "doc")
# What may stand before the root element: spaces, <?xml ...?>, comments and a DOCTYPE.
XML_PROLOGUE = rb"(?:\s|<\?.*?>|<!--.*?-->|<!DOCTYPE(?:[^>\[]|\[.*?\])*>)*+"
# A set starts with one of `_WRAPPERS`, and has a <seg>. Wikipedia's extracted text has only the <doc>.
_SET = re.compile(XML_PROLOGUE + rb"<(?:%b)[\s>].*?<seg[\s>]" % "|".join(_WRAPPERS).encode(), re.I | re.S)
_BARE_SEG = re.compile(rb"""\s*<seg id=["']?\d+["']?>.*</seg>\s*\n""", re.I)  # what grep leaves of a set
# The sets have bare ampersands, so only a whole entity is one.
_ESCAPE = re.compile(r"<!\[CDATA\[(?P<literal>.*?)\]\]>|&#?\w+;", re.S)


def is_markup(head: bytes, *, bare_segs: bool) -> bool:
    """Tell whether a file that starts so is a set. With `bare_segs`, <seg> lines alone are one too."""
    return bool(_SET.match(head) or (bare_segs and _BARE_SEG.match(head)))


@dataclass
class _Side:
    """The sources, the references or the outputs of a set."""

    language: str | None = None
    segments: _Segments = field(default_factory=dict)
    seen: collections.Counter[tuple[str, str, str]] = field(default_factory=collections.Counter)

    def add(self, version: str, document: str, segment: str, text: str) -> None:
        key = SegmentId(document, segment, self.seen[version, document, segment])
        self.seen[version, document, segment] += 1
        self.segments.setdefault(key, {})[version] = text


def _unescape(found: re.Match[str]) -> str:
    return html.unescape(found[0]) if found["literal"] is None else found["literal"]


class _SetParser(HTMLParser):
    """A parser of sets. It builds on the lenient HTML parser, since few published sets are well-formed."""

    CDATA_CONTENT_ELEMENTS = ("seg",)  # type: ignore[misc]  # so that a sentence's < is text
    RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]  # unlike HTML's, our <title> may hold a <seg>

    def __init__(self, path: StrPath) -> None:
        super().__init__()
        self.path = path
        self.sides: dict[Role | None, _Side] = collections.defaultdict(_Side)
        self.root = ""
        self.document_attributes: dict[str, dict[str, str]] = {}
        self.authors: dict[str, None] = {}  # the translators and systems that the set names, in order
        self._unclosed: dict[str, int] = {}  # the line of each tag that must yet be closed
        self._role: Role | None = None
        self._side_version = ""  # the translator or system that the side's own tag names
        self._version = ""
        self._document = ""
        self._segment = ""
        self._text: list[str] = []

    @property
    def _line(self) -> int:
        return self.getpos()[0]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value for name, value in attrs if value}
        self.root = self.root or tag
        self.authors.update(dict.fromkeys(given[key] for key in _VERSION_ATTRIBUTES if key in given))
        if tag == "seg" or (tag in _WRAPPERS and tag == self.root):
            self._unclosed[tag] = self._line
        if tag in _ROLES:
            self._role = _ROLES[tag]
            self._side_version = next((given[key] for key in _VERSION_ATTRIBUTES if key in given), "")
            self._version = self._side_version or f"{tag} of line {self._line}"
            self.sides[self._role].language = given.get("lang")
        elif tag == "doc":
            self._document = given.get("docid") or given.get("id") or f"line {self._line}"
            self._version = self._side_version or given.get("sysid", self._version)
            self.document_attributes[self._document] = given
        elif tag == "seg":
            self._segment = given.get("id", "")
            self._text = []

    def handle_data(self, data: str) -> None:
        if "seg" in self._unclosed:
            self._text.append(data)
        elif self.root == "seg" and data.strip():
            blank_lines = data.count("\n", 0, -len(data.lstrip()))
            message = "this text is in no <seg>. Put every sentence in one, or none."
            raise InputError(message, self.path, self._line + blank_lines)

    def handle_endtag(self, tag: str) -> None:
        if tag == "seg":
            self._end_segment()
        elif tag in _ROLES:
            self._role = None
            self._side_version = ""
        self._unclosed.pop(tag, None)

    def _end_segment(self) -> None:
        if "seg" not in self._unclosed:
            message = '</seg> closes nothing. Start the sentence with <seg id="N">.'
            raise InputError(message, self.path, self._line)
        text = re.sub(r"\s*\n\s*", " ", "".join(self._text))
        if re.search(r"<seg\s+id=", text, re.I):
            self.require_closed()
        text = _ESCAPE.sub(_unescape, text).replace("\n", " ").strip(" \t")
        self.sides[self._role].add(self._version, self._document, self._segment, text)

    def require_closed(self) -> None:
        if self.rawdata.lstrip().lower().startswith("<seg"):  # the parser waits for the rest of the tag
            self._unclosed.setdefault("seg", self._line)
        if self._unclosed:
            tag, line = self._unclosed.popitem()
            message = f"<{tag}> is not closed. Add </{tag}>, or copy the set again if it is cut off."
            raise InputError(message, self.path, line)

    @property
    def filled_sides(self) -> dict[Role | None, _Side]:
        return {role: side for role, side in self.sides.items() if side.segments}

    def side_in(self, language: str | None) -> _Side | None:
        """Return the first side that is written in a language."""
        for side in self.filled_sides.values():
            if language and base_language(side.language or "") == base_language(language):
                return side
        return None

    def side_by(self, author: str | None) -> _Side | None:
        """Return what one translator or system wrote, with an empty text for each segment that it lacks."""
        for side in self.filled_sides.values():
            if author and any(author in texts for texts in side.segments.values()):
                segments = {key: {author: texts.get(author, "")} for key, texts in side.segments.items()}
                return _Side(side.language, segments)
        return None


def _choose_side(parser: _SetParser, role: Role | None, language: str | None) -> _Side:
    sides = parser.filled_sides
    if len(sides) == 1 and (role is None or parser.root != "dataset"):
        return next(iter(sides.values()))  # one direction's source set is the other's references
    if role in sides and role is not None:
        return sides[role]
    if role is not None:
        raise InputError(f"this XML set holds no {role}s. Give the file that does.", parser.path)
    side = parser.side_in(language)
    if side is None:
        languages = sorted({side.language for side in sides.values() if side.language})
        example = with_column(parser.path, languages[0] if languages else "source")
        message = f"this set has several sides. Choose one by language ({', '.join(languages)}): {example}"
        raise InputError(message, parser.path)
    return side


def _scored_segments(parser: _SetParser, side: _Side) -> _Segments:
    """Leave out the test suites and whatever nobody translated, as sacrebleu does."""
    references = parser.sides["reference"].segments
    if parser.root != "dataset" or not references:
        return side.segments
    scored = {}
    for key, texts in side.segments.items():
        in_suite = "testsuite" in parser.document_attributes.get(key.document, {})
        if not in_suite and any(references.get(key, {}).values()):
            scored[key] = texts
    return scored


def _outputs_by_system(segments: _Segments) -> dict[str, list[str]]:
    systems = dict.fromkeys(system for texts in segments.values() for system in texts)
    return {system: [texts.get(system, "") for texts in segments.values()] for system in systems}


def _translations(segments: _Segments) -> dict[str, list[str]]:
    """Return each reference translation.

    Where a translator left a sentence out, another's stands in. That adds no n-gram for BLEU to match.
    """
    choices = [list(filter(None, texts.values())) or [""] for texts in segments.values()]
    versions = {}
    for number in range(max(map(len, choices))):
        versions[str(number)] = [texts[number % len(texts)] for texts in choices]
    return versions


def _document_values(parser: _SetParser, attribute: str | None, name: StrPath) -> SentenceFile:
    """Return an attribute of each sentence's <doc>, or for None the document's name."""
    first_side = next(iter(parser.filled_sides.values()))
    ids = list(_scored_segments(parser, first_side))
    if attribute is None:
        return SentenceFile(name, {"": [each.document for each in ids]}, ids)
    values = [parser.document_attributes.get(each.document, {}).get(attribute, "") for each in ids]
    return SentenceFile(name, {"": values}, ids)


def read_markup(text: str, name: StrPath, role: Role | None, language: str | None = None) -> SentenceFile:
    """Read one side of a set: that which the name's column, else `role`, else `language` chooses.

    A column is a side (source, reference or output), a side's language, a translator, a system, or an
    attribute of the documents.
    """
    path, column = split_column(name)
    parser = _SetParser(path)
    parser.feed(text)
    parser.require_closed()
    if not parser.filled_sides:
        raise InputError("this set has no sentences. Give another file.", path)
    attributes = sorted(set().union(*parser.document_attributes.values()))
    if column in attributes or (column is None and role == "document"):
        return _document_values(parser, column, name)
    if column is None and role != "label":
        side = _choose_side(parser, role, language)
    else:
        sides = {str(each): side for each, side in parser.filled_sides.items() if each}
        chosen = sides.get(column or "") or parser.side_in(column) or parser.side_by(column)
        if chosen is None:
            columns = [*sides, *parser.authors, *attributes]
            example = os.fspath(with_column(path, columns[-1] if columns else "line"))
            message = f"this set's columns are {', '.join(columns) or 'none'}. Choose one, as in {example}"
            raise InputError(message, path)
        side = chosen
    segments = _scored_segments(parser, side)
    if not segments:
        raise InputError("this set has no sentences. Give another file.", path)
    has_several = max(map(len, segments.values())) > 1
    if has_several and role == "output":
        return SentenceFile(name, _outputs_by_system(segments), list(segments))
    if has_several and role != "reference" and side is parser.filled_sides.get("output"):
        systems = list(_outputs_by_system(segments))
        example = shlex.quote(os.fspath(with_column(path, systems[0])))
        raise InputError(f"holds several systems ({', '.join(systems)}). Choose one, as in {example}", path)
    return SentenceFile(name, _translations(segments), list(segments))
