"""Training a composition model."""

from __future__ import annotations

import logging
import os
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np

from mtfeat import saved, tagging
from mtfeat.composition import calibration, fitting, regression
from mtfeat.composition.functions import FUNCTIONS, LEARNED, OTHER, Composer, collapse
from mtfeat.composition.model import KIND, Model, load_model, save_model
from mtfeat.composition.pairs import Pair, read_pairs
from mtfeat.composition.space import Phrases, Space, all_spans, scorable, vector_arrays
from mtfeat.composition.text import inflections, tokenize
from mtfeat.composition.vectors import Floats, Integers, Vectors, read_vectors, unit
from mtfeat.composition.vocabulary import Vocabulary
from mtfeat.errors import InputError, unknown_name
from mtfeat.escapes import unescape
from mtfeat.textio import StrPath, iter_lines, refuse_overwrite, require_file

PENALTIES = ("l2", "l1")
PRIORS = ("add", "none")

_log = logging.getLogger(__name__)
_PENN = set("CC CD DT EX FW IN JJ LS MD NN PDT POS PRP PRP$ RB RP SYM TO UH VB WDT WP WP$ WRB".split())  # noqa: SIM905
_LONGEST_SENTENCE = 100
Item = TypeVar("Item")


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
    dimensions: int | None = None,
    exclude: Iterable[Sequence[str]] = (),
    memory: float = 8,
    seed: int = 0,
) -> Model:
    """Train a model, save it in the folder `output`, and return it.

    `function` is concat if there are pairs, and add if not. `prior="add"` learns a correction to x + y;
    `"none"` is the paper's plain regression. `tagged` is word#TAG text that takes the place of NLTK.
    `corpus` is running text, for the scale of the scores and for the best scorer. Pairs for the phrases
    in `exclude` are left out. `memory` is in GB.
    """
    function = function or ("add" if pairs is None else "concat")
    corpus = [corpus] if isinstance(corpus, str | os.PathLike) else list(corpus)
    _check_settings(function, penalty, prior, pairs)
    inputs = [path for path in (vectors, contexts, pairs, tagged, *corpus) if path is not None]
    for path in inputs:
        require_file(path)
    refuse_overwrite(output, inputs)
    saved.require_replaceable(output, KIND)

    arrays = vector_arrays(*_read_space(vectors, contexts, dimensions))
    space, lexicon = Space(arrays, Composer(function)), {}
    record: dict[str, Any] = {"words": len(space.words), "dimensions": space.words.shape[1]}
    if function in LEARNED and pairs is not None:
        kept, triples = _usable_pairs(pairs, space.vocabulary, exclude)
        pair_tags = _tag_pairs(kept, tagged) if tags else None
        groups = fitting.group_pairs(pair_tags, len(kept))
        fitting.require_memory(
            function, record["dimensions"], [len(rows) for rows in groups.values()], memory
        )
        residual = prior == "add" and function != "mult2"
        composer, fits = fitting.fit_composer(function, penalty, residual, space.words, triples, groups, seed)
        space, record = Space(arrays, composer), record | {"pairs": len(kept), "groups": fits}
        for pair, found in zip(kept, pair_tags or (), strict=False):
            lexicon |= {pair.first: found[0], pair.second: found[1]}

    used = {tag for pair in space.composer.tag_pairs for tag in pair}
    tagger = None if not used else "nltk" if {tag for tag in used if tag.isalpha()} <= _PENN else "user"
    sample, record["calibrated_on"] = _running_text(space, corpus, tagged, tagger, lexicon, seed)
    settings = {
        "vectors": os.fspath(vectors),
        "contexts": contexts and os.fspath(contexts),
        "pairs": pairs and os.fspath(pairs),
        "tagged": tagged and os.fspath(tagged),
        "corpus": [os.fspath(path) for path in corpus],
        "function": function, "penalty": penalty, "prior": prior, "tags": tags,
        "dimensions": dimensions, "seed": seed,
    }  # fmt: skip
    save_model(output, space, calibration.Calibration.of(sample), tagger, settings=settings, training=record)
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


def _aligned_contexts(words: Vectors, path: StrPath) -> Floats:
    found = read_vectors(path)
    matrix = found.matrix if found.contexts is None else found.contexts
    if matrix.shape[1] != words.matrix.shape[1]:
        raise InputError(
            f"these have {matrix.shape[1]} dimensions and the word vectors have {words.matrix.shape[1]}. "
            "Give both from one skip-gram model.",
            path,
        )
    if found.words == words.words:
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
        present = context_matrix.any(axis=1)
        context_matrix = unit(context_matrix)
        context_matrix = (context_matrix - context_matrix[present].mean(axis=0)) @ axes * present[:, None]
    return found.words, centred @ axes, context_matrix


