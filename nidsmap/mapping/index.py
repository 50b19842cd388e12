"""Find mapping files and tell what each describes, without loading it whole."""

import re
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path

import yaml

from nidsmap.errors import NidsmapError
from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import MAX_DEPTH, parse_events
from nidsmap.mapping.names import dataset_key
from nidsmap.mapping.structure import FileKind

BUILT_IN = Path(str(files("nidsmap_mappings")))
MAX_BYTES = 1_000_000
_VOCABULARY_KEYS = ("concepts", "classes", "families", "rows")


@dataclass(frozen=True)
class MappingFile:
    path: Path
    text: str
    kind: FileKind
    subject: tuple[str, ...]  # a dataset's name, or a pair's source and target; empty if unknown
    built_in: bool
    namesake: int = 0  # tells apart files of one name in different folders
    unreadable: Diagnostic | None = None  # why it has no text

    @property
    def name(self) -> str:
        """Unique in a catalogue, and free of this machine's folders."""
        name = f"{self.path.name} ({self.namesake + 1})" if self.namesake else self.path.name
        return f"built-in/{name}" if self.built_in else name

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(dataset_key(name) for name in self.subject)


def mapping_paths(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise NidsmapError(
            f"The mappings folder {folder} does not exist.",
            "Create it, or correct --mappings or NIDSMAP_MAPPINGS.",
        )
    paths = sorted(filter(_named_as_mapping, folder.iterdir()))
    for path in filter(Path.exists, paths):
        # Diagnostics quote lines, so a stranger's link could print any file of the user's.
        if not (path.is_file() and _named_as_mapping(path.resolve())):
            raise NidsmapError(
                f"{path} is neither a YAML file nor a link to one.", f"Move it out of {folder}."
            )
    return paths


def _named_as_mapping(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")


def identify(path: Path, text: str | None = None) -> MappingFile:
    if text is None:
        return _read(path)
    built_in = path.resolve().parent == BUILT_IN.resolve()
    keys = _leading_keys(text)
    if "dataset" not in keys and keys.keys() & {"src", "tgt"}:
        subject = (keys.get("src", ""), keys.get("tgt", ""))
        return MappingFile(path, text, "pair", subject if all(subject) else (), built_in)
    if "dataset" not in keys and keys.keys() & set(_VOCABULARY_KEYS):
        return MappingFile(path, text, "vocabulary", (), built_in)
    name = keys.get("dataset")
    return MappingFile(path, text, "dataset", (name,) if name else (), built_in)


def _read(path: Path) -> MappingFile:
    """A file that cannot be read stops only the work that needs it."""
    content, line = b"", 1
    code, message, hint = "yaml-syntax", "This is not UTF-8 text.", "Save the file as UTF-8."
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            code, hint = "too-large", "Check that it is a mapping and not data."
            message = f"This file is larger than {MAX_BYTES:,} bytes, the limit for a mapping."
        elif b"\0" not in content[:2]:  # as UTF-16 starts, which may pass for UTF-8
            return identify(path, content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
    except OSError as error:
        message, hint = f"Cannot read it: {error.strerror}.", "Check the path."
    # Its ASCII letters may still say what it describes.
    named = identify(path, re.sub(rb"[^\t\n\r -~]", b"", content[:4096]).decode())
    problem = Diagnostic(code, "error", str(path), line, 1, 1, message, hint, "")
    return replace(named, text="", unreadable=problem)


def _leading_keys(text: str) -> dict[str, str]:
    """Top-level keys with their texts, read only until they tell what the file is."""
    keys: dict[str, str] = {}
    depth, key = 0, None
    try:
        for event in parse_events(text):
            if depth == 1 and isinstance(event, yaml.NodeEvent):
                value = event.value if isinstance(event, yaml.ScalarEvent) else ""
                if key is not None:
                    keys[key] = value
                key = value if key is None else None
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            known = keys.keys()
            if known & {"dataset", "concepts"} or known >= {"src", "tgt"} or depth > MAX_DEPTH:
                break
    except yaml.YAMLError:
        pass  # Loading the file reports this, with its position.
    return keys
