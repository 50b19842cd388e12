"""Find where a form's files state the answer, and list every label that they hold."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl

from nidsmap.authoring.draft_classes import ATTACK, BENIGN_WORDS, Sorter, pattern_for
from nidsmap.authoring.profile import Form, count_values
from nidsmap.authoring.profile_columns import Column, words_of
from nidsmap.data.datafile import DataFile
from nidsmap.data.numbers import ABSENT
from nidsmap.data.tables import Row, Table
from nidsmap.mapping.labels import classes_of, label_key
from nidsmap.mapping.model import BENIGN, FILE_NAME, Label, Layout, Place

_MOST_LABELS = 500
_VAGUE_WORDS = {"y", "target", "outcome"}  # they may as well be a coordinate, a host and a status
_ANSWER_WORDS = {
    *("label", "labels", "class", "attack", "attacks", "malicious", "verdict", "anomaly"),
    *("anomalous", "threat", "intrusion", "truth", "malware", *_VAGUE_WORDS, *BENIGN_WORDS),
}
_QUALIFIERS = {
    *("is", "cat", "category", "subcategory", "type", "name", "kind", "family", "id", "code"),
    *("num", "detailed", "detail", "sub", "multi", "binary", "bin", "traffic", "ground", "true"),
    *("final", "encoded", "of"),
}
_TRUTHS = {"0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}


@dataclass
class DraftLabel:
    columns: tuple[str, ...]  # keys, or just FILE_NAME
    also: tuple[str, ...] = ()
    classes: dict[str, list[str]] = field(default_factory=dict)
    rows: Counter[str] = field(default_factory=Counter)  # by class
    unsure: list[str] = field(default_factory=list)  # put under Attack for want of a clue

    @property
    def by_file(self) -> bool:
        return self.columns == (FILE_NAME,)


class LabelFinder:
    def __init__(self, columns: Mapping[str, Column], missing: Sequence[str], sorter: Sorter):
        self._columns, self._absent, self._sorter = columns, {*ABSENT, *missing}, sorter

    def answers(self, keys: Sequence[str], headerless: bool) -> list[str]:
        """Those of a form's columns that state the answer."""
        found = [key for key in keys if self._states_answer(key)]
        beside = {
            keys[at]
            for key in found
            for at in (keys.index(key) - 1, keys.index(key) + 1)
            if 0 <= at < len(keys)
        }
        return [
            key
            for key in keys
            if key in found
            or (key in beside and {"category", "subcategory"} & self._words(key))
            or (key in beside and headerless and any(self._echoes(key, each) for each in found))
        ]

    def choose(self, answers: Sequence[str], tables: Sequence[Table]) -> DraftLabel | None:
        """The most detailed column. If it cannot tell benign rows, one that can goes before it."""
        if not answers:
            told = [self._sorter.class_of(file_label(table)) for table in tables]
            by_file = 2 * sum(map(bool, told)) > len(told)
            return DraftLabel((FILE_NAME,)) if by_file else None
        classes = {key: set(self._classes(key)) for key in answers}
        best = max(
            answers,
            key=lambda key: (
                len(classes[key] - {None, BENIGN, ATTACK}),
                len(classes[key] - {None}),
            ),
        )
        guides = [key for key in answers if BENIGN in classes[key]]
        chosen = (guides[0], best) if guides and best not in guides else (best,)
        return DraftLabel(chosen, tuple(key for key in answers if key not in chosen))

    def fill(self, label: DraftLabel, forms: Sequence[Form], known: Label | None = None) -> None:
        """Sort the labels of all rows into classes, but for those that `known` already has."""
        counts: Counter[Row] = Counter()
        for form in forms:
            for table in form.tables:
                if label.by_file:
                    counts[(file_label(table),)] += count_values(table, [0]).total()
                else:
                    counts += count_values(table, [form.positions[key] for key in label.columns])
        # Only all rows can show that 0 and 1 are the only values.
        binary = [
            _is_binary({parts[at] for parts in counts} - self._absent)
            for at in range(len(label.columns))
        ]
        placed: dict[str, tuple[str, str | None]] = {}
        rows: Counter[str] = Counter()
        for parts, count in counts.most_common():
            told = [(part, at) for at, part in enumerate(parts) if part not in self._absent]
            text = " ".join(part for part, _ in told)
            if known and (found := classes_of(text, known)):
                label.rows[found[0]] += count
            elif key := label_key(text):
                name = _settle([self._class(label.columns[at], t, binary[at]) for t, at in told])
                if key not in placed or placed[key][1] == BENIGN:  # spellings that match alike
                    placed[key] = text, name
                rows[key] += count
        for key, (text, name) in placed.items():
            label.classes.setdefault(name or ATTACK, []).append(pattern_for(text))
            label.rows[name or ATTACK] += rows[key]
            label.unsure += [] if name else [text]

    def _words(self, key: str) -> set[str]:
        return {word for word in words_of(self._columns[key].name) if not word.isdigit()}

    def _values(self, key: str) -> pl.Series:
        return self._columns[key].texts.drop_nulls().unique(maintain_order=True)

    def _classes(self, key: str) -> list[str | None]:
        values = self._values(key).to_list()
        binary = _is_binary(set(values))
        return [self._class(key, text, binary) for text in values]

    def _class(self, key: str, text: str, binary: bool) -> str | None:
        if not binary or key not in self._columns:
            return self._sorter.class_of(text)
        asks_if_benign = bool(self._words(key) & BENIGN_WORDS)
        return BENIGN if _TRUTHS[label_key(text)] == asks_if_benign else ATTACK

    def _states_answer(self, key: str) -> bool:
        column, words, values = self._columns[key], self._words(key), self._values(key)
        if column.kind == "time" or len(values) > _MOST_LABELS or key == FILE_NAME:
            return False
        if words & _ANSWER_WORDS and words <= _ANSWER_WORDS | _QUALIFIERS:
            return bool(words & (_ANSWER_WORDS - _VAGUE_WORDS)) or BENIGN in self._classes(key)
        if column.numbers is not None or column.identifies == "addresses" or not len(values):
            return False
        if any(label_key(text) in BENIGN_WORDS for text in values):
            named = [name for name in map(self._sorter.class_of, values) if name]
            return len(values) == 1 or len(named) > 1
        attacks = [self._sorter.class_of(text) not in (None, BENIGN) for text in values]
        return sum(attacks) >= max(2, 0.6 * len(values))

    def _echoes(self, key: str, answer: str) -> bool:
        """Whether a column with no name is 1 on just the rows that another calls attacks."""
        if not _is_binary(set(self._values(key))):
            return False
        attacks = [
            text
            for text, name in zip(self._values(answer), self._classes(answer), strict=True)
            if name != BENIGN
        ]
        attack = self._columns[answer].texts.is_in(attacks).fill_null(False)
        return bool(attack.any() and ((self._columns[key].texts == "1") == attack).all())


def file_label(table: Table) -> str:
    """The label that a file's name would give."""
    nowhere = Place("", 0, ())
    layout = Layout("", "", "flow", "arbitrary", (), {}, nowhere, Label((FILE_NAME,), {}, nowhere))
    return DataFile(table, layout, (), {}, (), (), ()).name_label


def _is_binary(texts: set[str]) -> bool:
    return bool(texts) and {label_key(text) for text in texts} <= _TRUTHS.keys()


def _settle(names: list[str | None]) -> str | None:
    """The class of a label in several parts: the last attack that is named, or else benign."""
    attacks = [name for name in names if name not in (None, BENIGN)]
    return attacks[-1] if attacks else BENIGN if BENIGN in names else None
