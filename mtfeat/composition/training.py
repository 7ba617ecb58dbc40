"""Training a composition model: reading the vectors, fitting the function and calibrating the scores."""

from __future__ import annotations

import itertools
import logging
import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from mtfeat import saved
from mtfeat.composition import fitting, memory_limit, samples, training_pairs
from mtfeat.composition.encoder import encoder_arrays
from mtfeat.composition.functions import LEARNED, Composer
from mtfeat.composition.model import KIND, Model, load_model, save_model
from mtfeat.composition.phrase_vectors import PhraseVectors, Space, vector_arrays
from mtfeat.composition.ratings import rating_arrays
from mtfeat.composition.settings import TrainingSettings
from mtfeat.composition.vectors import Floats, WordVectors, read_vectors, unit
from mtfeat.composition.wordnet_evidence import wordnet_arrays
from mtfeat.corpus.vectors import is_collapsed
from mtfeat.errors import InputError
from mtfeat.text import nltk_data
from mtfeat.text.parallel_files import check_paths
from mtfeat.textio import StrPath, refuse_overwrite

_log = logging.getLogger(__name__)
_PENN_TAGS = set("CC CD DT EX FW IN JJ LS MD NN PDT POS PRP PRP$ RB RP SYM TO UH VB WDT WP WP$ WRB".split())  # noqa: SIM905


def train_model(
    output: StrPath,
    vectors: StrPath,
    contexts: StrPath | None = None,
    pairs: StrPath | None = None,
    *,
    function: str | None = None,
    penalty: str = "l2",
    prior: str = "add",
    tags: bool = True,
    tagged: StrPath | None = None,
    corpus: Sequence[StrPath] = (),
    encoder: StrPath | None = None,
    dimensions: int | None = None,
    exclude: Iterable[Sequence[str]] = (),
    memory: float = memory_limit.DEFAULT_GIGABYTES,
    seed: int = 0,
) -> Model:
    """Train a model, save it in the folder `output`, and return it.

    vectors, contexts: the word vectors and the context vectors of one skip-gram model.
    pairs: two-word-to-one-word paraphrases. Repeats, and pairs with an unknown word, are dropped.
    function: by default concat if there are pairs, and add if not.
    prior: "add" learns a correction to x + y; "none" is the plain regression of Saluja et al.
    tagged: word#TAG text, whose tags replace NLTK's.
    corpus: running text, on which the scores are scaled.
    encoder: "roberta-base" or a folder with its files. It improves the scorer `best`.
    exclude: phrases whose pairs are left out, such as those of an evaluation set.
    memory: in GB. A fit that needs more is refused before it starts.
    """
    function = function or ("add" if pairs is None else "concat")
    corpus = [corpus] if isinstance(corpus, str | os.PathLike) else list(corpus)
    chosen = TrainingSettings.checked(function=function, penalty=penalty, prior=prior)
    if function in LEARNED and pairs is None:
        raise InputError(f"{function} is learned from paraphrases. Give --pairs, or use --function add.")
    if pairs is not None and function not in LEARNED:
        _log.warning("%s learns nothing, so the pairs are not read.", function)
    check_paths([path for path in (vectors, contexts, pairs, tagged, *corpus) if path is not None], [output])
    refuse_overwrite(output, [encoder])
    saved.require_replaceable(output, KIND)

    encoder_layers = {} if encoder is None else encoder_arrays(encoder)
    arrays = vector_arrays(*_read_space(vectors, contexts, dimensions))
    space = Space(arrays | encoder_layers, Composer(function))
    record: dict[str, Any] = {"words": len(space.words), "dimensions": space.words.shape[1]}
    lexicon: dict[str, str] = {}  # each word's commonest tag, for tagging the calibration sample
    if function in LEARNED and pairs is not None:
        kept, triples = training_pairs.usable_pairs(pairs, space.vocabulary, exclude)
        pair_tags = training_pairs.tag_phrases(kept, tagged) if tags else None
        lexicon = training_pairs.tag_lexicon(kept, pair_tags) if pair_tags else {}
        groups = fitting.group_pairs(pair_tags, len(kept))
        sizes = [len(rows) for rows in groups.values()]
        memory_limit.require_memory(function, penalty, record["dimensions"], sizes, memory)
        if corpus and tagged is None and _tagger(list(groups)[:-1]) == "nltk":
            nltk_data.require_nltk_data(nltk_data.TAGGER)  # for the corpus; better to fail before the fit
        residual = prior == "add" and function != "mult2"
        space.composer, fits = fitting.fit_composer(
            function, penalty, residual, space.words, triples, groups, seed
        )
        record |= {"pairs": len(kept), "groups": fits}
    if space.vocabulary.is_english:
        space.arrays = {**space.arrays, **_english_arrays(space)}
    sample, record["calibrated_on"] = _calibration_sample(space, corpus, tagged, lexicon, seed)
    settings = {
        "vectors": os.fspath(vectors),
        "contexts": contexts and os.fspath(contexts),
        "pairs": pairs and os.fspath(pairs),
        "tagged": tagged and os.fspath(tagged),
        "encoder": encoder and os.fspath(encoder),
        "corpus": [os.fspath(path) for path in corpus],
        **chosen.model_dump(),
        "tags": tags,
        "dimensions": dimensions,
        "seed": seed,
    }
    save_model(output, space, sample, _tagger(space.composer.tag_pairs), settings=settings, training=record)
    return load_model(output)


