"""The most that a game, and a request about one, may hold."""

FEWEST_PLAYERS = 2
PLAYERS_IN_A_ROUND = 12
PLAYERS_IN_A_GAME = 24
ROUNDS = 1_000
ENTRIES = 5_000
NAME = 40
NOTE = 200
CURRENCY_SIGN = 5
RULE_AMOUNT = 1_000
AMOUNT = 1_000_000
BODY_BYTES = 64 * 1024
UPLOAD_BYTES = 20 * 1024 * 1024
UPLOAD_ADVICE = "A file can be at most 20 MB. A longer history is exported in parts: import each."
