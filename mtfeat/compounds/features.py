"""The ranker's features. Each group yields (name, a value for every candidate)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeAlias

import numpy as np

from mtfeat._decoder import LanguageModel
from mtfeat.compounds.candidates import Candidate
from mtfeat.compounds.corpus_statistics import Evidence
from mtfeat.compounds.counts import ANY
from mtfeat.compounds.examples import LEVELS, Examples
from mtfeat.compounds.neighbours import Embeddings, Neighbourhood
from mtfeat.compounds.nouns import Noun
from mtfeat.compounds.patterns import Pattern
from mtfeat.text import morphology

Columns: TypeAlias = Iterator[tuple[str, np.ndarray]]

# The verbs that have a bias of their own in Versley (2013).
SUBJECT_VERBS = frozenset(
    "belong come concern consist contain deal give have involve make provide regard run sell show use "  # noqa: SIM905
    "work".split()
)
OBJECT_VERBS = frozenset(
    "appointed associated based carried caused conducted designed found given held kept meant needed "  # noqa: SIM905
    "performed placed prepared produced provided related taken".split()
)
_PREPOSITIONS = sorted(morphology.PREPOSITIONS)
_RARE = 2e-4  # about one annotation in a training set; smooths the logs of shares


@dataclass
class Shortlist:
    """One compound's shortlist, and all that is known about it."""

    modifier: Noun
    head: Noun
    candidates: list[Candidate]
    texts: list[str]
    neighbourhood: Neighbourhood
    examples: Examples
    evidence: Evidence | None
    language_model: LanguageModel | None
    vectors: Embeddings | None

    @cached_property
    def patterns(self) -> list[Pattern]:
        return [candidate.pattern for candidate in self.candidates]

    @cached_property
    def types(self) -> np.ndarray:
        return np.array([pattern.type for pattern in self.patterns])

    @cached_property
    def active(self) -> np.ndarray:
        return np.isin(self.types, ["Y_VBZ", "Y_VBG"])

    @cached_property
    def passive(self) -> np.ndarray:
        return self.types == "Y_VBN"

    @cached_property
    def verbs(self) -> list[str]:
        return [pattern.verb or "" for pattern in self.patterns]

    @cached_property
    def columns(self) -> dict[str, np.ndarray]:
        """Each candidate's column at each level of the training examples."""
        return {
            name: np.array([level.columns.get(LEVELS[name](pattern), 0) for pattern in self.patterns])
            for name, level in self.examples.levels.items()
        }

    def share(self, level: str, weights: np.ndarray) -> np.ndarray:
        return (weights @ self.examples.levels[level].shares)[self.columns[level]]


def _indicators(prefix: str, values: Sequence[str] | np.ndarray) -> Columns:
    names, inverse = np.unique(values, return_inverse=True)
    return ((prefix + name, inverse == number) for number, name in enumerate(names.tolist()) if name)


def _templates(c: Shortlist) -> Columns:
    yield from _indicators("tp=", c.types)
    weights = c.neighbourhood.weights * c.examples.annotations
    yield "pat", np.log(c.share("template", weights / weights.sum()) + _RARE)


def _verb_biases(c: Shortlist) -> Columns:
    subjects = [verb if verb in SUBJECT_VERBS else "infrequent" for verb in c.verbs]
    participles = (next((w for tag, w in p.fillers if tag == "VBN"), "") for p in c.patterns)
    objects = [word if word in OBJECT_VERBS else "infrequent" for word in participles]
    yield from _indicators("subj_", np.where(c.active, subjects, ""))
    yield from _indicators("obj_", np.where(c.passive, objects, ""))


def _language_model(c: Shortlist) -> Columns:
    if c.language_model:
        yield "lm", np.array(c.language_model.score_phrases([text.lower().split() for text in c.texts])) / 2


def _prepositions(c: Shortlist) -> Columns:
    if c.evidence:
        seen = c.evidence.between(c.head.lemma, _PREPOSITIONS, c.modifier.lemma)
        names = [f"prep_{word}=" for word, count in zip(_PREPOSITIONS, seen, strict=True) if count]
        for name in names or ["noprep="]:
            yield from _indicators(name, c.types)


def _relations(c: Shortlist) -> Columns:
    if c.evidence:
        head = c.head.lemma
        yield "subj_subj0", c.active & (c.evidence.pmi("subject", head, c.verbs, 1e-9) > 0)
        yield "subj_n_that_vbz", c.active & (c.evidence.count("n_that_vbz", head, c.verbs) > 0)
        yield "obj_dobj0", c.passive & (c.evidence.pmi("object", head, c.verbs, 1e-9) > 0)
        yield "obj_n_vbn_by", c.passive & (c.evidence.count("n_vbn_by", head, c.verbs) > 0)


def _filler_lemma(tag: str, word: str) -> str:
    return (
        morphology.verb_lemma(word) if tag[0] == "V" else morphology.singular(word) if tag == "NNS" else word
    )


def _association(c: Shortlist) -> Columns:
    if c.evidence:
        other = np.flatnonzero(~c.active & ~c.passive)
        slots = [
            (row, tag, _filler_lemma(tag, word)) for row in other for tag, word in c.patterns[row].fillers
        ]
        rows, tags = np.array([slot[0] for slot in slots], dtype=int), np.array([slot[1] for slot in slots])
        strength = c.evidence.pmi("near", c.modifier.lemma, [slot[2] for slot in slots], 12.0).clip(min=0)
        for tag in sorted(set(tags)):
            for name, values in (("cooc", strength), ("none", strength == 0)):
                yield f"other_{tag}_{name}", np.bincount(rows, values * (tags == tag), len(c.patterns))


