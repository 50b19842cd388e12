"""Headings and notes that the LoRA studies' tables share."""

from nidsmap.workflows.study_results import Heading

PAIR = Heading("Pair")
WEIGHTED = (
    "Weighted figures average both classes by their rows, so weighted recall is accuracy. The "
    "paper's are weighted where its recall equals its accuracy; it does not say which others are."
)
CONSTANT = "The constant answer is the commoner class of the training rows."


def ours(*titles: str, form: str = ".3f") -> list[Heading]:
    return [Heading(title, form) for title in titles]


def papers(*titles: str, form: str = ".3f") -> list[Heading]:
    return [Heading(f"Paper {title}", form, published=True) for title in titles]
