import typer
from typer.testing import CliRunner

from mtfeat.annotation.registry import _BUILT_IN
from mtfeat.cli.commands import COMMANDS_BY_MODULE, build_app
from mtfeat.cli.help_groups import JOBS

app = build_app()


def test_each_module_has_the_commands_that_are_listed_for_it():
    for module, names in COMMANDS_BY_MODULE.items():
        assert sorted(typer.main.get_command(build_app([module])).commands) == sorted(names)


def test_help_lists_each_command_once():
    listed = [name for names in JOBS.values() for name in names]
    assert sorted(listed) == sorted(typer.main.get_command(app).commands)


def test_no_summary_is_cut_off():
    groups = [
        name for name, each in typer.main.get_command(app).commands.items() if hasattr(each, "commands")
    ]
    for arguments in ([], *([name] for name in groups)):
        result = CliRunner().invoke(app, [*arguments, "--help"])
        assert result.exit_code == 0
        assert not [line for line in result.output.splitlines()[1:] if line.endswith("...")]


def test_annotate_lists_the_built_in_features_that_it_takes():
    command = typer.main.get_command(app).commands["annotate"]
    [option] = [each for each in command.params if each.name == "feature"]
    with_history = {"ClassLM", "JointLM"}
    of_whole_hypotheses = {"Consensus", "LengthRatio", "NgramModel"}
    listed = {name for name in _BUILT_IN if name in option.help}
    assert listed == _BUILT_IN.keys() - with_history - of_whole_hypotheses
