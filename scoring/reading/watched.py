"""The games that a session's watchers see."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from django.db.models import Exists, OuterRef

from scoring.models import Entry, Game, Seat, Session
from scoring.reading.history import SESSION_GAP, is_over

SIDE_BY_SIDE = 4


@dataclass(frozen=True)
class _Span:
    game: Game
    began: datetime
    players: set[int]

    def gives_way_to(self, later: "_Span") -> bool:
        """Whether this game is behind us, now that the other has been played more lately."""
        if later.game.played_at - self.game.played_at > SESSION_GAP:
            return True
        came_first = self.game.played_at <= later.began
        if self.players & later.players:
            return came_first or self.game.finished
        return came_first and self.game.finished


def games_to_watch(session: Session) -> list[Game]:
    """The latest game and those that run beside it, in the order in which they began."""
    games = [*session.games.filter(deleted=False, past=False), *_resumed_later(session)]
    if len(games) < 2:
        return games
    games.sort(key=lambda game: (game.played_at, game.pk))
    began = dict(Entry.objects.filter(game__in=games, number=1).values_list("game", "at"))
    players: dict[int, set[int]] = {game.pk: set() for game in games}
    seats = Seat.objects.filter(game__in=games).exclude(rank=None)
    for game_id, player in seats.values_list("game", "player"):
        players[game_id].add(player)
    spans = [_Span(game, began[game.pk], players[game.pk]) for game in games]
    shown = [
        span.game
        for place, span in enumerate(spans)
        if not any(map(span.gives_way_to, spans[place + 1 :]))
    ]
    return sorted(shown[-SIDE_BY_SIDE:], key=lambda game: game.pk)


def watched_version(session: Session) -> str:
    """Changes with anything that its watchers see. Tonight's costs no query."""
    resumed = sorted(game.version for game in _resumed_later(session))
    if not resumed:
        return session.version
    return sha256(" ".join([session.version, *resumed]).encode()).hexdigest()[:16]


def _resumed_later(session: Session) -> Iterable[Game]:
    """Its games that were resumed on a later evening, and what their players went on to there."""
    if not is_over(session):
        return []
    resumed = list(session.resumed_games.filter(deleted=False))
    if not resumed:
        return []
    later = Game.objects.filter(session__in={game.session_id for game in resumed}, deleted=False)
    players = Seat.objects.filter(game__in=resumed).values("player")
    return later.filter(Exists(Seat.objects.filter(game=OuterRef("pk"), player__in=players)))
