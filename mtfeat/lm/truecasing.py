"""A truecaser after Lita et al. (2003): an n-gram model of cased text, searched by Viterbi's algorithm."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, product
from pathlib import Path
from typing import TYPE_CHECKING

from mtfeat import progress
from mtfeat.lm.kneser_ney import train_language_model
from mtfeat.lm.loading import load_language_model
from mtfeat.parallel import map_processes
from mtfeat.text.casing import Recaser, is_in_capitals, sentence_starts
from mtfeat.text.languages import lowercase
from mtfeat.text.parallel_files import chunks, sample
from mtfeat.text.prepare import Preparation, line_preparer
from mtfeat.textio import read_lines, split_words, write_lines

if TYPE_CHECKING:
    from mtfeat._decoder import LanguageModel

_SAMPLED_LINES = 200_000
_ENOUGH_LINES = 10_000  # a smaller sample gets the extra lines
_ORDER = 3
_PRUNING = (0, 0, 1)  # this halves the model, and costs nothing
_MAX_FORMS = 3  # the casings of one word that are kept, such as "us", "US" and "Us"


def truecaser_files(forms: Path) -> tuple[Path, Path]:
    """Return the list of the words' forms, and the n-gram model beside it, which may be absent."""
    return forms, forms.with_suffix(".mapped")


def train_truecaser(
    text: Iterable[str], extra_lines: Sequence[str], preparation: Preparation, output: Path, jobs: int | None
) -> None:
    """Write a truecaser's files from a sample of raw text. If that is small, `extra_lines` are added."""
    sentences = _cased_sentences(sample(text, _SAMPLED_LINES, seed=0), preparation, jobs)
    if len(sentences) < _ENOUGH_LINES:
        sentences += _cased_sentences(extra_lines, preparation, jobs)
    language = preparation.language
    forms = _forms_by_word(sentences, language)
    forms_file, model_file = truecaser_files(output)
    write_lines(forms_file, (form for word in sorted(forms) for form in forms[word]))
    if not sentences:
        return
    for tokens in sentences:
        for index in sentence_starts(tokens):  # a capital there tells nothing, and is put back by rule
            tokens[index] = forms[lowercase(tokens[index], language)][0]
    training_text = output.with_suffix(".training")
    write_lines(training_text, map(" ".join, sentences))
    train_language_model(
        training_text, model_file, _ORDER, prune=_PRUNING, warn=False, mapped=True, jobs=jobs
    )
    training_text.unlink()


def _cased_sentences(lines: Sequence[str], preparation: Preparation, jobs: int | None) -> list[list[str]]:
    """Tokenise the lines. Those that are all in one case tell nothing, and are left out."""
    lines = [line for line in lines if line.lower() != line]
    tokenize = line_preparer(replace(preparation, lowercase=False))
    sentences = []
    with progress.task("Tokenising lines", len(lines)) as advance:
        for chunk in map_processes(lambda chunk: list(map(tokenize, chunk)), chunks(lines), jobs):
            sentences += [tokens for tokens in map(split_words, chunk) if not is_in_capitals(tokens)]
            advance(len(chunk))
    return sentences


def _forms_by_word(sentences: Iterable[Sequence[str]], language: str) -> dict[str, list[str]]:
    """Return each word's commonest casings inside sentences or, failing that, at their start."""
    inside: Counter[str] = Counter()
    at_start: Counter[str] = Counter()
    for tokens in sentences:
        starts = sentence_starts(tokens)
        at_start.update(tokens[index] for index in starts)
        inside.update(token for index, token in enumerate(tokens) if index not in starts)
    forms: dict[str, list[str]] = {}
    for form, _ in inside.most_common():
        forms.setdefault(lowercase(form, language), []).append(form)
    for form, _ in at_start.most_common():
        forms.setdefault(lowercase(form, language), [form])
    return {word: each[:_MAX_FORMS] for word, each in forms.items()}


def load_truecaser(path: Path, language: str, source_language: str) -> Recaser:
    forms_file, model_file = truecaser_files(path)
    choose = partial(likeliest_forms, load_language_model(model_file)) if model_file.exists() else None
    return Recaser(read_lines(forms_file), language, source_language, choose)


def likeliest_forms(model: LanguageModel, candidates: Sequence[Sequence[str]]) -> list[str]:
    """Return the likeliest sentence that takes one of the candidates at each position."""
    lattice = [["<s>"], *candidates, ["</s>"]]
    ngrams = [list(_ngrams_ending_at(lattice, end)) for end in range(1, len(lattice))]
    distinct = set(chain.from_iterable(ngrams))
    phrases = list(distinct | {ngram[:-1] for ngram in distinct})
    scores = dict(zip(phrases, model.score_phrases(list(map(list, phrases))), strict=True))

    # For each history, the best path's score, and that path as a linked list from its end.
    best: dict[tuple[str, ...], tuple[float, tuple]] = {("<s>",): (0.0, ())}
    for position in ngrams:
        extended: dict[tuple[str, ...], tuple[float, tuple]] = {}
        for ngram in position:
            score, path = best[ngram[:-1]]
            score += scores[ngram] - scores[ngram[:-1]]
            history = ngram[1 - _ORDER :]
            if history not in extended or score > extended[history][0]:
                extended[history] = (score, (ngram[-1], path))
        best = extended

    _, path = max(best.values(), key=lambda scored: scored[0])
    _sentence_end, path = path
    words = []
    while path:
        word, path = path
        words.append(word)
    return words[::-1]


def _ngrams_ending_at(lattice: Sequence[Sequence[str]], end: int) -> Iterator[tuple[str, ...]]:
    return product(*lattice[max(end + 1 - _ORDER, 0) : end + 1])
