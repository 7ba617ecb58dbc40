"""Word vectors in word2vec (text or binary), GloVe, fastText and gensim files, told apart by content."""

from __future__ import annotations

import codecs
import itertools
import logging
import os
import re
import shutil
import struct
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat import progress
from mtfeat.composition.gensim_pickles import read_gensim
from mtfeat.corpus.vectors import require_gensim
from mtfeat.errors import InputError
from mtfeat.text.escapes import unescape
from mtfeat.textio import StrPath, open_bytes, read_blocks

Floats: TypeAlias = NDArray[np.floating]
Integers: TypeAlias = NDArray[np.integer]

_log = logging.getLogger(__name__)
_HEADER = re.compile(rb"\s*(\d+)[ \t]+(\d+)[ \t]*\r?\n")  # word2vec's: the words' count and the dimension
_TEXT_ROW = re.compile(rb"\s*\S+(?:[ \t]+(?:[-+.\deE]+|-?nan|-?inf))+[ \t]*\r?\n")  # a word and numbers
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_FASTTEXT = struct.pack("<i", 793712314)  # its magic number
_PICKLE = re.compile(rb"\x80[\x02-\x05]")  # the start of one, in protocols 2 to 5
_NUMBER = re.compile(rb"-?\d*\.?\d+(e[-+]?\d+)?")
_HEAD_BYTES = 1 << 16  # the format is told from so many of the first bytes
_CHUNK_BYTES = 1 << 22
_BATCH = 4096  # vectors
_NOT_UTF8 = "the word is not UTF-8"
_FORMATS = "Give word2vec (text or binary), GloVe, fastText or gensim vectors."


@dataclass(frozen=True)
class WordVectors:
    """Words in the file's order, with a row of `matrix` for each."""

    words: list[str]
    matrix: Floats
    contexts: Floats | None = None  # a whole skip-gram model holds its context vectors too


def unit(rows: Floats) -> Floats:
    """Scale each row to unit length. A zero row stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]
    return rows / np.maximum(lengths, np.finfo(np.float32).tiny)


def read_vectors(path: StrPath) -> WordVectors:
    """Read any supported file. Words are unescaped; broken, repeated and all-zero entries are skipped."""
    with open_bytes(path) as stream:
        head = stream.read(_HEAD_BYTES)
        if _is_fasttext(head):
            return _usable_vectors(*_read_fasttext(head, stream, path), path)
        if _PICKLE.match(head):
            return _usable_vectors(*read_gensim(head + stream.read(), path), path)
        _refuse_other_files(head, path)
        if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\n" not in head:
            # `read_blocks` undoes UTF-16, and line ends that are bare carriage returns.
            lines = (line for _, block in read_blocks(path) for line in block[:-1].split(b"\n"))
            return _usable_vectors(*_read_text(lines, path), None, path)
        head = head.removeprefix(codecs.BOM_UTF8)
        header = _HEADER.match(head)
        if header and not _TEXT_ROW.match(head, header.end()) and not _is_text(head):
            entries = _read_binary(head[header.end() :], stream, int(header[1]), int(header[2]), path)
            return _usable_vectors(*entries, None, path)
        if not header and _CONTROL.search(head[:256]):
            raise InputError(f"this is binary data of an unknown kind. {_FORMATS}", path)
        first_lines = (head + stream.readline()).removesuffix(b"\n").split(b"\n")
        return _usable_vectors(*_read_text(itertools.chain(first_lines, stream), path), None, path)


def read_dimension(path: StrPath) -> int:
    """Return the vectors' dimension, from the header alone if the file has one."""
    with open_bytes(path) as stream:
        header = _HEADER.match(stream.read(100))
    return int(header[2]) if header else read_vectors(path).matrix.shape[1]


def _is_fasttext(head: bytes) -> bool:
    """Recognise a fastText model by its magic number or, as it had none before 2017, by its settings."""
    if head.startswith(_FASTTEXT):
        return True
    # The old format starts with eight 32-bit settings, of which the last two are numbered 1 to 3.
    dimension, *_, loss, architecture = np.frombuffer(head[:32].ljust(32), "<i4").tolist()
    return 0 < dimension < 1 << 16 and {loss, architecture} <= {1, 2, 3}


