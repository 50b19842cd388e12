"""The built-in mappings with the user's laid over them, loaded only as they are needed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from nidsmap.errors import NidsmapError
from nidsmap.mapping.datasets import read_dataset
from nidsmap.mapping.diagnostics import Diagnostic, in_order, raise_errors
from nidsmap.mapping.document import Document, Node
from nidsmap.mapping.index import BUILT_IN, MappingFile, identify, mapping_paths
from nidsmap.mapping.model import Dataset, Layout, Place, Vocabulary
from nidsmap.mapping.names import dataset_key, did_you_mean
from nidsmap.mapping.pairs import Decisions, check_pair, decisions_for, read_pair
from nidsmap.mapping.planner import Pairing
from nidsmap.mapping.salvage import declares_all, without_echoes
from nidsmap.mapping.semantics import check_dataset, check_vocabulary
from nidsmap.mapping.structure import check_structure
from nidsmap.mapping.vocabulary import read_vocabulary


def default_folder() -> Path:
    """In a clone, ./mappings holds the built-in files, so the user's go beside it."""
    usual = Path("mappings")
    return Path("my-mappings") if usual.resolve() == BUILT_IN.resolve() else usual


class Catalog:
    """`folder` defaults to ./mappings if there is one.

    `extra` files are laid over both, and `drafts` stand in for files' texts on disk.
    """

    def __init__(
        self,
        folder: Path | None = None,
        *,
        extra: Iterable[Path] = (),
        drafts: Mapping[Path, str] | None = None,
    ) -> None:
        self.folder = folder or default_folder()
        texts = {path.resolve(): text for path, text in (drafts or {}).items()}
        users = mapping_paths(self.folder) if folder or self.folder.is_dir() else []
        self._twins: dict[str, MappingFile] = {}
        by_subject: dict[object, MappingFile] = {}
        for layer in (mapping_paths(BUILT_IN), users, [*extra, *(drafts or ())]):
            seen: dict[object, MappingFile] = {}
            for resolved, path in {path.resolve(): path for path in layer}.items():
                file = identify(path, texts.get(resolved))
                if (first := seen.setdefault(file.key or resolved, file)) is not file:
                    self._twins[str(first.path)] = file
            replaced = {file.path.resolve() for file in seen.values()}
            by_subject = {k: f for k, f in by_subject.items() if f.path.resolve() not in replaced}
            by_subject |= seen
        self.files: list[MappingFile] = []
        taken: Counter[str] = Counter()
        for file in by_subject.values():
            self.files.append(replace(file, namesake=taken[file.name]))
            taken[file.name] += 1
        self._documents: dict[str, Document] = {}
        self._shapes: dict[str, list[Diagnostic]] = {}
        self._datasets: dict[str, tuple[Dataset, list[Diagnostic]]] = {}

    def with_drafts(self, drafts: Mapping[Path, str]) -> "Catalog":
        """A copy with other texts for some datasets or pairs. It reads no file again."""
        other = copy(self)
        other.files = list(self.files)
        for path, text in drafts.items():
            file = identify(path, text)
            other.files = [each for each in other.files if each.key != file.key]
            names = {each.name for each in other.files}
            while file.name in names:
                file = replace(file, namesake=file.namesake + 1)
            other.files.append(file)
        kept = {file.name for file in self.files if file in other.files}
        gone = {file.key for file in self.files if file.name not in kept}
        # Copied first, since a worker may be filling them.
        other._shapes = {k: v for k, v in self._shapes.copy().items() if k in kept}
        other._documents = {k: v for k, v in self._documents.copy().items() if k in kept}
        other._datasets = {
            name: (dataset, problems)
            for name, (dataset, problems) in self._datasets.copy().items()
            if name in kept and not any((dataset_key(a),) in gone for a in dataset.ancestors)
        }
        return other

    def names(self) -> list[str]:
        names = (file.subject[0] for file in self.files if len(file.subject) == 1)
        return sorted(names, key=str.casefold)

    def find(self, *subject: str) -> MappingFile | None:
        """The file of a dataset, or of a source and a target."""
        key = tuple(dataset_key(name) for name in subject)
        return next((file for file in self.files if file.key == key), None)

    def file(self, name: str) -> MappingFile:
        # A file that cannot say what it describes may be the very one that was meant.
        unnamed = (f for f in self.files if not f.subject and f.kind != "vocabulary")
        raise_errors(problem for file in unnamed for problem in self._shape(file))
        if found := self.find(name):
            return found
        names = self.names()
        if Path(name).name != name or Path(name).suffix[1:].isalpha():
            raise NidsmapError(
                f"`{name}` looks like a path, but a dataset's name is needed here.",
                "`nidsmap datasets` lists the names, and `nidsmap init` maps new data. "
                "Files go with --src-data or --tgt-data.",
            )
        raise NidsmapError(
            f"No mapping describes a dataset named `{name}`.",
            did_you_mean(name, names)
            or f"The datasets are {', '.join(names)}. Put a new mapping in {self.folder}.",
        )

    @property
    def vocabulary(self) -> Vocabulary:
        vocabulary, problems = self._vocabulary
        raise_errors(problems)
        return vocabulary

    def dataset(self, name: str) -> Dataset:
        dataset, problems = self.load(self.file(name))
        raise_errors(problems)
        return dataset

    def layout(self, spec: str) -> Layout:
        """The layout of `NAME:layout`, or the first of `NAME`."""
        name, _, wanted = spec.partition(":")
        dataset = self.dataset(name)
        for layout in dataset.layouts:
            if not wanted or dataset_key(layout.name) == dataset_key(wanted):
                return layout
        raise NidsmapError(
            f"{dataset.name} has no layout `{wanted}`.",
            f"Its layouts are {', '.join(layout.name for layout in dataset.layouts)}.",
        )

    def pairing(self, src: str, tgt: str) -> Pairing:
        return self.pairing_from(self.layout(src), tgt)

    def pairing_from(self, src: Layout, tgt: str) -> Pairing:
        """Pair a source layout, perhaps a stored one, with today's mapping of a target."""
        target = self.dataset(tgt.partition(":")[0])
        decisions: Decisions = {}
        if file := self.find(src.dataset, target.name):
            decisions, problems = self._pair(file)
            raise_errors(problems)
        return Pairing(self.vocabulary, src, target, decisions_for(src, decisions))

    def diagnose(self, file: MappingFile) -> list[Diagnostic]:
        """Every problem that can be found in a file without running it."""
        if file.kind == "vocabulary":
            problems = self._vocabulary[1]
            # The built-in vocabulary is checked by the tests, and so not at every start.
            return in_order([*problems, *self._check_vocabulary(self._vocabulary[0], [file])])
        if not file.subject:
            return self._shape(file)
        if any(problem.severity == "error" for problem in self._vocabulary[1]):
            # Only its shape can be judged until the vocabulary that it rests on is mended.
            return in_order([*self._vocabulary[1], *self._shape(file)])
        return in_order(self._pair(file)[1] if file.kind == "pair" else self.load(file)[1])

    def document(self, file: MappingFile) -> Document:
        if file.name not in self._documents:
            self._documents[file.name] = document = Document(file.text, file.path, file.name)
            document.problems += [file.unreadable] if file.unreadable else []
        return self._documents[file.name]

    def locate(self, place: Place) -> Node:
        return self._documents[place.file].at(place.path)

    def load(self, file: MappingFile) -> tuple[Dataset, list[Diagnostic]]:
        """As much of a dataset as can be read, and its problems."""
        if file.name not in self._datasets:
            problems: list[Diagnostic] = []
            roots = self._lineage(file, problems)
            noted = list(problems)
            dataset = read_dataset(roots, self.vocabulary, noted)
            noted += list(check_dataset(dataset, self.vocabulary, self.locate, noted))
            # Without all of its text, whatever else is said of a file would be noise.
            if all(root.value for root in roots):
                problems = noted if declares_all(roots) else without_echoes(noted, problems)
            self._datasets[file.name] = dataset, problems
        return self._datasets[file.name]

    def is_whole(self, file: MappingFile) -> bool:
        """Whether a dataset's names are all known, whatever else is wrong with it."""
        return declares_all(self._lineage(file, []))

    def _shape(self, file: MappingFile) -> list[Diagnostic]:
        if file.name not in self._shapes:
            document = self.document(file)
            self._shapes[file.name] = problems = check_structure(document, file.kind)
            if twin := self._twins.get(str(file.path)):
                node = document.root["dataset" if file.kind == "dataset" else "src"]
                message = f"{twin.path} describes the same {file.kind}."
                problems.append(node.problem("two-files", message, "Keep one, or rename one."))
        return list(self._shapes[file.name])

    def _lineage(self, file: MappingFile, problems: list[Diagnostic]) -> list[Node]:
        chain = [file]
        while True:
            problems += self._shape(chain[0])
            extends = self.document(chain[0]).root["extends"]
            parent = self._named_by(extends, problems) if extends.text else None
            if parent in chain:
                message = f"{file.subject[0]} extends itself."
                problems.append(extends.problem("cycle", message, "Give it a name of its own."))
            if parent is None or parent in chain:
                roots = [self.document(each).root for each in chain]
                return [Node(extends.document, (), None), *roots] if extends.text else roots
            chain.insert(0, parent)

    def _named_by(self, node: Node, problems: list[Diagnostic]) -> MappingFile | None:
        if (found := self.find(node.text)) is None:
            hint = did_you_mean(node.text, self.names(), "`nidsmap datasets` lists them.")
            if ":" in node.text:
                hint = "Name the dataset alone, without a layout."
            problems.append(
                node.problem("unknown-dataset", f"`{node.text}` is not a dataset.", hint)
            )
        return found

    def _pair(self, file: MappingFile) -> tuple[Decisions, list[Diagnostic]]:
        problems, root = self._shape(file), self.document(file).root
        decisions = read_pair(root, problems)
        if root.value:
            src, tgt = (self._named_by(root[side], problems) for side in ("src", "tgt"))
            if src and tgt:
                (source, first), (target, second) = self.load(src), self.load(tgt)
                known = [problem for problem in (*first, *second) if problem.severity == "error"]
                problems += known
                if self.is_whole(src) and self.is_whole(tgt):
                    problems += check_pair(
                        root, decisions, source, target, self.vocabulary, self.locate, known
                    )
        return decisions, problems

    @cached_property
    def _vocabulary(self) -> tuple[Vocabulary, list[Diagnostic]]:
        files = [file for file in self.files if file.kind == "vocabulary"]
        files.sort(key=lambda file: not file.built_in)
        users = [file for file in files if not file.built_in]
        problems = [problem for file in users for problem in self._shape(file)]
        vocabulary = read_vocabulary([self.document(file).root for file in files], problems)
        return vocabulary, problems + self._check_vocabulary(vocabulary, users)

    def _check_vocabulary(
        self, vocabulary: Vocabulary, files: list[MappingFile]
    ) -> list[Diagnostic]:
        if not files:
            return []
        shapes = [problem for file in files for problem in self._shape(file)]
        return shapes + list(check_vocabulary(vocabulary, self.locate))
