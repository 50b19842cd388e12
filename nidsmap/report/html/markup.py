"""The one place where HTML is put together, so that text is always escaped."""

from html import escape

from nidsmap.report.text import plain


class Markup(str):
    """HTML that `tag` made. Any other string is text."""


def tag(name: str, *children: str, **attributes: object) -> Markup:
    """`class_` is written `class`, and `aria_label` is `aria-label`. Empty values are left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value != ""
    )
    inside = "".join(each if isinstance(each, Markup) else _escaped(each) for each in children)
    return Markup(f"<{name}{written}>{inside}</{name}>")


def _escaped(value: object) -> str:
    return escape(f"{value:.1f}" if isinstance(value, float) else plain(value).plain)