def _is_text(head: bytes) -> bool:
    """Tell whether these bytes are the start of UTF-8 text."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return False
    return not _CONTROL.search(head)


def _refuse_other_files(head: bytes, path: StrPath) -> None:
    """Name the files that are often given for vectors by mistake."""
    if head.startswith(b"PK\x03\x04") or head[257:262] == b"ustar":
        kind = "zip" if head.startswith(b"PK") else "tar"
        raise InputError(f"this is a {kind} archive. Unpack it and give the vector file inside.", path)
    if head.startswith(b"\x93NUMPY"):
        raise InputError("this is a NumPy array, with no words. Give the file saved beside it.", path)


def _truncated(found: int, expected: int, path: StrPath) -> InputError:
    return InputError(
        f"the file is truncated: it has {found:,} whole vectors, but its header says {expected:,}. "
        "Copy it again, or correct the header.",
        path,
    )


def _read_binary(
    buffer: bytes, stream: IO[bytes], count: int, dimension: int, path: StrPath
) -> tuple[list[bytes], Floats]:
    """Read word2vec's binary entries: a word, a space and float32 values. `buffer` holds their start."""
    words: list[bytes] = []
    values = bytearray()
    start = 0
    with progress.task("Reading vectors", count) as advance:
        while len(words) < count:
            space = buffer.find(b" ", start)
            end = space + 1 + 4 * dimension
            if space < 0 or end > len(buffer):
                more = stream.read(_CHUNK_BYTES)
                if not more:
                    raise _truncated(len(words), count, path)
                buffer = buffer[start:] + more
                start = 0
                continue
            words.append(buffer[start:space].lstrip(b"\n"))  # some writers end an entry with a newline
            values += buffer[space + 1 : end]
            start = end
            if len(words) % _BATCH == 0:
                advance(_BATCH)
    if (buffer[start:] + stream.read(16)).strip():
        # If the entries were misread, as 64-bit numbers would be, most "words" are the bytes of numbers.
        if count < 2 or not _is_text(b"".join(words[:100])):
            raise InputError(f"data follows the {count:,} vectors that the header declares. {_FORMATS}", path)
        _log.warning("%s: only the %d vectors that its header declares were read.", os.fspath(path), count)
    return words, np.frombuffer(values, "<f4").reshape(count, dimension)


def _parse_row(text: bytes, dimension: int, path: StrPath, line: int) -> tuple[bytes, list[float]]:
    """Parse one line of text into its word and its vector."""
    fields = text.split(b" ")  # as word2vec writes them: the word may hold any other space, or be empty
    if len(fields) != dimension + 1 or not all(fields[1:]):
        fields = text.split()
    word = fields[:-dimension]
    numbers = fields[-dimension:]
    # A few GloVe words hold spaces, so only a number before the vector shows that the row is too long.
    if not word or (len(word) > 1 and _NUMBER.fullmatch(word[-1])):
        raise InputError(
            f"expected a word and {dimension} numbers, but found {len(fields) - 1}. "
            "The file is truncated or mixes sizes; copy or make it again.",
            path,
            line,
        )
    try:
        return b" ".join(word), [float(number) for number in numbers]
    except ValueError as error:
        value = str(error).rpartition(" b")[2]  # Python's message ends in the bytes, as b'x'
        raise InputError(f"{value} is not a number. {_FORMATS}", path, line) from None


def _parse_rows(rows: list[tuple[int, bytes]], dimension: int, path: StrPath) -> tuple[list[bytes], Floats]:
    """Parse numbered lines all at once or, if any of them is unusual, one at a time."""
    try:
        words, numbers = zip(*(text.split(None, 1) for _, text in rows), strict=True)
        matrix = np.loadtxt(numbers, np.float32, comments=None, ndmin=2)
        if matrix.shape == (len(rows), dimension):
            return list(words), matrix
    except ValueError:
        pass  # the slow way finds the line
    parsed = [_parse_row(text, dimension, path, line) for line, text in rows]
    return [word for word, _ in parsed], np.array([vector for _, vector in parsed], np.float32)


