"""The text of a moses.ini: its sections, feature functions and weights, read and written.

Moses's dense columns have no names. mtfeat records those of added ones in comments, which Moses skips:

    # mtfeat dense TranslationModel0 - - - - SegScore SegOn
    # mtfeat sparse TranslationModel0 Drop_the
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from mtfeat.config.moses_features import NO_FILE, FeatureFunction, parse_feature
from mtfeat.config.paths import follow_move, locate, written_with
from mtfeat.config.weights import Weights, parse_weight, read_weights, repeat_error
from mtfeat.errors import InputError, unknown_name
from mtfeat.textio import StrPath, is_stream, iter_lines, read_head

FILE_SECTIONS = ("unknown-lhs", "weight-file")  # the sections whose line is a path
# An experiment that extracts its own tables writes an ini that names none. This is its comment, and its
# error.
NO_TABLE = (
    f"{NO_FILE} stands for tables that mtfeat extracts anew for each text.",
    "To translate, use mtfeat export and mtfeat translate.",
    "Or make tables with mtfeat extract --phrase-table, and give this file as their weights.",
)
_OLD_SECTIONS = ("ttable-file", "lmodel-file", "distortion-file", "generation-file", "weight-t", "weight-l")
_NAMES_COMMENT = re.compile(r"#\s*mtfeat (dense|sparse) (\S+)(.*)")
_COMMENTS = "#"  # the section under which those comments are kept while reading

_NumberedLines: TypeAlias = list[tuple[int, str]]


def is_moses_ini(path: StrPath) -> bool:
    """Tell whether the first line that is no comment opens a section."""
    if is_stream(path):
        return False
    return bool(re.match(r"(\s*#.*\n)*\s*\[[a-z-]+\][ \t]*(#.*)?\n", read_head(path).decode()))


def has_owner(sparse_name: str, features: Iterable[FeatureFunction]) -> bool:
    """Tell whether a sparse feature's name starts with that of one of these feature functions."""
    return any(sparse_name.startswith(f"{feature.name}_") for feature in features)


def read_ini(
    path: StrPath,
) -> tuple[dict[str, tuple[str, ...]], tuple[FeatureFunction, ...], dict[str, float]]:
    """Return the plain sections, the feature functions with their weights, and the sparse weights."""
    sections = _read_sections(path)
    features = _read_features(sections.pop("feature"), sections.pop(_COMMENTS), path)
    # mert-moses.pl leaves sparse weights in a file of their own. Those in the ini win, as in Moses.
    sparse: dict[str, float] = {}
    if weight_files := sections.pop("weight-file", []):
        _, file_name = weight_files[0]
        sparse = _read_weight_file(file_name, features.values(), path)
    seen: dict[str, tuple[float, ...]] = {}
    for line, text in sections.pop("weight", []):
        name, values = _parse_weights(text, path, line)
        if seen.setdefault(name, values) != values:
            raise repeat_error(name, path, line)
        if name in features:
            features[name] = replace(features[name], weights=values)
            size = features[name].size
            if size != len(values):
                message = f"{name} has {size} scores but {len(values)} weights. Give one weight a score."
                raise InputError(message, path, line)
        elif len(values) == 1 and has_owner(name, features.values()):
            sparse[name] = values[0]
        else:
            raise InputError(unknown_name("feature", name, features), path, line)
    plain = {}
    for name, body in sections.items():
        plain[name] = tuple(text for _, text in body)
    for name in FILE_SECTIONS:
        if plain.get(name):
            plain[name] = (str(locate(plain[name][0], path)),)
    return plain, tuple(features.values()), sparse


