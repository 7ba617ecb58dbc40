"""`mtfeat check`: finding what would make the real cdec or Moses stop, or silently misread a file.

This module works out what kind of file it is given, and follows the files that it names. The faults of rules
come from the C++ reader, those of encodings from `check_bytes`, and those of input from `check_input`.
"""

from __future__ import annotations

import contextlib
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from mtfeat import progress
from mtfeat.config.cdec_ini import read_cdec_config
from mtfeat.config.check_bytes import byte_problems
from mtfeat.config.check_input import InputCheck
from mtfeat.config.moses_features import STATIC_TABLE, FeatureFunction
from mtfeat.config.moses_ini import MosesConfig, read_moses_config
from mtfeat.config.paths import with_suffixes
from mtfeat.config.rule_files import (
    FileKind,
    file_kind,
    numbered_grammars,
)
from mtfeat.config.segments import INPUT_NAME
from mtfeat.config.weights import read_weights
from mtfeat.errors import InputError, unknown_name
from mtfeat.lm.loading import ARPA_MARK, BINARY_MARKS
from mtfeat.rules.grammar_files import grammar_name
from mtfeat.rules.table import Block, Layout, Problem, find_layout
from mtfeat.textio import StrPath, is_stream, iter_lines, open_bytes, read_blocks, require_file, split_column

_DECODERS = ("cdec", "moses")
_USUAL_SENTENCE_WORDS = 100  # Moses's training scripts keep sentences up to this length


def check(path: StrPath, decoder: str | None = None, source: StrPath | None = None) -> Iterator[Problem]:
    """Yield the problems of a table, input file, folder of grammars or ini, and of the files it names.

    Plain text is checked for both decoders, unless `decoder` names one. `source` is an ini's input.
    """
    if decoder not in (None, *_DECODERS):
        raise InputError(unknown_name("decoder", str(decoder), _DECODERS))
    if split_column(path).column is not None:
        require_file(path)
        yield from _input_problems(path, [decoder] if decoder else _DECODERS, decoder)
        return
    if is_stream(path):
        yield from _stream_problems(path, decoder, source)
        return
    if not Path(path).is_dir():
        require_file(path)
        _refuse_language_model(path)
    yield from _reporting_errors(path, _problems(path, decoder, source))


def _refuse_language_model(path: StrPath) -> None:
    head = b""
    with contextlib.suppress(InputError), open_bytes(path) as stream:  # the check proper reports any damage
        head = stream.read(100)
    if head.lstrip().startswith((ARPA_MARK, *BINARY_MARKS)):
        raise InputError("language models are not checked. Give a table, decoder input or an ini.", path)


def _stream_problems(path: StrPath, decoder: str | None, source: StrPath | None) -> Iterator[Problem]:
    with tempfile.NamedTemporaryFile() as copy, open_bytes(path) as stream:  # checking reads twice
        shutil.copyfileobj(stream, copy)
        copy.flush()
        for found in check(copy.name, decoder, source):
            yield replace(found, path=path) if found.path == copy.name else found


def _reporting_errors(path: StrPath, found: Iterator[Problem]) -> Iterator[Problem]:
    """Yield the problems. If the file cannot be read any further, that is one more, and checking goes on."""
    try:
        yield from found
    except InputError as error:
        yield Problem(error.path or path, error.line, error.message)


def _problems(path: StrPath, decoder: str | None, source: StrPath | None) -> Iterator[Problem]:
    if Path(path).is_dir():
        yield from _folder_problems(Path(path), decoder, source)
        return
    kind = file_kind(path)
    if kind is FileKind.MOSES_INI:
        yield from _moses_problems(path, source)
    elif kind is FileKind.CDEC_INI:
        yield from _cdec_problems(path, source)
    elif kind is FileKind.TABLE:
        yield from _tables_problems([path], None, decoder)
    else:
        usual = ["cdec"] if kind is FileKind.SEGMENTS else _DECODERS
        yield from _input_problems(path, [decoder] if decoder else usual, decoder)


def _table_problems(path: StrPath, layout: Layout) -> Iterator[Problem]:
    cdec = not layout.format.is_moses
    unended = "cdec spoils the next rule that it reads" if cdec else None
    yield from byte_problems(path, ["cdec" if cdec else "moses"], unended)
    for line, data in read_blocks(path):
        yield from Block(data, layout, path, line).problems


def _tables_problems(
    paths: Sequence[StrPath], layout: Layout | None, decoder: str | None
) -> Iterator[Problem]:
    for path in paths:
        with contextlib.suppress(InputError):  # the loop below reports it
            layout = layout or find_layout([path])
    if layout is not None and decoder is not None and layout.format.is_moses != (decoder == "moses"):
        yield Problem(paths[0], None, f"this is not in {decoder}'s syntax. Convert it with `mtfeat convert`.")
    with progress.task("Checking tables", len(paths)) as advance:
        for path in paths:
            yield from _reporting_errors(path, _table_problems(path, layout or Layout()))
            advance(1)


def _input_problems(
    path: StrPath, decoders: Sequence[str], decoder: str | None, has_table: bool | None = None
) -> Iterator[Problem]:
    """Check decoder input. `has_table` says if the config names a shared grammar; None means no config."""
    input_check = InputCheck(path, decoders)
    yield from input_check.problems()
    if has_table is False or (has_table is None and input_check.grammars):
        yield from input_check.lines_without_grammar()
    yield from _tables_problems(list(input_check.grammars), None, decoder)


