"""Find where a form's files state the answer, and list every label that they hold."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from nidsmap.authoring.draft_answers import Answers
from nidsmap.authoring.draft_classes import ATTACK, is_binary, pattern_for
from nidsmap.authoring.profile import Form, count_values
from nidsmap.data.datafile import DataFile
from nidsmap.data.numbers import ABSENT
from nidsmap.data.tables import Row, Table
from nidsmap.mapping.labels import classes_of, label_key
from nidsmap.mapping.model import BENIGN, FILE_NAME, Label, Layout, Place


@dataclass
class DraftLabel:
    columns: tuple[str, ...]  # keys, or just FILE_NAME
    also: tuple[str, ...] = ()
    classes: dict[str, list[str]] = field(default_factory=dict)
    rows: Counter[str] = field(default_factory=Counter)  # by class
    unsure: list[str] = field(default_factory=list)  # put under Attack for want of a clue
    zero_guessed: bool = False  # the code 0 is put under Benign on circumstantial evidence

    @property
    def by_file(self) -> bool:
        return self.columns == (FILE_NAME,)


class LabelFinder:
    def __init__(self, answers: Answers, missing: Sequence[str]) -> None:
        self._answers, self._absent = answers, {*ABSENT, *missing}

    def choose(self, answers: Sequence[str], tables: Sequence[Table]) -> DraftLabel | None:
        """The most detailed column. If it cannot tell benign rows, one that can goes before it."""
        if not answers:
            told = [self._answers.sorter.class_of(file_label(table)) for table in tables]
            by_file = 2 * sum(map(bool, told)) > len(told)
            return DraftLabel((FILE_NAME,)) if by_file else None
        named = [key for key in answers if key not in self._answers.echoes] or answers
        classes = {key: set(self._answers.classes(key).values()) for key in named}
        best = max(
            named,
            key=lambda key: (
                len(classes[key] - {None, BENIGN, ATTACK}),
                len(classes[key] - {None}),
            ),
        )
        guides = [
            key
            for key in named
            if key != best
            and BENIGN in classes[key]
            and (BENIGN not in classes[best] or self._clears(key, best))
        ]
        chosen = (*guides[:1], best)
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
            is_binary({parts[at] for parts in counts} - self._absent)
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
                name = _settle(
                    [self._answers.class_of(label.columns[at], t, binary[at]) for t, at in told]
                )
                if key not in placed or placed[key][1] == BENIGN:  # spellings that match alike
                    placed[key] = text, name
                rows[key] += count
        # Among bare codes, 0 is benign by custom. It is believed only if it is the commonest too.
        commonest = rows["0"] > max((rows[key] for key in rows if key != "0"), default=0)
        if commonest and not any(name for _, name in placed.values()):
            placed["0"], label.zero_guessed = (placed["0"][0], BENIGN), True
        for key, (text, name) in placed.items():
            label.classes.setdefault(name or ATTACK, []).append(pattern_for(text))
            label.rows[name or ATTACK] += rows[key]
            label.unsure += [] if name else [text]

    def _clears(self, guide: str, key: str) -> bool:
        """Whether `guide` calls rows benign whose other label does not say, like `Background`."""
        return (self._answers.rows_of(guide, BENIGN) & self._answers.rows_of(key, None)).any()


def file_label(table: Table) -> str:
    """The label that a file's name would give."""
    nowhere = Place("", 0, ())
    layout = Layout("", "", "flow", "arbitrary", (), {}, nowhere, Label((FILE_NAME,), {}, nowhere))
    return DataFile(table, layout, (), {}, (), (), ()).name_label


def _settle(names: list[str | None]) -> str | None:
    """The class of a label in several parts: the last attack that is named, or else benign."""
    attacks = [name for name in names if name not in (None, BENIGN)]
    return attacks[-1] if attacks else BENIGN if BENIGN in names else None
