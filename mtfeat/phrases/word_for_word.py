"""Finding where a system seems to have translated an idiom word for word, as "red tape" by "cinta roja".

A word's *glosses* are its usual translations outside the idiom. An output is *suspect* if it holds a gloss of
each of the idiom's words, close together, and no reference holds a gloss of each. It is not if the wording is
*attested*: common in the target text of the training corpus. Texts may be raw or tokenised, in any case.
"""

from __future__ import annotations

import functools
import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from mtfeat.phrases.idiom_list import MAX_EXTRA_WORDS, Idiom
from mtfeat.phrases.stems import fold, stem, without_accents
from mtfeat.text.escapes import unescape
from mtfeat.text.subwords import Span, join_lines
from mtfeat.text.unspaced import is_unspaced

# A term, in a text whose characters have been replaced by their `_kind`: "It's" is "wwpw", or three terms.
_TERM = re.compile(r"w+|[cp]")


class Excerpt(NamedTuple):
    """A sentence with one part marked."""

    before: str
    marked: str
    after: str


@dataclass(frozen=True)
class Rendering:
    """A word-for-word rendering, with the systems that have it in any of their runs."""

    output: Excerpt  # of the first of them
    systems: list[str]


@dataclass(frozen=True)
class Suspect:
    """A use of an idiom that some systems seem to have translated word for word."""

    line: int  # from 1
    idiom: Idiom
    source: Excerpt
    reference: str
    renderings: Sequence[Rendering]

    def as_json(self) -> dict[str, Any]:
        return {
            "line": self.line,
            "phrase": self.source.marked,
            "usual_translation": self.idiom.translation,
            "renderings": [
                {"output": each.output.marked, "systems": each.systems} for each in self.renderings
            ],
        }


@functools.cache
def _kind(character: str) -> str:
    """Class a character: part of a word (w), a term by itself (c), punctuation (p), or a separator."""
    category = unicodedata.category(character)
    if category[0] in "LMN":
        return "c" if category[0] == "L" and is_unspaced(character) else "w"
    is_separator = category[0] in "ZC" or character in "-‐‑@"  # Moses may write a hyphen as @-@
    return " " if is_separator else "p"


class _Terms:
    """A text split into terms: words and punctuation marks, in a way that no tokeniser changes.

    In a script without spaces, each letter is a term.
    """

    def __init__(self, text: str) -> None:
        self.text = unicodedata.normalize("NFC", unescape(text))
        self._kinds = "".join(map(_kind, self.text))
        self._spans = [match.span() for match in _TERM.finditer(self._kinds)]
        self.terms = [without_accents(fold(self.text[start:end])) for start, end in self._spans]
        self.stems = list(map(stem, self.terms))

    def excerpt(self, span: Span) -> Excerpt:
        start, _ = self._spans[span[0]]
        _, end = self._spans[span[1] - 1]
        return Excerpt(self.text[:start], self.text[start:end], self.text[end:])

    def is_capitalised(self, span: Span) -> bool:
        return all(self.text[self._spans[term][0]].isupper() for term in (span[0], span[1] - 1))

    def has_punctuation(self, span: Span) -> bool:
        """Tell whether a span has punctuation other than apostrophes, which belong to words."""
        for term in range(*span):
            start, _ = self._spans[term]
            if self._kinds[start] == "p" and self.terms[term] != "'":
                return True
        return False

    def find_stems(self, phrases: Iterable[_Terms]) -> list[Span]:
        """Return the spans that hold any of these phrases, in any inflected form."""
        return [span for phrase in phrases for span in _occurrences(phrase.stems, self.stems)]


def _occurrences(part: list[str], whole: list[str]) -> Iterator[Span]:
    for start in range(len(whole)):
        if part and whole[start : start + len(part)] == part:
            yield start, start + len(part)


