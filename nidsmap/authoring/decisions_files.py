"""Where in a dataset's file or a pair's a decision is written."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nidsmap.authoring.decisions import (
    Clear,
    FieldDecision,
    Formula,
    MarkLeak,
    SetGroup,
    SetLabels,
    SetValues,
    ZeroFill,
)
from nidsmap.authoring.decisions_fields import Keys, declare, listed
from nidsmap.authoring.yaml_edit import editable, rewrite
from nidsmap.authoring.yaml_text import scalar
from nidsmap.errors import NidsmapError
from nidsmap.mapping.catalog import Catalog
from nidsmap.mapping.document import Document, Node
from nidsmap.mapping.model import MATCHES, Field, KeyPath, Layout, Place
from nidsmap.mapping.scopes import field_names

# As `init` writes it. A comment that the user has put after it stays.
_SUGGESTED = re.compile(r"[ \t]+# suggested: .*?\(\d\.\d\d: .*?\)(?=[ \t]+#|[ \t]*$)")


class DatasetEdit:
    """Changes to one dataset's own file, as they bear on one of its layouts."""

    def __init__(self, catalog: Catalog, layout: Layout) -> None:
        self._layout, self._vocabulary = layout, catalog.vocabulary
        dataset = catalog.dataset(layout.dataset)
        self._fields = {n: f for each in (*dataset.layouts, layout) for n, f in each.fields.items()}
        names = (*dataset.ancestors, dataset.name)
        self._roots = [catalog.document(catalog.file(name)).root for name in names]
        self._layouts = next(
            (root for root in reversed(self._roots) if "layouts" in root.entries), self._roots[-1]
        )["layouts"]
        self._tree: Keys = editable(self._roots[-1])
        self._decided: list[KeyPath] = []

    def text(self) -> str:
        stale = dict.fromkeys(self._decided, _SUGGESTED)
        return rewrite(self._roots[-1].document, self._tree, stale)

    def field(self, field: Field, decision: FieldDecision) -> None:
        written = self._value("fields", field.name)
        keys = self._in_full(field, written)
        changed = declare(keys, field, decision, self._vocabulary)
        if changed == keys:
            return
        shared = isinstance(decision, MarkLeak | SetValues) and field.match == "exact"
        original = self._layout.fields.get(written.get("same_as", ""))
        if shared and original and original != field and original.origin == field.origin:
            # One quantity in two columns: only one of them may claim it in full.
            return self.field(original, decision)
        if "same_as" in written and not original:
            # Inherited formulas know the column by the name of the field that it stood for.
            changed["aliases"] = [*dict.fromkeys((*field.aliases, written["same_as"]))]
        path = self._put("fields", field.name, changed)
        if changed.keys() & set(MATCHES) or changed["family"] == "identifier":
            self._decided.append(path)
        for twin in self._fields.values():
            # An inherited `same_as` would go on meaning the parent's declaration.
            if twin.origin == field.origin and twin.name != field.name:
                follower = self._value("fields", twin.name) or {}
                if follower.get("same_as") == field.name or (shared and "same_as" in follower):
                    self._put("fields", twin.name, follower | {"same_as": field.name})
        return None

    def formula(self, concept: str, decision: Formula, in_use: Sequence[Place]) -> None:
        rules = self._layout.derivations.derived.get(concept, ())
        used = [rule.at in in_use for rule in rules]
        self._put("derived", concept, _with_rule(self._value("derived", concept), decision, used))

    def labels(self, decision: SetLabels) -> None:
        if self._layout.label is None:
            raise NidsmapError(
                f"{self._layout.dataset} has no label column.",
                "Name one in its file first, as in `label: {from: [verdict], classes: ...}`.",
            )
        written = self._value("label", "classes")
        if (classes := listed(decision.classes, written)) != written:
            self._put("label", "classes", classes)

    def group(self, decision: SetGroup) -> None:
        name, layout = decision.name, self._layout
        if not name.strip():
            raise NidsmapError("The group has no name.", "Give it one, such as `link`.")
        if decision.spec is not None:
            self._put("groups", name, dict(decision.spec))
            return
        own = self._roots[-1].document.name
        if name not in layout.derivations.groups or layout.derivations.groups[name].at.file != own:
            raise NidsmapError(
                f"{layout.dataset}'s own file has no group `{name}` to remove.",
                "An inherited group can be declared again, but not removed.",
            )
        level = self._level("groups", name)[1]
        del level["groups"][name]
        if not level["groups"]:
            del level["groups"]

    def _in_full(self, field: Field, written: Keys) -> Keys:
        """The declaration that a `same_as` stands for, with the field's own notes."""
        if "same_as" not in written:
            return written
        owner, _, name = field.origin.partition("/")
        dataset, _, layout = owner.partition(":")
        level = next(root for root in self._roots if root["dataset"].text == dataset)
        shared = (level["layouts"][layout] if layout else level)["fields"][name].plain()
        return {key: value for key, value in shared.items() if key != "aliases"} | {
            key: value for key, value in written.items() if key != "same_as"
        }

    def _in_layout(self, section: str, key: str) -> bool:
        return key in self._layouts[self._layout.name][section].entries

    def _value(self, section: str, key: str) -> Any:
        """As it stands now, here or inherited; None if it is nowhere."""
        if self._in_layout(section, key):
            layouts: Any = self._tree.get("layouts") or self._layouts.plain()
            return layouts[self._layout.name][section][key]
        own: Keys = self._tree.get(section) or {}
        inherited: list[Node] = [r[section][key] for r in self._roots if key in r[section].entries]
        return own.get(key, inherited[-1].plain() if inherited else None)

    def _level(self, section: str, key: str) -> tuple[KeyPath, Keys]:
        """The layout if it has the last word on the key, or else the whole file."""
        if not self._in_layout(section, key):
            return (), self._tree
        # Layouts are inherited whole, so to change one is to copy all.
        self._tree.setdefault("layouts", self._layouts.plain())
        return ("layouts", self._layout.name), self._tree["layouts"][self._layout.name]

    def _put(self, section: str, key: str, value: Any) -> KeyPath:
        path, level = self._level(section, key)
        level[section] = level.get(section) or {}
        level[section][key] = value
        return (*path, section, key)


