"""The command line.

Each module parses, calls the library and prints. It imports the library late, so that --help is quick.
"""

from __future__ import annotations

import copy
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import Annotated

import typer
from typer.main import get_command_name

from mtfeat import __version__
from mtfeat.cli import (
    compare,
    compound,
    corpus,
    data,
    decode,
    display,
    experiment,
    model,
    phrases,
    preparation,
    reranking,
    screening,
    tables,
    translation,
    tune,
)
from mtfeat.cli.help_groups import CommandsByJob
from mtfeat.errors import InputError, MtfeatError

app = typer.Typer(
    cls=CommandsByJob,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMAND_MODULES = (
    experiment,
    translation,
    screening,
    reranking,
    model,
    phrases,
    tables,
    decode,
    tune,
    compare,
    preparation,
    corpus,
    data,
    compound,
)
for _module in _COMMAND_MODULES:
    app.add_typer(_module.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"mtfeat {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Show warnings, but no progress.")] = False,
) -> None:
    """Does this rule feature improve my translation system?"""
    display.install(quiet)


def _app_for(arguments: Sequence[str]) -> typer.Typer:
    """Return the app with only the module of the command that is called, as Typer is slow to build them all.

    Anything else, such as --help or a misspelled command, gets the whole app.
    """
    called = next((argument for argument in arguments if argument not in ("-q", "--quiet")), None)
    for group in app.registered_groups:
        assert group.typer_instance is not None
        for command in group.typer_instance.registered_commands:
            assert command.callback is not None
            if called == (command.name or get_command_name(command.callback.__name__)):
                narrowed = copy.copy(app)
                narrowed.registered_groups = [group]
                return narrowed
    return app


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
        _app_for(sys.argv[1:])(prog_name="mtfeat")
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
