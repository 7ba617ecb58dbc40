import random
import subprocess

import numpy as np
import pytest

from mtfeat.rules.column import Level, Values, splice
from mtfeat.rules.convert_rules import ToCdec, ToMoses
from mtfeat.rules.rule import Gap, Rule
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block, Layout, TableFormat, detect_layout

CDEC, PHRASE, CHART = Layout(), Layout(TableFormat.MOSES_PHRASE, 2), Layout(TableFormat.MOSES_CHART, 2)
ADDED = Values(Level.SIDE, ["@"], np.zeros((1, 1)))

CDEC_SOUND = [
    "[X] ||| a",
    "[X] ||| a ||| b ||| ||| |||",
    "[X] ||| [ ] [X][X] x|||y | |||| = ||| [X] [sic] [0] [100] [a,b] [1]x x[1] ||| F=1",
    "[X] ||| [X] a [Y,2] ||| [2] [X,1] ||| A=1e-05;B=1E+3\tC=+2 D=5. E=-0 0.5 ||| 1-99",
    "[X] ||| a |||  ||| F=1 ||| 10-11 0-0",
]
CDEC_FATAL = {
    "[X] ||| [sic] ||| [sic] ||| F=1": r"'\[sic\]'.*&#91;",
    "[X] ||| a ||| [1] ||| F=1": "no source nonterminal",
    "[X] ||| [X,2] a [X,1] ||| [1] [2] ||| F=1": "out of order",
    "[X] ||| [X] a [X] ||| [1] [1] ||| F=1": "twice",
    "[X] ||| [X] a ||| [Y,1] ||| F=1": "another label",
    "[X] ||| a ||| b ||| F=1 ||| 0-0 G=1": "alignment.*'G=1'",
    "[X] ||| a ||| b ||| F=1 ||| 0-0 ||| G=1": "field 6",
    "[X] ||| a ||| b ||| F=1 ||| ||| ||| x": "six fields",
    "# a comment": "comments",
    **{
        f"[X] ||| a ||| b ||| F={v}": "field 4"
        for v in (".5", "-.5", "nan", "inf", "0x10", "1,5", "True", "")
    },
}
OTHER_FAULTS = [
    (CDEC, "[X] ||| a ||| b ||| F=1e999", True, "finite"),
    (CDEC, "[X] ||| a ||| b ||| F=1-2", True, "'F=1-2'"),
    (CDEC, "[X]|||a|||b|||F=1", True, "spaces round"),
    (CDEC, "[X] ||| a ||| " + "b " * 201, True, "200 symbols"),
    (CDEC, "[X] ||| a ||| b ||| " + "1 " * 101, True, "first 100"),
    (CDEC, "[X] ||| a ||| b ||| F=1 F=2", False, "twice"),
    (CDEC, " [X] ||| a ||| b ||| F=1", False, "starts with a space"),
    (CDEC, "[X] ||| ||| b ||| F=1", False, "empty"),
    (CDEC, "", False, "blank"),
    (PHRASE, "haus ||| house ||| 0.5 --", True, r"score 2 \(in field 3\) is '--'"),
    (PHRASE, "a ||| b ||| nan 1", True, "score 1"),
    (PHRASE, "a|||b ||| c ||| 1 1", True, "&#124;"),
    (PHRASE, "a ||| b", True, "cannot read"),
    (PHRASE, "a [sic] b ||| c ||| 1 1", True, "&#91;"),
    (PHRASE, "a ||| b ||| 1 1 ||| ||| ||| comp=2", True, "without '='"),
    (PHRASE, "a [sic] ||| c ||| 1 1", False, "label"),
    (PHRASE, "preis | menge ||| c ||| 1 1", False, "&#124;"),
    (PHRASE, "a ||| b ||| 0 1", False, "-100"),
    (PHRASE, "a ||| b ||| 1 -0.2", True, "'-0.2' is negative.*write exp"),
    (PHRASE, "a ||| b ||| 1 1e39", False, "inf"),
    (PHRASE, "a ||| b ||| 1 1 ||| ||| comp 2", False, "field 6"),
    (PHRASE, "a ||| b ||| 1 1 ||| ||| ||| ||| {{Foo 1}}", False, "'Foo'"),
    (CHART, "a ||| b ||| 1 1", True, "label"),
    (CHART, "a [X][X] [X] ||| [X][X] b [X] ||| 1 1 ||| 0-1", True, "pair"),
]


