"""What a list shows first, the generator's part in it, its wording, and opaque compounds."""

import dataclasses

import numpy as np
import pytest

from mtfeat.compounds import Compound
from mtfeat.compounds.generator import Filling
from mtfeat.compounds.modifier_forms import Form, best_form
from mtfeat.compounds.neighbours import Embeddings
from mtfeat.compounds.opacity import opaque_definition
from mtfeat.compounds.patterns import link_patterns
from mtfeat.compounds.semeval_scorer import tokens


class Scripted:
    """A generator that fills the gaps whose two sides end as given."""

    def __init__(self, fillings):
        self.fillings = fillings
        self.gaps = []

    def fill(self, gaps):
        self.gaps += gaps
        found = [self.fillings.get((gap.before.split()[-1], gap.after), {}) for gap in gaps]
        return [[Filling(*filling) for filling in each.items()] for each in found]


def with_fillings(trained, fillings):
    return dataclasses.replace(trained[0], generator=Scripted(fillings))


def texts(model, compound, top=None):
    return [paraphrase.text for paraphrase in model.paraphrase(compound, top)]


def test_the_default_list_is_short_and_starts_every_longer_one(trained):
    likely = texts(trained[0], "beer shop")
    assert likely[0] == "shop that sells beer"
    assert "shop selling beer" not in likely
    assert sum(len(tokens(text)) == 3 and "sells" not in text for text in likely) <= 1
    longer = texts(trained[0], "beer shop", 10)
    assert len(longer) == 10
    assert longer[: len(likely)] == likely


def test_each_generated_verb_is_shown_once_and_faulty_fillings_never(trained):
    faulty = {"of your": 0.9, "": 0.9, "<unk>": 0.9, "for for": 0.9, "shopping for": 0.9, "that": 0.9}
    model = with_fillings(
        trained, {("shop", "beer."): {"pouring": 0.1, **faulty}, ("that", "beer."): {"pours": 0.9}}
    )
    found = model.paraphrase("beer shop", 60, explained=True)
    generated = [each for each in found if each.explanation.origin == "generator"]
    assert [(each.text, each.probability) for each in generated] == [("shop that pours beer", 0)]
    assert generated[0] in found[:5]
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    assert len({tokens(each.text) for each in found}) == len(found)


def test_the_ranker_weighs_what_is_generated(trained):
    model = with_fillings(trained, {("that", "beer."): {"pours": 0.4, "sells": 0.1}})
    assert texts(model, "beer shop")[0] == "shop that sells beer"


def test_a_plural_head_is_asked_about_and_answered_in_the_plural(trained):
    model = with_fillings(trained, {("that", "beer."): {"pours": 0.9}})
    assert "shops that pour beer" in texts(model, "beer shops", 5)
    assert model.generator.gaps[0] == ("Beer shops are shops", "beer.")


def test_a_generator_with_nothing_to_say_changes_nothing(trained):
    assert texts(with_fillings(trained, {}), "beer shop", 60) == texts(trained[0], "beer shop", 60)


def test_the_article_and_number_suit_the_link(trained):
    """The corpus has "of apples", "of the kitchen", and both "for a concert" and "for concerts"."""

    def say(modifier, link, head, generated=None):
        shortlist = trained[0].resources.shortlist(Compound(modifier, head), trained[0].settings)
        return best_form(shortlist, link_patterns(link)[0], generated)[1]

    assert say("apple", "of", "basket") == "basket of apples"
    assert say("kitchen", "of", "door") == "door of the kitchen"
    assert say("London", "in", "shop") == "shop in London"
    assert say("concert", "for", "ticket", {Form("a"): 0.2}) == "ticket for a concert"
    assert say("concert", "for", "ticket", {Form("", plural=True): 0.2}) == "ticket for concerts"


@pytest.mark.parametrize("compound", ["fire ant", "Fire Ants", "couch potato", "ivory tower"])
def test_opaque_compounds(taxonomy, compound):
    assert opaque_definition(Compound(*compound.split()), taxonomy, None)


@pytest.mark.parametrize("compound", ["olive oil", "law firm", "mailing list", "car thief", "zyxq blorf"])
def test_transparent_and_unlisted_compounds(taxonomy, compound):
    assert opaque_definition(Compound(*compound.split()), taxonomy, None) is None


def test_a_similar_word_in_the_definition_stands_for_a_noun(taxonomy):
    vectors = Embeddings({"phone": 0, "telephone": 1}, np.array([[1, 0], [0.8, 0.6]]))
    assert opaque_definition(Compound("phone", "number"), taxonomy, None)
    assert opaque_definition(Compound("phone", "number"), taxonomy, vectors) is None


def test_the_command_marks_an_opaque_compound_but_not_in_its_rows(cli, trained):
    command = "compound", "paraphrase", "fire ant", "olive oil", "--model", trained[1]
    shown = cli(*command).stdout
    assert shown.count("opaque") == 1
    assert "painful sting" in shown.splitlines()[1]
    result = cli(*command, "--tsv")
    assert "'fire ant' is opaque" in result.stderr
    assert all(len(line.split("\t")) == 4 for line in result.stdout.splitlines())
