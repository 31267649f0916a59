"""Moved. This keeps the old names for programs that were written against them."""

from scoring.released.rules import WIDTH
from scoring.rules.shared_tuple import SharedTuple, T

__all__ = ["WIDTH", "SharedTuple", "T"]
