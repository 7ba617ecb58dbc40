"""What a corpus's word alignment says about single words and spans: their translations, and their lemmas."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np

from mtfeat.phrases.literalness import AlignedWords
from mtfeat.phrases.stems import stem
from mtfeat.phrases.uses import MAX_EXPRESSION_LENGTH, Uses
from mtfeat.phrases.variants import spelled_alike

_ROOT_LETTERS = 3  # "tomar" and "tomó" have different stems, but one root
# Two words are forms of one lemma if this share of their alignment links goes to the same target roots.
_MIN_SHARED_LINKS = 0.3
_MIN_SHARED_LINKS_IF_SPELLED_ALIKE = 0.1  # "shore" and "show" have fewer


class Lexicon:
    """The translations of an aligned corpus's words. All words are given and returned in lower case."""

    def __init__(self, corpus: AlignedWords) -> None:
        self._corpus = corpus
        self._target = corpus.target
        self._links = corpus.word_links
        self.linked_words = cache(self._count_linked_words)
        self.same_lemma = cache(self._have_same_lemma)
        self._root_shares = cache(self._find_root_shares)

    def _count_linked_words(self, word: str) -> Counter[str]:
        row = self._corpus.source.numbers[word]
        entries = slice(*self._links.indptr[row : row + 2])
        targets = [self._target.words[target] for target in self._links.indices[entries].tolist()]
        return Counter(dict(zip(targets, self._links.data[entries].tolist(), strict=True)))

    def is_content_word(self, target_word: str) -> bool:
        number = self._target.numbers.get(target_word)
        return number is not None and bool(self._target.is_content_word[number])

    def spell_out(self, word: str, stems: Iterable[int]) -> list[str]:
        """For each of these stems, return the target word with it that `word` is most often linked to."""
        unspelled = set(stems)
        translations = []
        for target, _ in self.linked_words(word).most_common():
            if not unspelled:
                break
            number = self._target.numbers[target]
            if self._corpus.stem_of_word[number] in unspelled and self._target.is_word[number]:
                unspelled.remove(self._corpus.stem_of_word[number])
                translations.append(target)
        return translations

    def _have_same_lemma(self, one: str, other: str) -> bool:
        """Tell whether two words with one initial are translated alike, as "take" and "took" are."""
        shares = self._root_shares(one)
        other_shares = self._root_shares(other)
        roots = sorted(shares.keys() & other_shares.keys())
        shared = sum(min(shares[root], other_shares[root]) for root in roots)
        if spelled_alike(one, other):
            return shared >= _MIN_SHARED_LINKS_IF_SPELLED_ALIKE
        return shared >= _MIN_SHARED_LINKS

    def _find_root_shares(self, word: str) -> dict[str, float]:
        """Return each root's share of a word's links to content words."""
        counts: Counter[str] = Counter()
        for target, count in self.linked_words(word).items():
            if self.is_content_word(target):
                counts[stem(target)[:_ROOT_LETTERS]] += count
        total = counts.total()
        return {root: count / total for root, count in counts.items()}

    def usual_translation(self, uses: Uses) -> str:
        """Return the target span that a phrase's occurrences are most often aligned to, or "" if none is."""
        target = self._target
        links = self._corpus.links
        span_starts = defaultdict(list)
        for start in uses.starts.tolist():
            linked = links.values[links.starts[start] : links.starts[start + uses.length]]
            words = target.ids[linked]
            # The span runs between the linked content words or, if there are none, any linked words.
            edges = linked[target.is_content_word[words]].tolist() or linked[target.is_word[words]].tolist()
            if not edges:
                continue
            first = min(edges)
            last = max(edges)
            if last - first < MAX_EXPRESSION_LENGTH:
                span = tuple(target.ids[first : last + 1].tolist())
                span_starts[span].append(first)
        if not span_starts:
            return ""

        def merit(span: tuple[int, ...]) -> tuple[bool, int]:
            # An aligner often links an idiom only to a stray function word, which is no translation.
            return bool(target.is_content_word[span[0]]), len(span_starts[span])

        best = max(span_starts, key=merit)
        target_uses = Uses(target, np.array(span_starts[best]), len(best))
        return target_uses.whole_expression().usual_spelling()
