"""Making the tuner that the settings name. Each takes merged lists and weights, and returns new weights."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np

from mtfeat.backends.base import Decoder, OnlinePass
from mtfeat.backends.workspace import Workspace
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError
from mtfeat.programs import find_program
from mtfeat.tuning import mert, mira
from mtfeat.tuning.moses_tuners import MosesTuner
from mtfeat.tuning.pool import Pool, Vector
from mtfeat.tuning.settings import TuningSettings

Tuner: TypeAlias = Callable[[Pool, Vector, np.random.Generator], Vector]

_PROGRAMS = {"cdec-mira": "kbest_cut_mira", "moses-kbmira": "kbmira", "moses-mert": "mert"}


def find_tuner_program(settings: TuningSettings) -> str | None:
    """Return the program that this tuner runs, if any. Raise InputError if it is missing."""
    name = _PROGRAMS.get(settings.tuner)
    if name is None:
        return None
    return find_program(name, settings.program, "--tuner-program (the tuner's program)")


def require_few_for_mert(
    settings: TuningSettings, pool: Pool, cure: str = "Use the tuner mira or pro."
) -> None:
    if settings.tuner.endswith("mert") and len(pool.names) > mert.MAX_FEATURES:
        raise InputError(f"MERT tunes up to {mert.MAX_FEATURES} features, not {len(pool.names)}. {cure}")


def require_tunable(settings: TuningSettings, decoder: Decoder, pool: Pool, postprocess: bool) -> None:
    """Refuse a tuner that cannot do what is asked of it."""
    if settings.tuner.endswith("mert"):
        cure = "Use the tuner mira or pro, or hold weights with --fix."
        sparse = list(filter(decoder.is_sparse, pool.names))
        if sparse:
            raise InputError(f"MERT does not tune sparse features, such as {sparse[0]}. {cure}")
        require_few_for_mert(settings, pool, cure)
    if settings.tuner == "cdec-mira":
        if decoder.online_tuner != settings.tuner:
            raise InputError("cdec-mira decodes with cdec. Choose the decoder cdec, or another tuner.")
        if postprocess or settings.lowercase or settings.tokenize != "none":
            raise InputError("cdec-mira cannot join subwords, tokenize or lowercase. Choose another tuner.")
        held = sorted(name for name, weight in pool.fixed.items() if weight)
        if held:
            raise InputError(f"cdec-mira cannot hold the weight of {held[0]}. Tune it, or use another tuner.")


def create_list_tuner(
    settings: TuningSettings, workspace: Workspace, jobs: int | None, timeout: float | None = None
) -> Tuner:
    """Make a tuner that needs no decoder."""
    if settings.tuner == "cdec-mira":
        raise InputError("cdec-mira decodes with cdec, and cannot tune on lists. Choose another tuner.")
    program = find_tuner_program(settings)
    if program:
        return MosesTuner(program, settings, workspace, timeout)
    if settings.tuner == "mert":
        restarts = mert.RESTARTS if settings.restarts is None else settings.restarts
        return partial(mert.mert, restarts=restarts, jobs=jobs)
    if settings.tuner == "pro":
        from mtfeat.tuning import pro  # scikit-learn is slow to import

        return partial(pro.pro, step=settings.step or pro.STEP)
    if settings.tuner == "expected-bleu":
        from mtfeat.tuning.expected_bleu import expected_bleu  # SciPy is slow to import

        return partial(expected_bleu, step=settings.step or 1.0)
    return partial(mira.mira, step=settings.step or mira.STEP)


def create_tuner(
    settings: TuningSettings,
    decoder: Decoder,
    segments: Sequence[Segment],
    references: Sequence[Sequence[str]],
    workspace: Workspace,
    jobs: int | None,
) -> Tuner:
    """Make any tuner, the decoder's own online one included."""
    program = find_tuner_program(settings)
    if settings.tuner != decoder.online_tuner or not program:
        return create_list_tuner(settings, workspace, jobs, decoder.settings.timeout)

    def online(pool: Pool, start: Vector, random: np.random.Generator) -> Vector:
        request = OnlinePass(
            program=program,
            k=settings.k,
            step=settings.step,
            segments=segments,
            references=references,
            order=random.permutation(len(segments)).tolist(),
            names=None if pool.grows else pool.names,
            held=sorted(pool.fixed),
        )
        return pool.vector(decoder.tune_online(pool.weights(start), request))

    return online
