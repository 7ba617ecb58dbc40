import gzip
import itertools
import random
from collections import Counter, defaultdict
from math import log10

import pytest

from mtfeat.config.segments import Segment, read_segments
from mtfeat.corpus import rule_extractor
from mtfeat.corpus.extract import ExtractionSettings, extract_grammars
from mtfeat.corpus.index import CorpusIndex
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError


def placements(symbols, words, span):
    """The positions of a source side's words, for each way that it covers at most `span` words."""

    def walk(index, at, stop):
        if index == len(symbols):
            yield ()
        elif symbols[index].startswith("[X,"):
            for end in range(at + 1, stop + 1):
                yield from walk(index + 1, end, stop)
        elif at < stop and words[at] == symbols[index]:
            yield from ((at, *rest) for rest in walk(index + 1, at + 1, stop))

    return {found for start in range(len(words)) for found in walk(0, start, min(len(words), start + span))}


def tight_pairs(length, links, span):
    pairs = {}
    for begin, end in itertools.combinations(range(length + 1), 2):
        inside = [j for i, j in links if begin <= i < end]
        if {begin, end - 1} <= {i for i, _ in links}:
            low, high = min(inside), max(inside) + 1
            if max(end - begin, high - low) <= span and all(
                begin <= i < end for i, j in links if low <= j < high
            ):
                pairs[begin, end] = low, high
    return pairs


def spell(words, whole, holes):
    symbols = list(words[: whole[1]])
    for number, (begin, end) in enumerate(holes, 1):
        symbols[begin:end] = [f"[X,{number}]"] + [None] * (end - begin - 1)
    return " ".join(filter(None, symbols[whole[0] :]))


def rules_by_definition(corpus, settings):
    """{source: Counter of targets}, from every tight pair less up to two smaller ones."""
    rules = defaultdict(Counter)
    for source, target, links in corpus:
        pairs, seen = tight_pairs(len(source), links, settings.max_span), set()
        for whole in sorted(pairs, key=lambda span: span[1] - span[0]):
            inner = [span for span in pairs if whole[0] <= span[0] and span[1] <= whole[1]]
            doubles = [(a, b) for a in inner for b in inner if a[1] < b[0]]
            for holes in [()] if settings.phrase_only else [(), *zip(inner), *doubles]:
                kept = tuple(i for i in range(*whole) if not any(a <= i < b for a, b in holes))
                side = spell(source, whole, holes)
                fits = len(side.split()) <= settings.max_symbols and any(i in kept for i, _ in links)
                if fits and (side, kept) not in seen:
                    seen.add((side, kept))
                    rules[side][spell(target, pairs[whole], [pairs[hole] for hole in holes])] += 1
    return rules


def lexical_cost(words, others, counts):
    def probability(word, other):
        return counts[word, other] / max(1, sum(n for (_, key), n in counts.items() if key == other))

    best = [max(probability(word, other) for other in [*others, None]) for word in words]
    return sum(-log10(p) if p else 99 for p in best)


def grammar_by_definition(corpus, sentence, settings):
    counts = Counter()
    for source, target, links in corpus:
        counts.update((source[i], target[j]) for i, j in links)
        counts.update((word, None) for i, word in enumerate(source) if all(i != a for a, _ in links))
        counts.update((None, word) for j, word in enumerate(target) if all(j != b for _, b in links))
    mirrored = Counter({(e, f): n for (f, e), n in counts.items()})
    grammar = {}
    for side, targets in rules_by_definition(corpus, settings).items():
        symbols = side.split()
        if not placements(symbols, sentence, settings.max_span):
            continue
        own = [index for index, symbol in enumerate(symbols) if symbol[0] != "["]
        core = symbols[own[0] : own[-1] + 1]
        n = sum(len(placements(core, source, settings.max_span)) for source, _, _ in corpus)
        for target, c in targets.items():
            f, e = ([word for word in text.split() if word[0] != "["] for text in (side, target))
            costs = lexical_cost(f, e, counts), lexical_cost(e, f, mirrored)
            grammar[side, target] = [
                -log10(c / n),
                log10(1 + n),
                log10(1 + c),
                *costs,
                targets.total() == 1,
                c == 1,
            ]
    return grammar


@pytest.fixture
def files(write):
    def files(*pairs):
        return [
            write(name, lines)
            for name, lines in zip(("f", "e", "links"), zip(*pairs, strict=True), strict=True)
        ]

    return files


