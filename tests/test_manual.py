"""The tutorial's commands, run as they are printed, and the manual's links."""

import lzma
import os
import re
import shlex
import subprocess
import sys

from mtfeat.data.datasets import DATASETS


def small_data_folder(root, folder):
    """The example stands in for the public data, so `mtfeat data` finds nothing to download."""
    (folder / "en-es").mkdir(parents=True)
    for name in next(each for each in DATASETS if each.name == "en-es").required:
        (folder / name).touch()
    for language in ("en", "es"):
        lines = (root / f"grammars/train.{language}").read_bytes().splitlines(keepends=True)
        (folder / f"en-es/train.{language}.xz").write_bytes(lzma.compress(b"".join(lines[:600])))
        (folder / f"en-es/newstest2010.{language}").write_bytes(b"".join(lines[600:800]))
        (folder / f"en-es/newstest2011.{language}").write_bytes(b"".join(lines[800:900]))


def test_every_command_of_the_tutorial_runs(root, tmp_path):
    tutorial = (root / "docs/tutorial.md").read_text("utf-8")
    small_data_folder(root, tmp_path / "data")
    name, code = re.search(r"as `(\w+\.py)`:\n\n```python\n(.*?)```", tutorial, re.DOTALL).groups()
    (tmp_path / name).write_text(code)
    commands = "".join(re.findall(r"```sh\n(.*?)```", tutorial, re.DOTALL))
    assert not re.search(r"(?m)^    mtfeat ", tutorial)
    script = f'set -e\nmtfeat() {{ {shlex.quote(sys.executable)} -m mtfeat "$@"; }}\n{commands}'
    (tmp_path / "tutorial.sh").write_text(script)
    environment = {name: value for name, value in os.environ.items() if name != "NLTK_DATA"}
    result = subprocess.run(
        ["bash", "tutorial.sh"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    for shown in ("Cognates", "Verdict", r"\begin{tabular}", "ministro", "Freed", "phrase\t"):
        assert shown in result.stdout


def anchors(page):
    text = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", text)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere(root):
    broken = []
    for page in [*root.glob("*.md"), *root.glob("docs/*.md"), *root.glob("grammars/*.md")]:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []
