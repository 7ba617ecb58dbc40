"""The measures of SemEval-2013 Task 4 (Hendrickx et al. 2013).

A paraphrase scores by its n-gram overlap with a reference, which is worth less the fewer annotators gave it.
The *isomorphic* measure uses each reference once, so it rewards coverage and never falls as a list grows.
The *non-isomorphic* one is the mean of each paraphrase's best score, so it rewards precision.

This is a reconstruction from the task paper and its baselines' figures, not the official scorer.
"""

from __future__ import annotations

import itertools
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
_MIN_PREFIX = 3  # letters that two words must share to match in part
_MIN_WORD_MATCH = 0.1
_MIN_MATCHED_WORDS = 3  # so the two nouns alone earn nothing
_BATCH = 64  # paraphrases


@dataclass(frozen=True)
class Scores:
    """A system's scores, each a mean over compounds.

    Precision and recall count exact matches, determiners aside, with the paraphrases that were given twice or
    more. They are over the compounds that have such a paraphrase.
    """

    isomorphic: float
    non_isomorphic: float
    mean_average_precision: float | None
    reachable_recall: float | None
    compounds: int
    answered: int
    mean_length: float


def tokens(paraphrase: str) -> Tokens:
    """Return the words of a paraphrase, less its determiners."""
    return tuple(word for word in paraphrase.split() if word not in DETERMINERS)


def merge_references(gold: Iterable[tuple[str, float]]) -> list[tuple[Tokens, int]]:
    """Merge the paraphrases that differ only in determiners, and return them commonest first."""
    counts: Counter[Tokens] = Counter()
    for text, count in gold:
        counts[tokens(text)] += int(count)
    return counts.most_common()


def word_match(first: str, second: str) -> float:
    """Score two words from 0 to 1, by the length of their common prefix."""
    if first == second:
        return 1.0
    shared = 0
    while shared < min(len(first), len(second)) and first[shared] == second[shared]:
        shared += 1
    score = (2 * shared / (len(first) + len(second))) ** 2
    return score if shared >= _MIN_PREFIX and score > _MIN_WORD_MATCH else 0.0


def _encode(phrases: Sequence[Tokens]) -> tuple[np.ndarray, np.ndarray]:
    """Return word numbers by position and phrase, padded with 0, and the match of every two numbers."""
    numbers: dict[str, int] = {}
    encoded = np.zeros((max(1, *map(len, phrases)), len(phrases)), dtype=np.intp)
    for column, phrase in enumerate(phrases):
        encoded[: len(phrase), column] = [numbers.setdefault(word, len(numbers) + 1) for word in phrase]
    by_prefix = defaultdict(list)
    for word in numbers:
        by_prefix[word[:_MIN_PREFIX]].append(word)
    match = np.zeros((len(numbers) + 1, len(numbers) + 1))
    for group in by_prefix.values():
        for first in group:
            for second in group:
                match[numbers[first], numbers[second]] = word_match(first, second)
    return encoded, match


def _overlap(matches: np.ndarray) -> np.ndarray:
    """Sum each system n-gram's best match, for each pair of phrases.

    `matches` has the words' matches, by system position, reference position, system phrase and reference.
    """
    best = matches.max(axis=1)
    total = best.sum(axis=0)
    has_enough_words = (best > 0).sum(axis=0) >= _MIN_MATCHED_WORDS
    words = np.where(matches > 0, matches, -np.inf)  # an n-gram matches only if all its words do
    ngrams = words
    for shift in range(1, min(matches.shape[:2])):
        ngrams = ngrams[:-1, :-1] + words[shift:, shift:]
        total += ngrams.max(axis=1).clip(min=0).sum(axis=0)
    return total * has_enough_words


def self_overlap(length: np.ndarray) -> np.ndarray:
    """Return the overlap of a phrase of this length with itself, which is the greatest possible."""
    return length * (length + 1) * (length + 2) / 6


def pair_scores(system: Sequence[Tokens], references: Sequence[Tokens]) -> np.ndarray:
    """Score each system paraphrase against each reference, from 0 to 1, whatever the reference's rank."""
    encoded, match = _encode([*system, *references])
    lengths = (encoded > 0).sum(axis=0)
    system_lengths = lengths[: len(system)]
    reference_lengths = lengths[len(system) :]
    reference_words = encoded[: max(1, reference_lengths.max()), len(system) :]
    overlaps = np.zeros((len(system), len(references)))
    for length in np.unique(system_lengths[system_lengths >= _MIN_MATCHED_WORDS]):
        rows = np.flatnonzero(system_lengths == length)
        for batch in np.split(rows, range(_BATCH, len(rows), _BATCH)):
            system_words = encoded[:length, batch]
            matches = match[system_words[:, None, :, None], reference_words[None, :, None, :]]
            overlaps[batch] = _overlap(matches)
    return overlaps / self_overlap(np.maximum.outer(system_lengths, reference_lengths).clip(min=1))


