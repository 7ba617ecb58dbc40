import io
import random

from mtfeat.mapped_files import map_in_huge_pages
from mtfeat.textio.huge_pages import in_huge_pages

HUGE_PAGE = 2 << 20


def test_pieces_of_any_size_are_written_in_whole_huge_pages(tmp_path):
    class Recording(io.FileIO):
        def write(self, data):
            starts.append(self.tell())
            return super().write(data)

    starts = []
    pieces = [random.Random(size).randbytes(size) for size in (0, 5, HUGE_PAGE, HUGE_PAGE - 5, 0, 77)]
    with Recording(tmp_path / "file", "w") as stream, in_huge_pages(stream) as paged:
        for piece in pieces:
            paged.write(piece)
    assert set(starts) == {0, HUGE_PAGE, 2 * HUGE_PAGE}
    with (tmp_path / "file").open("rb") as stream:
        mapped = map_in_huge_pages(stream)
    assert mapped.tobytes() == b"".join(pieces)
