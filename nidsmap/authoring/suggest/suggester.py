"""Weigh all the evidence about a file's columns."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from nidsmap.authoring.suggest.forms import Forms, in_layer
from nidsmap.authoring.suggest.layers import choose_layers
from nidsmap.authoring.suggest.precedents import Precedents
from nidsmap.authoring.suggest.suggestion import FAINT, UNSURE, Guess, Guesses, Suggestion, leaders
from nidsmap.authoring.suggest.units import name_unit
from nidsmap.authoring.suggest.words import Name, lexicon, read_name, read_names
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.model import Grain

if TYPE_CHECKING:
    import polars as pl

MOST = 5
_STATISTICS = ("mean", "std", "min", "max", "variance", "sum")


class Suggester:
    """Knows the vocabulary, and every mapping that loads and is not named in `leave_out`."""

    def __init__(self, catalog: Catalog, leave_out: Collection[str] = ()) -> None:
        self._vocabulary = catalog.vocabulary
        self._forms = Forms(self._vocabulary)
        self._precedents = Precedents(catalog, leave_out)

    def suggest(
        self,
        names: Sequence[str],
        cells: "Mapping[str, pl.Series] | None" = None,
        row: Grain | None = None,
    ) -> dict[str, list[Suggestion]]:
        """Up to five concepts a column, best first. `cells` are the same rows of each column."""
        read = read_names(list(dict.fromkeys(names)))
        row = row or self.grain(names)
        guesses = {name.text: self._forms.match(name, row) for name in read}
        _weigh_company(read, guesses)
        if cells is None:
            _doubt_sides(read, guesses)
            for guess in (guess for some in guesses.values() for guess in some):
                if guess.concept.endswith(".count"):
                    guess.doubt("tools also write bits and shares under such names")
            choose_layers(read, guesses, None, self._vocabulary)
            self._consult(read, guesses)
            _one_field_a_concept(guesses, None)
        else:
            self._measure(read, guesses, cells, row)
        return {name: _offer(some) for name, some in guesses.items()}

    def family(self, name: str, cells: "pl.Series | Mapping[str, pl.Series] | None" = None) -> str:
        """The family of a column, whether or not it has a concept."""
        read = read_name(name)
        column = cells.get(name) if isinstance(cells, Mapping) else cells
        guesses = self._forms.match(read, "flow") or self._forms.match(read, "packet")
        for guess in sorted(guesses, key=lambda guess: -guess.score):
            concept = self._vocabulary.concepts.get(in_layer(guess.concept, "ip_bytes"))
            if concept and guess.score > UNSURE:
                return concept.family
        if column is not None:
            from nidsmap.authoring.suggest.ranges import names_rows

            if names_rows(column):
                return "identifier"
        if known := self._precedents.fields(read):
            return known[0][1].family
        if (read.has("time") and read.has("first", "last")) or read.words == {"time"}:
            return "identifier"
        families = lexicon()["families"].items()
        fallback = "count_rate" if read.has("packets", "count") else "content"
        return next(
            (str(family) for family, words in families if read.has(*words.split())), fallback
        )

    def grain(self, names: Sequence[str]) -> Grain:
        """What one row seems to be."""
        read = read_names(names)
        if kin := self._precedents.kin(read):
            return kin[0].layout.row

        def own(row: Grain, other: Grain) -> int:
            """How many names make good sense only in this kind of row."""
            return sum(score(name, row) > max(0.7, score(name, other)) for name in read)

        def score(name: Name, row: Grain) -> float:
            return max((guess.score for guess in self._forms.match(name, row)), default=0)

        if own("packet", "flow") > own("flow", "packet"):
            return "packet"
        bare = sum(len(name.words) == 1 and name.has(*_STATISTICS) for name in read)
        ends = any(name.has("fwd", "bwd") and not name.has("rate") for name in read)
        return "window" if bare >= 3 and not ends else "flow"

    def _consult(self, names: Sequence[Name], guesses: Guesses) -> set[str]:
        settled = self._precedents.apply(names, guesses)
        for name in names:
            for guess in guesses[name.text]:
                name_unit(name, guess, self._vocabulary.concepts[guess.concept])
        return settled

    def _measure(
        self, names: Sequence[Name], guesses: Guesses, cells: "Mapping[str, pl.Series]", row: Grain
    ) -> None:
        from nidsmap.authoring.suggest import arithmetic, categories, ranges, sides, sizes
        from nidsmap.authoring.suggest.sample import Sample

        sample = Sample({name: cells[name] for name in guesses if name in cells})
        ranges.check_ranges(names, guesses, sample, self._vocabulary, row)
        if not sides.settle_sides(names, guesses, sample):
            _doubt_sides(names, guesses)
        sizes.check_totals(guesses, sample)
        choose_layers(names, guesses, sizes.measure_layer(names, guesses, sample), self._vocabulary)
        settled = self._consult(names, guesses)
        categories.check_categories(names, guesses, sample, self._vocabulary)
        arithmetic.check_arithmetic(names, guesses, sample, self._vocabulary)
        for name in settled:
            guesses[name].clear()
        _one_field_a_concept(guesses, sample.differ)


def _weigh_company(names: Sequence[Name], guesses: Guesses) -> None:
    """Some names mean one thing or another by the columns beside them."""
    hosts = any(
        g.concept.startswith(("dst_host.", "service.")) and g.score > UNSURE
        for g in leaders(guesses).values()
    )
    plain = {guess.concept for guess in leaders(guesses).values() if guess.score > UNSURE}
    radio = any(name.has("radio") for name in names)
    for name in names:
        for guess in guesses[name.text]:
            if name.words == {"count"} and (guess.concept == "flow.packets") == hosts:
                guess.score = 0
            if name.words == {"flag"} and not hosts:
                guess.score = 0.3  # usually TCP's flags, unless its values say otherwise
            if name.words in ({"fwd"}, {"bwd"}) and guess.concept in plain:
                guess.score = 0
            if radio and guess.concept == "packet.frame_bytes":
                guess.concept = "packet.capture_bytes"
                guess.doubt("the capture adds a radio header")


def _doubt_sides(names: Sequence[Name], guesses: Guesses) -> None:
    for name in names:
        for guess in guesses[name.text] if name.has("facing") else ():
            guess.doubt("`in` is taken for the initiator, as in NetFlow")


def _one_field_a_concept(guesses: Guesses, differ: Callable[[str, str], bool] | None) -> None:
    """A concept's best claimant keeps it. A near rival stays, below any sensible `--accept`."""
    holders: dict[str, tuple[str, float]] = {}
    best = leaders(guesses)
    for name, guess in best.items():
        holder, worth = holders.setdefault(guess.concept, (name, guess.worth))
        tied = holder != name and guess.worth > max(UNSURE, worth - 0.01)
        if tied and not best[holder].inherited and (differ is None or differ(name, holder)):
            best[holder].doubt(f"`{name}` fits it too")
    for name, some in guesses.items():
        for guess in some:
            holder, worth = holders.get(guess.concept, (name, 0))
            if holder != name:
                near = guess.score > UNSURE or guess.worth > worth - 0.05
                copy = guess.worth > 0.7 and not (differ and differ(name, holder))
                ceiling = min(0.7, guess.worth - 0.01) if near or copy else 0.3
                guess.doubt(f"`{holder}` fits it too", ceiling)


def _offer(some: list[Guess]) -> list[Suggestion]:
    ranked = sorted(some, key=lambda guess: -guess.worth)
    if not ranked or ranked[0].worth < FAINT:
        return []
    offered: list[Suggestion] = []
    for guess in ranked[:MOST]:
        ceiling = 0.6 if offered else 1 if guess.unit_known else UNSURE
        if guess.worth > 0.2:
            offered.append(
                Suggestion(
                    concept=guess.concept,
                    score=round(min(guess.worth, ceiling), 2),
                    reason="; ".join(guess.reasons),
                    unit=guess.unit,
                    unit_known=guess.unit_known,
                    match=guess.match,
                    why=guess.why,
                    values=guess.values,
                )
            )
    return offered
