"""The most that a game, a table and a request may hold."""

from typing import TYPE_CHECKING

from scoring.moved import moved_to

FEWEST_PLAYERS = 2
PLAYERS_IN_A_ROUND = 12
PLAYERS_IN_A_GAME = 24
PLAYERS_IN_A_TABLE = 1_000
GAMES_IN_A_SESSION = 500
# More than an export of UPLOAD_BYTES can hold.
GAMES_IN_A_FILE = 30_000
ROUNDS = 1_000
ENTRIES = 5_000
NAME = 40
NOTE = 200
CURRENCY_SIGN = 5
RULE_AMOUNT = 1_000
AMOUNT = 1_000_000
BODY_BYTES = 64 * 1024
# What a phone sends at once of all that waits on it.
WAITING_BYTES = 1024 * 1024
UPLOAD_BYTES = 20 * 1024 * 1024
# A workbook's size once it is unpacked, its filled cells, and cells that are pasted.
UNPACKED_BYTES = 64 * 1024 * 1024
CELLS = 500_000
ROWS_IN_A_SHEET = 100_000
PASTED_BYTES = 2 * 1024 * 1024


if TYPE_CHECKING:
    from scoring.released.rules import UPLOAD_ADVICE  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.rules", "UPLOAD_ADVICE")
