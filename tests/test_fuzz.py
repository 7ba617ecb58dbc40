"""A damaged file is read or refused with an InputError. Nothing else may happen."""

import gzip
import random
import struct

import pytest

from mtfeat.composition import datasets
from mtfeat.composition.pairs import read_pairs
from mtfeat.composition.vectors import read_vectors
from mtfeat.compounds.files import read_compounds, read_paraphrases
from mtfeat.config.cdec_ini import read_cdec_config
from mtfeat.config.check import check
from mtfeat.config.moses_ini import read_moses_config
from mtfeat.config.segments import read_segments
from mtfeat.config.weights import read_weights
from mtfeat.errors import InputError
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.rules.table import read_table
from mtfeat.text.tagging import iter_tagged

MOSES = b"""[mapping]\n0 T 0\n[feature]\n# mtfeat dense T - A
PhraseDictionaryMemory name=T num-features=2 path=t
WordPenalty\n[weight]\nT= 0.5 1\nT_s= 2\n"""
CDEC = b"formalism=scfg\ngrammar=t\nfeature_function=KLanguageModel -n L t\n"
SEGMENTS = b'<seg grammar="t" id="3"> a b </seg> ||| c\nplain words\n'
TABLE = b"a [X][X] [X] ||| [X][X] b [X] ||| 0.5 1 ||| 1-0 ||| 1 1 1 ||| s 1 |||\n"
TOML = b'[sets]\nA = ["SegOn"]\n[dev]\nsource = "t"\nreferences = "t"\n[test]\nsource="t"\nreferences=["t"]'
PAIRS = b"[NN] ||| a b ||| c ||| p(e|f)=1 ||| 0-0\n[NN] ||| d ||| e f ||| p(e|f)=2 ||| 0-0\n"
READERS = {
    "moses.ini": (lambda path: read_moses_config(path).lines(), MOSES),
    "cdec.ini": (lambda path: read_cdec_config(path).files, CDEC),
    "segments": (read_segments, SEGMENTS),
    "weights": (read_weights, b"A 0.5\nB=1e-3 # note\n"),
    "gzip": (read_weights, gzip.compress(b"A 0.5\n" * 9, mtime=0)),
    "table": (lambda path: [*read_table(path)], TABLE),
    "experiment": (lambda path: ExperimentFile.read(path).parse(), TOML),
    "tagged": (lambda path: [*iter_tagged(path)], b"red#JJ tape#NN\n"),
    "text vectors": (read_vectors, b"3 2\na 1 0.5\nb 0 1\nc -1 1e-2\n"),
    "binary vectors": (
        read_vectors,
        b"2 2\na " + struct.pack("2f", 1, 2) + b"\nb " + struct.pack("2f", 3, 4),
    ),
    "ppdb": (lambda path: [*read_pairs(path)], PAIRS),
    "pairs": (lambda path: [*read_pairs(path)], b"word1,word2,target\na,b,c\nd,e,f\n"),
    "idioms": (datasets.read_idioms, b'label,sentence1,sentence2\n1,"a, b c",b c\n'),
    "ratings": (datasets.read_compounds, b"modifier\thead\tcompound_mean\nred\ttape\t1.5\n"),
    "gold": (lambda path: read_paraphrases(path, gold=True), b"wine\tbar\tbar for wine\t2\n"),
    "compounds": (read_compounds, b"wine bar\nice-cream van\n"),
    **{
        f"check {index}": (lambda path: [*check(path)], text)
        for index, text in enumerate((MOSES, CDEC, SEGMENTS, TABLE))
    },
}
PIECES = [
    *(bytes([c]) for c in b" \n\r\t\0\"',;=[]<>#|-\xff"),
    b"|||",
    b"nan",
    b"1e999",
    b"9" * 30,
    b"x" * 300,
]


def damage(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, size = rng.randrange(len(data) + 1), rng.choice([0, 0, 1, 4, 20])
        data = data[:at] + rng.choice([b"", data[:size], *rng.sample(PIECES, 4)]) + data[at + size :]
    return data


@pytest.mark.parametrize("name", READERS)
def test_damage_is_read_or_refused(name, tmp_path):
    (read, sound), path, rng = READERS[name], tmp_path / "file", random.Random(0)
    (tmp_path / "t").write_text("a ||| b ||| 1 1\n")
    path.write_bytes(sound)
    expected, noticed = repr(read(path)), 0
    for _ in range(300):
        path.unlink()  # some file systems flush a file that is overwritten
        path.write_bytes(damage(sound, rng))
        try:
            noticed += repr(read(path)) != expected
        except InputError as error:
            noticed += 1
            assert error.path is not None
    assert noticed > 30
