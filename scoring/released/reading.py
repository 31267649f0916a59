"""Names of `scoring.reading` that no page needs any more."""

from calendar import monthrange
from collections import Counter, defaultdict
from datetime import date, datetime

from django.db.models import Exists, OuterRef, Prefetch, QuerySet, Sum, prefetch_related_objects

from scoring.models import Game, Player, Seat, Session, Table
from scoring.reading.book import Book, books_of
from scoring.reading.history import ALL_TIME, Period
from scoring.reading.units import Unit
from scoring.words.currencies import currency_key

PAGE = 20


def page_of(games: QuerySet[Game], number: int) -> tuple[list[Game], bool]:
    """A page and whether more follow. Counting them all would grow with the history."""
    found = list(games[(number - 1) * PAGE : number * PAGE + 1])
    return found[:PAGE], len(found) > PAGE


def games_of_session(session: Session) -> list[Game]:
    """In order of play, without any that were started and left with nothing on the sheet."""
    scored = Exists(Seat.objects.filter(game=OuterRef("pk")).exclude(rounds=0, total=0))
    games = session.games.filter(deleted=False).order_by("played_at", "pk")
    return list(games.filter(scored)) or list(games)


def books_of_session(session: Session) -> list[Book]:
    """In order of play. Each game comes with its seats and their players."""
    games = games_of_session(session)
    prefetch_related_objects(games, Prefetch("seats", Seat.objects.select_related("player")))
    return list(books_of(games))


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


CHART_GAMES = 50


def latest_chips(player: Player, period: Period) -> list[tuple[datetime, int]]:
    """The player's net in each of their latest games for chips, oldest first, with its evening."""
    seat = player.seats.filter(game=OuterRef("pk"), rank__isnull=False)
    games: QuerySet[Game] = period.games_of(player.table).filter(deleted=False, currency="chips")
    latest = (
        games.filter(Exists(seat))
        .exclude(past=True, chip_cents__gt=0)
        .order_by("-played_at", "-pk")
    )
    rows = latest.annotate(net=seat.values("total")).values_list("session__started_at", "net")
    return list(rows[:CHART_GAMES])[::-1]


def money_nets(table: Table, period: Period = ALL_TIME) -> dict[Unit, dict[int, int]]:
    """What each player won in cents, paid over or not, in each currency that was played for."""
    units = {tab.currency: Unit(True, tab.sign) for tab in table.tabs.order_by("currency")}
    games = period.games_of(table).filter(deleted=False, chip_cents__gt=0)
    seats = Seat.objects.filter(game__in=games).exclude(rank=None)
    nets: dict[str, Counter[int]] = defaultdict(Counter)
    rows = seats.values_list("player", "game__sign", "game__chip_cents").annotate(Sum("total"))
    for player, sign, cents, chips in rows:
        nets[currency_key(sign)][player] += int(chips) * cents
        # Past games are on no tab.
        units.setdefault(currency_key(sign), Unit(True, sign))
    return {unit: dict(nets[currency]) for currency, unit in units.items() if currency in nets}
