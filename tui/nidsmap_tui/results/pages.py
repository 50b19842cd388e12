"""A run's pages: one at a time under tabs, or all at once where two columns fit."""

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from nidsmap.report.layout import sections

_TWO_COLUMNS = 158


class Pages(Vertical):
    DEFAULT_CSS = """
    Pages #tabs { height: 1; background: $panel; link-style: none; link-color: $foreground; }
    Pages VerticalScroll { scrollbar-size-vertical: 1; }
    Pages Horizontal { height: auto; }
    Pages .column { width: 1fr; padding: 0 0 0 1; }
    Pages #right { padding: 0 1 0 2; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._pages: dict[str, RenderableType] = {}
        self._wanted = ""  # kept from run to run, so that they can be compared page by page

    def compose(self) -> ComposeResult:
        yield Static(id="tabs")
        with VerticalScroll(can_focus=False), Horizontal():
            yield Static(id="left", classes="column")
            yield Static(id="right", classes="column")

    @property
    def tabbed(self) -> bool:
        return len(self._pages) > 1 and self.size.width < _TWO_COLUMNS

    @property
    def current(self) -> str:
        return self._wanted if self._wanted in self._pages else next(iter(self._pages), "")

    def show(self, pages: dict[str, RenderableType]) -> None:
        self._pages = pages
        self._draw()

    def turn(self, step: int) -> None:
        self.action_open((list(self._pages).index(self.current) + step) % len(self._pages))

    def action_open(self, number: int) -> None:
        self._wanted = list(self._pages)[number]
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        shown = [self._pages[self.current]] if self.tabbed else list(self._pages.values())
        half = (len(shown) + 1) // 2
        self.query_one("#left", Static).update(sections(*shown[:half]))
        right = self.query_one("#right", Static)
        right.update(sections(*shown[half:]))
        right.display = len(shown) > 1
        tabs = map(self._tab, range(len(self._pages)), self._pages) if self.tabbed else ()
        self.query_one("#tabs", Static).update(Content("").join(tabs))
        self.query_one(VerticalScroll).scroll_home(animate=False)
        self.refresh_bindings()

    def _tab(self, number: int, title: str) -> Content:
        if title == self.current:
            return Content.styled(f" {title} ", "bold reverse")
        return Content.from_markup(f"[@click=screen.open({number})] $title [/]", title=title)
