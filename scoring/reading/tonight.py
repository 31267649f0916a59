"""What a table is doing now, and did last. These read the stored standings, and replay nothing."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from scoring.models import Game, Player, Seat, Session, Table
from scoring.reading.history import (
    SESSION_GAP,
    find_games,
    is_over,
    latest_game,
    regulars,
    with_scores,
)

OFFERED = 16
RECENT_GAMES = 30


def tonight(table: Table) -> Session | None:
    """The evening that is going on."""
    latest = latest_game(table)
    if latest is None or is_over(latest.session):
        return None
    return latest.session


def games_in_play(table: Table) -> list[Game]:
    """Tonight's, the latest first."""
    session = tonight(table)
    return list(find_games(table, finished=False).filter(session=session)) if session else []


def games_in_play_at(table: Table, moment: datetime, after: Game | None) -> list[Game]:
    """Those begun after this game that were not over at that moment, in order.

    The moment may be hours ago, for a tap that has waited on a phone.
    """
    games = table.games.filter(
        Q(finished=False) | Q(played_at__gt=moment),
        played_at__range=(moment - SESSION_GAP, moment + SESSION_GAP),
        pk__gt=after.pk if after else 0,
        deleted=False,
        past=False,
    ).exclude(session__closed_at__lte=moment)
    return sorted(games, key=lambda game: game.pk)


def game_gone_on_to(game: Game, players: set[int]) -> Game | None:
    """The last begun since this one that is in play and has any of these players."""
    later = reversed(games_in_play_at(game.table, timezone.now(), after=game))
    return next((one for one in later if one.seats.filter(player__in=players).exists()), None)


def is_a_game_of(game: Game, players: set[int], currency: str) -> bool:
    """Whether these people are playing it, though someone may have come or gone."""
    seated = set(game.seats.exclude(rank=None).values_list("player", flat=True))
    return game.currency == currency and (players <= seated or seated <= players)


def last_time(table: Table, before: Session | None) -> Session | None:
    """The latest evening with a game, other than the one that is going on."""
    games = with_scores(table.games.filter(deleted=False, past=False), None).exclude(session=before)
    latest = games.select_related("session").order_by("-played_at", "-pk").first()
    return latest.session if latest else None


def recent_players(table: Table) -> list[Player]:
    """The players who have not retired, or in a large club those of them who played last."""
    players = list(regulars(table).filter(retired=False))
    if len(players) <= OFFERED:
        return players
    games = table.games.filter(deleted=False).order_by("-played_at")[:RECENT_GAMES]
    seats = Seat.objects.filter(game__in=list(games), player__retired=False).exclude(rank=None)
    latest_first = seats.order_by("-game__played_at").values_list("player", flat=True)
    recent = list(dict.fromkeys(latest_first))[:OFFERED]
    return [player for player in players if player.pk in recent]
