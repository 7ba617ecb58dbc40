"""Tuning a System: opening its decoder, starting its new features at 0, and running the tuning loop."""

from __future__ import annotations

import logging
from collections.abc import Collection, Sequence

from mtfeat.config.segments import Segment
from mtfeat.nbest.nbest_list import KBest
from mtfeat.system.system import System
from mtfeat.textio import StrPath
from mtfeat.tuning.first_lists import FirstLists
from mtfeat.tuning.loop import tune
from mtfeat.tuning.result import TuningResult
from mtfeat.tuning.settings import TuningSettings

logger = logging.getLogger(__name__)


def tune_system(
    system: System,
    segments: Sequence[Segment],
    references: Sequence[Sequence[str]],
    output: StrPath,
    settings: TuningSettings,
    *,
    tuned: Sequence[str] | None = None,
    fixed: Collection[str] = (),
    required: Collection[str] = (),
    sparse: Sequence[str] = (),
    first_lists: FirstLists | None = None,
    best_lists: list[KBest] | None = None,
) -> TuningResult:
    """Tune a system's weights for BLEU, and write the run to the folder `output`. New features start at 0.

    tuned, fixed: the features that may move, and those that may not, as for `tune`.
    required: features that must reach the decoder.
    sparse: the names that the system's features wrote without declaring them.
    best_lists: a list to fill, as for `tune`.
    """
    decoder = system.decoder(segments, sparse)
    weights = dict(system.weights)
    for name in system.columns:
        weights.setdefault(name, 0.0)
    first = None
    if first_lists is not None:
        first = first_lists.decode(decoder, segments, weights, settings.k)
        # If any added feature shows in the lists, the decoder sees them. If none does, `tune` is to report
        # them all, except those with a fixed weight: one such as -100 is meant to keep its rules out.
        free_columns = [name for name in system.columns if name not in fixed]
        required = [*required, *(_columns_in_use(system, first) or free_columns)]
    return tune(
        decoder,
        segments,
        references,
        weights,
        output,
        settings,
        tuned=tuned,
        fixed=fixed,
        added=required,
        postprocess=None if system.text.subword_model is None else system.text.words,
        first=first,
        best_lists=best_lists,
        jobs=system.jobs,
    )


def _columns_in_use(system: System, lists: Sequence[KBest]) -> list[str]:
    """List the features' columns that some hypothesis has a value for, and warn of the others."""
    used = {name for nbest in lists for name in nbest.used_names}
    in_use = [name for name in system.columns if name in used]
    may_be_constant = {name for spec in system.features for name in spec.nonterminal_columns}
    unused = [name for name in system.columns if name not in used and name not in may_be_constant]
    if in_use and unused:
        logger.warning("no first translation of the dev set has a value for %s.", ", ".join(unused))
    return in_use