@pytest.mark.parametrize("seed", range(12))
def test_equals_the_definition_on_random_corpora(files, write, tmp_path, read_grammar, seed):
    draw = random.Random(seed)
    settings = ExtractionSettings(0, draw.choice([4, 6, 15, 30]), draw.choice([3, 5, 7]), seed == 0)
    corpus = []
    for _ in range(20):
        source, target = draw.choices("abc", k=draw.randint(1, 9)), draw.choices("uvwx", k=draw.randint(1, 9))
        near = [(i, i + draw.choice([0, 0, 0, 0, 1, -1])) for i in range(len(source)) if draw.random() < 0.85]
        corpus.append((source, target, {(i, j) for i, j in near if 0 <= j < len(target)}))
    paths = files(*((" ".join(f), " ".join(e), " ".join(f"{i}-{j}" for i, j in a)) for f, e, a in corpus))
    sentences = [draw.choices("abcz", [3, 3, 3, 1], k=length) for length in (9, 5)]
    extract_grammars(*paths, [(write("in", map(" ".join, sentences)), tmp_path / "out")], settings)
    for index, sentence in enumerate(sentences):
        expected = grammar_by_definition(corpus, sentence, settings)
        found = read_grammar(tmp_path / "out" / f"grammar.{index}.gz")
        assert expected and found.keys() == expected.keys()
        for rule, (values, _) in found.items():
            assert list(values.values()) == pytest.approx(list(map(float, expected[rule])), abs=1e-4), rule


def test_equals_cdec_without_sampling(golden, tmp_path, read_grammar):
    folder = golden / "cdec-extract"
    corpus = [folder / f"corpus.{name}.gz" for name in ("en", "es", "align")]
    extract_grammars(*corpus, [(folder / "input.en", tmp_path / "out")], ExtractionSettings(samples=0))
    total = 0
    for index, line in enumerate((folder / "input.en").read_text().splitlines()):
        ours = read_grammar(tmp_path / "out" / f"grammar.{index}.gz")
        theirs = read_grammar(folder / "grammars" / f"grammar.{index}.gz")
        usable = {side for side in {side for side, _ in theirs} if placements(side.split(), line.split(), 15)}
        assert ours.keys() == {rule for rule in theirs if rule[0] in usable}
        for rule, (values, links) in ours.items():
            assert list(values) == list(theirs[rule][0]) and links == theirs[rule][1]
            assert all(abs(value - theirs[rule][0][name]) < 1e-4 for name, value in values.items())
        total += len(ours)
    assert total > 10_000


@pytest.mark.parametrize("span", [4, 6, 8])
def test_the_counts_that_features_get_equal_the_definition(files, span):
    draw, pairs, settings = random.Random(span), [], ExtractionSettings(samples=0, max_span=span)
    for _ in range(25):
        source = draw.choices("abc", k=draw.randint(1, 9))
        order = sorted(range(len(source)), key=lambda at: at + 2.5 * draw.random())
        target = [draw.choice([source[at].upper(), "D"]) for at in order]
        pairs.append((source, target, {(i, j) for j, i in enumerate(order) if draw.random() < 0.9}))
    paths = files(*((" ".join(f), " ".join(e), " ".join(f"{i}-{j}" for i, j in a)) for f, e, a in pairs))
    corpus, rules = TrainingCorpus(*paths, settings), rules_by_definition(pairs, settings)

    def occurrences(phrase, side):
        symbols = phrase.split()
        words = [at for at, symbol in enumerate(symbols) if "[" not in symbol]
        return sum(len(placements(symbols[words[0] : words[-1] + 1], pair[side], span)) for pair in pairs)

    assert sum("[X,2]" in source for source in rules) > 10
    for source, targets in rules.items():
        assert corpus.count(source) == occurrences(source, 0)
        for target, count in targets.items():
            assert corpus.count(source, target) == count
        assert corpus.count(target=target) == occurrences(target, 1)
    assert corpus.count("a", "new") == corpus.count("new [X,1] a") == corpus.count("[X,1]") == 0
    assert (
        corpus.count("a [X,1] [X,2] b", "A [X,1] [X,2] B") == corpus.count("a " * 40) == corpus.count("") == 0
    )


