import pytest

from mtfeat.errors import InputError
from mtfeat.text.token_form import RawTextGuard, TokenForm
from mtfeat.textio import read_lines


def check(form, lines):
    guard = RawTextGuard(form, "input")
    for number, line in enumerate(lines, 1):
        guard.check(line, number)


def test_an_odd_line_in_prepared_text_passes():
    check(TokenForm(True, True), ["the u.s. , etc.", "NUM of 3,000 NATO ships .", "ask Smith, or not ."])


@pytest.mark.parametrize("language", ["en", "es"])
def test_real_text_is_told_apart(data, language):
    prepared = read_lines(data / f"en-es/newstest2010.{language}")
    raw = read_lines(data / f"en-es/newstest2010.raw.{language}")
    assert TokenForm.of(prepared) == TokenForm(is_lowercased=True, is_tokenized=True)
    assert TokenForm.of(raw) == TokenForm(is_lowercased=False, is_tokenized=False)
    for start in range(0, len(prepared), 10):
        check(TokenForm(True, True), prepared[start : start + 10])
        with pytest.raises(InputError, match="mtfeat prepare"):
            check(TokenForm(True, True), raw[start : start + 10])
