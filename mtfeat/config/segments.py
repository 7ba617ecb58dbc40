"""Decoder input: plain sentences, or cdec's lines that name a grammar for each.

<seg grammar="dev/grammar.7.gz" id="7"> the words </seg> ||| an optional reference
"""

from __future__ import annotations

import itertools
import logging
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.config.paths import NOT_UTF8, follow_move, locate
from mtfeat.errors import InputError
from mtfeat.rules.grammar_files import grammar_name
from mtfeat.rules.store import StoredRules
from mtfeat.text.marks import unmark
from mtfeat.text.sentences import iter_decoder_input
from mtfeat.textio import StrPath, iter_lines, split_words, write_lines

logger = logging.getLogger(__name__)

INPUT_NAME = "input.sgm"  # the <seg> lines that mtfeat writes into a folder of grammars
MAX_SENTENCE_WORDS = 1000
_MAX_NAME_BYTES = 255  # of a file; the system raises an error for a longer name

_START = re.compile(r"\s*<seg[\s>]")
# The opening tag, whose group is its attributes; then the words, and whatever follows the closing tag.
_TAG = r"""\s*<seg((?:"[^"]*"|'[^']*'|[^>"'])*)>"""
_SEG = re.compile(_TAG + r"(.*?)</seg>(\s*\|\|\|.*|(?!.*</seg>).*)", re.DOTALL)  # </seg> may be a word too
# A lattice in PLF, such as ((('a',1.0,1),),), alone or after |||.
_LATTICE = re.compile(r"(^|\|\|\|)\s*\(\(\('.*\)[, ]*\)[, ]*\)")
_UNWRITABLE = re.compile(f'[">\\n{NOT_UTF8}]')  # what a path in a <seg> tag cannot hold
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")


@dataclass(frozen=True)
class Segment:
    """One input sentence."""

    id: int
    text: str
    grammars: tuple[Path, ...] = ()
    trailer: str = ""  # what follows </seg>; cdec's tuning scripts keep references there
    stored: StoredRules | None = None  # its rules in a store, in place of `grammars`
    markup: tuple[tuple[int, str], ...] = ()  # Moses's XML tags, as (number of words before it, tag)
    attributes: tuple[tuple[str, str | Path], ...] = ()  # other <seg> attributes, such as src_tree

    @property
    def has_rules(self) -> bool:
        return bool(self.grammars or self.stored)

    @property
    def words(self) -> list[str]:
        return split_words(self.text)

    @property
    def line(self) -> str:
        """The words with their markup."""
        words = self.words if self.markup else [self.text]
        for position, tag in reversed(self.markup):
            words.insert(position, tag)
        return " ".join(words)

    def without_markup(self, tag: re.Pattern[str]) -> Segment:
        """Return a copy with the matches of `tag`, which is one group, moved from its text to its markup."""
        words: list[str] = []
        markup = []
        for index, part in enumerate(tag.split(self.line)):
            if index % 2:  # `split` alternates between text and tags
                markup.append((len(words), part))
            else:
                words += split_words(part)
        return replace(self, text=" ".join(words), markup=tuple(markup))


def named_grammars(segments: Iterable[Segment]) -> list[Path]:
    """List the grammar files that the segments name, in order."""
    return list(itertools.chain.from_iterable(segment.grammars for segment in segments))


def has_marks(segments: Sequence[Segment]) -> bool:
    """Tell whether words are marked with their position, as span-specific features need."""
    return any(unmark(segment.text) != segment.text for segment in segments)


def refuse_unmarked(segments: Sequence[Segment], folder: Path) -> None:
    """Refuse input that lacks the position marks of the folder's rules.

    Without them, each repeat of a word would get the values of its first occurrence.
    """
    listed = folder / INPUT_NAME
    if not listed.is_file():
        return
    matches = filter(None, map(_SEG.fullmatch, iter_lines(listed)))
    texts = (" ".join(split_words(match[2])) for match in matches)
    # The marked sentences, as they would be without their marks.
    bare = {(number, unmark(text)) for number, text in enumerate(texts) if unmark(text) != text}
    if any((segment.id, segment.text) in bare for segment in segments):
        message = "these rules are span-specific, so they need marked words. Give this file as the text."
        raise InputError(message, listed)


def _find_grammar(name: str, path: StrPath, line: int) -> Path:
    grammar = follow_move(locate(name, path), path, own=Path(path).name == INPUT_NAME)
    if grammar.is_file():
        return grammar
    raise InputError(f"the grammar {name} does not exist. Correct the path, or extract it again.", path, line)


def _file_or_text(value: str, path: StrPath) -> str | Path:
    """Return an attribute's value as a path if it names a file, and else as it is."""
    file = locate(value, path) if len(os.fsencode(value)) <= _MAX_NAME_BYTES else Path()
    return file if file.is_file() and not _UNWRITABLE.search(str(file)) else value


