import typer
from typer.testing import CliRunner

from mtfeat.cli import app
from mtfeat.cli.help_groups import JOBS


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
