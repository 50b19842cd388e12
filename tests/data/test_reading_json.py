import gzip
import json

import pytest

from nidsmap.data.files import open_files
from nidsmap.errors import NidsmapError
from tests.data.reading_samples import dataset, field, layout, read, save

FIELDS = (
    field("ended", "time", unit="s"),
    field("kind", "text"),
    field("id.host", "text"),
    field("flow.sent", aliases=("flow.out",)),
    field("flow.got"),
    field("tcp.syn"),
)
SENSOR = dataset(layout(FIELDS, label=None, optional=("tcp.syn",)))
EVENTS = dataset(layout(FIELDS, label=None, optional=("tcp.syn",), only={"kind": ("flow",)}))
ALERT = {"ended": 1, "kind": "alert", "alert": dict.fromkeys("abcdefghij", 1), "flow": {"sent": 9}}
LOOKUP = {"ended": 1, "id.host": "a", "query": "example.org", "answers": ["b"]}


def flow(**changes):
    return {"ended": 1.5, "kind": "flow", "id.host": "a", "flow": {"sent": 2, "got": 3}, **changes}


def lines(*records):
    return "".join((each if isinstance(each, str) else json.dumps(each)) + "\n" for each in records)


def rows(tmp_path, content, data=SENSOR, **options):
    frame, tally = read(save(tmp_path, content, "flows.json"), data, labels=False, **options)
    return frame.rows(), tally


ROW = (1_500_000, "flow", "a", 2.0, 3.0, None)
FORMS = {
    "plain": lines(flow()),
    "dotted": lines(flow(flow=None, **{"flow.sent": 2, "flow.got": 3})),
    "nested": lines(flow(**{"id.host": None, "id": {"host": "a"}})),
    "numbers as text": lines(flow(flow={"sent": "2", "got": "0x3"})),
    "alias": lines(flow(flow={"out": 2, "got": 3})),
    "iso time": lines(flow(ended="1970-01-01T02:00:01.500000+0200")),
    "a value where an object is declared": lines(flow(tcp=7)),
    "not a number": lines(flow(tcp={"syn": float("nan")})),
    "empty list": lines(flow(tcp={"syn": []})),
    "stray byte": lines(flow(note="?")).encode().replace(b"?", b"\xff"),
    "windows": "\ufeff" + lines(flow()).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("before", [0, 4000])  # 4,000 lines are more than is sniffed
def test_each_form_gives_the_same_row_wherever_it_stands(tmp_path, form, before):
    last = FORMS[form] if isinstance(FORMS[form], bytes) else FORMS[form].encode()
    found, tally = rows(tmp_path, gzip.compress(lines(flow()).encode() * before + last))
    assert found == [ROW] * (before + 1)
    assert tally.warnings() == []


def test_a_late_key_is_read_and_the_file_is_no_sample(tmp_path):
    content = lines(flow()) * 4000 + lines(flow(tcp={"syn": True}))
    (file,) = open_files(save(tmp_path, content), SENSOR)
    assert file.ordered
    assert "tcp.syn" in file.present
    assert rows(tmp_path, content, size=50_000)[0][-2:] == [ROW, (*ROW[:-1], 1.0)]


@pytest.mark.parametrize("odd", [{}, {"tcp": 7}])  # the second is parsed line by line
def test_a_list_is_text(tmp_path, odd):
    assert rows(tmp_path, lines(flow(kind=["é", 1], **odd)))[0][0][1] == '["é", 1]'


@pytest.mark.parametrize("alerts", [1, 2000])
def test_other_events_are_filtered_and_their_keys_ignored(tmp_path, alerts):
    content = lines(ALERT) * alerts + lines(flow())
    assert open_files(save(tmp_path, content), EVENTS)[0].undeclared == ()
    found, tally = rows(tmp_path, content, EVENTS)
    assert (found, tally.skipped) == ([ROW], {"filtered": alerts})


@pytest.mark.parametrize("before", [1, 4000])
def test_a_record_of_another_log_is_no_row(tmp_path, before):
    found, tally = rows(tmp_path, lines(flow()) * before + lines("", LOOKUP, {"ended": 2}))
    assert found == [ROW] * before + [(2_000_000, *[None] * 5)]
    assert tally.skipped == {"blank": 1, "other_record": 1}
    assert f"line {before + 2}" in tally.warnings()[0]


WHOLE = json.dumps(flow())


@pytest.mark.parametrize(
    "broken", [WHOLE[:-1], WHOLE[:20] + WHOLE, WHOLE + WHOLE, WHOLE + "x", "3"]
)
def test_a_broken_line_is_counted(tmp_path, broken):
    found, tally = rows(tmp_path, lines(flow(), broken, flow()))
    assert (found, tally.skipped) == ([ROW, ROW], {"broken": 1})
    assert "line 2" in tally.warnings()[0]


def test_a_required_key_that_never_comes_is_reported(tmp_path):
    found, tally = rows(tmp_path, lines(flow(flow={"sent": 2})))
    assert found == [(*ROW[:4], None, None)]
    assert "No record has 'flow.got'" in tally.warnings()[0]


def test_a_log_of_other_events_alone_is_an_error(tmp_path):
    with pytest.raises(NidsmapError, match="no row whose `kind` is flow"):
        rows(tmp_path, lines(ALERT), EVENTS)


def test_a_log_may_start_in_the_middle_of_a_line(tmp_path):
    found, tally = rows(tmp_path, lines(WHOLE[9:], flow(), flow()))
    assert (found, tally.skipped) == ([ROW, ROW], {"broken": 1})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lines(flow()) * 9 + lines(WHOLE[:9]) * 4, "4 of 13 rows are not whole JSON"),
        (json.dumps([flow(), flow()]), "one whole object a line"),
        (json.dumps(flow(), indent=2), "one whole object a line"),
        (lines(LOOKUP), "does not look like Campus"),
        (lines({"title": "a book", "pages": 3}), "does not look like Campus"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, content, cause):
    with pytest.raises(NidsmapError, match=cause):
        rows(tmp_path, content)
