"""The options that say how a file of n-best lists is read, which `try` and `rerank` share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from mtfeat.nbest.list_format import ListFormat

Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help="The tool that wrote the lists, such as moses or fairseq; or wide, for a table with a "
        "sentence's hypotheses in one row. [default: auto]",
    ),
]
Size = Annotated[
    int | None, typer.Option("--size", "-n", min=1, help="Hypotheses a sentence, in lists without ids.")
]
Costs = Annotated[
    bool, typer.Option("--costs", "--lower-is-better", help="Lower scores are better. [default: by the tool]")
]
HigherIsBetter = Annotated[bool, typer.Option("--higher-is-better", help="The opposite of --costs.")]
Subwords = Annotated[
    str | None,
    typer.Option("--subwords", metavar="auto|none|sentencepiece|bpe", help="Pieces to join in the lists."),
]
IdColumn = Annotated[
    str | None, typer.Option("--id-column", metavar="COLUMN", help="In a table, each hypothesis's sentence.")
]
ScoreColumn = Annotated[
    str | None, typer.Option("--score-column", metavar="COLUMN|none", help="In a table, the system's score.")
]
RepeatedIds = Annotated[
    str | None,
    typer.Option(
        "--repeated-ids",
        metavar="renumber|merge",
        help="Where a file joins several outputs: an id that comes again is a new sentence, or the same.",
    ),
]
AllowMissing = Annotated[
    bool, typer.Option("--allow-missing", help="Give a sentence without a list an empty translation.")
]
AsIs = Annotated[bool, typer.Option("--as-is", help="Go on even if lists and references seem not to match.")]

# The fields of ListFormat. The commands' parameters have the same names, but `format` for `name`.
# A reranker remembers the first kind, which describe the system, and not the second.
_OF_THE_SYSTEM = ("name", "size", "costs", "higher_is_better", "subwords", "id_column", "score_column")
_OF_ONE_FILE = ("repeated_ids", "allow_missing", "as_is")


def given_options(context: typer.Context) -> dict[str, Any]:
    """Return those of the options above that the user gave to the running command."""
    values = {**context.params, "name": context.params["format"]}
    return {name: values[name] for name in (*_OF_THE_SYSTEM, *_OF_ONE_FILE) if values.get(name)}


def list_format(context: typer.Context, tuned: ListFormat | None = None) -> ListFormat:
    """Return the format that the options give. Those that are left out are as in a reranker's tuning."""
    from mtfeat.nbest.list_format import ListFormat

    given = given_options(context)
    if tuned is None:
        return ListFormat(**given)
    inherited = {name: getattr(tuned, name) for name in _OF_THE_SYSTEM}
    if "costs" in given or "higher_is_better" in given:
        del inherited["costs"], inherited["higher_is_better"]
    return ListFormat(**(inherited | given))
