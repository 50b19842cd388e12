"""How long work reports its progress without knowing who watches."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with a task's name, the steps done, and the steps in all (None when unknown)."""


def silent(task: str, done: int, total: int | None) -> None:
    """Ignore progress."""
