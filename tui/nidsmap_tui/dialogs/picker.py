"""A list that narrows as the user types."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, OptionList

from nidsmap_tui.dialogs.base import literal

_WIDEST_NAME = 20  # a longer name pushes its own row along, and is never cut


@dataclass(frozen=True)
class Choice:
    name: str
    note: str = ""
    tag: str = ""  # a short column between the name and the note
    mark: str = ""  # one character before the name; marked choices win ties
    role: str = ""  # tells apart choices that are not names from the list


def ranked(choices: Sequence[Choice], query: str) -> list[Choice]:
    """Those that fit, best first: by name, then by description, then by scattered letters."""
    typed = query.strip().casefold()
    words = re.findall(r"[^\s._]+", typed) or [typed]

    def rank(choice: Choice) -> int | None:
        name = choice.name.casefold()
        letters = iter(name)
        fits = (
            choice.name == query.strip(),
            name == typed,
            all(any(part.startswith(w) for part in re.split(r"[\s._]", name)) for w in words),
            all(word in name for word in words),
            all(word in f"{name} {choice.tag} {choice.note}".casefold() for word in words),
            all(letter in letters for letter in "".join(words)),
        )
        return fits.index(True) if any(fits) else None

    if not typed:
        return list(choices)
    found = [(place, choice) for choice in choices if (place := rank(choice)) is not None]
    found.sort(key=lambda pair: (pair[0], not pair[1].mark, len(pair[1].name)))
    return [choice for _, choice in found]


class ChoiceList(OptionList, can_focus=False):
    """Choices in aligned columns, steered from the input beside it."""

    DEFAULT_CSS = """
    ChoiceList, ChoiceList:focus {
        height: 1fr; max-height: 100%; border: none; padding: 0; background: transparent;
        text-wrap: nowrap; text-overflow: ellipsis; scrollbar-size-vertical: 1;
        & > .option-list--option-highlighted {
            color: $block-cursor-foreground; background: $block-cursor-background;
            text-style: bold;
        }
    }
    """
    choices: Sequence[Choice] = ()

    @property
    def current(self) -> Choice | None:
        return None if self.highlighted is None else self.choices[self.highlighted]

    def show(self, choices: Sequence[Choice]) -> None:
        self.choices = choices
        names = [literal(choice.name or '""') for choice in choices]
        tags = [literal(choice.tag) for choice in choices]
        width = min(_WIDEST_NAME, max((name.cell_length for name in names), default=0))
        tag_width = max((tag.cell_length for tag in tags), default=0)
        self.set_options(
            Content.assemble(
                f"{choice.mark:2}",
                name.pad_right(max(0, width - name.cell_length) + 2),
                tag.pad_right(tag_width - tag.cell_length + 2) if tag_width else "",
                literal(choice.note, "not bold dim"),
            )
            for choice, name, tag in zip(choices, names, tags, strict=True)
        )
        self.highlighted = 0 if choices else None


class Picker(Vertical):
    DEFAULT_CSS = """
    Picker {
        height: 1fr;
        Input { margin: 1 0; padding: 0 1; }
    }
    """
    BINDINGS = [
        Binding("up", "move('cursor_up')"),
        Binding("down", "move('cursor_down')"),
        Binding("pageup", "move('page_up')"),
        Binding("pagedown", "move('page_down')"),
    ]

    @dataclass
    class Picked(Message):
        choice: Choice | None  # None when nothing fits what was typed

    def __init__(self) -> None:
        super().__init__()
        self.input = Input(compact=True, select_on_focus=False)
        self.list = ChoiceList()
        self._choices: Sequence[Choice] = ()
        self._own: Callable[[str], Choice] | None = None
        self._own_first = False
        self._filter = ""

    def compose(self) -> ComposeResult:
        yield self.input
        yield self.list

    def offer(
        self,
        choices: Sequence[Choice],
        prompt: str,
        own: Callable[[str], Choice] | None = None,
        *,
        own_first: bool = False,
        typed: str = "",
    ) -> None:
        """`own` turns text that is not in the list into one more choice."""
        self._choices, self._own, self._own_first = choices, own, own_first
        self.input.placeholder = prompt
        self.input.value = typed
        self.input.cursor_position = len(typed)
        self._narrow()

    def _narrow(self) -> None:
        self._filter = self.input.value
        typed = self._filter.strip()
        choices = ranked(self._choices, typed)
        if self._own and typed and all(choice.name != typed for choice in choices):
            choices.insert(0 if self._own_first else len(choices), self._own(typed))
        self.list.show(choices)

    @on(Input.Changed)
    def _catch_up(self) -> None:
        if self.input.value != self._filter:
            self._narrow()

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _pick(self, event: Message) -> None:
        event.stop()
        self._catch_up()
        self.post_message(self.Picked(self.list.current))

    async def action_move(self, action: str) -> None:
        self._catch_up()
        await self.list.run_action(action)
