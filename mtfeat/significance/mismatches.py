"""Noticing when outputs and references are not translations of the same lines, written alike."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from mtfeat.metrics.base import Metric
from mtfeat.report.summary import listing
from mtfeat.significance.inputs import holds_numbers
from mtfeat.significance.out_of_step import ReferenceIndex
from mtfeat.text.escapes import unescape

Files: TypeAlias = Sequence[tuple[str, Sequence[str]]]  # each text's path and lines

_SUBWORDS = re.compile(r"@@(?: |$)|▁")
_SPACED_STOP = re.compile(r"\w [.,](?: |$)")
_ATTACHED_STOP = re.compile(r"\w[.,](?: |$)")
# What is no part of a translation, though it is on most lines.
_MARKUP = {
    "a tab": re.compile(r"\S.*\t.*\S").search,
    "columns between |||": re.compile(r"\|\|\|").search,
    "a JSON object": re.compile(r'\s*\{\s*".*\}\s*').fullmatch,
    "a <seg> tag": re.compile(r"<seg[\s>]").search,
    "Moses's spans, such as |0-1|": re.compile(r" \|\d+-\d+[|,]").search,
    "factors, such as word|tag": re.compile(r"\s*(?:[^\s|]+\|\S+(?:\s+|$))+").fullmatch,
    "a token such as </s> or a language tag": re.compile(
        r"</?s>|<pad>|^\s*(?:__\w+__|>>\w+<<|[a-z]{3}_[A-Z][a-z]{3}\b)"
    ).search,
}
_SAMPLE = 500  # lines of each file that decide its style
_EXCERPT = 60
_DETOKENIZE = "add --detokenize LANG"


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
    output_cure: str = _DETOKENIZE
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


def _markup(lines: Sequence[str], cure: str) -> str | None:
    filled = [line for line in lines[:: len(lines) // _SAMPLE + 1] if line.strip()]
    for name, found in _MARKUP.items():
        if (count := sum(map(bool, map(found, filled)))) > 0.8 * len(filled):
            which = "each" if count == len(filled) else "nearly every"
            return f"{which} line has {name}, and is scored whole. {cure}"
    return None


def _blank_lines(lines: Sequence[str], others: Sequence[str]) -> list[int]:
    pairs = enumerate(zip(lines, others, strict=True), 1)
    return [number for number, (line, other) in pairs if not line.strip() and other.strip()]


def _reference_fault(lines: Sequence[str], output: Sequence[str]) -> str | None:
    if holds_numbers(lines):
        return (
            "holds numbers, not translations. To compare sentence scores, add --scores and leave out --ref."
        )
    if blank := _blank_lines(lines, output):
        return (
            f"blank on {len(blank)} of {len(lines)} lines that have a translation, first on line "
            f"{blank[0]}. They are scored as empty references; check that the lines have not slipped."
        )
    return None


def _blank_output(lines: Sequence[str], reference: Sequence[str]) -> str | None:
    """A decoder may give up on a few sentences. More, and it has failed."""
    blank = _blank_lines(lines, reference)
    if len(blank) <= 0.05 * len(lines):
        return None
    where = (
        f" on {len(blank)} of {len(lines)} lines, first on line {blank[0]}"
        if any(map(str.strip, lines))
        else ""
    )
    return f"the output is blank{where}. Check that the decoder ran to the end."


def _first_of(faults: Iterable[tuple[str, str | None]]) -> list[str]:
    """One warning for all the files that have a kind of fault."""
    found = {path: fault for path, fault in faults if fault}
    more = f" (and {len(found) - 1} more)" if len(found) > 1 else ""
    return [f"{path}{more}: {fault}" for path, fault in found.items()][:1]


def find(
    references: Files, outputs: Files, metrics: Sequence[Metric], lowercase: bool, can_detokenize: bool = True
) -> list[str]:
    """The warnings. An output gets only its gravest, since one fault looks like several."""
    reference = references[0][1]
    alone = "Give each reference translation alone, in a file of its own, as cut -f2 does."
    found = _first_of((path, _markup(lines, alone)) for path, lines in references)
    found += _first_of((path, _reference_fault(lines, outputs[0][1])) for path, lines in references)
    found += filter(None, (metric.doubt([lines for _, lines in outputs], reference) for metric in metrics))
    styles = [*_STYLES] if lowercase else [*_STYLES, _LOWERCASED]
    if not can_detokenize:
        cure = "give outputs and references that are written alike"
        styles = [
            replace(each, output_cure=cure) if each.output_cure == _DETOKENIZE else each for each in styles
        ]
    checks: list[Callable[[Sequence[str]], str | None]] = [
        lambda lines: _blank_output(lines, reference),
        lambda lines: _markup(lines, "Give the translations alone, one a line."),
        ReferenceIndex(reference).fault,
        lambda lines: _mismatch(lines, reference, styles),
    ]
    for check in checks:
        faults = [(path, check(lines)) for path, lines in outputs]
        found += _first_of(faults)
        outputs = [output for output, (_, fault) in zip(outputs, faults, strict=True) if not fault]
    return found
