"""Skip-gram word and context vectors, trained by gensim."""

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
from typing import Any

import numpy as np

from mtfeat import progress, saved
from mtfeat.errors import InputError
from mtfeat.parallel import job_count
from mtfeat.text.escapes import unescape
from mtfeat.text.parallel_files import check_paths
from mtfeat.text.wmt_sets import sentence_blocks
from mtfeat.textio import StrPath, split_words, write_lines

logger = logging.getLogger(__name__)

KIND = "vector folder"
FORMAT = 1
WORDS_NAME, CONTEXTS_NAME, COUNTS_NAME = "words.vec", "contexts.vec", "counts.txt"

_LONGEST_SENTENCE = 10_000  # gensim drops what follows
SUBSAMPLE, EPOCHS = 1e-5, 5  # for a large text
_UNTHINNED_COUNT = 50  # on a small one, a word about this rare is always kept
_WORDS_TO_SEE, _MAX_EPOCHS = 2_000_000, 50  # vectors start out all alike, and part only with training
_COLLAPSED = 0.98  # a mean cosine; sound vectors have 0.2 to 0.9
# gensim waits for ever for a thread that a number too large for C has killed.
_RANGES = {
    "dimension": (2, 10_000),
    **dict.fromkeys(("window", "negatives", "epochs"), (1, 10_000)),
    **dict.fromkeys(("min_count", "max_words"), (1, 10**9)),
}


@dataclass(frozen=True)
class VectorSettings:
    """The window, negatives and minimum count are those of Saluja, Dyer and Ruvini. Subsampling and epochs
    are fitted to the size of the text, unless they are given."""

    dimension: int = 100
    window: int = 10
    negatives: int = 20
    min_count: int = 3
    subsample: float | None = None
    epochs: int | None = None
    max_words: int | None = None  # write only the commonest
    lowercase: bool = False
    split_punctuation: bool = False  # for untokenised text
    seed: int = 0

    def __post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            if (value := getattr(self, name)) is not None and not least <= value <= most:
                raise InputError(f"{name} is {value}. Give {least} to {most:,}.")
        if not 0 <= (self.subsample or 0) < 1:
            raise InputError(f"subsample is {self.subsample}. Give a frequency such as 1e-5, or 0 for none.")
        if not 0 <= self.seed < 1 << 32:
            raise InputError(f"the seed is {self.seed}. Give 0 to {(1 << 32) - 1}.")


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
        copy = folder / "text"  # cleaned and unpacked once, for all the epochs
        counts = _copy_text(texts, copy, settings)
        if sum(count >= settings.min_count for count in counts.values()) < 2:
            message = f"fewer than two words occur {settings.min_count} times. Give more text."
            raise InputError(message, texts[0])
        settings = _fit_to_text(settings, counts)
        model = _train(copy, counts, settings, job_count(jobs))
        copy.unlink()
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
    """Between two different words, among the commonest."""
    rows = vectors[:10_000]
    total = (rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-30)).sum(axis=0, dtype=float)
    return float(total @ total - len(rows)) / max(len(rows) * (len(rows) - 1), 1)


def is_collapsed(vectors: np.ndarray) -> bool:
    return mean_cosine(vectors) > _COLLAPSED


def warn_if_collapsed(vectors: np.ndarray, path: StrPath) -> None:
    if is_collapsed(vectors):
        logger.warning(
            "%s: the vectors have collapsed: all words point one way (mean cosine %.4f), so scores made from "
            "them mean nothing. Train on more text, or with more --epochs or a larger --subsample.",
            *(path, mean_cosine(vectors)),
        )


def _punctuation() -> re.Pattern[str]:
    """A mark, unless it is a hyphen, stop or comma inside a word; an apostrophe keeps the ending after it."""
    marks = "".join(chr(code) for code in range(0x3100) if unicodedata.category(chr(code))[0] in "PS")
    return re.compile(rf"([{re.escape(marks)}](?:(?<=\w')\w+)?)(?!(?<=\w[-.])\w|(?<=\d,)\d)")


def _copy_text(texts: Sequence[StrPath], copy: Path, settings: VectorSettings) -> Counter[str]:
    counts: Counter[str] = Counter()
    punctuation = _punctuation()
    with copy.open("wb") as stream, progress.task("Reading lines") as advance:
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
    """The text, again for each epoch. gensim reads only a little ahead, so reading measures its progress."""

    def __init__(self, path: Path, advance: progress.Advance) -> None:
        self._path, self._advance = path, advance

    def __iter__(self) -> Iterator[list[str]]:
        with self._path.open("rb") as stream:
            while lines := stream.readlines(1 << 16):
                for line in lines:
                    words = split_words(line[:-1].decode())
                    for start in range(0, len(words), _LONGEST_SENTENCE):
                        yield words[start : start + _LONGEST_SENTENCE]
                self._advance(sum(map(len, lines)))


def _fit_to_text(settings: VectorSettings, counts: Counter[str]) -> VectorSettings:
    kept = [count for count in counts.values() if count >= settings.min_count]
    subsample = settings.subsample
    if subsample is None:
        subsample = float(f"{min(max(_UNTHINNED_COUNT / sum(kept), SUBSAMPLE), 0.01):.1g}")
    threshold = subsample * sum(kept) or math.inf
    sampled = sum(min(count, math.sqrt(count * threshold) + threshold) for count in kept)
    epochs = settings.epochs or min(max(math.ceil(_WORDS_TO_SEE / sampled), EPOCHS), _MAX_EPOCHS)
    return replace(settings, subsample=subsample, epochs=epochs)


def _train(text: Path, counts: Counter[str], settings: VectorSettings, jobs: int) -> Any:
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
