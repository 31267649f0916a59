"""Moved. This keeps the old names for programs that were written against them."""

from scoring.released.spreadsheet_layout import FEW_GAMES, Block, blocks_in

__all__ = ["FEW_GAMES", "Block", "blocks_in"]
