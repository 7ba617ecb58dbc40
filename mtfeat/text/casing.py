"""Giving lowercased text its capitals back."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from mtfeat.text.languages import DOTTED_I, lowercase

_SENTENCE_ENDS = (".", "?", "!")
_ESCAPE = re.compile(r"&#?\w+;")


def usual_forms(sentences: Iterable[Sequence[str]]) -> list[str]:
    """Each word of cased, tokenised text as it is most often written where no sentence starts."""
    from sacremoses import MosesTruecaser

    return sorted(MosesTruecaser().train(sentences, possibly_use_first_token=True)["best"].values())


class Recaser:
    def __init__(self, forms: Iterable[str], language: str) -> None:
        self._language = language
        self._forms = self._by_lowercase(forms)

    def _by_lowercase(self, forms: Iterable[str]) -> dict[str, str]:
        return {lowercase(form, self._language): form for form in forms}

    def __call__(self, words: Sequence[str], source: Sequence[str] = ()) -> list[str]:
        """An unknown word that was copied keeps the case that it has among the `source` tokens."""
        copied, cased, at_start = self._by_lowercase(source), [], True
        for word in words:
            form = self._forms.get(word) or copied.get(word, word)
            if any(map(str.isalnum, _ESCAPE.sub("", word))):  # quotes and ¿ do not start the sentence
                form, at_start = self._capitalized(form) if at_start else form, False
            at_start = at_start or word in _SENTENCE_ENDS
            cased.append(form)
        return cased

    def _capitalized(self, form: str) -> str:
        if not form.islower():  # iPhone
            return form
        return ("İ" if form[0] == "i" and self._language in DOTTED_I else form[0].title()) + form[1:]
