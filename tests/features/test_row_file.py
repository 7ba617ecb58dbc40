import numpy as np

from mtfeat.features.row_file import row_files


def test_records_come_back_in_any_order():
    rows = np.arange(20).reshape(10, 2)
    with row_files(1) as (file,):
        file.append(rows[:6], np.array([1, 3, 3, 5]))  # two rows belong to no record, and one record is empty
        file.append(rows[:0], np.array([0]))
        file.append(rows[6:])
        found = file.read(np.array([3, 1, 0, 2, 0]))
    assert [found[n].tolist() for n in range(5)] == [
        rows[begin:end].tolist() for begin, end in [(6, 10), (3, 3), (1, 3), (3, 5), (1, 3)]
    ]
