"""The features by which a compound's candidate paraphrases are ranked.

Each function is a group of them, and yields (name, a value for every candidate). A candidate has a *pattern*,
such as "Y that serves X", with the *template* "Y that VBZ X" and the *filler* "serves". Its *link* is the
verb or preposition that joins the nouns. `PUBLISHED_GROUPS` are those of Versley (2013).

Saved models hold a weight for each name, so a feature's name and its scale must stay.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeAlias

import numpy as np

from mtfeat._decoder import LanguageModel
from mtfeat.compounds.candidates import Candidate
from mtfeat.compounds.corpus_statistics import CorpusStatistics
from mtfeat.compounds.hashed_counts import ANY
from mtfeat.compounds.neighbours import Embeddings, Neighbourhood
from mtfeat.compounds.nouns import Noun
from mtfeat.compounds.patterns import Pattern
from mtfeat.compounds.relations import ADJACENT_WEIGHT
from mtfeat.compounds.training_patterns import LEVELS, TrainingPatterns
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
_RARE_COMPOUND = 0.01  # likewise for shares of compounds
_BACKOFF = 0.2  # a share among the neighbours is smoothed with so much of that among all training compounds
STEM_LENGTH = 5  # letters that a word must share with a noun to repeat it

# PMI is smoothed by adding these to the observed and the expected count.
_NO_PRIOR = 1e-9
_PRIOR = 1.0
_ASSOCIATION_PRIOR = float(ADJACENT_WEIGHT)

# All weights share one L2 penalty, so these bring features to like ranges.
_LM_DIVISOR = 2
_FREQUENCY_DIVISOR = 3
_COSINE_FACTOR = 3


@dataclass
class Shortlist:
    """One compound's candidates, and all that the features may consult."""

    modifier: Noun
    head: Noun
    candidates: list[Candidate]
    texts: list[str]
    neighbourhood: Neighbourhood
    examples: TrainingPatterns
    statistics: CorpusStatistics | None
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
        """Mark the candidates whose head is the subject of their verb."""
        return np.isin(self.types, ["Y_VBZ", "Y_VBG"])

    @cached_property
    def passive(self) -> np.ndarray:
        """Mark the candidates whose head is the object of their verb."""
        return self.types == "Y_VBN"

    @cached_property
    def verbs(self) -> list[str]:
        return [pattern.verb or "" for pattern in self.patterns]

    @cached_property
    def columns(self) -> dict[str, np.ndarray]:
        """Return each candidate's class at each level of pooling (see `LEVELS`), as a column of its table."""
        columns = {}
        for name, level in self.examples.levels.items():
            classes = map(LEVELS[name], self.patterns)
            columns[name] = np.array([level.columns.get(each, 0) for each in classes])
        return columns

    def share(self, level: str, weights: np.ndarray) -> np.ndarray:
        """Return each candidate's share of annotations at a level, over compounds with these weights."""
        return (weights @ self.examples.levels[level].shares)[self.columns[level]]


def _indicators(prefix: str, values: Sequence[str] | np.ndarray) -> Columns:
    """Yield a binary feature for each distinct value but the empty string."""
    names, indices = np.unique(values, return_inverse=True)
    for index, name in enumerate(names.tolist()):
        if name:
            yield prefix + name, indices == index


def _templates(shortlist: Shortlist) -> Columns:
    """Yield the pattern type, and the template's log weight."""
    yield from _indicators("tp=", shortlist.types)
    weights = shortlist.neighbourhood.weights * shortlist.examples.annotations
    yield "pat", np.log(shortlist.share("template", weights / weights.sum()) + _RARE)


def _participle(pattern: Pattern) -> str:
    return next((word for tag, word in pattern.fillers if tag == "VBN"), "")


def _verb_biases(shortlist: Shortlist) -> Columns:
    """Yield a bias for each of the paper's verbs, and one for all others."""
    subjects = [verb if verb in SUBJECT_VERBS else "infrequent" for verb in shortlist.verbs]
    participles = map(_participle, shortlist.patterns)
    objects = [word if word in OBJECT_VERBS else "infrequent" for word in participles]
    yield from _indicators("subj_", np.where(shortlist.active, subjects, ""))
    yield from _indicators("obj_", np.where(shortlist.passive, objects, ""))


def _language_model(shortlist: Shortlist) -> Columns:
    if shortlist.language_model:
        phrases = [text.lower().split() for text in shortlist.texts]
        yield "lm", np.array(shortlist.language_model.score_phrases(phrases)) / _LM_DIVISOR


