"""Finding a sheet's rows of headings, and what each column is for. These are only first guesses."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, islice, pairwise, takewhile
from typing import Literal, get_args

from scoring.exports.spreadsheets import cells
from scoring.exports.spreadsheets.choices import Choices, key_of
from scoring.exports.spreadsheets.grids import ROWS_SAMPLED, Grid, Row
from scoring.words.text import spelling

Role = Literal["none", "date", "player", "name", "total", "in", "out", "game"]
ROLES: tuple[Role, ...] = get_args(Role)

# The headings of a sheet that has a row for each player, in the four languages.
HEADINGS: dict[Role, str] = {
    "name": "name|player|player name|player nickname|nickname|who|spieler|joueur|nom|jugador"
    "|nombre|member|mitglied|membre|socio",
    "total": "net|total|score|points|pts|result|profit|chips|\\+/-|p/?l|won|winnings|balance|"
    "punkte|ergebnis|gewinn|saldo|netto|r[ée]sultat|gain|solde|puntos|resultado|neto",
    "in": "(paid |bought )?in|buy ?ins?|re ?buys?|add ?ons?|stake|lost|"
    "einsatz|einkauf|cave|mise|entrada|compra",
    "out": "(taken |paid )?out|cash(ed)? ?out|pay ?out|buy ?out|stack|auszahlung|sortie|salida",
    "game": "(game|spiel|partie|partida|juego|session|match)( ?(no|nr|n°|nº|#|id|number))?",
}
# A heading with one of these words in it is not a player's.
_NOBODYS = {"wk", "week", "hands", "score", "scores", "total", "avg", "average", "best", "rank"}
_NOBODYS |= {"top", "high", "highest", "net", "game", "games", "round", "rounds", "points", "fee"}
_NOBODYS |= {"attendance", "present"}


@dataclass
class Block:
    """A row of headings and the rows under it. A sheet may begin again with other players."""

    sheet: int
    heading_row: int
    headings: Row
    rows: dict[int, Row] = field(default_factory=dict)
    roles: dict[int, Role] = field(default_factory=dict)

    def key(self, column: int) -> str:
        """Columns with one heading have one role, on whichever sheet they are."""
        return key_of(spelling(self.headings.get(column, "")) or f"\n{column}")

    def with_role(self, *roles: Role) -> list[int]:
        return [column for column, role in self.roles.items() if role in roles]

    @property
    def has_results(self) -> bool:
        totals = ("total", "in", "out") if self.with_role("name") else ("player",)
        is_dated = bool(self.with_role("date"))
        return is_dated and bool(self.with_role(*totals)) and not self.has_names_side_by_side

    @property
    def has_names_side_by_side(self) -> bool:
        """Only one of them would be read, and the other players would be missing."""
        return len(self.with_role("name")) > max(1, len(self.with_role("date")))


def blocks_of(grids: list[Grid], choices: Choices, regulars: Collection[str]) -> list[Block]:
    """With their roles. `regulars` are the spellings of the table's players."""
    blocks = [
        block
        for sheet, grid in enumerate(grids)
        if choices.sheet in (None, sheet) and grid.rows
        for block in _blocks_in(grid, sheet, choices.headings)
    ]
    for block in blocks:
        for number in _notes_below(block):
            del block.rows[number]
    samples: dict[str, list[str]] = defaultdict(list)
    columns = [
        sorted({column for row in block.rows.values() for column in row}) for block in blocks
    ]
    for block in blocks:
        keys: dict[int, list[str]] = {}
        for row in block.rows.values():
            for column, cell in row.items():
                sample = keys.get(column) or keys.setdefault(column, samples[block.key(column)])
                if len(sample) < ROWS_SAMPLED and not cells.is_absence(cell):
                    sample.append(cell)
    guesses: dict[str, Role] = {}
    for block, filled in zip(blocks, columns, strict=True):
        own = {column: samples[block.key(column)] for column in filled}
        for column, role in _guessed(block.headings, own, regulars).items():
            guess = guesses.setdefault(block.key(column), role)
            if spelling(block.headings.get(column, "")) in choices.not_players:
                guess = "none"
            chosen = choices.roles.get(block.key(column))
            block.roles[column] = next((one for one in ROLES if one == chosen), guess)
    return blocks


