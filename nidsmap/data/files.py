"""Find a dataset's files and recognise each of them."""

import re
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from nidsmap.data.datafile import DataFile
from nidsmap.data.recognition import recognise
from nidsmap.data.sources import Source, find_sources
from nidsmap.data.tables import Row, sniff
from nidsmap.errors import NidsmapError
from nidsmap.mapping.model import Dataset
from nidsmap.mapping.names import NUMBER, dataset_key

__all__ = ["SYNTHETIC_MARK", "DataFile", "locate", "open_files"]

SYNTHETIC_MARK = "SYNTHETIC.txt"
# What a second download, a file manager or a conversion does to a name.
_FORM = re.compile(r"( ?\(\d+\)|( -)? copy( \d+)?)*(\.(arff|[ct]sv|txt|parquet))*$", re.IGNORECASE)
_LOG = re.compile(r"\.log($|[-._])", re.IGNORECASE)


def locate(dataset: Dataset, root: Path, explicit: Path | None = None) -> Path:
    """The path that the user named, or else the dataset's folder under `root`."""
    try:
        if explicit is not None:
            if not explicit.exists():
                raise NidsmapError(
                    f"{explicit} does not exist.", f"Name a file or folder of {dataset.name} data."
                )
            return explicit
        entries = sorted(root.iterdir()) if root.is_dir() else []
    except OSError as error:
        raise NidsmapError(
            f"Cannot read {explicit or root}: {error.strerror}.", "Check its permissions."
        ) from error
    found = [entry for entry in entries if _is_named_for(dataset, entry)]
    if len(found) > 1:
        raise NidsmapError(
            f"Both {found[0]} and {found[1]} are named for {dataset.name}.", "Rename one of them."
        )
    if not found and root.exists() and (root.is_file() or _is_named_for(dataset, root)):
        raise NidsmapError(
            f"--data is for a folder that has one folder for each dataset, and {root} is not.",
            f"If that is the {dataset.name} data itself, give it with --src-data or --tgt-data.",
        )
    if not found:
        raise NidsmapError(
            f"There is no {dataset.name} data in {root}.", _how_to_get(dataset, root)
        )
    return found[0]


def _is_named_for(dataset: Dataset, path: Path) -> bool:
    return dataset_key(path.name) == dataset_key(dataset.name)


def open_files(path: Path, dataset: Dataset) -> tuple[DataFile, ...]:
    """Recognise the file at `path`, or every data file under it, in natural order."""
    from nidsmap.data.inspection import inspect  # loads Polars, which `locate` does not need

    files: list[DataFile] = []
    seen: dict[tuple[str, int], Source] = {}
    refused: dict[Source, NidsmapError] = {}
    for source in find_sources(path):
        if (source.path != path or source.member) and is_prose(source):
            continue
        is_log = bool(_LOG.search(source.base_name))
        try:
            table, sample = sniff(source)
            is_log |= table.is_log
            file = recognise(table, sample, dataset)
        except NidsmapError as error:
            if error.__cause__ or not is_log:  # an unreadable file may be of any kind
                raise
            refused[source] = error
            continue
        file = inspect(file, sample)
        files.append(replace(file, synthetic=_is_synthetic(file), root=path))
        if sample:
            _refuse_twin(source, sample, seen)
    if refused:
        _check_other_logs(refused, files)
        files[0] = replace(files[0], passed_over=tuple(source.name for source in refused))
    if not files:
        raise NidsmapError(f"There are no data files in {path}.", _how_to_get(dataset, None))
    if not seen and not any(map(_has_rows, files)):
        raise NidsmapError(f"{path} has a header but no rows.", "Export or download it again.")
    if all(file.layout.only for file in files) and not any(map(_has_rows, files)):
        only = files[0].layout.only
        kept = " and ".join(f"`{name}` is {' or '.join(values)}" for name, values in only.items())
        raise NidsmapError(
            f"{path} has no row whose {kept}.", "Have the sensor log such rows, and export again."
        )
    return tuple(files)


def _check_other_logs(refused: dict[Source, NidsmapError], files: list[DataFile]) -> None:
    """A sensor writes many kinds of log in one folder. One named like those read must be read."""
    kinds = {_kind(file.table.source) for file in files if file.table.is_log}
    for source, error in refused.items():
        if not kinds or _kind(source) in kinds:
            raise error


def _kind(source: Source) -> str:
    """`conn` for `conn.log`, `conn.09:00:00-10:00:00.log` and `conn_20240101.log`."""
    return re.split(r"[-_]?[.0-9]", source.base_name.casefold())[0]


def _how_to_get(dataset: Dataset, root: Path | None) -> str:
    get = f"Get it: {dataset.get.strip()}\n" if dataset.get else ""
    if root is None:
        return f"{get}Put its files there."
    return (
        f"{get}Put its files in {root / dataset.name}, or say where they are with --data, "
        "--src-data or --tgt-data."
    )


def is_prose(source: Source) -> bool:
    """A short note: datasets use `.txt`, or no suffix, for data too, but data is full of digits."""
    if Path(source.base_name).suffix.lower() not in ("", ".txt"):
        return False
    with source.open() as stream:
        head = stream.read(1 << 16)
    lines = [line for line in head.splitlines() if line.strip()]
    separators = max(map(head.count, b",;\t|"))
    digits = sum(map(head.count, b"0123456789"))
    short_text = 0 < len(head) < 1 << 16 and b"\0" not in head
    return short_text and digits < len(head) / 5 and separators < 2 * len(lines)


def _refuse_twin(source: Source, sample: list[Row], seen: dict[tuple[str, int], Source]) -> None:
    """An archive beside its unpacked copy would put each row on both sides of a split."""
    stem = _FORM.sub("", source.base_name)
    # Two forms may differ in their last columns, and in how they write a cell.
    start = tuple(_gist(cell) for row in sample[:100] for cell in row[:8])
    other = seen.setdefault((stem, hash(start)), source)
    if (other.path.name, other.member) != (source.path.name, source.member):
        raise NidsmapError(
            f"{other.name} and {source.name} are the same file, packed or saved differently.",
            "Move one of them away, or every row would be read twice.",
        )


def _gist(cell: str) -> str:
    return f"{float(cell):.4g}" if NUMBER.fullmatch(cell) else cell.strip("?")


def _has_rows(file: DataFile) -> bool:
    from nidsmap.data.reading import read_batches
    from nidsmap.data.tally import Tally

    with closing(read_batches(file, (), Tally(), labels=False, size=1 << 20)) as batches:
        return next(batches, None) is not None


def _is_synthetic(file: DataFile) -> bool:
    folders = file.path.resolve().parents[:3]
    return file.table.synthetic or any((folder / SYNTHETIC_MARK).is_file() for folder in folders)
