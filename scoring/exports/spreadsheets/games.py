"""A spreadsheet's rows as games. A row is a game's, is left out for a reason, or has no result."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import count, islice, pairwise, permutations

import msgspec

from scoring.exports.spreadsheets import cells
from scoring.exports.spreadsheets.choices import CellAt, Choices
from scoring.exports.spreadsheets.columns import Block
from scoring.exports.spreadsheets.grids import Row
from scoring.rules import limits
from scoring.rules.past import FIRST_YEAR
from scoring.words import spreadsheets as words
from scoring.words.amounts import money
from scoring.words.currencies import currency_key
from scoring.words.text import isolated, spelling, split_names

# Below this share, rows of the other kind are taken for slips.
A_SECOND_KIND = 0.1
# Past so many cells that are no numbers, only each game's first is named, to spare memory.
CELLS_NAMED = 1_000
# Pairs of these are compared, so a very wide row is not read to its end.
COLUMNS_IN_A_LEDGER = 12
_SUMS = {"total", "totals", "sum", "average", "summe", "gesamt", "somme", "moyenne", "suma"}
_SUMS_OR_NAMES = {"sum", "suma"}


@dataclass(slots=True)
class Problem:
    """Why a game is left out, and the cells in which it can be put right."""

    code: str
    cells: list[CellAt]
    values: dict[str, object] = field(default_factory=dict)


class Score(msgspec.Struct, gc=False):
    """One player's total, and where it is written. It is small, as a sheet may have 500,000."""

    name: str
    hundredths: int
    sign: str
    row: int
    columns: tuple[int, ...]
    more_cells: tuple[CellAt, ...] = ()


@dataclass(slots=True)
class SheetGame:
    sheet: int
    rows: list[int]
    date_cell: CellAt
    written: str
    scores: list[Score] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    day: date = date.min
    currency: str = ""
    sign: str = ""
    has_plus: bool = False

    def cells_of(self, score: Score) -> list[CellAt]:
        return [*(CellAt(self.sheet, score.row, at) for at in score.columns), *score.more_cells]

    @property
    def adds_up_to_nothing(self) -> bool:
        amounts = [score.hundredths for score in self.scores]
        # results.csv writes a draw in chips as +0.
        return not sum(amounts) and bool(any(amounts) or _mark_of(self))


@dataclass
class Reading:
    games: list[SheetGame]
    # What the sheet is taken for, and what it would be with no choice.
    currency: str
    guessed_currency: str
    sign: str
    # "day" or "month", or both if nothing shows which comes first. Then a date in doubt.
    orders: list[str]
    doubtful: str

    @property
    def whole(self) -> list[SheetGame]:
        return [game for game in self.games if not game.problems]

    @property
    def rows_left_out(self) -> set[tuple[int, int]]:
        return {(game.sheet, row) for game in self.games if game.problems for row in game.rows}

    @property
    def rows_of_games(self) -> set[tuple[int, int]]:
        return {(game.sheet, row) for game in self.whole for row in game.rows} - self.rows_left_out

    @property
    def odd_games(self) -> list[SheetGame]:
        """Those that look like chips in a sheet of points. They come in as points."""
        return [one for one in self.whole if one.currency == "points" and one.adds_up_to_nothing]


def read(
    blocks: list[Block], choices: Choices, today: date, order: str = "", sign: str = ""
) -> Reading:
    """`order` and `sign` hold where neither the sheet nor the user says."""
    unreadable = count()
    found = (
        game
        for block in blocks
        if block.has_results
        for table in _tables_in(block)
        for game in _Table(block, table, choices, unreadable).games()
    )
    # One more than the limit is enough for the preview to refuse the sheet.
    games = list(islice(found, limits.GAMES_IN_A_FILE + 1))
    readable = [game for game in games if not game.problems]
    guess, signs = (
        _currency_of(readable),
        Counter(s.sign for g in readable for s in g.scores),
    )
    del signs[""]
    orders, doubtful = _orders_of(games)
    typed_sign = choices.sign or (signs.most_common(1)[0][0] if signs else sign)
    reading = Reading(games, choices.currency or guess, guess, typed_sign, orders, doubtful)
    for game in games:
        _date(game, choices.order or order or orders[0], today)
        _judge(game, reading)
    return reading


def _tables_in(block: Block) -> Iterator[list[int]]:
    """The columns of each. Two tables side by side each have their dates, at the same end."""
    used = sorted(block.with_role("date", "player", "name", "total", "in", "out", "game"))
    dates = [place for place, column in enumerate(used) if block.roles[column] == "date"]
    lead = dates[0] if len(dates) > 1 else 0
    for start, end in pairwise([0, *(place - lead for place in dates[1:]), len(used)]):
        if any(block.roles[column] == "date" for column in used[start:end]):
            yield used[start:end]


