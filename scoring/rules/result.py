"""Whether a game is over, who won, and the ranks."""

from dataclasses import dataclass
from typing import Literal

from scoring.rules.sheet import Amounts, Round, Sheet


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[int, ...]
    why: Literal["target", "rounds", "by hand"]


def result_of(sheet: Sheet) -> Result | None:
    """None while play goes on."""
    rules = sheet.rules
    # A game that was ended before anything scored has nobody to congratulate.
    winners = leaders(sheet.totals) if sheet.rounds_counted or any(sheet.totals.values()) else ()
    if sheet.ended_by_hand:
        return Result(winners, "by hand")
    if _target_won(sheet.totals, rules.target):
        return Result(winners, "target")
    if rules.rounds and sheet.rounds_counted >= rules.rounds:
        return Result(winners, "rounds")
    return None


def leaders(totals: Amounts) -> tuple[int, ...]:
    highest = max(totals.values())
    return tuple(seat for seat, total in totals.items() if total == highest)


def ranks(totals: Amounts) -> dict[int, int]:
    """Seats from first to last, with ranks that run 1, 1, 3."""
    ordered = sorted(totals.values(), reverse=True)
    return {
        seat: ordered.index(totals[seat]) + 1
        for seat in sorted(totals, key=lambda seat: -totals[seat])
    }


def tied_at_the_target(sheet: Sheet) -> bool:
    return 0 < sheet.rules.target <= max(sheet.totals.values()) and result_of(sheet) is None


def won_earlier(sheet: Sheet) -> int | None:
    """The round after which the target was first won, if counted rounds follow it."""
    target = sheet.rules.target
    if not target or not _may_have_reached(sheet, target):
        return None
    number, won = 0, False
    for line, totals in sheet.running_totals():
        if isinstance(line, Round) and not line.struck:
            if won and number:
                return number
            number = line.number
        won = _target_won(totals, target)
    return None


def _target_won(totals: Amounts, target: int) -> bool:
    return 0 < target <= max(totals.values()) and len(leaders(totals)) == 1


def _may_have_reached(sheet: Sheet, target: int) -> bool:
    """Spares the walk through a long sheet: rounds never take points away."""
    only_rising = not sheet.rules.for_chips and len(sheet.lines) == sheet.rounds_dealt
    return not only_rising or max(sheet.totals.values()) >= target
