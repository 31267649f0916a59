"""A game's standings and its score sheet."""

from dataclasses import dataclass
from typing import NamedTuple

from scoring.reading.book import Book
from scoring.rules.entries import Stakes
from scoring.rules.faults import Names
from scoring.rules.result import ranks
from scoring.rules.sheet import Amounts, Line, Round, Sheet
from scoring.words import amounts
from scoring.words.badges import Look
from scoring.words.log import note_of
from scoring.words.rounds import Move, moves, payouts
from scoring.words.table_page import word

LATEST_LINES = 10


@dataclass(frozen=True, slots=True)
class Standing:
    seat: str
    name: str
    look: Look
    rank: int
    total: str
    progress: int | None  # percent of the target
    detail: str
    absence: str

    @property
    def about(self) -> str:
        return " · ".join(filter(None, [self.detail, self.absence]))


class SheetRow(NamedTuple):
    number: str  # empty for an adjustment
    note: str
    struck: bool
    # For each player: the score, the total after it, and whether they went out.
    cells: tuple[tuple[str, str, bool], ...]


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    players: list[tuple[str, Look]]
    rows: list[SheetRow]
    totals: list[str]


@dataclass(frozen=True, slots=True)
class Explained:
    number: int
    struck: bool
    payouts: list[str]
    moves: list[Move]


def standings(book: Book) -> dict[int, Standing]:
    """By seat, from first to last. Someone who was never dealt in has no place."""
    sheet, names, rules, found = book.sheet, book.names, book.sheet.rules, {}
    scored = {seat for line in sheet.lines for seat in line.scores}
    is_everyone = book.game.past or not sheet.rounds_dealt
    totals = {seat: total for seat, total in sheet.totals.items() if is_everyone or seat in scored}
    is_past_money = book.game.past and sheet.stakes.chip_cents
    for seat, rank in ranks(totals).items():
        total = sheet.totals[seat]
        found[seat] = Standing(
            str(seat),
            names[seat],
            book.looks[seat],
            rank,
            money_of(total, sheet.stakes) if is_past_money else amounts.total(total, rules),
            min(100, max(0, total * 100 // rules.target)) if rules.target else None,
            "" if is_past_money else stack_and_money(sheet, seat),
            absence_of(sheet, seat),
        )
    return found


def score_sheet(book: Book, *, latest: bool = False) -> ScoreSheet:
    """Every line from the first, or the latest few from the last."""
    sheet, names, seats = book.sheet, book.names, book.sheet.seating.order
    lines = sheet.running_totals(LATEST_LINES if latest else None)
    rows = [_row(line, totals, sheet) for line, totals in lines]
    return ScoreSheet(
        [(names[seat], book.looks[seat]) for seat in seats],
        rows[::-1] if latest else rows,
        [amounts.total(sheet.totals[seat], sheet.rules) for seat in seats],
    )


def latest_rows(sheet: Sheet, count: int) -> list[SheetRow]:
    """The latest first."""
    return [_row(line, totals, sheet) for line, totals in sheet.running_totals(count)][::-1]


def explained(played: Round | None, names: Names) -> Explained | None:
    if played is None:
        return None
    return Explained(played.number, played.struck, payouts(played, names), moves(played, names))


def _row(line: Line, totals: Amounts, sheet: Sheet) -> SheetRow:
    winner = line.facts.winner if isinstance(line, Round) else None
    cells = tuple(
        (
            amounts.signed(line.scores[seat]),
            amounts.total(totals[seat], sheet.rules),
            seat == winner,
        )
        if seat in line.scores
        else ("", "", False)
        for seat in sheet.seating.order
    )
    if isinstance(line, Round):
        return SheetRow(str(line.number), "", line.struck, cells)
    return SheetRow("", note_of(line), False, cells)


def absence_of(sheet: Sheet, seat: int) -> str:
    absence = sheet.seating.absence(seat)
    return word(absence, number=sheet.rounds_dealt + 2) if absence else ""


def stack_and_money(sheet: Sheet, seat: int) -> str:
    parts = []
    if sheet.stakes.stack:
        parts.append(word("stack", chips=amounts.number(sheet.stack(seat) or 0)))
    if sheet.stakes.chip_cents:
        parts.append(money_of(sheet.totals[seat], sheet.stakes))
    return " · ".join(parts)


def money_of(chips: int, stakes: Stakes) -> str:
    """What a net of so many chips is worth."""
    return amounts.worth(chips, stakes, plus=True)
