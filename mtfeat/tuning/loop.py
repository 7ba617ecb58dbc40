"""The tuning loop: decode the dev set, merge the n-best lists with earlier ones, and update the weights.

It stops after `iterations`, after `patience` iterations without a new best BLEU, or when the weights stop
moving. The result has the weights whose real decode scored best, which may be the starting ones.
"""

from __future__ import annotations

import itertools
import logging
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

import numpy as np

from mtfeat import progress
from mtfeat.backends.base import Decoder
from mtfeat.backends.workspace import Workspace
from mtfeat.config.segments import Segment
from mtfeat.config.weights import Weights, warn_of_misnamed
from mtfeat.errors import InputError, MtfeatError
from mtfeat.metrics.bleu import LENGTH, MATCHES, REFERENCE_LENGTH, Bleu, corpus_bleu
from mtfeat.nbest.nbest_list import KBest
from mtfeat.saved import new_folder
from mtfeat.text.parallel_files import chunks
from mtfeat.textio import StrPath
from mtfeat.tuning.pool import Pool
from mtfeat.tuning.result import KIND, Iteration, TuningResult, write_result
from mtfeat.tuning.settings import TuningSettings
from mtfeat.tuning.tuners import Tuner, create_tuner, require_tunable

logger = logging.getLogger(__name__)

_SHOWN_FEATURES = 40  # in an error
_LISTS_AT_ONCE = 50


@dataclass
class _Run:
    """The state of one run."""

    segments: Sequence[Segment]
    references: Sequence[Sequence[str]]
    metric: Bleu
    postprocess: Callable[[str], str] | None
    pool: Pool
    best_lists: list[KBest] | None  # those of the best iteration, without texts, if they are wanted
    iterations: list[Iteration] = field(default_factory=list)
    translations: list[str] = field(default_factory=list)  # of the best iteration
    best: int = 0  # the number of that iteration
    seen: set[str] = field(default_factory=set)  # features that have had a value

    def record(self, weights: Weights, lists: Iterable[KBest]) -> None:
        """Score one decode of the dev set, and add its lists to the pool."""
        first_counts = []
        translations = []
        kept_lists = []
        lists = progress.counted(f"Iteration {len(self.iterations)}", lists, len(self.segments))
        # Many lists in a row are scored faster than one between decodes, which empty the processor's caches.
        lists = itertools.chain.from_iterable(chunks(lists, _LISTS_AT_ONCE))
        for sentence, nbest in enumerate(_one_list_each(self.segments, lists)):
            texts = nbest.texts if self.postprocess is None else list(map(self.postprocess, nbest.texts))
            counts = self.metric.count(texts, [lines[sentence] for lines in self.references])
            self.pool.add(sentence, replace(nbest, metric_counts=counts))
            self.seen.update(nbest.used_names)
            first_counts.append(counts[0].copy())  # a view would keep the whole list's counts
            translations.append(nbest.texts[0])
            if self.best_lists is not None:
                kept_lists.append(replace(nbest, texts=[]))
        sums = np.vstack(first_counts).sum(axis=0)
        if not self.iterations:
            _require_matches(sums[MATCHES][0], translations)  # the unigrams
        all_weights = dict(weights)
        for name in self.pool.names:
            all_weights.setdefault(name, 0.0)
        bleu = corpus_bleu(sums)
        length_ratio = float(sums[LENGTH] / max(sums[REFERENCE_LENGTH], 1))
        logger.info("iteration %d: BLEU %.2f, length ratio %.3f", len(self.iterations), bleu, length_ratio)
        if not self.iterations or bleu > self.iterations[self.best].bleu:
            self.best = len(self.iterations)
            self.translations = translations
            if self.best_lists is not None:
                self.best_lists[:] = kept_lists
        self.iterations.append(Iteration(all_weights, bleu, length_ratio, len(self.pool)))


def _one_list_each(segments: Sequence[Segment], lists: Iterable[KBest]) -> Iterator[KBest]:
    """Pass the decoder's lists on, checking that each sentence has one and that its values are finite."""
    count = 0
    for count, nbest in enumerate(lists, 1):
        if count > len(segments) or nbest.id != segments[count - 1].id:
            raise MtfeatError(f"n-best list {count} has the id {nbest.id}, which is not its sentence's.")
        if not np.isfinite(nbest.features).all():
            raise MtfeatError(f"a feature of sentence {count} is not finite. Run mtfeat check on its rules.")
        yield nbest
    if count != len(segments):
        raise MtfeatError(f"there are {count} n-best lists for {len(segments)} sentences.")


def _require_matches(matches: int, translations: Sequence[str]) -> None:
    if not any(translations):
        raise MtfeatError("every translation is empty. Check the decoder, its config and its grammars.")
    if not matches:
        raise InputError(
            "no word of any translation is in its reference, so BLEU is 0. "
            "Check that the references are in the target language, tokenised and cased like the output."
        )


