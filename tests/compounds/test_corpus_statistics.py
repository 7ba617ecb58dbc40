import io
import itertools
import random

import numpy as np
import pytest
from nltk.tag import PerceptronTagger

from mtfeat.compounds.corpus_counting import collect_statistics, split_sentences
from mtfeat.compounds.corpus_statistics import CorpusStatistics
from mtfeat.compounds.hashed_counts import ANY
from mtfeat.compounds.relations import NOUN_FORMS
from mtfeat.compounds.tag_relations import relations_from_tags
from mtfeat.errors import InputError
from mtfeat.text.tagging import load_tagger, tag_words

# "Bars that often serve wine were , of course , closed by the owner of pubs"
TREE = """\
# text = model-written
1 Bars bar NOUN NNS Number=Plur 11 nsubj:pass
2 that that PRON WDT _ 4 nsubj
3 often often ADV RB _ 4 advmod
4 serve serve VERB VBP _ 1 acl:relcl
5 wine wine NOUN NN _ 4 obj
6 were be AUX VBD _ 11 aux:pass
7 , , PUNCT , _ 11 punct
8-9 ofcourse _ _ _ _ _ _
8 of of ADP IN _ 11 advmod
9 course course ADV RB _ 8 fixed
10 , , PUNCT , _ 11 punct
11 closed close VERB VBN _ 0 root
12 by by ADP IN _ 14 case
13 the the DET DT _ 14 det
14 owner owner NOUN NN _ 11 obl:agent
15 of of ADP IN _ 16 case
16 pubs _ NOUN NNS _ 14 nmod
"""
CONLLU = "".join(
    (line if line[0] == "#" else line.replace(" ", "\t") + "\t_\t_") + "\n" for line in TREE.splitlines()
)


def from_tagged(text):
    words, tags = zip(*(token.split("/") for token in text.split()), strict=True)
    return CorpusStatistics(relations_from_tags([words], tags).counts(), [], 0, 0)


def test_the_quick_tagger_gives_nltks_tags(nltk_data, toy):
    words = (toy / "corpus.txt").read_text().split() + ["1999", "12.5", "well-known", "Zyx", "-", "naïve"] * 9
    rng = random.Random(0)
    sentences = [rng.choices(words, k=rng.randint(0, 25)) for _ in range(150)]
    tagger = load_tagger()
    expected = [tag for tagged in PerceptronTagger().tag_sents(sentences) for _, tag in tagged]
    assert tagger.tag(sentences) == expected
    assert [tag for sentence in sentences for tag in tag_words(sentence)] == expected
    assert len(tagger.tag([])) == 0


def test_raw_and_tokenised_text_give_the_same_words():
    expected = [["The", "bar", "'s", "ice-cream", "melted", "."], ["We", "left", "."]]
    assert split_sentences("The bar’s ice-cream melted. We left.") == expected
    assert split_sentences("The bar &apos;s ice-cream melted .\nWe left .") == expected


def test_relations_from_tags():
    found = from_tagged("bars/NNS that/WDT serve/VBP red/JJ wines/NNS in/IN a/DT glass/NN")
    assert found.between("bar", ["serve", "in"], "wine").tolist() == [1, 0]
    assert found.between("wine", ["serve+ by"], "bar") == found.between("wine", ["in"], "glass") == 1
    assert found.count("n_that_vbz", "bar", "serve") == found.count("object", "wine", "serve") == 1
    assert found.count("form", "glass", NOUN_FORMS).tolist() == [0, 1, 0, 0]
    found = from_tagged("deaths/NNS were/VBD caused/VBN by/IN cancer/NN")
    assert found.count("n_vbn_by", "death", "cause") == found.between("death", ["cause+ by"], "cancer") == 1
    assert found.count("subject", ANY, ANY) == 0


