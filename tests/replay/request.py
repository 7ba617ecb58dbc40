"""What a test sends to a program, described so that it is the same on every machine.

A request maps a label to each thing that the program gets: its arguments, its standard input, and every
file that these name, directly or through a config or a <seg> line. Paths become labels such as
`<file 2.gz>`, and gzip is undone. Numbers are compared with a tolerance, and all other text exactly.
"""

import glob
import gzip
import hashlib
import itertools
import math
import operator
import re
from pathlib import Path

GZIP_MAGIC = b"\x1f\x8b"
LONGEST_KEPT = 3000  # characters; a longer text is known only by its fingerprint
CHECKSUMS = 16
RELATIVE_TOLERANCE = 2e-5  # the last of six significant digits may differ
ABSOLUTE_TOLERANCE = 1e-9
DIFF_LINES = 20

_NUMBER = re.compile(r"(?<![^\s=])(-?[0-9]+\.?[0-9]*(?:e[-+]?[0-9]{1,2})?)(?!\S)")
# Neither decoder reads these characters as part of a path, so a path that has one is not followed.
_CONFIG_WORD = re.compile(r"(path=)?([^\s=#]+)")
_SEGMENT_ATTRIBUTE = re.compile(r'(=")([^">]+)')
# Each number gets a factor by its position, so that swapping two numbers changes a checksum.
_FACTORS = [1 + (position * 0.618034) % 1 for position in range(997)]


def as_text(data):
    return data.decode(errors="surrogateescape")


def as_bytes(text):
    return text.encode(errors="surrogateescape")


def read_file(path):
    """Return the file's text, and whether it was compressed with gzip."""
    data = path.read_bytes()
    is_gzip = data.startswith(GZIP_MAGIC)
    return as_text(gzip.decompress(data) if is_gzip else data), is_gzip


def fingerprint(text):
    """Return a digest of the text without its numbers, and checksums of the numbers with their norms."""
    pieces = _NUMBER.split(text)
    numbers = list(map(float, pieces[1::2]))
    checksums = []
    for start in range(min(CHECKSUMS, len(numbers))):
        share = numbers[start::CHECKSUMS]
        total = math.fsum(map(operator.mul, share, itertools.cycle(_FACTORS)))
        checksums.append([float(f"{total:.9g}"), float(f"{math.hypot(*share):.2g}")])
    digest = hashlib.sha256(as_bytes("\0".join(pieces[::2]))).hexdigest()[:16]
    return {"digest": digest, "checksums": checksums, "lines": text.count("\n"), "start": text[:200]}


class _Request:
    def __init__(self):
        self.parts = {}
        self._labels = {}

    def add_text(self, label, text):
        self.parts[label] = text if len(text) <= LONGEST_KEPT else fingerprint(text)

    def add_input(self, label, text):
        if "<seg " in text:
            text = _SEGMENT_ATTRIBUTE.sub(lambda match: match[1] + self.follow(match[2]), text)
        self.add_text(label, text)

    def follow(self, name):
        """Add the file of this name and return its label. Any other word comes back unchanged."""
        if not Path(name).is_file():
            return name
        if name in self._labels:
            return self._labels[name]
        text, is_gzip = read_file(Path(name))
        # The programs tell compression by a file's ending, so both belong to the request.
        ending = ".gz" if name.endswith(".gz") else ""
        kind = "gzip file" if is_gzip else "file"
        label = self._labels[name] = f"<{kind} {len(self._labels) + 1}{ending}>"
        if name.endswith(".ini"):
            self.add_text(label, _CONFIG_WORD.sub(self._follow_config_word, text))
        else:
            self.add_input(label, text)
        return label

    def follow_prefix(self, name):
        """Follow a name to which the program may add an ending, as Moses does for corpora and tables."""
        prefix = Path(name)
        if prefix.exists():
            return self.follow(name)
        paths = sorted(prefix.parent.glob(glob.escape(prefix.name) + ".*"))
        return ",".join(self.follow(str(path)) + path.suffix for path in paths) or name

    def _follow_config_word(self, match):
        key, name = match.groups()
        if not key:
            return self.follow(name)
        if not Path(name).is_dir():
            return key + self.follow_prefix(name)
        # Moses reads a table for each sentence from this folder.
        tables = sorted(Path(name).glob("grammar.*"))
        return key + ",".join(f"{table.name}:{self.follow(str(table))}" for table in tables)

    def follow_argument(self, argument):
        followed = self.follow_prefix(argument)
        if not Path(followed).is_absolute():
            return followed
        if Path(argument).is_dir():
            return "<folder>"
        return "<new file>" if Path(argument).parent.is_dir() else "<no such folder>"


def describe_request(arguments, stdin):
    request = _Request()
    request.parts["the arguments"] = "\n".join(map(request.follow_argument, arguments))
    request.add_input("standard input", as_text(stdin))
    return request.parts


def _close(number, recorded, norm):
    return abs(number - recorded) <= RELATIVE_TOLERANCE * norm + ABSOLUTE_TOLERANCE


def _same_text(sent, recorded):
    sent_pieces = _NUMBER.split(sent)
    recorded_pieces = _NUMBER.split(recorded)
    if sent_pieces[::2] != recorded_pieces[::2]:
        return False
    pairs = zip(map(float, sent_pieces[1::2]), map(float, recorded_pieces[1::2]), strict=True)
    return all(_close(number, wanted, abs(wanted)) for number, wanted in pairs)


def _same_part(sent, recorded):
    if sent == recorded:
        return True
    if isinstance(sent, str) and isinstance(recorded, str):
        return _same_text(sent, recorded)
    if isinstance(sent, dict) and isinstance(recorded, dict) and sent["digest"] == recorded["digest"]:
        pairs = zip(sent["checksums"], recorded["checksums"], strict=True)
        return all(_close(total, wanted, norm) for (total, _), (wanted, norm) in pairs)
    return False


def differing_labels(sent, recorded):
    """Return the labels of the parts in which two requests differ."""
    return [label for label in {**sent, **recorded} if not _same_part(sent.get(label), recorded.get(label))]


def _shown_lines(part):
    if part is None:
        return ["(absent)"]
    if isinstance(part, str):
        return part.split("\n")
    total = sum(checksum for checksum, _ in part["checksums"])
    summary = f"({part['lines']} lines in all; digest of the words {part['digest']}; numbers {total:.9g})"
    return [*part["start"].split("\n"), summary]


def show_difference(sent, recorded):
    """Return the lines of a diff from the recorded request to the one that was sent."""
    import difflib

    lines = []
    for label in differing_labels(sent, recorded):
        before = _shown_lines(recorded.get(label))
        after = _shown_lines(sent.get(label))
        lines += difflib.unified_diff(before, after, f"{label}, recorded", f"{label}, sent", n=1, lineterm="")
    return lines[:DIFF_LINES]
