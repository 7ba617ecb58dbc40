import pytest

from mtfeat.compounds import Compound
from mtfeat.compounds.files import parse_compound
from mtfeat.compounds.nouns import Noun, describe
from mtfeat.compounds.patterns import link_patterns, parse
from mtfeat.compounds.realisation import realise
from mtfeat.errors import InputError
from mtfeat.text.morphology import indefinite_article
from mtfeat.text.morphology import plural as plural_of
from mtfeat.text.tagging import tag_words

pytestmark = pytest.mark.usefixtures("nltk_data")

APPLE = Noun("apple", "apple", False, "apples", "a", 0.5, False)
SHOP = Noun("shop", "shop", False, "shops", "a", 0.5, False)
SHOPS = Noun("shops", "shop", True, None, "", 1.0, False)


def pattern(text):
    return parse(text, Compound("wine", "bar"), tag_words)[0]


@pytest.mark.parametrize(
    ("text", "template", "kind", "link"),
    [
        ("a bar which serves the wine", "Y that VBZ X", "Y_VBZ", "serve"),
        ("bar deals with wines", "Y that VBZ with X", "Y_VBZ", "deal with"),
        ("bars that serve wine", "Y that VBZ X", "Y_VBZ", "serve"),
        ("bar is used for wine", "Y that is VBN for X", "Y_VBN", "use+ for"),
        ("bar selling wine", "Y VBG X", "Y_VBG", "sell"),
        ("bar of wine", "Y of X", "Y_of", "of"),
        ("bar in the wine business", "Y in the X NN", "Y_in", None),
    ],
)
def test_templates(text, template, kind, link):
    found = pattern(text)
    assert (str(found.template), found.type, found.link) == (template, kind, link)
    assert found.is_grammatical


@pytest.mark.parametrize("text", ["bar wine", "bar that wine have", "bar servng wine", "bar made wine"])
def test_broken_paraphrases_are_never_offered(text):
    assert not pattern(text).is_grammatical


def test_a_paraphrase_needs_both_nouns():
    assert parse("place to drink wine", Compound("wine", "bar"), tag_words) is None
    assert parse("bar for wines", Compound("wine", "bar"), tag_words)[1] is True


@pytest.mark.parametrize(
    ("text", "head", "plural", "expected"),
    [
        ("bar that carries wine", SHOP, False, "shop that carries an apple"),
        ("bar that carries wine", SHOPS, True, "shops that carry apples"),
        ("bar that has wine", SHOPS, True, "shops that have apples"),
        ("bar is known for wine", SHOPS, False, "shops that are known for an apple"),
        ("bar where wine is sold", SHOP, True, "shop where apples are sold"),
        ("bar where wine is sold", SHOPS, False, "shops where an apple is sold"),
        ("bar in a wine market", SHOP, False, "shop in an apple market"),
    ],
)
def test_agreement_and_articles(text, head, plural, expected):
    assert realise(pattern(text), APPLE, head, plural) == expected


def test_corpus_links_become_patterns():
    said = [str(p) for link in ("for", "deal with", "take+ from") for p in link_patterns(link)]
    assert said == ["Y for X", "Y that deals with X", "Y dealing with X", "Y taken from X"]


def test_a_or_an():
    assert {indefinite_article(w) for w in ("hour", "umbrella", "MRI", "x-ray", "uninvited")} == {"an"}
    assert {indefinite_article(w) for w in ("union", "user", "house", "USB", "euro", "NATO")} == {"a"}


@pytest.mark.parametrize(
    ("typed", "text", "lemma", "is_plural"),
    [
        ("Wine", "wine", "wine", False),
        ("London", "London", "london", False),
        ("DNA", "DNA", "dna", False),
        ("children", "children", "child", True),
        ("physics", "physics", "physics", False),
        ("glass", "glass", "glass", False),
        ("news", "news", "news", False),
        ("ice-creams", "ice-creams", "ice-cream", True),
        ("EU", "EU", "eu", False),
        ("New-York", "New-York", "new-york", False),
        ("mechanics", "mechanics", "mechanic", True),
        ("mothers-in-law", "mothers-in-law", "mother-in-law", True),
        ("blorfs", "blorfs", "blorf", True),
    ],
)
def test_nouns(taxonomy, typed, text, lemma, is_plural):
    noun = describe(typed, taxonomy, None)
    assert (noun.text, noun.lemma, noun.is_plural) == (text, lemma, is_plural)


def test_names_and_possessives(taxonomy):
    articles = [describe(name, taxonomy, None).article for name in ("FBI", "iPhone", "NASA", "London")]
    assert articles == ["the", "the", "", ""]
    assert plural_of("mother-in-law") == "mothers-in-law"
    assert parse_compound("women’s team") == Compound("women", "team")
    with pytest.raises(InputError, match="'the' is not a noun"):
        parse_compound("the cat")
