import shutil
from itertools import pairwise

import pytest
from typer.testing import CliRunner

from mtfeat.cli.commands import build_app
from mtfeat.report import tables, write_report
from mtfeat.report.details import (
    AlignedPart,
    Change,
    Contribution,
    Decision,
    Details,
    Kept,
    Phrase,
    ShownFeature,
    SourceSentence,
    UsedRule,
)
from mtfeat.significance.compare import compare
from mtfeat.significance.settings import CompareSettings
from mtfeat.significance.test_sets import pool
from mtfeat.textio import write_lines
from mtfeat.tuning.diagnostics import Diagnosis

SCRIPT = "</script><script>window.ran = 1</script> <!-- <img src=x onerror=window.ran=1>"
NAME = '<script>window.ran = 1</script>"a_long_name_' + "with_no_spaces_" * 4
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Source, reference, baseline, system.
ROWS = [
    ("cut the red tape", "reduce la burocracia ya", "reduce la cinta roja ya", "reduce la burocracia ya"),
    ("the old town hall", "el viejo ayuntamiento aquí", "el viejo ayuntamiento aquí", "aquí el viejo salón"),
    (SCRIPT, SCRIPT, SCRIPT, f"{SCRIPT} y"),
    ("we don &apos;t want war", *["un año sin guerra"] * 3),
    ("warner citizens do n&apos;t", *["ciudadanos , ano"] * 3),
    ("「 京都 」 に 行く ( 寺 )", *["a kioto"] * 3),
    *[(f"line {number}", *[f"la línea número {number}"] * 3) for number in range(19)],
]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The source, the reference, the baseline's output and the system's."""
    folder = tmp_path_factory.mktemp("report")
    for name, lines in zip("xrbs", zip(*ROWS, strict=True), strict=True):
        write_lines(folder / name, lines)
    return [folder / name for name in "xrbs"]


@pytest.fixture(scope="module")
def sets(files):
    _, reference, baseline, system = files
    systems = {"base": [baseline], NAME: [system], "copy": [baseline]}
    settings = CompareSettings(trials=99)
    test, other = (compare(systems, [each], settings, jobs=1) for each in (reference, system))
    return {"test": test, "other": other, "both": pool([test, other])}


@pytest.fixture(scope="module")
def report(files, sets):
    phrases = {0: [Phrase((2, 4), -2.0)], 2: [Phrase((0, 2), -1.0)]}
    literal = [UsedRule("red [1]", "[1] roja", -0.5), UsedRule("tape", "cinta")]
    idiom = [UsedRule("red tape", "burocracia", 1.0)]
    parts = [
        AlignedPart(0, "cut the [1]", "reduce la [1]", "reduce la [1]"),
        AlignedPart(1, "red tape", "cinta roja", "burocracia", literal, idiom, {"Idiom": 1.5, "F0": -0.1}),
    ]
    contributions = [
        *(Contribution(f"F{n}", 1, 0, 0.1) for n in range(10)),
        Contribution("Idiom", -1, 2, 0.5),
    ]
    markup = [UsedRule(SCRIPT, SCRIPT, 1.0)]
    changes = {
        0: Change(parts, contributions, Decision("Idiom", 1.5, True, 1)),
        1: Change(parts, contributions, Decision("Idiom", 1.5, False, 1, (1, 0))),
        2: Change(
            [AlignedPart(0, SCRIPT, SCRIPT, "", markup, markup, {NAME: -2})],
            [Contribution(NAME, 1, 0, 2)],
            is_search_error=True,
        ),
    }
    use = Diagnosis(1, 0.5, 0.5, 1.0, None, {NAME: 1.0})
    feature = ShownFeature(SCRIPT, SCRIPT, {NAME: 1.0, "Idiom": 0.5}, {"Idiom": "1 on an idiom"}, use, 0.5)
    details = Details(
        changes={"test": {NAME: changes}},
        features={NAME: [feature]},
        sources={"test": [SourceSentence(row[0].split(), phrases.get(i, ())) for i, row in enumerate(ROWS)]},
        curves={NAME: [[1.0, 2.0]]},
        weights={NAME: [{NAME: 1.0}]},
        kept={NAME: Kept(1, 2)},
        source_language="ja",
        target_language="es",
        title=SCRIPT,
        settings=SCRIPT,
    )
    write_report(files[0].with_name("report.html"), sets, details)
    return files[0].with_name("report.html").as_uri()


@pytest.fixture(scope="module")
def tab():
    api = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None:
        pytest.skip("needs chromium on PATH")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"]).new_page()
        browser.close()


@pytest.fixture
def page(tab, report):
    """The report, which must ask for nothing else and raise no error."""
    requests, errors = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("pageerror", lambda error: errors.append(error))
    tab.goto(report)
    tab.select_option("#system", "1")
    yield tab
    assert (set(requests), errors) == ({report}, [])


def lines(page):
    return [int(text.split()[1]) for text in page.locator(".sentence .line").all_inner_texts()]


def test_search(page):
    for query, expected in [
        ("BUROCRACIA", [1]),
        ("aqui", [2]),
        ("town  hall", [2]),
        ("#25", [25]),
        (".*", []),
        ("año", [4]),
        ("ano", [4, 5]),
        ("war", [4]),
        ("Don’t", [4, 5]),
        ("「京都」に行く（寺）", [6]),
    ]:
        page.fill("#search", query)
        assert lines(page) == expected, query
    assert page.inner_text("#count").startswith("1 of 25")
    assert page.locator(".found").all_inner_texts() == [ROWS[5][0]]
    page.fill("#search", "la cinta")
    assert page.locator(".found").all_text_contents() == ["la ", "cinta"]
    page.click("[data-phrase='red tape']")
    assert lines(page) == [1]


def test_sorting_filtering_and_differences(page):
    assert lines(page) == [1, *range(4, 13)]
    marked = [
        page.locator(f".sentence:first-child dd {tag}").all_inner_texts() for tag in ("mark", "del", "ins")
    ]
    assert marked == [["red tape"], ["cinta roja"], ["burocracia"]]
    page.press("#more", "Enter")
    assert len(lines(page)) == 20
    assert page.inner_text(":focus .line") == "Line 13"
    page.select_option("#sort", "loss")
    page.select_option("#show", "changed")
    assert lines(page) == [2, 3, 1]
    moved = page.locator(".sentence:first-child dd")
    assert moved.locator(".moved").all_inner_texts() == ["aquí", "aquí"]
    assert moved.locator("ins").all_inner_texts() == ["salón"]
    page.select_option("#set", "1")
    assert page.inner_text("#count") == "3 of 25 sentences: 3 gained, 0 lost."
    page.select_option("#system", "2")
    assert lines(page) == []


def test_why(page):
    why = page.locator(".sentence:first-child .why")
    assert (
        why.inner_text()
        == "Why Idiom decided (+1.50): for “red tape” it prefers “burocracia” to “cinta roja”."
    )
    assert why.locator("summary bdi").evaluate_all("all => all.map(each => each.lang)") == ["ja", "es", "es"]
    why.locator("summary").first.click()
    assert "Idiom: 1 on an idiom. Without the new features" in why.inner_text()
    rows = why.locator(".rules tbody tr:visible")
    assert [" ".join(text.split()) for text in rows.locator("td").all_inner_texts()] == [
        "red tape",
        "cinta roja red [1] → [1] roja −0.50 tape → cinta",
        "burocracia +1.00",
        "Idiom +1.50 F0 −0.10",
    ]
    why.locator("input").check()
    assert rows.count() == 2
    cells = why.locator(".contributions td:is(:first-child, :last-child)").all_text_contents()
    assert [*cells[:2], *cells[-4:]] == ["Idiom", "+1.500", "3 more", "−0.300", "Total", "+0.500"]
    page.fill("#search", "#2")
    assert "prefers “red tape → burocracia” to “tape → cinta”" in page.inner_text(".why")
    page.fill("#search", "#3")
    assert "A search error" in page.inner_text(".why")
    assert page.locator(".rules bdi").all_text_contents() == [SCRIPT, SCRIPT, "∅"]


def test_the_list_agrees_with_the_menus_after_back(page):
    page.select_option("#sort", "loss")
    page.select_option("#set", "1")
    chosen = lines(page)
    page.goto("about:blank")
    page.go_back()
    assert (page.input_value("#sort"), lines(page)) == ("loss", chosen)


def test_copying_tables(page, sets):
    assert page.locator("#set option").all_inner_texts() == ["test", "other"]
    assert page.locator("#scores table").count() == 3
    page.click("text=Copy all sets as LaTeX")
    page.wait_for_selector("text=Copied as LaTeX.")
    assert page.evaluate("navigator.clipboard.readText()") == tables.latex_table(sets)
    page.evaluate("navigator.clipboard.writeText = undefined")  # as over plain HTTP
    page.locator("text=Copy as Markdown").last.click()
    page.wait_for_selector("text=Copied as Markdown.")
    assert page.evaluate("navigator.clipboard.readText()") == tables.markdown_table({"other": sets["other"]})

    page.evaluate("getSelection().selectAllChildren(document.querySelector('#scores table'))")
    page.keyboard.press("Control+c")
    rows = [row.split("\t") for row in page.evaluate("navigator.clipboard.readText()").strip().splitlines()]
    assert [row[0] for row in rows] == ["System", "base", NAME, "copy"]
    assert rows[2][rows[0].index("BLEU")] == f"{sets['both'].systems[1].bleu:.2f}"


def test_the_report_of_compare_with_a_ranking(tab, files, tmp_path):
    source, reference, baseline, system = files
    systems = [f"base={baseline}", f"new={system}", f"best={reference}"]
    options = ["--rank", "--metric", "bleu,chrf", "--trials", "99", "-j", "1", "--source", source]
    arguments = ["compare", *systems, "--ref", reference, *options, "--html", tmp_path / "report.html"]
    assert CliRunner().invoke(build_app(), list(map(str, arguments))).exit_code == 0
    tab.goto((tmp_path / "report.html").as_uri())
    scores, ranking = tab.locator("#scores table").all()
    assert scores.locator("thead th").all_text_contents()[-4:-1] == ["chrF", "chrF diff", "chrF p Holm"]
    assert ranking.locator("tbody th").first.inner_text() == "best"
    assert (tab.input_value("#system"), lines(tab)[0]) == ("2", 1)
    assert tab.locator(".why, #features, #tuning").count() == 0
    tab.click("text=Copy as LaTeX")
    tab.wait_for_selector("text=Copied as LaTeX.")
    assert tab.evaluate("navigator.clipboard.readText()").count(r"\begin{tabular}") == 2


def test_markup_stays_text(page):
    page.fill("#search", "<script>")
    assert page.locator(".sentence dd").all_inner_texts() == list(ROWS[2])
    assert NAME in page.inner_text("h1")
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 2, 0]


@pytest.mark.parametrize("width", [340, 1280])
def test_nothing_runs_off_the_side(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    links = page.locator("nav a").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert max(link["right"] for link in links) < width
    assert all(b["left"] - a["right"] > 12 or b["top"] > a["top"] for a, b in pairwise(links))
    assert min(cell.bounding_box()["width"] for cell in page.locator(".parts tbody td").all()) > 40
