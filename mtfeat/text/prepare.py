"""Raw text to the tokens that a system is trained on, and translations back to text for scoring."""

from __future__ import annotations

import functools
import logging
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from mtfeat import progress
from mtfeat.cache import added_field
from mtfeat.errors import InputError
from mtfeat.parallel import map_processes
from mtfeat.text.detokenizing import WITHOUT_SPACES, detokenize
from mtfeat.text.escapes import escape, unescape
from mtfeat.text.fast_moses import moses_normalizer
from mtfeat.text.kept_spaces import with_kept_spaces
from mtfeat.text.languages import language_code, lowercase
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.parallel_files import check_paths, chunks, iter_parallel
from mtfeat.text.segmenting import SegmenterName, join_words, line_segmenter, segmenter_for
from mtfeat.text.subwords import Subwords, join_lines
from mtfeat.text.tokenizing import tokenizer
from mtfeat.text.unspaced import SAMPLED_LINES, is_segmented, is_unsegmented
from mtfeat.textio import StrPath, split_words, write_together

logger = logging.getLogger(__name__)

MAX_WORDS = 80
# Moses's escapes: anywhere; as its tokeniser spaces them; and the characters that they stand for.
_ESCAPED = re.compile(r"&(?:apos|quot|#124|#91|#93);")
_ESCAPED_TOKEN = re.compile(r"(?<!\S)&(?:quot|#124|#91|#93);(?!\S)| &apos;|&apos; ")
_UNESCAPED = re.compile(r"""['"|\[\]]""")
_FINAL_STOP = re.compile(r"[^ .]\.")  # a line's last two characters, if its full stop is still on a word
_SPACE_IN_NUMBER = re.compile(r"(?<=\d)\xa0(?=\d)")  # Moses's normaliser makes it a decimal mark
_EARLY_CHECK_LINES = 10_000  # a large corpus is refused here, and not only at its end
# Soft hyphens, zero-width spaces, word joiners, direction marks and stray BOMs would each become a token.
_UNSEEN = {**dict.fromkeys("\u00ad\u200b\u2060\u200e\u200f\ufeff", ""), "\r": " "}
_WITHOUT_FULL_STOPS = ("bo", "dz", "ja", "km", "my")  # these end a sentence with another mark
SPACED_BY_ZERO_WIDTH = ("km", "lo", "my", "th")  # here the zero-width space stands between words


@dataclass(frozen=True)
class Preparation:
    """How one language's text is prepared. Decoders' special characters are always escaped."""

    language: str = "en"
    normalize: bool = True
    tokenize: bool = True
    lowercase: bool = True
    segmenter: SegmenterName | None = added_field(None)
    split_final_stop: bool = added_field(False)  # even from an abbreviation, as the current Moses does

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", language_code(self.language))

    @property
    def keeps_spaces(self) -> bool:
        """Whether a space becomes a token. Otherwise it only parts words, as it does in other languages."""
        return self.tokenize and not self.normalize and self.language in WITHOUT_SPACES


@dataclass(frozen=True)
class PreparationSummary:
    read: int
    written: int
    dropped: Sequence[int] = ()  # the numbers of those lines, from 1


@functools.cache
def line_preparer(preparation: Preparation) -> Callable[[str], str]:
    """Return the function that prepares one line."""
    from sacremoses.corpus import NonbreakingPrefixes

    language = preparation.language
    normalize = moses_normalizer(language)
    tokenize = tokenizer(language)
    segment = None if preparation.segmenter is None else line_segmenter(preparation.segmenter)
    keeps_word_marks = language in SPACED_BY_ZERO_WIDTH and segment is None
    unseen = _UNSEEN | ({"\u200b": " "} if keeps_word_marks else {})
    has_abbreviations = language in NonbreakingPrefixes().available_langs
    if preparation.tokenize and not has_abbreviations and language not in _WITHOUT_FULL_STOPS:
        logger.warning("the tokeniser has no abbreviations for '%s', and uses English ones.", language)

    def prepare(line: str) -> str:
        if preparation.normalize:
            for character, replacement in unseen.items():
                line = line.replace(character, replacement)
            line = unicodedata.normalize("NFC", line)
            if "\xa0" in line:
                line = _SPACE_IN_NUMBER.sub(" ", line)
            line = normalize(line)
        segmented = line if segment is None else segment(line)
        # Tokenised text may be escaped already, and must not be escaped twice.
        tokens = tokenize(segmented) if preparation.tokenize else " ".join(unescape(segmented).split())
        if preparation.tokenize and preparation.split_final_stop and _FINAL_STOP.fullmatch(tokens[-2:]):
            tokens = f"{tokens[:-1]} ."
        if preparation.keeps_spaces:
            tokens = with_kept_spaces(tokens, line, language)
        return escape(lowercase(tokens, language) if preparation.lowercase else tokens)

    return prepare


def prepare_text(
    input: StrPath, output: StrPath, preparation: Preparation, *, jobs: int | None = None
) -> PreparationSummary:
    """Prepare one file and keep every line, as dev and test sets need."""
    return prepare_corpus([input], [output], [preparation], max_words=None, jobs=jobs)


