"""Toasts, which often quote files and so never read markup."""

from textual.dom import DOMNode
from textual.notifications import SeverityLevel

from nidsmap.report.text import plain


def tell(node: DOMNode, text: object, severity: SeverityLevel = "information") -> None:
    node.app.clear_notifications()
    timeout = 3 if severity == "information" else 8
    node.app.notify(plain(text).plain, severity=severity, timeout=timeout, markup=False)


def complain(node: DOMNode, error: object) -> None:
    tell(node, error, "error")
