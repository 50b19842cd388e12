"""Suggest the concept that a column holds, from its name, its values and its neighbours."""

from nidsmap.authoring.suggest.suggester import Suggester
from nidsmap.authoring.suggest.suggestion import Suggestion

__all__ = ["Suggester", "Suggestion"]
