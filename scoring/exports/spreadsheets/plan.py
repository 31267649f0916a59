"""Moved. This keeps the old names for programs that were written against them."""

from scoring.released.spreadsheet_plan import Here, Plan, Totals, plans_for

__all__ = ["Here", "Plan", "Totals", "plans_for"]