def test_pmi():
    found = from_tagged("dogs/NNS bark/VBP ./. dogs/NNS bark/VBP ./. cats/NNS purr/VBP ./. dogs/NNS purr/VBP")
    assert found.pmi("subject", "dog", ["bark", "purr"], 1e-9) == pytest.approx(np.log([4 / 3, 2 / 3]))


def test_conllu_finds_relations_that_tags_cannot(nltk_data, tmp_path):
    (tmp_path / "parsed").write_text((CONLLU + "\n") * 5)
    text = io.BytesIO()
    found = collect_statistics([tmp_path / "parsed"], text, jobs=1, block_bytes=300)
    assert found.words == found.parsed_words == 80
    assert text.getvalue().startswith(b"bars that often serve wine were , of course , closed")
    assert found.count("n_vbn_by", "bar", "close") == found.count("n_that_vbz", "bar", "serve") == 5
    assert found.between("bar", ["serve"], "wine") == found.between("owner", ["of"], "pub") == 5
    assert found.count("near", "bar", ["close", "owner", "pub"]).tolist() == [60, 30, 20]  # by tree distance
    (tmp_path / "parsed").write_text((CONLLU + "\n") * 2 + CONLLU.replace("\t14\tdet", "\t41\tdet"))
    with pytest.raises(InputError, match="line 53: the head '41'"):
        collect_statistics([tmp_path / "parsed"], jobs=1, block_bytes=300)


def test_blocks_and_jobs_do_not_change_the_counts(nltk_data, toy):
    whole = collect_statistics([toy / "corpus.txt"], jobs=1)
    split = collect_statistics([toy / "corpus.txt"], jobs=2, block_bytes=200)
    assert whole.between("jacket", ["make+ of"], "denim") == 10
    assert np.array_equal(whole.counts.keys, split.counts.keys)
    assert np.array_equal(whole.counts.values, split.counts.values)
    assert whole.links == split.links


def test_phrases_get_kenlms_scores(trained):
    peer = pytest.importorskip("kenlm").Model(str(trained[1] / "lm.arpa"))
    nouns = ["bar", "beer", "door", "kitchen", "jacket", "denim", "zyx"]
    phrases = [
        " ".join(each) for each in itertools.product(nouns, ["of the", "made of", "that serves"], nouns)
    ]
    scores = trained[0].resources.language_model.score_phrases([phrase.split() for phrase in phrases])
    assert scores == pytest.approx([peer.score(phrase, bos=False, eos=False) for phrase in phrases], abs=1e-5)


def test_lin_similarity_equals_nltks(taxonomy):
    from nltk.corpus import wordnet, wordnet_ic

    from mtfeat.compounds.wordnet import FREQUENCIES

    content = wordnet_ic.ic(FREQUENCIES)
    for first, second in itertools.combinations(["wine", "beer", "bar", "shop", "tax", "london", "city"], 2):
        pairs = itertools.product(wordnet.synsets(first, "n")[:2], wordnet.synsets(second, "n")[:2])
        counted = [(a, b) for a, b in pairs if content["n"][a.offset()] and content["n"][b.offset()]]
        expected = max(a.lin_similarity(b, content) for a, b in counted)
        assert taxonomy.similarity(first, second, 2) == pytest.approx(expected, abs=1e-4), (first, second)


def test_checkpoints_give_the_same_counts_even_if_one_is_cut_off(nltk_data, toy, tmp_path):
    def collect(checkpoints):
        with (tmp_path / "text").open("wb") as text:
            found = collect_statistics([toy / "corpus.txt"], text, 1, 1000, checkpoints)
        counts = found.counts.keys.tolist(), found.counts.values.tolist()
        return counts, found.links, found.words, (tmp_path / "text").read_bytes()

    expected = collect(None)
    assert collect(tmp_path / "kept") == expected
    first, _, *_ = (tmp_path / "kept").iterdir()
    first.write_bytes(first.read_bytes()[:500])
    assert collect(tmp_path / "kept") == expected
