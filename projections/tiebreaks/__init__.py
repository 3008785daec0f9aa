"""Tie-breaks: the order of a table, and the working behind each value."""

from projections.tiebreaks.codes import canonical, catalogue, label
from projections.tiebreaks.field import Rules
from projections.tiebreaks.ranking import Placing, Working, decider, rank, working
from projections.tiebreaks.terms import Term, Value

__all__ = [
    "Placing",
    "Rules",
    "Term",
    "Value",
    "Working",
    "canonical",
    "catalogue",
    "decider",
    "label",
    "rank",
    "working",
]
