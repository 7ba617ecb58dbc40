"""What the first release offered is still offered. `saved/interface-1.json` is this file's output there."""

import dataclasses
import importlib
import inspect
import json
import re
import typing
from pathlib import Path

import typer.main

from mtfeat.cli.commands import build_app
from mtfeat.experiment.settings import Experiment

MODULES = ("mtfeat.api", "mtfeat.features", "mtfeat.compounds")
# No manual showed these members of a feature, so they were no promise.
UNDOCUMENTED = re.compile(r"mtfeat\.features\.\w+\.(column|columns|key|renamed|settings)")


def parameters(function):
    """[name, kind, default] for each; the default is null for one that is required."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("mtfeat")]
    names = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    for name in sorted(name for name in names if name == "__init__" or not name.startswith("_")):
        value = getattr(cls, name, None)
        yield name, parameters(value) if inspect.isroutine(value) and callable(value) else []


def python_names():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path, parameters(value) if inspect.isfunction(value) else []
            if inspect.isclass(value):
                yield from ((f"{path}.{member}", signature) for member, signature in members(value))


def options(command, words="mtfeat"):
    """Whether each option, and each argument by its position, is required."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    flags = {flag: each.required for each in command.params if each not in arguments for flag in each.opts}
    yield words, flags | {f"argument {n}": each.required for n, each in enumerate(arguments, 1)}
    for name, each in getattr(command, "commands", {}).items():
        yield from options(each, f"{words} {name}")


def keys(kind, path=""):
    if dataclasses.is_dataclass(kind):
        hints = typing.get_type_hints(kind)
        for field in dataclasses.fields(kind):
            yield path + field.name
            yield from keys(hints[field.name], f"{path}{field.name}.")
    for inner in typing.get_args(kind):
        yield from keys(inner, path)


def released(part):
    return json.loads((Path(__file__).parent / "saved" / "interface-1.json").read_text())[part]


def still_takes(old, new):
    """Whether every call that suited the parameters `old` means the same under `new`."""
    by_name = {name: (kind, default) for name, kind, default in new}
    for place, (name, kind, default) in enumerate(old):
        if name not in by_name or (default is not None and by_name[name][1] is None):
            return False
        if kind == "POSITIONAL_OR_KEYWORD" and [each[:2] for each in new[place : place + 1]] != [
            [name, kind]
        ]:
            return False
    added = by_name.keys() - {name for name, _, _ in old}
    return all(by_name[name][1] is not None or by_name[name][0].startswith("VAR") for name in added)


def test_python_names_and_their_parameters():
    now = dict(python_names())
    promised = {name: old for name, old in released("python").items() if not UNDOCUMENTED.fullmatch(name)}
    assert [name for name in promised if name not in now] == []
    assert [name for name, old in promised.items() if old and not still_takes(old, now[name])] == []


def test_commands_and_their_options():
    now = dict(options(typer.main.get_command(build_app())))
    for command, old in released("commands").items():
        assert old.keys() <= now[command].keys(), command
        assert [name for name, required in now[command].items() if required and not old.get(name)] == []


def test_the_keys_of_an_experiment_file():
    assert set(released("experiment")) <= set(keys(Experiment))


if __name__ == "__main__":
    parts = {"python": dict(python_names()), "commands": dict(options(typer.main.get_command(build_app())))}
    print(json.dumps(parts | {"experiment": list(keys(Experiment))}))
