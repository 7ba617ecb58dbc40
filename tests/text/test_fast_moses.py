import random

import pytest
from sacremoses import MosesPunctNormalizer, MosesTokenizer

from mtfeat.text.fast_moses import moses_normalizer, moses_tokenizer

PARTS = [
    *"aZé1٣.,'\"`()%:;?«»„’…–—\u00a0\t\x01中𠀋𝟗𝐚😀-",
    " ",
    " ",
    " ",
    "  ",
    "Mr.",
    "No.",
    "U.S.",
    "...",
    "s",
    "nº",
]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_any_line_comes_out_as_from_sacremoses(language):
    generator = random.Random(0)
    lines = ["".join(generator.choices(PARTS, k=generator.randrange(12))) for _ in range(400)]
    normalizer = MosesPunctNormalizer(language)
    assert list(map(moses_normalizer(language), lines)) == list(map(normalizer.normalize, lines))
    tokenizer = MosesTokenizer(language)
    expected = [tokenizer.tokenize(line, escape=False) for line in lines]
    assert list(map(moses_tokenizer(language, language), lines)) == expected
