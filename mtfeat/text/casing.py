"""Giving a lowercased translation its capitals back, from its context and from its source."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from mtfeat.text.escapes import escape, unescape
from mtfeat.text.languages import lowercase, uppercase

# Given the possible forms of each word of a sentence, it returns one form for each word.
FormChooser: TypeAlias = Callable[[Sequence[Sequence[str]]], list[str]]

_SENTENCE_ENDS = (".", "?", "!", "。", "？", "！")
_OPENING_QUOTES = ("&quot;", "&apos;", "“", "‘", "„", "«", "»")
_CAPITALISING_NOUNS = ("de", "lb")  # in these languages, a capital does not show a name
_FEWEST_CAPITALS = 4  # in a line that is written in capitals; fewer are an abbreviation
# A line is in title case if it has three or more words of four letters or more, and all have a capital.
_FEWEST_TITLE_WORDS = 3
_LONG_WORD = 4


def _is_word(token: str) -> bool:
    return any(map(str.isalnum, unescape(token)))


def sentence_starts(tokens: Sequence[str]) -> list[int]:
    """List the positions of the words that begin a sentence, or a quotation after a colon."""
    starts = []
    awaits_first_word = True
    for index, token in enumerate(tokens):
        if awaits_first_word and _is_word(token):  # quotes and ¿ do not start the sentence
            starts.append(index)
            awaits_first_word = False
        elif token in _SENTENCE_ENDS or (token in _OPENING_QUOTES and tokens[index - 1] == ":"):
            awaits_first_word = True
    return starts


def is_in_capitals(tokens: Sequence[str]) -> bool:
    letters = [character for character in unescape("".join(tokens)) if character.isalpha()]
    return len(letters) >= _FEWEST_CAPITALS and all(map(str.isupper, letters))


def _is_title(tokens: Sequence[str]) -> bool:
    words = [token for token in tokens if len(token) >= _LONG_WORD and token[0].isalpha()]
    return len(words) >= _FEWEST_TITLE_WORDS and all(word[0].isupper() for word in words)


def _starts_in_lower_case(tokens: Sequence[str]) -> bool:
    """Tell whether a line starts in lower case on purpose, unlike a sentence typed with no capitals."""
    first = next(filter(_is_word, tokens), "")
    if not (first[:1].islower() and first.islower()):
        return False
    return tokens[-1] not in _SENTENCE_ENDS or not "".join(tokens).islower()


class Recaser:
    """A recaser for one target language. The tokens that it takes and returns have Moses's escapes."""

    def __init__(
        self,
        forms: Iterable[str],
        language: str,
        source_language: str = "",
        choose: FormChooser | None = None,
    ) -> None:
        """Index `forms`, the ways in which words are written, with each word's usual form first.

        `choose` picks among a word's forms by its context. Without it, the usual form is taken.
        """
        self._language = language
        self._source_language = source_language
        self._choose = choose
        self._forms: dict[str, list[str]] = {}
        for form in forms:
            self._forms.setdefault(lowercase(form, language), []).append(form)

    def __call__(self, words: Sequence[str], source: Sequence[str] = ()) -> list[str]:
        """Recase a translation, given its source's tokens with their case."""
        if is_in_capitals(source):
            return [escape(uppercase(unescape(word), self._language)) for word in words]
        candidates = self._candidates(words, source)
        cased = [forms[0] for forms in candidates] if self._choose is None else self._choose(candidates)
        starts = sentence_starts(words)
        if _starts_in_lower_case(source):
            starts = starts[1:]
        for index in starts:
            cased[index] = self._capitalized(cased[index])
        return cased

    def _candidates(self, words: Sequence[str], source: Sequence[str]) -> list[list[str]]:
        """List each word's possible forms. A name, and a word that is not known, keep that of the source."""
        in_source = {lowercase(token, self._language): token for token in source}
        names = self._names(source)
        counts = Counter(words)
        candidates = []
        for word in words:
            # If the word is commoner here than the name is in the source, it is also an ordinary word.
            if len(names.get(word, ())) >= counts[word]:
                candidates.append([names[word][0]])
            else:
                candidates.append(self._forms.get(word) or [in_source.get(word, word)])
        return candidates

    def _names(self, source: Sequence[str]) -> dict[str, list[str]]:
        """Return the source's names by their lower case. A name has a capital, and starts no sentence.

        In a title, or in German, only a capital inside a word shows a name.
        """
        starts = sentence_starts(source)
        has_other_cause = self._source_language in _CAPITALISING_NOUNS or _is_title(source)
        names: dict[str, list[str]] = {}
        for index, token in enumerate(source):
            has_inner_capital = any(map(str.isupper, token[1:]))
            is_name = len(token) > 1 and token[0].isupper() and index not in starts and not has_other_cause
            if has_inner_capital or is_name:
                names.setdefault(lowercase(token, self._language), []).append(token)
        return names

    def _capitalized(self, form: str) -> str:
        first_part = form.partition("-")[0]
        if not first_part.islower():  # iPhone
            return form
        capital = uppercase(form[0], self._language)
        return capital.title() + form[1:]  # the capital of a ligature is two letters
