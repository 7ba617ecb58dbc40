"""What a tuning run found, and the folder that keeps it."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path

from mtfeat.config.base import Config
from mtfeat.config.weights import write_weights
from mtfeat.saved import read_manifest, write_manifest
from mtfeat.textio import StrPath, read_lines, write_lines
from mtfeat.tuning.settings import TuningSettings

KIND = "tuning run"
_FORMAT = 1
_TRANSLATIONS = "dev.txt"


@dataclass(frozen=True)
class Iteration:
    """One decode of the dev set. Iteration 0 has the starting weights."""

    weights: dict[str, float]
    bleu: float  # 0 to 100
    length_ratio: float
    pooled: int  # the number of distinct hypotheses in the merged lists so far


@dataclass(frozen=True)
class TuningResult:
    """Every iteration of a tuning run, of which the one with the highest BLEU counts."""

    iterations: list[Iteration]
    translations: list[str]  # of the dev set under the best weights, as the decoder wrote them
    tuned: list[str]  # the features whose weights could move
    stopped: str  # why tuning ended

    @property
    def curve(self) -> list[float]:
        """The dev set's BLEU at each iteration."""
        return [iteration.bleu for iteration in self.iterations]

    @property
    def best_iteration(self) -> int:
        return self.curve.index(self.bleu)

    @property
    def bleu(self) -> float:
        return max(self.curve)

    @property
    def weights(self) -> dict[str, float]:
        """The best weights, untuned ones included."""
        return self.iterations[self.best_iteration].weights


def write_result(folder: Path, result: TuningResult, settings: TuningSettings, config: Config) -> None:
    """Write the best weights, their translations, each iteration's weights.N, and the manifest."""
    config.write_weights(folder / config.weights_file_name, result.weights)
    write_lines(folder / _TRANSLATIONS, result.translations)
    for number, iteration in enumerate(result.iterations):
        write_weights(folder / f"weights.{number}", iteration.weights)
    content = {
        "settings": asdict(settings),
        "tuned": result.tuned,
        "stopped": result.stopped,
        "best_iteration": result.best_iteration,
        "iterations": [asdict(iteration) for iteration in result.iterations],
    }
    write_manifest(folder, KIND, _FORMAT, content)


def load_result(folder: StrPath) -> TuningResult:
    """Read the result that `tune` left in a folder."""
    manifest = read_manifest(folder, KIND, _FORMAT)
    iterations = [Iteration(**iteration) for iteration in manifest["iterations"]]
    translations = read_lines(Path(folder) / _TRANSLATIONS)
    return TuningResult(iterations, translations, manifest["tuned"], manifest["stopped"])
