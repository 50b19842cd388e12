"""Any mix of harmless forms reads as the clean file does, and every row is accounted for."""

import bz2
import gzip
import io
import zipfile
from collections import Counter
from contextlib import suppress

import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from nidsmap.errors import NidsmapError
from tests.data.reading_samples import HEADER, read, save, text

seeded = settings(max_examples=100, deadline=None, derandomize=True, database=None)
NUMERIC = (0, 3, 4, 5)
CLASSES = {"ok": "Benign", "flood": "DoS", "port scan": "Scan", "": None}


def zipped(content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("set/flows.csv", content)
        archive.writestr("__MACOSX/set/._flows.csv", b"\0\5\26\7")
        archive.writestr("set/README.md", "Flows.")
    return packed.getvalue()


PACKERS = [gzip.compress, bz2.compress, zipped, lambda b: pa.compress(b, "zstd", asbytes=True)]
amounts = st.none() | st.integers(0, 4 * 10**7).map(lambda quarters: quarters / 4)
records = st.lists(
    st.tuples(
        st.integers(10**9, 2 * 10**9),
        st.sampled_from(["10.0.0.1", "gräf", "a b"]),
        st.sampled_from(["6", "17"]),
        amounts,
        amounts,
        amounts,
        st.sampled_from(list(CLASSES)),
    ),
    min_size=4,
    max_size=12,
).map(lambda rows: [(10**9, "a", "6", 0.5, 0.5, 0.5, "ok"), *rows])


def spelt(record, form="{}", mark=".", absent=""):
    return [
        absent if cell is None else form.format(cell).replace(".", mark) if at in NUMERIC else cell
        for at, cell in enumerate(record)
    ]


def values(rows):
    return [(ended * 10**6, *rest, CLASSES[verdict]) for ended, *rest, verdict in rows]


def found(frame):
    return [(*row[:6], row[7]) for row in frame.rows()]


@seeded
@given(rows=records, data=st.data())
def test_any_mix_of_harmless_forms_reads_as_the_clean_file(tmp_path_factory, rows, data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    separator, end, mark = pick(*",;\t|"), pick("\n", "\r\n", "\r"), pick(*".,")
    form, absent = pick("{}", "{:.2f}", "{:.12E}"), pick("", "?", "NaN", "#N/A", "inf")
    case, quoted = pick(str, str.upper, " {} ".format), pick(False, True) or mark == separator
    header = [*HEADER[:5], pick("sent", "sent.1"), "verdict"]
    table = [list(map(case, header)), *(spelt(row, form, mark, absent) for row in rows)]
    strays = data.draw(st.lists(st.sampled_from(["blank", "repeated_header"]), max_size=3))
    for stray in strays:
        line = [""] * 7 if stray == "blank" else table[0]
        table.insert(data.draw(st.integers(1, len(table))), line)
    order = list(data.draw(st.permutations(range(7))))
    first, second = sorted((order.index(4), order.index(5)))
    order[first], order[second] = 4, 5  # equal names are told apart by their order
    table = [[row[at] for at in order] for row in table]
    if pick(False, True):
        table = [[str(at - 1) if at else "", *row] for at, row in enumerate(table)]
    if quoted:
        table = [[f'"{cell}"' for cell in row] for row in table]
    above = pick("", "\ufeff") + pick("", f"sep={separator}{end}", f"Flows of 2024{end}{end}")
    content = (above + text(table, separator, end)).removesuffix(pick("", end)).encode()
    path = save(tmp_path_factory.mktemp("mix"), pick(bytes, *PACKERS)(content))

    frame, tally = read(path, size=pick(None, 1, 90))
    assert found(frame) == values(rows)
    assert (tally.read, tally.skipped, tally.unparseable) == (len(rows), Counter(strays), {})
    assert tally.unlabelled == sum(row[-1] == "" for row in rows)


@seeded
@given(rows=records, data=st.data())
def test_damage_is_counted_and_never_read(tmp_path_factory, rows, data):
    table, lost, spoilt = list(map(spelt, rows)), Counter(), list(rows)
    odd = data.draw(st.integers(0, len(rows) - 1))
    table[odd][3], spoilt[odd] = "n/k", (*rows[odd][:3], None, *rows[odd][4:])
    for width in data.draw(st.lists(st.sampled_from([1, 2, 4, 6, 8, 11]), max_size=3)):
        table.insert(data.draw(st.integers(0, len(table))), (spelt(rows[0]) * 2)[:width])
        lost["too_short" if width < 7 else "too_long"] += 1
    path = save(tmp_path_factory.mktemp("damage"), text([HEADER, *table]))

    frame, tally = read(path, size=data.draw(st.sampled_from([None, 1, 90])))
    assert found(frame) == values(spoilt)
    assert (tally.skipped, tally.unparseable) == (lost, {"Flow ms": 1})
    assert tally.read + tally.skipped.total() == len(table)


@seeded
@given(rows=records, pack=st.sampled_from(PACKERS), kept=st.floats(0, 1, exclude_max=True))
def test_a_cut_archive_is_refused_and_never_read_in_part(tmp_path_factory, rows, pack, kept):
    content = pack(text([HEADER, *map(spelt, rows)]).encode())
    path = save(tmp_path_factory.mktemp("cut"), content[: int(len(content) * kept)])
    frame = None
    with suppress(NidsmapError):
        frame, _ = read(path)
    assert frame is None
