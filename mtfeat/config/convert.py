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
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.rule_files import FOLDER_FORMAT, FOLDER_KIND, RuleFiles, find_rules
from mtfeat.config.sentence_rules import rewrite_sentences, write_input
from mtfeat.config.weights import Weights, write_weights
from mtfeat.errors import InputError, unknown_name
from mtfeat.rules.convert_rules import Tally, ToCdec, ToMoses, convert_tables, dense_columns, moses_token
from mtfeat.rules.score_names import record_score_names, recorded_score_names
from mtfeat.rules.table import find_layout
from mtfeat.textio import StrPath, is_stream, refuse_overwrite


@dataclass
class Conversion:
    to: str  # cdec or moses
    rules: int = 0
    columns: list[str] = field(default_factory=list)  # the names of the Moses table's dense scores
    notes: list[str] = field(default_factory=list)  # what could not be carried over
    input: Path | None = None  # the new <seg> lines
    config: Path | None = None  # the new ini, which holds or names the weights
    weights: Path | None = None  # cdec's weights file

    def lines(self) -> list[str]:
        paths = (("Decoder input", self.input), ("Decoder config", self.config), ("Weights", self.weights))
        return [
            f"{self.rules:,} rules converted to {self.to}",
            *([f"Columns, each exp(value): {' '.join(self.columns)}"] if self.to == "moses" else []),
            *(f"{label}: {path}" for label, path in paths if path),
            *(["Not carried over:"] if self.notes else []),
            *(f"  {note}." for note in self.notes),
        ]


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
    """Convert whatever `annotate` takes to the other decoder's form.

    A moses.ini gives a folder with a cdec.ini, its grammar and its weights. A cdec.ini, with cdec's
    `weights`, gives one with a moses.ini and its tables. With `source` (text, or the <seg> lines that go
    with a cdec.ini) there is a table for each sentence. A lone table gives a file. `to` checks the direction.
    A config is refused if the other decoder lacks one of its features.
    """
    if is_stream(input):
        raise InputError("conversion reads its input twice. Give a file.", input)
    system = find_rules(input, source, table)
    weights_file = weights if isinstance(weights, str | os.PathLike) else None
    refuse_overwrite(output, [input, source, weights_file, *system.files, *system.other_files])
    layout = system.layout or find_layout(system.files)
    result = Conversion(_direction(to, None if layout is None else layout.format.is_moses, input))
    if weights is not None and not isinstance(system.config, CdecConfig):
        raise InputError(
            "weights go with a cdec.ini; a moses.ini has its own. Give the ini as the input.", input
        )
    if system.segments is None and system.config is None:
        _convert_lone_table(system, output, result)
        return result
    destination = Path(output).absolute()
    with saved.new_folder(destination, FOLDER_KIND) as folder:
        files = _Files(system, folder, destination, jobs)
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
    if to not in (None, "cdec", "moses"):
        raise InputError(unknown_name("format", str(to), ["cdec", "moses"]))
    if is_moses is None:
        raise InputError("holds no rules. Give a table that has some.", input)
    other = "cdec" if is_moses else "moses"
    if to not in (None, other):
        raise InputError(f"this is in {to}'s form already. Convert it to {other}, or use it as it is.", input)
    return other


def _convert_lone_table(system: RuleFiles, output: StrPath, result: Conversion) -> None:
    if result.to == "moses":
        result.columns = dense_columns(system.tables)
        tally = convert_tables(system.tables, output, ToMoses(result.columns))
        record_score_names(output, result.columns, result.columns, {})
    else:
        tally = convert_tables(system.tables, output, ToCdec(recorded_score_names(system.tables[0]).dense))
    result.rules = tally.rules
    result.notes = tally.notes()


@dataclass(frozen=True)
class _Files:
    """The rules of an output folder, which is written as `folder` and will be at `destination`."""

    system: RuleFiles
    folder: Path
    destination: Path
    jobs: int | None

    def write(self, rewrite: ToMoses | ToCdec, name: str, result: Conversion) -> tuple[Path, Tally]:
        """Convert the rules, and return where they will be: the file `name`, or the folder."""
        segments = self.system.segments
        if segments is None:
            path = self.destination / name
            tally = convert_tables(self.system.tables, self.folder / name, rewrite, self.system.layout)
        else:
            path = self.destination
            tally = Tally()
            numbers = range(len(segments))
            label = "Converting sentences"
            for part in rewrite_sentences(
                self.system, self.folder, numbers, lambda _, block: rewrite(block), label, self.jobs
            ):
                tally.merge(part)
            if isinstance(rewrite, ToMoses):  # Moses would translate what follows </seg>
                segments = tuple(
                    replace(s, text=" ".join(map(moses_token, s.words)), trailer="") for s in segments
                )
            else:
                segments = tuple(replace(segment, markup=()) for segment in segments)
            if self.system.has_text:
                result.input = write_input(segments, numbers, self.folder, self.destination)
        result.rules = tally.rules
        result.notes += tally.notes()
        return path, tally


def _to_cdec(files: _Files, result: Conversion) -> dict[str, object]:
    moses = files.system.config
    if not isinstance(moses, MosesConfig):
        names = recorded_score_names(files.system.tables[0]).dense if files.system.tables else ()
        files.write(ToCdec(names), "grammar.gz", result)
        return {}
    equivalent = cdec_equivalent(moses)
    result.notes += equivalent.notes
    if any(segment.markup for segment in files.system.segments or ()):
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


def _to_moses(files: _Files, given: StrPath | Weights | None, result: Conversion) -> dict[str, object]:
    cdec = files.system.config
    glue = files.destination / "glue"
    weights: Weights = {}
    if isinstance(given, Mapping):
        weights = given
    elif cdec:
        weights = cdec.read_weights(given)
    if isinstance(cdec, CdecConfig):  # before the long work on the rules
        refuse_losses(cdec, (lost for lost in lacking_in_moses(cdec) if lost.is_feature), "Moses")
    result.columns = dense_columns(files.system.files)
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
