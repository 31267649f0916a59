"""Moved. This keeps the old names for programs that were written against them."""

from scoring.released.spreadsheet_results import Result, Results, read

__all__ = ["Result", "Results", "read"]