def score_compound(gold: Iterable[tuple[str, float]], system: Sequence[str]) -> tuple[float, float]:
    """Return the isomorphic and the non-isomorphic score of one ranked list."""
    if not system:
        return 0.0, 0.0
    references, counts = zip(*merge_references(gold), strict=True)
    _, ranks = np.unique(-np.array(counts), return_inverse=True)
    multipliers = RANK_SCALE / (RANK_SCALE + ranks)
    scores = pair_scores([tokens(text) for text in system], references) * multipliers
    unused = np.ones(len(references))
    total = 0.0
    for row in scores:
        best = (row * unused).round(12).argmax()  # rounded, so that ties go to the earlier reference
        if row[best] * unused[best] > 0:
            total += row[best]
            unused[best] = 0
    return float(total / multipliers.sum()), float(scores.max(axis=1).mean())


def _precision_and_recall(relevant: set[Tokens], system: Sequence[str]) -> tuple[float, float]:
    """Return the average precision and the recall of one ranked list."""
    missing = set(relevant)
    precisions = 0.0
    for rank, phrase in enumerate(map(tokens, system), 1):
        if phrase in missing:
            missing.remove(phrase)
            precisions += (len(relevant) - len(missing)) / rank
    return precisions / len(relevant), 1 - len(missing) / len(relevant)


def _is_capitalised(paraphrases: Iterable[str]) -> bool:
    """Tell whether most of these paraphrases start with a capital."""
    capitals = [text[:1].isupper() for text in paraphrases]
    return sum(capitals) > len(capitals) / 2


def _require_same_casing(gold: Paraphrases, system: Mapping[Compound, Sequence[str]]) -> None:
    """Refuse paraphrases that are capitalised on one side alone, as their first words would never match."""
    answered = [compound for compound in gold if system.get(compound)]
    references = itertools.chain.from_iterable(gold[compound] for compound in answered)
    answers = itertools.chain.from_iterable(system[compound] for compound in answered)
    gold_is_capitalised = _is_capitalised(text for text, _ in references)
    if gold_is_capitalised != _is_capitalised(answers):
        side = "gold" if gold_is_capitalised else "system"
        raise InputError(
            f"only the {side}'s paraphrases start with capitals, and the measure tells capitals apart. "
            "Lowercase them: tr A-Z a-z < FILE > NEW_FILE"
        )


def score(
    gold: Paraphrases,
    system: Mapping[Compound, Sequence[str]],
    shortlists: Mapping[Compound, Sequence[str]] | None = None,
) -> Scores:
    """Score ranked lists. A gold compound with no list scores 0.

    Recall is what any reordering could reach: that of the `shortlists` if given, else of the lists.
    """
    _require_same_casing(gold, system)
    isomorphic_scores = []
    non_isomorphic_scores = []
    precisions = []
    recalls = []
    for compound, references in gold.items():
        ranked = system.get(compound, [])
        isomorphic, non_isomorphic = score_compound(references, ranked)
        isomorphic_scores.append(isomorphic)
        non_isomorphic_scores.append(non_isomorphic)
        relevant = {phrase for phrase, count in merge_references(references) if count >= 2}
        if relevant:
            precision, _ = _precision_and_recall(relevant, ranked)
            _, recall = _precision_and_recall(relevant, (shortlists or system).get(compound, []))
            precisions.append(precision)
            recalls.append(recall)
    lengths = [len(system[compound]) for compound in gold if system.get(compound)]
    return Scores(
        isomorphic=fmean(isomorphic_scores),
        non_isomorphic=fmean(non_isomorphic_scores),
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
    references = read_paraphrases(gold, gold=True)
    answers = read_paraphrases(system)
    unknown = [compound for compound in answers if compound not in references]
    if unknown and len(unknown) == len(answers):
        cure = "The first two columns are the modifier and the head; check them, and the gold's path."
        raise InputError(f"the gold has none of its compounds, such as '{unknown[0]}'. {cure}", system)
    if exclude is not None:
        seen = read_paraphrases(exclude, gold=True)
        references = {compound: rows for compound, rows in references.items() if compound not in seen}
        if not references:
            raise InputError("it holds every compound of the gold, so none is left to score.", exclude)
    missing = [compound for compound in references if compound not in answers]
    if unknown and missing:
        raise InputError(
            f"it has no output for '{missing[0]}', which would score 0, and has '{unknown[0]}', which the "
            "gold lacks. Spell each compound as the gold does, and remove those that it lacks.",
            system,
        )
    if unknown:
        logger.warning("The gold lacks %d of the system's compounds, such as '%s'.", len(unknown), unknown[0])
    if missing:
        logger.warning(
            "No output for %d of the compounds, such as '%s'; each scores 0.", len(missing), missing[0]
        )
    lists = {}
    for compound, rows in answers.items():
        lists[compound] = [text for text, _ in rows[:top]]
    return score(references, lists)