def _usable_pairs(
    path: StrPath, vocabulary: Vocabulary, exclude: Iterable[Sequence[str]]
) -> tuple[list[Pair], Integers]:
    """The distinct pairs whose three words have vectors, and those words' rows."""
    banned = {(p[0].lower(), form) for p in exclude if len(p) == 2 for form in inflections(p[1].lower())}
    kept: dict[tuple[int, ...], Pair] = {}
    read = unknown = 0
    for pair in read_pairs(path):
        rows = tuple(map(vocabulary.row, pair[:3]))
        read += 1
        unknown += -1 in rows
        if -1 not in rows and (pair.first.lower(), pair.second.lower()) not in banned:
            kept.setdefault(rows, pair)
    if len(kept) < regression.FOLDS:
        raise InputError(
            f"of its {read:,} two-word-to-one-word pairs {len(kept)} can be used ({unknown:,} have a word "
            f"with no vector), and {regression.FOLDS} are needed. Give more pairs, or use --function add.",
            path,
        )
    level = logging.WARNING if 2 * unknown > read else logging.INFO
    _log.log(level, "Using %d of %d pairs; %d have a word with no vector.", len(kept), read, unknown)
    return list(kept.values()), np.array(list(kept))


def _tag_pairs(pairs: Sequence[Pair], tagged: StrPath | None) -> list[tuple[str, str]]:
    """Tags from the user's text if there is any, or else from the pairs' file, or else from NLTK."""
    if tagged is not None:
        found: Iterable[Sequence[str]] = _tags_in_text(pairs, tagged)
    else:
        found = (pair.tags or tagging.tag_words(pair[:2]) for pair in pairs)
    return [(collapse(first), collapse(second)) for first, second in found]


def _tags_in_text(pairs: Sequence[Pair], path: StrPath) -> Iterator[Sequence[str]]:
    """Each pair's commonest tags in the text or, if it is not there, those of its words."""
    phrases = [(pair.first.lower(), pair.second.lower()) for pair in pairs]
    together: dict[tuple[str, ...], Counter[tuple[str, ...]]] = {phrase: Counter() for phrase in phrases}
    alone: dict[str, Counter[str]] = defaultdict(Counter)
    for words, tags in tagging.iter_tagged(path):
        words = [unescape(word).lower() for word in words]
        for place, word in enumerate(words):
            alone[word][tags[place]] += 1
            if (counts := together.get(tuple(words[place : place + 2]))) is not None:
                counts[tuple(tags[place : place + 2])] += 1
    for phrase in phrases:
        if together[phrase]:
            yield together[phrase].most_common(1)[0][0]
        else:
            yield [alone[word].most_common(1)[0][0] if alone[word] else OTHER for word in phrase]


def _reservoir(items: Iterable[Item], size: int, seed: int) -> list[Item]:
    generator, chosen = random.Random(seed), []
    for seen, item in enumerate(items):
        if seen < size:
            chosen.append(item)
        elif (place := int(generator.random() * (seen + 1))) < size:
            chosen[place] = item
    return chosen


def _running_text(
    space: Space,
    corpus: Sequence[StrPath],
    tagged: StrPath | None,
    tagger: str | None,
    lexicon: dict[str, str],
    seed: int,
) -> tuple[list[Phrases], str]:
    """The phrases on which the scores are centred and scaled, and the kind of text that they are from."""

    def phrases(words: list[str], tags: Sequence[str] | None = None) -> Phrases:
        words = [unescape(word) for word in words[:_LONGEST_SENTENCE]]
        rows, spans = space.vocabulary.rows(words), all_spans(len(words))
        tags = tags[: len(words)] if tags else [lexicon.get(word, OTHER) for word in words]
        return Phrases(space, words, rows, tags, [spans[index] for index in scorable(rows, spans)])

    if tagged is not None:
        sample = [
            phrases(*pair) for pair in _reservoir(tagging.iter_tagged(tagged), calibration.SENTENCES, seed)
        ]
    elif corpus:
        lines = (line for path in corpus for line in iter_lines(path) if line.strip())
        sentences = [
            tokenize(line, space.vocabulary) for line in _reservoir(lines, calibration.SENTENCES, seed)
        ]
        sample = [
            phrases(words, tagging.tag_words(words) if tagger == "nltk" else None) for words in sentences
        ]
    else:
        return [phrases(words) for words in calibration.simulated_sentences(space, seed)], "simulated text"
    if not any(found.spans for found in sample):
        raise InputError(
            "no two neighbouring words here have vectors. Give text in the vectors' language.",
            tagged or corpus[0],
        )
    return [found for found in sample if found.spans], "tagged text" if tagged else "corpus"
