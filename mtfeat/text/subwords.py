"""Subword pieces: training and applying SentencePiece, and joining pieces into words again."""

from __future__ import annotations

import io
import logging
import random
import re
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from mtfeat import progress
from mtfeat.errors import InputError
from mtfeat.parallel import job_count
from mtfeat.text.escapes import escape
from mtfeat.text.parallel_files import check_paths, chunks
from mtfeat.textio import StrPath, iter_lines, open_bytes, split_words, write_bytes, write_lines

logger = logging.getLogger(__name__)

Marking: TypeAlias = Literal["sentencepiece", "bpe"]  # "▁" starts a word; "@@" continues one
Algorithm: TypeAlias = Literal["unigram", "bpe"]

WORD_START = "▁"
CONTINUED = "@@"
MAX_TRAINING_LINES = 1_000_000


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
    lines = _sample_lines(texts, seed)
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


def _sample_lines(texts: Sequence[StrPath], seed: int) -> list[str]:
    """Sampled here, as SentencePiece keeps its seed for the whole process and hides readers' errors."""
    generator = random.Random(seed)
    sample: list[str] = []
    lines = (" ".join(split_words(line)) for path in texts for line in iter_lines(path))
    for seen, line in enumerate(filter(None, lines)):
        if seen < MAX_TRAINING_LINES:
            sample.append(line)
        elif (slot := generator.randrange(seen + 1)) < MAX_TRAINING_LINES:
            sample[slot] = line
    if not sample:
        raise InputError("there are no words. Give prepared text, a sentence a line.", texts[0])
    return sample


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
        for lines in chunks(iter_lines(input), 10_000):
            texts = [" ".join(split_words(line)) for line in lines]
            encoded = processor.encode(texts, out_type=str, num_threads=job_count(jobs))
            stream.write("".join(" ".join(pieces) + "\n" for pieces in encoded).encode())
            advance(len(lines))


def group_pieces(pieces: Sequence[str], marking: Marking) -> tuple[list[str], list[int]]:
    """The words that the pieces spell, and for each piece the position of its word."""
    words: list[str] = []
    owners = []
    continued = False
    for piece in pieces:
        if marking == "bpe":
            starts, continued = not continued, piece.endswith(CONTINUED)
            piece = piece.removesuffix(CONTINUED)
        else:
            starts = not words or (piece.startswith(WORD_START) and bool(words[-1]))
            piece = piece.removeprefix(WORD_START)
        if starts:
            words.append("")
        words[-1] += piece
        owners.append(len(words) - 1)
    return words, owners


def join_pieces(line: str, marking: Marking) -> str:
    words, _ = group_pieces(split_words(line), marking)
    text = " ".join(words)
    return " ".join(split_words(text.replace(WORD_START, " ") if marking == "sentencepiece" else text))


def join_text(input: StrPath, output: StrPath, marking: Marking = "sentencepiece") -> None:
    check_paths([input], [output])
    write_lines(output, (join_pieces(line, marking) for line in iter_lines(input)))
