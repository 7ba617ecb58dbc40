import pytest

from mtfeat.errors import InputError
from mtfeat.text.nltk_data import TAGGER, WORDNET, WORDNET_IC, require_nltk_data

# Model-written. Places take "sell", and things take "made of".
SHOPS = [("wine", "bar"), ("fish", "shop"), ("bread", "store"), ("cheese", "market"), ("coffee", "stall")]
THINGS = [("rubber", "glove"), ("leather", "boot"), ("wool", "coat"), ("cotton", "shirt"), ("silk", "hat")]
SENTENCES = [
    "We went to a bar that serves beer .",
    "The bakery sells bread to the children of the town .",
    "She wore a jacket made of denim in the garden .",
    "They walked to the door of the kitchen with a basket of apples .",
    "He bought a ticket for a concert and some tickets for concerts .",
]


@pytest.fixture(scope="session")
def nltk_data():
    try:
        require_nltk_data(TAGGER, WORDNET, WORDNET_IC)
    except InputError:
        pytest.skip("needs NLTK's tagger, wordnet and wordnet_ic")


@pytest.fixture(scope="session")
def taxonomy(nltk_data):
    from mtfeat.compounds.wordnet import Taxonomy

    return Taxonomy.from_nltk()


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """A folder with gold.tsv, corpus.txt and words.vec."""
    folder = tmp_path_factory.mktemp("toy")
    rows = []
    for compounds, patterns in (
        (SHOPS, {"Y that sells X": 6, "Y for X": 3, "Y selling X": 2, "Y of X": 1, "Y where X is sold": 1}),
        (THINGS, {"Y made of X": 6, "Y of X": 3, "a Y which is made from X": 2, "Y that contains X": 1}),
    ):
        for x, y in compounds:
            rows += [f"{x}\t{y}\t{p.replace('X', x).replace('Y', y)}\t{n}\n" for p, n in patterns.items()]
    (folder / "gold.tsv").write_text("".join(rows))
    (folder / "corpus.txt").write_text("\n".join(SENTENCES * 10) + "\n")
    vectors = [f"{w} 1 0.{i} 0.{3 * j}" for i, pair in enumerate(SHOPS) for j, w in enumerate(pair)]
    vectors += [f"{w} 0.{3 * j} 0.{i} 1" for i, pair in enumerate(THINGS) for j, w in enumerate(pair)]
    (folder / "words.vec").write_text("\n".join(vectors) + "\n")
    return folder


@pytest.fixture(scope="session")
def train(toy, taxonomy, tmp_path_factory):
    """train(...) gives a model of the toy gold and its folder, without reading WordNet again."""
    from mtfeat.compounds import train_paraphraser
    from mtfeat.compounds.wordnet import Taxonomy

    def run(*arguments, gold=toy / "gold.tsv", **options):
        folder = tmp_path_factory.mktemp("compounds") / "model"
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Taxonomy, "from_nltk", lambda: taxonomy)
            return train_paraphraser(gold, folder, *arguments, jobs=1, **options), folder

    return run


@pytest.fixture(scope="session")
def trained(train, toy):
    return train([toy / "corpus.txt"], vectors=toy / "words.vec")
