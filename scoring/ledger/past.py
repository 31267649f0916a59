"""Writing past games. Each day's are in a session of their own, which is never tonight's."""

from collections import Counter
from datetime import UTC, date, datetime, time

from django.db.models import Count, Q
from django.shortcuts import get_object_or_404

from scoring.ledger import drafts, standings, tables, versions
from scoring.models import Game, Session, Table
from scoring.reading.book import book_of
from scoring.reading.names import called
from scoring.reading.past import past_game_in
from scoring.rules import limits
from scoring.rules.faults import Fault
from scoring.rules.past import PastGame
from scoring.words.text import name_key, spelling

# On the same day from Honolulu to Auckland, so the day stands when a table's zone is put right.
_HOUR_IN_MOST_ZONES = time(10, tzinfo=UTC)


def moment_of(day: date, table: Table) -> datetime:
    moment = datetime.combine(day, _HOUR_IN_MOST_ZONES)
    if table.local(moment).date() == day:
        return moment
    return datetime.combine(day, time(12), table.zone).astimezone(UTC)


def session_id_of(day: date) -> str:
    return f"past-{day.isoformat()}"


def draft_of(past: PastGame, at: datetime) -> drafts.Draft:
    """Raises `tables.Refused` for a game with faults."""
    if faults := list(past.faults()):
        raise tables.Refused(*faults)
    if len(set(map(name_key, past.totals))) < len(past.totals):
        raise tables.Refused(Fault.of("dealt_in_twice"))
    draft = drafts.Draft(list(past.totals), past=True)
    for entry in past.log():
        draft.add(at, entry)
    return draft


def add(table: Table, past: PastGame, token: str = "") -> Game:
    """A repeated token finds the same game."""
    ready = draft_of(past, moment_of(past.day, table)).ready()
    with tables.locked(table):
        if token and (again := table.games.filter(start_token=token).first()):
            if again.deleted or not says(again, past):
                raise tables.Refused(Fault.of("form_out_of_date"))
            return again
        _check_apart(table, past)
        players = tables.players_named(table, past.totals)
        session = sessions_with_room(table, [past.day])[past.day]
        game = Game(table=table, session=session, start_token=token, past=True, **ready.columns)
        drafts.store([(game, ready, list(past.totals))], players)
        standings.refresh_careers(table, [player.pk for player in players.values()])
    return game


def correct(game: Game, past: PastGame, seen: str) -> None:
    """Say it all anew. `seen` is the game's version when the form was drawn."""
    table = game.table
    with tables.locked(table):
        game = get_object_or_404(table.games, pk=game.pk, past=True, deleted=False)
        if says(game, past):
            return
        if game.version != seen:
            raise tables.Refused(Fault.of("past_game_changed"))
        _check_apart(table, past)
        standings.refresh_careers(table, rewrite(game, past))


def rewrite(game: Game, past: PastGame) -> set[int]:
    """Inside the table's lock. Gives the players whose careers are then out of date."""
    table = game.table
    ready = draft_of(past, moment_of(past.day, table)).ready()
    before = set(game.seats.values_list("player", flat=True))
    players = tables.players_named(table, past.totals, apart=_has_lookalikes(past))
    session = sessions_with_room(table, [past.day], beside=game)[past.day]
    versions.change_games(table.games.filter(pk=game.pk), session=session, **ready.columns)
    game.entries.all().delete()
    game.seats.all().delete()
    drafts.store_rows([(game, ready, list(past.totals))], players)
    table.sessions.filter(pk=game.session_id, games=None).delete()
    return before | {player.pk for player in players.values()}


def sessions_with_room(
    table: Table, days: list[date], beside: Game | None = None
) -> dict[date, Session]:
    """For one more game on each of these days, which may repeat."""
    wanted = {session_id_of(day): day for day in days}
    found = table.sessions.filter(portable_id__in=wanted)
    others = Q(games__deleted=False) & ~Q(games__pk=beside.pk if beside else 0)
    counted = list(found.annotate(held=Count("games", filter=others)))
    held = Counter(days) + Counter({wanted[one.portable_id]: one.held for one in counted})
    if max(held.values(), default=0) > limits.GAMES_IN_A_SESSION:
        raise tables.Refused(Fault.of("past_day_full", most=limits.GAMES_IN_A_SESSION))
    sessions: dict[date, Session] = {wanted[one.portable_id]: one for one in counted}
    new = {day: moment_of(day, table) for day in wanted.values() if day not in sessions}
    made = Session.objects.bulk_create(
        Session(table=table, portable_id=session_id_of(day), started_at=at, played_at=at, past=True)
        for day, at in new.items()
    )
    return sessions | dict(zip(new, made, strict=True))


def _has_lookalikes(past: PastGame) -> bool:
    return len(set(map(spelling, past.totals))) < len(past.totals)


def _check_apart(table: Table, past: PastGame) -> None:
    """Two ways to type one name are one player, unless the table has kept them apart."""
    if _has_lookalikes(past):
        players = list(table.players.all())
        people = {called(players, name) or spelling(name) for name in past.totals}
        if len(people) < len(past.totals):
            raise tables.Refused(Fault.of("past_player_twice"))


def says(game: Game, past: PastGame) -> bool:
    def spelled_alike(said: PastGame) -> object:
        totals = {name_key(name): total for name, total in said.totals.items()}
        return said.day, said.currency, said.stakes, totals

    return game.past and spelled_alike(past_game_in(book_of(game))) == spelled_alike(past)
