import json
import os
import re
from pathlib import Path

import polars as pl
import pytest

from nidsmap.formats import pretty_json
from nidsmap.report.layout import SYNTHETIC
from nidsmap.workflows import study as frame
from nidsmap.workflows.study_results import Heading, HeatMap, StudyTable
from tests.report.pages import read_page
from tests.report.test_study_pages import study
from tests.workflows import three_classes, two_networks

ADAPT = ("adapt", "--src", "Office", "--tgt", "Campus", "--epochs", "2", "--hidden", "8")
TRANSFER = ("transfer", "--src", "Clinic", "--tgt", "House", "--models", "xgboost")
TABLE = StudyTable("Grid", [Heading("F1", ".2f")], [[0.5], [0.75]], ["A note."], HeatMap())


def page_of(finished, path="page.html"):
    assert finished.status == 0, finished.err
    return read_page(Path(path).read_text(encoding="utf-8"))


def missing_from(page, finished):
    """The terminal's words that the page lacks, up to where it says what it saved."""
    printed = re.split(r"\n(?:Saved|Trained|Reused) ", finished.out)[0]
    words = set(re.findall(r"\w[\w.]*\w", printed.lower()))
    return words - set(re.findall(r"\w[\w.]*\w", page.all("body")[0].text.lower()))


def test_a_run_has_what_the_terminal_has_and_can_be_drawn_again(nidsmap, tmp_path):
    two_networks.make_workspace(tmp_path)
    finished = nidsmap(*ADAPT, "--name", "campus", "--html", "new/page.html")
    page = page_of(finished, "new/page.html")
    assert missing_from(page, finished) <= {"matrix", "new"}  # "matrices", and "(new)" source
    scores = json.loads(max(tmp_path.glob(".nidsmap/runs/*")).read_text())["comparison"]["scores"]
    f1, mcc = page.all("figure", "ranges")
    matrices = page.all("figure", "matrix")
    for card, *drawn in zip(scores.values(), f1.all("tr"), mcc.all("tr"), matrices, strict=False):
        assert f"{card['f1']:.3f} (" in drawn[0].text
        assert f"{card['mcc']:z.3f} (" in drawn[1].text
        counts = [int(cell.text.split()[0]) for cell in drawn[2].all("td")]
        assert counts == list(card["confusion"].values())
    assert len(matrices) == len(scores) >= 4
    assert "Training loss" in page.section("Learning curve").text

    run = max(tmp_path.glob(".nidsmap/runs/*"))
    for name in ((), (run.stem,), (run.name,), (run,), ("campus",)):
        assert nidsmap("report", *name, "--out", "again.html", "--json").json()["result"] == str(
            run
        )
        assert Path("again.html").read_bytes() == Path("new/page.html").read_bytes()

    finished = nidsmap("evaluate", "campus", "--html", "page.html", "--json")
    assert finished.json()["job"] == "evaluate"
    assert page_of(finished).all("h1")[0].text == "campus on Campus"


def test_a_transfer_has_what_the_terminal_has(nidsmap, tmp_path):
    place = three_classes.make_workspace(tmp_path)
    finished = nidsmap(*TRANSFER, "--labels", "5", "--html", "page.html")
    page = page_of(finished)
    assert not missing_from(page, finished)
    assert len(page.all("figure", "ranges")) == 2 and page.all("figure", "matrix")

    [matrix] = page_of(nidsmap(*TRANSFER, "--binary", "--html", "page.html")).all(kind="matrix")
    head, benign, *attacks = matrix.all("tr")
    assert head.text.endswith("Benign Attack") and benign.all(kind="right") == benign.all("td")[:1]
    assert attacks and all(row.all(kind="right") == row.all("td")[1:] for row in attacks)

    rows = three_classes.house_rows({"flood": 50}).drop("verdict")
    floods = two_networks.save(rows, place.data / "floods.csv")
    finished = nidsmap(*TRANSFER, "--tgt-data", floods, "--html", "page.html")
    assert not missing_from(page_of(finished), finished)


def test_names_from_files_stay_text_and_warnings_are_kept(nidsmap, tmp_path):
    place = two_networks.make_workspace(tmp_path)
    field, label, file, model = "<img src=x>", "flood<b>&lt;", "<i>a.csv", '<u onclick="x">'
    mapping = next(p for p in Path("mappings").iterdir() if "dataset: Office" in p.read_text())
    text = mapping.read_text().replace("  ttl:", f'  "{field}":')
    mapping.write_text(text.replace("[flood]", '["flood*"]'))
    [old] = place.data_folder("Office").iterdir()
    rows = pl.read_csv(old).rename({"ttl": field})
    rows = rows.with_columns(
        (pl.col("verdict") == "ok").cast(int).alias(field),
        pl.col("verdict").replace("flood", label),
        pl.lit(1).alias("<hr>"),
    )
    old.unlink()
    rows.write_csv(old.with_name(file))
    finished = nidsmap(
        "train", "--src", "Office", "--epochs", "1", "--name", "m", "--html", "a.htm"
    )
    assert all(name in page_of(finished, "a.htm").text for name in (field, label, file))
    warnings = re.findall("^warning: (.*)", finished.err, re.MULTILINE)
    assert any("<hr>" in warning for warning in warnings)

    page_of(nidsmap("report", "--out", "saved.html"), "saved.html")
    for path in ("a.htm", "saved.html"):
        assert all(warning in page_of(finished, path).text for warning in warnings)
    folder = Path(".nidsmap/models/m").rename(model)
    page = page_of(nidsmap("evaluate", folder, "--html", "page.html"))
    assert page.all("h1")[0].text == f"{model} on Office"


