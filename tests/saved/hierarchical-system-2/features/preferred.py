from pathlib import Path

from word_lists import read_words

from mtfeat.features import Feature


class Preferred(Feature):
    names = ("Preferred",)

    def __init__(self, scale=1.0):
        self.scale = scale
        self.words = read_words(Path(__file__).parent / "preferred.txt")

    def rule_values(self, rule, sentence):
        return {"Preferred": self.scale * sum(word in self.words for word in rule.target.words)}
