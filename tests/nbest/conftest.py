import pytest

from mtfeat.nbest.list_files import ListFormat, read_lists


@pytest.fixture
def read(tmp_path):
    """Read a text as a file of lists. Other keywords are those of ListFormat."""

    def read(text, *, column=None, values=None, lines=None, by="Total", **format):
        (tmp_path / "lists").write_text(text)
        files = {name: tmp_path / name for name in values or {}}
        for name, file in files.items():
            file.write_text(values[name])
        path = tmp_path / (f"lists::{column}" if column else "lists")
        return read_lists(path, ListFormat(**format), files, lines and ("source", lines), by)

    return read


@pytest.fixture
def best(read):
    """Return each sentence's best translation, as `rerank apply --by` chooses it."""

    def best(text, *, by="Total", **options):
        return [nbest.texts[nbest.best_under({by: 1})] for nbest in read(text, by=by, **options)]

    return best
