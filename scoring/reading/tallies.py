"""What each player won in a period: games, points, chips and money."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum

from scoring.models import Career, Game, Seat, Table
from scoring.reading.history import Period
from scoring.reading.resumed import PartOfGame, parts_of, resumed_in
from scoring.rules.ranking import GAMES, GAMES_FOR_MONEY, MONEY, WINS, Measure, Tally
from scoring.words.currencies import currency_key

# What a game was played for. A past game for money has cents as its totals, and no chips.
PLAYED_FOR = ("currency", "chip_cents", "sign", "past")
OF_ITS_GAME = tuple(f"game__{name}" for name in PLAYED_FOR)
# Of a seat, or of a career.
TOOK_NO_PART = Q(rounds=0, games=0, total=0)

Tallies = dict[int, Tally]


def dealt_in(games: QuerySet[Game]) -> QuerySet[Seat]:
    seats = Seat.objects.filter(game__in=games.filter(deleted=False), rank__isnull=False)
    return seats.exclude(TOOK_NO_PART)


def amounts_of(total: int, currency: str, cents: int, sign: str, past: bool) -> dict[Measure, int]:
    """A total, as what it counts for."""
    counted = {} if past and cents else {Measure(currency): total}
    return counted | ({Measure(MONEY, currency_key(sign), sign): total * cents} if cents else {})


def tallies_of(table: Table, period: Period) -> Tallies:
    """Games and wins count finished games. The amounts count games in play too."""
    if not period:
        return _all_time(table)
    split = resumed_in(table, period, only_partly=True)
    games = period.games_of(table).exclude(pk__in=[game.pk for game in split])
    parts = map(_row_of, parts_of(split, period))
    return _tallied([*_summed(dealt_in(games)), *parts])


def latest_days(table: Table, period: Period, most: int) -> dict[date, Tallies]:
    """What each of the period's latest evenings added, the oldest day first.

    A game that was resumed within the period counts on its last evening.
    """
    played = Exists(Game.objects.filter(session=OuterRef("pk"), deleted=False))
    evenings = period.sessions_of(table).filter(played).order_by("-started_at")
    starts = evenings.values_list("pk", "started_at")[:most]
    days = {evening: table.local(start).date() for evening, start in starts}
    split = resumed_in(table, period, only_partly=True)
    games = Game.objects.filter(session__in=days).exclude(pk__in=[game.pk for game in split])
    rows = defaultdict(list)
    for evening, *row in _summed(dealt_in(games), "game__session"):
        rows[days[evening]].append(row)
    for part in parts_of(split, period):
        rows[table.local(part.evening.started_at).date()].append(_row_of(part))
    return {day: _tallied(rows[day]) for day in sorted(rows)}


def _all_time(table: Table) -> Tallies:
    """Careers have the finished games added up, all but their money."""
    careers = Career.objects.filter(player__table=table).exclude(TOOK_NO_PART)
    tallies = _tallied(_summed(dealt_in(table.games.filter(finished=False))))
    for_money = _tallied(_summed(dealt_in(table.games.filter(finished=True, chip_cents__gt=0))))
    for career in careers:
        tally = tallies.setdefault(career.player_id, Tally())
        tally.update({GAMES: career.games, WINS: career.wins})
        if career.rounds or career.total or career.currency == "points":
            tally[Measure(career.currency)] += career.total
    for player, tally in for_money.items():
        money = {one: won for one, won in tally.items() if one.kind in (MONEY, GAMES_FOR_MONEY)}
        tallies.setdefault(player, Tally()).update(money)
    return tallies


def _summed(seats: QuerySet[Seat], *by: str) -> Iterator[Any]:
    grouped = seats.values_list(*by, "player", *OF_ITS_GAME)
    return iter(grouped.annotate(Count("pk"), Sum("games"), Sum("wins"), Sum("total")))


def _row_of(part: PartOfGame) -> list[Any]:
    played_for, figures = (getattr(part.game, name) for name in PLAYED_FOR), part.figures
    return [part.player, *played_for, 1, figures.games, figures.wins, figures.total]


def _tallied(rows: Iterable[Any]) -> Tallies:
    tallies: Tallies = defaultdict(Tally)
    for player, currency, cents, sign, past, seats, games, wins, total in rows:
        # PostgreSQL sums big integers into decimals.
        amounts = amounts_of(int(total), currency, cents, sign, past)
        tallies[player].update({GAMES: games, WINS: wins, **amounts})
        if cents:
            tallies[player][Measure(GAMES_FOR_MONEY, currency_key(sign))] += seats
    return dict(tallies)
