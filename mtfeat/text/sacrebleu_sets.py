"""Test sets that sacrebleu fetches and keeps, named as SET::PAIR (wmt11::en-es) or SET::PAIR.FIELD."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from mtfeat.errors import InputError, MtfeatError, unknown_name
from mtfeat.text.languages import base_language
from mtfeat.text.sentence_file import Role, SentenceFile, number_segments
from mtfeat.textio import StrPath, is_test_set, read_lines, split_column, with_column

# sacrebleu's fields for each role but the reference, in the order in which they are tried.
_ROLE_FIELDS: dict[Role | None, tuple[str, ...]] = {
    "source": ("src",),
    "document": ("docid",),
    "label": ("domain", "genre"),
}


class _SetFiles(NamedTuple):
    pair: str
    chosen_field: str | None
    fields: dict[str, Path]  # by sacrebleu's names: src, ref, docid, origlang...
    references: list[Path]  # those that sacrebleu scores against


def _fetch(name: StrPath) -> _SetFiles:
    import http.client

    from sacrebleu.dataset import DATASETS

    file, column = split_column(name)
    dataset = DATASETS[os.fspath(file)]
    pair, _, field = (column or "").partition(".")
    if pair not in dataset.langpairs:
        pairs = list(dataset.langpairs)
        message = f"this test set needs one of its language pairs ({', '.join(pairs)}), as in "
        raise InputError(f"{message}{with_column(file, pairs[0])}", name)
    try:
        fields = dict(zip(dataset.fieldnames(pair), map(Path, dataset.get_files(pair)), strict=True))
        references = [Path(path) for path in dataset.get_reference_files(pair)]
    except (OSError, http.client.HTTPException, SystemExit) as error:  # it exits on a wrong checksum
        reason = "the download is damaged" if isinstance(error, SystemExit) else error
        raise MtfeatError(
            f"sacrebleu could not fetch {os.fspath(file)} ({reason}). Check the network, or fetch the set "
            "elsewhere and copy its folder into ~/.sacrebleu, or the folder that $SACREBLEU names."
        ) from None
    if field and field not in fields:
        raise InputError(unknown_name("field", field, fields), name)
    return _SetFiles(pair, field or None, fields, references)


def real_files(name: StrPath) -> list[Path]:
    """Return the files whose content a name stands for: that of FILE::COLUMN, or those of a test set."""
    if is_test_set(name):
        return list(_fetch(name).fields.values())
    return [Path(split_column(name).file)]


def _choose_files(files: _SetFiles, name: StrPath, role: Role | None, language: str | None) -> list[Path]:
    if files.chosen_field:
        return [files.fields[files.chosen_field]]
    if language is not None:
        source, _, target = files.pair.partition("-")
        sides: dict[str, Role] = {base_language(source): "source", base_language(target): "reference"}
        role = sides.get(base_language(language))
    if role == "reference" and files.references:
        return files.references
    for field in _ROLE_FIELDS.get(role, ()):
        if field in files.fields:
            return [files.fields[field]]
    message = f"this test set's fields are {', '.join(files.fields)}. Choose one, as in {name}.src"
    raise InputError(message, name)


def read_test_set(name: StrPath, role: Role | None, language: str | None = None) -> SentenceFile:
    """Read the field of a test set that its name, else `language`, else `role` chooses."""
    files = _fetch(name)
    paths = _choose_files(files, name, role, language)
    versions = {str(number): read_lines(path) for number, path in enumerate(paths)}
    documents = read_lines(files.fields["docid"]) if "docid" in files.fields else []
    return SentenceFile(name, versions, number_segments(documents))
