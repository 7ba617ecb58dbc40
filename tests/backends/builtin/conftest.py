"""The truth for the searches: random language models with a plain back-off scorer, and brute-force lists."""

from collections import Counter
from functools import cache, partial

import pytest

TARGET = "pqrs"


def random_ngrams(rng, order, closed):
    """{n-gram: (log probability, back-off)}. Unless `closed`, an n-gram's parts may be missing."""
    grams = {(word,) for word in (*TARGET, "<s>", "</s>", "<unk>")}
    for _ in range(12):
        words = ("<s>", *rng.choices(TARGET, k=rng.randint(1, 7)), "</s>")
        for size in range(2, order + 1):
            grams.update(
                g
                for g in zip(*(words[i:] for i in range(size)), strict=False)
                if closed or rng.random() < 0.6
            )
    return {
        gram: (
            round(-3 * rng.random(), 3),
            rng.choice([0, round(-rng.random(), 3)]) if len(gram) < order else 0,
        )
        for gram in sorted(grams)
    }


def write_arpa(path, model, order):
    sizes = Counter(map(len, model))
    lines = ["\\data\\", *(f"ngram {n}={sizes[n]}" for n in range(1, order + 1))]
    for n in range(1, order + 1):
        lines += ["", f"\\{n}-grams:"]
        lines += [
            f"{p}\t{' '.join(g)}" + (f"\t{b}" if b else "") for g, (p, b) in model.items() if len(g) == n
        ]
    path.write_text("\n".join([*lines, "", "\\end\\", ""]))


def log_probability(model, order, words, end=True):
    def word_score(gram):
        return model[gram][0] if gram in model else model.get(gram[:-1], (0, 0))[1] + word_score(gram[1:])

    words = ("<s>", *(word if (word,) in model else "<unk>" for word in words))
    if end:
        words += ("</s>",)
    return sum(word_score(words[max(0, i + 1 - order) : i + 1]) for i in range(1, len(words)))


@pytest.fixture(scope="session")
def random_model():
    """Writes an ARPA file over p, q, r and s, and returns its log10 probability of a tuple of words."""

    def make(path, rng, order, closed=True):
        model = random_ngrams(rng, order, closed)
        write_arpa(path, model, order)
        return cache(partial(log_probability, model, order))

    return make


@pytest.fixture(scope="session")
def assert_lists():
    """Checks a decoder's 30-best lists against all derivations, each a text and its feature values."""

    def check(decoder, segment, weights, derivations):
        scored = [
            (sum(weights.get(n, 0) * v for n, v in values.items()), text) for text, values in derivations
        ]
        scored.sort(reverse=True)
        best_of_text = {text: score for score, text in reversed(scored)}
        (every,) = decoder.decode([segment], weights, k=30)
        (unique,) = decoder.decode([segment], weights, k=30, unique=True)
        (best,) = decoder.decode([segment], weights)  # for which the searches keep less

        assert best.scores == pytest.approx([scored[0][0]], abs=1e-4)
        assert best_of_text[best.texts[0]] == pytest.approx(scored[0][0], abs=1e-4)
        assert every.scores == pytest.approx([score for score, _ in scored[:30]], abs=1e-4)
        assert every.features @ [weights.get(n, 0) for n in every.names] == pytest.approx(every.scores)
        for text, row in zip(every.texts, every.features, strict=True):
            found = dict(zip(every.names, row, strict=True))
            assert any(
                all(abs(found.get(n, 0) - values.get(n, 0)) < 1e-4 for n in {*found, *values})
                for other, values in derivations
                if other == text
            )
        assert len(set(unique.texts)) == len(unique.texts)
        assert unique.scores == pytest.approx(sorted(best_of_text.values(), reverse=True)[:30], abs=1e-4)
        assert unique.scores == pytest.approx([best_of_text[text] for text in unique.texts], abs=1e-4)

    return check
