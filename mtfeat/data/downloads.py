"""Files in public repositories, pinned to a commit and checked against a checksum."""

from __future__ import annotations

import hashlib
import logging
import tarfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

import tenacity

from mtfeat import progress
from mtfeat.errors import InputError, MtfeatError

logger = logging.getLogger(__name__)

_FILE_HOST = "https://raw.githubusercontent.com"
_ARCHIVE_HOST = "https://github.com"
_TIMEOUT_SECONDS = 60
_ATTEMPTS = 5
_LONGEST_WAIT_SECONDS = 120
_BACKOFF = tenacity.wait_exponential()  # 1, 2, 4 and 8 seconds


@dataclass(frozen=True)
class Pin:
    """A file, or with a final "/" a folder, at one commit of a GitHub repository."""

    repository: str
    commit: str
    path: str
    checksum: str  # "sha256:..." or "md5:..."; for a folder, its `folder_checksum`

    @property
    def is_folder(self) -> bool:
        return self.path.endswith("/")

    def url(self, mirror: str | None = None) -> str:
        mirror = mirror and mirror.rstrip("/")
        if self.is_folder:
            return f"{mirror or _ARCHIVE_HOST}/{self.repository}/archive/{self.commit}.tar.gz"
        return f"{mirror or _FILE_HOST}/{self.repository}/{self.commit}/{self.path}"


def folder_checksum(files: Mapping[str, bytes]) -> str:
    """Hash the names and contents, since GitHub does not promise that an archive's bytes stay the same."""
    listing = "".join(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return "sha256:" + hashlib.sha256(listing.encode()).hexdigest()


def _cause(error: BaseException | None) -> str:
    response = getattr(error, "response", None)
    return type(error).__name__ if response is None else f"{response.status_code} {response.reason}"


def _is_transient(error: BaseException) -> bool:
    """Tell a busy server or a broken connection from an answer that will stay the same, such as 404."""
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        status = error.response.status_code
        is_busy = status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
        return is_busy or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    broken = (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError)
    return isinstance(error, broken)


def _last_error(state: tenacity.RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None


def _seconds_to_wait(state: tenacity.RetryCallState) -> float:
    """Wait for the seconds that the server asks for, or else twice as long as the last time."""
    response = getattr(_last_error(state), "response", None)
    retry_after = "" if response is None else response.headers.get("Retry-After", "")
    if retry_after.isdecimal():
        return min(float(retry_after), _LONGEST_WAIT_SECONDS)
    return _BACKOFF(state)


def _log_retry(state: tenacity.RetryCallState) -> None:
    cause = _cause(_last_error(state))
    logger.info("The download failed (%s). Trying again in %.0f s", cause, state.upcoming_sleep)


class _ProgressBar:
    """A progress bar as pooch expects one, which reports to `progress` in megabytes."""

    total = 0

    def __init__(self, advance: progress.Advance) -> None:
        self._advance = advance
        self._finished = False

    def update(self, size: int) -> None:
        if not self._finished:
            self._advance(size / 1e6)

    def reset(self) -> None:
        self._finished = True  # pooch then reports the whole size again

    def close(self) -> None:
        pass


def _read_archived_folder(archive: Path, folder: str) -> dict[str, bytes]:
    files = {}
    with tarfile.open(archive, "r|gz") as members:
        for member in members:
            name = member.name.partition("/")[2]  # GitHub puts everything in one top folder
            if member.isfile() and name.startswith(folder):
                stream = members.extractfile(member)
                assert stream is not None
                files[name.removeprefix(folder)] = stream.read()
    return files


class Downloader:
    """A downloader of pins. It keeps them in `cache`, so that a stopped run need not fetch them again."""

    def __init__(self, cache: Path, mirror: str | None = None) -> None:
        if mirror is not None and not mirror.startswith(("http://", "https://")):
            raise InputError(
                f"the mirror '{mirror}' is not an http or https address. For a folder, use --from."
            )
        self._cache = cache
        self._mirror = mirror

    def file(self, pin: Pin) -> bytes:
        return self._retrieve(pin).read_bytes()

    def folder(self, pin: Pin) -> dict[str, bytes]:
        """Return the contents of the folder's files, by their names within it.

        A folder may hold thousands of files, so they are read from one archive of the whole repository.
        Nothing is unpacked to disk.
        """
        archive = self._retrieve(pin)
        try:
            files = _read_archived_folder(archive, pin.path)
        except (tarfile.TarError, EOFError, zlib.error):
            files = {}
        if folder_checksum(files) != pin.checksum:
            archive.unlink()
            raise self._mismatch(pin)
        return files

    def _retrieve(self, pin: Pin) -> Path:
        import requests

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_is_transient),
            stop=tenacity.stop_after_attempt(_ATTEMPTS),
            wait=_seconds_to_wait,
            before_sleep=_log_retry,
            reraise=True,
        )
        try:
            return retrying(self._download, pin)
        except requests.RequestException as error:
            cure = "Check the network, or give --mirror URL or --from FOLDER."
            raise MtfeatError(f"cannot download {pin.url(self._mirror)} ({_cause(error)}). {cure}") from None
        except ValueError:  # pooch's error for a wrong checksum
            raise self._mismatch(pin) from None

    def _download(self, pin: Pin) -> Path:
        import pooch

        pooch.get_logger().setLevel("WARNING")
        name = f"{pin.repository}-{pin.commit}-{pin.path}".replace("/", "-")
        checksum = None if pin.is_folder else pin.checksum
        with progress.task(f"Downloading {pin.repository}/{pin.path} (MB)") as advance:
            downloader = pooch.HTTPDownloader(
                progressbar=_ProgressBar(advance), chunk_size=1 << 16, timeout=_TIMEOUT_SECONDS
            )
            path = pooch.retrieve(pin.url(self._mirror), checksum, name, self._cache, downloader=downloader)
        return Path(path)

    def _mismatch(self, pin: Pin) -> MtfeatError:
        url = pin.url(self._mirror)
        return MtfeatError(
            f"{url} does not match its checksum, and was discarded. Try again, or another mirror."
        )
