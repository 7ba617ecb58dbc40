"""The samples of running text, real or simulated, on which a model's scores are centred and scaled.

Simulated text is the rougher of the two, above all for vectors that were trained on little text. Real text
from another domain than the one to be scored shifts the mean.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from mtfeat.composition.functions import OTHER
from mtfeat.composition.locating import tokenize
from mtfeat.composition.phrase_vectors import PhraseVectors, Space, all_spans, scorable
from mtfeat.text import tagging
from mtfeat.text.escapes import unescape
from mtfeat.text.parallel_files import sample
from mtfeat.text.sentences import iter_sentences
from mtfeat.textio import StrPath

TaggedSentence = tuple[list[str], Sequence[str]]  # the words, and their tags

_SENTENCES = 400  # in a sample
_MAX_WORDS = 100  # longer sentences are cut

# These make simulated text score like news does, under vectors of 87M words.
_SIMULATED_WORDS = 25  # in a sentence
_SIMULATED_VOCABULARY = 30_000
_TOPIC_STRENGTH = 1.0
_MAX_TOPIC_DEVIATIONS = 5  # so that the topic word's near synonyms do not fill the sentence


def tagged_sentences(path: StrPath, seed: int) -> list[TaggedSentence]:
    """Draw a random sample of the sentences of word#TAG text."""
    sentences = ((words, tags) for words, tags in tagging.iter_tagged(path) if len(words) > 1)
    return [(list(map(unescape, words)), tags) for words, tags in sample(sentences, _SENTENCES, seed)]


def corpus_sentences(space: Space, paths: Sequence[StrPath], seed: int) -> list[list[str]]:
    """Draw a random sample of the sentences of plain text, and tokenise them."""
    lines = (line for path in paths for line in iter_sentences(path) if len(line.split(None, 1)) > 1)
    return [tokenize(line, space.vocabulary)[:_MAX_WORDS] for line in sample(lines, _SENTENCES, seed)]


def simulated_sentences(space: Space, seed: int) -> Iterator[list[str]]:
    """Simulate running text: draw words by Zipf's law, favouring those near each sentence's topic word."""
    generator = np.random.default_rng(seed)
    vectors = space.centred(space.words[:_SIMULATED_VOCABULARY])
    zipf = 1 / (np.arange(len(vectors)) + 2.0)
    can_be_topic = space.arrays["informative"][: len(vectors)]  # stop words cannot
    topic_odds = zipf * can_be_topic + 1e-12
    for topic in generator.choice(len(vectors), _SENTENCES, p=topic_odds / topic_odds.sum()):
        cosines = vectors @ vectors[topic]
        cosines[topic] = 0
        relatedness = np.minimum(cosines / (cosines.std() + 1e-6), _MAX_TOPIC_DEVIATIONS)
        odds = zipf * np.exp(_TOPIC_STRENGTH * relatedness)
        rows = generator.choice(len(vectors), _SIMULATED_WORDS, p=odds / odds.sum())
        yield [space.vocabulary.word(row) for row in rows]


def with_tags(sentences: Iterable[list[str]], lexicon: Mapping[str, str] | None) -> list[TaggedSentence]:
    """Tag the sentences from `lexicon` or, if it is None, by NLTK."""
    tagged: list[TaggedSentence] = []
    for words in sentences:
        tags = tagging.tag_words(words) if lexicon is None else [lexicon.get(word, OTHER) for word in words]
        tagged.append((words, tags))
    return tagged


def phrases_of(space: Space, sentences: Iterable[TaggedSentence]) -> list[PhraseVectors]:
    """Return each sentence's spans of two to five known words, which are what rules hold."""
    phrases = []
    for words, tags in sentences:
        words = words[:_MAX_WORDS]
        rows = space.vocabulary.rows(words)
        spans = all_spans(len(rows))
        known_spans = [spans[index] for index in scorable(rows, spans)]
        if known_spans:
            phrases.append(PhraseVectors(space, words, rows, tags[:_MAX_WORDS], known_spans))
    return phrases
