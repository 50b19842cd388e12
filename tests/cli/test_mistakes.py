"""What a new user gets for the usual slips."""

import pytest

from nidsmap.report.study import entry_text
from nidsmap.workflows.study_results import Estimate, Heading
from tests.workflows.two_networks import campus_rows, make_workspace, save

PAIR = ("--src", "CICIDS2017", "--tgt", "AWID3")


def test_short_help_works_and_shows_flags_without_a_value(nidsmap):
    done = nidsmap("transfer", "-h")
    (line,) = (line for line in done.out.splitlines() if "--binary" in line)
    assert done.status == 0 and "bool" not in line


@pytest.mark.parametrize("data", ["AWID3", "AWID3/day.csv"])
def test_a_datasets_own_files_given_as_data_lead_to_the_right_option(nidsmap, tmp_path, data):
    (tmp_path / "AWID3").mkdir()
    (tmp_path / "AWID3/day.csv").touch()
    done = nidsmap("align", *PAIR, "--out", "rows.csv", "--data", data)
    assert done.status == 1 and "data itself, give it with --src-data or --tgt-data" in done.err


@pytest.mark.parametrize("name", ["data/AWID3", "today.csv"])
def test_a_path_given_as_a_name_is_called_one(nidsmap, name):
    done = nidsmap("align", "--src", "CICIDS2017", "--tgt", name, "--out", "rows.csv")
    assert done.status == 1 and f"`{name}` looks like a path" in done.err


def test_a_missing_option_is_no_invalid_value(nidsmap):
    done = nidsmap("adapt", "--tgt", "AWID3")
    assert done.status == 2 and "Give --src" in done.err and "Invalid" not in done.err


def test_empty_lists_say_why(nidsmap):
    assert "No concept has that text" in nidsmap("concepts", "zzzz").out
    assert "there is no folder nope" in nidsmap("datasets", "--data", "nope").out


def test_datasets_says_where_to_get_those_that_have_no_data(nidsmap, tmp_path):
    (tmp_path / "data/AWID3").mkdir(parents=True)
    out = nidsmap("datasets").out
    assert "- AWID2: https://" in out and "- AWID3:" not in out


def test_align_names_the_file_that_is_out_of_order(nidsmap, tmp_path):
    folder = make_workspace(tmp_path).data / "Campus"
    for day in (1, 2):
        save(campus_rows(day).sample(fraction=1, shuffle=True, seed=0), folder / f"x{day}.csv")
    done = nidsmap("align", "--src", "Office", "--tgt", "Campus", "--out", "rows.csv")
    assert "x1.csv is not taken as a sequence" in done.err and "1 more" in done.err


def test_a_detour_through_an_absent_folder_replaces_no_input(nidsmap, tmp_path):
    rows = make_workspace(tmp_path).data / "Campus/week.csv"
    before, pair = rows.read_bytes(), ("--src", "Office", "--tgt", "Campus", "--tgt-data", rows)
    done = nidsmap("align", *pair, "--out", "absent/../data/Campus/week.csv")
    assert done.status == 1 and rows.read_bytes() == before


def test_a_file_as_the_home_is_refused_before_any_work(nidsmap, tmp_path):
    (tmp_path / "notes.txt").touch()
    assert "notes.txt is a file" in nidsmap("train", "--src", "AWID3", "--home", "notes.txt").err


def test_a_figure_that_rounds_to_zero_has_no_sign():
    gain = Estimate(value=-0.0002, low=-0.01, high=0.0004)
    assert entry_text(gain, Heading("Gain", "+.3f")) == "0.000 (-0.010 to 0.000)"
