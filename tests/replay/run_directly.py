"""Running a program as its own users do, so that mtfeat's way of calling it has something to equal."""

import subprocess

from mtfeat.textio import read_lines


def run(*command, cwd, stdin=""):
    """Return the lines that the program prints."""
    words = list(map(str, command))
    result = subprocess.run(words, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def run_cdec(cdec, systems, sentences, *options):
    """Return what cdec prints for the sentences of the small system that have these numbers."""
    lines = read_lines(systems / "cdec/input.sgm")
    stdin = "".join(f"{lines[number]}\n" for number in sentences)
    return run(
        cdec, "-c", "cdec.ini", "-w", "weights", "--quiet", *options, cwd=systems / "cdec", stdin=stdin
    )


def run_moses(moses, system, sentences, *options):
    """Return what Moses prints for the sentences of a small system that have these numbers."""
    lines = read_lines(system.parent / "input.en")
    stdin = "".join(f"{lines[number]}\n" for number in sentences)
    return run(moses, "-f", "moses.ini", *options, cwd=system, stdin=stdin)
