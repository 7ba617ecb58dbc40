"""mtfeat deletes only what it provably made."""

import os

from mtfeat.lm.loading import load_language_model
from mtfeat.saved import new_folder, write_manifest

ARPA = "\\data\\\nngram 1=3\n\n\\1-grams:\n-1\t<unk>\n-99\t<s>\n-{}\t</s>\n\n\\end\\\n"


def test_loading_a_language_model_evicts_only_cached_ones(tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    monkeypatch.setenv("MTFEAT_CACHE", str(cache))
    for number in (1, 2):
        (tmp_path / f"{number}.arpa").write_text(ARPA.format(number))
    load_language_model(tmp_path / "1.arpa")
    (stale,) = cache.glob("language-models/form-*/*.lm")
    own = {
        "europarl-v7.lm": b"the user's",
        "my-copy.lm": stale.read_bytes(),
        f"language-models/form-{'f' * 16}/parsed.lm": b"named like ours",
    }
    for name, content in own.items():
        (cache / name).parent.mkdir(exist_ok=True)
        (cache / name).write_bytes(content)
    for path in cache.rglob("*"):
        os.utime(path, (0, 0))

    load_language_model(tmp_path / "2.arpa")

    assert not stale.exists()
    assert {name: (cache / name).read_bytes() for name in own} == own


def save(path, files):
    with new_folder(path, "thing") as folder:
        for name, text in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        write_manifest(folder, "thing", 1, {})


def test_replacing_a_folder_keeps_the_users_files_at_any_depth(tmp_path):
    folder = tmp_path / "out"
    save(folder, {"old": "ours", "inner/old": "ours"})
    for name in ("notes", "inner/notes", "clash"):
        (folder / name).write_text("the user's")

    save(folder, {"inner/new": "ours", "clash": "ours"})

    found = {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}
    del found["mtfeat.json"]
    assert found == {
        "clash": "ours",
        "clash.kept": "the user's",
        "inner/new": "ours",
        "inner/notes": "the user's",
        "notes": "the user's",
    }