def _prepositions(shortlist: Shortlist) -> Columns:
    """Cross the pattern type with each preposition that joins the two nouns in the corpus, or with none."""
    if shortlist.statistics:
        seen = shortlist.statistics.between(shortlist.head.lemma, _PREPOSITIONS, shortlist.modifier.lemma)
        names = [f"prep_{word}=" for word, count in zip(_PREPOSITIONS, seen, strict=True) if count]
        for name in names or ["noprep="]:
            yield from _indicators(name, shortlist.types)


def _subject_and_object(shortlist: Shortlist) -> Columns:
    """Yield whether the head is a plausible subject or object of the verb, and whether it is attested so."""
    statistics = shortlist.statistics
    if statistics is None:
        return
    head = shortlist.head.lemma
    verbs = shortlist.verbs
    yield "subj_subj0", shortlist.active & (statistics.pmi("subject", head, verbs, _NO_PRIOR) > 0)
    yield "subj_n_that_vbz", shortlist.active & (statistics.count("n_that_vbz", head, verbs) > 0)
    yield "obj_dobj0", shortlist.passive & (statistics.pmi("object", head, verbs, _NO_PRIOR) > 0)
    yield "obj_n_vbn_by", shortlist.passive & (statistics.count("n_vbn_by", head, verbs) > 0)


def _filler_lemma(tag: str, word: str) -> str:
    if tag.startswith("V"):
        return morphology.verb_lemma(word)
    return morphology.singular(word) if tag == "NNS" else word


def _filler_association(shortlist: Shortlist) -> Columns:
    """Yield the fillers' positive PMI with the modifier, by tag, for patterns neither active nor passive."""
    if shortlist.statistics is None:
        return
    rows = []
    tags = []
    lemmas = []
    for row in np.flatnonzero(~shortlist.active & ~shortlist.passive):
        for tag, word in shortlist.patterns[row].fillers:
            rows.append(row)
            tags.append(tag)
            lemmas.append(_filler_lemma(tag, word))
    pmi = shortlist.statistics.pmi("near", shortlist.modifier.lemma, lemmas, _ASSOCIATION_PRIOR).clip(min=0)
    for tag in sorted(set(tags)):
        has_tag = np.array(tags) == tag
        yield f"other_{tag}_cooc", np.bincount(rows, pmi * has_tag, len(shortlist.patterns))
        yield f"other_{tag}_none", np.bincount(rows, (pmi == 0) & has_tag, len(shortlist.patterns))


def _frequencies(shortlist: Shortlist) -> Columns:
    """Yield how common the candidate is in training, whatever the compound, and its origin and form."""
    uniform = shortlist.neighbourhood.uniform
    for name, level in shortlist.examples.levels.items():
        yield f"share:{name}", np.log(shortlist.share(name, uniform) + _RARE)
        share_of_compounds = uniform @ (level.shares[:, shortlist.columns[name]] > 0)
        yield f"spread:{name}", np.log(share_of_compounds + _RARE_COMPOUND)
    yield from _indicators("origin=", [candidate.origin for candidate in shortlist.candidates])
    yield "length", np.array([len(pattern.key) for pattern in shortlist.patterns])
    head_stem = shortlist.head.lemma[:STEM_LENGTH]
    yield "repeats_noun", np.array([verb[:STEM_LENGTH] == head_stem for verb in shortlist.verbs])
    yield "who", np.array(["who" in pattern.words for pattern in shortlist.patterns])


def _neighbours(source: str, shortlist: Shortlist) -> Columns:
    """Yield how much commoner the candidate is among compounds that `source` finds similar than among all."""
    weights_by_noun = shortlist.neighbourhood.by_source.get(source)
    if not weights_by_noun:
        return
    smoothing = 5 * _RARE  # about five annotations
    for level in ("link", "template", "verb", "preposition"):
        overall = shortlist.share(level, shortlist.neighbourhood.uniform)
        for noun, weights in weights_by_noun.items():
            among_neighbours = shortlist.share(level, weights) + _BACKOFF * overall + smoothing
            among_all = (1 + _BACKOFF) * overall + smoothing
            yield f"{source}:{noun}:{level}", np.log(among_neighbours / among_all)


def _last_filler(pattern: Pattern) -> tuple[str, str]:
    """Return the tag and the word of the last content word. Both are empty if there is none."""
    return pattern.fillers[-1] if pattern.fillers else ("", "")


def _vectors(shortlist: Shortlist) -> Columns:
    """Yield the neighbour features by word vectors, and the last filler's cosine to each noun."""
    yield from _neighbours("vectors", shortlist)
    if shortlist.vectors:
        last_fillers = [_last_filler(pattern)[1] for pattern in shortlist.patterns]
        fillers = _COSINE_FACTOR * shortlist.vectors.of(last_fillers)
        modifier, head = shortlist.vectors.of([shortlist.modifier.lemma, shortlist.head.lemma])
        yield "vectors:modifier:filler", fillers @ modifier
        yield "vectors:head:filler", fillers @ head


