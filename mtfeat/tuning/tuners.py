"""The tuners behind one signature: pooled lists and weights in, new weights out."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from mtfeat.tuning.pool import Pool, Vector
from mtfeat.tuning.settings import TuningSettings

Tuner: TypeAlias = Callable[[Pool, Vector, np.random.Generator], Vector]


def list_tuner(settings: TuningSettings, jobs: int | None) -> Tuner:
    from mtfeat.tuning import mert, mira, pro

    if settings.tuner == "mert":
        restarts = mert.RESTARTS if settings.restarts is None else settings.restarts
        return partial(mert.mert, restarts=restarts, jobs=jobs)
    if settings.tuner == "pro":
        return partial(pro.pro, step=settings.step or pro.STEP)
    return partial(mira.mira, step=settings.step or mira.STEP)