class PairEdit:
    """Changes to a pair's file, which need not exist yet."""

    def __init__(self, catalog: Catalog, src: Layout, tgt: str, path: Path) -> None:
        file = catalog.find(src.dataset, tgt)
        blank = f"nidsmap: 1\nsrc: {scalar(src.dataset)}\ntgt: {scalar(tgt)}\n"
        self._document = catalog.document(file) if file else Document(blank, path)
        self._tree: Keys = editable(self._document.root)
        self._rules: Keys = dict(self._tree.get("fields") or {})
        self._names = field_names(src.fields)

    def text(self) -> str:
        untouched = self._rules == (self._tree.get("fields") or {})
        return rewrite(self._document, self._tree | ({} if untouched else {"fields": self._rules}))

    def rule(
        self, field: Field, decision: Formula | ZeroFill | Clear, in_use: Sequence[Place]
    ) -> None:
        # The file may know the field by another of its names. The last such key counts.
        keys = [key for key in self._rules if self._names.get(key) == field]
        key = keys[-1] if keys else field.name
        if isinstance(decision, Clear):
            self._rules = {name: rules for name, rules in self._rules.items() if name not in keys}
        elif isinstance(decision, ZeroFill):
            self._rules[key] = {"zero_fill": decision.reason}
        else:
            used = [item.place in in_use for item in self._document.root["fields"][key].items]
            self._rules[key] = _with_rule(self._rules.get(key), decision, used)


def _with_rule(written: Any, decision: Formula, used: Sequence[bool]) -> Any:
    """The formula takes the place of the rule in use, or comes first. Other alternatives stay."""
    if decision.match == "zero_fill":
        raise NidsmapError("A zero-fill has no formula.", "Choose exact, aggregated or proxy.")
    options = {"over": decision.over, "where": decision.where, "why": decision.why}
    rule = {decision.match: decision.formula} | {key: text for key, text in options.items() if text}
    rules = list(written) if isinstance(written, list) else [written] if written else []
    at = used.index(True) if any(used) else 0
    if any(used) and rules[at].get(decision.match) == decision.formula and "mends" in rules[at]:
        rule["mends"] = rules[at]["mends"]
    before, after = rules[:at], rules[at + any(used) :]
    if all("zero_fill" in each for each in rules):
        before = after = []
    rules = [*(r for r in before if r != rule), rule, *(r for r in after if r != rule)]
    return rules if rules[1:] or isinstance(written, list) else rule