def _blocks_in(grid: Grid, sheet: int, first: int | None) -> Iterator[Block]:
    first = _first_headings(grid) if first is None else first
    block = Block(sheet, first, grid.rows.get(first, {}))
    rows = ((number, row) for number, row in grid.rows.items() if number > first)
    for (number, row), (_, below) in pairwise([*rows, (0, {})]):
        if _begins_again(row, below, block):
            yield block
            # The date column keeps its heading, and any date in the corner is the next rows'.
            dated = {column: cell for column, cell in row.items() if _is_a_date(cell)}
            # A row with no "Date" of its own may name only the columns that change hands.
            is_whole = any(map(_heads_dates, row.values()))
            carried = {} if is_whole else {c: h for c, h in block.headings.items() if c not in row}
            headings = {**row, **carried, **{c: block.headings.get(c, "") for c in dated}}
            block = Block(sheet, number, headings, {number: dated} if dated else {})
        else:
            block.rows[number] = row
    yield block


def _notes_below(block: Block) -> list[int]:
    """Words alone, set apart by an empty row: a note, or the title of the next season's table."""
    numbers = list(block.rows)
    last = list(takewhile(lambda number: _is_wordy(block.rows[number]), reversed(numbers)))[::-1]
    if not last or len(last) == len(numbers):
        return []
    # A name that is in the results, or a date under the dates, may be a game that lacks totals.
    above = [block.rows[number] for number in numbers[-len(last) - ROWS_SAMPLED : -len(last)]]
    known = {(c, _is_a_date(cell) or cell) for row in above for c, cell in row.items()}
    apart = dropwhile(lambda number: number - 1 in block.rows, last)
    return [
        number
        for number in apart
        if not any((c, _is_a_date(cell) or cell) in known for c, cell in block.rows[number].items())
    ]


def _is_wordy(row: Row) -> bool:
    return not any(
        cells.amount_in(cell) or cells.is_mistyped_total(cell) or cell[0] in "#="
        for cell in row.values()
    )


def _first_headings(grid: Grid) -> int:
    """One that says "Date", or else the last row of words above the first result."""
    sample = list(islice(grid.rows.items(), ROWS_SAMPLED))
    found = 0
    for number, row in sample:
        if any(map(_heads_dates, row.values())) and len(_names_in(row)) > 2:
            return number
    for number, row in sample:
        if len(_names_in(row)) >= 2 and not any(map(cells.amount_in, row.values())):
            found = number
        elif any(map(_is_a_date, row.values())) and any(map(cells.amount_in, row.values())):
            break
    return found


def _begins_again(row: Row, below: Row, block: Block) -> bool:
    if any(map(cells.amount_in, row.values())):
        return False
    names = _names_in(row)
    if any(_heads_dates(row[c]) and _heads_dates(block.headings.get(c, "")) for c in names):
        return len(names) > 2
    # Where names have capitals, these are remarks such as "ill" or "cancelled".
    if all(row[c].islower() and not block.headings.get(c, "").islower() for c in names):
        return False
    # With a date, it could be a game whose totals were written as words.
    if any(map(_is_a_date, row.values())) and any(map(_is_a_date, below.values())):
        return False
    return sum(bool(cells.amount_in(below.get(column, ""))) for column in names) >= 2


def _names_in(row: Row) -> list[int]:
    return [
        column
        for column, cell in row.items()
        if cells.name_in(cell) != cell
        or (cell[0] not in "#=" and not (cells.is_absence(cell) or cells.is_amount_or_date(cell)))
    ]


def _is_a_date(cell: str) -> bool:
    """A plain number is a date only under a date's heading."""
    return not cells.amount_in(cell) and bool(cells.date_in(cell))


def _heads_dates(cell: str) -> bool:
    return cells.heading_key(cell) in cells.DATE_HEADINGS


