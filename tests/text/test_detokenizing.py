"""Text as people write it comes back from its tokens. The sentences are model-written."""

import pytest

from mtfeat.text.detokenizing import detokenize
from mtfeat.text.prepare import Preparation, line_preparer, restore_lines

WRITTEN = {
    "en": [
        "We meet at 10:30, or 9:15-9:45, on 03/04/2025: bring 2 pens.",
        "In 2009: 15 firms spent $5 on R&D, up 3% (+0.2 points) at 30°C.",
        'That is the end of it," the mayor said.',
        'The mayor said, "we have only begun.',
        'It is over."',
        'They called it "odd" and "new" at first.',
        '"We shall use the "old" road," she said.',
        "The players' union and the U.N.'s envoy met in the 'S' wing.",
        "The ferry—an old one—took 8–10 hours.",
        "Ask @anna at desk@example.org, or see https://example.org/news #ferry",
    ],
    "es": [
        "¿Cuesta 5 € al día en L'Escala o en McDonald's?",
        'El puerto —dijo ella— abre "mañana" a las 7:30.',
        'No hay más que decir", añadió.',
    ],
    "fr": ["Il a dit : « L'eau monte de 5 % à 10:30 ! »"],
    "de": ["Er sagte: „Das ist ‚neu‘ hier“, und zahlte 5 € dafür."],
    "ja": [
        "所在地：港町（北区）である。",
        "港 太郎（みなと たろう）はModel 3を　買った。",
        "橋は1600年(慶長5年)にOld Bridgeと呼ばれた。",
    ],
    "zh": ["他说：“船在10:30到（大概）。”"],
    "ko": ["배는 항구에 있다."],
}


@pytest.mark.parametrize(("language", "line"), [(code, line) for code in WRITTEN for line in WRITTEN[code]])
def test_a_line_comes_back(language, line):
    tokens = line_preparer(Preparation(language, normalize=False, lowercase=False))(line)
    assert list(restore_lines([tokens], language)) == [line]


@pytest.mark.parametrize("normalize", [True, False])
def test_spaces_are_tokens_only_in_raw_text_that_is_not_normalised(normalize):
    prepare = line_preparer(Preparation("ja", normalize=normalize))
    assert prepare("港 で 会う 。") == "港 で 会う 。"
    assert ("␣" in prepare("港 太郎が来た。")) != normalize


def test_the_hyphens_that_moses_split_are_joined():
    assert detokenize(["a", "well", "@-@", "kept", "road"], "en") == "a well-kept road"