class _Table:
    def __init__(
        self, block: Block, columns: list[int], choices: Choices, unreadable: Iterator[int]
    ) -> None:
        self.block, self.choices, self.unreadable = block, choices, unreadable
        self.shared: dict[tuple[int, ...], tuple[int, ...]] = {}
        self.columns = {column: block.roles[column] for column in columns}
        self.date, self.name, self.game = (
            next((column for column in columns if block.roles[column] == role), -1)
            for role in ("date", "name", "game")
        )
        self.players = {c: _name_of(block, c) for c in columns if block.roles[c] == "player"}
        self.mended: dict[int, Row] = {}
        for at, text in choices.mends.items():
            if at.sheet == block.sheet and at.row in block.rows:
                self.mended.setdefault(at.row, dict(block.rows[at.row]))[at.column] = text

    def games(self) -> list[SheetGame]:
        return self._of_a_row_a_game() if self.name < 0 else self._of_a_row_a_player()

    def _rows(self) -> Iterator[tuple[SheetGame, Row]]:
        """Those with results, each as a game that is dated. A blank date is the one above it."""
        above: tuple[CellAt, str] | None = None
        for number, as_read in self.block.rows.items():
            row = self.mended.get(number, as_read)
            own = self._at(number, self.date), row.get(self.date, "")
            if not _SUMS.isdisjoint(cells.heading_key(own[1]).split()):
                continue
            above = own if own[1] else above
            results = (c for c, role in self.columns.items() if role not in ("date", "game"))
            if any(not self._is_absence(row.get(column, "")) for column in results):
                yield SheetGame(self.block.sheet, [number], *(above or own)), row

    def _of_a_row_a_game(self) -> list[SheetGame]:
        games: list[SheetGame] = []
        # Of all the rows above, and of those since the last row of sums.
        sums, lately, since = Counter[str](), Counter[str](), 0
        for game, row in islice(self._rows(), limits.GAMES_IN_A_FILE + 1):
            for column, cell in row.items():
                if column in self.players and not self._is_absence(cell):
                    self._add_score(game, self.players[column], row, {column: 1})
            totals = {score.name: score.hundredths for score in game.scores}
            if not row.get(self.date) and (
                any(cells.heading_key(cell) in _SUMS - _SUMS_OR_NAMES for cell in row.values())
                or (len(games) > 1 and _are_among(totals, sums))
                or (len(games) > since + 1 and _are_among(totals, lately))
            ):
                game.problems.append(Problem("a_sum", [self._at(game.rows[0], self.date)]))
                lately, since = Counter(), len(games) + 1
            else:
                sums.update(totals)
                lately.update(totals)
            games.append(game)
        return games

    def _of_a_row_a_player(self) -> list[SheetGame]:
        totals = [column for column, role in self.columns.items() if role == "total"][:1]
        ways = {c: {"in": -1, "out": 1}[r] for c, r in self.columns.items() if r in ("in", "out")}
        parts = dict.fromkeys(totals, 1) or ways
        games: dict[object, SheetGame] = {}
        in_order: list[SheetGame] = []
        number = "", ""
        for line, row in self._rows():
            if len(games) > limits.GAMES_IN_A_FILE:
                break
            name = " ".join(split_names(cells.name_in(row.get(self.name, ""))))
            if self._is_a_sum(row, parts, in_order):
                continue
            if row.get(self.game) or number[0] != line.written:
                number = line.written, row.get(self.game, "")
            day = cells.date_in(line.written) or line.written
            game = games.setdefault((day, number[1]), line)
            game.rows += line.rows if game is not line else []
            in_order.append(game)
            written = [row.get(column, "") for column in parts]
            if any(written) and all(map(self._is_absence, written)):
                if not self._may_have_broken_even(row, written):
                    continue
                written = []
            if not 0 < len(name) <= limits.NAME:
                at = self._at(line.rows[0], self.name)
                code = "name_needed" if name else "no_name"
                game.problems.append(Problem(code, [at], {"most": limits.NAME}))
            elif not any(written):
                at = self._at(line.rows[0], next(iter(parts), self.name))
                game.problems.append(Problem("total_needed", [at]))
            else:
                self._add_score(game, name, row, parts, line.rows[0])
        for game in games.values():
            game.scores = _summed(game) if not totals else game.scores
        _leave_out_neighbours(in_order)
        return list(games.values())

    def _is_a_sum(self, row: Row, parts: dict[int, int], above: list[SheetGame]) -> bool:
        """Suma is also a name, so her row is a sum only if it adds up the game above, or all."""
        word = cells.heading_key(row.get(self.name, ""))
        if word not in _SUMS_OR_NAMES:
            return word in _SUMS
        amounts = ((cells.amount_in(row.get(column, "")), way) for column, way in parts.items())
        total = sum(amount.hundredths * way for amount, way in amounts if amount)
        if not above or len(above[-1].scores) < limits.FEWEST_PLAYERS:
            return False
        if total == sum(score.hundredths for score in above[-1].scores):
            return True
        if row.get(self.date):
            return False
        games = {id(game): game for game in above}.values()
        return total == sum(score.hundredths for game in games for score in game.scores)

    def _may_have_broken_even(self, row: Row, written: list[str]) -> bool:
        """An accountant's format shows 0 as a dash. Other figures in the row hint at a stake."""
        others = (cell for column, cell in row.items() if column not in self.columns)
        return not any(
            any(map(str.isalpha, cell)) or cells.heading_key(cell) in self.choices.absences
            for cell in written
        ) and any(map(cells.amount_in, others))

    def _add_score(
        self, game: SheetGame, name: str, row: Row, parts: dict[int, int], number: int = 0
    ) -> None:
        """`parts` are the columns that make the total, each with 1 or -1."""
        number, total = number or game.rows[0], None
        filled = tuple(column for column in parts if not self._is_absence(row.get(column, "")))
        for column in filled:
            amount = cells.amount_in(row[column])
            if amount is None:
                if next(self.unreadable) < CELLS_NAMED or not game.problems:
                    values: dict[str, object] = {"cell": isolated(row[column])}
                    game.problems.append(Problem("no_number", [self._at(number, column)], values))
                return
            if total or parts[column] < 0:
                before = total or cells.Amount(0)
                hundredths = before.hundredths + parts[column] * amount.hundredths
                amount = cells.Amount(hundredths, before.sign or amount.sign)
            total = amount
        assert total
        game.has_plus |= row[filled[0]].removeprefix("'").startswith("+")
        filled = self.shared.setdefault(filled, filled)
        sign = total.sign or self._sign_beside(total, row, filled[0])
        game.scores.append(Score(name, total.hundredths, sign, number, filled))

    def _sign_beside(self, total: cells.Amount, row: Row, column: int) -> str:
        """A ledger may have its currency only in a heading, or in what the total is made from."""
        if self.name < 0:
            return ""
        if headed := re.search("[$€£]", self.block.headings.get(column, "")):
            return headed[0]
        amounts = map(cells.amount_in, islice(row.values(), COLUMNS_IN_A_LEDGER))
        pairs = permutations([one for one in amounts if one and one.sign], 2)
        is_net = (
            out for paid, out in pairs if out.hundredths - paid.hundredths == total.hundredths
        )
        return next(is_net, total).sign

    def _is_absence(self, cell: str) -> bool:
        return cells.is_absence(cell) or bool(
            self.choices.absences and cells.heading_key(cell) in self.choices.absences
        )

    def _at(self, row: int, column: int) -> CellAt:
        return CellAt(self.block.sheet, row, column)


