"""Giving lowercased text its capitals back."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from mtfeat import progress
from mtfeat.parallel import map_processes
from mtfeat.text.languages import DOTTED_I, lowercase
from mtfeat.text.parallel_files import chunks, sample
from mtfeat.text.prepare import Preparation, line_preparer
from mtfeat.textio import split_words

_SAMPLED_LINES = 200_000
_SENTENCE_ENDS = (".", "?", "!")
_ESCAPE = re.compile(r"&#?\w+;")


def train_truecaser(
    text: Iterable[str], references: Sequence[str], preparation: Preparation, jobs: int | None
) -> list[str]:
    """Return the usual forms of the words in a sample of raw text, and in all of some references."""
    lines = [*sample(text, _SAMPLED_LINES, seed=0), *references]
    tokenize = line_preparer(replace(preparation, lowercase=False))
    sentences = []
    with progress.task("Training the truecaser", len(lines)) as advance:
        for chunk in map_processes(lambda chunk: list(map(tokenize, chunk)), chunks(lines), jobs):
            # A line without a capital was lowercased, and tells nothing.
            sentences += [split_words(line) for line in chunk if not line.islower()]
            advance(len(chunk))
    return usual_forms(sentences)


def usual_forms(sentences: Iterable[Sequence[str]]) -> list[str]:
    """Return each word of cased, tokenised text as it is most often written where no sentence starts."""
    from sacremoses import MosesTruecaser

    return sorted(MosesTruecaser().train(sentences, possibly_use_first_token=True)["best"].values())


class Recaser:
    """A recaser gives each word its usual form, and a sentence's first word a capital."""

    def __init__(self, forms: Iterable[str], language: str) -> None:
        self._language = language
        self._forms = self._by_lowercase(forms)

    def _by_lowercase(self, forms: Iterable[str]) -> dict[str, str]:
        return {lowercase(form, self._language): form for form in forms}

    def __call__(self, words: Sequence[str], source: Sequence[str] = ()) -> list[str]:
        """Recase a translation. A pass-through word keeps the case that it has among the `source` tokens."""
        source_forms = self._by_lowercase(source)
        cased = []
        starts_sentence = True
        for word in words:
            form = self._forms.get(word) or source_forms.get(word, word)
            is_word = any(map(str.isalnum, _ESCAPE.sub("", word)))  # quotes and ¿ do not start the sentence
            if is_word and starts_sentence:
                form = self._capitalized(form)
                starts_sentence = False
            if word in _SENTENCE_ENDS:
                starts_sentence = True
            cased.append(form)
        return cased

    def _capitalized(self, form: str) -> str:
        if not form.islower():  # iPhone
            return form
        if form[0] == "i" and self._language in DOTTED_I:
            return "İ" + form[1:]
        return form[0].title() + form[1:]
