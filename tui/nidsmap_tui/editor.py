"""Hand the terminal to the user's editor."""

import os
import shlex
import subprocess
from pathlib import Path

from textual.app import SuspendNotSupported
from textual.dom import DOMNode

from nidsmap.mapping.index import BUILT_IN
from nidsmap_tui.notices import complain

_TAKE_A_LINE = {"vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak", "hx"}


def edit(node: DOMNode, path: Path, line: int = 0) -> None:
    if not path.exists() or path.resolve().parent == BUILT_IN.resolve():
        complain(node, f"You have no {path.name} of your own. Saving a decision makes one.")
        return
    editor = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip() or "vi"
    failure: Exception | None = None
    try:
        words = shlex.split(editor)
        words += [f"+{line}"] if line and Path(words[0]).name in _TAKE_A_LINE else []
        with node.app.suspend():
            try:  # `suspend` takes the terminal back only if its block ends well
                subprocess.run([*words, path.resolve()], check=False)
            except OSError as error:
                failure = error
    except (ValueError, SuspendNotSupported) as error:
        failure = error
    if failure:
        complain(node, f"Could not run `{editor}`: {failure}\nSet $EDITOR to your editor.")