def _are_among(totals: dict[str, int], sums: Counter[str]) -> bool:
    return bool(totals and sums) and all(sums[name] == total for name, total in totals.items())


def _name_of(block: Block, column: int) -> str:
    # A comma or a semicolon would part the name in two wherever names are typed.
    heading = " ".join(split_names(cells.name_in(block.headings.get(column, ""))))
    return heading or words.place("", None, column)


def _summed(game: SheetGame) -> list[Score]:
    """In a ledger of ins and outs, someone who bought in twice may have two rows."""
    by_name: dict[str, Score] = {}
    for score in game.scores:
        first = by_name.setdefault(spelling(score.name), score)
        if first is not score:
            first.hundredths += score.hundredths
            first.more_cells += tuple(game.cells_of(score))
    return list(by_name.values())


def _leave_out_neighbours(in_order: list[SheetGame]) -> None:
    """A row whose date or number is mistyped has strayed from the game beside it."""
    for pair in pairwise(in_order):
        for stray, game in (pair, pair[::-1]):
            has_strayed = len(stray.rows) == 1 or not cells.date_in(stray.written)
            if (
                game is not stray
                and has_strayed
                and not any(p.code == "beside" for p in game.problems)
            ):
                game.problems.append(Problem("beside", [], {"other": stray.rows[0]}))


