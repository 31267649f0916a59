"""A sheet's headings, and its columns of dates and players."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice

from scoring.exports.spreadsheets import cells
from scoring.exports.spreadsheets.grids import ROWS_SAMPLED, Grid, Row, refusal
from scoring.rules import limits
from scoring.words import spreadsheets as words
from scoring.words.text import isolated, name_key, split_names

# A column with so few cells may be that of a guest whose only totals are mistyped.
FEW_GAMES = 2


@dataclass
class Block:
    """A row of headings and the rows under it."""

    sheet: str
    heading_row: int
    headings: Row
    date_column: int
    rows: dict[int, Row] = field(default_factory=dict)

    def cell(self, row: int, column: int) -> str:
        return words.place(self.sheet, row, column, self.headings.get(column, ""))

    def players(self, regulars: Collection[str]) -> tuple[dict[int, str], list[str]]:
        """Their names by column, and why each other column is left out. `regulars` are keys."""
        filled: dict[int, dict[int, str]] = defaultdict(dict)
        for number, row in self.rows.items():
            for column, cell in row.items():
                if column != self.date_column and not cells.is_absence(cell):
                    filled[column][number] = cell
        players, left_out = {}, []
        for column in sorted(filled):
            if why := self._why_nobodys(column, filled[column], regulars):
                left_out.append(why)
            else:
                players[column] = self._name(column)
        return players, left_out

    def _why_nobodys(self, column: int, filled: dict[int, str], regulars: Collection[str]) -> str:
        heading = self.headings.get(column, "")
        place = words.place(self.sheet, None, column, heading)
        if not heading:
            return words.say_left_out("no_heading", place=place)
        if name_key(heading) in regulars:
            return ""
        if cells.heading_key(heading) in cells.OTHER_HEADINGS | cells.DATE_HEADINGS:
            return words.say_left_out("no_player", place=place)
        texts = [number for number, cell in filled.items() if cells.total_in(cell) is None]
        is_a_guests = len(texts) <= FEW_GAMES and all(
            cells.is_mistyped_total(filled[number]) for number in texts
        )
        if len(texts) > len(filled) * 2 / 3 and not is_a_guests:
            cell = isolated(filled[texts[0]])
            return words.say_left_out("no_totals", place=place, cell=cell, row=texts[0])
        return ""

    def _name(self, column: int) -> str:
        # A comma or a semicolon would part the name in two wherever names are typed.
        name = " ".join(split_names(cells.name_in(self.headings[column])))
        if not 0 < len(name) <= limits.NAME:
            place = words.place(self.sheet, self.heading_row, column)
            raise refusal("bad_name", place=place, most=limits.NAME)
        return name


def blocks_in(grid: Grid, sheet: str) -> Iterator[Block]:
    """None if it has no dates under headings. A sheet may repeat its headings, with new players."""
    sample = dict(islice(grid.rows.items(), ROWS_SAMPLED))
    column = _date_column(sample)
    first = None if column is None else _heading_row(sample, column)
    if column is None or first is None:
        return
    block = Block(sheet, first, grid.rows[first], column)
    for number, row in grid.rows.items():
        if number <= first:
            continue
        if _is_date_heading(row.get(column, "")) and _could_be_headings(row, column):
            yield block
            block = Block(sheet, number, row, column)
        else:
            block.rows[number] = row
    yield block


def _date_column(sample: dict[int, Row]) -> int | None:
    """The one with the most dates. A plain number is a date only under a date's heading."""
    headed: set[int] = set()
    dates: Counter[int] = Counter()
    for row in sample.values():
        for column, cell in row.items():
            if _is_date_heading(cell):
                headed.add(column)
            elif (column in headed or cells.total_in(cell) is None) and cells.date_in(cell):
                dates[column] += len(row) > 1
    return max(sorted({*headed, *+dates}), key=lambda c: (dates[c], c in headed), default=None)


def _heading_row(sample: dict[int, Row], column: int) -> int | None:
    """The last above the first game that could be headings, and best one that says "Date"."""
    above = []
    for number, row in sample.items():
        if _could_be_headings(row, column):
            above.append(number)
        elif above and cells.date_in(row.get(column, "")):
            break
    return max(above, key=lambda n: (_is_date_heading(sample[n].get(column, "")), n), default=None)


def _could_be_headings(row: Row, date_column: int) -> bool:
    others = [cell for column, cell in row.items() if column != date_column]
    names = sum(cells.total_in(cell) is None for cell in others)
    if cells.date_in(row.get(date_column, "")):
        return False
    return names >= limits.FEWEST_PLAYERS and names * 2 >= len(others)


def _is_date_heading(cell: str) -> bool:
    return cells.heading_key(cell) in cells.DATE_HEADINGS
