import functools
import gzip
import hashlib
import http.server
import io
import re
import tarfile
import threading
from dataclasses import replace

import pytest

from mtfeat.data import recipes
from mtfeat.data.downloads import folder_checksum
from mtfeat.data.folder import fetch_data, select
from mtfeat.errors import InputError, MtfeatError
from mtfeat.textio import read_lines

ARTICLES = {
    "a.en": b"The EU &apos;s plan . \nHeld out .\n" + b"Yes .\n" * 6 + b"Far too many words here .\n",
    "a.es": b"El plan de la UE . \nFuera .\n" + "Sí .\n".encode() * 6 + b"No .\n",
    "b.en": b"One .\nThis line is out of step .\n",
    "b.es": b"Uno .\nDos .\n",
}


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The address of a server on loopback, and a function that publishes content under a pin's address."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    root = tmp_path / "served"
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=root)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{httpd.server_port}"

        def publish(pin, content):
            path = root / pin.url(address).removeprefix(f"{address}/")
            path.parent.mkdir(parents=True, exist_ok=True)
            if not pin.is_folder:
                path.write_bytes(content)
                return replace(pin, checksum=f"sha256:{hashlib.sha256(content).hexdigest()}")
            with tarfile.open(path, "w:gz") as archive:
                for name, data in {"README": b"x", **{pin.path + n: d for n, d in content.items()}}.items():
                    member = tarfile.TarInfo(f"top/{name}")
                    member.size = len(data)
                    archive.addfile(member, io.BytesIO(data))
            return replace(pin, checksum=folder_checksum(content))

        yield address, publish
        httpd.shutdown()


@pytest.fixture
def parallel_set(server):
    (dataset,) = select(["en-es"])
    contents = [ARTICLES, b"In 2008.\n", b"En 2008.\n", b"In 2009.\n", b"En 2009.\n"]
    contents += [b"Held out.\n", b"Aparte.\n", b"It's new.\n", b"Es nuevo.\n"]
    return replace(dataset, pins=tuple(map(server[1], dataset.pins, contents)))


def test_downloads_and_builds_once(server, parallel_set, tmp_path):
    folder = tmp_path / "data"
    assert fetch_data([parallel_set], folder, mirror=server[0]) == [parallel_set]
    assert read_lines(folder / "en-es/train.en.xz") == ["the eu &apos;s plan .", *["yes ."] * 6]
    assert read_lines(folder / "en-es/train.es.xz") == ["el plan de la ue .", *["sí ."] * 6]
    assert read_lines(folder / "en-es/newstest2011.raw.en") == ["It's new."]
    assert read_lines(folder / "en-es/newstest2011.en") == ["it &apos;s new ."]
    assert read_lines(folder / "en-es/newstest2008.raw.es.gz") == ["En 2008."]
    assert read_lines(folder / "en-es/newstest2009.en.gz") == ["in 2009 ."]
    assert fetch_data([parallel_set], folder, mirror=server[0] + "/nowhere") == []


@pytest.mark.parametrize(
    ("index", "content"), [(0, {**ARTICLES, "b.es": b"Tres .\nDos .\n"}), (1, b"Other.\n")]
)
def test_changed_content_is_refused(server, parallel_set, tmp_path, index, content):
    server[1](parallel_set.pins[index], content)
    with pytest.raises(MtfeatError, match="does not match its checksum"):
        fetch_data([parallel_set], tmp_path / "data", mirror=server[0])
    assert not (tmp_path / "data" / "en-es").exists()


def test_a_missing_file_is_named(server, tmp_path):
    with pytest.raises(MtfeatError, match=r"cannot download http://127.*b2u.train \(404"):
        fetch_data(select(["ppdb"]), tmp_path / "data", mirror=server[0])


def test_copies_from_a_local_folder(cli, write, tmp_path):
    (tmp_path / "ppdb").mkdir()
    write("ppdb/pairs.tsv", ["pairs"])
    assert "added" in cli("data", "ppdb", "--from", tmp_path, "-o", tmp_path / "data").stdout
    assert read_lines(tmp_path / "data/ppdb/pairs.tsv") == ["pairs"]
    with pytest.raises(InputError, match="has no eval/"):
        fetch_data(select(["eval"]), tmp_path / "data", local=tmp_path)


def test_every_address_is_pinned():
    for pin in (pin for dataset in select(["all"]) for pin in dataset.pins):
        assert re.fullmatch("[0-9a-f]{40}", pin.commit) and pin.commit in pin.url()
        assert re.fullmatch("sha256:[0-9a-f]{64}|md5:[0-9a-f]{32}", pin.checksum)
    with pytest.raises(InputError, match="Did you mean 'en-es'"):
        select(["en_es"])


def test_wikipedia_is_split_into_sentences():
    dump = b'<doc id="1">\nTitle\n\nDr. Lee met J. Kim. He said "it is late." So they all left.\n</doc>\n'
    assert list(recipes.wikipedia_sentences(dump)) == [
        "Dr. Lee met J. Kim.",
        'He said "it is late."',
        "So they all left.",
    ]


def test_a_submission_gives_its_documents(data):
    sgml = gzip.decompress((data / "en-es/newstest2011-src.en.sgm.gz").read_bytes())
    expected = [
        line.split("\t")[0] for line in (data / "en-es/newstest2011.docs.tsv").read_text().splitlines()
    ]
    assert recipes.lines_of(recipes.sgml_documents(sgml)) == expected


def test_a_submissions_text_stays_as_it_was_submitted():
    sgml = (
        b'<tstset><doc docid="d">\n<seg id="1"> B &amp; R & a < b </seg>\n<seg id="2"></seg></doc></tstset>'
    )
    assert recipes.sgml_segments(sgml) == b"B &amp; R & a < b\n\n"
