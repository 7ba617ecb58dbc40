"""Downloads from a loopback server that fails in the ways that real ones do."""

import hashlib
import http.server
import threading

import pytest

from mtfeat.data.downloads import Downloader, Pin
from mtfeat.errors import MtfeatError

CONTENT = b"the whole file\n"
PIN = Pin("owner/name", "0" * 40, "file", f"sha256:{hashlib.sha256(CONTENT).hexdigest()}")


class Faulty(http.server.BaseHTTPRequestHandler):
    """Each request gets the server's next fault, or the file if none is left."""

    def do_GET(self):
        self.server.requests += 1
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "no answer":
            return
        status, retry_after = fault if isinstance(fault, tuple) else (200, None)
        self.send_response(status)
        if retry_after:
            self.send_header("Retry-After", retry_after)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(CONTENT[:4] if fault == "truncated" else CONTENT)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), Faulty) as server:
        server.requests = 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def waits(monkeypatch):
    """The seconds that the downloader would have slept."""
    seconds = []
    monkeypatch.setattr("time.sleep", seconds.append)
    return seconds


def download(server, folder, faults):
    server.faults = list(faults)
    return Downloader(folder, f"http://127.0.0.1:{server.server_port}").file(PIN)


@pytest.mark.parametrize(
    ("faults", "expected_waits"),
    [
        ([(429, "7")], [7]),
        ([(429, "86400")], [120]),
        ([(503, "soon"), (500, None), (408, None)], [1, 2, 4]),
        (["truncated"], [1]),
        (["no answer"], [1]),
    ],
)
def test_a_transient_failure_is_retried(server, waits, tmp_path, faults, expected_waits):
    assert download(server, tmp_path, faults) == CONTENT
    assert waits == expected_waits


@pytest.mark.parametrize(("status", "requests"), [(503, 5), (404, 1), (403, 1)])
def test_a_lasting_failure_is_named_and_leaves_no_file(server, waits, tmp_path, status, requests):
    with pytest.raises(MtfeatError, match=rf"cannot download http://127.*/file \({status}"):
        download(server, tmp_path, [(status, None)] * 10)
    assert server.requests == requests
    assert list(tmp_path.iterdir()) == []