def scan(line, layout):
    return Block(f"{line}\n".encode(), layout, "table")


@pytest.mark.parametrize(
    ("layout", "line"),
    [
        *((CDEC, line) for line in CDEC_SOUND),
        (PHRASE, "[ # ]|||b|||.5 1E-05"),
        (PHRASE, "a [X] ||| [X] ||| 5. +2 ||| ||| 1 1 ||| s -1 ||| {{Counts 1 2}}"),
        (CHART, "a [X][NP] [X] ||| [X][NP] b [S] ||| 1 1 ||| 1-0"),
    ],
)
def test_sound_lines_pass(layout, line):
    block = scan(line, layout)
    assert (block.problems, RuleList(block).text(0)) == ([], line)


@pytest.mark.parametrize(
    ("layout", "line", "fatal", "message"),
    [*((CDEC, k, True, v) for k, v in CDEC_FATAL.items()), *OTHER_FAULTS],
)
def test_faults_are_found(layout, line, fatal, message):
    (problem,) = scan(line, layout).problems
    assert problem.fatal == fatal
    with pytest.raises(Exception, match=f"table, line 1: .*{message}"):
        raise problem.error()


def test_the_real_cdec_agrees(program, tmp_path):
    (tmp_path / "weights").write_text("Glue 1\n")
    command = [program("cdec"), "-f", "scfg", "-g", "grammar", "-w", "weights"]
    for line in [*CDEC_SOUND, *CDEC_FATAL]:
        (tmp_path / "grammar").write_text(line + "\n")
        result = subprocess.run(command, cwd=tmp_path, input=b"a\n", capture_output=True)
        assert (result.returncode == 0) == (line in CDEC_SOUND), line


def test_a_rule_reads_the_same_in_both_syntaxes():
    cdec = Rule("[X] ||| [X] a&amp;b [X] ||| [2] c [1] ||| 0 F=-1 ||| 1-1", TableFormat.CDEC)
    text = "[X][X] a&amp;b [X][X] [X] ||| [X][X] c [X][X] [X] ||| 1 ||| 0-2 1-1 2-0 ||| ||| F -1"
    for rule in (cdec, Rule(text, TableFormat.MOSES_CHART)):
        assert (rule.label, rule.source.words, rule.target.symbols) == ("X", ["a&b"], (Gap(2), "c", Gap(1)))
        assert (rule.alignment, rule.scores) == ([(1, 1)], {"PhraseModel_0": 0, "F": -1})


@pytest.mark.parametrize(
    ("line", "layout"),
    [
        ("\n[X] ||| a ||| b", CDEC),
        ("[ ||| b ||| 1 1", PHRASE),
        ("[X][X] a [X] ||| [X][X] [X] ||| 1 1 ||| 0-0", CHART),
        ("a|N ||| b ||| 1", Layout(TableFormat.MOSES_PHRASE, 1, source_factors=True)),
    ],
)
def test_the_format_is_told_from_the_content(line, layout):
    assert detect_layout(line.encode()) == layout


def test_whatever_passes_the_scanner_can_be_parsed_and_converted():
    rng, passed = random.Random(0), 0
    seeds = [(CDEC, CDEC_SOUND[3]), (PHRASE, "a b ||| c ||| 1 .5 ||| 0-0 ||| 1 ||| s 2 |||")]
    seeds.append((CHART, "[X][X] a [X][Y] [X] ||| [X][Y] [X][X] b [X] ||| 1 2 ||| 0-1 1-2 2-0"))
    for _ in range(20_000):
        layout, line = rng.choice(seeds)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(line))
            line = (
                line[:at]
                + rng.choice([*"[],|=;-.e019 \té\u00a0", "", " ||| ", "[X]", "]["])
                + line[at + rng.randint(0, 3) :]
            )
        block = scan(line, layout)
        if len(block):
            passed += 1
            assert (
                splice(RuleList(block), [ADDED])
                .decode()
                .replace(" |||", "")
                .replace(" @=0", "")
                .replace(" 1", "")
                == line.replace(" |||", "").replace(" 1", "") + "\n"
            )
            rule = Rule(line, layout.format)
            assert sorted(rule.target.gaps) == rule.source.gaps, line
            rewrite, other = (ToCdec(), CDEC) if layout.format.is_moses else (ToMoses(["A", "B"]), CHART)
            assert len(Block(rewrite(block)[0], other, "")) == 1, line
            again = Rule(RuleList(block).write().decode()[:-1], layout.format)  # as a store gives it back
            assert (again.source, again.target, again.label) == (rule.source, rule.target, rule.label), line
            assert (sorted(again.alignment), again.scores) == (
                sorted(rule.alignment),
                pytest.approx(rule.scores),
            )
    assert passed > 2000


