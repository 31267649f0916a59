"""Finishing and reopening an evening, and saying who is there to pay."""

from collections.abc import Collection

from django.utils import timezone

from scoring.ledger import evening_records, games, tables, versions
from scoring.models import Player, Session, Table
from scoring.reading import tab
from scoring.reading.book import books_of
from scoring.reading.evening_records import record_of
from scoring.reading.evenings import in_play, mark_of
from scoring.reading.history import is_over
from scoring.rules import entries
from scoring.rules.faults import Fault


def finish(session: Session, seen: str) -> bool:
    """End its games and close it. Nothing is done if they are no longer as the keeper saw them."""
    with tables.locked(session.table):
        session.refresh_from_db()
        playing = in_play(session)
        if playing and mark_of(playing) != seen:
            return False
        for book in books_of(playing):
            # Dated as its last entry, so that rounds which still wait on a phone keep their times.
            games.append(book, entries.Ended(), now=book.log[-1].at)
        if not is_over(session):
            closed_at = max(timezone.now(), session.played_at)
            versions.change(Session.objects.filter(pk=session.pk), closed_at=closed_at)
            versions.change(session.games.all())
    return True


def reopen(session: Session) -> None:
    """The next game, and what has been paid since it closed, then belong to it again."""
    with tables.locked(session.table):
        session.refresh_from_db()
        if session != tab.latest_evening(session.table):
            raise tables.Refused(Fault.of("evening_has_a_successor"))
        session.closed_at, session.reopened_at = None, timezone.now()
        row = Session.objects.filter(pk=session.pk)
        versions.change(row, closed_at=None, reopened_at=session.reopened_at)
        versions.change(session.games.all())
        session.payments.update(on_the_night=True)
        record = record_of(session)
        record.is_here, record.is_here_later = record.is_here | record.is_here_later, {}
        record.treasurer = Table.objects.get(pk=session.table_id).treasurer_id
        evening_records.store(session, record)
        evening_records.follow_the_tab(session.table)


def say_who_is_here(session: Session, here: Collection[int], asked_about: Collection[int]) -> None:
    with tables.locked(session.table):
        session.refresh_from_db()
        record, won = record_of(session), tab.won_on(session)
        was_here = tab.who_is_here(won, record.is_here | record.is_here_later)
        changed = {who: who in here for who in asked_about if (who in here) != (who in was_here)}
        (record.is_here_later if is_over(session) else record.is_here).update(changed)
        evening_records.store(session, record)


def choose_treasurer(table: Table, treasurer: Player | None) -> None:
    with tables.locked(table):
        Table.objects.filter(pk=table.pk).update(treasurer=treasurer)
        evening = tab.latest_evening(table)
        if evening and not is_over(evening):
            record = record_of(evening)
            record.treasurer = treasurer.pk if treasurer else None
            evening_records.store(evening, record)
