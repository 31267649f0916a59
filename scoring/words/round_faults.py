"""Moved. This keeps the old names for programs that were written against them."""

from scoring.words.rounds import CARDS, cards_in
from scoring.words.rounds import FAULTS as SENTENCES

__all__ = ["CARDS", "SENTENCES", "cards_in"]
