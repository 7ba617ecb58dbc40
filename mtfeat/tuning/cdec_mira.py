"""cdec's own online MIRA, kbest_cut_mira: it decodes the dev set itself, updating after each sentence."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from mtfeat.backends.cdec import CdecDecoder
from mtfeat.backends.process import Call, printed_lines, run_calls
from mtfeat.backends.workspace import Workspace
from mtfeat.errors import InputError
from mtfeat.systems.segments import Segment
from mtfeat.systems.weights import read_weights
from mtfeat.textio import iter_lines, write_lines
from mtfeat.tuning.pool import Pool, Vector
from mtfeat.tuning.settings import TuningSettings

STEP = 0.001
# As mira.py runs it: passive-aggressive steps, hope and fear by score and gain, BLEU in a pseudo-document.
_OPTIONS = ["-m", "IBM_BLEU", "-o", "2", "-p", "0", "-h", "1", "-f", "1", "-u", "-e"]
_SEPARATOR = re.compile(r"\|\|\|(?<=[ \t]\|\|\|)(?![^ \t])")


def keep_columns(line: str, keep: Callable[[str], bool]) -> str:
    """The rule with only the features whose names pass `keep`."""
    fields = _SEPARATOR.split(line)
    if len(fields) < 4:
        return line
    # A bare number is named by its position, which dropping a column would change.
    pairs = [
        pair if "=" in pair else f"PhraseModel_{position}={pair}"
        for position, pair in enumerate(fields[3].replace(";", " ").split())
    ]
    fields[3] = " ".join(pair for pair in pairs if keep(pair.partition("=")[0]))
    return " ||| ".join(field.strip(" \t") for field in fields)


@dataclass(frozen=True)
class CdecMira:
    program: str
    settings: TuningSettings
    workspace: Workspace
    decoder: CdecDecoder
    segments: Sequence[Segment]
    references: Sequence[Sequence[str]]

    def __call__(self, pool: Pool, start: Vector, random: np.random.Generator) -> Vector:
        """One pass. The program ignores its own seed, so runs differ by the order of the sentences."""
        sent = self.decoder.decodable(self.segments)
        order = random.permutation(list(sent)).tolist()
        shuffled = [sent[index].segment for index in order]
        folder = self.workspace.new_call("cdec-mira")
        weights = dict(zip(pool.names, start.tolist(), strict=True))
        rewrite = partial(self._grammar, pool)
        arguments = [self.program, *self.decoder.write_files(folder, shuffled, weights, rewrite), *_OPTIONS]
        for number, lines in enumerate(self.references):
            write_lines(folder / f"reference.{number}", (lines[index] for index in order))
            arguments += ["-r", folder / f"reference.{number}"]
        size, step = str(self.settings.k), str(self.settings.step or STEP)
        call = Call([*arguments, "-k", size, "-b", size, "-C", step, "-O", folder, "-D", folder], folder)
        run_calls([call], self.decoder.settings.timeout)
        return pool.vector(_final_weights(call, len(shuffled)))

    def _grammar(self, pool: Pool, grammar: Path) -> Path:
        """The program tunes every column that it sees, so it must see no others."""
        if pool.grows and not pool.fixed:
            return grammar

        def write(path: Path) -> None:
            write_lines(path, (keep_columns(line, pool.tunes) for line in iter_lines(grammar)))

        choice = [pool.grows, sorted(pool.fixed if pool.grows else pool.names)]
        return self.workspace.derived([grammar], "columns.gz", write, choice)


def _final_weights(call: Call, sentences: int) -> dict[str, float]:
    files = [path for path in call.folder.glob("weights.mira-pass*.gz") if "avg" not in path.name]
    printed = len(printed_lines(call.output))
    if printed != sentences or len(files) != 1:
        raise call.error(
            f"ended normally, but with {printed} of {sentences} lines and {len(files)} weight files."
        )
    try:
        return read_weights(files[0])
    except InputError as error:
        raise call.error(f"wrote unusable weights ({error.message}).") from None
