from collections import Counter, defaultdict

import pytest

from mtfeat.phrases import literalness
from mtfeat.phrases.stems import stem
from tests.phrases.bitext import CONTENT_WORDS, FUNCTION_WORDS, make_pairs, write_corpus


def brute_force(pairs):
    """Return each phrase's uses, literal uses and word-for-word uses, straight from the definition."""
    uses, word_uses = defaultdict(list), defaultdict(list)
    for number, (source, _, _) in enumerate(pairs):
        for start, word in enumerate(source):
            word_uses[word].append((number, start))
            for end in range(start + 1, min(start + 4, len(source))):
                is_closed = word in CONTENT_WORDS and source[end] in CONTENT_WORDS
                if is_closed and set(source[start + 1 : end]) <= set(FUNCTION_WORDS):
                    uses[" ".join(source[start : end + 1])].append((number, start, end))
    occurrences = Counter(stem(word) for _, target, _ in pairs for word in target)

    def links(places):
        return Counter(stem(pairs[n][1][j]) for n, at in places for i, j in pairs[n][2] if i == at)

    def literal(word, own):
        others = [place for place in word_uses[word] if place not in own]
        rates = {each: count / len(word_uses[word]) for each, count in links(word_uses[word]).items()}
        usual = {stem(word)} | {
            each
            for each, count in links(others).items()
            if count >= max(2, 0.03 * len(others)) and rates[each] >= 2 * occurrences[each] / len(pairs)
        }
        return [not usual.isdisjoint(map(stem, pairs[number][1])) for number, _ in own]

    counts = {}
    for phrase, places in uses.items():
        first, *_, last = phrase.split()
        if len(places) >= 5 and min(len(word_uses[first]), len(word_uses[last])) - len(places) >= 5:
            firsts = literal(first, [(number, start) for number, start, _ in places])
            lasts = literal(last, [(number, end) for number, _, end in places])
            counts[phrase] = (len(places), (sum(firsts) + sum(lasts)) / 2, sum(map(min, firsts, lasts)))
    return counts


@pytest.mark.parametrize("seed", range(3))
def test_the_counts_are_those_of_the_definition(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(literalness, "_USES_AT_ONCE", 7)
    monkeypatch.setattr(literalness, "_POSITIONS_AT_ONCE", 101)
    pairs = make_pairs(seed)
    pairs = [(source, target, links[number % 3 :]) for number, (source, target, links) in enumerate(pairs)]
    measured = literalness.measure_phrases(literalness.AlignedWords(write_corpus(tmp_path, pairs)))
    counts = zip(measured.phrases.counts, measured.literal_uses, measured.word_for_word_uses, strict=True)
    found = {" ".join(measured.phrases.words(phrase)): each for phrase, each in enumerate(counts)}
    assert found == brute_force(pairs) and "turn a blind" in found
