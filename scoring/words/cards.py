"""Moved. This keeps the old names for programs that were written against them."""

from scoring.words.guide import ACE, COMET, JACK, KING, QUEEN, Card, of_suit

__all__ = ["ACE", "COMET", "JACK", "KING", "QUEEN", "Card", "of_suit"]
