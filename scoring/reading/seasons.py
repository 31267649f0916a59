"""A table's seasons. Each is the twelve months from the one in which the table starts them."""

from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from scoring.models import Player, Seat, Table
from scoring.moved import moved_to
from scoring.reading.history import Period
from scoring.reading.tallies import TOOK_NO_PART
from scoring.words.seasons import season_name

# An evening before this was dated by a clock that was wrong.
FIRST_YEAR = 1900


class Season(NamedTuple):
    # When it starts.
    year: int
    month: int

    @property
    def period(self) -> Period:
        following = date(self.year + 1, self.month, 1)
        return Period(date(self.year, self.month, 1), following - timedelta(days=1))

    @property
    def name(self) -> str:
        return season_name(self.year, self.month)


def season_at(table: Table, moment: datetime) -> Season:
    day = table.local(moment)
    return Season(day.year - (day.month < table.season_month), table.season_month)


def this_season(table: Table) -> Season:
    return season_at(table, timezone.now())


def seasons_of(table: Table) -> list[Season]:
    """From this one back to that of the table's first evening."""
    latest = this_season(table)
    start = table.sessions.order_by("started_at").values_list("started_at", flat=True).first()
    first = min(season_at(table, start), latest) if start else latest
    years = range(latest.year, max(first.year, FIRST_YEAR) - 1, -1)
    return [Season(year, table.season_month) for year in years]


def latest_season_played(table: Table, player: Player | None = None) -> Season:
    """This one, unless it has no game yet and an earlier one has."""
    seats = player.seats.all() if player else Seat.objects.all()
    dealt_in = seats.filter(game=OuterRef("pk")).exclude(TOOK_NO_PART)
    games = table.games.filter(Exists(dealt_in), deleted=False).order_by("-played_at")
    start = games.values_list("session__started_at", flat=True).first()
    return min(season_at(table, start), this_season(table)) if start else this_season(table)


if TYPE_CHECKING:
    from scoring.released.reading import evenings_at, month_of, whole_year, years_played  # noqa: F401
else:
    __getattr__ = moved_to(
        "scoring.released.reading", "month_of", "whole_year", "years_played", "evenings_at"
    )
