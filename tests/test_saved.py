"""Checking a saved folder's large files once, and again whenever they may have changed."""

import hashlib
import os
import shutil

import pytest

from mtfeat import saved
from mtfeat.errors import InputError


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MTFEAT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(saved, "_LARGE_BYTES", 100)
    with saved.new_folder(tmp_path / "model", "model") as made:
        (made / "large").write_bytes(bytes(200))
        (made / "small").write_bytes(bytes(20))
        saved.write_manifest(made, "model", 1, {})
    return tmp_path / "model"


@pytest.fixture
def files_read(monkeypatch):
    def check(folder):
        names = []
        checksum = saved._checksum
        with monkeypatch.context() as patch:
            patch.setattr(saved, "_checksum", lambda path: names.append(path.name) or checksum(path))
            saved.read_manifest(folder, "model", 1)
        return names

    return check


def test_a_large_file_is_read_once_and_so_is_each_copy(folder, files_read):
    assert files_read(folder) == ["large", "small"]
    assert files_read(folder) == ["small"]
    moved = folder.rename(folder.with_name("moved"))
    assert files_read(moved) == ["small"]
    assert files_read(shutil.copytree(moved, folder)) == ["large", "small"]


def test_a_write_that_keeps_the_size_and_the_date_is_caught_every_time(folder, files_read):
    files_read(folder)
    large = folder / "large"
    before = large.stat()
    while large.stat().st_ctime_ns == before.st_ctime_ns:  # until the file system's clock ticks
        large.write_bytes(b"\1" * 200)
        os.utime(large, ns=(before.st_atime_ns, before.st_mtime_ns))
    for _ in range(2):
        with pytest.raises(InputError, match="large is damaged"):
            files_read(folder)


def test_a_file_is_read_again_if_its_receipt_is_old_or_cannot_be_written(folder, files_read, monkeypatch):
    files_read(folder)
    (receipt,) = saved.cache_folder().glob("checked-files/*")
    os.utime(receipt, (0, 0))
    assert "large" in files_read(folder)
    assert "large" not in files_read(folder)
    monkeypatch.setenv("MTFEAT_CACHE", str(folder / "small"))
    assert "large" in files_read(folder)
    assert "large" in files_read(folder)


def test_a_hash_is_remembered_once_the_file_has_settled_and_until_it_is_written(folder, monkeypatch):
    reads = []
    content_hash = saved.content_hash
    monkeypatch.setattr(saved, "content_hash", lambda path: reads.append(path) or content_hash(path))
    large = folder / "large"

    def is_read():
        reads.clear()
        assert saved.remembered_hash(large) == hashlib.sha256(large.read_bytes()).hexdigest()
        return bool(reads)

    monkeypatch.setattr(saved, "_SETTLED_SECONDS", 3600)
    assert [is_read(), is_read()] == [True, True]
    monkeypatch.setattr(saved, "_SETTLED_SECONDS", -3600)
    assert [is_read(), is_read()] == [True, False]
    (receipt,) = saved.cache_folder().glob("checked-files/*")
    receipt.write_bytes(receipt.read_bytes()[:10])
    assert [is_read(), is_read()] == [True, False]
    before = large.stat()
    while large.stat().st_ctime_ns == before.st_ctime_ns:
        large.write_bytes(b"\1" * 200)
        os.utime(large, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert is_read()
