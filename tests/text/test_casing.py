import pytest

from mtfeat.text.casing import Recaser, usual_forms
from mtfeat.text.languages import lowercase


@pytest.mark.parametrize(
    ("language", "seen", "wanted"),
    [
        (
            "es",
            "El tren va a Lima con el iPhone de la ONU .",
            "¿ Va el tren a Lima ? iPhone de la ONU . 3 tren",
        ),
        ("de", "Der Zug fährt und der Bus fährt .", "&quot; Der Bus fährt . &quot; Und der Zug ."),
        ("tr", "Bu ilk İzmir ve Isparta treni .", "İlk Isparta ve İzmir treni ."),
    ],
)
def test_lowercasing_is_undone(language, seen, wanted):
    recase = Recaser(usual_forms([seen.split()]), language)
    assert recase(lowercase(wanted, language).split()) == wanted.split()


def test_only_an_unknown_word_takes_its_case_from_the_source():
    recase = Recaser(["la", "red"], "es")
    assert recase(["la", "red", "mcneil"], ["Red", "McNeil"]) == ["La", "red", "McNeil"]
