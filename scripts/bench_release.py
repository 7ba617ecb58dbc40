"""Time the work on rules beside the first release, which kept them as text.

    python scripts/bench_release.py RELEASE DATA

RELEASE is the first release's mtfeat program. Run this in the folder that bench.py fills. Times are of whole
processes on one core; those of annotating and converting leave out start-up, measured on one rule.
"""

from __future__ import annotations

import argparse
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from timing import HEADING, MTFEAT, measure

from mtfeat.annotation.columns import make_column
from mtfeat.config.rule_files import find_rules
from mtfeat.config.segments import read_segments
from mtfeat.config.sentence_rules import store_sentences
from mtfeat.features import Sentence, create_feature
from mtfeat.rules.store import Store
from mtfeat.textio import read_lines, write_lines

FEATURE = """\
import math

from mtfeat.features import Feature


class LengthRatio(Feature):
    names = ["LengthRatio"]

    def rule_values(self, rule, sentence):
        source, target = (len("".join(side.words)) + 1 for side in (rule.source, rule.target))
        return {"LengthRatio": math.log(target / source)}
"""
SENTENCES = 40  # for the stages that the release does in Python


def compare(name: str, release: Path, folder: Path, command: Sequence[str], start: Sequence[str] = ()) -> str:
    """`start` is the same command with next to no input."""
    seconds = []
    for label, program in (("release", [str(release), "-q"]), ("now", MTFEAT)):
        idle = measure(f"{name}, start-up: {label}", [*program, *start], folder).cpu if start else 0
        seconds.append(measure(f"{name}: {label}", [*program, *command], folder).cpu - idle)
        shutil.rmtree(folder / "made", ignore_errors=True)
    return f"{name}: {seconds[0] / seconds[1]:.2f} times the release's speed"


def sizes(input: Path, folder: Path) -> str:
    system = find_rules(input)
    with (folder / "store").open("w+b") as stream:
        store_sentences(system, stream, 1)
        stream.flush()
        store = Store(stream, input)
    sentences = [Sentence(segment.text) for segment in system.segments or ()]
    feature = create_feature(str(folder / "length.py"))
    rules = make_column(feature, store, sentences, folder / "column", None, 1).rules
    store_bytes, column_bytes = ((folder / name).stat().st_size / rules for name in ("store", "column"))
    return f"Bytes a rule, of {rules:,} rules: {store_bytes:.1f} in the store, {column_bytes:.2f} in a column"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("release", "data"):
        parser.add_argument(name, type=lambda path: Path(path).absolute())
    arguments, work = parser.parse_args(), Path.cwd()
    input, corpus = work / "grammars" / "input.sgm", arguments.data / "en-es"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "length.py").write_text(FEATURE)
        write_lines(folder / "some.sgm", read_lines(input)[:SENTENCES])
        write_lines(folder / "first.sgm", read_lines(input)[:1])
        rules = [line for s in read_segments(input)[:SENTENCES] for line in read_lines(s.grammars[0])]
        for stem, lines in (("rules", rules), ("rule", rules[:1])):
            write_lines(folder / f"{stem}.cdec.gz", lines)
            convert = ["convert", f"{stem}.cdec.gz", "-o", f"{stem}.moses.gz"]
            subprocess.run([*MTFEAT, *convert], cwd=folder, check=True, capture_output=True)

        annotate = ["annotate", "--feature", "length.py", "-j", "1", "-o"]
        convert = ["convert", "-j", "1", "-o", "converted.gz"]
        system = ["-c", str(work / "cdec.ini"), "-w", str(work / "weights.init"), "-j", "1", "-i"]
        decode = ["decode", "--pop-limit", "200", *system]
        tune = [
            "tune",
            "--pop-limit",
            "50",
            "--iterations",
            "3",
            "--ref",
            str(work / "input.es"),
            "-o",
            "made",
        ]
        files = {"source": "train.en.xz", "target": "train.es.xz", "alignment": "train.align.bz2"}
        extract = ["extract", *(f"--{role}={corpus / file}" for role, file in files.items()), "-j", "1"]
        stages = {
            "A rule_values feature": ([*annotate, "made", "some.sgm"], [*annotate, "one", "rule.cdec.gz"]),
            "Converting a Moses table": ([*convert, "rules.moses.gz"], [*convert, "rule.moses.gz"]),
            "Decoding": ([*decode, str(input)], []),
            "Tuning": ([*tune, *system, str(input)], []),
            "Extraction": ([*extract, "-i", str(work / "input.en"), "-o", "made"], []),
        }
        for program in ([str(arguments.release)], MTFEAT):  # fills the language model's cache
            subprocess.run([*program, *decode, "first.sgm"], cwd=folder, check=True, capture_output=True)
        print(HEADING)
        notes = [compare(stage, arguments.release, folder, *commands) for stage, commands in stages.items()]
        print("", *notes, sizes(input, folder), sep="\n")


if __name__ == "__main__":
    main()
