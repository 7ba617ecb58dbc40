"""The executable that takes a program's place: `stand_in.py FOLDER NAME REAL ARGUMENTS...`.

With a path in REAL it runs that program and leaves the call in FOLDER. With REAL empty it answers from
FOLDER/recorded.json, or leaves a complaint there. It starts hundreds of times, so it imports little.
"""

import gzip
import json
import os
import re
import sys
from pathlib import Path

from request import as_bytes, as_text, describe_request, differing_labels, read_file, show_difference

NOT_RECORDED = 97  # an exit status that none of the programs has
# What a program writes under names of its own, in its working directory or in a folder that it is given.
UNNAMED_OUTPUTS = {
    "cdec": "derivs.*",
    "kbest_cut_mira": "weights.mira-pass*",
    "mert": "weights.txt",
    "train-model.perl": "model/*-table*.gz",
}

_ABSOLUTE_PATH = re.compile(r"(?<![\w<.])/[\w.-]+/\S*")
# Times and memory would make each recording differ from the last.
_MEASUREMENT = re.compile(r"^.*(\bsec(ond)?s?\b|RSSMax|\b\d\d:\d\d:\d\d\b).*\n?", re.MULTILINE)


def _places(arguments):
    """Return the paths at which a program may write: the working directory, and then each argument."""
    return [Path(), *map(Path, arguments)]


def _possible_outputs(name, arguments):
    """Map each file that the program may write to its time and size.

    A file is known by the number of a place, and by its path from there, which is "." for the place itself.
    """
    states = {}
    for number, place in enumerate(_places(arguments)):
        paths = [place] if place.is_file() else []
        if place.is_dir() and name in UNNAMED_OUTPUTS:
            paths = sorted(place.glob(UNNAMED_OUTPUTS[name]))
        for path in paths:
            state = path.stat()
            states[number, str(path.relative_to(place))] = (state.st_mtime_ns, state.st_size)
    return states


def record(folder, name, real, arguments, stdin):
    import subprocess

    request = describe_request(arguments, stdin)
    before = _possible_outputs(name, arguments)
    result = subprocess.run([real, *arguments], input=stdin, capture_output=True)
    written = []
    for (place, file), state in _possible_outputs(name, arguments).items():
        if before.get((place, file)) != state:
            text, is_gzip = read_file(_places(arguments)[place] / file)
            written.append({"place": place, "file": file, "gzip": is_gzip, "text": text})
    call = {
        "program": name,
        "request": request,
        "status": result.returncode,
        "stdout": _ABSOLUTE_PATH.sub("<path>", as_text(result.stdout)),
        "stderr": _ABSOLUTE_PATH.sub("<path>", _MEASUREMENT.sub("", as_text(result.stderr))),
        "written": written,
    }
    Path(folder, f"call.{os.getpid()}").write_text(json.dumps(call))
    return call


def replay(folder, name, arguments, stdin):
    request = describe_request(arguments, stdin)
    recorded = json.loads(Path(folder, "recorded.json").read_text())
    calls = [call for call in recorded if call["program"] == name]
    nearest = min(calls, key=lambda call: len(differing_labels(request, call["request"])), default=None)
    if nearest is None:
        return _complain(folder, [f"No call of {name} is recorded for this test."])
    if differing_labels(request, nearest["request"]):
        heading = f"{name} was sent something that is not recorded. The nearest recorded call differs so:"
        return _complain(folder, [heading, *show_difference(request, nearest["request"])])
    for output in nearest["written"]:
        data = as_bytes(output["text"])
        path = _places(arguments)[output["place"]] / output["file"]
        path.write_bytes(gzip.compress(data, 1) if output["gzip"] else data)
    return nearest


def _complain(folder, lines):
    """Leave the complaint for the fixture too, since a test may expect the program to fail."""
    message = "\n".join(lines) + "\n"
    Path(folder, f"complaint.{os.getpid()}").write_bytes(as_bytes(message))
    return {"status": NOT_RECORDED, "stdout": "", "stderr": message}


def main(folder, name, real, *arguments):
    stdin = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()
    answer = record(folder, name, real, arguments, stdin) if real else replay(folder, name, arguments, stdin)
    for stream, text in ((sys.stdout, answer["stdout"]), (sys.stderr, answer["stderr"])):
        stream.buffer.write(as_bytes(text))
        stream.buffer.flush()
    if answer["status"] < 0:  # the program died of this signal
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.kill(os.getpid(), -answer["status"])
    sys.exit(answer["status"])


if __name__ == "__main__":
    main(*sys.argv[1:])
