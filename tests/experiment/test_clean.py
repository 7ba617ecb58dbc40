import pytest

from mtfeat.cache import Cache
from mtfeat.errors import InputError
from mtfeat.experiment import run_folder
from mtfeat.experiment.cleaning import clean_run_folder


def sizes(folder):
    return {path: path.stat().st_size for path in folder.rglob("*") if path.is_file()}


def test_clean_frees_what_it_says_and_nothing_is_tuned_or_translated_again(finished):
    note = next(finished.output.glob("steps/lm-*")) / "my notes.txt"
    note.write_text("mine")
    outputs = finished.outputs()
    finished.run()
    report = (finished.output / "report.html").read_text()
    before = sizes(finished.output)
    promised = clean_run_folder(finished.output, dry_run=True)
    assert sizes(finished.output).items() >= before.items()

    assert clean_run_folder(finished.output) == promised
    gone = [path for path in before if not path.exists() and not path.match("steps/*/mtfeat.json")]
    assert sum(before[path] for path in gone) == promised > sum(before.values()) / 4
    assert all(path.is_relative_to(finished.output / "steps") for path in gone)
    assert not list(finished.output.glob("steps/store-*"))
    assert note.read_text() == "mine"
    assert clean_run_folder(finished.output) == 0

    remade = finished.rerun()
    assert not [label for label in remade if label.startswith(("Tuning", "Translating", "Annotating dev"))]
    assert finished.outputs() == outputs
    assert (finished.output / "report.html").read_text() == report


def test_clean_refuses_other_folders_and_one_in_use(finished):
    before = sizes(finished.folder)
    with pytest.raises(InputError, match="not a run folder"):
        clean_run_folder(finished.folder)
    with run_folder.lock(Cache(finished.output / "steps")), pytest.raises(InputError, match="another mtfeat"):
        clean_run_folder(finished.output)
    assert sizes(finished.folder).items() >= before.items()
