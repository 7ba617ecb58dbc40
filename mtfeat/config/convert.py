"""Converting a system's rules, config and weights between cdec and Moses."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from mtfeat import saved
from mtfeat.config.cdec_ini import CdecConfig
from mtfeat.config.convert_config import (
    TABLE_NAME,
    cdec_equivalent,
    lacking_in_moses,
    moses_equivalent,
    refuse_losses,
    write_glue,
)
from mtfeat.config.grammar_folders import rewrite_sentences
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.rule_files import FOLDER_FORMAT, FOLDER_KIND, RuleFiles, find_rules
from mtfeat.config.segments import Segment, write_input
from mtfeat.config.weights import Weights, write_weights
from mtfeat.errors import InputError, unknown_name
from mtfeat.rules.convert_rules import Tally, ToCdec, ToMoses, convert_tables, dense_columns, moses_token
from mtfeat.rules.score_names import record_score_names, recorded_score_names
from mtfeat.rules.table import find_layout
from mtfeat.textio import StrPath, is_stream, refuse_overwrite


@dataclass
class Conversion:
    """What `convert` wrote, and what it had to leave out."""

    to: str  # cdec or moses
    rules: int = 0
    columns: list[str] = field(default_factory=list)  # the names of the Moses table's dense scores
    notes: list[str] = field(default_factory=list)  # what could not be carried over
    input: Path | None = None  # the new <seg> lines
    config: Path | None = None  # the new ini, which holds or names the weights
    weights: Path | None = None  # cdec's weights file

    def lines(self) -> list[str]:
        paths = (("Decoder input", self.input), ("Decoder config", self.config), ("Weights", self.weights))
        lines = [f"{self.rules:,} rules converted to {self.to}"]
        if self.to == "moses":
            lines.append(f"Columns, each exp(value): {' '.join(self.columns)}")
        lines += [f"{label}: {path}" for label, path in paths if path]
        if self.notes:
            lines.append("Not carried over:")
            lines += [f"  {note}." for note in self.notes]
        return lines


def convert(
    input: StrPath,
    output: StrPath,
    *,
    to: str | None = None,
    weights: StrPath | Weights | None = None,
    source: StrPath | None = None,
    table: str | None = None,
    jobs: int | None = None,
) -> Conversion:
    """Convert a table, per-sentence grammars or a whole config to the other decoder's form.

    A moses.ini gives a folder with a cdec.ini, its grammar and its weights. A cdec.ini, with cdec's
    `weights`, gives one with a moses.ini and its tables. With `source` (text, or the <seg> lines that go
    with a cdec.ini) there is a table for each sentence. A lone table, with no config or source, gives a file.
    The input decides the direction, and `to` only checks it.
    A config is refused if the other decoder lacks one of its features.
    """
    if is_stream(input):
        raise InputError("conversion reads its input twice. Give a file.", input)
    rule_files = find_rules(input, source, table)
    weights_file = weights if isinstance(weights, str | os.PathLike) else None
    refuse_overwrite(output, [input, source, weights_file, *rule_files.files, *rule_files.other_files])
    layout = rule_files.layout or find_layout(rule_files.files)
    result = Conversion(_direction(to, None if layout is None else layout.format.is_moses, input))
    if weights is not None and not isinstance(rule_files.config, CdecConfig):
        raise InputError(
            "weights go with a cdec.ini; a moses.ini has its own. Give the ini as the input.", input
        )
    if rule_files.segments is None and rule_files.config is None:
        _convert_lone_table(rule_files, output, result)
        return result
    destination = Path(output).absolute()
    with saved.new_folder(destination, FOLDER_KIND) as folder:
        files = _OutputFolder(rule_files, folder, destination, jobs)
        record = _to_cdec(files, result) if result.to == "cdec" else _to_moses(files, weights, result)
        content = {
            "input": os.fspath(input),
            "to": result.to,
            "notes": result.notes,
            "features": [],
            **record,
        }
        saved.write_manifest(folder, FOLDER_KIND, FOLDER_FORMAT, content)
    return result


def _direction(to: str | None, is_moses: bool | None, input: StrPath) -> str:
    """Return the decoder to convert to, and check it against the one that the user named."""
    if to not in (None, "cdec", "moses"):
        raise InputError(unknown_name("format", str(to), ["cdec", "moses"]))
    if is_moses is None:
        raise InputError("holds no rules. Give a table that has some.", input)
    other = "cdec" if is_moses else "moses"
    if to not in (None, other):
        raise InputError(f"this is in {to}'s form already. Convert it to {other}, or use it as it is.", input)
    return other


def _convert_lone_table(rule_files: RuleFiles, output: StrPath, result: Conversion) -> None:
    if result.to == "moses":
        result.columns = dense_columns(rule_files.tables)
        tally = convert_tables(rule_files.tables, output, ToMoses(result.columns))
        record_score_names(output, result.columns, result.columns, {})
    else:
        tally = convert_tables(
            rule_files.tables, output, ToCdec(recorded_score_names(rule_files.tables[0]).dense)
        )
    result.rules = tally.rules
    result.notes = tally.notes()


@dataclass(frozen=True)
class _OutputFolder:
    """An output folder in the making. It is written as `folder`, and then moved to `destination`."""

    rule_files: RuleFiles
    folder: Path
    destination: Path
    jobs: int | None

    def write(self, rewrite: ToMoses | ToCdec, name: str, result: Conversion) -> tuple[Path, Tally]:
        """Convert the rules, and return where they will be: the file `name`, or the folder."""
        segments = self.rule_files.segments
        if segments is None:
            path = self.destination / name
            tally = convert_tables(
                self.rule_files.tables, self.folder / name, rewrite, self.rule_files.layout
            )
        else:
            path = self.destination
            tally = Tally()
            numbers = range(len(segments))
            label = "Converting sentences"
            for part in rewrite_sentences(
                self.rule_files, self.folder, numbers, lambda _, block: rewrite(block), label, self.jobs
            ):
                tally.merge(part)
            if isinstance(rewrite, ToMoses):
                segments = tuple(map(_input_for_moses, segments))
            else:
                segments = tuple(replace(segment, markup=()) for segment in segments)
            if self.rule_files.has_text:
                result.input = write_input(segments, numbers, self.folder, self.destination)
        result.rules = tally.rules
        result.notes += tally.notes()
        return path, tally


def _input_for_moses(segment: Segment) -> Segment:
    """Escape a sentence's words, and drop what follows </seg>, which Moses would translate."""
    return replace(segment, text=" ".join(map(moses_token, segment.words)), trailer="")


