"""Samples of running text, real or simulated, on which a model's scores are centred and scaled."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from mtfeat.composition.functions import OTHER
from mtfeat.composition.locating import tokenize
from mtfeat.composition.phrase_vectors import PhraseVectors, Space, all_spans, scorable
from mtfeat.text import tagging
from mtfeat.text.escapes import unescape
from mtfeat.text.parallel_files import sample
from mtfeat.text.wmt_sets import iter_sentences
from mtfeat.textio import StrPath

TaggedSentence = tuple[list[str], Sequence[str]]
"""Words and their tags."""

_SENTENCES = 400
_LONGEST = 100

# These make simulated text score like news does, under vectors of 87M words.
_SIMULATED_WORDS = 25
_SIMULATED_VOCABULARY = 30_000
_TOPIC_STRENGTH = 1.0


def tagged_sentences(path: StrPath, seed: int) -> list[TaggedSentence]:
    sentences = (sentence for sentence in tagging.iter_tagged(path) if len(sentence[0]) > 1)
    return [([unescape(word) for word in words], tags) for words, tags in sample(sentences, _SENTENCES, seed)]


def corpus_sentences(space: Space, paths: Sequence[StrPath], seed: int) -> list[list[str]]:
    lines = (line for path in paths for line in iter_sentences(path) if len(line.split(None, 1)) > 1)
    return [tokenize(line, space.vocabulary)[:_LONGEST] for line in sample(lines, _SENTENCES, seed)]


def simulated_sentences(space: Space, seed: int) -> Iterator[list[str]]:
    """A stand-in for running text: words drawn by Zipf's law, leaning towards a topic word a sentence."""
    generator = np.random.default_rng(seed)
    vectors = space.centred(space.words[:_SIMULATED_VOCABULARY])
    zipf = 1 / (np.arange(len(vectors)) + 2.0)
    content = zipf * space.arrays["informative"][: len(vectors)] + 1e-12
    for topic in generator.choice(len(vectors), _SENTENCES, p=content / content.sum()):
        cosines = vectors @ vectors[topic]
        cosines[topic] = 0
        odds = zipf * np.exp(_TOPIC_STRENGTH * np.minimum(cosines / (cosines.std() + 1e-6), 5))
        rows = generator.choice(len(vectors), _SIMULATED_WORDS, p=odds / odds.sum())
        yield [space.vocabulary.word(row) for row in rows]


def with_tags(sentences: Iterable[list[str]], lexicon: Mapping[str, str] | None) -> list[TaggedSentence]:
    """Tags from `lexicon` or, if it is None, from NLTK."""
    if lexicon is None:
        return [(words, tagging.tag_words(words)) for words in sentences]
    return [(words, [lexicon.get(word, OTHER) for word in words]) for words in sentences]


def phrases_of(space: Space, sentences: Iterable[TaggedSentence]) -> list[PhraseVectors]:
    """The spans of two to five known words, which are what rules hold."""
    found = []
    for words, tags in sentences:
        rows = space.vocabulary.rows(words[:_LONGEST])
        spans = all_spans(len(rows))
        if kept := [spans[index] for index in scorable(rows, spans)]:
            found.append(PhraseVectors(space, words[:_LONGEST], rows, tags[:_LONGEST], kept))
    return found