def _require_features(added: Iterable[str], seen: Collection[str]) -> None:
    """Refuse features that no hypothesis has, which usually means that the grammars were not annotated."""
    missing = [name for name in dict.fromkeys(added) if name not in seen]
    if missing:
        reported = ", ".join(sorted(seen)[:_SHOWN_FEATURES])
        raise InputError(
            f"no translation has a value for {', '.join(missing)}; the decoder reports {reported}. Check the "
            "spelling, and that the input and the config name the annotated grammars and not the plain ones."
        )


def _require_references(segments: Sequence[Segment], references: Sequence[Sequence[str]]) -> None:
    if not segments:
        raise InputError("the dev set is empty. Give at least one sentence.")
    if not references or any(isinstance(lines, str) for lines in references):
        raise InputError("give the references as a list of translations, each a list of lines.")
    for number, lines in enumerate(references, 1):
        if len(lines) != len(segments):
            raise InputError(f"reference {number} has {len(lines)} lines, but the input has {len(segments)}.")


def _new_pool(weights: Weights, tuned: Sequence[str] | None, fixed: Collection[str]) -> Pool:
    names = [name for name in (weights if tuned is None else tuned) if name not in fixed]
    if not names and tuned is not None:
        raise InputError("no feature is left to tune. Name at least one that is not fixed.")
    untuned = {*weights, *fixed} - set(names)
    fixed_weights = {name: weights.get(name, 0.0) for name in untuned}
    return Pool(names, fixed_weights, grow=tuned is None)


def _iterate(run: _Run, decoder: Decoder, tuner: Tuner, settings: TuningSettings) -> str:
    """Tune until there is a reason to stop, and return it."""
    for number in range(1, settings.iterations + 1):
        weights = run.iterations[-1].weights
        start = run.pool.vector(weights)
        moved = tuner(run.pool, start, np.random.default_rng([settings.seed, number]))
        if not np.isfinite(moved).all():
            raise MtfeatError(f"{settings.tuner} gave weights that are not finite. Try a smaller step.")
        if np.allclose(moved, start, rtol=1e-9, atol=0):
            return "the weights stopped moving"
        weights = {**weights, **run.pool.weights(moved)}
        # Nothing is tuned on the last lists, so they are long only if the caller may get them.
        k = settings.k if number < settings.iterations or run.best_lists is not None else 1
        run.record(weights, decoder.decode(run.segments, weights, k=k, unique=True))
        if number - run.best >= settings.patience:
            return f"no gain in {settings.patience} iterations"
    return "the last iteration was reached"


def tune(
    decoder: Decoder,
    segments: Sequence[Segment],
    references: Sequence[Sequence[str]],
    weights: Weights,
    output: StrPath,
    settings: TuningSettings | None = None,
    *,
    tuned: Sequence[str] | None = None,
    fixed: Collection[str] = (),
    added: Collection[str] = (),
    postprocess: Callable[[str], str] | None = None,
    first: Iterable[KBest] | None = None,
    best_lists: list[KBest] | None = None,
    jobs: int | None = None,
) -> TuningResult:
    """Tune `weights` for BLEU on `segments`, and write the run to the folder `output`.

    references: one or more translations of the whole dev set, each a list of lines.
    tuned: the features that may move; by default every one that has a weight or occurs. A new one starts
        at 0. Any other keeps its weight, or 0, and at 0 has no effect on the result.
    fixed: features that never move, whatever `tuned` says. At weight 0 these too have no effect.
    added: features that must occur in the first lists. Those of `tuned` that have no weight must too.
    postprocess: applied to each hypothesis, but not to the references, before BLEU.
    first: the unique n-best lists under these weights, which runs can share.
    best_lists: a list to fill with the n-best lists under the resulting weights, without their texts.
    """
    settings = settings or TuningSettings()
    _require_references(segments, references)
    pool = _new_pool(weights, tuned, {*fixed, *decoder.untunable})
    metric = Bleu(settings.tokenize, settings.lowercase)
    run = _Run(segments, references, metric, postprocess, pool, best_lists)
    require_tunable(settings, decoder, pool, postprocess is not None)
    if run.metric.fault([], references[0]):
        raise InputError(
            "the references have no spaces between words, so BLEU would take whole clauses for words. "
            "Add --tokenize char, or segment the text."
        )
    with closing(Workspace()) as own_workspace, new_folder(output, KIND) as folder:
        workspace = decoder.workspace or own_workspace
        earlier_calls = len(workspace.calls)
        tuner = create_tuner(settings, decoder, segments, references, workspace, jobs)
        run.record(weights, first or decoder.decode(segments, weights, k=settings.k, unique=True))
        warn_of_misnamed(weights, run.seen)
        without_weights = [name for name in pool.names if name not in weights]
        _require_features([*added, *without_weights], run.seen)
        require_tunable(settings, decoder, pool, postprocess is not None)  # the lists may have more features
        stopped = _iterate(run, decoder, tuner, settings)
        result = TuningResult(run.iterations, run.translations, pool.names, stopped)
        if settings.iterations and result.best_iteration == 0:
            logger.warning("tuning did not raise dev BLEU, so the starting weights are kept.")
        workspace.copy_calls(earlier_calls, folder / "logs")
        write_result(folder, result, settings, decoder.config)
    return result
