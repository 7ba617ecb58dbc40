"""Training a composition model."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from mtfeat import saved
from mtfeat.composition import examples, fitting, samples
from mtfeat.composition.definitions import definition_arrays
from mtfeat.composition.encoder import encoder_arrays
from mtfeat.composition.functions import FUNCTIONS, LEARNED, Composer
from mtfeat.composition.model import KIND, Model, load_model, save_model
from mtfeat.composition.phrase_vectors import PhraseVectors, Space, vector_arrays
from mtfeat.composition.ratings import rating_arrays
from mtfeat.composition.vectors import Floats, WordVectors, read_vectors, unit
from mtfeat.corpus.vectors import warn_if_collapsed
from mtfeat.errors import InputError, unknown_name
from mtfeat.text import tagging
from mtfeat.text.parallel_files import check_paths
from mtfeat.textio import StrPath, refuse_overwrite

PENALTIES = ("l2", "l1")
PRIORS = ("add", "none")

_log = logging.getLogger(__name__)
_PENN = set("CC CD DT EX FW IN JJ LS MD NN PDT POS PRP PRP$ RB RP SYM TO UH VB WDT WP WP$ WRB".split())  # noqa: SIM905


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
    memory: float = fitting.MEMORY,
    seed: int = 0,
) -> Model:
    """Train a model, save it in the folder `output`, and return it.

    `function` is concat if there are pairs, and add if not. `prior="add"` learns a correction to x + y;
    `"none"` is the paper's plain regression. `tagged` is word#TAG text that takes the place of NLTK.
    `corpus` is running text, for the scale of the scores. `encoder`, which improves the best scorer, is
    "roberta-base" or a folder with its files. Pairs for the phrases in `exclude` are left out.
    `memory` is in GB.
    """
    function = function or ("add" if pairs is None else "concat")
    corpus = [corpus] if isinstance(corpus, str | os.PathLike) else list(corpus)
    _check_settings(function, penalty, prior, pairs)
    if pairs is not None and function not in LEARNED:
        _log.warning("%s learns nothing, so the pairs are not read.", function)
    check_paths([path for path in (vectors, contexts, pairs, tagged, *corpus) if path is not None], [output])
    refuse_overwrite(output, [encoder])
    saved.require_replaceable(output, KIND)

    layers = {} if encoder is None else encoder_arrays(encoder)
    space = Space(vector_arrays(*_read_space(vectors, contexts, dimensions)) | layers, Composer(function))
    record: dict[str, Any] = {"words": len(space.words), "dimensions": space.words.shape[1]}
    lexicon: dict[str, str] = {}
    if function in LEARNED and pairs is not None:
        kept, triples = examples.usable_pairs(pairs, space.vocabulary, exclude)
        pair_tags = examples.tag_pairs(kept, tagged) if tags else None
        lexicon = examples.lexicon(kept, pair_tags) if pair_tags else {}
        groups = fitting.group_pairs(pair_tags, len(kept))
        fitting.require_memory(
            function, penalty, record["dimensions"], [len(rows) for rows in groups.values()], memory
        )
        if corpus and tagged is None and _tagger(list(groups)[:-1]) == "nltk":
            tagging.require_nltk_data(tagging.TAGGER)
        residual = prior == "add" and function != "mult2"
        space.composer, fits = fitting.fit_composer(
            function, penalty, residual, space.words, triples, groups, seed
        )
        record |= {"pairs": len(kept), "groups": fits}
    if space.vocabulary.is_english:
        space.arrays = {**space.arrays, **_english_arrays(space)}
    sample = _sample(space, corpus, tagged, lexicon, seed)
    record["calibrated_on"] = "the tagged text" if tagged else "the corpus" if corpus else "simulated text"
    settings = {
        "vectors": os.fspath(vectors),
        "contexts": contexts and os.fspath(contexts),
        "pairs": pairs and os.fspath(pairs),
        "tagged": tagged and os.fspath(tagged),
        "encoder": encoder and os.fspath(encoder),
        "corpus": [os.fspath(path) for path in corpus],
        "function": function, "penalty": penalty, "prior": prior, "tags": tags,
        "dimensions": dimensions, "seed": seed,
    }  # fmt: skip
    save_model(output, space, sample, _tagger(space.composer.tag_pairs), settings=settings, training=record)
    return load_model(output)


def _check_settings(function: str, penalty: str, prior: str, pairs: StrPath | None) -> None:
    for kind, name, valid in (
        ("function", function, FUNCTIONS),
        ("penalty", penalty, PENALTIES),
        ("prior", prior, PRIORS),
    ):
        if name not in valid:
            raise InputError(unknown_name(kind, name, valid))
    if function in LEARNED and pairs is None:
        raise InputError(f"{function} is learned from paraphrases. Give --pairs, or use --function add.")


def _english_arrays(space: Space) -> dict[str, Any]:
    if tagging.find_nltk_file(tagging.WORDNET) is None:
        _log.info("WordNet would improve the best scorer. To add it: python -m nltk.downloader wordnet")
        return rating_arrays(space)
    return rating_arrays(space) | definition_arrays(space)


def _aligned_contexts(words: WordVectors, path: StrPath) -> Floats:
    found = read_vectors(path)
    matrix = found.matrix if found.contexts is None else found.contexts
    if matrix.shape[1] != words.matrix.shape[1]:
        raise InputError(
            f"these have {matrix.shape[1]} dimensions and the word vectors have {words.matrix.shape[1]}. "
            "Give both from one skip-gram model.",
            path,
        )
    if found.words == words.words:
        if np.array_equal(matrix, words.matrix):
            _log.warning("%s holds the word vectors again. Give context vectors, or leave it out.", path)
        return matrix
    index = {word: row for row, word in enumerate(found.words)}
    rows = np.array([index.get(word, -1) for word in words.words])
    if (rows < 0).all():
        raise InputError("no word here has a word vector. Give both from one skip-gram model.", path)
    if (rows < 0).any():
        _log.warning("%s has no context vector for %d of %d words.", path, (rows < 0).sum(), len(rows))
    return matrix[rows] * (rows >= 0)[:, None]


def _read_space(
    vectors: StrPath, contexts: StrPath | None, dimensions: int | None
) -> tuple[list[str], Floats, Floats | None]:
    found = read_vectors(vectors)
    warn_if_collapsed(found.matrix, vectors)
    context_matrix = found.contexts if contexts is None else _aligned_contexts(found, contexts)
    size = found.matrix.shape[1]
    if dimensions is None or dimensions == size:
        return found.words, found.matrix, context_matrix
    if not 2 <= dimensions < size:
        raise InputError(f"these have {size} dimensions. Give --dimensions from 2 to {size}.", vectors)
    centred = unit(found.matrix)
    centred -= centred.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :dimensions].copy()
    if context_matrix is not None:  # the same axes keep word . context meaningful
        present = np.count_nonzero(context_matrix, axis=1) > 0
        context_matrix = unit(context_matrix)
        context_matrix = (context_matrix - context_matrix[present].mean(axis=0)) @ axes * present[:, None]
    return found.words, centred @ axes, context_matrix


def _tagger(tag_pairs: Sequence[tuple[str, str]]) -> str | None:
    """Who can tag text for these functions: nobody need, NLTK, or only the user."""
    if not tag_pairs:
        return None
    return "nltk" if {tag for pair in tag_pairs for tag in pair if tag.isalnum()} <= _PENN else "user"


def _sample(
    space: Space, corpus: Sequence[StrPath], tagged: StrPath | None, lexicon: dict[str, str], seed: int
) -> list[PhraseVectors]:
    """The phrases on which to scale the scores."""
    if tagged is not None:
        sentences = samples.tagged_sentences(tagged, seed)
    elif corpus:
        known_tags = None if _tagger(space.composer.tag_pairs) == "nltk" else lexicon
        sentences = samples.with_tags(samples.corpus_sentences(space, corpus, seed), known_tags)
    else:
        sentences = samples.with_tags(samples.simulated_sentences(space, seed), lexicon)
    if sample := samples.phrases_of(space, sentences):
        return sample
    message = "no two neighbouring words here have vectors. Give text in the vectors' language."
    raise InputError(message, tagged or next(iter(corpus), None))
