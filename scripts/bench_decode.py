"""Time the built-in decoder, beside cdec if it is on PATH, at span 15 and pop limit 200.

    python scripts/bench_decode.py CONFIG WEIGHTS INPUT.sgm REFERENCE [--tenfold]

Times are of whole processes, so they include reading the grammars. Neither decoder parses the language model
on the clock: mtfeat maps its cache, and cdec gets a KenLM binary if build_binary is on PATH.
"""

from __future__ import annotations

import argparse
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from sacrebleu.metrics import BLEU
from timing import HEADING, MTFEAT, measure

from mtfeat.config.cdec_ini import CdecConfig, read_cdec_config
from mtfeat.config.segments import format_segment, read_segments
from mtfeat.textio import read_lines, write_lines


def with_binary_model(config: CdecConfig, folder: Path) -> CdecConfig:
    if not shutil.which("build_binary"):
        return config
    arpa, binary = str(config.language_models[0].path), str(folder / "lm.binary")
    subprocess.run(["build_binary", arpa, binary], check=True, capture_output=True)
    functions = [value.replace(arpa, binary) for value in config.values("feature_function")]
    return config.with_values("feature_function", functions)


def quality(output: Path, reference: Path) -> str:
    rows = [line.split(" ||| ") for line in read_lines(output)]
    bleu = BLEU(tokenize="none", force=True).corpus_score([row[1] for row in rows], [read_lines(reference)])
    return f"mean model score {statistics.mean(float(row[3]) for row in rows):.4f}, BLEU {bleu.score:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("config", "weights", "input", "reference"):
        parser.add_argument(name, type=lambda path: Path(path).absolute())
    parser.add_argument("--tenfold", action="store_true", help="also decode the input ten times over")
    arguments = parser.parse_args()
    config = read_cdec_config(arguments.config)
    config = config.with_values("scfg_max_span_limit", ["15"]).with_values("cubepruning_pop_limit", ["200"])
    lines = [format_segment(segment) for segment in read_segments(arguments.input)]

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        config.write(folder / "ours.ini")
        for file, content in {"first": lines[:1], "input": lines, "tenfold": lines * 10}.items():
            write_lines(folder / file, content)
        common = ["-w", str(arguments.weights), "-k", "1", "-i"]
        ours = [*MTFEAT, "decode", "-c", "ours.ini", *common]
        subprocess.run([*ours, "first"], cwd=folder, check=True, capture_output=True)  # fills the cache

        print(HEADING)
        one = measure("mtfeat, 1 core", [*ours, "input", "-j", "1"], folder)
        two = measure("mtfeat, 2 cores", [*ours, "input", "-j", "2"], folder)
        notes = [
            f"mtfeat: {quality(folder / 'output', arguments.reference)}",
            f"Two cores against one, in wall time: {one.wall / two.wall:.2f} times",
        ]
        if arguments.tenfold:
            tenfold = measure("mtfeat, 1 core, ten times the input", [*ours, "tenfold", "-j", "1"], folder)
            notes.append(f"Ten times the input: {tenfold.cpu / one.cpu:.1f} times the CPU time")
        if shutil.which("cdec"):
            with_binary_model(config, folder).write(folder / "theirs.ini")
            peer = measure("cdec", ["cdec", "--quiet", "-c", "theirs.ini", *common, "input"], folder)
            notes.append(f"cdec: {quality(folder / 'output', arguments.reference)}")
            notes.append(
                f"Against cdec: {peer.cpu / one.cpu:.1f} times the speed in CPU time, "
                f"in {one.megabytes / peer.megabytes:.2f} times the memory"
            )
    print("", *notes, sep="\n")


if __name__ == "__main__":
    main()