def _missing_grammars(folder: Path, grammars: dict[int, Path], count: int) -> Iterator[Problem]:
    # The cap keeps one stray file, such as grammar.99999999, from giving millions of lines.
    highest = min(max(grammars), 2 * len(grammars) + 100)
    for number in range(max(count, highest)):
        if number not in grammars:
            yield Problem(
                folder, None, f"grammar.{number} is missing. Every sentence needs one, if only empty."
            )


def _folder_problems(folder: Path, decoder: str | None, source: StrPath | None) -> Iterator[Problem]:
    if source is None and (folder / INPUT_NAME).is_file():
        source = folder / INPUT_NAME
    if (folder / "moses.ini").is_file():
        yield from _moses_problems(folder / "moses.ini", source)
    elif (folder / "cdec.ini").is_file():
        yield from _cdec_problems(folder / "cdec.ini", source)
    else:
        grammars = numbered_grammars(folder)
        input_check = InputCheck(source or "", [decoder or "cdec"])
        if source is not None:
            yield from input_check.problems()
        if not input_check.grammars:
            yield from _missing_grammars(folder, grammars, input_check.line_count)
        yield from _tables_problems([grammars[number] for number in sorted(grammars)], None, decoder)


def _cdec_problems(path: StrPath, source: StrPath | None) -> Iterator[Problem]:
    config = read_cdec_config(path)
    yield from byte_problems(path, [], None)
    yield from config.description.faults
    for model in config.language_models:
        if not model.path.is_file():
            yield Problem(path, None, f"the language model {model.path} does not exist. Correct the path.")
    for weights in config.values("weights"):
        yield from _reporting_errors(weights, _weights_problems(weights))
    yield from _tables_problems(config.grammars, Layout(), None)
    if source is not None:
        yield from _input_problems(source, ["cdec"], "cdec", bool(config.grammars))


def _weights_problems(path: StrPath) -> Iterator[Problem]:
    yield from byte_problems(path, [], None)
    for line, text in enumerate(iter_lines(path), 1):
        if text.strip() and text[0] == " ":
            yield Problem(path, line, "cdec stops at a weight that starts with a space. Remove the space.")
    read_weights(path)


def _moses_problems(path: StrPath, source: StrPath | None) -> Iterator[Problem]:
    config = read_moses_config(path)
    yield from byte_problems(path, [], None)
    factor_count = len(config.sections.get("input-factors") or ["0"])
    input_check = InputCheck(source or "", ["moses"], factor_count)
    if source is not None:
        yield from input_check.problems()
    yield from _reporting_errors(path, _setting_problems(config))
    written = dict(enumerate(iter_lines(path), 1))
    for feature in config.features:
        without_comment, _, _ = written[feature.line or 1].partition("#")
        faults = _feature_faults(config, feature, without_comment)
        yield from (Problem(path, feature.line, fault) for fault in faults)
        yield from _reporting_errors(path, _feature_file_problems(config, feature, input_check.line_count))


def _setting_problems(config: MosesConfig) -> Iterator[Problem]:
    yield from config.description.faults
    for table in config.description.tables.values():
        if table.is_glue and table.span_limit is not None and table.span_limit < _USUAL_SENTENCE_WORDS:
            message = (
                f"the glue table {table.name} has a [max-chart-span] of {table.span_limit}, so a longer "
                "sentence gets no translation. Give a value for each table, and 1000 for this one."
            )
            yield Problem(config.path, None, message, fatal=False)


def _feature_faults(config: MosesConfig, feature: FeatureFunction, written: str) -> Iterator[str]:
    if feature.size and not feature.weights and feature.kind != "UnknownWordPenalty":
        yield f"{feature.name} has no line in [weight], so Moses sets its weights to 1. Add one."
    if feature.is_per_sentence and config.get("threads") not in (None, "1"):
        yield "Moses refuses several threads with per-sentence tables. Remove [threads]."
    if "_" in feature.name and any(name.startswith(f"{feature.name}_") for name in config.sparse_weights):
        yield f"Moses cannot weight sparse features of {feature.name}, whose name has a '_'. Rename it."
    if re.search(r"\spath=\S*\s+[^\s=]+(\s|$)", written):
        yield f"Moses cannot read a path with a space, such as {feature.path}. Move the file, or link to it."
    binarised = feature.is_table and not (feature.kind == STATIC_TABLE or feature.is_per_sentence)
    may_be_prefix = binarised or feature.kind == "LexicalReordering"
    if feature.path and not (with_suffixes(feature.path) if may_be_prefix else feature.path.exists()):
        yield f"{feature.path} does not exist. Correct the path."


def _feature_file_problems(
    config: MosesConfig, feature: FeatureFunction, sentences: int
) -> Iterator[Problem]:
    path = feature.path
    if path is None or not path.exists():
        return
    if feature.kind == "LexicalReordering":
        yield from _reordering_problems(path, feature.size)
    elif feature.kind == STATIC_TABLE:
        yield from _table_problems(path, config.layout(feature, [path]))
    elif feature.is_per_sentence:
        grammars = numbered_grammars(path)
        yield from _missing_grammars(path, grammars, sentences)
        for number, grammar in grammars.items():
            if grammar.name != grammar_name(number):
                yield Problem(
                    grammar, None, f"Moses looks for {grammar_name(number)}. Compress or rename it."
                )
        files: list[StrPath] = [grammars[number] for number in sorted(grammars)]
        yield from _tables_problems(files, config.layout(feature, files), None)


def _reordering_problems(path: Path, size: int) -> Iterator[Problem]:
    yield from byte_problems(path, ["moses"], "Moses ignores it")
    for line, text in enumerate(iter_lines(path), 1):
        count = len(text.rpartition("|||")[2].split())
        if count != size:
            message = (
                f"has {count} scores, not {size}; Moses then ends with status 0 and no output. Correct it."
            )
            yield Problem(path, line, message)
