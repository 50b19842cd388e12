"""Align intrusion-detection datasets by meaning, and carry detectors between them."""

from importlib import import_module
from typing import TYPE_CHECKING

from nidsmap.errors import NidsmapError

if TYPE_CHECKING:
    from nidsmap.api import DataWarning, Pair, compile_pair, load_mappings
    from nidsmap.transformer import Aligner

__all__ = ["Aligner", "DataWarning", "NidsmapError", "Pair", "compile_pair", "load_mappings"]


def __getattr__(name: str) -> object:
    """Polars and scikit-learn load on first use, so that commands without them start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'nidsmap' has no attribute {name!r}")
    return getattr(import_module(".transformer" if name == "Aligner" else ".api", __name__), name)
