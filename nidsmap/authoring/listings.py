"""Lists of texts under classes or category values, beside what the data really holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nidsmap.authoring.draft_classes import pattern_for
from nidsmap.mapping.labels import label_key, pattern_matches
from nidsmap.mapping.names import value_key


@dataclass(frozen=True)
class Item:
    text: str
    owner: str  # empty when it is unlisted
    rows: int


class Listing:
    """`lists` is what the mapping would say; `counts` are the data's texts."""

    def __init__(self, lists: Mapping[str, Sequence[str]], counts: Mapping[str, int]) -> None:
        self.lists = {owner: tuple(texts) for owner, texts in lists.items()}
        self.counts = counts
        self._caught: dict[str, list[str]] = {}

    def key(self, listed: str) -> str:
        """Equal for two listed texts that mean the same."""
        return value_key(listed)

    def matches(self, listed: str, met: str) -> bool:
        return value_key(listed) == value_key(met)

    def caught_by(self, listed: str) -> list[str]:
        if listed not in self._caught:
            self._caught[listed] = [met for met in self.counts if self.matches(listed, met)]
        return self._caught[listed]

    def items(self) -> list[Item]:
        """The data's unlisted texts, then the listed ones; the commonest first in each."""
        listed = [
            Item(text, owner, sum(self.counts[met] for met in self.caught_by(text)))
            for owner, texts in self.lists.items()
            for text in texts
        ]
        caught = {met for item in listed for met in self.caught_by(item.text)}
        # An empty cell is absent, or unlabelled: there is nothing to decide.
        unlisted = [Item(t, "", n) for t, n in self.counts.items() if t and t not in caught]
        return sorted(unlisted + listed, key=lambda item: (bool(item.owner), -item.rows))

    def owner_of(self, text: str) -> str | None:
        key = self.key(text)
        return next((o for o, texts in self.lists.items() if key in map(self.key, texts)), None)

    def place(self, text: str, owner: str | None) -> None:
        """List a text under one owner alone, or under none."""
        if owner == self.owner_of(text):
            return
        key = self.key(text)
        lists = {o: tuple(t for t in ts if self.key(t) != key) for o, ts in self.lists.items()}
        if owner is not None:
            lists[owner] = (*lists.get(owner, ()), text)
        self.lists = {name: texts for name, texts in lists.items() if texts}

    def clash(self) -> str:
        """Names a text that two owners claim, if there is one."""
        listed = [(owner, text) for owner, texts in self.lists.items() for text in texts]
        claimed: dict[str, str] = {}
        for owner, text in listed:
            for met in self.caught_by(text):
                if (first := claimed.setdefault(met, owner)) != owner:
                    return f"`{met}` would be both {first} and {owner}."
        return ""


class ValueListing(Listing):
    """A field that lists no values is read as spelling its concept's `words`."""

    def __init__(
        self, lists: Mapping[str, Sequence[str]], counts: Mapping[str, int], words: Sequence[str]
    ) -> None:
        super().__init__(lists or {word: [word] for word in words}, counts)
        self._assumed = set() if lists else {word for word in words if not self.caught_by(word)}

    def place(self, text: str, owner: str | None) -> None:
        # The first spelling is the one written, so a real one replaces an assumed one.
        if owner is not None and owner in self._assumed:
            self._assumed.remove(owner)
            self.lists[owner] = ()
        super().place(text, owner)


class LabelListing(Listing):
    def key(self, listed: str) -> str:
        return label_key(listed, "*")

    def matches(self, listed: str, met: str) -> bool:
        return pattern_matches(listed, met)

    def place(self, text: str, owner: str | None) -> None:
        # A star in the data is a letter of the label, not a wildcard.
        literal = text in self.counts and self.owner_of(text) is None
        super().place(pattern_for(text) if literal else text, owner)
