"""Turning an exception in a user's feature into a short error that names the feature and its line."""

from __future__ import annotations

import contextlib
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from mtfeat.errors import InputError, MtfeatError
from mtfeat.textio import StrPath

FAILURES = (Exception, SystemExit)  # a feature that calls sys.exit must not end the command in silence


def describe_exception(error: BaseException) -> str:
    """Describe an exception, with the line of the feature's own file at which it arose.

    The feature's file is the first in the traceback that is outside this package.
    """
    ours = str(Path(__file__).parent)
    stack = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in stack if not frame.filename.startswith((ours, contextlib.__file__))]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    location = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{location}"


@contextlib.contextmanager
def running_feature(name: str, path: StrPath | None = None) -> Iterator[None]:
    """Turn an exception in a feature's code into an error that names it, and the file that it was given.

    What the feature prints goes to standard error, since results may be going to standard output.
    """
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    except (MtfeatError, MemoryError):
        raise
    except FAILURES as error:
        raise InputError(
            f"the feature {name} raised {describe_exception(error)}. Correct it.", path
        ) from error
