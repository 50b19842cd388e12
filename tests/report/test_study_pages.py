import re

import msgspec
import pytest
from rich.panel import Panel

from nidsmap.formats import FORMAT, pretty_json
from nidsmap.report.html.page import page_html
from nidsmap.report.html.views import view_html
from nidsmap.report.layout import SYNTHETIC
from nidsmap.workflows.study_results import (
    Confusion,
    Curve,
    Estimate,
    Heading,
    HeatMap,
    StudyResult,
    StudyTable,
)
from tests.report.pages import read_page

MARKUP = "</style></svg><script>\"'&amp;[bold]"


def study(*tables, title="A study", synthetic=False):
    return StudyResult(
        format=FORMAT,
        study="made-up",
        title=title,
        created="2027-01-01",
        synthetic=synthetic,
        seed=0,
        row_budget=100,
        tables=list(tables),
        cells={},
        reused=[],
        warnings=[],
        versions={},
    )


def drawn(columns, rows, chart):
    return read_page(page_html(study(StudyTable("Drawn", columns, rows, chart=chart)), []))


def shade(cell):
    return float(re.findall(r"[\d.]+", cell.attributes.get("style", "0"))[-1])


def heights(line):
    """Of a drawn line's points, upwards."""
    path = line.all("path", "stroke")[0].attributes["d"]
    return [-float(y) for y in re.findall(r"[\d.]+ ([\d.]+)", path)]


def test_a_heat_map_shades_by_value_and_keeps_every_number():
    columns = [Heading("Rank", "d"), Heading("a", ".2f"), Heading("b", ".2f")]
    rows = [[4, 0.5, None], [800, 0.9, 0.7]]
    cells = drawn(columns, rows, HeatMap([1, 2])).section("Drawn").all("td")
    assert [cell.text for cell in cells] == ["4", "0.50", "-", "800", "0.90", "0.70"]
    assert [shade(cell) for cell in cells] == [0, 0, 0, 0, 0.6, 0.3]
    cells = drawn(columns, [[4, 0.5, -0.2]], HeatMap([1, 2], (0, 1))).section("Drawn").all("td")
    assert [shade(cell) for cell in cells] == [0, 0.3, 0]


def test_published_counts_make_a_matrix_of_their_own():
    paper = Heading("paper", ",", published=True)
    columns = [Heading("True"), Heading("A", ","), paper, Heading("B", ","), paper]
    page = drawn(columns, [["A", 9999, 3, 1, 1], ["B", 0, None, 0, 2]], Confusion())
    ours, theirs = page.all("figure", "matrix")
    assert [cell.text for cell in ours.all("td")] == ["9,999 >99.9%", "1 <0.1%", "0", "0"]
    assert [cell.text for cell in theirs.all("td", "right")] == ["3 75.0%", "2 100.0%"]
    assert theirs.text.startswith("Published")


def test_panels_share_a_scale_and_each_line_keeps_its_own_marker():
    columns = [*map(Heading, ("Pair", "Method", "Labels")), *(Heading(t, ".1f") for t in "vs")]
    rows = [
        ["one", "ours", "5%", 0.2, 0.1],
        ["one", "ours", "10%", 0.8, 0.1],
        ["one", "trees", "5%", 0.4, None],
        ["one", "trees", "10%", float("nan"), None],
        ["two", "trees", "5%", 0.2, 0.1],
    ]
    page = drawn(columns, rows, Curve(x=2, spreads={3: 4}, panels=0, lines=1))
    one, two = page.all("figure", "lines")
    assert (one.all(kind="legend")[0].text, two.all(kind="legend")[0].text) == (
        "ours ± SD trees ± SD",
        "trees ± SD",
    )
    ours, trees, alone = (
        p.all("g", kind)[0] for p, kind in ((one, "c0"), (one, "c1"), (two, "c1"))
    )
    (low, high), [middle] = heights(ours), heights(trees)
    assert (middle - low) / (high - low) == pytest.approx(1 / 3, abs=0.01)
    assert heights(alone) == [low]
    assert ours.all(kind="bars")[0].attributes["d"].count("V") == 2
    samples = [g.all(kind="marker")[0].attributes["d"] for g in one.all(kind="legend")[0].all("g")]
    assert len(set(samples)) == 2
    assert len(page.section("Drawn").all("td")) == 25  # the table stays


def test_estimates_are_drawn_as_intervals_after_being_saved():
    rows = [["up", Estimate(0.1, 0, 0.3)], ["unknown", None], ["down", Estimate(-0.1, -0.2, 0)]]
    saved = pretty_json(study(StudyTable("Drawn", [Heading(""), Heading("Gain", "+.1f")], rows)))
    page = read_page(page_html(msgspec.json.decode(saved, type=StudyResult), []))
    up, down, _ = page.all("figure", "ranges")[0].all("tr")
    assert (up.text, down.text) == ("up +0.1 (0.0 to +0.3)", "down -0.1 (-0.2 to 0.0)")
    zero = up.all(kind="zero")[0].attributes["x1"]
    assert up.all(kind="stroke")[0].attributes["x1"] == zero
    assert down.all(kind="stroke")[0].attributes["x2"] == zero


@pytest.mark.parametrize("chart", [HeatMap(), Confusion(), Curve()])
@pytest.mark.parametrize("values", [[], [None], [0], [1.0, 1.0], [1e-12, 3e9], [float("inf"), 1]])
def test_thin_or_flat_tables_still_draw(chart, values):
    rows = [[f"row {at}", value] for at, value in enumerate(values)]
    text = drawn([Heading("x"), Heading("y", "g")], rows, chart).section("Drawn").text
    assert all(name in text for name, _ in rows)


@pytest.mark.parametrize("chart", [None, HeatMap(), Confusion(), Curve(measure=MARKUP, panels=0)])
def test_markup_stays_text_everywhere(chart):
    table = StudyTable(
        MARKUP, [Heading(MARKUP), Heading(MARKUP, "d")], [[MARKUP, 1]], [MARKUP], chart
    )
    html = page_html(study(*[table] * 4, title=MARKUP), [MARKUP + "\x1b\u202e\udc80"])
    page = read_page(html)
    for tag in ("title", "h1", "h2", "li", "a"):
        assert page.all(tag)[0].text == MARKUP
    assert page.all(kind="caution")[0].text == f"Warning: {MARKUP}" + "\ufffd" * 3


def test_only_a_synthetic_study_is_marked():
    made_up = read_page(page_html(study(synthetic=True), []))
    assert made_up.all(kind="caution")[0].text == SYNTHETIC
    assert made_up.all("title")[0].text == "Synthetic: A study"
    assert "ynthetic" not in page_html(study(), [])


def test_a_renderable_of_another_kind_is_kept_as_text():
    [html] = view_html(Panel("a <b> c"))
    assert html.startswith("<pre>") and "a &lt;b&gt; c" in html
