"""Subword pieces: training and applying SentencePiece, and joining pieces into words again."""

from __future__ import annotations

import enum
import io
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any, Literal, TypeAlias

from mtfeat import progress
from mtfeat.errors import InputError, unknown_name
from mtfeat.parallel import job_count
from mtfeat.text.escapes import escape
from mtfeat.text.parallel_files import check_paths, chunks, sample
from mtfeat.text.wmt_sets import iter_sentences
from mtfeat.textio import StrPath, open_bytes, split_words, write_bytes

logger = logging.getLogger(__name__)

Span: TypeAlias = tuple[int, int]  # from the first position to one past the last
Algorithm: TypeAlias = Literal["unigram", "bpe"]

WORD_START = "▁"
CONTINUED = "@@"
MAX_TRAINING_LINES = 1_000_000


class Subwords(enum.StrEnum):
    NONE = "none"
    SENTENCEPIECE = "sentencepiece"  # ▁re pub lican
    BPE = "bpe"  # re@@ pub@@ lican


def choose_subwords(setting: str, texts: Iterable[str]) -> Subwords:
    """The scheme that `setting` names or, for "auto", the one that the texts show."""
    if setting != "auto":
        if setting not in list(Subwords):
            raise InputError(unknown_name("kind of subwords", setting, ["auto", *Subwords]))
        return Subwords(setting)
    tokens = [token for text in texts for token in split_words(text)]
    if sum(token.startswith(WORD_START) for token in tokens) > len(tokens) / 20:
        return Subwords.SENTENCEPIECE
    continued = any(token.endswith(CONTINUED) and token.strip("@") for token in tokens)
    return Subwords.BPE if continued else Subwords.NONE


def train_subword_model(
    texts: Sequence[StrPath],
    output: StrPath,
    size: int = 8000,
    *,
    algorithm: Algorithm = "unigram",
    seed: int = 0,
    jobs: int | None = None,
) -> int:
    """Train a SentencePiece model on prepared text. Returns its size, which a small text keeps lower."""
    import sentencepiece

    check_paths(texts, [output])
    # Sampled here, as SentencePiece keeps its seed for the whole process and hides readers' errors.
    every_line = (" ".join(split_words(line)) for path in texts for line in iter_sentences(path))
    lines = sample(filter(None, every_line), MAX_TRAINING_LINES, seed)
    if not lines:
        raise InputError("there are no words. Give prepared text, a sentence a line.", texts[0])
    model = io.BytesIO()
    with write_bytes(output) as stream, progress.task("Training SentencePiece"):
        try:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter(lines),
                model_writer=model,
                vocab_size=size,
                hard_vocab_limit=False,
                model_type=algorithm,
                normalization_rule_name="identity",  # so that joining the pieces gives the text back
                user_defined_symbols=[escape(character) for character in "&|<>'\"[]"],
                max_sentence_length=1 << 16,
                num_threads=job_count(jobs),
                minloglevel=2,
            )
        except (RuntimeError, ValueError) as error:
            if needed := re.search(r"required_chars\. \d+ vs (\d+)", str(error)):
                message = f"{size} pieces cannot hold the text's characters. Give {needed[1]} or more."
                raise InputError(message, texts[0]) from None
            raise InputError(f"SentencePiece failed ({error}). Check the size and text.", texts[0]) from None
        stream.write(model.getvalue())
    found = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).get_piece_size()
    if found < size:
        logger.warning("the text supports only %d of the %d pieces asked for.", found, size)
    return int(found)


def _load(model: StrPath) -> Any:
    import sentencepiece

    with open_bytes(model) as stream:
        content = stream.read()
    processor = sentencepiece.SentencePieceProcessor()
    try:
        processor.load_from_serialized_proto(content)
    except (RuntimeError, OSError, ValueError):
        hint = "Give the .model file, or make one: mtfeat subwords train"
        raise InputError(f"not a SentencePiece model. {hint}", model) from None
    return processor


def split_text(input: StrPath, output: StrPath, model: StrPath, *, jobs: int | None = None) -> None:
    """Cut each line of prepared text into the model's pieces."""
    check_paths([input, model], [output])
    processor = _load(model)
    with write_bytes(output) as stream, progress.task("Cutting lines into pieces") as advance:
        for lines in chunks(iter_sentences(input), 10_000):
            texts = [" ".join(split_words(line)) for line in lines]
            encoded = processor.encode(texts, out_type=str, num_threads=job_count(jobs))
            stream.write("".join(" ".join(pieces) + "\n" for pieces in encoded).encode())
            advance(len(lines))


def group_pieces(pieces: Sequence[str], subwords: Subwords) -> list[tuple[str, Span]]:
    """The words that the pieces spell, each with the span of its pieces. A lone mark spells ""."""
    cuts: Iterable[int] = range(len(pieces))
    if subwords is Subwords.SENTENCEPIECE:
        cuts = [index for index in cuts if pieces[index].startswith(WORD_START)]
        pieces = [piece.replace(WORD_START, " ") for piece in pieces]
    elif subwords is Subwords.BPE:
        cuts = [index + 1 for index in cuts if not pieces[index].endswith(CONTINUED)]
        pieces = [piece.removesuffix(CONTINUED) for piece in pieces]
    spans = pairwise(sorted({0, *cuts, len(pieces)}))
    return [("".join(pieces[start:end]).strip(" "), (start, end)) for start, end in spans]


def join_pieces(line: str, subwords: Subwords) -> str:
    return " ".join(split_words(" ".join(word for word, _ in group_pieces(split_words(line), subwords))))


def join_lines(lines: Iterable[str], setting: str) -> Iterator[str]:
    """Join pieces by the scheme that `setting` names or, for "auto", that the first lines show."""
    lines = iter(lines)
    first = list(islice(lines, 10_000))
    subwords = choose_subwords(setting, first)
    return (join_pieces(line, subwords) for line in chain(first, lines))
