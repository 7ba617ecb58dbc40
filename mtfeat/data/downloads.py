"""Files in public repositories, pinned to a commit and checked against a checksum."""

from __future__ import annotations

import hashlib
import tarfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mtfeat import progress
from mtfeat.errors import InputError, MtfeatError

_FILE_HOST = "https://raw.githubusercontent.com"
_ARCHIVE_HOST = "https://github.com"
_TIMEOUT_SECONDS = 60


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
    """Of names and contents, since GitHub does not promise that an archive's own bytes stay the same."""
    listing = "".join(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return "sha256:" + hashlib.sha256(listing.encode()).hexdigest()


class _Counter:
    """What pooch expects of a progress bar."""

    total = 0

    def __init__(self, advance: progress.Advance) -> None:
        self._advance, self._finished = advance, False

    def update(self, size: int) -> None:
        if not self._finished:
            self._advance(size / 1e6)

    def reset(self) -> None:
        self._finished = True  # pooch then reports the whole size again

    def close(self) -> None:
        pass


class Downloader:
    """Keeps downloads in `cache`, so that a broken-off run need not fetch them again."""

    def __init__(self, cache: Path, mirror: str | None = None) -> None:
        if mirror is not None and not mirror.startswith(("http://", "https://")):
            raise InputError(
                f"the mirror '{mirror}' is not an http or https address. For a folder, use --from."
            )
        self._cache, self._mirror = cache, mirror

    def file(self, pin: Pin) -> bytes:
        return self._retrieve(pin).read_bytes()

    def folder(self, pin: Pin) -> dict[str, bytes]:
        """The contents of the folder's files, by their names within it. Nothing is unpacked to disk."""
        archive = self._retrieve(pin)
        files = {}
        try:
            with tarfile.open(archive, "r|gz") as members:
                for member in members:
                    name = member.name.partition("/")[2]
                    if (
                        member.isfile()
                        and name.startswith(pin.path)
                        and (data := members.extractfile(member))
                    ):
                        files[name.removeprefix(pin.path)] = data.read()
        except (tarfile.TarError, EOFError, zlib.error):
            files.clear()
        if folder_checksum(files) != pin.checksum:
            archive.unlink()
            raise self._mismatch(pin)
        return files

    def _retrieve(self, pin: Pin) -> Path:
        import pooch
        import requests

        pooch.get_logger().setLevel("WARNING")
        url = pin.url(self._mirror)
        name = f"{pin.repository}-{pin.commit}-{pin.path}".replace("/", "-")
        try:
            with progress.task(f"Downloading {pin.repository}/{pin.path} (MB)") as advance:
                downloader = pooch.HTTPDownloader(
                    progressbar=_Counter(advance), chunk_size=1 << 16, timeout=_TIMEOUT_SECONDS
                )
                checksum = None if pin.is_folder else pin.checksum
                return Path(pooch.retrieve(url, checksum, name, self._cache, downloader=downloader))
        except requests.RequestException as error:
            response = error.response
            cause = type(error).__name__ if response is None else f"{response.status_code} {response.reason}"
            cure = "Check the network, or give --mirror URL or --from FOLDER."
            raise MtfeatError(f"cannot download {url} ({cause}). {cure}") from None
        except ValueError:
            raise self._mismatch(pin) from None

    def _mismatch(self, pin: Pin) -> MtfeatError:
        url = pin.url(self._mirror)
        return MtfeatError(
            f"{url} does not match its checksum, and was discarded. Try again, or another mirror."
        )
