"""Finding games and players. These read the stored standings, and replay nothing."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import TYPE_CHECKING, TypedDict

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from scoring.models import SESSION_GAP as SESSION_GAP
from scoring.models import Entry, Game, Player, Seat, Session, Table
from scoring.moved import moved_to
from scoring.rules.entries import Adjusted, Recorded

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations

EVENINGS_A_PAGE = 8
RECENT = 50


class GameCount(TypedDict):
    game_count: int


@dataclass(frozen=True)
class Period:
    """Days in the table's zone. A round counts on the day when its evening began."""

    since: date | None = None
    until: date | None = None

    def __bool__(self) -> bool:
        return bool(self.since or self.until)

    def holds(self, table: Table, evening: Session) -> bool:
        first, last = self._moments(table)
        return first <= evening.started_at <= last

    def games_of(self, table: Table) -> QuerySet[Game]:
        """Those whose latest evening is in it."""
        if not self:
            return table.games.all()
        return Game.objects.filter(session__in=self.sessions_of(table))

    def games_played_at(self, table: Table) -> QuerySet[Game]:
        """Those, and any game with a round in these days that was resumed on another."""
        if not self:
            return table.games.all()
        first, last = self._moments(table)
        entries = Entry.objects.filter(game=OuterRef("pk"))
        # The first two are cheap, and spare most games a search of their entries.
        played = (
            Q(played_at__gte=first)
            & Exists(entries.filter(number=1, at__lte=last))
            & Exists(entries.filter(kind=Recorded.kind, at__range=(first, last)))
        )
        return table.games.filter(Q(session__in=self.sessions_of(table)) | played)

    def sessions_of(self, table: Table) -> QuerySet[Session]:
        return table.sessions.filter(started_at__range=self._moments(table))

    def _moments(self, table: Table) -> tuple[datetime, datetime]:
        first, last = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
        if self.since:
            first = datetime.combine(self.since, time.min, table.zone)
        if self.until:
            last = datetime.combine(self.until, time.max, table.zone)
        return first, last


ALL_TIME = Period()


def find_games(
    table: Table,
    period: Period = ALL_TIME,
    *,
    player: Player | None = None,
    preset: str = "",
    finished: bool | None = None,
    deleted: bool = False,
) -> QuerySet[Game]:
    """Newest first, each with its session and its seats in order of rank."""
    games = period.games_played_at(table).filter(deleted=deleted)
    if player:
        games = games.filter(Exists(player.seats.filter(game=OuterRef("pk"), rank__isnull=False)))
    if preset:
        games = games.filter(preset=preset)
    if finished is not None:
        games = games.filter(finished=finished)
    never_dealt_in = Q(rounds=0, total=0, game__rounds__gt=0)
    seats = (
        Seat.objects.exclude(Q(rank=None) | never_dealt_in)
        .select_related("player")
        .order_by("rank", "number")
    )
    return (
        games.select_related("session")
        .prefetch_related(Prefetch("seats", seats), "earlier_sessions")
        .order_by("-played_at", "-pk")
    )


def with_scores(games: QuerySet[Game], tonight: Session | None) -> QuerySet[Game]:
    """Without those that were started and left with nothing on the sheet."""
    entries = Entry.objects.filter(game=OuterRef("pk"), kind__in=[Recorded.kind, Adjusted.kind])
    in_play = Q(finished=False, session=tonight) if tonight else Q(pk=0)
    return games.filter(Q(rounds__gt=0) | Q(past=True) | in_play | Exists(entries))


def evenings_page(
    table: Table, games: QuerySet[Game], number: int
) -> tuple[list[tuple[Session, list[Game]]], bool]:
    """A page of whole evenings with these of their games, and whether more follow."""
    evenings = table.sessions.filter(Exists(games.filter(session=OuterRef("pk"))))
    start = (number - 1) * EVENINGS_A_PAGE
    found = list(evenings.order_by("-played_at", "-pk")[start : start + EVENINGS_A_PAGE + 1])
    shown = found[:EVENINGS_A_PAGE]
    # In the evenings' order first, or the database would go through every game by its date.
    theirs = games.filter(session__in=shown).order_by("session", "-played_at", "-pk")
    played = dict(by_session(list(theirs)))
    return [(evening, played.get(evening, [])) for evening in shown], len(found) > len(shown)


def by_session(games: list[Game]) -> list[tuple[Session, list[Game]]]:
    sessions: dict[Session, list[Game]] = {}
    for game in games:
        sessions.setdefault(game.session, []).append(game)
    return list(sessions.items())


def latest_game(holder: Table | Session) -> Game | None:
    """Of those played here."""
    return holder.games.filter(deleted=False, past=False).order_by("-played_at", "-pk").first()


def game_named(table: Table, named: str, *, even_deleted: bool = False) -> Game | None:
    """One that is played here, by an id that may be anything."""
    if not named.isalnum():
        return None
    games = table.games.filter(public_id=named, past=False)
    return (games if even_deleted else games.filter(deleted=False)).first()


def games_offered_again(table: Table, named: str = "") -> list[Game]:
    """The game that was played last, and then the last for the other of points and chips."""
    latest = game_offered_again(table, named)
    if latest is None:
        return []
    # Only so far back, or a table that never plays the other would read all of its games.
    recent = table.games.filter(deleted=False, past=False).order_by("-played_at", "-pk")[:RECENT]
    other = next(
        (pk for pk, kind in recent.values_list("pk", "currency") if kind != latest.currency), 0
    )
    return [latest, *table.games.filter(pk=other)]


def game_offered_again(table: Table, named: str) -> Game | None:
    """The latest game, or the one that was the latest when a form was drawn."""
    return game_named(table, named, even_deleted=True) or latest_game(table)


def newer_game_in_play(game: Game) -> Game | None:
    """What the rest of the table has moved on to, in the same session."""
    in_play = game.table.games.filter(session=game.session_id, finished=False, deleted=False)
    return in_play.filter(played_at__gt=game.played_at).order_by("-played_at").first()


def is_over(session: Session) -> bool:
    """Whether the next round at its table would begin a new session."""
    return session.past or bool(session.closed_at) or timezone.now() > session.open_until


def regulars(table: Table, *, even_deleted: bool = False) -> QuerySet[Player]:
    """Everyone who has sat in a game, in the order of the alphabet.

    A mistyped name whose joining was undone has not, nor has one that was merged into another.
    """
    sat = Seat.objects.filter(player=OuterRef("pk"), rank__isnull=False)
    played = sat.filter(game__deleted=False).exclude(rounds=0, games=0)
    sat = sat if even_deleted else sat.filter(game__deleted=False)
    return table.players.filter(Exists(sat), Q(merged=False) | Exists(played)).order_by("sort_key")


def tables_by_games() -> "QuerySet[WithAnnotations[Table, GameCount]]":
    counted = Table.objects.annotate(game_count=Count("games", filter=Q(games__deleted=False)))
    return counted.order_by("-game_count", "-pk")


if TYPE_CHECKING:
    from scoring.released.reading import PAGE, games_of_session, page_of  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.reading", "PAGE", "page_of", "games_of_session")
