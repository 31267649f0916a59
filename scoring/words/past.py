"""Moved. This keeps the old names for programs that were written against them."""

from scoring.words.refusals import PAST_GAMES as SENTENCES
from scoring.words.rulebook import past_title

__all__ = ["SENTENCES", "past_title"]
