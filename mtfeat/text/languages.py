"""Language codes, and case as each language has it."""

from __future__ import annotations

import re

from mtfeat.errors import InputError

DOTTED_I = ("tr", "az")  # these pair İ with i, and I with ı


def language_code(tag: str) -> str:
    """The language of a tag such as en, pt-BR or zh_Hans."""
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*", tag.lower())
    if match is None:
        raise InputError(f"'{tag}' is not a language code. Give one such as en, es or pt-BR.")
    return match[1]


def lowercase(text: str, language: str) -> str:
    if language in DOTTED_I:
        text = text.replace("I\u0307", "i").replace("İ", "i").replace("I", "ı")
    return text.lower()
