"""Moved. This keeps the old names for programs that were written against them."""

from scoring.released.outbox import (
    ECHO,
    OLDEST,
    Answer,
    Choice,
    Doubt,
    Item,
    Question,
    Taken,
    Token,
    echoed_round,
    take,
)

__all__ = [
    "ECHO",
    "OLDEST",
    "Answer",
    "Choice",
    "Doubt",
    "Item",
    "Question",
    "Taken",
    "Token",
    "echoed_round",
    "take",
]
