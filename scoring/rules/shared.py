"""Moved. This keeps the old names for programs that were written against them."""

from scoring.rules.shared_tuple import WIDTH, SharedTuple, T

__all__ = ["WIDTH", "SharedTuple", "T"]
