"""The measures of SemEval-2013 Task 4 (Hendrickx et al. 2013).

This is a reconstruction from the task paper and its baselines' figures, not the official scorer.
"""

from __future__ import annotations

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TypeAlias

import numpy as np

from mtfeat.compounds.files import Compound, Paraphrases, read_paraphrases
from mtfeat.errors import InputError
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

Tokens: TypeAlias = tuple[str, ...]

DETERMINERS = frozenset({"a", "an", "the", "that", "which"})
RANK_SCALE = 8  # a reference of rank n is worth 8 / (8 + n)
_PREFIX = 3
_GATE = 3  # so the two nouns alone earn nothing
_BATCH = 64


@dataclass(frozen=True)
class Scores:
    """Means over compounds. The last two are over those with a paraphrase that was given twice or more."""

    isomorphic: float
    non_isomorphic: float
    mean_average_precision: float | None
    reachable_recall: float | None
    compounds: int
    answered: int
    mean_length: float


def tokens(paraphrase: str) -> Tokens:
    return tuple(word for word in paraphrase.split() if word not in DETERMINERS)


def merge_references(gold: Iterable[tuple[str, float]]) -> list[tuple[Tokens, int]]:
    """Paraphrases that differ only in determiners become one; the commonest comes first."""
    counts: Counter[Tokens] = Counter()
    for text, count in gold:
        counts[tokens(text)] += int(count)
    return counts.most_common()


def word_match(first: str, second: str) -> float:
    if first == second:
        return 1.0
    shared = next(
        (i for i, (a, b) in enumerate(zip(first + " ", second, strict=False)) if a != b), len(second)
    )
    score = (2 * shared / (len(first) + len(second))) ** 2
    return score if shared >= _PREFIX and score > 0.1 else 0.0


def _encode(phrases: Sequence[Tokens]) -> tuple[np.ndarray, np.ndarray]:
    """Word numbers (position, phrase), padded with 0, and the match of every two words."""
    numbers: dict[str, int] = {}
    coded = np.zeros((max(1, *map(len, phrases)), len(phrases)), dtype=np.intp)
    for column, phrase in enumerate(phrases):
        coded[: len(phrase), column] = [numbers.setdefault(word, len(numbers) + 1) for word in phrase]
    by_prefix = defaultdict(list)
    for word in numbers:
        by_prefix[word[:_PREFIX]].append(word)
    match = np.zeros((len(numbers) + 1, len(numbers) + 1))
    for group in by_prefix.values():
        for first in group:
            for second in group:
                match[numbers[first], numbers[second]] = word_match(first, second)
    return coded, match


def _overlap(matches: np.ndarray) -> np.ndarray:
    """From word matches (system position, reference position, ...) to the overlap of each pair."""
    best = matches.max(axis=1)
    total, passes = best.sum(axis=0), (best > 0).sum(axis=0) >= _GATE
    words = ngrams = np.where(matches > 0, matches, -np.inf)
    for shift in range(1, min(matches.shape[:2])):
        ngrams = ngrams[:-1, :-1] + words[shift:, shift:]
        total += ngrams.max(axis=1).clip(min=0).sum(axis=0)
    return total * passes


def self_overlap(length: np.ndarray) -> np.ndarray:
    return length * (length + 1) * (length + 2) / 6


def pair_scores(system: Sequence[Tokens], references: Sequence[Tokens]) -> np.ndarray:
    """The score, from 0 to 1, of each system paraphrase against each reference, before rank counts."""
    coded, match = _encode([*system, *references])
    lengths = (coded > 0).sum(axis=0)
    ours, theirs = lengths[: len(system)], lengths[len(system) :]
    right = coded[: max(1, theirs.max()), len(system) :]
    overlaps = np.zeros((len(system), len(references)))
    for length in np.unique(ours[ours >= _GATE]):
        rows = np.flatnonzero(ours == length)
        for batch in np.split(rows, range(_BATCH, len(rows), _BATCH)):
            left = coded[:length, batch]
            overlaps[batch] = _overlap(match[left[:, None, :, None], right[None, :, None, :]])
    return overlaps / self_overlap(np.maximum.outer(ours, theirs).clip(min=1))


