"""Players' figures across games, from the stored standings."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from django.db.models import Count, F, Max, Q, QuerySet, Sum

from scoring.models import Career, Player, Rivalry, Seat, Table
from scoring.moved import moved_to
from scoring.reading.history import Period
from scoring.reading.resumed import parts_of, resumed_in
from scoring.rules.figures import SUMMED, Figures

COLUMNS = (*SUMMED, "best")
RIVALRY_COLUMNS = ("player_id", "opponent_id", "currency", "ahead", "level", "behind")

Key = tuple[int, str]  # a player and a currency


def figures_at(table: Table, period: Period, player: Player | None = None) -> dict[Key, Figures]:
    """Games and wins count finished games. Everything else counts games in play too."""
    whose = {"player": player} if player else {}
    games = period.games_of(table).filter(deleted=False)
    if period:
        split = resumed_in(table, period, only_partly=True)
        whole = games.exclude(pk__in=[game.pk for game in split])
        found = summed(Seat.objects.filter(game__in=whole, **whose))
        for part in parts_of(split, period):
            if not player or part.player == player.pk:
                key = part.player, part.game.currency
                found[key] = found.get(key, Figures()) + part.figures
        return found
    careers = Career.objects.filter(player__table=table, **whose)
    found = _by_key(careers.values_list("player", "currency", *COLUMNS))
    # Not filtered by player here, which would send the database through all of their seats.
    for key, figures in summed(Seat.objects.filter(game__in=games.filter(finished=False))).items():
        if not player or key[0] == player.pk:
            found[key] = found.get(key, Figures()) + figures
    return found


def summed(seats: QuerySet[Seat]) -> dict[Key, Figures]:
    grouped = seats.exclude(rank=None).values_list("player", "game__currency")
    # The totals of a past game for money are no chips.
    in_chips = Q(game__past=False) | Q(game__chip_cents=0)
    sums = {f"sum_{name}": Sum(name) for name in SUMMED}
    sums["sum_total"] = Sum("total", filter=in_chips, default=0)
    return _by_key(grouped.annotate(**sums, highest=Max("best")))


def rivalries_in(seats: QuerySet[Seat]) -> list[Rivalry]:
    """Unsaved rows. Only finished games count, and only players who were dealt a round."""
    return [Rivalry(**dict(zip(RIVALRY_COLUMNS, row, strict=True))) for row in records_in(seats)]


def records_in(
    seats: QuerySet[Seat], whose: Container[int] | None = None
) -> Iterator[tuple[int | str, ...]]:
    """The RIVALRY_COLUMNS of each pair, a player at a time: a large table has a million pairs."""
    # Paired here: PostgreSQL plans a self-join very badly just after an import.
    ranks: dict[int, dict[int, int]] = defaultdict(dict)
    games_of: dict[Key, list[dict[int, int]]] = defaultdict(list)
    rows = seats.filter(games=1).values_list("game", "game__currency", "player", "rank")
    for game, currency, player, rank in rows.iterator():
        ranks[game][player] = rank or 0
        if whose is None or player in whose:
            games_of[player, currency].append(ranks[game])
    return (row for key, games in games_of.items() for row in _records_of(*key, games))


def _records_of(
    player: int, currency: str, games: list[dict[int, int]]
) -> Iterator[tuple[int | str, ...]]:
    leads: dict[int, list[int]] = defaultdict(list)
    for ranks in games:
        for opponent, rank in ranks.items():
            leads[opponent].append(rank - ranks[player])
    del leads[player]
    for opponent, places in leads.items():
        ahead, level = sum(lead > 0 for lead in places), places.count(0)
        yield player, opponent, currency, ahead, level, len(places) - ahead - level


def rivalries_of(player: Player, period: Period) -> list[Rivalry]:
    if not period:
        return list(player.rivalries.all())
    games = period.games_of(player.table).filter(deleted=False)
    own = Q(game__seats__player=player, game__seats__games=1)
    met = Seat.objects.filter(own, game__in=games, games=1).exclude(player=player)
    rank = F("game__seats__rank")
    counts = met.values_list("player", "game__currency").annotate(
        ahead=Count("pk", filter=Q(rank__gt=rank)),
        level=Count("pk", filter=Q(rank=rank)),
        behind=Count("pk", filter=Q(rank__lt=rank)),
    )
    return [Rivalry(**dict(zip(RIVALRY_COLUMNS, (player.pk, *row), strict=True))) for row in counts]


def _by_key(rows: Iterable[tuple[Any, ...]]) -> dict[Key, Figures]:
    # PostgreSQL sums big integers into decimals.
    return {
        (player, currency): Figures(**dict(zip(SUMMED, map(int, sums), strict=True)), best=best)
        for player, currency, *sums, best in rows
    }


if TYPE_CHECKING:
    from scoring.released.reading import CHART_GAMES, latest_chips  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.reading", "CHART_GAMES", "latest_chips")
