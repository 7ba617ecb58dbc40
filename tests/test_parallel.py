import itertools
import os
import threading

import pytest

from mtfeat.errors import InputError
from mtfeat.parallel import map_range, read_ahead, read_file_ahead


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("count", [0, 1, 4, 100])
def test_reading_ahead_keeps_every_item_in_order(jobs, count):
    assert list(read_ahead(iter(range(count)), jobs)) == list(range(count))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_fault_in_reading_comes_after_the_items_before_it(jobs):
    def blocks():
        yield from "ab"
        raise InputError("cut short")

    items = read_ahead(blocks(), jobs)
    assert [next(items), next(items)] == ["a", "b"]
    with pytest.raises(InputError, match="cut short"):
        next(items)


def test_reading_ahead_stops_with_its_reader():
    before, source = threading.active_count(), itertools.count()
    items = read_ahead(source, 2)
    assert next(items) == 0
    items.close()
    assert threading.active_count() <= before
    assert next(source) < 10


@pytest.mark.parametrize("is_pipe", [True, False])
def test_a_pipe_is_read_by_the_thread_that_ctrl_c_can_stop(tmp_path, is_pipe):
    path = tmp_path / "text"
    if is_pipe:
        os.mkfifo(path)
    else:
        path.touch()

    def blocks():
        yield threading.current_thread()

    (reader,) = read_file_ahead(path, blocks(), 2)
    assert (reader is threading.current_thread()) == is_pipe


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("count", [0, 1, 131])
def test_a_range_is_mapped_whole_and_in_order(jobs, count):
    assert list(map_range(str, count, jobs)) == list(map(str, range(count)))
