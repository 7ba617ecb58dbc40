"""Reading outputs and references, and noticing when the two are not written alike."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from mtfeat.comparison.summary import listing
from mtfeat.errors import InputError
from mtfeat.text.escapes import unescape
from mtfeat.textio import read_lines

_SUBWORDS = re.compile(r"@@(?: |$)|▁")
_SPACED_STOP = re.compile(r"\w [.,](?: |$)")
_ATTACHED_STOP = re.compile(r"\w[.,](?: |$)")
_KBEST = re.compile(r"\s*\d+ \|\|\| .*\|\|\|")
_SAMPLE = 500  # lines of each file that decide its style
_EXCERPT = 60


def _first_blank(lines: Sequence[str]) -> int | None:
    return next((number for number, line in enumerate(lines, 1) if not line.strip()), None)


def _unequal(texts: Mapping[str, list[str]], path: str, reference: str) -> InputError:
    message = f"has {len(texts[path])} lines, but {reference} has {len(texts[reference])}."
    longer = max(path, reference, key=lambda name: len(texts[name]))
    if texts[path] and _KBEST.match(texts[path][0]):
        return InputError(f"{message} It looks like a k-best list. Give one translation a line.", path)
    if (blank := _first_blank(texts[longer])) is not None:
        message += f" Blank lines count, and the first in {longer} is line {blank}."
    return InputError(f"{message} Line i of each must be the same sentence.", path)


def read_parallel(paths: Iterable[str]) -> dict[str, list[str]]:
    """The lines of each file, read once. All must have as many as the first."""
    texts = {path: read_lines(path) for path in dict.fromkeys(paths)}
    first = next(iter(texts))
    for path, lines in texts.items():
        if len(lines) != len(texts[first]):
            raise _unequal(texts, path, first)
    if not any(map(str.strip, texts[first])):
        raise InputError("has no text. Give the reference translations, one a line.", first)
    return texts


def _escaped(line: str) -> bool:
    return unescape(line) != line


def _tokenised(line: str) -> bool:
    return len(_SPACED_STOP.findall(line)) > len(_ATTACHED_STOP.findall(line))


def _decomposed(line: str) -> bool:
    return not unicodedata.is_normalized("NFC", line)


@dataclass(frozen=True)
class _Style:
    name: str
    shown_by: Callable[[str], object]
    least: float  # the share of lines above which a file has this style
    output_cure: str = "add --detokenize LANG"
    reference_cure: str = "give the raw references"

    def example(self, lines: Sequence[str], others: Sequence[str]) -> int | None:
        """If `lines` have this style and `others` lack it, the index of a line that shows it."""
        sample = range(0, len(lines), -(-len(lines) // _SAMPLE))
        marked = [
            index for index in sample if self.shown_by(lines[index]) and not self.shown_by(others[index])
        ]
        shared = sum(bool(self.shown_by(others[index])) for index in sample)
        if len(marked) <= self.least * len(sample) or len(marked) < 5 * shared:
            return None
        return min(marked, key=lambda index: len(lines[index]) > _EXCERPT)


_STYLES = (
    _Style("split into subwords", _SUBWORDS.search, 0.05),
    _Style("tokenised", _tokenised, 0.3),
    _Style("escaped", _escaped, 0.02),
    _Style("in decomposed Unicode (NFD)", _decomposed, 0.05, *["convert it with uconv -x nfc"] * 2),
)
_LOWERCASED = _Style("lowercased", str.islower, 0.5, *["add --lowercase"] * 2)


def _excerpt(line: str) -> str:
    return '"' + (line if len(line) <= _EXCERPT else "..." + line[-_EXCERPT:]) + '"'


def _mismatch(output: Sequence[str], reference: Sequence[str], styles: Sequence[_Style]) -> str | None:
    faults, cures = [], []
    examples: list[int] = []
    for side, marked, plain in (("output", output, reference), ("reference", reference, output)):
        found = {style: index for style in styles if (index := style.example(marked, plain)) is not None}
        if found:
            faults.append(f"only the {side} is {listing(style.name for style in found)}")
            cures += [style.output_cure if side == "output" else style.reference_cure for style in found]
            examples += found.values()
    if not faults:
        return None
    index = examples[0]
    return (
        f"{', and '.join(faults)}, which lowers the scores. Line {index + 1} is {_excerpt(output[index])} "
        f"against {_excerpt(reference[index])}. To fix it, {listing(dict.fromkeys(cures))}."
    )


def style_warning(outputs: Mapping[str, list[str]], reference: Sequence[str], lowercase: bool) -> str | None:
    """One warning for all the outputs that are not written as the reference is."""
    styles = _STYLES if lowercase else (*_STYLES, _LOWERCASED)
    unlike = {
        path: found for path, lines in outputs.items() if (found := _mismatch(lines, reference, styles))
    }
    if not unlike:
        return None
    path, *others = unlike
    return f"{path}{f' (and {len(others)} more)' if others else ''}: {unlike[path]}"


def blank_warning(references: Mapping[str, list[str]], output: Sequence[str]) -> str | None:
    """A reference that is blank where there is a translation has probably slipped."""
    for path, lines in references.items():
        blank = [index for index, line in enumerate(lines) if not line.strip() and output[index].strip()]
        if blank:
            return (
                f"{path}: blank on {len(blank)} of {len(lines)} lines that have a translation, first on line "
                f"{blank[0] + 1}. They are scored as empty references; check that the lines have not slipped."
            )
    return None
