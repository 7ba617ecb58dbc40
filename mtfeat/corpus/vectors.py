"""Skip-gram word and context vectors, trained by gensim.

`counts.txt` lies beside the two files of vectors. During training, so does a plain copy of the text.
"""

from __future__ import annotations

import importlib.util
import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import numpy as np
from annotated_types import Interval

from mtfeat import progress, saved
from mtfeat.corpus.field_validation import validate_fields
from mtfeat.errors import InputError
from mtfeat.parallel import job_count
from mtfeat.text.escapes import unescape
from mtfeat.text.parallel_files import check_paths
from mtfeat.text.sentences import sentence_blocks
from mtfeat.textio import StrPath, split_words, write_lines

logger = logging.getLogger(__name__)

KIND = "vector folder"
FORMAT = 1
WORDS_NAME = "words.vec"
CONTEXTS_NAME = "contexts.vec"
COUNTS_NAME = "counts.txt"

# The subsampling threshold and the epochs for a large text. A small one gets more of both.
SUBSAMPLE = 1e-5
EPOCHS = 5
_MAX_SUBSAMPLE = 0.01
_MAX_EPOCHS = 50
_ALWAYS_KEPT_COUNT = 50  # in a small text, subsampling keeps every word that is about this rare
_MIN_TRAINING_WORDS = 2_000_000  # over all epochs; vectors first move together, and only then apart

_MAX_SENTENCE_WORDS = 10_000  # gensim drops what follows
_MAX_MEAN_COSINE = 0.98  # sound vectors have 0.2 to 0.9
_COSINE_SAMPLE = 10_000  # words
_LAST_PUNCTUATION = 0x3100  # a code point past CJK punctuation

# These have upper limits because a number too large for C kills a thread of gensim's, which then hangs.
_SmallCount: TypeAlias = Annotated[int, Interval(ge=1, le=10_000)]
_LargeCount: TypeAlias = Annotated[int, Interval(ge=1, le=10**9)]


@dataclass(frozen=True)
class VectorSettings:
    """The window, negatives and minimum count are those of Saluja, Dyer and Ruvini.

    Subsampling and epochs are fitted to the size of the text, unless they are given.
    """

    dimension: Annotated[int, Interval(ge=2, le=10_000)] = 100
    window: _SmallCount = 10
    negatives: _SmallCount = 20
    min_count: _LargeCount = 3
    subsample: Annotated[float, Interval(ge=0, lt=1)] | None = None  # a word frequency; 0 keeps every word
    epochs: _SmallCount | None = None
    max_words: _LargeCount | None = None  # only the commonest are written
    lowercase: bool = False
    split_punctuation: bool = False  # for untokenised text
    seed: Annotated[int, Interval(ge=0, lt=1 << 32)] = 0

    def __post_init__(self) -> None:
        validate_fields(self, VectorSettings)


@dataclass(frozen=True)
class VectorSummary:
    words: Path
    contexts: Path
    vocabulary: int
    tokens: int


def require_gensim(
    job: str = "training vectors", other_cure: str = "Or give vectors made elsewhere."
) -> None:
    if importlib.util.find_spec("gensim") is None:
        raise InputError(
            f"{job} needs gensim, which is left out on Python 3.14 and later, where it has no wheel. "
            f"Use Python 3.13. {other_cure}"
        )


def train_vectors(
    texts: Sequence[StrPath],
    output: StrPath,
    settings: VectorSettings | None = None,
    *,
    jobs: int | None = None,
) -> VectorSummary:
    """Write a folder with word and context vectors in word2vec's text format, commonest word first.

    Words are unescaped. A seed fixes the result only on one job, as threads update the vectors unlocked.
    """
    settings = settings or VectorSettings()
    check_paths(texts, [output])
    require_gensim()
    with saved.new_folder(output, KIND) as folder:
        clean_text = folder / "text"  # cleaned and decompressed once, for all the epochs
        counts = _write_clean_text(texts, clean_text, settings)
        if sum(count >= settings.min_count for count in counts.values()) < 2:
            message = f"fewer than two words occur {settings.min_count} times. Give more text."
            raise InputError(message, texts[0])
        settings = _fit_to_text(settings, counts)
        model = _train(clean_text, counts, settings, job_count(jobs))
        clean_text.unlink()
        words = sorted(model.wv.index_to_key, key=lambda word: (-counts[word], word))[: settings.max_words]
        rows = [model.wv.key_to_index[word] for word in words]
        warn_if_collapsed(model.wv.vectors[rows], texts[0])
        write_lines(folder / WORDS_NAME, _word2vec_lines(words, model.wv.vectors[rows]))
        write_lines(folder / CONTEXTS_NAME, _word2vec_lines(words, model.syn1neg[rows]))
        write_lines(folder / COUNTS_NAME, (f"{word} {counts[word]}" for word in words))
        content = {"texts": list(map(str, texts)), "tokens": counts.total(), "settings": asdict(settings)}
        saved.write_manifest(folder, KIND, FORMAT, content)
    return VectorSummary(Path(output) / WORDS_NAME, Path(output) / CONTEXTS_NAME, len(words), counts.total())