def test_numbers_are_read_to_the_last_bit():
    generator = random.Random(0)

    def digits(fewest, most):
        return "".join(generator.choices("0123456789", k=generator.randint(fewest, most)))

    numbers = []
    for _ in range(5000):
        sign = generator.choice(["", "", "-", "+"])
        fraction = generator.choice(["", "." + digits(0, 17)])
        exponent = generator.choice(["", "", "e-" + digits(1, 2), "E-0" + digits(1, 2), "e+" + digits(2, 2)])
        numbers.append(sign + digits(1, 9) + fraction + exponent)
        numbers.append(digits(1, 1) + generator.choice(["", "." + digits(0, 9)]) + exponent)
    endings = generator.choices(["", " ", ";G=1", " ||| 0-0", " Another=1 ||| 0-0"], k=len(numbers))
    text = "".join(map("[X] ||| a ||| b ||| F={}{}\n".format, numbers, endings))
    values = RuleList(Block(text.encode(), Layout(), "numbers")).native.scores("F")
    assert values.tobytes() == np.array([float(number) for number in numbers]).tobytes()


def test_a_line_reads_the_same_after_a_like_one_as_by_itself():
    generator = random.Random(0)
    words = [
        "p",
        "é",
        "ñandú",
        "8_letter",
        "9_letters",
        "fifteen_letters",
        "sixteen_letters_",
        "x" * 40,
        "[sic]",
    ]
    damage = [
        " ",
        "\t",
        "|",
        " |||",
        "[1]",
        " [3]",
        " [Y,1]",
        " [X,1]",
        "\x01",
        "=",
        ";",
        "-",
        "7",
        " 10-2",
        " H=1",
    ]

    def line(arity):
        nonterminals = [generator.choice([f"[{n}]", f"[X,{n}]"]) for n in range(1, arity + 1)]
        target = generator.sample(words, generator.randint(0, 3)) + nonterminals
        generator.shuffle(target)
        source = ["a", "a [X,1]", "[X,1] a [X,2]"][arity]
        features = f"F={generator.uniform(-1, 12):.{generator.randint(0, 9)}f} G={generator.randint(0, 1)}"
        text = f"[X] ||| {source} ||| {' '.join(target)} ||| {features} |||{' 0-0' * generator.randint(0, 3)}"
        if generator.random() < 0.3:
            at = generator.randint(text.index(source), len(text))
            text = text[:at] + generator.choice(damage) + text[at + generator.randint(0, 1) :]
        return text

    def read(lines, first_line):
        block = Block("".join(f"{text}\n" for text in lines).encode(), CDEC, "grammar", first_line)
        rules = RuleList(block)
        added = Values(Level.SIDE, ["@"], np.ones((len(rules.sources), 1)))
        return [
            *(
                (problem.line, problem.message)
                for problem in block.problems
                if "is empty" not in problem.message
            ),
            *((block.line_number(rule), rules.text(rule)) for rule in range(len(rules))),
            *((0, text) for text in splice(rules, [added]).decode().split("\n") if text),
        ]

    for _ in range(150):
        lines = [line(arity) for arity in range(3) for _ in range(8)]
        alone = [each for number, text in enumerate(lines, 1) for each in read([text], number)]
        assert sorted(read(lines, 1)) == sorted(alone)
