"""Read the rules and groups that dataset, pair and vocabulary files have in common."""

import re

from nidsmap.mapping.diagnostics import Diagnostic
from nidsmap.mapping.document import Node
from nidsmap.mapping.model import MATCHES, Derivations, Group, Match, Rule
from nidsmap.mapping.units import SECOND, UNITS, UnitError, parse_unit

# How people write units, and how the language does.
_UNIT_SPELLINGS = {
    "s": "sec secs second seconds",
    "ms": "msec millis millisecond milliseconds",
    "us": "usec micros microsecond microseconds",
    "ns": "nsec nanos nanosecond nanoseconds",
    "B": "byte bytes octet octets",
    "bit": "b bits",
    "packet": "packets pkt pkts frames",
    "percent": "% pct",
    "1": "count ratio none",
    "B/s": "byte/s bytes/s bytes/sec",
    "bit/s": "bps bits/s bits/sec",
    "kbit/s": "kbps",
    "Mbit/s": "mbps",
    "packet/s": "pps packets/s pkts/s packets/sec",
}
_SPAN = re.compile(r"([0-9]{1,9}(?:\.[0-9]+)?) *(\w+)")


def read_match(node: Node, problems: list[Diagnostic]) -> Match | None:
    """Which of the four matches a field or rule states, checking that it gives its reason."""
    stated = [match for match in MATCHES if match in node.entries]
    if not stated:
        return None
    match = stated[0]
    if stated[1:]:
        message = f"Both `{match}` and `{stated[1]}` are given."
        problems.append(node[stated[1]].problem("two-matches", message, "Keep one.", on_key=True))
    reason = node["why" if match == "proxy" else match]
    unexplained = not reason.misshapen and reason.text.strip().lower() in ("", "true", "yes")
    if match in ("proxy", "zero_fill") and unexplained:
        hint = "Add `why:`, and say how it differs." if match == "proxy" else "Say why."
        message = f"This `{match}` gives no reason."
        problems.append(node[match].problem("missing-reason", message, hint, on_key=True))
    return None if node[match].misshapen else match


def read_rules(node: Node, problems: list[Diagnostic]) -> tuple[Rule, ...]:
    rules = []
    for item in node.items:
        match = read_match(item, problems)
        if match == "zero_fill":
            rules.append(Rule(match, "", item.place, item[match].text))
        elif match:
            options = (item[key].text for key in ("why", "over", "where", "mends"))
            rules.append(Rule(match, item[match].text, item.place, *options))
        elif not item.misshapen and not item.entries.keys() & set(MATCHES):
            hint = "Give one of exact, aggregated, proxy or zero_fill."
            problems.append(item.problem("missing-key", "This rule states no match.", hint))
    return tuple(rules)


def read_derivations(
    groups: dict[str, Node], derived: dict[str, Node], problems: list[Diagnostic]
) -> Derivations:
    return Derivations(
        {name: _read_group(node, problems) for name, node in groups.items()},
        {name: read_rules(node, problems) for name, node in derived.items()},
    )


def read_unit(node: Node, problems: list[Diagnostic]) -> str | None:
    """A unit's text, or None when it is absent or wrong."""
    try:
        parse_unit(node.text)
    except UnitError as error:
        written = "byte/s" if node.text == "Bps" else node.text.lower()
        meant = (unit for unit, others in _UNIT_SPELLINGS.items() if written in others.split())
        hint = next((f"Did you mean `{unit}`?" for unit in meant), error.hint)
        problems.append(node.problem("unknown-unit", f"`{node.text}` is not a known unit.", hint))
        return None
    return node.text or None


def _read_group(node: Node, problems: list[Diagnostic]) -> Group:
    def refuse(at: Node, message: str, hint: str) -> None:
        if not (node.misshapen or at.misshapen):
            problems.append(at.problem("bad-group", message, hint, on_key=at is node))

    by, between = node["by"].texts, tuple(end.texts for end in node["between"].items)
    spans = [key for key in ("last", "idle") if key in node.entries]
    if any(end.misshapen for end in node["between"].items):
        between = ()
    if between and (len(between[0]) != len(between[1]) or not between[0]):
        refuse(node["between"], "The two ends differ in their number of keys.", "Pair them up.")
    if between and spans == ["last"]:
        refuse(node["last"], "A `between` group cannot span `last`.", "Use `idle`, or `by`.")
    if len(spans) != 1:
        refuse(node, "A group needs one span.", "Give either `last` or `idle`.")
    elif (found := _SPAN.fullmatch(node[spans[0]].text)) and (size := float(found[1])):
        unit = UNITS.get(found[2])
        if spans == ["last"] and found[2] == "rows" and size.is_integer():
            return Group("rows", size, node.place, by, between)
        if unit and unit.powers == SECOND.powers:
            seconds = size * float(unit.scale)
            return Group("idle" if spans == ["idle"] else "last", seconds, node.place, by, between)
    if len(spans) == 1:
        refuse(node[spans[0]], "This is not a span.", "Write it as `2 s` or `100 rows`.")
    return Group("idle", 1.0, node.place, by, between)
