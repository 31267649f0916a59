"""Moved. This keeps the old names for programs that were written against them."""

from scoring.reading.tab import game_payments
from scoring.reading.units import NETS_COUNT, PAYMENTS_COUNT, Unit, unit_of
from scoring.released.debts import Kitty, by_unit, has_other_games, kitties_of, settled_elsewhere

__all__ = [
    "NETS_COUNT",
    "PAYMENTS_COUNT",
    "Kitty",
    "Unit",
    "by_unit",
    "game_payments",
    "has_other_games",
    "kitties_of",
    "settled_elsewhere",
    "unit_of",
]
