"""The review's modal screens. Each dismisses with its decision, or with None on Escape."""

from nidsmap_tui.dialogs.concept import PickConcept
from nidsmap_tui.dialogs.confirm import ConfirmQuit, ConfirmSave, ResolveConflict
from nidsmap_tui.dialogs.formula import EditFormula
from nidsmap_tui.dialogs.groups import EditGroups
from nidsmap_tui.dialogs.simple import AskReason, PickFamily, PickUnit
from nidsmap_tui.dialogs.values import EditLabels, EditValues

__all__ = [
    "AskReason",
    "ConfirmQuit",
    "ConfirmSave",
    "EditFormula",
    "EditGroups",
    "EditLabels",
    "EditValues",
    "PickConcept",
    "PickFamily",
    "PickUnit",
    "ResolveConflict",
]
