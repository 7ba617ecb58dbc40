import random

import pytest
from sacrebleu.metrics import BLEU

from mtfeat.errors import InputError
from mtfeat.metrics.bleu import Bleu, corpus_bleu

WORDS = ["a", "b", "A", "é", "b,", "&quot;", "\u2010", "語"]
SPACES = [" "] * 40 + [chr(code) for code in range(0x3001) if chr(code).isspace()] + ["\u200b", "  "]


def sentences(generator, count):
    return [
        "".join(generator.choice(WORDS) + generator.choice(SPACES) for _ in range(generator.randrange(12)))
        for _ in range(count)
    ]


@pytest.mark.parametrize(
    ("tokenize", "lowercase", "count"), [("none", False, 1), ("none", True, 3), ("13a", True, 2)]
)
def test_counts_and_scores_equal_sacrebleus(tokenize, lowercase, count):
    generator = random.Random(count)
    hypotheses, *references = (sentences(generator, 400) for _ in range(count + 1))
    metric = BLEU(tokenize=tokenize, lowercase=lowercase, force=True)
    ours, wanted = Bleu(tokenize, lowercase), list(zip(*references, strict=True))
    counts = [ours.count(["a b", text], wanted[i])[1].tolist() for i, text in enumerate(hypotheses)]
    assert counts == metric._extract_corpus_statistics(hypotheses, references)
    for row in counts:  # single sentences have orders without a match, and so test the smoothing
        assert corpus_bleu(row) == pytest.approx(metric._compute_score_from_stats(row).score)


def test_an_unknown_tokenizer_gets_the_valid_ones():
    with pytest.raises(InputError, match="13a"):
        Bleu("13")
