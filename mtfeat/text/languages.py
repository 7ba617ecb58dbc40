"""Language codes, and lowercasing and uppercasing that know Turkish's two kinds of I."""

from __future__ import annotations

import re

from mtfeat.errors import InputError

DOTTED_I = ("tr", "az")  # these pair İ with i, and I with ı


def base_language(tag: str) -> str:
    """Return a language tag without its region or script, and in two letters if it has such a code."""
    language = re.split("[-_]", tag)[0].lower()
    if not re.fullmatch("[a-z]{3}", language):
        return language
    from langcodes import standardize_tag

    # FLORES names one variety, such as cmn or arb, where tools know the macrolanguage: zh or ar.
    standard = standardize_tag(language, macro=True).partition("-")[0]
    return standard if len(standard) == 2 else language


def language_code(tag: str) -> str:
    """Return the language of a tag such as en, pt-BR or eng_Latn, and refuse anything that is no such tag."""
    if not re.fullmatch(r"[a-z]{2,3}(?:[-_][a-z0-9]{2,8})*", tag.lower()):
        raise InputError(f"'{tag}' is not a language code. Give one such as en, es or pt-BR.")
    return base_language(tag)


def lowercase(text: str, language: str) -> str:
    if language in DOTTED_I:
        text = text.replace("I\u0307", "i").replace("İ", "i").replace("I", "ı")
    return text.lower()


def uppercase(text: str, language: str) -> str:
    return (text.replace("i", "İ") if language in DOTTED_I else text).upper()
