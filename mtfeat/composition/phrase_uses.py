"""What `mtfeat score` does: scoring given phrases in their sentences, and explaining one sentence's.

A phrase is also found with its last word inflected, and gets the mean over its occurrences. One that cannot
be scored gets nan, and each cause of that gets one warning with a count.
"""

from __future__ import annotations

import itertools
import os
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mtfeat.composition.locating import locate, tokenize
from mtfeat.composition.model import Model
from mtfeat.composition.phrase_vectors import PhraseVectors, Space, Span, all_spans, scorable
from mtfeat.composition.scorers import Scorer
from mtfeat.composition.vectors import Floats, Integers
from mtfeat.errors import InputError
from mtfeat.text import delimited
from mtfeat.text.escapes import unescape
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.records import column_index, column_texts, named_table
from mtfeat.text.tagging import split_tagged
from mtfeat.text.text_file import TextFile
from mtfeat.textio import StrPath

_NEAREST_AMONG = 50_000  # the commonest words; rarer ones have noisy vectors


class Use(NamedTuple):
    """A phrase, with the words and tags of the sentence that holds it, if one was given."""

    phrase: list[str]
    words: list[str]
    tags: list[str] | None = None

    @classmethod
    def of(cls, model: Model, phrase: str, sentence: str = "") -> Use:
        """Tokenise a phrase and its sentence to suit the model's vocabulary."""
        return cls(tokenize(phrase, model.space.vocabulary), tokenize(sentence, model.space.vocabulary))


class Scored(NamedTuple):
    """A use's score, with a remark if it is missing or was made without the sentence."""

    score: float  # nan if there is none
    remark: str | None = None


class _Line(NamedTuple):
    number: int
    phrase: str
    sentence: str = ""


def _read_lines(file: TextFile) -> list[_Line]:
    """Read a phrase and any sentence from each row. FILE::COLUMN chooses phrases without sentences."""
    if file.column is not None:
        return [_Line(number, text) for number, text in column_texts(file)]
    table = named_table(file, ("phrase", "sentence"))
    if table is not None:
        phrases = table.texts(column_index(table, "phrase"))
        sentences = table.texts(column_index(table, "sentence"))
        return list(map(_Line, (row.line for row in table.rows), phrases, sentences))
    dialect = delimited.find_dialect(file) or delimited.Dialect(delimited.TAB, quoted=False)
    rows = list(dialect.rows(file.lines(), file.path))
    has_more_columns = delimited.usual_width(cells for _, cells in rows) > 2
    end = 2 if has_more_columns else None  # otherwise a further tab is the sentence's own
    return [_Line(number, "".join(cells[:1]), " ".join(cells[1:end])) for number, cells in rows]


def _refuse_swapped_columns(lines: Sequence[_Line], path: StrPath) -> None:
    """Refuse "sentence<TAB>phrase" lines, whose sentences would be scored as phrases."""
    filled = [line for line in lines if line.sentence.strip()]
    swapped = [line for line in filled if len(line.phrase.split()) > len(line.sentence.split()) > 1]
    if 2 * len(swapped) > len(filled):
        raise InputError(
            "the phrase is longer than its sentence. Put the phrase first, or give the file a header with "
            "the names sentence and phrase.",
            path,
            swapped[0].number,
        )


def _refuse_running_text(lines: Sequence[_Line], longest: int, path: StrPath) -> None:
    """Refuse a file of sentences alone, each of which would be scored as if it were one phrase."""
    if any(line.sentence.strip() for line in lines):
        return
    for line in lines:
        length = len(line.phrase.split())
        if length > longest:
            raise InputError(
                f"this looks like running text: the line has {length} words, and no line has a tab. List "
                f"its least compositional phrases with: mtfeat phrases {shlex.quote(os.fspath(path))}\n"
                'Or give "phrase<TAB>sentence" lines, or one sentence with --sentence "TEXT". '
                "If each line is one phrase, allow its length: "
                f"--longest {max(len(each.phrase.split()) for each in lines)}",
                path,
                line.number,
            )


def _use(line: _Line, model: Model, tagged: bool, path: StrPath) -> Use:
    if not tagged:
        return Use.of(model, line.phrase, line.sentence)
    words, tags = split_tagged(line.sentence, path, line.number)
    return Use(unescape(line.phrase).split(), [unescape(word) for word in words], tags)