def _currency_of(games: list[SheetGame]) -> str:
    for_chips = [game for game in games if game.adds_up_to_nothing]
    others = [game for game in games if not game.adds_up_to_nothing]
    # One with a loss may be a game for chips that is miscounted.
    for_points = [game for game in others if all(score.hundredths >= 0 for score in game.scores)]
    has_sign = [bool(score.sign) for game in games for score in game.scores]
    has_cents = sum(any(score.hundredths % 100 for score in game.scores) for game in games)
    # results.csv marks each game's kind: chips with a plus, and money with its sign.
    marks = {(game.adds_up_to_nothing, _mark_of(game)) for game in games}
    if len(marks) > 1 and marks <= {(True, "plus"), (True, "sign"), (False, "")}:
        return "both"
    is_mostly_chips = for_chips and len(for_chips) >= len(others)
    if sum(has_sign) * 2 > len(has_sign) or (is_mostly_chips and has_cents * 5 > len(games)):
        return "money"
    fewer = min(len(for_chips), len(for_points))
    # Of only two rows, neither is the odd one.
    if (fewer, len(games)) == (1, 2) or fewer > max(1, A_SECOND_KIND * len(games)):
        return "both"
    return "chips" if is_mostly_chips else "points"


def _mark_of(game: SheetGame) -> str:
    if all(score.sign for score in game.scores):
        return "sign"
    return "plus" if game.has_plus else ""


def _orders_of(games: list[SheetGame]) -> tuple[list[str], str]:
    """One date such as 13/03/2025 settles it."""
    dates = {game.written: readings for game in games if (readings := cells.date_in(game.written))}
    doubtful = next((written for written, both in dates.items() if len(set(both)) > 1), "")
    shown = set()
    for written, (day, _) in dates.items():
        if day.day > cells.MONTHS_IN_A_YEAR and not written[:4].isdecimal():
            figures = cells.leading_figures(written)
            shown |= {"day"} if figures == (day.day, day.month) else set()
            shown |= {"month"} if figures == (day.month, day.day) else set()
    return (["day", "month"] if doubtful and len(shown) != 1 else [*shown, "day"][:1]), doubtful


def _date(game: SheetGame, order: str, today: date) -> None:
    readings, values = (
        cells.date_in(game.written),
        {"cell": isolated(game.written), "year": FIRST_YEAR},
    )
    if readings:
        game.day = readings.month_first if order == "month" else readings.day_first
    if not (readings and game.day.year >= FIRST_YEAR and game.day <= today):
        code = "not_past" if readings else "bad_date" if game.written else "no_date"
        game.problems.insert(0, Problem(code, [game.date_cell], values))


def _judge(game: SheetGame, reading: Reading) -> None:
    game.currency = reading.currency
    if reading.currency == "both":
        game.currency = "chips" if game.adds_up_to_nothing else "points"
        if game.currency == "chips" and any(s.sign or s.hundredths % 100 for s in game.scores):
            game.currency = "money"
    is_money, seen = game.currency == "money", set()
    game.sign = next((score.sign for score in game.scores if score.sign), reading.sign)
    each = 1 if is_money and any(score.hundredths % 100 for score in game.scores) else 100
    for score in game.scores:
        hundredths, sign = score.hundredths, score.sign
        if hundredths % each:
            game.problems.append(Problem("has_decimals", game.cells_of(score)))
        elif abs(hundredths) > limits.AMOUNT * each:
            game.problems.append(Problem("too_large", game.cells_of(score)))
        elif is_money and sign and currency_key(sign) != currency_key(game.sign):
            game.problems.append(
                Problem("other_currency", game.cells_of(score), {"sign": game.sign})
            )
        elif score.name in seen:
            game.problems.append(
                Problem("named_twice", game.cells_of(score), {"name": isolated(score.name)})
            )
        seen.add(score.name)
    if game.problems and [problem.code for problem in game.problems] != ["beside"]:
        return
    everyone = [at for score in game.scores for at in game.cells_of(score)]
    left_over = sum(score.hundredths for score in game.scores)
    if not limits.FEWEST_PLAYERS <= len(game.scores) <= limits.PLAYERS_IN_A_GAME:
        values = {"least": limits.FEWEST_PLAYERS, "most": limits.PLAYERS_IN_A_GAME}
        where = [game.date_cell, *everyone] if len(game.scores) == 1 else []
        game.problems[:] = [Problem("players", where, {**values, "players": len(game.scores)})]
    elif game.currency != "points" and left_over:
        total = money(left_over, game.sign if is_money else "", whole=True)
        game.problems.append(Problem("left_over", everyone, {"sum": total}))