def _english_arrays(space: Space) -> dict[str, Any]:
    """Return the "best" scorer's evidence for English: the rated compounds and, if installed, WordNet."""
    if nltk_data.find_nltk_file(nltk_data.WORDNET) is None:
        _log.info("WordNet would improve the best scorer. To add it: python -m nltk.downloader wordnet")
        return rating_arrays(space)
    return rating_arrays(space) | wordnet_arrays(space)


def _read_contexts(words: WordVectors, path: StrPath) -> Floats:
    """Read context vectors in the order of `words`, with zeros for a word that has none."""
    contexts = read_vectors(path)
    matrix = contexts.matrix if contexts.contexts is None else contexts.contexts
    if matrix.shape[1] != words.matrix.shape[1]:
        raise InputError(
            f"these have {matrix.shape[1]} dimensions and the word vectors have {words.matrix.shape[1]}. "
            "Give both from one skip-gram model.",
            path,
        )
    row_of = {word: row for row, word in enumerate(contexts.words)}
    rows = np.array([row_of.get(word, -1) for word in words.words])
    present = rows >= 0
    if not present.any():
        raise InputError("no word here has a word vector. Give both from one skip-gram model.", path)
    matrix = matrix[rows]
    matrix *= present[:, None]
    equals_word_vector = (matrix == words.matrix).all(axis=1)
    if equals_word_vector[present].all():
        raise InputError(
            "these are the word vectors again. Give the context vectors, or leave them out.",
            path,
        )
    if not present.all():
        _log.warning("%s has no context vector for %d of %d words.", path, (~present).sum(), len(rows))
    return matrix


def _reduce_by_pca(vectors: Floats, contexts: Floats | None, dimensions: int) -> tuple[Floats, Floats | None]:
    """Project words and contexts on the words' principal axes, which keeps their dot products meaningful."""
    centred = unit(vectors)
    centred -= centred.mean(axis=0)
    _, eigenvectors = np.linalg.eigh(centred.T @ centred)  # by rising variance
    axes = eigenvectors[:, ::-1][:, :dimensions].copy()
    if contexts is not None:
        present = np.count_nonzero(contexts, axis=1) > 0
        contexts = unit(contexts)
        contexts = (contexts - contexts[present].mean(axis=0)) @ axes
        contexts *= present[:, None]  # a missing vector stays zero
    return centred @ axes, contexts


def _read_space(
    vectors: StrPath, contexts: StrPath | None, dimensions: int | None
) -> tuple[list[str], Floats, Floats | None]:
    """Return the words, their vectors and any context vectors, reduced to `dimensions` if that is given."""
    found = read_vectors(vectors)
    if is_collapsed(found.matrix):
        raise InputError(
            "the vectors have collapsed: all words point one way, so scores made from them would mean "
            "nothing. Train them on more text, or with more epochs or a larger subsample.",
            vectors,
        )
    context_matrix = found.contexts if contexts is None else _read_contexts(found, contexts)
    size = found.matrix.shape[1]
    if dimensions is None or dimensions == size:
        return found.words, found.matrix, context_matrix
    if not 2 <= dimensions < size:
        raise InputError(f"these have {size} dimensions. Give --dimensions from 2 to {size}.", vectors)
    return found.words, *_reduce_by_pca(found.matrix, context_matrix, dimensions)


def _tagger(tag_pairs: Sequence[tuple[str, str]]) -> str | None:
    """Say who can tag text for these tag pairs: "nltk", only the "user", or None if no tags are needed."""
    if not tag_pairs:
        return None
    tags = {tag for tag in itertools.chain(*tag_pairs) if tag.isalnum()}
    return "nltk" if tags <= _PENN_TAGS else "user"


def _calibration_sample(
    space: Space, corpus: Sequence[StrPath], tagged: StrPath | None, lexicon: dict[str, str], seed: int
) -> tuple[list[PhraseVectors], str]:
    """Return the phrases on which to scale the scores, and the name of their source."""
    if tagged is not None:
        source = "the tagged text"
        sentences = samples.tagged_sentences(tagged, seed)
    elif corpus:
        source = "the corpus"
        uses_nltk = _tagger(space.composer.tag_pairs) == "nltk"
        untagged = samples.corpus_sentences(space, corpus, seed)
        sentences = samples.with_tags(untagged, None if uses_nltk else lexicon)
    else:
        source = "simulated text"
        sentences = samples.with_tags(samples.simulated_sentences(space, seed), lexicon)
    sample = samples.phrases_of(space, sentences)
    if not sample:
        message = "no two neighbouring words here have vectors. Give text in the vectors' language."
        raise InputError(message, tagged or next(iter(corpus), None))
    return sample, source