def test_a_saved_run_still_warns_of_drift_and_of_a_foreign_rate(nidsmap, tmp_path):
    place = two_networks.make_workspace(tmp_path)
    assert nidsmap("train", "--src", "Office", "--epochs", "1", "--name", "m").status == 0
    rows = two_networks.campus_rows().with_columns(pl.col("ms", "sent") * 100_000)
    drifted = two_networks.save(rows, place.data / "drifted.csv")
    finished = nidsmap(
        "evaluate", "m", "--tgt", "Campus", "--tgt-data", drifted, "--max-fpr", "0.2"
    )
    assert "has drifted far" in finished.err and "was set on Office" in finished.err
    header = page_of(nidsmap("report", "--out", "page.html")).all("header")[0]
    warnings = [f"W{line[1:]}" for line in finished.err.splitlines()]
    assert [line.text for line in header.all(kind="caution")] == warnings


def test_generated_traffic_is_marked(nidsmap, demo_data):
    quick = ("--epochs", "1", "--hidden", "8", "--data", demo_data)
    page = page_of(nidsmap("train", "--src", "CICIDS2017", *quick, "--html", "page.html"))
    assert SYNTHETIC in page.all("header")[0].text


def test_a_study_is_drawn_when_run_and_by_its_name(nidsmap, monkeypatch):
    def run(name, terms, progress):
        design = frame.Study("Made up", int, [], lambda _: [TABLE], False, lambda _: ["Careful."])
        return frame.run_study(name, design, terms)

    assert "Run `nidsmap study zero-shot`" in nidsmap("report", "zero-shot", "--out", "a.html").err
    monkeypatch.setattr(frame, "study", run)
    finished = nidsmap("study", "zero-shot", "--html", "page.html")
    page = page_of(finished)
    assert not missing_from(page, finished) and "Warning: Careful." in page.text
    for name in ("zero-shot", ".nidsmap/studies/zero-shot"):
        assert page_of(nidsmap("report", name, "--out", "a.html"), "a.html").text == page.text
    assert "Or name a study: zero-shot" in nidsmap("report", "--out", "a.html").err


@pytest.mark.parametrize(
    "command",
    [ADAPT, TRANSFER, ("train", "--src", "KDD99"), ("evaluate", "m"), ("study", "zero-shot")],
)
def test_a_bad_place_is_refused_before_any_work(nidsmap, tmp_path, command):
    for name in ("rows.csv", "rows.html"):
        Path(name).write_text("a,b\n1,2\n")
    Path("folder.html").mkdir()
    Path("link.html").symlink_to("rows.csv")
    os.link("rows.csv", "twin.html")
    before = sorted(tmp_path.rglob("*"))
    for out, why in {
        "rows.csv": "End its name in .html",
        "folder.html": "is a folder",
        "rows.csv/page.html": "Cannot write",
        "x" * 300 + ".html": "Cannot write",
        **dict.fromkeys(("rows.html", "link.html", "twin.html"), "is not a page"),
        "new/fine.html": "",  # the work then fails for want of data
    }.items():
        finished = nidsmap(*command, "--html", out)
        assert finished.status == 1 and why in finished.err
    assert sorted(tmp_path.rglob("*")) == before
    assert Path("rows.csv").read_text() == Path("rows.html").read_text() == "a,b\n1,2\n"


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("absent", None, "There is no run or study `absent`"),
        ("rows.csv", b"a,b\n", "is not a saved run or study"),
        ("model.json", b'{"format": 1}', "is not a saved run or study"),
        ("cut.json", b'{"format": 1, "jo', "is damaged"),
        ("run.json", b'{"format": 1, "job": "adapt"}', "is damaged"),
        ("newer.json", b'{"format": 99}', "Upgrade nidsmap"),
        ("ragged.json", pretty_json(study(StudyTable("", TABLE.columns, [[1, 2]]))), "not agree"),
    ],
)
def test_what_cannot_be_drawn_is_named_and_the_old_page_stays(nidsmap, name, content, why):
    if content:
        Path(name).write_bytes(content)
    Path("page.html").write_text("<!DOCTYPE html>old")
    finished = nidsmap("report", name, "--out", "page.html")
    assert finished.status == 1 and why in finished.err
    assert Path("page.html").read_text() == "<!DOCTYPE html>old"
