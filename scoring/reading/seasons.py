"""A table's seasons. Each is the twelve months from the one in which the table starts them."""

from calendar import monthrange
from collections import Counter
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from scoring.models import Game, Player, Seat, Table
from scoring.reading.history import Period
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
    dealt_in = seats.filter(game=OuterRef("pk")).exclude(rounds=0, games=0, total=0)
    games = table.games.filter(Exists(dealt_in), deleted=False).order_by("-played_at")
    start = games.values_list("session__started_at", flat=True).first()
    return min(season_at(table, start), this_season(table)) if start else this_season(table)


def month_of(day: date) -> Period:
    _, days = monthrange(day.year, day.month)
    return Period(day.replace(day=1), day.replace(day=days))


def whole_year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31))


def years_played(table: Table) -> list[int]:
    """The latest first. It looks up one evening for each year, however many there were."""
    games = Game.objects.filter(session=OuterRef("pk"), deleted=False)
    starts = table.sessions.filter(Exists(games)).values_list("started_at", flat=True)
    years: list[int] = []
    start = starts.order_by("-started_at").first()
    while start:
        years.append(table.local(start).year)
        # Never after the evening itself, even where the clocks skipped that midnight.
        new_year = min(start, datetime(years[-1], 1, 1, tzinfo=table.zone))
        start = starts.filter(started_at__lt=new_year).order_by("-started_at").first()
    return years


def evenings_at(table: Table, period: Period) -> Counter[int]:
    """For each player, the days on which they played. Past games may share a day with others."""
    seats = Seat.objects.filter(game__in=period.games_of(table).filter(deleted=False))
    played = seats.exclude(rank=None).exclude(rounds=0, games=0)
    starts = period.sessions_of(table).values_list("pk", "started_at")
    days = {session: table.local(start).date() for session, start in starts}
    came = played.values_list("player", "game__session").distinct()
    return Counter(
        player for player, _ in {(player, days.get(session)) for player, session in came}
    )