class _Form:
    """One form of an idiom, with the glosses of each of its words that has some."""

    def __init__(self, idiom: Idiom, text: str) -> None:
        self.idiom = idiom
        self.terms = _Terms(text).terms
        self.glosses: list[list[_Terms]] = []
        for word, glosses in idiom.glosses.items():
            if any(_occurrences(_Terms(word).terms, self.terms)):
                self.glosses.append(list(map(_Terms, glosses)))

    def has_all_glosses(self, text: _Terms) -> bool:
        return all(map(text.find_stems, self.glosses))

    def word_for_word(self, output: _Terms) -> Span | None:
        """Return the output's shortest span that renders the form word for word, unless it is attested."""
        renderings = []
        for spans in itertools.product(*map(output.find_stems, self.glosses)):
            ordered = sorted(spans)
            gaps = [right[0] - left[1] for left, right in itertools.pairwise(ordered)]
            span = (ordered[0][0], ordered[-1][1])
            if min(gaps) >= 0 and sum(gaps) <= MAX_EXTRA_WORDS and not output.has_punctuation(span):
                renderings.append(span)
        if not renderings:
            return None
        shortest = min(renderings, key=lambda span: span[1] - span[0])
        attested = [_Terms(wording).stems for wording in self.idiom.attested]
        return None if output.stems[slice(*shortest)] in attested else shortest


def _forms_by_first_term(idioms: Iterable[Idiom]) -> dict[str, list[_Form]]:
    """Index the forms that could be translated word for word, since two of their words have glosses."""
    forms = defaultdict(list)
    for idiom in idioms:
        for text in idiom.forms:
            form = _Form(idiom, text)
            if len(form.glosses) > 1:
                forms[form.terms[0]].append(form)
    return forms


def _idioms_in(source: _Terms, forms: Mapping[str, Sequence[_Form]]) -> Iterator[tuple[_Form, Span]]:
    """Yield each form that a sentence holds, unless it is part of a name there."""
    for start, term in enumerate(source.terms):
        for form in forms.get(term, ()):
            span = (start, start + len(form.terms))
            if source.terms[slice(*span)] == form.terms and not source.is_capitalised(span):
                yield form, span


def has_any_idiom(idioms: Iterable[Idiom], sources: Iterable[str]) -> bool:
    """Tell whether there is anything to look for. A list for another language finds nothing."""
    forms = _forms_by_first_term(idioms)
    return any(any(_idioms_in(_Terms(line), forms)) for line in join_lines(sources, "auto"))


def find_word_for_word(
    idioms: Iterable[Idiom],
    sources: Sequence[str],
    references: Sequence[Sequence[str]],
    systems: Mapping[str, Sequence[Sequence[str]]],
) -> list[Suspect]:
    """List the suspects by line, with at most one for each idiom.

    `references` has the lines of each reference, and `systems` those of each system's runs.
    """
    forms = _forms_by_first_term(idioms)
    runs = []
    for name, outputs in systems.items():
        runs += [(name, list(join_lines(run, "auto"))) for run in outputs]

    suspects: dict[tuple[int, str], Suspect] = {}
    for index, source in enumerate(map(_Terms, join_lines(sources, "auto"))):
        for form, span in _idioms_in(source, forms):
            translations = [_Terms(reference[index]) for reference in references]
            if any(map(form.has_all_glosses, translations)):
                continue
            if renderings := _renderings(form, [(name, run[index]) for name, run in runs]):
                suspect = Suspect(
                    index + 1, form.idiom, source.excerpt(span), translations[0].text, renderings
                )
                suspects.setdefault((index, form.idiom.phrase), suspect)
    return list(suspects.values())


def _renderings(form: _Form, outputs: Iterable[tuple[str, str]]) -> list[Rendering]:
    """Collect the distinct word-for-word renderings, from pairs of a system's name and an output."""
    renderings: dict[tuple[str, ...], Rendering] = {}
    for name, text in outputs:
        output = _Terms(text)
        if span := form.word_for_word(output):
            wording = tuple(output.terms[slice(*span)])
            rendering = renderings.setdefault(wording, Rendering(output.excerpt(span), []))
            if name not in rendering.systems:
                rendering.systems.append(name)
    return list(renderings.values())