def test_samples_are_evenly_spaced(files, write, tmp_path, read_grammar):
    paths = files(*[(f"a w{index}", "x" if index < 75 else "y", "0-0") for index in range(100)])
    extract_grammars(*paths, [(write("in", ["a"]), tmp_path / "out")], ExtractionSettings(samples=20))
    rules = read_grammar(tmp_path / "out" / "grammar.0.gz")
    assert {rule: round(10 ** values["CountEF"] - 1) for rule, (values, _) in rules.items()} == {
        ("a", "x"): 15,
        ("a", "y"): 5,
    }
    assert rules["a", "x"][0]["SampleCountF"] == pytest.approx(log10(21), abs=1e-4)


@pytest.mark.parametrize("span", [15, 18])
def test_samples_with_nonterminals_are_evenly_spaced_in_suffix_order(
    files, write, tmp_path, read_grammar, span
):
    draw = random.Random(span)
    # The words are numbered as they first occur, so alphabetical order is the suffix array's.
    corpus = [list("abcd"), *(draw.choices("abcd", [4, 4, 1, 2], k=draw.randint(1, 30)) for _ in range(300))]
    pairs = []
    for number, words in enumerate(corpus):
        target = [f"{word}{number}.{at}" for at, word in enumerate(words)]  # tells where a sample is from
        pairs.append((" ".join(words), " ".join(target), " ".join(f"{i}-{i}" for i in range(len(words)))))
    settings = ExtractionSettings(samples=7, max_span=span)
    extract_grammars(*files(*pairs), [(write("in", ["a b z b z c", "c z c"]), tmp_path / "out")], settings)
    rules = [rule for number in (0, 1) for rule in read_grammar(tmp_path / "out" / f"grammar.{number}.gz")]

    lines = ["".join(words) + " " for words in corpus]
    for side in ["a b", "a [X,1] b", "a b [X,1] c", "a [X,1] b [X,2] c", "c [X,1] c"]:
        matches = sorted(
            ("".join(lines[number : number + 33])[found[0] :][:64], number, found)
            for number, words in enumerate(corpus)
            for found in placements(side.split(), words, span)
        )
        expected = set()
        for index in range(7):
            _, number, found = matches[int(index * len(matches) / 7 + 0.5)]
            expected.add(tuple(f"{corpus[number][at]}{number}.{at}" for at in found))
        targets = [target.split() for source, target in rules if source == side]
        assert {tuple(word for word in target if word[0] != "[") for target in targets} == expected


def test_grammars_are_grouped_and_depend_on_neither_batch_nor_jobs(example, write, tmp_path, monkeypatch):
    corpus = [example / f"train.{name}" for name in ("en", "es", "align")]
    text = write("in", (example / "dev.en").read_text().splitlines()[:12])
    monkeypatch.setattr(rule_extractor, "_PIECE_SIDES", 7)
    extract_grammars(*corpus, [(text, tmp_path / "together")], jobs=2)
    monkeypatch.setattr(rule_extractor, "_BATCH_WORDS", 1)
    monkeypatch.setattr(rule_extractor, "_PIECE_SIDES", 100_000)
    extract_grammars(*corpus, [(text, tmp_path / "apart")], jobs=1)
    for index in range(12):
        one, two = (
            gzip.decompress((tmp_path / n / f"grammar.{index}.gz").read_bytes())
            for n in ("together", "apart")
        )
        assert one == two
        runs = [side for side, _ in itertools.groupby(line.split(b" ||| ")[1] for line in one.splitlines())]
        assert len(runs) == len(set(runs)) > 20


def test_the_command_serves_several_inputs_and_keeps_lines_aligned(cli, files, write, tmp_path, read_grammar):
    source, target, links = files(("a b", "x y", "0-1 1-0"), ("", "z", ""))
    first, second = write("dev", ["a b ||| y x", ""]), write("test", ["b"])
    corpus = ["--source", source, "--target", target, "--alignment", links]
    result = cli("extract", *corpus, "-i", first, "-o", tmp_path / "d é", "-i", second, "-o", tmp_path / "t")
    assert "f, line 2: the line is empty" in result.stderr
    segments = read_segments(tmp_path / "d é" / "input.sgm")
    assert (segments[0].text, segments[0].trailer) == ("a b", " ||| y x")
    grammars = [read_grammar(segment.grammars[0]) for segment in segments]
    assert grammars[0]["a [X,1]", "[X,1] y"][1] == "0-1" and grammars[1:] == [{}]
    assert read_grammar(tmp_path / "t" / "grammar.0.gz").keys() == {("b", "x")}


