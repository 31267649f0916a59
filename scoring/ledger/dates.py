"""Correcting the date of a game or an evening. Its times move by whole days."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

from django.db.models import F
from django.utils import timezone

from scoring.ledger import evening_records, standings, tab, tables, versions
from scoring.models import Entry, Game, Session
from scoring.reading.book import book_of
from scoring.reading.history import Period
from scoring.reading.sittings import evenings_of, games_played_on
from scoring.rules import limits
from scoring.rules.faults import Fault


def move_evening(evening: Session, day: date) -> None:
    table = evening.table
    with tables.locked(table):
        evening.refresh_from_db()
        shift = _shift(evening, day, evening.started_at, evening.played_at)
        if not shift:
            return
        began, until = evening.started_at, evening.open_until
        for game in games_played_on(evening):
            for other in set(evenings_of(game)) - {evening}:
                is_before = other.played_at < began + shift
                is_after = other.started_at > evening.played_at + shift
                if not (is_before if other.started_at < began else is_after):
                    raise tables.Refused(Fault.of("evenings_out_of_order"))
            _move_entries(game, lambda at: at + shift if began <= at <= until else at)
        evening.payments.filter(on_the_night=True).update(at=F("at") + shift)
        versions.change(
            Session.objects.filter(pk=evening.pk),
            started_at=began + shift,
            played_at=evening.played_at + shift,
            closed_at=evening.closed_at and min(evening.closed_at + shift, timezone.now()),
            reopened_at=None,
        )
        evening_records.work_out(table, [evening])
        tab.refresh(table)


def move_game(game: Game, day: date) -> None:
    """To the evening of that day, which is made if there is none."""
    table = game.table
    with tables.locked(table):
        game.refresh_from_db()
        own, began = game.session, book_of(game).log[0].at
        if table.local(own.started_at).date() == day:
            return None
        if game.earlier_sessions.exists():
            raise tables.Refused(Fault.of("played_on_two_evenings"))
        evening = (
            Period(day, day).sessions_of(table).filter(past=False).order_by("played_at").last()
        )
        if evening is None and not games_played_on(own).exclude(pk=game.pk).exists():
            return move_evening(own, day)
        shift, until = _shift(own, day, began, game.played_at), own.open_until
        first, last = began + shift, game.played_at + shift
        if evening is None:
            evening = table.sessions.create(started_at=first, played_at=last)
        if evening.games.filter(deleted=False).count() >= limits.GAMES_IN_A_SESSION:
            raise tables.Refused(Fault.of("session_full", most=limits.GAMES_IN_A_SESSION))
        versions.change(
            Session.objects.filter(pk=evening.pk),
            started_at=min(evening.started_at, first),
            played_at=max(evening.played_at, last),
        )
        versions.change_games(Game.objects.filter(pk=game.pk), session=evening)
        _move_entries(game, lambda at: at + shift if at <= until else at)
        if evening.record is None:
            evening_records.work_out(table, [evening])
        return tab.refresh(table)


def _shift(evening: Session, day: date, first: datetime, last: datetime) -> timedelta:
    """By the wall clock, but never so far that the last moment would lie ahead."""
    table = evening.table
    if day > table.local(timezone.now()).date():
        raise tables.Refused(Fault.of("day_to_come"))
    if day == table.local(first).date():
        return timedelta()
    moved = datetime.combine(day, table.local(first).time(), table.zone)
    return min(moved - first, timezone.now() - last)


def _move_entries(game: Game, moved: Callable[[datetime], datetime]) -> None:
    rows, latest = list(game.entries.order_by("number")), None
    for row in rows:
        at = min(moved(row.at), max(row.at, timezone.now()))
        latest = row.at = max(at, latest or at)
    Entry.objects.bulk_update(rows, ["at"], batch_size=200)
    versions.change_games(Game.objects.filter(pk=game.pk), **standings.game_columns(book_of(game)))
