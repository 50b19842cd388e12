"""Tell the columns that state the answer from the features, by name and by what they hold."""

from collections.abc import Collection, Mapping

import polars as pl

from nidsmap.authoring.draft_classes import ATTACK, BENIGN_WORDS, TRUTHS, Sorter, is_binary
from nidsmap.authoring.profile import Form
from nidsmap.authoring.profile_columns import Column, words_of
from nidsmap.mapping.labels import label_key
from nidsmap.mapping.model import BENIGN, FILE_NAME

_MOST_LABELS = 500
_MOST_CODES = 50
_TELLING_ROWS = 10  # fewer may agree with the label by chance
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


class Answers:
    """`measured` are keys whose names are a concept's: they never count as a copy of the label."""

    def __init__(self, columns: Mapping[str, Column], measured: Collection[str], sorter: Sorter):
        self._columns, self._measured, self.sorter = columns, measured, sorter
        self.echoes: list[str] = []  # taken only because they follow the label
        self.guessed: list[str] = []  # taken only for their place

    def find(self, form: Form) -> list[str]:
        keys = [*form.positions]
        found = [key for key in keys if self._states_answer(key)]
        if not found and form.headerless and len(self._values(keys[-1])) == 2:
            found = [keys[-1]] if is_binary(set(self._values(keys[-1]))) else []
            self.guessed += found
        beside = {at for key in found for at in (keys.index(key) - 1, keys.index(key) + 1)}
        found += [
            key
            for at, key in enumerate(keys)
            if at in beside and {"category", "subcategory"} & self._words(key)
        ]
        others = [key for key in keys if key not in found and key not in self._measured]
        echoes = {key for answer in found for key in self._echoes(others, answer)}
        self.echoes += [key for key in others if key in echoes and key not in self.echoes]
        return [key for key in keys if key in found or key in echoes]

    def classes(self, key: str) -> dict[str, str | None]:
        """The class of each sampled value."""
        values = self._values(key).to_list()
        binary = is_binary(set(values))
        return {text: self.class_of(key, text, binary) for text in values}

    def class_of(self, key: str, text: str, binary: bool) -> str | None:
        if not binary or key not in self._columns:
            return self.sorter.class_of(text)
        asks_if_benign = bool(self._words(key) & BENIGN_WORDS)
        return BENIGN if TRUTHS[label_key(text)] == asks_if_benign else ATTACK

    def rows_of(self, key: str, name: str | None) -> pl.Series:
        """Whether this column puts each sampled row in this class."""
        texts = [text for text, found in self.classes(key).items() if found == name]
        return self._columns[key].texts.is_in(texts).fill_null(False)

    def _words(self, key: str) -> set[str]:
        return {word for word in words_of(self._columns[key].name) if not word.isdigit()}

    def _values(self, key: str) -> pl.Series:
        return self._columns[key].texts.drop_nulls().unique(maintain_order=True)

    def _states_answer(self, key: str) -> bool:
        column, words, values = self._columns[key], self._words(key), self._values(key)
        if column.kind == "time" or len(values) > _MOST_LABELS or key == FILE_NAME:
            return False
        if words & _ANSWER_WORDS and words <= _ANSWER_WORDS | _QUALIFIERS:
            coded = len(values) <= _MOST_CODES and values.str.contains(r"^-?\d\d?(\.0)?$").all()
            clear = words & (_ANSWER_WORDS - _VAGUE_WORDS)
            return bool(clear or coded or BENIGN in self.classes(key).values())
        # `label_tactic` and `Label_DoS` state it, but a DNS name's `label_count` does not.
        if words_of(column.name)[:1] in (["label"], ["attack"]):
            return column.numbers is None or is_binary(set(values))
        if column.numbers is not None or column.identifies == "addresses" or not len(values):
            return False
        if any(label_key(text) in BENIGN_WORDS for text in values):
            named = [name for name in map(self.sorter.class_of, values) if name]
            return len(values) == 1 or len(named) > 1
        attacks = [self.sorter.class_of(text) not in (None, BENIGN) for text in values]
        return sum(attacks) >= max(2, 0.6 * len(values))

    def _echoes(self, keys: list[str], answer: str) -> list[str]:
        """Columns that the label decides, or with one value on all benign rows and no others."""
        labels, benign = self._columns[answer].texts, self.rows_of(answer, BENIGN)
        told = labels.is_not_null()
        labels, benign = labels.filter(told), benign.filter(told)
        kinds, found = labels.n_unique(), []
        if kinds < 2 or len(labels) < _TELLING_ROWS * kinds:
            return []
        for key in keys:
            cells = self._columns[key].texts.filter(told)
            if self._columns[key].identifies or not cells.count():
                continue
            decided = (
                cells.n_unique() <= kinds == pl.DataFrame({"a": labels, "b": cells}).n_unique()
            )
            usual = cells.filter(benign).unique()
            if decided or (len(usual) == 1 and (cells.eq_missing(usual) == benign).all()):
                commonest = int(cells.unique_counts().to_numpy().max())
                found += [key] if len(cells) - commonest >= _TELLING_ROWS else []
        return found
