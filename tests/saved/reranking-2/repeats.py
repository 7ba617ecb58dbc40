from mtfeat.features import Feature


class Repeats(Feature):
    names = ("Repeats",)

    def hypothesis_values(self, hypothesis, sentence):
        return {"Repeats": len(hypothesis.words) - len(set(hypothesis.words))}
