"""Time the built-in phrase-based decoder, beside Moses's two searches if moses is on PATH.

    python scripts/bench_phrase.py MOSES.INI INPUT REFERENCE [--tenfold] [--alone]

Times are of whole processes, so they include reading the tables. Neither decoder parses the language model on
the clock: mtfeat maps its cache, and Moses gets a KenLM binary if build_binary is on PATH.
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

from mtfeat.config.moses_ini import MosesConfig, read_moses_config
from mtfeat.textio import read_lines, write_lines

MOSES_SEARCHES = {"Moses, default search": "0", "Moses, cube pruning": "1"}


def with_binary_models(config: MosesConfig, folder: Path) -> MosesConfig:
    for model in config.features if shutil.which("build_binary") else ():
        if model.kind == "KENLM":
            binary = folder / f"{model.name}.binary"
            subprocess.run(["build_binary", str(model.path), binary], check=True, capture_output=True)
            config = config.with_feature(model.with_arguments({"path": binary}))
    return config


def quality(best: list[tuple[str, float]], reference: Path) -> str:
    texts, scores = zip(*best, strict=True)
    bleu = BLEU(tokenize="none", force=True).corpus_score(texts, [read_lines(reference)])
    return f"mean model score {statistics.mean(scores):.4f}, BLEU {bleu.score:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("config", "input", "reference"):
        parser.add_argument(name, type=lambda path: Path(path).absolute())
    parser.add_argument("--tenfold", action="store_true", help="also decode the input ten times over")
    parser.add_argument("--alone", action="store_true", help="leave Moses out")
    arguments = parser.parse_args()
    lines = read_lines(arguments.input)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in {"none": [""], "input": lines, "tenfold": lines * 10}.items():
            write_lines(folder / file, content)
        ours = [*MTFEAT, "decode", "-c", str(arguments.config), "-k", "1", "-i"]
        subprocess.run([*ours, "none"], cwd=folder, check=True, capture_output=True)  # fills the cache

        print(HEADING)
        measure("mtfeat, only reading the tables", [*ours, "none", "-j", "1"], folder)
        one = measure("mtfeat, 1 core", [*ours, "input", "-j", "1"], folder)
        two = measure("mtfeat, 2 cores", [*ours, "input", "-j", "2"], folder)
        rows = [line.split(" ||| ") for line in read_lines(folder / "output")]
        best = [(row[1], float(row[3])) for row in rows]
        notes = [
            f"mtfeat: {quality(best, arguments.reference)}",
            f"Two cores against one, in wall time: {one.wall / two.wall:.2f} times",
        ]
        if arguments.tenfold:
            tenfold = measure("mtfeat, 1 core, ten times the input", [*ours, "tenfold", "-j", "1"], folder)
            both = measure("mtfeat, 2 cores, ten times the input", [*ours, "tenfold", "-j", "2"], folder)
            notes.append(
                f"Ten times the input: {tenfold.cpu / one.cpu:.1f} times the CPU time; "
                f"two cores against one: {tenfold.wall / both.wall:.2f} times"
            )
        if shutil.which("moses") and not arguments.alone:
            with_binary_models(read_moses_config(arguments.config), folder).write(folder / "moses.ini")
            moses = ["moses", "-f", "moses.ini", "-v", "0", "-output-hypo-score"]
            measure("Moses, only reading the tables", [*moses, "-i", "none"], folder)
            for label, search in MOSES_SEARCHES.items():
                peer = measure(label, [*moses, "-i", "input", "-search-algorithm", search], folder)
                scored = (line.partition(" ") for line in read_lines(folder / "output"))
                theirs = [(text, float(score)) for score, _, text in scored]
                gaps = [own[1] - other[1] for own, other in zip(best, theirs, strict=True)]
                notes.append(
                    f"{label}: {quality(theirs, arguments.reference)}. mtfeat has {peer.cpu / one.cpu:.1f} "
                    f"times its speed in CPU time, in {one.megabytes / peer.megabytes:.2f} times its memory. "
                    f"It scores higher on {sum(gap > 0.01 for gap in gaps)} sentences, "
                    f"and lower on {sum(gap < -0.01 for gap in gaps)}."
                )
    print("", *notes, sep="\n")


if __name__ == "__main__":
    main()
