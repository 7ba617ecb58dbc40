"""Putting the commands together under `mtfeat`, with the options that come before any of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from typing import Annotated

import typer

from mtfeat import __version__
from mtfeat.cli import display
from mtfeat.cli.help_groups import CommandsByJob

COMMANDS_BY_MODULE = {
    "experiment": ("run", "demo", "init", "clean"),
    "translation": ("export", "translate"),
    "screening": ("try",),
    "reranking": ("rerank",),
    "model": ("score", "setup", "model"),
    "phrases": ("phrases",),
    "tables": ("annotate", "cut", "convert", "check"),
    "decode": ("decode",),
    "tune": ("tune",),
    "compare": ("compare",),
    "preparation": ("prepare", "detokenize", "subwords"),
    "corpus": ("align", "extract", "lm", "vectors", "pivot"),
    "data": ("data",),
    "compound": ("compound",),
}


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"mtfeat {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Show warnings, but no progress.")] = False,
) -> None:
    """Does this rule feature improve my translation system?"""
    display.install(quiet)


def build_app(modules: Iterable[str] = COMMANDS_BY_MODULE) -> typer.Typer:
    """Return the app with the commands of these modules of `mtfeat.cli`."""
    app = typer.Typer(
        cls=CommandsByJob,
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in modules:
        app.add_typer(import_module(f"mtfeat.cli.{module}").app)
    return app


def parser_for(arguments: Sequence[str]) -> Callable[..., object]:
    """Return what parses and runs these arguments.

    It has only the module of the command that is called, as Typer is slow to build them all. Anything else,
    such as --help or a misspelled command, gets every command.
    """
    called = next((argument for argument in arguments if argument not in ("-q", "--quiet")), None)
    modules = [module for module, commands in COMMANDS_BY_MODULE.items() if called in commands]
    return typer.main.get_command(build_app(modules or COMMANDS_BY_MODULE))