def _frequencies(c: Shortlist) -> Columns:
    """How common the candidate is in training, whatever the compound."""
    for name, level in c.examples.levels.items():
        yield f"share:{name}", np.log(c.share(name, c.neighbourhood.everyone) + _RARE)
        users = c.neighbourhood.everyone @ (level.shares[:, c.columns[name]] > 0)
        yield f"spread:{name}", np.log(users + 0.01)
    yield from _indicators("origin=", [candidate.origin for candidate in c.candidates])
    yield "length", np.array([len(pattern.key) for pattern in c.patterns])
    yield "repeats_noun", np.array([c.head.lemma[:5] == verb[:5] for verb in c.verbs])
    yield "who", np.array(["who" in pattern.words for pattern in c.patterns])


def _neighbours(source: str, c: Shortlist) -> Columns:
    """How much commoner the candidate is among similar compounds than among all."""
    views = {side: weights for (name, side), weights in c.neighbourhood.views.items() if name == source}
    for level in ("link", "template", "verb", "preposition") if views else ():
        usual = c.share(level, c.neighbourhood.everyone)
        for side, weights in views.items():
            ratio = (c.share(level, weights) + 0.2 * usual + 5 * _RARE) / (1.2 * usual + 5 * _RARE)
            yield f"{source}:{side}:{level}", np.log(ratio)


def _vectors(c: Shortlist) -> Columns:
    yield from _neighbours("vectors", c)
    if c.vectors:
        fillers = c.vectors.of([p.fillers[-1][1] if p.fillers else "" for p in c.patterns])
        modifier, head = c.vectors.of([c.modifier.lemma, c.head.lemma])
        yield "vectors:modifier:filler", 3 * fillers @ modifier
        yield "vectors:head:filler", 3 * fillers @ head


def _links(c: Shortlist) -> Columns:
    """What the corpus says of the candidate's link, verb and preposition with these very nouns."""
    if c.evidence is None:
        return
    evidence, modifier, head = c.evidence, c.modifier.lemma, c.head.lemma
    links = [pattern.link or "" for pattern in c.patterns]
    prepositions = [pattern.preposition or "" for pattern in c.patterns]
    bare = np.array([not verb for verb in c.verbs]) & np.array([bool(link) for link in links])
    frequency = evidence.count("right", ANY, links)
    for kind, rows in (("preposition", bare), ("verb", ~bare & (frequency > 0))):
        yield f"corpus:{kind}", rows
        yield f"corpus:{kind}:frequency", rows * np.log1p(frequency) / 3
        yield f"corpus:{kind}:head", rows * evidence.pmi("left", head, links, 1.0)
        yield f"corpus:{kind}:modifier", rows * evidence.pmi("right", modifier, links, 1.0)
        yield f"corpus:{kind}:both", rows * np.log1p(evidence.between(head, links, modifier))
    yield "corpus:last_preposition:head", ~bare * evidence.pmi("left", head, prepositions, 1.0)
    yield "corpus:last_preposition:modifier", ~bare * evidence.pmi("right", modifier, prepositions, 1.0)
    yield "corpus:last_preposition:both", ~bare * np.log1p(evidence.between(head, prepositions, modifier))
    yield "corpus:subject", c.active * evidence.pmi("subject", head, c.verbs, 1.0)
    yield "corpus:object", c.passive * evidence.pmi("object", head, c.verbs, 1.0)
    yield "corpus:modifier_object", evidence.pmi("object", modifier, c.verbs, 1.0)
    fillers = [_filler_lemma(*p.fillers[-1]) if p.fillers else "" for p in c.patterns]
    yield "corpus:near_head", evidence.pmi("near", head, fillers, 24.0)
    yield "corpus:near_modifier", evidence.pmi("near", modifier, fillers, 24.0)


def _number(c: Shortlist) -> Columns:
    plural = np.array([candidate.plural for candidate in c.candidates])
    if c.modifier.plural:
        share = c.modifier.plural_share
        yield "plural", plural
        yield "plural:corpus", plural * np.log(share / (1 - share))
        yield "plural:mass", plural * (c.modifier.article == "")
        yield "plural:neighbours", plural * np.log(c.neighbourhood.weights @ c.examples.plural_shares + 0.01)
        yield "plural:impossible", ~np.array([pattern.modifier_stands_alone for pattern in c.patterns])


PUBLISHED_GROUPS: dict[str, Callable[[Shortlist], Columns]] = {
    "templates": _templates,
    "verb biases": _verb_biases,
    "language model": _language_model,
    "prepositions": _prepositions,
    "subject and object": _relations,
    "filler association": _association,
}
GROUPS: dict[str, Callable[[Shortlist], Columns]] = {
    **PUBLISHED_GROUPS,
    "training frequency": _frequencies,
    "WordNet neighbours": partial(_neighbours, "wordnet"),
    "usage neighbours": partial(_neighbours, "usage"),
    "word vectors": _vectors,
    "corpus links": _links,
    "number": _number,
}
NEED_CORPUS = ("prepositions", "subject and object", "filler association", "usage neighbours", "corpus links")


@dataclass(frozen=True)
class Features:
    names: list[str]
    groups: list[str]  # of each name
    values: np.ndarray  # by candidate and name


def compute(context: Shortlist, published: bool) -> Features:
    groups = PUBLISHED_GROUPS if published else GROUPS
    columns = [(name, group, values) for group, make in groups.items() for name, values in make(context)]
    matrix = np.array([column[2] for column in columns], dtype=np.float32).T
    return Features([column[0] for column in columns], [column[1] for column in columns], matrix)