def score_compound(gold: Iterable[tuple[str, float]], system: Sequence[str]) -> tuple[float, float]:
    """The isomorphic and the non-isomorphic score of one ranked list."""
    if not system:
        return 0.0, 0.0
    references, counts = zip(*merge_references(gold), strict=True)
    _, ranks = np.unique(-np.array(counts), return_inverse=True)
    multipliers = RANK_SCALE / (RANK_SCALE + ranks)
    scores = pair_scores([tokens(text) for text in system], references) * multipliers
    unused, total = np.ones(len(references)), 0.0
    for row in scores:
        best = (row * unused).round(12).argmax()  # rounded, so that ties go to the earlier reference
        if row[best] * unused[best] > 0:
            total += row[best]
            unused[best] = 0
    return float(total / multipliers.sum()), float(scores.max(axis=1).mean())


def _precision_and_recall(wanted: set[Tokens], system: Sequence[str]) -> tuple[float, float]:
    missing, precisions = set(wanted), 0.0
    for rank, phrase in enumerate(map(tokens, system), 1):
        if phrase in missing:
            missing.remove(phrase)
            precisions += (len(wanted) - len(missing)) / rank
    return precisions / len(wanted), 1 - len(missing) / len(wanted)


def score(
    gold: Paraphrases,
    system: Mapping[Compound, Sequence[str]],
    shortlists: Mapping[Compound, Sequence[str]] | None = None,
) -> Scores:
    """Score ranked lists. A gold compound with no list scores 0.

    Recall is what any reordering could reach: that of the `shortlists` if given, else of the lists.
    """
    pairs, precisions, recalls = [], [], []
    for compound, references in gold.items():
        ranked = system.get(compound, [])
        pairs.append(score_compound(references, ranked))
        if wanted := {phrase for phrase, count in merge_references(references) if count >= 2}:
            precisions.append(_precision_and_recall(wanted, ranked)[0])
            recalls.append(_precision_and_recall(wanted, (shortlists or system).get(compound, []))[1])
    lengths = [len(system[compound]) for compound in gold if system.get(compound)]
    return Scores(
        isomorphic=fmean(pair[0] for pair in pairs),
        non_isomorphic=fmean(pair[1] for pair in pairs),
        mean_average_precision=fmean(precisions) if precisions else None,
        reachable_recall=fmean(recalls) if recalls else None,
        compounds=len(gold),
        answered=len(lengths),
        mean_length=fmean(lengths) if lengths else 0.0,
    )


def score_files(
    gold: StrPath, system: StrPath, exclude: StrPath | None = None, top: int | None = None
) -> Scores:
    """Score a system's file, in file order. The compounds of the gold file `exclude` are left out."""
    references, answers = read_paraphrases(gold, gold=True), read_paraphrases(system)
    if strangers := [compound for compound in answers if compound not in references]:
        if len(strangers) == len(answers):
            cure = "The first two columns are the modifier and the head; check them, and the gold's path."
            raise InputError(f"the gold has none of its compounds, such as '{strangers[0]}'. {cure}", system)
        logger.warning(
            "The gold lacks %d of the system's compounds, such as '%s'.", len(strangers), strangers[0]
        )
    if exclude is not None:
        seen = read_paraphrases(exclude, gold=True)
        references = {compound: rows for compound, rows in references.items() if compound not in seen}
        if not references:
            raise InputError("it holds every compound of the gold, so none is left to score.", exclude)
    if missing := [compound for compound in references if compound not in answers]:
        logger.warning(
            "No output for %d of the compounds, such as '%s'; each scores 0.", len(missing), missing[0]
        )
    return score(references, {compound: [row[0] for row in rows[:top]] for compound, rows in answers.items()})
