from mtfeat.features import Feature


class Length(Feature):
    names = ("Length",)

    def __init__(self, scale=1.0, label="words"):
        self.scale = scale

    def rule_values(self, rule, sentence):
        return {"Length": self.scale * len(rule.target.words) / len(rule.source.words)}
