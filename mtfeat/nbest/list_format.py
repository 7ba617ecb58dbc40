"""What a user can declare about a file of n-best lists."""

from __future__ import annotations

from dataclasses import dataclass

from mtfeat.errors import InputError, unknown_name
from mtfeat.nbest.known_tools import tool_names

WIDE = "wide"  # a table with a row for each sentence and a column for each hypothesis
FORMATS = ("auto", *tool_names(), WIDE)
REPEATED_IDS = ("refuse", "renumber", "merge")


@dataclass(frozen=True)
class ListFormat:
    """How a file of lists is to be read. Each field is an option of `mtfeat rerank`."""

    name: str = "auto"  # one of FORMATS; "auto" recognises the tool from the lines
    size: int | None = None  # hypotheses for each sentence, in a file without ids
    costs: bool = False  # lower scores are better
    subwords: str = "auto"  # the kind of pieces to join into words
    higher_is_better: bool = False  # with neither this nor `costs`, the tool decides
    id_column: str | None = None  # this and the next are for a table, by name or by number from 1
    score_column: str | None = None
    # For an id that comes back after others: "renumber" reads joined parts that each count from 0, and
    # "merge" joins several lists of the same sentences.
    repeated_ids: str = "refuse"
    allow_missing: bool = False  # a sentence without a list gets an empty translation
    as_is: bool = False  # go on even if the lists and the references seem not to match

    def __post_init__(self) -> None:
        if self.name not in FORMATS:
            raise InputError(unknown_name("format", self.name, FORMATS))
        if self.repeated_ids not in REPEATED_IDS:
            raise InputError(unknown_name("way with repeated ids", self.repeated_ids, REPEATED_IDS))
        if self.size is not None and self.size < 1:
            raise InputError(f"size is {self.size}. Give 1 or more.")
        if self.costs and self.higher_is_better:
            raise InputError("--costs contradicts --higher-is-better. Give one of them.")

    @property
    def direction(self) -> bool | None:
        """Whether the user says that higher is better, or None if the user does not say."""
        return self.higher_is_better if self.costs or self.higher_is_better else None
