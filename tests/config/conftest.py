import pytest

WORDS = ["der", "hund", "bellt", "the", "dog", "barks", "hound", "loudly"]
ARPA = "".join(
    [
        f"\\data\\\nngram 1={len(WORDS) + 3}\nngram 2=1\n\n\\1-grams:\n",
        "-4\t<unk>\t0\n-99\t<s>\t0\n-1\t</s>\t0\n",
        *(f"-1\t{word}\t0\n" for word in WORDS),
        "\n\\2-grams:\n-0.5\t<s> the\n\n\\end\\\n",
    ]
)
FILES = {
    "lm.arpa": ARPA,
    "input": "der hund bellt\n",
    "grammar": "[X] ||| der hund ||| the dog ||| F=1\n[X] ||| bellt ||| barks ||| F=1 Rare=0\n",
    "weights": "F 1\nLanguageModel 0.1\nPassThrough -9\n",
    "cdec.ini": "formalism=scfg\ngrammar=grammar\nweights=weights\nadd_pass_through_rules=true\n"
    "feature_function=KLanguageModel lm.arpa\n",
    "table": "der hund ||| the dog ||| 0.5 0.5 ||| 0-0 1-1\nbellt ||| barks ||| 0.5 0.5 ||| 0-0\n"
    "bellt ||| barks loudly ||| 0.5 0.1 ||| 0-0 ||| ||| to_#1 1 to_= 1\n",
    "moses.ini": "[input-factors]\n0\n[mapping]\n0 T 0\n[distortion-limit]\n0\n"
    "[feature]\nUnknownWordPenalty\nWordPenalty\nDistortion\nKENLM name=LM factor=0 path=lm.arpa\n"
    "PhraseDictionaryMemory name=TM num-features=2 path=table input-factor=0 output-factor=0\n"
    "[weight]\nWordPenalty0= 0\nDistortion0= 1\nLM= 0.1\nTM= 1 1\n",
}


class Folder:
    """A tiny system in both decoders' forms."""

    def __init__(self, path):
        self.path = path
        path.mkdir()
        for name, text in FILES.items():
            self.write(name, text)

    def __truediv__(self, name):
        return self.path / name

    def write(self, name, text):
        (self / name).write_text(text)

    def add(self, name, text):
        self.write(name, (self / name).read_text() + text)

    def edit(self, name, old, new):
        assert old in (self / name).read_text()
        self.write(name, (self / name).read_text().replace(old, new))


@pytest.fixture
def system(tmp_path, request):
    """Parametrise it indirectly to choose the folder's name."""
    return Folder(tmp_path / getattr(request, "param", "system"))
