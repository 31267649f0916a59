"""Writing games: starting one, appending its entries, deleting and restoring it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING

from django.db.models import Value
from django.db.models.functions import Greatest, Least
from django.shortcuts import get_object_or_404
from django.utils import timezone

from scoring import models
from scoring.ledger import chip_value_changes, door, standings, tab, tables, versions
from scoring.ledger.tickets import Ticket
from scoring.moved import moved_to
from scoring.reading.book import Book, Logged, Sitter, book_of
from scoring.reading.history import SESSION_GAP
from scoring.reading.tonight import games_in_play_at, is_a_game_of
from scoring.rules import entries, limits
from scoring.rules.faults import Fault
from scoring.rules.rematch import rematch_of
from scoring.words.text import name_key


def start(
    table: models.Table,
    opening: entries.Opened,
    names: list[str],
    token: str = "",
    now: datetime | None = None,
    portable_id: str = "",
) -> models.Game:
    """Open a game for these players in seat order. A repeated token finds the same game."""
    with tables.locked(table):
        now = tables.not_before_tonight(table, now or timezone.now())
        if token and (again := table.games.filter(start_token=token, deleted=False).first()):
            first = book_of(again)
            seated = [name_key(sitter.name) for sitter in first.sitters.values()][: len(names)]
            if (first.log[0].entry, seated) != (opening, [*map(name_key, names)]):
                raise tables.Refused(Fault.of("started_already"))
            return again
        session = tables.current_session(table, now)
        if session.games.filter(deleted=False).count() >= limits.GAMES_IN_A_SESSION:
            raise tables.Refused(Fault.of("session_full", most=limits.GAMES_IN_A_SESSION))
        # So that a keeper still looking at one of them hears of this one.
        versions.change(session.games.all())
        ids = {"start_token": token, "portable_id": portable_id or models.new_id()}
        book = Book(table.games.create(session=session, **ids), {}, [], [])
        _give_seats(book, names)
        append(book, opening, now=now)
        return book.game


def rematch(
    book: Book,
    tapped_at: datetime | None = None,
    portable_id: str = "",
    after: models.Game | None = None,
) -> models.Game:
    """The same table again. Two keepers who both ask for it land in one game.

    `after` is a later game that the keeper saw end. Only one begun since then is joined.
    """
    after = after if after and after.pk > book.game.pk else book.game
    table, token = book.game.table, f"rematch {book.game.portable_id}"
    with tables.locked(table):
        # Read again, since its players may have been renamed or merged before the lock was ours.
        book = book_of(book.game)
        now = _not_before_the_last_entry(book, tapped_at or timezone.now())
        seats, opening, then = rematch_of(book.sheet)
        players = book.players_staying
        for game in games_in_play_at(table, now, after):
            if game.start_token == token or is_a_game_of(game, players, book.game.currency):
                return game
        table.games.filter(start_token=token, deleted=False).update(start_token="")
        names = [book.sitters[seat].name for seat in seats]
        game = start(table, opening, names, token, now, portable_id)
        begun_book = book_of(game)
        for entry in then:
            append(begun_book, entry, now=now)
        return game


@contextmanager
def writing(game: models.Game) -> Iterator[Book]:
    """The game's book as it is now, with every other writer held off."""
    with tables.turn(game.table):
        # Every write changes the version, so the row is read again only if one came between.
        if not models.Game.objects.filter(pk=game.pk, version=game.version).exists():
            game = get_object_or_404(game.table.games, pk=game.pk, deleted=False)
        yield book_of(game)


def give_seat(book: Book, name: str) -> None:
    _give_seats(book, [name])


def append(
    book: Book, entry: entries.Entry, ticket: Ticket | None = None, now: datetime | None = None
) -> None:
    """Judge an entry, store it, and bring the book, its rows and their versions up to date.

    An entry with faults raises `tables.Refused`, which carries them, and changes nothing.
    """
    game, was_finished = book.game, book.game.finished
    at = _not_before_the_last_entry(book, now or timezone.now())
    logged = door.admit(book, entry, at, ticket)
    door.store([(game.pk, [door.row_of(len(book.log), logged)])])

    columns = standings.game_columns(book)
    columns["session_id"] = _session_after(game, logged, columns["played_at"])
    changed = {name: value for name, value in columns.items() if getattr(game, name) != value}
    versions.change(models.Game.objects.filter(pk=game.pk), logged.id, **changed)
    for name, value in (changed | {"version": logged.id}).items():
        setattr(game, name, value)

    standings.store_seats(standings.seat_rows(book))
    tab.follow(book)
    chip_value_changes.move_payments(book)
    if was_finished or game.finished:
        standings.refresh_careers(game.table, [seat.player_id for seat in book.sitters.values()])


def set_deleted(game: models.Game, deleted: bool) -> None:
    with tables.locked(game.table):
        changing = models.Game.objects.filter(pk=game.pk, deleted=not deleted)
        versions.change_games(changing, deleted=deleted, deleted_from_tab=deleted)
        tab.refresh(game.table)
        standings.refresh_careers(game.table, list(game.seats.values_list("player", flat=True)))


def _give_seats(book: Book, names: list[str]) -> None:
    players = tables.players_named(book.game.table, names)
    for player in map(players.__getitem__, names):
        if any(sitter.player_id == player.pk for sitter in book.sitters.values()):
            raise tables.Refused(Fault.of("dealt_in_twice", "players"))
        seat = book.game.seats.create(player=player, number=len(book.sitters) + 1)
        book.sitters[seat.number] = Sitter(player.pk, player.name)
        book.looks[seat.number] = player.look


def _not_before_the_last_entry(book: Book, now: datetime) -> datetime:
    """Time in a game never runs backward, whatever the clock does."""
    if not book.log:
        return now
    if abs(now - book.log[-1].at) > SESSION_GAP:
        # A game that is resumed joins the evening that is going on.
        now = tables.not_before_tonight(book.game.table, now)
    return max(now, book.log[-1].at)


def _session_after(game: models.Game, logged: Logged, played_at: datetime) -> int:
    """The session that the game is in after this entry. Its watchers are told, as are any old."""
    own = models.Session.objects.filter(pk=game.session_id)
    session = None
    if isinstance(logged.entry, entries.Opened | entries.Recorded):
        # Play puts the game in the current session, which a resumed game may not be in yet.
        at = Value(logged.at)
        span = {"started_at": Least("started_at", at), "played_at": Greatest("played_at", at)}
        if versions.change(tables.open_at(own, logged.at), logged.id, **span):
            return game.session_id
        session = tables.current_session(game.table, logged.at)
        game.earlier_sessions.add(game.session_id)
        versions.change(models.Session.objects.filter(pk=session.pk), logged.id, **span)
    elif played_at < game.played_at and game.session.started_at > played_at:
        # Undoing the only round of tonight's play takes a resumed game back to its own evening.
        evenings = game.table.sessions.filter(started_at__lte=played_at, played_at__gte=played_at)
        session = evenings.filter(past=False).order_by("-started_at").first()
        versions.change(evenings, logged.id)
    if session:
        game.earlier_sessions.remove(session)
    versions.change(own, logged.id)
    return session.pk if session else game.session_id


if TYPE_CHECKING:
    from scoring.released.ledger import entry_row  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.ledger", "entry_row")
