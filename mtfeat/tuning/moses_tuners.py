"""Moses's own kbmira and mert, run on the pooled lists of any decoder."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mtfeat.backends.workspace import Workspace
from mtfeat.programs import Call, printed_lines, run_calls
from mtfeat.textio import write_lines
from mtfeat.tuning.mert import RESTARTS
from mtfeat.tuning.pool import Pool, Vector
from mtfeat.tuning.settings import TuningSettings

_MOSES_COUNTS = [2, 6, 3, 7, 4, 8, 5, 9, 1]  # match and total for each order, then the reference length
_DATA = ["features.dat", "scores.dat"]


def _row(values: Iterable[float]) -> str:
    return " ".join(f"{value:.9g}" for value in values)


def _blocks(kind: str, header: str, tables: Iterable[NDArray[np.generic]]) -> Iterator[str]:
    for sentence, table in enumerate(tables):
        yield f"{kind}_TXT_BEGIN_0 {sentence} {len(table)} {table.shape[1]} {header}"
        yield from (_row(row) + " " for row in table.tolist())
        yield f"{kind}_TXT_END_0"


def write_lists(folder: Path, pool: Pool) -> None:
    """The files that Moses's extractor would write. The fixed part of the score is one more feature."""
    columns = np.arange(len(pool.names), dtype=np.int32)
    tables = (np.column_stack([part.features_for(columns).T, part.fixed]) for part in pool.sentences)
    names = " ".join(f"F{index}_0" for index in range(len(columns) + 1))
    write_lines(folder / _DATA[0], _blocks("FEATURES", names, tables))
    write_lines(
        folder / _DATA[1], _blocks("SCORES", "BLEU", (p.counts[:, _MOSES_COUNTS] for p in pool.sentences))
    )


def _read_point(call: Call, numbers: Sequence[str], size: int) -> Vector:
    with contextlib.suppress(ValueError):
        point = np.array(numbers, dtype=float)
        if len(point) == size and np.isfinite(point).all() and point.any():
            return point
    raise call.error(f"ended normally, but did not write {size} usable weights.")


@dataclass(frozen=True)
class MosesTuner:
    program: str
    settings: TuningSettings
    workspace: Workspace
    timeout: float | None = None

    def __call__(self, pool: Pool, start: Vector, random: np.random.Generator) -> Vector:
        folder = self.workspace.new_call(self.settings.tuner)
        write_lists(folder, pool)
        tune = self._kbmira if self.settings.tuner == "moses-kbmira" else self._mert
        point = tune(folder, np.append(start, 1.0), ["-r", str(random.integers(1, 2**31))])
        for name in _DATA:
            (folder / name).unlink()
        # Both programs rescale or move the fixed score's weight; dividing by it keeps their ranking.
        if pool.has_fixed_scores() and point[-1] > 0:
            scale = 1 / point[-1]
        else:
            scale = 1 if tune == self._kbmira else pool.score_spread(start) / pool.score_spread(point[:-1])
        return np.where(pool.units() > 0, point[:-1] * scale, start)

    def _run(self, folder: Path, arguments: Sequence[str]) -> Call:
        call = Call([self.program, *arguments], folder, cwd=folder)
        run_calls([call], self.timeout)
        return call

    def _kbmira(self, folder: Path, start: Vector, options: list[str]) -> Vector:
        write_lines(folder / "dense.init", (f"F{index}= {value:.9g}" for index, value in enumerate(start)))
        options += [] if self.settings.step is None else ["-C", str(self.settings.step)]
        call = self._run(
            folder, ["-F", _DATA[0], "-S", _DATA[1], "-d", "dense.init", "-o", "weights", *options]
        )
        written = dict(line.partition(" ")[::2] for line in printed_lines(folder / "weights"))
        return _read_point(call, [written.get(f"F{i}", "0") for i in range(len(start))], len(start))

    def _mert(self, folder: Path, start: Vector, options: list[str]) -> Vector:
        reach = np.abs(start[:-1]).max() or 1.0
        bounds = [_row([*[sign * reach] * (len(start) - 1), 1]) for sign in (-1, 1)]
        write_lines(folder / "init.opt", [_row(start), *bounds])
        tuned = ",".join(f"F{index}_0" for index in range(len(start) - 1))
        restarts = RESTARTS if self.settings.restarts is None else self.settings.restarts
        options += ["-d", str(len(start)), "-n", str(restarts), "-o", tuned]
        call = self._run(folder, ["--ffile", _DATA[0], "--scfile", _DATA[1], "--ifile", "init.opt", *options])
        return _read_point(call, " ".join(printed_lines(folder / "weights.txt")).split(), len(start))
