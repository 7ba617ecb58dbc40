"""The quick normaliser and tokeniser against sacremoses, on random lines made of the hard cases."""

import random

import pytest
from sacremoses import MosesPunctNormalizer, MosesTokenizer

from mtfeat.text.fast_moses import moses_normalizer, moses_tokenizer

PARTS = [
    *"aAZé01٣..,,''\"`()%:;?!«»„’‘…–—\u00a0\t\r\x01中。𠀋𝟗𝐚😀-",
    *[" "] * 16,
    *["  ", "word", "Mr", "Art", "Mr.", "No.", "U.S.", "...", "s", "nº", "' '", ".'", "DOTMULTI"],
]


def random_lines(count, seed=0):
    generator = random.Random(seed)
    return ["".join(generator.choices(PARTS, k=generator.randrange(14))) for _ in range(count)]


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_any_line_comes_out_as_from_sacremoses(language):
    lines = random_lines(1500)
    normalizer = MosesPunctNormalizer(language)
    assert list(map(moses_normalizer(language), lines)) == list(map(normalizer.normalize, lines))
    tokenizer = MosesTokenizer(language)
    expected = [" ".join(tokenizer.tokenize(line, escape=False)) for line in lines]
    assert list(map(moses_tokenizer(language, language), lines)) == expected
