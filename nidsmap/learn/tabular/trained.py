"""A trained classifier as a detector, and its saved form."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
import polars as pl
from msgspec import Meta
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from nidsmap.data.columns import OWN
from nidsmap.errors import NidsmapError
from nidsmap.formats import FORMAT, damaged, pretty_json, read_stored, stored_bytes
from nidsmap.learn.detector import Probabilities
from nidsmap.learn.evaluation.repeats import take
from nidsmap.learn.rows import Index, Rows
from nidsmap.learn.tabular.enrichment import Enrichment, Table
from nidsmap.learn.tabular.predictors import Form, Link, Predictor, checked_predictor
from nidsmap.learn.tabular.settings import ModelName
from nidsmap.mapping.model import BENIGN

DESCRIPTION_FILE = "classifier.json"
ARRAYS_FILE = "classifier.safetensors"
MOST_CLASSES = 127

_BATCH = 20_000  # rows enriched at a time
_EVEN = float(np.nextafter(np.float32(0.5), np.float32(1)))  # an even score is not an attack


class Description(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    name: ModelName
    form: Form
    link: Link
    classes: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MOST_CLASSES)]
    plurality: bool  # Benign need only beat each attack class, not all of them together
    threshold: Annotated[float, Meta(gt=0, le=1)] = _EVEN
    choices: dict[str, float] = {}  # what a search changed
    validation_f1: float = 0.0
    importance: dict[str, float] = {}
    own: tuple[str, ...] = ()
    enrichment: Enrichment


@dataclass(frozen=True)
class Classifier:
    """Times are not saved, so that the same run writes the same bytes."""

    description: Description
    predictor: Predictor
    seconds: float = 0.0  # spent training, any search included
    latency: float = 0.0  # seconds to answer one row of a batch, enrichment included

    kind = "classifier"
    history = 0

    @property
    def name(self) -> str:
        return self.description.name

    @property
    def classes(self) -> tuple[str, ...]:
        """Benign first, if the source has it, and then by name."""
        return self.description.classes

    @property
    def threshold(self) -> float:
        return self.description.threshold

    @property
    def validation_f1(self) -> float:
        """Macro F1 on held-out source rows; 0 if there were too few to hold any out."""
        return self.description.validation_f1

    @property
    def importance(self) -> dict[str, float]:
        """Each source field's share of what moves the answers, largest first."""
        shares = self.description.importance.items()
        return {name.replace(OWN, "the target's ", 1): share for name, share in shares}

    @property
    def aligned_inputs(self) -> tuple[str, ...]:
        names = (column.name for column in self.description.enrichment.inputs)
        return tuple(name for name in names if not name.startswith(OWN))

    @property
    def own_inputs(self) -> tuple[str, ...]:
        """Those of the paper's row statistics, or those that target labels taught it to read."""
        names = (column.name for column in self.description.enrichment.inputs)
        return self.description.own or tuple(n[len(OWN) :] for n in names if n.startswith(OWN))

    def reading_own(self, names: tuple[str, ...]) -> "Classifier":
        """Fix which of the target's own columns the paper's row statistics are taken over.

        Until then they are taken over all of `Rows.own`. The default recipe reads none.
        """
        return self.described(own=names) if self.description.enrichment.own_statistics else self

    def described(self, **changes: Any) -> "Classifier":
        return replace(self, description=msgspec.structs.replace(self.description, **changes))

    def probabilities(self, rows: Rows, index: Index) -> Probabilities:
        """Shaped (rows, classes)."""
        enrichment = self.description.enrichment
        tables = (self._table(rows, at) for at in np.array_split(index, 1 + len(index) // _BATCH))
        return np.concatenate([self.predictor.probabilities(enrichment.matrix(t)) for t in tables])

    def score(self, rows: Rows, index: Index, block: object = None) -> Probabilities:
        return self.attack_scores(self.probabilities(rows, index))

    def classify(self, rows: Rows, index: Index) -> NDArray[np.int64]:
        """Each row's place in `classes`: Benign exactly where its score is below the threshold."""
        return self.decide(self.probabilities(rows, index))

    def attack_scores(self, probabilities: Probabilities) -> Probabilities:
        if self.classes[0] != BENIGN:
            return np.ones(len(probabilities), dtype=np.float32)
        benign = probabilities[:, 0]
        if self.description.plurality:
            benign = benign / (benign + probabilities[:, 1:].max(axis=1))
        return np.asarray(1 - benign, dtype=np.float32)

    def decide(self, probabilities: Probabilities) -> NDArray[np.int64]:
        first_attack = int(self.classes[0] == BENIGN)
        attack = first_attack + probabilities[:, first_attack:].argmax(axis=1)
        return np.where(self.attack_scores(probabilities) >= self.threshold, attack, 0)

    def _table(self, rows: Rows, index: Index) -> Table:
        statistics = self.description.enrichment.own_statistics
        own = rows.own if statistics or self.own_inputs else rows.own.select()
        if absent := [name for name in self.own_inputs if name not in own]:
            raise NidsmapError(
                f"The data lacks columns the classifier uses: {', '.join(absent)}.",
                "Give data in the layout that it was made for, or transfer again to this data.",
            )
        if self.own_inputs:
            own = own[:, [own.get_column_index(name) for name in self.own_inputs]]
        shared, own = take(rows.aligned, index), take(own, index)
        if not statistics:
            shared = pl.DataFrame(shared.to_dict() | {OWN + column.name: column for column in own})
        return Table(shared, own, len(index))

    def save(self, folder: Path) -> None:
        (folder / DESCRIPTION_FILE).write_bytes(pretty_json(self.description))
        (folder / ARRAYS_FILE).write_bytes(save(self.predictor.body.arrays()))


def load_classifier(folder: Path) -> Classifier:
    """Read what `Classifier.save` wrote, trusting none of it."""
    path = folder / DESCRIPTION_FILE
    said = read_stored(path, Description)
    try:
        said.enrichment.check()
        if len(set(said.classes)) < len(said.classes) or BENIGN in said.classes[1:]:
            raise ValueError("its classes repeat or are out of order")
        path = folder / ARRAYS_FILE
        shape = said.enrichment.width, len(said.classes)
        return Classifier(
            said, checked_predictor(load(stored_bytes(path)), said.form, said.link, *shape)
        )
    except (KeyError, ValueError, TypeError, SafetensorError) as error:
        raise damaged(path, error) from None
