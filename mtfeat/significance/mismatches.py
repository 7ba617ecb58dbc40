"""Finding faults in outputs and references that would make their scores wrong.

Examples are markup left in the lines, many blank lines, lines out of step, and a difference in *style*: only
one side is tokenised, escaped, lowercased or split into subwords.
"""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from mtfeat.metrics.base import Metric
from mtfeat.significance.inputs import holds_numbers
from mtfeat.significance.line_order import ReferenceIndex
from mtfeat.significance.wording import listing
from mtfeat.text.escapes import unescape

Files: TypeAlias = Sequence[tuple[str, Sequence[str]]]  # each text's path and lines

_SUBWORDS = re.compile(r"@@(?: |$)|▁")
_SPACED_PUNCTUATION = re.compile(r"\w [.,](?: |$)")
_ATTACHED_PUNCTUATION = re.compile(r"\w[.,](?: |$)")
# These are no part of a translation, if they are on most lines.
_MARKUP = {
    "a <seg> tag": re.compile(r"<seg[\s>]").search,
    "Moses's spans, such as |0-1|": re.compile(r" \|\d+-\d+[|,]").search,
    "factors, such as word|tag": re.compile(r"\s*(?:[^\s|]+\|\S+(?:\s+|$))+").fullmatch,
    "a token such as </s> or a language tag": re.compile(
        r"</?s>|<pad>|^\s*(?:__\w+__|>>\w+<<|[a-z]{3}_[A-Z][a-z]{3}\b)"
    ).search,
}
_MARKUP_SHARE = 0.8  # "most lines" are more than this share of them
_MAX_BLANK_SHARE = 0.05  # a decoder may give up on a few sentences; with more, it has failed
_SAMPLED_LINES = 500  # of each file, which decide its style
_MIN_STYLE_RATIO = 5  # one side must show a style this many times as often as the other
_EXCERPT_CHARACTERS = 60
_DETOKENIZE = "add --detokenize LANG"
_NORMALIZE = "convert it with uconv -x nfc"


def _is_escaped(line: str) -> bool:
    return unescape(line) != line


def _is_tokenised(line: str) -> bool:
    return len(_SPACED_PUNCTUATION.findall(line)) > len(_ATTACHED_PUNCTUATION.findall(line))


def _is_decomposed(line: str) -> bool:
    return not unicodedata.is_normalized("NFC", line)


def _sampled_indices(lines: Sequence[str]) -> range:
    return range(0, len(lines), math.ceil(len(lines) / _SAMPLED_LINES))


@dataclass(frozen=True)
class _Style:
    """A way of writing text that lowers the scores if only one side has it."""

    name: str
    is_in: Callable[[str], object]
    min_share: float  # the share of lines above which a file has this style
    output_cure: str = _DETOKENIZE
    reference_cure: str = "give the raw references"

    def example(self, lines: Sequence[str], others: Sequence[str]) -> int | None:
        """If `lines` have this style and `others` lack it, return the index of a line that shows it."""
        sample = _sampled_indices(lines)
        in_others = {index for index in sample if self.is_in(others[index])}
        only_here = [index for index in sample if index not in in_others and self.is_in(lines[index])]
        if len(only_here) <= self.min_share * len(sample):
            return None
        if len(only_here) < _MIN_STYLE_RATIO * len(in_others):
            return None
        short = (index for index in only_here if len(lines[index]) <= _EXCERPT_CHARACTERS)
        return next(short, only_here[0])


_STYLES = (
    _Style("split into subwords", _SUBWORDS.search, 0.05),
    _Style("tokenised", _is_tokenised, 0.3),
    _Style("escaped", _is_escaped, 0.02),
    _Style("in decomposed Unicode (NFD)", _is_decomposed, 0.05, _NORMALIZE, _NORMALIZE),
)
_LOWERCASED = _Style("lowercased", str.islower, 0.5, "add --lowercase", "add --lowercase")


def _styles(lowercase: bool, can_detokenize: bool) -> list[_Style]:
    styles = []
    for style in _STYLES:
        if style.output_cure == _DETOKENIZE and not can_detokenize:
            style = replace(style, output_cure="give outputs and references that are written alike")
        styles.append(style)
    if not lowercase:
        styles.append(_LOWERCASED)
    return styles


def _excerpt(line: str) -> str:
    if len(line) > _EXCERPT_CHARACTERS:
        line = "..." + line[-_EXCERPT_CHARACTERS:]
    return f'"{line}"'


def _style_fault(output: Sequence[str], reference: Sequence[str], styles: Sequence[_Style]) -> str | None:
    faults = []
    cures = []
    examples = []
    for side, lines, others in (("output", output, reference), ("reference", reference, output)):
        names = []
        for style in styles:
            example = style.example(lines, others)
            if example is not None:
                names.append(style.name)
                cures.append(style.output_cure if side == "output" else style.reference_cure)
                examples.append(example)
        if names:
            faults.append(f"only the {side} is {listing(names)}")
    if not faults:
        return None
    index = examples[0]
    return (
        f"{', and '.join(faults)}, which lowers the scores. Line {index + 1} is {_excerpt(output[index])} "
        f"against {_excerpt(reference[index])}. To fix it, {listing(dict.fromkeys(cures))}."
    )