def _read_sections(path: StrPath) -> dict[str, _NumberedLines]:
    sections: dict[str, _NumberedLines] = {_COMMENTS: []}
    body = None
    for line, text in enumerate(iter_lines(path), 1):
        if _NAMES_COMMENT.match(text.strip()):
            sections[_COMMENTS].append((line, text.strip()))
        text = text.partition("#")[0].strip()
        if not text:
            continue
        if text.startswith("[") and text.endswith("]"):
            body = sections.setdefault(text[1:-1], [])
        elif body is None:
            message = f"'{text[:80]}' is in no [section]. Give a moses.ini; a cdec.ini needs another decoder."
            raise InputError(message, path, line)
        else:
            body.append((line, text))
    if old := [name for name in _OLD_SECTIONS if name in sections]:
        message = (
            f"[{old[0]}] is of Moses's old ini format, which mtfeat does not read. "
            "Convert it with Moses's convert-moses-ini-to-v2.perl."
        )
        raise InputError(message, path)
    if "feature" not in sections:
        raise InputError("has no [feature] section. Give a moses.ini of Moses 2 or later.", path)
    return sections


def _read_features(
    lines: _NumberedLines, comments: _NumberedLines, path: StrPath
) -> dict[str, FeatureFunction]:
    features: dict[str, FeatureFunction] = {}
    unnamed: Counter[str] = Counter()
    for line, text in lines:
        feature = parse_feature(text, unnamed, path, line)
        if feature.name in features:
            raise InputError(f"two features are called {feature.name}. Rename one.", path, line)
        features[feature.name] = feature
    for line, text in comments:
        form, owner, *names = text.partition("mtfeat")[2].split()
        if owner not in features or (form == "dense" and len(names) != features[owner].size):
            message = f"this comment no longer fits the columns of {owner}. Correct it, or remove it."
            raise InputError(message, path, line)
        if form == "dense":
            columns = tuple(None if name == "-" else name for name in names)
            features[owner] = replace(features[owner], columns=columns)
        else:
            features[owner] = replace(features[owner], sparse=tuple(names))
    return features


def _read_weight_file(name: str, features: Collection[FeatureFunction], ini: StrPath) -> dict[str, float]:
    file = locate(name, ini)
    if file.name in written_with(ini):
        file = follow_move(file, ini, own=True)
    if not any(line.strip() for line in iter_lines(file)):
        return {}
    listed = read_weights(file, lambda word: True)
    sparse = {key: weight for key, weight in listed.items() if has_owner(key, features)}
    if unused := [key for key, weight in listed.items() if weight and key not in sparse]:
        message = (
            f"Moses would ignore the weight of {unused[0]}, which is no sparse feature of {Path(ini).name}. "
            "Remove it, or give it in [weight]."
        )
        raise InputError(message, file)
    return sparse


def _parse_weights(text: str, path: StrPath, line: int) -> tuple[str, tuple[float, ...]]:
    name, _, numbers = text.rpartition("=")
    try:
        values = tuple(parse_weight(number, name, path, line) for number in numbers.split())
    except ValueError:
        values = ()
    if not name or not values:
        message = (
            f"cannot read '{text[:80]}'. Write finite weights, such as: LM0= 0.5. "
            "A name with '#' needs a [weight-file]."
        )
        raise InputError(message, path, line)
    return name.strip(" \t"), values


def format_ini(
    sections: Mapping[str, Sequence[str]], features: Sequence[FeatureFunction], sparse_weights: Weights
) -> list[str]:
    """Return the lines of a moses.ini."""
    lines: list[str] = []
    for name, body in sections.items():
        lines += [f"[{name}]", *body, ""]
    lines.append("[feature]")
    if any(feature.path == NO_FILE for feature in features):
        lines += (f"# {line}" for line in NO_TABLE)
    for feature in features:
        if feature.added_columns:
            columns = " ".join(column or "-" for column in feature.columns)
            lines.append(f"# mtfeat dense {feature.name} {columns}")
        if feature.sparse:
            lines.append(f"# mtfeat sparse {feature.name} {' '.join(feature.sparse)}")
        arguments = (f"{key}={value}" for key, value in feature.arguments.items())
        lines.append(" ".join([feature.kind, f"name={feature.name}", *arguments]))
    lines += ["", "[weight]"]
    vectors = {feature.name: feature.weights for feature in features if feature.weights}
    vectors.update((name, (value,)) for name, value in sparse_weights.items())
    for name, values in vectors.items():
        numbers = " ".join(repr(float(value)) for value in values)
        lines.append(f"{name}= {numbers}")
    return lines
