"""Ctrl-C ends a command in one line, wherever it lands."""

import _thread
import os
import sys
import threading
from types import TracebackType

INTERRUPTED = 130  # the status that Typer gives it too


def say_interrupted() -> None:
    print("Interrupted. Nothing was left half written.", file=sys.stderr, flush=True)


def catch_stray_interrupts() -> None:
    """For those that Typer never sees."""
    uncaught, unraisable = sys.excepthook, sys.unraisablehook

    def at_the_end(kind: type, error: BaseException, trace: TracebackType | None) -> None:
        # It came while modules were loading, or made the cleaning up fail.
        cause: BaseException | None = error
        while cause is not None:
            if isinstance(cause, KeyboardInterrupt):
                say_interrupted()
                os._exit(INTERRUPTED)
            cause = cause.__context__
        uncaught(kind, error, trace)

    def in_a_finaliser(lost: "sys.UnraisableHookArgs") -> None:
        # Python would print it and carry on, so it is sent again.
        if isinstance(lost.exc_value, KeyboardInterrupt):
            threading.Timer(0.01, _thread.interrupt_main).start()
        else:
            unraisable(lost)

    sys.excepthook, sys.unraisablehook = at_the_end, in_a_finaliser
