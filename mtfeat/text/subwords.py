"""Subword pieces: training and applying SentencePiece, and joining pieces into words again."""

from __future__ import annotations

import enum
import io
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any, Literal, TypeAlias

from mtfeat import progress
from mtfeat.errors import InputError, unknown_name
from mtfeat.parallel import job_count
from mtfeat.text.escapes import escape
from mtfeat.text.parallel_files import check_paths, chunks, sample
from mtfeat.text.sentences import iter_sentences
from mtfeat.text.unspaced import is_unspaced
from mtfeat.textio import StrPath, open_bytes, split_words, write_bytes

logger = logging.getLogger(__name__)

Span: TypeAlias = tuple[int, int]  # from the first position to one past the last
Algorithm: TypeAlias = Literal["unigram", "bpe"]

WORD_START = "▁"  # SentencePiece's mark
CONTINUED = "@@"  # BPE's
MAX_TRAINING_LINES = 1_000_000
_BATCH_LINES = 10_000
_MARKED_SHARE = 0.05  # in SentencePiece's output, more of the tokens than this start a word
_OWN_MARK = "&#9601;"  # a ▁ of the text itself, which SentencePiece would take for a space
_BYTES = re.compile(r"<0x[0-9A-F]{2}>")  # one byte of a character that has no piece, such as <0xC3>


class Subwords(enum.StrEnum):
    NONE = "none"
    SENTENCEPIECE = "sentencepiece"  # ▁re pub lican
    BPE = "bpe"  # re@@ pub@@ lican
    UNSEGMENTED = "unsegmented"  # ▁京都 に 行く: SentencePiece in a script without spaces; a piece is a word


def choose_subwords(setting: str, texts: Iterable[str]) -> Subwords:
    """Return the scheme that `setting` names or, for "auto", the one that the texts show."""
    if setting != "auto":
        if setting not in list(Subwords):
            raise InputError(unknown_name("kind of subwords", setting, ["auto", *Subwords]))
        return Subwords(setting)
    lines = [tokens for tokens in map(split_words, texts) if tokens]
    tokens = [token for line in lines for token in line]
    # A lone ▁ inside a line may be a word. Text without spaces has its only mark at the start.
    marked = sum(token.startswith(WORD_START) and token != WORD_START for token in tokens)
    marked_lines = sum(line[0].startswith(WORD_START) for line in lines)
    if marked > _MARKED_SHARE * len(tokens) or marked_lines > len(lines) / 2:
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
    """Train a SentencePiece model on prepared text, and return its size, which a small text keeps lower."""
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
                user_defined_symbols=[escape(character) for character in "&|<>'\"[]"],  # each stays whole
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


def line_splitter(model: StrPath, jobs: int | None) -> Callable[[Sequence[str]], list[str]]:
    """Return a function that splits lines of prepared text into the model's pieces."""
    processor = _load(model)

    def split(lines: Sequence[str]) -> list[str]:
        texts = [" ".join(split_words(line)).replace(WORD_START, _OWN_MARK) for line in lines]
        return list(map(" ".join, processor.encode(texts, out_type=str, num_threads=job_count(jobs))))

    return split


def split_text(input: StrPath, output: StrPath, model: StrPath, *, jobs: int | None = None) -> None:
    """Split each line of prepared text into the model's pieces."""
    check_paths([input, model], [output])
    split = line_splitter(model, jobs)
    with write_bytes(output) as stream, progress.task("Splitting lines into pieces") as advance:
        for lines in chunks(iter_sentences(input), _BATCH_LINES):
            stream.write("".join(f"{line}\n" for line in split(lines)).encode())
            advance(len(lines))


def _spell(pieces: Sequence[str]) -> str:
    """Join pieces as SentencePiece's decoder does, but without its model, and with no line break."""
    text = "".join(pieces)
    if "<0x" in text:
        content = b""
        for piece in pieces:
            content += bytes.fromhex(piece[3:5]) if _BYTES.fullmatch(piece) else piece.encode()
        text = re.sub("[\r\n]", " ", content.decode(errors="replace"))
    return text.replace(WORD_START, " ").replace(_OWN_MARK, WORD_START).strip(" ")


def starts_word(piece: str, subwords: Subwords) -> bool:
    """Tell whether one of SentencePiece's pieces starts a word, whatever comes before it."""
    return piece.startswith(WORD_START) or (subwords is Subwords.UNSEGMENTED and is_unspaced(piece[0]))


def group_pieces(pieces: Sequence[str], subwords: Subwords) -> list[tuple[str, Span]]:
    """Return the words that the pieces spell, each with the span of its pieces. A lone mark spells ""."""
    boundaries: Iterable[int] = range(len(pieces))
    spell: Callable[[Sequence[str]], str] = "".join
    if subwords is Subwords.SENTENCEPIECE:
        boundaries = [index for index, piece in enumerate(pieces) if piece.startswith(WORD_START)]
        spell = _spell
    elif subwords is Subwords.UNSEGMENTED:
        boundaries = [
            index
            for index, (before, piece) in enumerate(pairwise(pieces), 1)
            if starts_word(piece, subwords) or is_unspaced(before[-1])
        ]
        spell = _spell
    elif subwords is Subwords.BPE:
        boundaries = [index + 1 for index, piece in enumerate(pieces) if not piece.endswith(CONTINUED)]
        pieces = [piece.removesuffix(CONTINUED) for piece in pieces]
    spans = pairwise(sorted({0, *boundaries, len(pieces)}))
    return [(spell(pieces[start:end]), (start, end)) for start, end in spans]


def join_pieces(line: str, subwords: Subwords) -> str:
    words = [word for word, _ in group_pieces(split_words(line), subwords)]
    return " ".join(split_words(" ".join(words)))  # a word may be empty, or spell a space


def join_lines(lines: Iterable[str], setting: str, path: StrPath | None = None) -> Iterator[str]:
    """Join pieces by the scheme that `setting` names or, for "auto", that the first lines show."""
    lines = iter(lines)
    first = list(islice(lines, _BATCH_LINES))
    subwords = choose_subwords(setting, first)
    shown = choose_subwords("auto", first)
    mark = CONTINUED if subwords is Subwords.BPE else WORD_START
    # Refuse a scheme that the text does not show.
    if subwords not in (shown, Subwords.NONE) and not any(mark in line for line in first):
        if shown is not Subwords.NONE:
            raise InputError(f"has no {mark}, but other pieces. Give --subwords {shown}.", path)
        if subwords is Subwords.SENTENCEPIECE and any(len(split_words(line)) > 1 for line in first):
            raise InputError(
                f"has no {mark}, so each line would become one word. Leave out --subwords.", path
            )
    return (join_pieces(line, subwords) for line in chain(first, lines))
