"""Find the files under a path, and open them whatever they are packed in."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

from nidsmap.errors import NidsmapError

_ZIP = b"PK\x03\x04"
_PACKING = re.compile(r"\.(gz|zst|zstd|bz2|xz)$", re.IGNORECASE)
_HIDDEN = re.compile(r"\.|~\$|__MACOSX$|__pycache__$")
_NOT_DATA = re.compile(
    r"(readme([-_ ][^.]*)?|licen[cs]e|copying|notice|citation|changelog|(md5|sha\d*|check)sums?)"
    r"(\.txt)?"
    r"|synthetic\.txt|thumbs\.db|_success|_(common_)?metadata|makefile|.*~"
    r"|((dataset[-_])?metadata|dataset_infos?|datapackage)\.json"
    r"|.*\.(md|rst|pdf|docx?|rtf|html?|names|ya?ml|toml|ini|py|ipynb|sh|png|jpe?g|svg"
    r"|md5|sha\d*|crc|bib|url|pcap|pcapng|cap)|.*:zone\.identifier",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    """A file, or one member of a zip file."""

    path: Path
    name: str
    member: str = ""

    @property
    def base_name(self) -> str:
        """Its own name, without folders or a compressor's suffix."""
        return _PACKING.sub("", PurePosixPath(self.member).name or self.path.name)

    @contextmanager
    def open(self, unpack: bool = True) -> Iterator[IO[bytes]]:
        """Its bytes, unpacked. The first bytes name the packing, since suffixes often lie."""
        with _readable(self.name), ExitStack() as stack:
            stream: Any
            if self.member:
                archive = stack.enter_context(zipfile.ZipFile(self.path))
                stream = stack.enter_context(archive.open(self.member))
            else:
                stream = stack.enter_context(self.path.open("rb"))
            magic = stream.peek(10) if unpack else b""
            if magic.startswith(b"\x1f\x8b"):
                stream = gzip.GzipFile(fileobj=stream)
            elif magic.startswith(b"\x28\xb5\x2f\xfd"):
                import pyarrow

                stream = io.BufferedReader(pyarrow.CompressedInputStream(stream, "zstd"))
            elif magic.startswith(b"BZh") and magic[4:10] == b"1AY&SY":
                stream = bz2.BZ2File(stream)
            elif magic.startswith(b"\xfd7zXZ"):
                stream = lzma.LZMAFile(stream)  # noqa: SIM115
            yield stack.enter_context(stream)

    @contextmanager
    def open_lines(self, newline: bytes) -> Iterator[IO[bytes]]:
        """Its bytes, with lines that end in a line feed."""
        with self.open() as stream:
            yield io.BufferedReader(_Newlines(stream)) if newline == b"\r" else stream


@dataclass(frozen=True)
class InMemory(Source):
    """A frame. It opens as a Parquet file of its first rows, and gives whole columns directly."""

    head: bytes = field(kw_only=True, repr=False)
    height: int = field(kw_only=True)
    column: Callable[[int], Any] = field(kw_only=True)  # a Polars series, by position

    @contextmanager
    def open(self, unpack: bool = True) -> Iterator[IO[bytes]]:
        yield io.BytesIO(self.head)


class _Newlines(io.RawIOBase):
    """A stream whose lines end in a bare carriage return, as Excel for Mac may write them."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._stream.read(len(buffer)).replace(b"\r", b"\n")
        buffer[: len(data)] = data
        return len(data)


def find_sources(path: Path) -> list[Source]:
    """The file at `path`, or those anywhere under it that may be data, in natural order."""
    with _readable(str(path)):
        if not path.exists():
            raise NidsmapError(f"{path} does not exist.", "Check the path.")
        if path.is_dir():
            named = [(file, file.relative_to(path).as_posix()) for file in _walk(path, set())]
        else:
            named = [(path, path.name)]
    sources = [source for file, name in named for source in _members(file, name)]
    return sorted(sources, key=lambda source: _natural(source.name))


def is_passed_over(relative: Path | PurePosixPath) -> bool:
    """Whether a search of a folder leaves out the file at this place in it."""
    hidden = any(_HIDDEN.match(part) for part in relative.parts)
    return hidden or bool(_NOT_DATA.fullmatch(_PACKING.sub("", relative.name)))


def searched_paths(path: Path) -> list[Path]:
    """`path`, then the folders and the files that a search of it reaches."""
    folders: set[Path] = set()
    files = list(_walk(path, folders)) if path.is_dir() else []
    return [path, *sorted(folders), *files]


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    seen.add(folder.resolve())  # links may lead back
    for entry in sorted(folder.iterdir()):
        if not entry.is_dir():
            if not is_passed_over(Path(entry.name)):
                yield entry
        elif not _HIDDEN.match(entry.name) and entry.resolve() not in seen:
            yield from _walk(entry, seen)


def _members(path: Path, name: str) -> list[Source]:
    if path.exists() and not path.is_file():
        raise NidsmapError(f"{name} is a pipe or a device.", "Save its rows to a file first.")
    with _readable(name), path.open("rb") as stream:
        if stream.read(4) != _ZIP:
            return [Source(path, name)]
        with zipfile.ZipFile(stream) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if any(entry.filename in ("[Content_Types].xml", "mimetype") for entry in entries):
        raise NidsmapError(f"{name} is a spreadsheet workbook.", "Save the sheet as CSV.")
    if any(entry.flag_bits & 1 for entry in entries):
        raise NidsmapError(f"{name} is locked with a password.", "Unpack it first.")
    return [
        Source(path, f"{name}/{entry.filename}", entry.filename)
        for entry in entries
        if not is_passed_over(PurePosixPath(entry.filename))
    ]


def _natural(name: str) -> tuple[list[list[int | str]], str]:
    """`part_2` comes before `part_10`."""
    parts = [re.split(r"([0-9]+)", part.casefold()) for part in name.split("/")]
    return [[int(run) if at % 2 else run for at, run in enumerate(runs)] for runs in parts], name


@contextmanager
def _readable(name: str) -> Iterator[None]:
    try:
        yield
    except (
        OSError,
        EOFError,
        NotImplementedError,
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
    ) as error:
        if isinstance(error, OSError) and error.strerror:
            cause, remedy = error.strerror, "Check that it is there and that you may read it."
        else:
            cause, remedy = str(error), "It seems damaged or cut off. Download or pack it again."
        raise NidsmapError(f"Cannot read {name}: {cause.rstrip('.')}.", remedy) from error
