"""Parse a formula into a tree."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from nidsmap.mapping.typography import CURLY
from nidsmap.mapping.units import UNITS

MAX_LENGTH = 2000
MAX_DEPTH = 40

_TOKEN = re.compile(
    r"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
      | (?P<word>[^\W\d][\w.]*)
      | (?P<name>`[^`]+`)
      | (?P<text>'[^']*'|"[^"]*")
      | (?P<symbol>[=!<>]=|[-+*/()<>,\[\]])
      | (?P<stray>\S)""",
    re.VERBOSE,
)
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_NOT, _NEGATE = 3, 7
_BINDING = {"or": 1, "and": 2, "in": 4, "+": 5, "-": 5, "*": 6, "/": 6} | dict.fromkeys(
    COMPARISONS, 4
)
_PLAIN_NAME = re.compile(r"[^\W\d][\w.]*")
KEYWORDS = ("and", "or", "not", "in", "null")


class FormulaError(Exception):
    def __init__(self, code: str, message: str, span: tuple[int, int], hint: str = "") -> None:
        super().__init__(message)
        self.code, self.message, self.span, self.hint = code, message, span, hint


@dataclass(frozen=True)
class Syntax:
    """`kind` is number, text, null, name, call or operator; a number's `unit` follows it."""

    kind: str
    text: str
    span: tuple[int, int]
    args: tuple["Syntax", ...] = ()
    unit: str = ""
    depth: int = 1

    def walk(self) -> Iterator["Syntax"]:
        yield self
        for arg in self.args:
            yield from arg.walk()


@lru_cache(maxsize=4096)
def parse(formula: str) -> Syntax:
    if len(formula) > MAX_LENGTH:
        message = f"The formula is longer than {MAX_LENGTH:,} characters."
        raise FormulaError("too-large", message, (0, 1), "Derive its parts as concepts.")
    parser = _Parser(formula)
    tree = parser.expression(0, 0)
    if parser.token.kind != "end":
        raise parser.unexpected("Put `backticks` round a name that holds spaces or punctuation.")
    return tree


@lru_cache(maxsize=4096)
def names_in(formula: str) -> tuple[str, ...]:
    names = (part.text for part in parse(formula).walk() if part.kind == "name") if formula else ()
    return tuple(dict.fromkeys(names))


def quote_name(name: str) -> str:
    """A name as a formula must write it."""
    return name if _PLAIN_NAME.fullmatch(name) and name not in KEYWORDS else f"`{name}`"


class _Parser:
    def __init__(self, formula: str) -> None:
        tokens = [Syntax(m.lastgroup or "", m[0], m.span()) for m in _TOKEN.finditer(formula)]
        self._rest = [Syntax("end", "", (len(formula), len(formula) + 1)), *reversed(tokens)]

    @property
    def token(self) -> Syntax:
        return self._rest[-1]

    def unexpected(self, hint: str) -> FormulaError:
        token = self.token
        message = f"Unexpected `{token.text}`." if token.text else "The formula ends too soon."
        hint = "Write `==` to compare." if token.text == "=" else hint
        hint = "Type straight quotes." if token.text in CURLY else hint
        return FormulaError("formula-syntax", message, token.span, hint)

    def expression(self, binding: int, depth: int) -> Syntax:
        _limit_depth(depth, self.token.span)
        left = self._operand(depth)
        while _BINDING.get(self.token.text, 0) > binding:
            operator = self._rest.pop().text
            if operator == "in":
                self._expect("[")
                right, end = self._list("]", depth)
            else:
                right = (self.expression(_BINDING[operator], depth + 1),)
                end = right[0].span[1]
            if operator in COMPARISONS and self.token.text in COMPARISONS:
                raise self.unexpected("Join two comparisons with `and`.")
            left = _branch("operator", operator, (left.span[0], end), (left, *right))
        return left

    def _operand(self, depth: int) -> Syntax:
        token = self.token
        if token.text in ("-", "not"):
            self._rest.pop()
            operand = self.expression(_NEGATE if token.text == "-" else _NOT, depth + 1)
            span = (token.span[0], operand.span[1])
            if token.text == "-" and operand.kind == "number" and operand.text[0] != "-":
                return Syntax("number", "-" + operand.text, span, unit=operand.unit)
            return _branch("operator", "neg" if token.text == "-" else "not", span, (operand,))
        if token.text == "(":
            self._rest.pop()
            inner = self.expression(0, depth + 1)
            self._expect(")")
            return inner
        if token.kind not in ("number", "word", "name", "text") or token.text in _BINDING:
            raise self.unexpected("A number, a name or `(` belongs here.")
        self._rest.pop()
        if token.kind == "number":
            return self._quantity(token)
        if token.kind != "word":
            return Syntax(token.kind, token.text[1:-1], token.span)
        if self.token.text == "(":
            self._rest.pop()
            args, end = self._list(")", depth)
            return _branch("call", token.text, (token.span[0], end), args)
        return Syntax("null" if token.text == "null" else "name", token.text, token.span)

    def _quantity(self, number: Syntax) -> Syntax:
        if not math.isfinite(float(number.text)):
            raise FormulaError("formula-syntax", "This number is too large.", number.span)
        if self.token.kind != "word" or self.token.text in KEYWORDS:
            return number
        last = self._rest.pop()
        unit = last.text
        if self.token.text == "/" and self._rest[-2].text in UNITS.keys() - {"1"}:
            self._rest.pop()
            last = self._rest.pop()
            unit += "/" + last.text
        return Syntax("number", number.text, (number.span[0], last.span[1]), unit=unit)

    def _list(self, closer: str, depth: int) -> tuple[tuple[Syntax, ...], int]:
        items: list[Syntax] = []
        while self.token.text != closer:
            if items:
                self._expect(",", f"`,` or `{closer}` belongs here.")
            items.append(self.expression(0, depth + 1))
        return tuple(items), self._rest.pop().span[1]

    def _expect(self, symbol: str, hint: str = "") -> None:
        if self.token.text != symbol:
            raise self.unexpected(hint or f"`{symbol}` belongs here.")
        self._rest.pop()


def _branch(kind: str, text: str, span: tuple[int, int], args: tuple[Syntax, ...]) -> Syntax:
    depth = 1 + max((arg.depth for arg in args), default=0)
    _limit_depth(depth, span)
    return Syntax(kind, text, span, args, depth=depth)


def _limit_depth(depth: int, span: tuple[int, int]) -> None:
    if depth > MAX_DEPTH:
        message = f"The formula is more than {MAX_DEPTH} levels deep."
        raise FormulaError("too-large", message, span, "Derive its parts as concepts.")
