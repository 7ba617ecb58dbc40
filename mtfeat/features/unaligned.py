"""A feature that looks at the target side. Copy this file to start your own, and rename the class."""

from collections import Counter

from mtfeat.features import Feature, Rule, Sentence


class Unaligned(Feature):
    """Target words that translate no source word: their number, and a sparse feature for each short one."""

    names = ("Unaligned",)
    open_ended = True

    def __init__(self, longest: int = 3) -> None:
        self.longest = longest

    def rule_values(self, rule: Rule, sentence: Sentence | None) -> dict[str, float]:
        linked = {target for _, target in rule.alignment}
        loose = [s for at, s in enumerate(rule.target.symbols) if isinstance(s, str) and at not in linked]
        if not loose:
            return {}
        short = Counter(f"Unaligned_{word}" for word in loose if len(word) <= self.longest)
        return {"Unaligned": len(loose), **short}
