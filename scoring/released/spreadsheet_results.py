"""Rows as results, with the reason for whatever is left out."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from scoring.exports.spreadsheets import cells
from scoring.exports.spreadsheets.grids import Grid, refusal
from scoring.ledger import tables
from scoring.models import Player
from scoring.reading.names import called
from scoring.released.spreadsheet_layout import Block, blocks_in
from scoring.rules import limits
from scoring.words import spreadsheets as words
from scoring.words.text import isolated, name_key, spelling


class Result(NamedTuple):
    block: Block
    row: int
    readings: cells.Readings
    totals: Mapping[str, int]

    @property
    def written(self) -> str:
        return self.block.rows[self.row][self.block.date_column]

    @property
    def place(self) -> str:
        return words.place(self.block.sheet, self.row, None)

    def day(self, order: str) -> date:
        return self.readings.month_first if order == "month" else self.readings.day_first


class _LeftOut(Exception):
    """Its message says which cell keeps a row out, and why."""


@dataclass
class Results:
    rows: list[Result] = field(default_factory=list)
    # Every name that heads a column of totals, as the table spells it.
    players: dict[str, None] = field(default_factory=dict)
    # Sentences.
    parts_left_out: list[str] = field(default_factory=list)
    rows_left_out: list[str] = field(default_factory=list)

    def orders(self) -> list[str]:
        """Which of day and month may come first. One date such as 13/03/2025 settles it."""
        if not self.doubtful():
            return ["day"]
        shown = {_order_shown(row) for row in self.rows} - {""}
        return list(shown) if len(shown) == 1 else ["day", "month"]

    def doubtful(self) -> Result | None:
        return next((row for row in self.rows if len(set(row.readings)) > 1), None)


def read(grids: list[Grid], regulars: list[Player], not_players: Collection[str] = ()) -> Results:
    """Raises `BadFile` if no sheet has the shape, and `Refused` for too many players."""
    results, found = Results(), False
    filled = [grid for grid in grids if grid.rows]
    keys = {player.name_key for player in regulars}
    names = _Names(regulars)
    for grid in filled:
        blocks = list(blocks_in(grid, grid.name if len(filled) > 1 else ""))
        found = found or bool(blocks)
        if not blocks:
            results.parts_left_out.append(words.say_left_out("sheet", sheet=isolated(grid.name)))
        for block in blocks:
            headings, left_out = block.players(keys)
            players = names.of(headings)
            results.parts_left_out += left_out
            results.players |= dict.fromkeys(players.values())
            _add_rows(results, block, {c: n for c, n in players.items() if n not in not_players})
    if not found:
        raise refusal("no_shape")
    return results


class _Names:
    """One name for all the ways in which headings spell it: the table's, or else the first."""

    def __init__(self, regulars: list[Player]) -> None:
        self.alike: dict[str, list[Player]] = {}
        for player in regulars:
            self.alike.setdefault(spelling(player.name), []).append(player)
        self.new: dict[str, str] = {}

    def of(self, headings: dict[int, str]) -> dict[int, str]:
        names = {}
        first_in_row: dict[str, str] = {}
        for column, heading in headings.items():
            spelled = spelling(heading)
            known = called(self.alike.get(spelled, []), heading)
            names[column] = known.name if known else self.new.setdefault(spelled, heading)
            # Side by side, two spellings are two players that some table has kept apart.
            if first_in_row.setdefault(names[column], name_key(heading)) != name_key(heading):
                names[column] = heading
            tables.check_room(len(self.new))
        return names


def _add_rows(results: Results, block: Block, players: dict[int, str]) -> None:
    for number in block.rows:
        try:
            readings, totals = _date(block, number), _totals(block, number, players)
        except _LeftOut as why:
            results.rows_left_out.append(str(why))
        else:
            results.rows.append(Result(block, number, readings, totals))


def _date(block: Block, number: int) -> cells.Readings:
    cell = block.rows[number].get(block.date_column, "")
    readings = cells.date_in(cell)
    if readings:
        return readings
    place = block.cell(number, block.date_column)
    code = "bad_date" if cell else "no_date"
    raise _LeftOut(words.say_left_out(code, place=place, cell=isolated(cell)))


def _totals(block: Block, number: int, players: dict[int, str]) -> dict[str, int]:
    totals = {}
    for column, cell in block.rows[number].items():
        if column not in players or cells.is_absence(cell):
            continue
        total = cells.total_in(cell)
        if total is None:
            code = "bad_total"
        elif abs(total) > limits.AMOUNT:
            code = "vast_total"
        elif players[column] in totals:
            code = "twice"
        else:
            totals[players[column]] = total
            continue
        place = block.cell(number, column)
        raise _LeftOut(words.say_left_out(code, place=place, cell=isolated(cell)))
    return totals


def _order_shown(row: Result) -> str:
    """Only a date that is all in figures, with its year last, shows the file's habit."""
    day, figures = row.readings.day_first, cells.leading_figures(row.written)
    if day.day <= cells.MONTHS_IN_A_YEAR or row.written[:4].isdecimal():
        return ""
    orders: dict[tuple[int, ...], str] = {
        (day.day, day.month): "day",
        (day.month, day.day): "month",
    }
    return orders.get(figures, "")