def _corpus_links(shortlist: Shortlist) -> Columns:
    """Yield the association of the candidate's link, preposition, verb and filler with these very nouns."""
    statistics = shortlist.statistics
    if statistics is None:
        return
    modifier = shortlist.modifier.lemma
    head = shortlist.head.lemma
    patterns = shortlist.patterns
    verbs = shortlist.verbs

    links = [pattern.link or "" for pattern in patterns]
    frequency = statistics.count("right", ANY, links)
    is_prepositional = np.array([bool(pattern.link) and not pattern.verb for pattern in patterns])
    is_other = ~is_prepositional
    for kind, applies in (("preposition", is_prepositional), ("verb", is_other & (frequency > 0))):
        yield f"corpus:{kind}", applies
        yield f"corpus:{kind}:frequency", applies * np.log1p(frequency) / _FREQUENCY_DIVISOR
        yield f"corpus:{kind}:head", applies * statistics.pmi("left", head, links, _PRIOR)
        yield f"corpus:{kind}:modifier", applies * statistics.pmi("right", modifier, links, _PRIOR)
        yield f"corpus:{kind}:both", applies * np.log1p(statistics.between(head, links, modifier))

    prepositions = [pattern.preposition or "" for pattern in patterns]
    prefix = "corpus:last_preposition"
    yield f"{prefix}:head", is_other * statistics.pmi("left", head, prepositions, _PRIOR)
    yield f"{prefix}:modifier", is_other * statistics.pmi("right", modifier, prepositions, _PRIOR)
    yield f"{prefix}:both", is_other * np.log1p(statistics.between(head, prepositions, modifier))

    yield "corpus:subject", shortlist.active * statistics.pmi("subject", head, verbs, _PRIOR)
    yield "corpus:object", shortlist.passive * statistics.pmi("object", head, verbs, _PRIOR)
    yield "corpus:modifier_object", statistics.pmi("object", modifier, verbs, _PRIOR)

    fillers = [_filler_lemma(*_last_filler(pattern)) for pattern in patterns]
    yield "corpus:near_head", statistics.pmi("near", head, fillers, 2 * _ASSOCIATION_PRIOR)
    yield "corpus:near_modifier", statistics.pmi("near", modifier, fillers, 2 * _ASSOCIATION_PRIOR)


def _number(shortlist: Shortlist) -> Columns:
    """Yield how readily the modifier is plural, by the corpus and by the neighbours' paraphrases."""
    modifier = shortlist.modifier
    if not modifier.plural:
        return
    plural = np.array([candidate.plural for candidate in shortlist.candidates])
    among_neighbours = shortlist.neighbourhood.weights @ shortlist.examples.plural_shares
    yield "plural", plural
    yield "plural:corpus", plural * np.log(modifier.plural_share / (1 - modifier.plural_share))
    yield "plural:mass", plural * (modifier.article == "")
    yield "plural:neighbours", plural * np.log(among_neighbours + _RARE_COMPOUND)
    yield "plural:impossible", ~np.array([pattern.modifier_stands_alone for pattern in shortlist.patterns])


PUBLISHED_GROUPS: dict[str, Callable[[Shortlist], Columns]] = {
    "templates": _templates,
    "verb biases": _verb_biases,
    "language model": _language_model,
    "prepositions": _prepositions,
    "subject and object": _subject_and_object,
    "filler association": _filler_association,
}
GROUPS: dict[str, Callable[[Shortlist], Columns]] = {
    **PUBLISHED_GROUPS,
    "training frequency": _frequencies,
    "WordNet neighbours": partial(_neighbours, "wordnet"),
    "usage neighbours": partial(_neighbours, "usage"),
    "word vectors": _vectors,
    "corpus links": _corpus_links,
    "number": _number,
}
NEED_CORPUS = ("prepositions", "subject and object", "filler association", "usage neighbours", "corpus links")


@dataclass(frozen=True)
class Features:
    """The feature values of a shortlist, as a matrix with named columns."""

    names: list[str]
    groups: list[str]  # of each name
    values: np.ndarray  # by candidate and name


def compute(shortlist: Shortlist, published: bool) -> Features:
    """Compute the paper's features or, unless `published`, all of them."""
    names = []
    groups = []
    columns = []
    for group, make_columns in (PUBLISHED_GROUPS if published else GROUPS).items():
        for name, values in make_columns(shortlist):
            names.append(name)
            groups.append(group)
            columns.append(values)
    return Features(names, groups, np.array(columns, dtype=np.float32).T)
