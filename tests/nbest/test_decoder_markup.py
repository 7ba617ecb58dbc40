import pytest

from mtfeat.nbest.decoder_markup import without_markup


@pytest.mark.parametrize(
    "marked",
    [
        "das Boot </s>",
        "<s> das Boot </s>",
        "</s><s>das Boot</s><pad><pad>",
        "<pad> das Boot</s>",
        "das Boot<|im_end|>",
        "</s>deu_Latn das Boot</s>",
        "__de__ das Boot",
        "__deu_Latn__ das Boot",
        ">>deu<< das Boot",
        "<2de> das Boot",
        "de_DE das Boot",
        "das Boot </s> [de_DE]",
        "das |0-0| Boot |1-2|",
        "das |0-0,wa=0-0 ,total=-1.5, LM0= -2 TM0= 1 2| Boot |1-1,wa=0-0 ,total=-1, LM0= -1|",
        "das Boot|UNK|UNK|UNK",
        "das|ART Boot|NN",
        "das Boot_OOV",
        "das Bo￭ ot",
        "das｟newline｠Boot",
        "das Boot ||| 0-0 1-1 ||| WordScores= -1 -2",
        "das Boot\t0-0 1-1",
    ],
)
def test_marks_are_removed(marked):
    assert [text.split() for text in without_markup([marked, "", marked])] == [
        ["das", "Boot"],
        [],
        ["das", "Boot"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Es endete |3-1| für sie.",
        "en_US ist voreingestellt.",
        "Die Sprache ist de_DE",
        "__init__ läuft zuerst.",
        "Statt <s>10 Euro</s>",
        "<s>10 Euro</s> 5 Euro",
        "Das <unk> ist rot.",
        "Start|Stopp",
    ],
)
def test_text_that_looks_like_a_mark_stays(text):
    texts = [text, "Das Boot ist rot.", "Wir essen Brot."]
    assert without_markup(texts) == texts


def test_an_end_token_goes_even_if_most_hypotheses_were_cut_off_before_it():
    assert without_markup(["a</s>", "b", "c"]) == ["a", "b", "c"]
