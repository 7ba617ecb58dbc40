import shutil

import pytest

from mtfeat.report import write_report
from mtfeat.report.details import (
    Change,
    Contribution,
    Details,
    Kept,
    Phrase,
    SetDiagnosis,
    SourceSentence,
    UsedRule,
)
from mtfeat.significance.compare import compare
from mtfeat.textio import write_lines
from mtfeat.tuning.diagnostics import Diagnosis

SCRIPT = "</script><script>window.ran = 1</script> <!-- <img src=x onerror=window.ran=1>"
NAME = '<script>window.ran = 1</script>"a_long_name_' + "with_no_spaces_" * 4
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Source, reference, baseline, system.
ROWS = [
    ("cut the red tape", "reduce la burocracia ya", "reduce la cinta roja ya", "reduce la burocracia ya"),
    ("the old town hall", "el viejo ayuntamiento aquí", "el viejo ayuntamiento aquí", "la vieja sala aquí"),
    (SCRIPT, SCRIPT, SCRIPT, f"{SCRIPT} y"),
    *[(f"line {number}", *[f"la línea número {number}"] * 3) for number in range(22)],
]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    source, *texts = zip(*ROWS, strict=True)
    reference, baseline, system = files = [folder / name for name in "rbs"]
    for path, lines in zip(files, texts, strict=True):
        write_lines(path, lines)
    phrases = {0: [Phrase((2, 4), -2.0)], 2: [Phrase((0, 2), -1.0)]}
    cut, markup = UsedRule(0, 0, "cut the [1]", "reduce la [1]", None), [UsedRule(0, 0, SCRIPT, SCRIPT, 1.0)]
    changes = {
        0: Change(
            [cut, UsedRule(2, 1, "red tape", "cinta roja", -0.5)],
            [cut, UsedRule(2, 1, "red tape", "burocracia", 1.0)],
            [Contribution("Idiom", -1, 2, 0.5), *(Contribution(f"F{n}", 1, 0, 0.1) for n in range(10))],
        ),
        2: Change(markup, markup, [Contribution(NAME, 1, 0, 2)]),
    }
    diagnosis = Diagnosis(1, 0.5, 0.5, 1.0, None, {NAME: 1.0})
    details = Details(
        changes={"test": {NAME: changes}},
        diagnoses={NAME: SetDiagnosis(20.0, 30.0, {SCRIPT: diagnosis}, {SCRIPT: 0.5})},
        sources={"test": [SourceSentence(text.split(), phrases.get(i, ())) for i, text in enumerate(source)]},
        curves={NAME: [[1.0, 2.0]]},
        weights={NAME: [{NAME: 1.0}]},
        kept={NAME: Kept(1, 2)},
        title=SCRIPT,
        settings=SCRIPT,
    )
    systems = {"base": [baseline], NAME: [system], "copy": [baseline]}
    sets = {"test": compare(systems, [reference]), "other": compare(systems, [system])}
    write_report(folder / "report.html", sets, details)
    return (folder / "report.html").as_uri()


@pytest.fixture(scope="module")
def tab():
    api = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None:
        pytest.skip("needs chromium on PATH")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser.new_context(offline=True).new_page()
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
    assert (requests, errors) == ([report], [])


def lines(page):
    return [int(text.split()[1]) for text in page.locator(".sentence .line").all_inner_texts()]


def test_search(page):
    for query, expected in [
        ("BUROCRACIA", [1]),
        ("aqui", [2]),
        ("town  hall", [2]),
        ("#25", [25]),
        (".*", []),
    ]:
        page.fill("#search", query)
        assert lines(page) == expected
    assert page.inner_text("#count").startswith("0 of 25")
    page.click("text=red tape")
    assert lines(page) == [1]


def test_sorting_filtering_and_differences(page):
    assert lines(page) == [1, *range(4, 13)]
    marked = [
        page.locator(f".sentence:first-child dd {tag}").all_inner_texts() for tag in ("mark", "del", "ins")
    ]
    assert marked == [["red tape"], ["cinta roja"], ["burocracia"]]
    page.click("#more")
    assert len(lines(page)) == 20
    page.select_option("#sort", "loss")
    page.select_option("#show", "changed")
    assert lines(page) == [2, 3, 1]
    page.select_option("#set", "1")
    assert page.inner_text("#count") == "3 of 25 sentences: 3 gained, 0 lost."
    page.select_option("#system", "2")
    assert lines(page) == []


def test_derivations_and_contributions(page):
    why = page.locator(".sentence:first-child .why")
    assert why.inner_text() == "Why Idiom +1.500, F0 −0.100, F1 −0.100"
    why.locator("summary").click()
    tinted = [why.locator(tag).all_inner_texts() for tag in ("del", "ins")]
    assert tinted == [["red tape", "cinta roja"], ["red tape", "burocracia"]]
    last = [row.split("\t") for row in why.locator(".contributions tr").all_inner_texts()[-2:]]
    assert [(row[0], row[-1]) for row in last] == [("3 more", "−0.300"), ("Total", "+0.500")]
    page.fill("#search", "#3")
    page.click(".why summary")
    assert "which its search did not find" in page.inner_text(".why")
    assert page.locator(".rules bdi").all_inner_texts() == [SCRIPT] * 4


def test_markup_stays_text(page):
    page.fill("#search", "<script>")
    assert page.locator(".sentence dd").all_inner_texts() == list(ROWS[2])
    assert NAME in page.inner_text("h1")
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 2, 0]


@pytest.mark.parametrize("width", [340, 1280])
def test_nothing_runs_off_the_side(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.click(".why summary")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert min(cell.bounding_box()["width"] for cell in page.locator(".parts tbody td").all()) > 40
