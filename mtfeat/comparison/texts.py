"""Reading outputs and references, and noticing when the two are not written alike."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from mtfeat.errors import InputError
from mtfeat.escapes import unescape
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


def detokenizer(language: str) -> Callable[[str], str]:
    """Joins BPE and SentencePiece subwords, then undoes Moses's escapes and tokenising."""
    from sacremoses import MosesDetokenizer

    moses = MosesDetokenizer(language)

    @cache
    def detokenize(line: str) -> str:
        if "▁" in line:
            line = line.replace(" ", "").replace("▁", " ")
        return moses.detokenize(unescape(re.sub(r"@@(?: |$)", "", line)).split(), unescape=False)

    return detokenize


def _escaped(line: str) -> bool:
    return unescape(line) != line


def _tokenised(line: str) -> bool:
    return len(_SPACED_STOP.findall(line)) > len(_ATTACHED_STOP.findall(line))


def _cased(line: str) -> bool:
    return line != line.lower()


# What marks a line, and the share of lines above which a file has that style.
_STYLES: dict[str, tuple[Callable[[str], object], float]] = {
    "split into subwords": (_SUBWORDS.search, 0.05),
    "tokenised": (_tokenised, 0.3),
    "escaped": (_escaped, 0.02),
}


def _excess(lines: Sequence[str], others: Sequence[str], test: Callable[[str], object], least: float) -> int:
    """The number of a line that shows a style which `lines` have and `others` lack, or 0."""
    step = -(-len(lines) // _SAMPLE)
    sample = range(0, len(lines), step)
    marked = [index for index in sample if test(lines[index])]
    if len(marked) <= least * len(sample) or len(marked) < 5 * sum(bool(test(others[i])) for i in sample):
        return 0
    return 1 + min(marked, key=lambda index: len(lines[index]) > _EXCERPT)


def _excerpt(line: str) -> str:
    return '"' + (line if len(line) <= _EXCERPT else "..." + line[-_EXCERPT:]) + '"'


def _style_faults(output: Sequence[str], reference: Sequence[str], lowercase: bool) -> tuple[str, str, int]:
    """What differs, its cure and a line that shows it; the line is 0 if nothing does."""
    faults, cures = [], []
    lines: list[int] = []
    for side, marked, plain, cure in (
        ("output", output, reference, "add --detokenize LANG"),
        ("reference", reference, output, "give the raw references"),
    ):
        found = {name: line for name, style in _STYLES.items() if (line := _excess(marked, plain, *style))}
        if found:
            faults.append(f"only the {side} is {' and '.join(found)}")
            cures.append(cure)
            lines += found.values()
    if not lowercase:
        for side, cased, lower in (("output", reference, output), ("reference", output, reference)):
            if (line := _excess(cased, lower, _cased, 0.5)) and any(map(str.islower, lower)):
                faults.append(f"only the {side} is lowercased")
                cures.append("add --lowercase")
                lines.append(line)
    return ", and ".join(faults), " and ".join(cures), lines[0] if lines else 0


def style_warning(outputs: Mapping[str, list[str]], reference: Sequence[str], lowercase: bool) -> str | None:
    """One warning for all the outputs that are not written as the reference is."""
    faults = {path: _style_faults(lines, reference, lowercase) for path, lines in outputs.items()}
    unlike = [path for path, (_, _, line) in faults.items() if line]
    if not unlike:
        return None
    path = unlike[0]
    fault, cure, line = faults[path]
    others = f" (and {len(unlike) - 1} more)" if len(unlike) > 1 else ""
    return (
        f"{path}{others}: {fault}, which lowers the scores. Line {line} is "
        f"{_excerpt(outputs[path][line - 1])} against {_excerpt(reference[line - 1])}. To fix it, {cure}."
    )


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
