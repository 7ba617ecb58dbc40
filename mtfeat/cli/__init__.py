"""The command line.

Each module parses, calls the library and prints. It imports the library late, so that --help is quick.
"""

from __future__ import annotations

import io
import os
import signal
import sys

from mtfeat.errors import InputError, MtfeatError
from mtfeat.garbage import lasting_objects


def _fail(message: object, status: int) -> None:
    print(f"mtfeat: error: {message}", file=sys.stderr)
    sys.exit(status)


class _Terminated(BaseException):
    """What SIGTERM raises. A SystemExit inside a feature's code would count as that feature's fault."""


def _terminate(*_: object) -> None:
    raise _Terminated


def main() -> None:
    # NumPy's idle BLAS threads spin before they sleep, from its import on. This cuts that to 2^22 cycles.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "22")
    # Unwind on SIGTERM too, so that temporary files and decoder processes go.
    signal.signal(signal.SIGTERM, _terminate)
    if isinstance(sys.stdout, io.TextIOWrapper):  # results are files, and every reader expects UTF-8
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        with lasting_objects():
            from mtfeat.cli.commands import parser_for

            parser = parser_for(sys.argv[1:])
        parser(prog_name="mtfeat")
    except _Terminated:
        sys.exit(128 + signal.SIGTERM)
    except InputError as error:
        _fail(error, 2)
    except MtfeatError as error:
        _fail(error, 1)
    except BrokenPipeError:  # as after `| head`; without this, Python would complain when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        cure = "Check the path, its permissions and the room on its disk."
        _fail(f"{error.filename or 'a file could not be used'}: {error.strerror or error}. {cure}", 1)
    except MemoryError:
        _fail("out of memory. Try fewer --jobs or a smaller input.", 1)
