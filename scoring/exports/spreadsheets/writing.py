"""Writing a table's results in the shape that the import reads."""

from scoring.exports.spreadsheets.cells import amount_in, as_heading
from scoring.exports.to_csv import csv_file
from scoring.models import Table
from scoring.reading.past import results_of
from scoring.rules.past import PastGame
from scoring.words.amounts import decimal
from scoring.words.text import alphabetical


class _Signed(int):
    """Still a number to any reader. Its plus tells the import that the game was for chips."""

    def __str__(self) -> str:
        return f"{int(self):+}"


def results_file(table: Table) -> bytes:
    games = list(results_of(table))
    names = sorted({name for game in games for name in game.totals}, key=alphabetical)
    rows = ([game.day, *(_cell(game, name) for name in names)] for game in games)
    return csv_file(["Date", *map(as_heading, names)], rows)


def _cell(game: PastGame, name: str) -> object:
    if name not in game.totals:
        return ""
    total, stakes = game.totals[name], game.stakes
    if stakes.chip_cents:
        figure = f"{'-' * (total < 0)}{decimal(abs(total) * stakes.chip_cents)}"
        # Only a sign that the import knows, since any other could make a formula of the cell.
        if stakes.sign and amount_in(f"1 {stakes.sign}"):
            return f"{figure} {stakes.sign}"
        return figure if total < 0 else f"+{figure}"
    return _Signed(total) if game.currency == "chips" else total