def _guessed(
    headings: Row, samples: dict[int, list[str]], regulars: Collection[str]
) -> dict[int, Role]:
    roles: dict[int, Role] = dict.fromkeys(samples, "none")
    numbers, texts = [], []
    for column, sample in samples.items():
        is_dated = cells.date_in if _heads_dates(headings.get(column, "")) else _is_a_date
        if sample and sum(bool(is_dated(cell)) for cell in sample) * 2 >= len(sample):
            roles[column] = "date"
        elif any(cells.amount_in(cell) or cells.is_mistyped_total(cell) for cell in sample):
            numbers.append(column)
        elif sample:
            texts.append(column)
    if "date" not in roles.values():
        # Its cells are then named as unreadable, which says more than that no dates were found.
        headed = [column for column in samples if _heads_dates(headings.get(column, ""))]
        roles |= dict.fromkeys(headed[:1], "date")
    named = {column: _role_named(headings.get(column, "")) for column in (*numbers, *texts)}
    if "in" in named.values() and "out" not in named.values():
        won = [c for c in numbers if cells.heading_key(headings.get(c, "")) in ("won", "winnings")]
        named |= dict.fromkeys(won, "out")
    players = [c for c in numbers if _could_be_a_player(headings.get(c, ""), regulars)]
    names = [column for column, role in named.items() if role == "name"]
    if not names and len(players) < 2 and len(numbers) in (1, 2):
        names = [
            c for c in texts if cells.heading_key(headings.get(c, "")) not in cells.OTHER_HEADINGS
        ]
    if names:
        roles |= _for_a_row_a_player(names[0], numbers, named)
    else:
        # Such as a player whose every cell is a formula that failed.
        failed = [
            c for c in texts if all(cell[0] in "#=" for cell in samples[c]) and headings.get(c)
        ]
        known = [c for c in texts if spelling(headings.get(c, "")) in regulars]
        roles |= dict.fromkeys([*players, *failed, *known], "player")
    return _with_one_date_a_table(roles)


def _for_a_row_a_player(name: int, numbers: list[int], named: dict[int, Role]) -> dict[int, Role]:
    def headed(role: Role) -> list[int]:
        return [column for column in numbers if named[column] == role]

    roles: dict[int, Role] = {name: "name"}
    roles |= dict.fromkeys([c for c, role in named.items() if role == "game"][:1], "game")
    others = [column for column in numbers if column not in roles and named[column] != "in"]
    if headed("in") and len(others) == 1 and named[others[0]] == "none":
        named = named | {others[0]: "out"}
    if headed("in") and headed("out") and not headed("total"):
        return roles | {column: named[column] for column in (*headed("in"), *headed("out"))}
    totals = headed("total") or [column for column in numbers if column not in roles][-1:]
    return roles | dict.fromkeys(totals[:1], "total")


def _with_one_date_a_table(roles: dict[int, Role]) -> dict[int, Role]:
    """A second date begins a second table only if there are results on both sides of it."""
    used = [(column, role) for column, role in sorted(roles.items()) if role != "none"]
    has_date = False
    for place, (column, role) in enumerate(used):
        if role == "date":
            follows_results = place and used[place - 1][1] != "date"
            leads_results = any(other != "date" for _, other in used[place + 1 :])
            if has_date and not (follows_results and leads_results):
                roles[column] = "none"
            has_date = True
    return roles


def _role_named(heading: str) -> Role:
    # Without its unit, as in "Buy-in (£)".
    key = re.sub(r" ?(\(.{1,5}\)|[$€£])$", "", cells.heading_key(heading))
    key = re.sub(r"(?<!/)[-_]", " ", key)
    return next((role for role, words in HEADINGS.items() if re.fullmatch(words, key)), "none")


def _could_be_a_player(heading: str, regulars: Collection[str]) -> bool:
    if cells.name_in(heading) != heading or spelling(heading) in regulars:
        return True
    key = cells.heading_key(heading)
    is_reserved = key in cells.OTHER_HEADINGS | cells.DATE_HEADINGS or _role_named(key) != "none"
    return bool(key) and not is_reserved and _NOBODYS.isdisjoint(key.split())