def parse_segment(text: str, next_id: int, path: StrPath, line: int) -> Segment:
    """Parse one line of input. It gets the id `next_id` unless it has its own."""
    if _LATTICE.search(re.sub(f"^{_TAG}", "", text)):
        raise InputError(
            "this is a lattice, which mtfeat does not support. Give a plain sentence.", path, line
        )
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
    rest = tuple(
        (name, _file_or_text(value, path))
        for name, value in attributes.items()
        if not re.fullmatch(r"id|grammar\d*", name)
    )
    text = " ".join(split_words(match[2]))
    return Segment(int(number), text, tuple(grammars), match[3].rstrip(), attributes=rest)


def read_segments(path: StrPath) -> list[Segment]:
    """Read one segment from every line, blank ones included. Every grammar that is named must exist."""
    segments: list[Segment] = []
    for line, text in enumerate(iter_decoder_input(path), 1):
        next_id = segments[-1].id + 1 if segments else 0
        segments.append(parse_segment(text, next_id, path, line))
    _refuse_other_sentences(segments, path)
    return segments


def _refuse_other_sentences(segments: Sequence[Segment], path: StrPath) -> None:
    """Refuse a sentence whose grammar was made for another one, as the input.sgm beside it shows."""
    folder = next((segment.grammars[0].parent for segment in segments if segment.grammars), None)
    if folder is None:
        return
    listed = folder / INPUT_NAME
    if not listed.is_file() or listed.resolve() == Path(path).resolve():
        return
    made_for = {}
    for match in filter(None, map(_SEG.fullmatch, iter_lines(listed))):
        for name, *value in _ATTRIBUTE.findall(match[1]):
            if name == "grammar":
                made_for[folder / Path("".join(value)).name] = split_words(match[2])
    for line, segment in enumerate(segments, 1):
        if segment.grammars and made_for.get(segment.grammars[0], segment.words) != segment.words:
            message = f"{segment.grammars[0]} was made for another sentence. Give the {INPUT_NAME} beside it."
            raise InputError(message, path, line)


def _has_references(segments: Sequence[Segment]) -> bool:
    """Tell whether most lines are `source ||| reference`, as in cdec's scripts. Else the bars are a word."""
    sentences = [segment.words for segment in segments if segment.text]
    return sum("|||" in words for words in sentences) > len(sentences) / 2


def drop_references(segments: Sequence[Segment], path: StrPath) -> list[Segment]:
    """Keep the source side of `source ||| reference` lines. A file that mixes both kinds is refused."""
    if not _has_references(segments):
        return list(segments)
    sources = []
    for line, segment in enumerate(segments, 1):
        words = segment.words
        if words and "|||" not in words:
            message = "this line has no reference after |||, though most have. Give the source side alone."
            raise InputError(message, path, line)
        source_words = itertools.takewhile(lambda word: word != "|||", words)
        sources.append(replace(segment, text=" ".join(source_words)))
    logger.info("What follows ||| in each line of %s is a reference, and is not translated.", path)
    return sources


def refuse_references(segments: Sequence[Segment], path: StrPath, cure: str) -> None:
    """Refuse lines with references, which would be passed through to the translations."""
    if _has_references(segments):
        line = next(line for line, segment in enumerate(segments, 1) if "|||" in segment.words)
        raise InputError(f"has references after |||. {cure}", path, line)


def refuse_overlong(segment: Segment, path: StrPath, line: int) -> None:
    """Refuse a line of a user's file that no decoder would take, before any work is spent on it."""
    if len(segment.words) > MAX_SENTENCE_WORDS:
        message = f"the line has over {MAX_SENTENCE_WORDS:,} words. Split it into sentences."
        raise InputError(message, path, line)


def require_grammars(segments: Sequence[Segment], path: StrPath | None = None) -> None:
    """Refuse a sentence without a grammar, which would be passed through untranslated."""
    for line, segment in enumerate(segments, 1):
        if segment.text and not segment.has_rules:
            which = "this line" if path else f"line {line} of the input"
            message = f'{which} names no grammar, though others do. Write <seg grammar="FILE"> words </seg>'
            raise InputError(message, path, line)


def format_segment(segment: Segment) -> str:
    """Return the <seg> line as cdec reads it.

    Where the line cannot hold a grammar's path it has only the file's name, and must be saved beside it.
    """
    attributes = []
    for index, grammar in enumerate(segment.grammars):
        if _UNWRITABLE.search(grammar.name):
            raise InputError("cdec cannot read a name with a quote or '>'. Choose another.", grammar)
        written = grammar.name if _UNWRITABLE.search(str(grammar)) else grammar
        attributes.append(f'grammar{index or ""}="{written}"')
    for name, value in [("id", str(segment.id)), *segment.attributes]:
        attributes.append(f"{name}='{value}'" if '"' in str(value) else f'{name}="{value}"')
    return f"<seg {' '.join(attributes)}> {segment.line} </seg>{segment.trailer}"


def write_input(segments: Sequence[Segment], numbers: Sequence[int], folder: Path, destination: Path) -> Path:
    """Write <seg> lines for the grammars in `folder`, which will be at `destination`. Return the path."""
    moved = []
    for segment, number in zip(segments, numbers, strict=True):
        moved.append(replace(segment, grammars=(destination / grammar_name(number),)))
    write_lines(folder / INPUT_NAME, map(format_segment, moved))
    return destination / INPUT_NAME
