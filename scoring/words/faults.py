"""Moved. This keeps the old names for programs that were written against them."""

from scoring.released.words import EVERY_FAULT as SENTENCES
from scoring.words.refusals import sentence

__all__ = ["SENTENCES", "sentence"]
