import pytest

from mtfeat.errors import InputError


def numbered(*ids):
    """Write a line for each id, with its position as the text."""
    return "".join(f"{number} ||| w{line} ||| F=1 ||| {-line}\n" for line, number in enumerate(ids))


def test_an_empty_source_line_needs_no_list(best):
    assert best(numbered(0, 2), lines=["x", "", "z", ""]) == ["w0", "", "w1", ""]


@pytest.mark.parametrize(
    ("ids", "lines", "message", "allowed"),
    [
        ((0, 2), None, "no list for line 2", ["w0", "", "w1"]),
        ((1, 2), None, "no list for line 1", ["", "w0", "w1"]),
        ((0,), ["x", "y"], "cut off", ["w0", ""]),
    ],
)
def test_a_missing_list_is_refused_unless_it_is_allowed(best, ids, lines, message, allowed):
    with pytest.raises(InputError, match=f"{message}.*--allow-missing"):
        best(numbered(*ids), lines=lines)
    assert best(numbered(*ids), lines=lines, allow_missing=True) == allowed


def test_ids_beyond_the_source_are_refused(best):
    with pytest.raises(InputError, match="run from 1 to 1, but source has 1"):
        best(numbered(1), lines=["x"], allow_missing=True)


def test_joined_files_are_renumbered_or_merged_as_the_user_says(read):
    text = numbered(0, 0, 1, 0, 1, 1)
    with pytest.raises(InputError, match=r"--repeated-ids renumber.*--repeated-ids merge"):
        read(text)
    renumbered = read(text, repeated_ids="renumber")
    assert [nbest.texts for nbest in renumbered] == [["w0", "w1"], ["w2"], ["w3"], ["w4", "w5"]]
    merged = read(text, repeated_ids="merge")
    assert [nbest.texts for nbest in merged] == [["w0", "w1", "w3"], ["w2", "w4", "w5"]]


def test_parts_out_of_order_cannot_be_renumbered(read):
    with pytest.raises(InputError, match="one part at a time"):
        read(numbered(0, 1, 3, 0, 2, 1), repeated_ids="renumber")
