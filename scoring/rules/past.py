"""A past game: one of which only the day, the players and their totals are known.

Its log is an opening, an adjustment for each total and an end. So whatever reads a game or an
export reads this one too, and finds no round in it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone

from scoring.rules import entries, limits
from scoring.rules.faults import Fault
from scoring.rules.replay import replay
from scoring.rules.result import result_of
from scoring.rules.ruleset import PRESETS, Currency
from scoring.rules.sheet import Sheet
from scoring.rules.stakes import Stakes

FIRST_YEAR = 1900
_SEATS = limits.PLAYERS_IN_A_ROUND


@dataclass(frozen=True, slots=True)
class PastGame:
    day: date
    currency: Currency
    # By name, in seat order. For chips, what each player won or lost.
    totals: Mapping[str, int]
    # For money, its totals are chips of this value. It still goes on no tab.
    stakes: Stakes = field(default_factory=Stakes)

    def faults(self) -> Iterator[Fault]:
        least, most = limits.FEWEST_PLAYERS, limits.PLAYERS_IN_A_GAME
        left_over = sum(self.totals.values())
        if not least <= len(self.totals) <= most:
            yield Fault.of("past_players", least=least, most=most, players=len(self.totals))
        elif self.currency == "chips" and left_over:
            yield Fault.of("past_chips_left_over", sum=left_over)

    def log(self) -> list[entries.Entry]:
        totals = dict(enumerate(self.totals.values(), 1))
        at_once, later = tuple(totals)[:_SEATS], tuple(totals)[_SEATS:]
        opening = [entries.Opened(self.currency, PRESETS[self.currency], at_once, 1, self.stakes)]
        # More than a round has room for came and went.
        seating = [
            entry for seat in later for entry in (entries.Left(seat - _SEATS), entries.Joined(seat))
        ]
        seated: list[entries.Entry] = [*opening, *seating]
        if self.currency == "chips":
            return [*seated, *_chips_moved(totals), entries.Ended()]
        points = [entries.Adjusted(seat, total, "") for seat, total in totals.items() if total]
        if result_of(replay([*seated, *points])[-1]):
            return [*seated, *points]
        return [*seated, *points, entries.Ended()]


def latest_day(now: datetime) -> date:
    """Today, wherever on earth it is latest."""
    return now.astimezone(timezone(timedelta(hours=14))).date()


def has_only_totals(sheet: Sheet) -> bool:
    """Whether it is over, and has nothing that a past game lacks."""
    kinds = entries.Opened | entries.Left | entries.Joined | entries.Adjusted | entries.Ended
    is_plain = all(isinstance(step.entry, kinds) for step in sheet.steps())
    return is_plain and result_of(sheet) is not None


def _chips_moved(totals: dict[int, int]) -> Iterator[entries.Adjusted]:
    """Everyone settles with the first seat, which leaves that seat with its own net."""
    for seat, net in totals.items():
        if seat != 1 and net > 0:
            yield entries.Adjusted(seat, net, "", payer=1)
        elif seat != 1 and net < 0:
            yield entries.Adjusted(1, -net, "", payer=seat)
