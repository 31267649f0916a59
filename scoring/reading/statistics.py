"""Players' figures across games, from the stored standings."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Sum

from scoring.models import Career, Game, Player, Rivalry, Seat, Table
from scoring.reading.history import Period
from scoring.rules.figures import SUMMED, Figures

CHART_GAMES = 50
COLUMNS = (*SUMMED, "best")

Key = tuple[int, str]  # a player and a currency


def figures_at(table: Table, period: Period, player: Player | None = None) -> dict[Key, Figures]:
    """Games and wins count finished games. Everything else counts games in play too."""
    whose = {"player": player} if player else {}
    games = period.games_of(table).filter(deleted=False)
    if period:
        return summed(Seat.objects.filter(game__in=games, **whose))
    careers = Career.objects.filter(player__table=table, **whose)
    found = _by_key(careers.values_list("player", "currency", *COLUMNS))
    # Not filtered by player here, which would send the database through all of their seats.
    for key, figures in summed(Seat.objects.filter(game__in=games.filter(finished=False))).items():
        if not player or key[0] == player.pk:
            found[key] = found.get(key, Figures()) + figures
    return found


def summed(seats: QuerySet[Seat]) -> dict[Key, Figures]:
    grouped = seats.exclude(rank=None).values_list("player", "game__currency")
    return _by_key(grouped.annotate(*(Sum(name) for name in SUMMED), Max("best")))


def rivalries_in(seats: QuerySet[Seat]) -> list[Rivalry]:
    """Unsaved rows. Only finished games count, and only players who were dealt a round."""
    pairs = (
        seats.filter(games=1, game__seats__games=1)
        .values("player", opponent=F("game__seats__player"), currency=F("game__currency"))
        .annotate(
            ahead=Count("pk", filter=Q(rank__lt=F("game__seats__rank"))),
            level=Count("pk", filter=Q(rank=F("game__seats__rank"))),
            behind=Count("pk", filter=Q(rank__gt=F("game__seats__rank"))),
        )
    )
    return [_rivalry(pair) for pair in pairs if pair["player"] != pair["opponent"]]


def rivalries_of(player: Player, period: Period) -> list[Rivalry]:
    if not period:
        return list(player.rivalries.all())
    games = period.games_of(player.table).filter(deleted=False)
    return rivalries_in(player.seats.filter(game__in=games))


def latest_chips(player: Player, period: Period) -> list[tuple[datetime, int]]:
    """The player's net in each of their latest games for chips, oldest first, with its evening."""
    seat = player.seats.filter(game=OuterRef("pk"), rank__isnull=False)
    games: QuerySet[Game] = period.games_of(player.table).filter(deleted=False, currency="chips")
    latest = games.filter(Exists(seat)).order_by("-played_at", "-pk")
    rows = latest.annotate(net=seat.values("total")).values_list("session__started_at", "net")
    return list(rows[:CHART_GAMES])[::-1]


def _by_key(rows: Iterable[tuple[Any, ...]]) -> dict[Key, Figures]:
    # PostgreSQL sums big integers into decimals.
    return {
        (player, currency): Figures(**dict(zip(SUMMED, map(int, sums), strict=True)), best=best)
        for player, currency, *sums, best in rows
    }


def _rivalry(pair: Mapping[str, Any]) -> Rivalry:
    counts = {name: pair[name] for name in ("currency", "ahead", "level", "behind")}
    return Rivalry(player_id=pair["player"], opponent_id=pair["opponent"], **counts)
