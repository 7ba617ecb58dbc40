from collections.abc import Sequence

def is_clean(data: bytes, /) -> bool:
    """Whether the bytes are valid UTF-8 with no CR and no NUL."""

class Block:
    """Whole table lines, checked and grouped by source side. Blank and unreadable lines give no rule."""

    def __init__(
        self,
        data: bytes,
        format: int,
        columns: int,
        source_factors: bool,
        target_factors: bool,
        taken: Sequence[str],
        /,
    ) -> None: ...
    def __len__(self) -> int: ...
    side_count: int
    blank_lines: int
    names: list[str]
    def problems(self) -> list[tuple[int, bool, bytes]]:
        """(line from 0, whether it is fatal, message)."""
    def sides(self) -> list[str]: ...
    def side_sizes(self) -> list[int]: ...
    def first_rule(self, side: int, /) -> int: ...
    def rules(self) -> list[str]: ...
    def rule_sides(self) -> list[int]: ...
    def rule(self, index: int, /) -> tuple[int, str]:
        """(line from 0, text)."""
    def places(self, sentence: Sequence[str], /) -> tuple[bytes, int]:
        """int32 rows (side, run, start, end) for runs of two or more tokens; the rules that do not match."""
    def splice(self, layers: Sequence[tuple[int, bool, Sequence[str]]], /) -> bytes:
        """The rules with text added. A layer is (slot, whether its texts go by rule, texts)."""

class Cutter:
    def __init__(self, sentences: Sequence[Sequence[str]], /) -> None: ...
    held_bytes: int
    rules_dealt: int
    def add(self, block: Block, /) -> None: ...
    def take(self, sentence: int, /) -> bytes: ...
