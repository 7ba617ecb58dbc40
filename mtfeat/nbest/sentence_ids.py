"""Deciding which sentence each hypothesis translates, so that every sentence gets exactly one list."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from mtfeat.errors import InputError
from mtfeat.nbest.lines import ParsedLine
from mtfeat.nbest.nbest_list import KBest, untranslated
from mtfeat.textio import StrPath

# Without a text to check them against, ids are refused if the last is over 10 x the number of lists + 1000.
# They are then hardly sentence numbers, and would give a huge number of empty lists.
_IDS_FOR_EACH_LIST = 10
_ID_SLACK = 1000


def require_size(size: int | None, path: StrPath, alternative: str = "") -> int:
    if size is None:
        cure = f"Give the number of hypotheses for each sentence with --size{alternative}."
        raise InputError(f"has no sentence ids. {cure}", path)
    return size


def hypothesis_lines(lines: Sequence[str], size: int) -> list[int]:
    """Return the indices of the lines that are hypotheses, in a file without ids.

    A blank line is an empty translation, unless it is left over at the end or one follows every list.
    """
    last = max(index for index, line in enumerate(lines) if line.strip())
    blank = [index for index in range(last) if not lines[index].strip()]
    period = size + 1  # of a list and a blank line after it
    blank_follows_each_list = blank == list(range(size, last + 1, period))
    last_list_is_full = (last + 1) % period == size
    if size > 1 and blank and blank_follows_each_list and last_list_is_full:
        return [index for index in range(last + 1) if lines[index].strip()]

    in_full_lists = len(lines) - len(lines) % size
    return list(range(max(last + 1, in_full_lists)))


def ids_by_size(count: int, size: int, path: StrPath) -> list[int]:
    """Return the sentence of each of `count` hypotheses, where every sentence has `size`."""
    if count % size:
        cure = "Check --size; without ids, every sentence needs a full list."
        raise InputError(f"has {count} hypotheses, which is no multiple of {size}. {cure}", path)
    return [index // size for index in range(count)]


def with_distinct_ids(hypotheses: list[ParsedLine], repeated_ids: str, path: StrPath) -> list[ParsedLine]:
    """Deal with ids that come back after others, as in 0 1 2 0 1, in the way that --repeated-ids says."""
    runs = [list(run) for _, run in groupby(hypotheses, key=lambda hypothesis: hypothesis.id)]
    if repeated_ids == "merge" or len({run[0].id for run in runs}) == len(runs):
        return hypotheses
    if repeated_ids == "refuse":
        raise InputError(
            "a sentence's id comes back after others. If the file joins parts that each count afresh, give "
            "--repeated-ids renumber. If it joins lists for the same sentences, give --repeated-ids merge.",
            path,
        )
    renumbered = []
    previous = -1
    for number, run in enumerate(runs):
        if run[0].id not in (0, previous + 1):
            message = "its parts do not each count up without gaps, so their ends are unknown."
            raise InputError(f"{message} Give one part at a time.", path)
        previous = run[0].id
        renumbered += [hypothesis._replace(id=number) for hypothesis in run]
    return renumbered


def one_list_per_sentence(
    lists: Sequence[KBest],
    sentences: tuple[StrPath, Sequence[str]] | None,
    allow_missing: bool,
    path: StrPath,
) -> list[KBest]:
    """Check the lists' ids against the text `sentences`, and return a list for each of its lines.

    Decoders skip empty lines, so those get an empty translation. Any other line without a list is refused,
    unless `allow_missing`.
    """
    by_id = {nbest.id: nbest for nbest in lists}
    first_id = lists[0].id
    last_id = lists[-1].id
    if sentences is None:
        count = last_id + 1
        is_too_high = last_id > _IDS_FOR_EACH_LIST * len(lists) + _ID_SLACK
        contrast = f" in {len(lists)} lists"
        expected: Sequence[int] = range(count)
    else:
        text_path, lines = sentences
        count = len(lines)
        is_too_high = last_id >= count
        contrast = f", but {text_path} has {count} lines"
        expected = [number for number, line in enumerate(lines) if line.strip()]
    if first_id < 0 or is_too_high:
        cure = (
            "Give the text that was translated, and check any --size. Ids count from 0, and Sockeye's from 1."
        )
        raise InputError(f"its sentences run from {first_id} to {last_id}{contrast}. {cure}", path)
    missing = [number for number in expected if number not in by_id]
    if missing and not allow_missing:
        fault = f"has no list for line {missing[0] + 1} ({len(missing)} in all)"
        cure = "Give the decoder's whole output, with ids from 0"
        if missing[-1] > last_id:
            fault = f"ends at sentence {last_id + 1}{contrast}"
            cure = "Check that it is not cut off or another set, and check any --size"
        raise InputError(f"{fault}. {cure}. To leave such translations empty, give --allow-missing.", path)
    return [by_id.get(number) or untranslated(number) for number in range(count)]
