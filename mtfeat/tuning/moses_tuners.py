"""Moses's own kbmira and mert, run on the pooled lists of any decoder."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mtfeat.backends.workspace import Workspace
from mtfeat.nbest.nbest_list import KBest
from mtfeat.programs import Call, printed_lines, run_calls
from mtfeat.textio import write_lines
from mtfeat.tuning.mert import RESTARTS
from mtfeat.tuning.pool import Pool, Vector
from mtfeat.tuning.settings import TuningSettings

# Our columns of BLEU counts in Moses's order: matches and totals for each order, then the reference length.
_MOSES_COUNTS = [2, 6, 3, 7, 4, 8, 5, 9, 1]
_FEATURES = "features.dat"
_SCORES = "scores.dat"


def _row(values: Iterable[float]) -> str:
    return " ".join(f"{value:.9g}" for value in values)


def _blocks(kind: str, header: str, tables: Iterable[np.ndarray]) -> Iterator[str]:
    """Yield the lines of Moses's features.dat or scores.dat, which have a block for each sentence."""
    for sentence, table in enumerate(tables):
        yield f"{kind}_TXT_BEGIN_0 {sentence} {len(table)} {table.shape[1]} {header}"
        yield from (_row(row) + " " for row in table.tolist())
        yield f"{kind}_TXT_END_0"


def write_lists(folder: Path, pool: Pool) -> None:
    """Write the files that Moses's extractor would.

    The untuned features' part of the model score is written as one more feature, the last.
    """
    width = len(pool.names) + 1

    def dense_table(pooled: KBest) -> np.ndarray:
        table = np.zeros((pooled.size, width))
        table[:, pool.columns(pooled)] = pooled.features
        table[:, -1] = pooled.scores
        return table

    names = " ".join(f"F{index}_0" for index in range(width))
    write_lines(folder / _FEATURES, _blocks("FEATURES", names, map(dense_table, pool.lists)))
    counts = (pooled.counts[:, _MOSES_COUNTS] for pooled in pool.lists)
    write_lines(folder / _SCORES, _blocks("SCORES", "BLEU", counts))


def _parse_weights(call: Call, numbers: Sequence[str], size: int) -> Vector:
    with contextlib.suppress(ValueError):
        weights = np.array(numbers, dtype=float)
        if len(weights) == size and np.isfinite(weights).all() and weights.any():
            return weights
    raise call.error(f"ended normally, but did not write {size} usable weights.")


@dataclass(frozen=True)
class MosesTuner:
    """A tuner that calls kbmira or mert, as the settings say."""

    program: str
    settings: TuningSettings
    workspace: Workspace
    timeout: float | None = None

    def __call__(self, pool: Pool, start: Vector, random: np.random.Generator) -> Vector:
        folder = self.workspace.new_call(self.settings.tuner)
        write_lists(folder, pool)
        is_kbmira = self.settings.tuner == "moses-kbmira"
        tune = self._kbmira if is_kbmira else self._mert
        seed_option = ["-r", str(random.integers(1, 2**31))]
        result = tune(folder, np.append(start, 1.0), seed_option)
        (folder / _FEATURES).unlink()
        (folder / _SCORES).unlink()
        weights = result[:-1]
        fixed_score_weight = result[-1]
        # Both programs rescale or move the fixed score's weight; dividing by it keeps their ranking.
        if pool.has_fixed_scores() and fixed_score_weight > 0:
            scale = 1 / fixed_score_weight
        elif is_kbmira:
            scale = 1
        else:
            scale = pool.score_deviation(start) / pool.score_deviation(weights)
        return np.where(pool.feature_scales() > 0, weights * scale, start)

    def _run(self, folder: Path, arguments: Sequence[str]) -> Call:
        call = Call([self.program, *arguments], folder, cwd=folder)
        run_calls([call], self.timeout)
        return call

    def _kbmira(self, folder: Path, start: Vector, options: list[str]) -> Vector:
        write_lines(folder / "dense.init", (f"F{index}= {value:.9g}" for index, value in enumerate(start)))
        arguments = ["-F", _FEATURES, "-S", _SCORES, "-d", "dense.init", "-o", "weights", *options]
        if self.settings.step is not None:
            arguments += ["-C", str(self.settings.step)]
        call = self._run(folder, arguments)
        written = {}
        for line in printed_lines(folder / "weights"):
            name, _, value = line.partition(" ")
            written[name] = value
        numbers = [written.get(f"F{index}", "0") for index in range(len(start))]
        return _parse_weights(call, numbers, len(start))

    def _mert(self, folder: Path, start: Vector, options: list[str]) -> Vector:
        tuned_count = len(start) - 1
        bound = np.abs(start[:-1]).max() or 1.0  # on the weights of random restarts
        lower_bounds = [-bound] * tuned_count + [1]
        upper_bounds = [bound] * tuned_count + [1]
        write_lines(folder / "init.opt", [_row(start), _row(lower_bounds), _row(upper_bounds)])
        tuned = ",".join(f"F{index}_0" for index in range(tuned_count))
        restarts = RESTARTS if self.settings.restarts is None else self.settings.restarts
        arguments = ["--ffile", _FEATURES, "--scfile", _SCORES, "--ifile", "init.opt", *options]
        arguments += ["-d", str(len(start)), "-n", str(restarts), "-o", tuned]
        call = self._run(folder, arguments)
        return _parse_weights(call, " ".join(printed_lines(folder / "weights.txt")).split(), len(start))
