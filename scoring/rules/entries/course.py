"""Moved. This keeps the old names for programs that were written against them."""

from scoring.rules.entries.game import Adjusted, Ended, Opened, Reopened, RulesChanged, Undone

__all__ = ["Adjusted", "Ended", "Opened", "Reopened", "RulesChanged", "Undone"]
