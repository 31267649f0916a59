"""Checking what is stored against a replay of the entries, and rebuilding it from them."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from django.db.models import Model

from scoring.ledger import standings, tab, tables, versions
from scoring.ledger.upgrading import UNREADABLE as UNREADABLE
from scoring.models import Career, Game, Rivalry, Table
from scoring.reading import statistics
from scoring.reading.book import Book, book_of
from scoring.reading.stored import FromNewerRelease
from scoring.rules.refusals import refusal
from scoring.rules.ruleset import Rules

DEFAULT_RULES = asdict(Rules("points"))


def faults_of(table: Table) -> list[str]:
    faults = []
    for game in list(table.games.all()):
        # A game at a time, so that play elsewhere goes on.
        with tables.locked(table):
            game.refresh_from_db()
            faults += [f"Game {game.public_id}: {fault}" for fault in _game_faults(game)]
    with tables.locked(table):
        careers, rivalries = standings.career_rows(table)
        career = ("player_id", "currency", *statistics.COLUMNS)
        rivalry = statistics.RIVALRY_COLUMNS
        if _differ(careers, Career.objects.filter(player__table=table), career) or _differ(
            rivalries, Rivalry.objects.filter(player__table=table), rivalry
        ):
            faults.append(f"Table “{table.name}”: its stored statistics differ from its games.")
        if not tab.is_right(table):
            faults.append(f"Table “{table.name}”: its tab differs from its games and payments.")
    return faults


def rebuild(table: Table) -> None:
    for game in list(table.games.all()):
        with tables.locked(table):
            if book := _readable(game):
                row = Game.objects.filter(pk=game.pk)
                versions.change_games(row, **standings.game_columns(book))
                standings.store_seats(standings.seat_rows(book))
    with tables.locked(table):
        standings.refresh_careers(table)
        tab.refresh(table)


def _readable(game: Game) -> Book | None:
    try:
        return _read(game)
    except UNREADABLE:
        return None


def _read(game: Game) -> Book:
    book = book_of(game)
    if not set(book.sheet.totals) <= set(book.sitters):
        raise LookupError("a seat is missing")
    return book


def _game_faults(game: Game) -> Iterator[str]:
    try:
        book = _read(game)
    except FromNewerRelease as error:
        yield f"it has “{error.unknown}”, from a newer release. Install that release."
        return
    except UNREADABLE:
        yield "its entries can't be replayed. Restore a backup."
        return
    numbers = list(game.entries.order_by("number").values_list("number", flat=True))
    if numbers != list(range(1, len(numbers) + 1)):
        yield "an entry is missing."
    names = book.names
    for number, (before, row) in enumerate(zip([None, *book.sheets], book.log, strict=False), 1):
        if message := refusal(before, row.entry, number, names):
            yield f"entry {number}: {message}"
    if book.sheet.rules.for_chips and sum(seat.total for seat in game.seats.all()) != 0:
        yield "its stored chips do not sum to zero."
    if book.sheet.rules.for_chips and sum(book.sheet.totals.values()) != 0:
        yield "its chips do not sum to zero."
    columns = standings.game_columns(book)
    # A rule that was added since the game was stored has its default.
    game.rules = {**DEFAULT_RULES, **game.rules}
    if any(getattr(game, name) != value for name, value in columns.items()) or _differ(
        standings.seat_rows(book), game.seats.all(), ("number", *standings.SEAT_COLUMNS)
    ):
        yield "its stored standings differ from its entries."


def _differ(fresh: Iterable[Model], stored: Iterable[Model], columns: tuple[str, ...]) -> bool:
    def values(rows: Iterable[Model]) -> list[str]:
        return sorted(repr([getattr(row, column) for column in columns]) for row in rows)

    return values(fresh) != values(stored)