def score_use(scorer: Scorer, use: Use) -> Scored:
    """Return the mean score of the phrase's occurrences in its sentence."""
    model = scorer.model
    if len(use.phrase) < 2:
        return Scored(np.nan, "the phrase has fewer than two words")
    spans = locate(use.phrase, use.words)
    words = list(use.words)
    for start, end in spans:
        if not model.knows(words[end - 1]):
            words[start:end] = use.phrase  # an inflection may be too rare to have a vector
    as_written = words[slice(*spans[0])] if spans else use.phrase
    if not all(map(model.knows, as_written)):
        return Scored(np.nan, "a word of the phrase has no vector")
    if not spans:
        return _score_without_context(scorer, use)
    if scorer.kind == "token" and not _phrases(model, words, spans).context_mask(scorer.window).any():
        return Scored(np.nan, "the sentence has no context word with a vector")
    return Scored(float(scorer.score_spans(words, spans, use.tags).mean()))


def _score_without_context(scorer: Scorer, use: Use) -> Scored:
    """Score a phrase that no sentence holds, unless the scorer needs the context or the sentence's tags."""
    remark = "the phrase is not in its sentence" if use.words else "no sentence follows a tab"
    if scorer.kind == "token" or use.tags is not None:
        return Scored(np.nan, remark)
    score = float(scorer.score_phrases([use.phrase])[0])
    return Scored(score, f"scored alone: {remark}" if use.words else None)


def score_file(scorer: Scorer, path: StrPath, tagged: bool = False, longest: int = 3) -> Iterator[float]:
    """Yield a score or nan for each "phrase<TAB>sentence" line, and then warn of each remark, with its count.

    With `tagged`, the sentences are word#TAG text. In a file with no sentences, a phrase may have up to
    `longest` words.
    """
    file = TextFile(path)
    lines = _read_lines(file)
    _refuse_running_text(lines, longest, file.path)
    _refuse_swapped_columns(lines, file.path)
    remarks: dict[str, FlawedLines] = {}
    for line in lines:
        score, remark = score_use(scorer, _use(line, scorer.model, tagged, file.path))
        if remark:
            remarks.setdefault(remark, FlawedLines(remark)).add(file.path, line.number)
        yield score
    for flawed_lines in remarks.values():
        flawed_lines.warn()


def _phrases(
    model: Model, words: Sequence[str], spans: Sequence[Span], tags: Sequence[str] = ()
) -> PhraseVectors:
    return PhraseVectors(model.space, words, model.space.vocabulary.rows(words), tags, spans)


@dataclass(frozen=True)
class ExplainedPhrase:
    """A phrase's score, with what it rests on."""

    phrase: str
    span: Span
    score: float
    context: list[str]  # the words that the score used
    nearest: list[str]  # the single words most like the composed vector


def _nearest_words(
    space: Space, candidates: Floats, phrase: Floats, own_rows: Integers, count: int
) -> list[str]:
    """Return the candidate words that are nearest to a phrase's vector, other than its own."""
    cosines = candidates @ space.centred(phrase)
    ranked = np.argsort(-cosines)[: count + len(own_rows)]
    others = [row for row in ranked if row not in own_rows]
    return [space.vocabulary.word(row) for row in others[:count]]


def explain(
    scorer: Scorer,
    words: Sequence[str],
    tags: Sequence[str] | None = None,
    longest: int = 3,
    nearest: int = 4,
) -> list[ExplainedPhrase]:
    """Explain a sentence's phrases, from least to most compositional.

    A phrase has up to `longest` words and no punctuation, and starts and ends with a content word.
    """
    model = scorer.model
    space = model.space
    rows = space.vocabulary.rows(words)
    spans = all_spans(len(words), longest)
    spans = [spans[index] for index in scorable(rows, spans)]
    spans = [(start, end) for start, end in spans if space.vocabulary.is_content_phrase(words[start:end])]
    if not spans:
        return []
    scores = scorer.score_spans(words, spans, tags)
    phrases = _phrases(model, words, spans, model.tags(words, tags))
    is_context = phrases.context_mask(scorer.context_window)
    candidates = space.centred(space.words[:_NEAREST_AMONG])
    explained = []
    for index, (start, end) in enumerate(spans):
        entry = ExplainedPhrase(
            phrase=" ".join(words[start:end]),
            span=(start, end),
            score=float(scores[index]),
            context=list(itertools.compress(words, is_context[index])),
            nearest=_nearest_words(space, candidates, phrases.vectors[index], rows[start:end], nearest),
        )
        explained.append(entry)
    return sorted(explained, key=lambda entry: entry.score, reverse=scorer.scale == "perplexity")
