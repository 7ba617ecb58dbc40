"""Decoder input: plain sentences, or cdec's <seg> lines that name a grammar for each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mtfeat.errors import InputError
from mtfeat.rules.store import StoredRules
from mtfeat.systems.paths import locate
from mtfeat.text.wmt_sets import iter_decoder_input
from mtfeat.textio import StrPath, split_words

INPUT_NAME = "input.sgm"  # in a folder of grammars

_START = re.compile(r"\s*<seg[\s>]")
_SEG = re.compile(r"""\s*<seg((?:"[^"]*"|'[^']*'|[^>"'])*)>(.*?)</seg>(.*)""", re.DOTALL)
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")


@dataclass(frozen=True)
class Segment:
    """One input sentence."""

    id: int
    text: str
    grammars: tuple[Path, ...] = ()
    trailer: str = ""  # what follows </seg>; cdec's tuning scripts keep references there
    stored: StoredRules | None = None  # in place of the grammars

    @property
    def has_rules(self) -> bool:
        return bool(self.grammars or self.stored)

    @property
    def words(self) -> list[str]:
        return split_words(self.text)


def _find_grammar(name: str, path: StrPath, line: int) -> Path:
    # cdec's extractor writes absolute paths, which go stale when the folder is moved or copied.
    named, neighbour = locate(name, path), Path(path).absolute().parent / Path(name).name
    for candidate in (neighbour, named) if Path(path).name == INPUT_NAME else (named, neighbour):
        if candidate.is_file():
            return candidate
    raise InputError(f"the grammar {name} does not exist. Correct the path, or extract it again.", path, line)


def _parse(text: str, next_id: int, path: StrPath, line: int) -> Segment:
    if not _START.match(text):
        return Segment(next_id, " ".join(split_words(text)))
    match = _SEG.fullmatch(text)
    if match is None:
        raise InputError('the tag is not closed. Write <seg grammar="FILE" id="N"> words </seg>', path, line)
    attributes = {name: "".join(value) for name, *value in _ATTRIBUTE.findall(match[1])}
    number = attributes.get("id", str(next_id))
    if not re.fullmatch(r"[0-9]{1,18}", number):
        raise InputError(f"the id '{number}' is not a number. Number the sentences from 0.", path, line)
    grammars = [
        _find_grammar(value, path, line)
        for name, value in attributes.items()
        if re.fullmatch(r"grammar\d*", name)
    ]
    return Segment(int(number), " ".join(split_words(match[2])), tuple(grammars), match[3].rstrip())


def read_segments(path: StrPath) -> list[Segment]:
    """One segment for every line, blank ones included. Every grammar that is named must exist."""
    segments: list[Segment] = []
    for line, text in enumerate(iter_decoder_input(path), 1):
        segments.append(_parse(text, segments[-1].id + 1 if segments else 0, path, line))
    return segments


def refuse_references(segments: Sequence[Segment], path: StrPath, cure: str) -> None:
    """cdec's scripts write `source ||| reference`. Translating such lines would copy the references out."""
    lines = [line for line, segment in enumerate(segments, 1) if segment.text]
    if lines and all(" ||| " in segments[line - 1].text for line in lines):
        raise InputError(f"has references after |||. {cure}", path, lines[0])


def require_grammars(segments: Sequence[Segment], path: StrPath | None = None) -> None:
    """Where there is no shared grammar, a sentence without its own would be copied untranslated."""
    for line, segment in enumerate(segments, 1):
        if segment.text and not segment.has_rules:
            which = "this line" if path else f"line {line} of the input"
            message = f'{which} names no grammar, though others do. Write <seg grammar="FILE"> words </seg>'
            raise InputError(message, path, line)


def format_segment(segment: Segment) -> str:
    """The <seg> line, as cdec reads it."""
    attributes = []
    for index, grammar in enumerate(segment.grammars):
        if re.search(r'[">\n]', str(grammar)):
            raise InputError("cdec cannot read a path with a quote or '>'. Choose another name.", grammar)
        attributes.append(f'grammar{index or ""}="{grammar}"')
    attributes.append(f'id="{segment.id}"')
    return f"<seg {' '.join(attributes)}> {segment.text} </seg>{segment.trailer}"
