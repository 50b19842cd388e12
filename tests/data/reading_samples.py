"""A small made-up dataset for the tests of finding, reading and writing."""

import polars as pl
from msgspec.structs import replace

from nidsmap.data.files import open_files
from nidsmap.data.reading import read_batches
from nidsmap.data.tally import Tally
from nidsmap.mapping.model import Dataset, Field, Label, Layout, Place

AT = Place("campus.yaml", 1, ())


def field(name, kind="number", missing=(), **more):
    return Field(name, name, "header", kind, name, AT, missing=("?", *missing), **more)


FIELDS = (
    field("ended", "time", unit="s", formats=("%d/%m/%Y %H:%M",)),
    field("client", "text"),
    field("proto", "category", values={"tcp": ("6",), "udp": ("17",)}),
    field("Flow ms", aliases=("duration",)),
    field("sent", missing=("-1",)),
    field("sent.1"),
)
LABELS = Label(("verdict",), {"Benign": ("ok",), "DoS": ("flood*",), "Scan": ("*scan",)}, AT)
HEADER = ["ended", "client", "proto", "Flow ms", "sent", "sent", "verdict"]
ROWS = [
    ["100.5", "10.0.0.1", "6", "0.25", "3", "30", "ok"],
    ["101", "10.0.0.2", "17", "1234.5", "-1", "40", "Flood-SYN"],
    ["102", "?", "6", "", "5", "50", "port scan"],
    ["103", "10.0.0.1", "?", "1.125", "7", "70", "OK"],
]
EXPECTED = [
    (100_500_000, "10.0.0.1", "6", 0.25, 3.0, 30.0, 0, "Benign", "ok"),
    (101_000_000, "10.0.0.2", "17", 1234.5, None, 40.0, 1, "DoS", "Flood-SYN"),
    (102_000_000, None, "6", None, 5.0, 50.0, 1, "Scan", "port scan"),
    (103_000_000, "10.0.0.1", None, 1.125, 7.0, 70.0, 0, "Benign", "OK"),
]


def layout(fields=FIELDS, **changes):
    columns = (*(each.name for each in fields), "verdict")
    by_name = {each.name: each for each in fields}
    plain = Layout("Campus", "full", "flow", "time", columns, by_name, AT, LABELS, "ended")
    return replace(plain, **changes)


def dataset(*layouts):
    return Dataset("Campus", layouts or (layout(header="optional"),), AT, get="ask the registrar")


def text(rows=(HEADER, *ROWS), separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def save(folder, content, name="flows.csv"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(path, data=None, fields=None, **options):
    """All rows under `path` as one frame, and their tally."""
    tally = Tally()
    batches = [
        batch
        for file in open_files(path, data or dataset())
        for batch in read_batches(
            file, file.layout.fields if fields is None else fields, tally, **options
        )
    ]
    return pl.concat(batches), tally


def many(count, **cells):
    row = [cells.get(name, cell) for name, cell in zip(HEADER, ROWS[0], strict=True)]
    return [row] * count
