"""The command that lists and downloads the public data."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def data(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[SET]...", help="The sets to get, or all. None lists them.")
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The data folder.")] = Path("data"),
    local: Annotated[Path | None, typer.Option("--from", help="Copy from this data folder instead.")] = None,
    mirror: Annotated[str | None, typer.Option(metavar="URL", help="Download from here, not GitHub.")] = None,
    urls: Annotated[bool, typer.Option("--urls", help="Only print the addresses and checksums.")] = False,
) -> None:
    """List or download the public data that the docs use.

    Files that are there already are left alone. Alignments and vectors are not downloaded: 'mtfeat align' and
    'mtfeat vectors' make them, and --from copies them if that folder has them.
    """
    from mtfeat.data.folder import ALL, fetch_data, is_present, select
    from mtfeat.text_table import table_lines

    datasets = select(names or [ALL])
    if urls:
        for dataset in datasets:
            for pin in dataset.pins:
                print(f"{pin.url(mirror)}\t{pin.checksum}")
        return
    wanted = bool(names or local)
    fetched = fetch_data(datasets, output, local=local, mirror=mirror) if wanted else []
    rows = []
    for dataset in datasets:
        state = "present" if is_present(dataset, output) else "missing"
        if dataset in fetched:
            state = "added"
        rows.append([dataset.name, state, dataset.description])
        rows.append(["", "", dataset.credit])
    print("\n".join(table_lines(rows, left=range(3))))
    if not wanted:
        print(f"\nTo download them: mtfeat data all -o {shlex.quote(str(output))}")
    elif any(dataset.name == "nltk" for dataset in datasets):
        print(f"\nTo use NLTK's data: export NLTK_DATA={shlex.quote(str(output.absolute() / 'nltk_data'))}")