def mean_cosine(vectors: np.ndarray) -> float:
    """Compute the mean cosine between two different words, among the commonest."""
    sample = vectors[:_COSINE_SAMPLE]
    count = len(sample)
    unit_vectors = sample / np.linalg.norm(sample, axis=1, keepdims=True).clip(min=1e-30)
    total = unit_vectors.sum(axis=0, dtype=float)
    # The sum's squared length is the sum of all pairs' cosines, including each word's 1 with itself.
    return float(total @ total - count) / max(count * (count - 1), 1)


def is_collapsed(vectors: np.ndarray) -> bool:
    """Tell whether nearly all vectors point the same way, as they do after too little training."""
    return mean_cosine(vectors) > _MAX_MEAN_COSINE


def warn_if_collapsed(vectors: np.ndarray, path: StrPath) -> None:
    if is_collapsed(vectors):
        logger.warning(
            "%s: the vectors have collapsed: all words point one way (mean cosine %.4f), so scores made from "
            "them mean nothing. Train on more text, or with more --epochs or a larger --subsample.",
            path,
            mean_cosine(vectors),
        )


def _punctuation() -> re.Pattern[str]:
    """Match a punctuation mark or symbol, except a hyphen or stop inside a word, or a comma inside a number.

    An apostrophe after a word takes the clitic that follows with it.
    """
    characters = map(chr, range(_LAST_PUNCTUATION))
    marks = "".join(each for each in characters if unicodedata.category(each)[0] in "PS")
    clitic = r"(?<=\w')\w+"
    inside_token = r"(?<=\w[-.])\w|(?<=\d,)\d"
    return re.compile(f"([{re.escape(marks)}](?:{clitic})?)(?!{inside_token})")


def _write_clean_text(texts: Sequence[StrPath], output: Path, settings: VectorSettings) -> Counter[str]:
    """Write the texts as one file of unescaped words, and count the words."""
    counts: Counter[str] = Counter()
    punctuation = _punctuation()
    with output.open("wb") as stream, progress.task("Reading lines") as advance:
        for path in texts:
            for _, block in sentence_blocks(path):
                text = unescape(block.decode()).replace("\r", " ").replace("\0", " ")
                if settings.lowercase:
                    text = text.lower()
                if settings.split_punctuation:
                    text = " ".join(punctuation.split(text.replace("’", "'")))
                counts.update(split_words(text.replace("\n", " ")))
                stream.write(text.encode())
                advance(block.count(b"\n"))
    return counts


class _Sentences:
    """The text, read again for each epoch. gensim reads little ahead, so reading measures its progress."""

    def __init__(self, path: Path, advance: progress.Advance) -> None:
        self._path = path
        self._advance = advance

    def __iter__(self) -> Iterator[list[str]]:
        with self._path.open("rb") as stream:
            while lines := stream.readlines(1 << 16):
                for line in lines:
                    words = split_words(line[:-1].decode())
                    for start in range(0, len(words), _MAX_SENTENCE_WORDS):
                        yield words[start : start + _MAX_SENTENCE_WORDS]
                self._advance(sum(map(len, lines)))


def _fit_to_text(settings: VectorSettings, counts: Counter[str]) -> VectorSettings:
    """Choose the subsampling threshold and the number of epochs, where they are not given."""
    kept_counts = [count for count in counts.values() if count >= settings.min_count]
    tokens = sum(kept_counts)
    subsample = settings.subsample
    if subsample is None:
        subsample = min(max(_ALWAYS_KEPT_COUNT / tokens, SUBSAMPLE), _MAX_SUBSAMPLE)
        subsample = float(f"{subsample:.1g}")  # one significant digit
    epochs = settings.epochs
    if epochs is None:
        # This is how many tokens word2vec's subsampling keeps in an epoch, on average.
        threshold = subsample * tokens if subsample else math.inf
        sampled = sum(min(count, math.sqrt(count * threshold) + threshold) for count in kept_counts)
        epochs = min(max(math.ceil(_MIN_TRAINING_WORDS / sampled), EPOCHS), _MAX_EPOCHS)
    return replace(settings, subsample=subsample, epochs=epochs)


def _train(text: Path, counts: Counter[str], settings: VectorSettings, jobs: int) -> Any:
    """Train a skip-gram model with negative sampling."""
    from gensim.models import Word2Vec

    logging.getLogger("gensim").setLevel(logging.ERROR)  # its advice is about its own API
    model = Word2Vec(
        sg=1,
        vector_size=settings.dimension,
        window=settings.window,
        negative=settings.negatives,
        min_count=settings.min_count,
        sample=settings.subsample,
        seed=settings.seed,
        workers=jobs,
    )
    model.build_vocab_from_freq(counts)
    with progress.task("Training vectors", (settings.epochs or EPOCHS) * text.stat().st_size) as advance:
        model.train(_Sentences(text, advance), total_words=counts.total(), epochs=settings.epochs)
    return model


def _word2vec_lines(words: Sequence[str], vectors: np.ndarray) -> Iterator[str]:
    yield f"{len(words)} {vectors.shape[1]}"
    template = " %.5g" * vectors.shape[1]
    for word, vector in zip(words, vectors, strict=True):
        yield word + template % tuple(vector.tolist())
