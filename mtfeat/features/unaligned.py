"""Unaligned: a feature of the target side. Copy this file to start your own, and rename the class."""

from collections import Counter

from mtfeat.features import Feature, Rule, Sentence


class Unaligned(Feature):
    """The number of unaligned target words, and a sparse feature for each short one."""

    names = ("Unaligned",)
    open_ended = True

    def __init__(self, longest: int = 3) -> None:
        """Words of up to `longest` characters get a sparse feature."""
        self.longest = longest

    def rule_values(self, rule: Rule, sentence: Sentence | None) -> dict[str, float]:
        aligned = {target_position for _, target_position in rule.alignment}
        unaligned = [
            symbol
            for position, symbol in enumerate(rule.target.symbols)
            if isinstance(symbol, str) and position not in aligned
        ]
        if not unaligned:
            return {}
        short_words = Counter(f"Unaligned_{word}" for word in unaligned if len(word) <= self.longest)
        return {"Unaligned": len(unaligned), **short_words}