def _markup_fault(lines: Sequence[str]) -> str | None:
    sample = [lines[index] for index in _sampled_indices(lines) if lines[index].strip()]
    for name, is_in in _MARKUP.items():
        marked = sum(1 for line in sample if is_in(line))
        if marked > _MARKUP_SHARE * len(sample):
            which = "each" if marked == len(sample) else "nearly every"
            return f"{which} line has {name}, which would count as words. Give the translations alone."
    return None


def _blank_lines(lines: Sequence[str], others: Sequence[str]) -> list[int]:
    """Return the numbers, from 1, of the lines that are blank where `others` are not."""
    pairs = enumerate(zip(lines, others, strict=True), 1)
    return [number for number, (line, other) in pairs if not line.strip() and other.strip()]


def _numbers_fault(reference: Sequence[str]) -> str | None:
    if not holds_numbers(reference):
        return None
    return "holds numbers, not translations. To compare sentence scores, add --scores and leave out --ref."


def _are_many(blank: Sequence[int], lines: Sequence[str]) -> bool:
    return len(blank) > max(1, _MAX_BLANK_SHARE * len(lines))


def _blank_reference_fault(references: Files, output: Sequence[str]) -> str | None:
    by_sentence = zip(*(lines for _, lines in references), strict=True)
    blank = _blank_lines(list(map("".join, by_sentence)), output)
    if not _are_many(blank, output):
        return None
    return (
        f"{len(blank)} of {len(output)} lines have a translation but no reference, first line {blank[0]}, so "
        "all their words would count as errors. Give whole references, or remove those lines from every file."
    )


def _blank_output_fault(output: Sequence[str], reference: Sequence[str]) -> str | None:
    blank = _blank_lines(output, reference)
    has_text = any(map(str.strip, output))
    if has_text and not _are_many(blank, output):
        return None
    where = ""
    if has_text:
        where = f" on {len(blank)} of {len(output)} lines, first on line {blank[0]}"
    return f"the output is blank{where}. Check that the decoder ran to the end."


def _blank_reference_warning(reference: Sequence[str], output: Sequence[str]) -> str | None:
    blank = _blank_lines(reference, output)
    if not blank:
        return None
    return (
        f"blank on {len(blank)} of {len(reference)} lines that have a translation, first on line "
        f"{blank[0]}. They are scored as empty references, as sacrebleu scores them."
    )


def _merged(faults: Iterable[tuple[str, str | None]]) -> list[str]:
    """Turn each file's fault, or None, into at most one message: the first fault, and a count of the rest."""
    by_path = {path: fault for path, fault in faults if fault}
    if not by_path:
        return []
    path, fault = next(iter(by_path.items()))
    more = f" (and {len(by_path) - 1} more)" if len(by_path) > 1 else ""
    return [f"{path}{more}: {fault}"]


def find(
    references: Files, outputs: Files, metrics: Sequence[Metric], lowercase: bool, can_detokenize: bool = True
) -> list[str]:
    """Return the faults that would make the scores wrong, each with its cure.

    An output gets only its gravest, since one fault looks like several.
    """
    reference_path, reference = references[0]
    faults = _merged((path, _markup_fault(lines)) for path, lines in references)
    faults += _merged((path, _numbers_fault(lines)) for path, lines in references)
    translations = [lines for _, lines in outputs]
    faults += _merged([(reference_path, _blank_reference_fault(references, translations[0]))])
    faults += filter(None, (metric.fault(translations, reference) for metric in metrics))
    styles = _styles(lowercase, can_detokenize)
    checks: list[Callable[[Sequence[str]], str | None]] = [
        lambda lines: _blank_output_fault(lines, reference),
        _markup_fault,
        ReferenceIndex(reference).fault,
        lambda lines: _style_fault(lines, reference, styles),
    ]
    for check in checks:
        found = [(path, check(lines)) for path, lines in outputs]
        faults += _merged(found)
        # Only the outputs that pass go on to the next check.
        outputs = [output for output, (_, fault) in zip(outputs, found, strict=True) if not fault]
    return faults


def find_warnings(references: Files, outputs: Files, metrics: Sequence[Metric]) -> list[str]:
    """Return what the user should know, though it leaves the scores right."""
    _, reference = references[0]
    translations = [lines for _, lines in outputs]
    warnings = _merged((path, _blank_reference_warning(lines, translations[0])) for path, lines in references)
    warnings += filter(None, (metric.speed_warning(translations, reference) for metric in metrics))
    return warnings
