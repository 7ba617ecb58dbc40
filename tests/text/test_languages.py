import pytest

from mtfeat.text.languages import language_code
from mtfeat.text.parallel_files import iter_parallel
from mtfeat.text.prepare import Preparation, line_preparer, restore_lines


@pytest.mark.parametrize(
    ("tag", "code"),
    {"eng_Latn": "en", "ger": "de", "cmn_Hant": "zh", "arb_Arab": "ar", "pt-BR": "pt", "yue": "yue"}.items(),
)
def test_a_code_has_two_letters_if_it_can(tag, code):
    assert language_code(tag) == code


def test_a_three_letter_code_gets_its_languages_tokeniser():
    assert line_preparer(Preparation("eng_Latn"))("It isn't.") == "it isn &apos;t ."


def test_a_table_may_name_its_languages_in_other_codes(write):
    path = write("pairs.jsonl", ['{"translation": {"deu_Latn": "Haus", "eng_Latn": "house"}}'])
    assert list(iter_parallel([path, path], ["en", "de"])) == [("house", "Haus")]


@pytest.mark.parametrize(
    ("language", "line"), [("khm", "ខ្ញុំទៅផ្ទះ។"), ("mya", "ကျွန်တော် သွားတယ်။"), ("bod", "ང་བོད་པ་ཡིན། ཁྱེད་རང་།")]
)
def test_the_marks_of_other_scripts_are_joined_again(language, line):
    tokens = line_preparer(Preparation(language))(line)
    assert tokens != line
    assert list(restore_lines([tokens], language)) == [line]