def test_an_overlong_line_is_refused_in_a_file_and_gets_no_rules_in_a_stream(files, write, tmp_path, caplog):
    paths = files(("a", "x", "0-0"))
    lines = ["a", "a " * 1001]
    with pytest.raises(InputError, match=r"in, line 2: the line has over 1,000 words. Split it"):
        extract_grammars(*paths, [(write("in", lines), tmp_path / "out")])
    segments = [Segment(number, line) for number, line in enumerate(lines)]
    short, long = rule_extractor.Extractor(CorpusIndex(paths, 15), ExtractionSettings()).grammars(segments)
    assert short.text.startswith(b"[X] ||| a ||| x") and not long.text
    assert "sentence 2" in caplog.text


def test_words_that_are_rule_syntax_are_left_out(files, write, tmp_path, read_grammar, caplog):
    paths = files(("a", "x", "0-0"), ("a [sic] [", "[1] y [sic]", "0-0 1-1 2-2"), ("a", "|||", "0-0"))
    extract_grammars(*paths, [(write("in", ["a [sic] ["]), tmp_path / "out")])
    rules = read_grammar(tmp_path / "out" / "grammar.0.gz")
    assert rules.keys() == {("a", "x"), ("[", "[sic]"), ("[X,1] [", "[X,1] [sic]")}
    assert "f, line 2" in caplog.text and "2 lines" in caplog.text


@pytest.mark.parametrize(
    ("links", "message"),
    [
        (["0-0", "0-2"], "links, line 2: the alignment point 0-2 is outside a pair of 1 source and 2 target"),
        (["1-0", "0-0"], "links, line 1: the alignment point 1-0 is outside"),
        (["0-0", "0-1 0:1"], "links, line 2: '0:1' is not an alignment point"),
        (["0-é", "0-0"], "links, line 1: '0-é' is not an alignment point"),
        (["0-70000", "0-0"], "is not an alignment point"),
        (["0-0"], "links: has 1 lines, but .*f has 2"),
        (["", ""], "holds no alignment points"),
    ],
)
def test_a_bad_alignment_is_refused(write, tmp_path, links, message):
    corpus = write("f", ["a", "b"]), write("e", ["x", "y z"]), write("links", links)
    with pytest.raises(InputError, match=message):
        extract_grammars(*corpus, [(write("in", ["a"]), tmp_path / "out")])
    assert not (tmp_path / "out").exists()


def test_other_folders_are_not_overwritten(files, write, tmp_path):
    paths, text = files(("a", "x", "0-0")), write("in", ["a"])
    with pytest.raises(InputError, match="overwrite the input"):
        extract_grammars(*paths, [(text, tmp_path)])
    with pytest.raises(InputError, match="Give each its own"):
        extract_grammars(*paths, [(text, tmp_path / "out"), (text, tmp_path / "out")])


def test_a_sentence_at_a_time_gives_the_rules_of_one_batch(write):
    """The vocabulary is so large that words share the codes by which the corpus is scanned."""
    chance, words = random.Random(3), [f"w{rank}" for rank in range(1, 1500)]
    weights = list(itertools.accumulate(1 / rank**1.2 for rank in range(1, 1500)))
    texts = [chance.choices(words, cum_weights=weights, k=chance.randint(1, 25)) for _ in range(4040)]
    lines = [" ".join(text) for text in texts]
    links = [" ".join(f"{at}-{at}" for at in range(len(text))) for text in texts[40:]]
    targets = [" ".join(word + chance.choice("ab") for word in text) for text in texts[40:]]
    corpus = write("source", lines[40:]), write("target", targets), write("links", links)
    segments = [Segment(number, line) for number, line in enumerate(lines[:40])]
    settings = ExtractionSettings(samples=5)
    wanted = [
        piece.text
        for piece in rule_extractor.Extractor(CorpusIndex(corpus, 15, 1), settings).grammars(segments)
    ]
    extractor = rule_extractor.Extractor(CorpusIndex(corpus, 15, 2), settings)
    assert [piece.text for segment in segments for piece in extractor.grammars([segment])] == wanted