def _read_text(lines: Iterable[bytes], path: StrPath) -> tuple[list[bytes], Floats]:
    """Read a word and its numbers from each line. word2vec's files have a header, and GloVe's have none."""
    rows: Iterator[tuple[int, bytes]] = (row for row in enumerate(map(bytes.rstrip, lines), 1) if row[1])
    first = next(rows, None)
    if first is None:
        raise InputError(f"the file is empty. {_FORMATS}", path)
    first_line, first_text = first
    header = _HEADER.fullmatch(first_text + b"\n")
    count = int(header[1]) if header else None
    dimension = int(header[2]) if header else len(first_text.split()) - 1
    if dimension < 2:
        raise InputError(f"expected a word and two or more numbers. {_FORMATS}", path, first_line)
    if not header:
        rows = itertools.chain([first], rows)
    words: list[bytes] = []
    blocks: list[Floats] = [np.empty((0, dimension), np.float32)]
    with progress.task("Reading vectors", count) as advance:
        while batch := list(itertools.islice(rows, _BATCH)):
            batch_words, block = _parse_rows(batch, dimension, path)
            words += batch_words
            blocks.append(block)
            advance(len(batch))
    if count is not None and len(words) < count:
        raise _truncated(len(words), count, path)
    if count is not None and len(words) > count:
        _log.warning("%s has %d vectors, though its header says %d.", os.fspath(path), len(words), count)
    return words, np.concatenate(blocks)


def _read_fasttext(
    head: bytes, stream: IO[bytes], path: StrPath
) -> tuple[list[bytes], Floats, Floats | None]:
    """Read the words, word vectors and any context vectors of a binary fastText model."""
    require_gensim("reading a fastText model", "Or give its .vec file.")
    from gensim.models.fasttext import load_facebook_model

    # gensim wants a name and judges compression by it, so it gets a plain copy.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "model.bin"
        with copy.open("wb") as plain:
            plain.write(head)
            shutil.copyfileobj(stream, plain)
        try:
            model = load_facebook_model(str(copy))
        except (AssertionError, EOFError, NotImplementedError, ValueError, struct.error) as error:
            raise InputError(
                f"this fastText model is truncated, supervised or quantised ({error}). Give its .vec file.",
                path,
            ) from None
    words = [word.encode() for word in model.wv.index_to_key]
    uses_negative_sampling = model.negative and not model.hs
    contexts = getattr(model, "syn1neg", None) if uses_negative_sampling else None
    return words, model.wv.vectors, contexts


def _refuse_other_encodings(undecodable: list[bytes], words: Iterable[str], path: StrPath) -> None:
    """Refuse a file in which most words beyond ASCII are not UTF-8, as all of them would be lost.

    A word that word2vec truncated inside its last character is no sign of another encoding.
    """
    foreign = [entry for entry in undecodable if not _is_text(entry)]
    if foreign and len(undecodable) > sum(not word.isascii() for word in words):
        example = foreign[0].decode(errors="backslashreplace")
        raise InputError(
            f"its words, such as '{example}', are not UTF-8; they may be Latin-1. "
            "Save the vectors as text, and convert that: iconv -f latin1 -t utf8",
            path,
        )


def _usable_vectors(
    entries: list[bytes], matrix: Floats, contexts: Floats | None, path: StrPath
) -> WordVectors:
    """Decode the words, and skip the entries that cannot be used, with a warning for each cause."""
    has_vector = np.logical_and(np.isfinite(matrix).all(axis=1), matrix.any(axis=1)).tolist()
    rows: dict[str, int] = {}
    skipped: dict[str, list[bytes]] = defaultdict(list)
    for row, entry in enumerate(entries):
        try:
            word = unicodedata.normalize("NFC", unescape(entry.decode()))
        except UnicodeDecodeError:
            skipped[_NOT_UTF8].append(entry)
            continue
        if not word.strip(" \t\r\v\f"):
            skipped["the word is blank"].append(entry)
        elif not has_vector[row]:
            skipped["the vector is zero or not finite"].append(entry)
        elif word in rows:
            skipped["the word is repeated"].append(entry)
        else:
            rows[word] = row
    _refuse_other_encodings(skipped.get(_NOT_UTF8, []), rows, path)
    for cause, lost in skipped.items():
        example = lost[0].decode(errors="backslashreplace")
        _log.warning("%s: skipped %d of the entries, first '%s': %s.", path, len(lost), example, cause)
    if not rows:
        raise InputError(f"it holds no usable vector. {_FORMATS}", path)
    kept = np.fromiter(rows.values(), np.intp) if skipped else slice(None)
    vectors = np.asarray(matrix[kept], np.float32)
    if contexts is None or contexts.shape != matrix.shape or not np.isfinite(contexts).all():
        return WordVectors(list(rows), vectors)
    return WordVectors(list(rows), vectors, np.asarray(contexts[kept], np.float32))