def _to_cdec(files: _OutputFolder, result: Conversion) -> dict[str, object]:
    """Write the rules and any config for cdec. Return entries for the folder's manifest."""
    moses = files.rule_files.config
    if not isinstance(moses, MosesConfig):
        names = recorded_score_names(files.rule_files.tables[0]).dense if files.rule_files.tables else ()
        files.write(ToCdec(names), "grammar.gz", result)
        return {}
    equivalent = cdec_equivalent(moses)
    result.notes += equivalent.notes
    if any(segment.markup for segment in files.rule_files.segments or ()):
        result.notes.append("The input's XML and tree markup was dropped")
    result.columns = moses.table.dense_names
    rules, _ = files.write(equivalent.rewrite, "grammar.gz", result)
    result.config = files.destination / "cdec.ini"
    result.weights = files.destination / "weights"
    config = equivalent.config.with_rules(None if rules == files.destination else rules)
    config = config.with_values("weights", [str(result.weights)])
    config.write(files.folder / "cdec.ini", destination=files.destination)
    write_weights(files.folder / "weights", equivalent.weights)
    return {}


def _to_moses(files: _OutputFolder, given: StrPath | Weights | None, result: Conversion) -> dict[str, object]:
    """Write the rules and any config for Moses. Return entries for the folder's manifest."""
    cdec = files.rule_files.config
    glue = files.destination / "glue"
    weights: Weights = {}
    if isinstance(given, Mapping):
        weights = given
    elif cdec:
        weights = cdec.read_weights(given)
    if isinstance(cdec, CdecConfig):  # before the long work on the rules
        refuse_losses(cdec, (lost for lost in lacking_in_moses(cdec) if lost.is_feature), "Moses")
    result.columns = dense_columns(files.rule_files.files)
    rules, tally = files.write(ToMoses(result.columns), "table.gz", result)
    sparse = sorted(tally.sparse)
    if not isinstance(cdec, CdecConfig):
        return {"columns": [*result.columns, *sparse]}
    equivalent = moses_equivalent(
        cdec, result.columns, rules, glue, per_sentence=rules == files.destination, sparse=sparse
    )
    known = {*sparse, *(pair.cdec for pair in equivalent.counterparts)}
    unused = [name for name, weight in weights.items() if weight and name not in known]
    result.notes += equivalent.notes
    if unused:
        result.notes.append(f"These weights have no feature: {' '.join(unused)}")
    carried = {name: weight for name, weight in weights.items() if name in known}
    config = equivalent.config.with_weights(equivalent.moses_weights(carried))
    config.write(files.folder / "moses.ini", destination=files.destination)
    write_glue(files.folder / glue.name)
    result.config = files.destination / "moses.ini"
    return {"columns": [*result.columns, *sparse], "moses_table": TABLE_NAME}
