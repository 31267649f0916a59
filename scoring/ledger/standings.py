"""The rows that history and statistics read. All of them can be worked out again from entries."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from operator import attrgetter
from typing import Any

import msgspec
from django.db.models import QuerySet

from scoring.ledger import rows, tab
from scoring.models import Career, Game, Player, Rivalry, Seat, Session, Table
from scoring.reading import statistics
from scoring.reading.book import Book
from scoring.reading.history import SESSION_GAP
from scoring.rules.figures import Figures, figures_of
from scoring.rules.result import ranks, result_of

SEAT_COLUMNS = (*statistics.COLUMNS, "rank")
# What a seat's row holds, but for its game and its player.
seat_values = attrgetter("number", *SEAT_COLUMNS)


def game_columns(book: Book) -> dict[str, Any]:
    sheet = book.sheet
    played = [book.log[number - 1].at for number in (1, *(r.entry_number for r in sheet.rounds))]
    # A game that was put away and resumed did not last the week between.
    gaps = [later - at for at, later in pairwise(played) if at < later <= at + SESSION_GAP]
    return {
        "preset": sheet.preset,
        "currency": sheet.rules.currency,
        "rules": msgspec.to_builtins(sheet.rules),
        "rounds": sheet.rounds_counted,
        "finished": result_of(sheet) is not None,
        "played_at": played[-1],
        "seconds": int(sum(gaps, timedelta()).total_seconds()),
        **tab.game_columns(book.sheets, [row.at for row in book.log]),
    }


def seat_rows(book: Book) -> list[Seat]:
    figures, rank = figures_of(book.sheet), ranks(book.sheet.totals)
    if book.game.past:
        # Everyone with a total played it, though none was dealt a round here.
        figures = {seat: replace(theirs, games=1) for seat, theirs in figures.items()}
    return [
        Seat(
            game_id=book.game.pk,
            number=seat,
            player_id=sitter.player_id,
            rank=rank.get(seat),
            **_columns(figures.get(seat) or Figures()),
        )
        for seat, sitter in book.sitters.items()
    ]


def store_seats(rows: list[Seat]) -> None:
    store_seat_values((seat.game_id, seat.player_id, *seat_values(seat)) for seat in rows)


def store_seat_values(seats: Iterable[tuple[object, ...]]) -> None:
    """Each is a game's and a player's primary key, and then `seat_values`."""
    columns = ("game_id", "player_id", "number", *SEAT_COLUMNS)
    rows.insert(Seat, columns, seats, replacing_by=("game_id", "number"))


def career_rows(table: Table) -> tuple[list[Career], list[Rivalry]]:
    seats = _finished_seats(table.players.all())
    return _careers_in(seats), statistics.rivalries_in(seats)


def expect_many_games() -> None:
    """For an import, before its games are read back."""
    rows.analyze(Session, Game, Seat)


def refresh_careers(table: Table, players: Collection[int] | None = None) -> None:
    """Everyone's, or else the careers of these players and the rivalries among them.

    From scratch, so that they cannot drift. A finished game needs it for its own players.
    """
    whose = table.players.all() if players is None else players
    seats = _finished_seats(whose)
    Career.objects.filter(player__in=whose).delete()
    Career.objects.bulk_create(_careers_in(seats))
    Rivalry.objects.filter(player__in=whose, opponent__in=whose).delete()
    rows.insert(Rivalry, statistics.RIVALRY_COLUMNS, statistics.records_in(seats))


def refresh_careers_of(players: Collection[int]) -> None:
    """These players' careers, and how each has done against everyone else."""
    own = _finished_seats(players)
    Career.objects.filter(player__in=players).delete()
    Career.objects.bulk_create(_careers_in(own))
    Rivalry.objects.filter(player__in=players).delete()
    met = statistics.records_in(Seat.objects.filter(game__in=own.values("game")), set(players))
    rows.insert(Rivalry, statistics.RIVALRY_COLUMNS, met)


def _finished_seats(players: Iterable[Player | int]) -> QuerySet[Seat]:
    return Seat.objects.filter(player__in=players, game__finished=True, game__deleted=False)


def _careers_in(seats: QuerySet[Seat]) -> list[Career]:
    return [
        Career(player_id=player, currency=currency, **_columns(figures))
        for (player, currency), figures in statistics.summed(seats).items()
    ]


def _columns(figures: Figures) -> dict[str, Any]:
    return {name: getattr(figures, name) for name in statistics.COLUMNS}
