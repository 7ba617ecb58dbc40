import pytest

from mtfeat.errors import InputError
from mtfeat.system.text_pipeline import TextPipeline
from mtfeat.text.glossary import Glossary
from mtfeat.text.prepare import Preparation

TERMS = {"dog": "can", "Dog": "Can", "dog food": "pienso", "US": "EE. UU.", "café": "bar", "京都": "Kioto"}


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Dog, DOG, dog's dogs hot-dog", ["Can", "can", "can"]),
        ("dog  food for us in the US", ["pienso", "EE. UU."]),
        ("a cafe\u0301 or cafe\u0301s", ["bar"]),
        ("東の京都で", ["Kioto"]),
        ("https://a.org/dog {dog}", ["https://a.org/dog", "{dog}"]),
    ],
)
def test_what_a_term_matches(line, wanted):
    pipeline = TextPipeline(Preparation("en"), "es", glossary=Glossary(TERMS))
    assert [span.text for span in pipeline.spans(line)] == wanted


def test_among_tokens_a_term_is_whole_tokens():
    pipeline = TextPipeline(glossary=Glossary({"amp": "x", "White House": "la casa blanca"}))
    line = "the white house &amp; amp@@ le"
    assert pipeline.text(pipeline.words(pipeline.tokens(line)), line) == "the la casa blanca &amp; amp@@ le"


def test_a_file_as_a_spreadsheet_saves_it(tmp_path):
    (tmp_path / "terms").write_bytes("\ufeffdog \t can\t\r\n\r\ndog\tcan\r\n".encode())
    assert list(Glossary(tmp_path / "terms").find("a dog", lambda _: True)) == [(2, 5, "can")]


@pytest.mark.parametrize("bad", ["cat gato", "cat\t", "\tgato", "cat\tgato\tnoun", "dog\tperro"])
def test_a_bad_line_is_named(write, bad):
    with pytest.raises(InputError, match="line 2"):
        Glossary(write("terms", ["dog\tcan", bad]))
