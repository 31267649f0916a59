"""Giving evenings their records, for a database or a file that an earlier release wrote."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Greatest, Least

from scoring.ledger import evening_records, tables
from scoring.models import SESSION_GAP, Entry, Game, Session, Table
from scoring.reading.book import Book, book_of
from scoring.reading.stored import FromNewerRelease
from scoring.reading.units import PAYMENTS_COUNT, is_one_unit, unit_of
from scoring.rules.entries import Paid, Stakes

# What decoding or replaying raises when rows were changed behind the ledger's back.
UNREADABLE = (ValueError, LookupError, AssertionError, StopIteration)


def bring_all_up_to_date() -> None:
    """Each table is one transaction, so an upgrade that is stopped carries on at the next start."""
    lacking = Session.objects.filter(record__isnull=True, past=False)
    for table in Table.objects.filter(pk__in=lacking.values("table")):
        with tables.locked(table):
            bring_up_to_date(table)


def bring_up_to_date(table: Table) -> None:
    """Put each resumed game's rounds on the evenings when they were played, and add those up."""
    opened = Entry.objects.filter(game=OuterRef("pk"), number=1)
    began_before = Exists(opened.filter(at__lt=OuterRef("session__started_at")))
    for game in table.games.filter(began_before, past=False).select_related("session"):
        if book := _readable(game):
            game.earlier_sessions.add(*_earlier_evenings(book))
    if lacking := list(table.sessions.filter(record__isnull=True, past=False)):
        try:
            evening_records.work_out(table, lacking)
        except (FromNewerRelease, *UNREADABLE):
            # One damaged game must not stop the upgrade. `verify` names it.
            return
    evening_records.follow_the_tab(table)


def paid_at_another_value() -> Iterator[tuple[Book, Paid, Stakes]]:
    """The first release counted these payments at the chip value that the game has now."""
    for game in Game.objects.filter(PAYMENTS_COUNT, paid__isnull=False).order_by("pk"):
        if book := _readable(game):
            now = book.sheet.stakes
            for paid, stakes in book.sheet.payments().values():
                is_same_unit = is_one_unit(unit_of(stakes), unit_of(now))
                if stakes.chip_cents != now.chip_cents or not is_same_unit:
                    yield book, paid, stakes


def _readable(game: Game) -> Book | None:
    try:
        return book_of(game)
    except (FromNewerRelease, *UNREADABLE):
        return None


def _earlier_evenings(book: Book) -> Iterator[Session]:
    game = book.game
    times = [book.log[played.entry_number - 1].at for played in book.sheet.rounds]
    runs: list[list[datetime]] = []
    for at in (at for at in times if at < game.session.started_at):
        if runs and at - runs[-1][-1] <= SESSION_GAP:
            runs[-1].append(at)
        else:
            runs.append([at])
    others = game.table.sessions.filter(past=False).exclude(pk=game.session_id)
    for first, last in ((run[0], run[-1]) for run in runs):
        played_on = list(others.filter(started_at__lte=last, played_at__gte=first))
        # A file may lack an evening whose games were all resumed. It is made again, game by game.
        near = others.filter(
            record__isnull=True,
            started_at__lte=last + SESSION_GAP,
            played_at__gte=first - SESSION_GAP,
        )
        played_on = played_on or list(near[:1])
        if len(played_on) == 1:
            near.filter(pk=played_on[0].pk).update(
                started_at=Least("started_at", Value(first)),
                played_at=Greatest("played_at", Value(last)),
            )
        yield from played_on or [game.table.sessions.create(started_at=first, played_at=last)]
