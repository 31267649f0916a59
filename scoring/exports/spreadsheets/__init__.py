"""Results in a spreadsheet, with a row for each game or a row for each player in a game.

bytes → `grids` (cells as text) → `columns` (what each is for) → `games` → `matching` (what is new)

`choices` is what the user has said about any step.
"""