def prepare_corpus(
    inputs: Sequence[StrPath],
    outputs: Sequence[StrPath],
    preparations: Sequence[Preparation],
    *,
    max_words: int | None = MAX_WORDS,
    keep_segmentation: bool = False,
    jobs: int | None = None,
) -> PreparationSummary:
    """Prepare files whose lines correspond.

    A line that is empty or over `max_words` in any file is dropped from all. None keeps every line.
    With `keep_segmentation`, a file that has spaces between its words already gets no segmenter.
    """
    if not len(inputs) == len(outputs) == len(preparations):
        raise InputError(
            f"there are {len(inputs)} inputs, {len(outputs)} outputs and {len(preparations)} languages. "
            "Give an output and a language for each input."
        )
    check_paths(inputs, outputs)
    raw_rows = _raw_rows(inputs, preparations)
    if keep_segmentation and any(each.segmenter for each in preparations):
        first = list(islice(raw_rows, SAMPLED_LINES))
        raw_rows = chain(first, raw_rows)
        preparations = list(preparations)
        for side, preparation in enumerate(preparations):
            if is_segmented([row[side] for row in first]):
                preparations[side] = replace(preparation, segmenter=None)
    preparers = [line_preparer(preparation) for preparation in preparations]

    def prepare_row(row: tuple[str, ...]) -> list[str]:
        return [prepare(line) for prepare, line in zip(preparers, row, strict=True)]

    def work(rows: list[tuple[str, ...]]) -> list[list[str]]:
        return list(map(prepare_row, rows))

    empty = FlawedLines("the line is empty, and was dropped" if max_words else "the line is empty")
    too_long = FlawedLines(f"the line has over {max_words} words, and was dropped")

    def keep(row: Sequence[str], number: int) -> bool:
        for path, line in zip(inputs, row, strict=True):
            if not line:
                empty.add(path, number)
                return not max_words
            if max_words and line.count(" ") >= max_words:
                too_long.add(path, number)
                return False
        return True

    read = 0
    written = 0
    dropped = []
    with write_together(outputs) as streams, progress.task("Preparing lines") as advance:
        for rows in map_processes(work, chunks(raw_rows), jobs):
            kept = []
            for number, row in enumerate(rows, read + 1):
                if keep(row, number):
                    kept.append(row)
                else:
                    dropped.append(number)
            for side, stream in enumerate(streams):
                stream.write("".join(f"{row[side]}\n" for row in kept).encode())
            read += len(rows)
            written += len(kept)
            advance(len(rows))
        empty.warn()
        too_long.warn()
        if not written:
            raise InputError("no line is left to write. Check the text and --max-words.", inputs[0])
    return PreparationSummary(read, written, tuple(dropped))


class _EscapeCheck:
    """A check for text that Moses has tokenised already, whose escapes tokenising would split up.

    Raw text may have a few such entities too, but it also has bare quotes or brackets.
    """

    def __init__(self, path: StrPath) -> None:
        self._path = path
        self.escaped = FlawedLines(
            "an HTML entity such as &quot; is tokenised as it is written, as Moses does"
        )
        self._tokenised_lines: list[int] = []
        self._is_raw = False

    def add(self, line: str, number: int) -> None:
        self._is_raw = self._is_raw or bool(_UNESCAPED.search(line))
        if "&" in line and _ESCAPED.search(line):
            self.escaped.add(self._path, number)
            if not self._is_raw and _ESCAPED_TOKEN.search(line):
                self._tokenised_lines.append(number)

    def refuse_tokenised(self) -> None:
        if not self._is_raw and len(self._tokenised_lines) > self.escaped.count / 2:
            message = (
                "this text is tokenised and escaped already, and its escapes would be split up. "
                "Give --no-tokenize, or in an experiment tokenize = false under [prepare]."
            )
            raise InputError(message, self._path, self._tokenised_lines[0])


def _raw_rows(inputs: Sequence[StrPath], preparations: Sequence[Preparation]) -> Iterator[tuple[str, ...]]:
    """Yield line i of each input, for each i, and refuse an input that would be tokenised twice."""
    checks = {side: _EscapeCheck(inputs[side]) for side, each in enumerate(preparations) if each.tokenize}
    languages = [each.language for each in preparations]
    for number, row in enumerate(iter_parallel(inputs, languages), 1):
        for side, check in checks.items():
            check.add(row[side], number)
            if number == _EARLY_CHECK_LINES:
                check.refuse_tokenised()
        yield row
    for check in checks.values():
        check.refuse_tokenised()
        check.escaped.warn()


@functools.cache
def _restorer(language: str) -> Callable[[str], str]:
    code = language_code(language)

    @functools.lru_cache(1 << 14)  # the runs of one system share many lines
    def restore(line: str) -> str:
        return detokenize(split_words(unescape(line)), code)

    return restore


def restore_lines(
    lines: Iterable[str], language: str, subwords: str = "auto", path: StrPath | None = None
) -> Iterator[str]:
    """Join pieces, unescape and detokenise. Case is not restored: score lowercased output without it."""
    return map(_restorer(language), join_lines(lines, subwords, path))


def restore_text(lines: Iterable[str], language: str, subwords: str, path: StrPath) -> Iterator[str]:
    """Do as `restore_lines` does, for text of unknown origin. Its first lines show if it is segmented."""
    words = join_lines(lines, subwords, path)
    segmenter = segmenter_for(language_code(language))
    if segmenter is not None:
        first = list(islice(words, SAMPLED_LINES))
        words = chain(first, words)
        if not is_unsegmented(first):
            words = (join_words(line, segmenter.name) for line in words)
    return restore_lines(words, language, Subwords.NONE)
