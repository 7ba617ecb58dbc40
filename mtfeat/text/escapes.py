"""Moses's escapes for the characters that decoders treat as syntax."""

import re

_ENTITIES = {
    "&": "&amp;",  # first, since the other entities hold it
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
_CHARACTERS = {entity: character for character, entity in _ENTITIES.items()}
_ENTITY = re.compile("|".join(_CHARACTERS))


def escape(text: str) -> str:
    for character, entity in _ENTITIES.items():  # str.translate takes several times as long
        if character in text:
            text = text.replace(character, entity)
    return text


def unescape(text: str) -> str:
    return _ENTITY.sub(lambda match: _CHARACTERS[match[0]], text) if "&" in text else text
