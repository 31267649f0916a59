"""The rows that history and statistics read. All of them can be worked out again from entries."""

from datetime import timedelta
from itertools import pairwise
from typing import Any

from scoring.models import Career, Rivalry, Seat, Table
from scoring.reading import statistics
from scoring.reading.book import Book
from scoring.reading.history import SESSION_GAP
from scoring.rules.figures import Figures, figures_of
from scoring.rules.result import ranks, result_of
from scoring.words import rulebook

SEAT_COLUMNS = (*statistics.COLUMNS, "rank")


def game_columns(book: Book) -> dict[str, Any]:
    sheet = book.sheet
    played = [book.log[number - 1].at for number in (1, *(r.entry_number for r in sheet.rounds))]
    # A game that was put away and resumed did not last the week between.
    gaps = [later - at for at, later in pairwise(played) if at < later <= at + SESSION_GAP]
    return {
        "preset": sheet.preset,
        "currency": sheet.rules.currency,
        "title": rulebook.title(sheet.rules, sheet.preset),
        "rounds": sheet.rounds_counted,
        "finished": result_of(sheet) is not None,
        "played_at": played[-1],
        "seconds": int(sum(gaps, timedelta()).total_seconds()),
    }


def seat_rows(book: Book) -> list[Seat]:
    figures, rank = figures_of(book.sheet), ranks(book.sheet.totals)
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
    Seat.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["game", "number"], update_fields=SEAT_COLUMNS
    )


def career_rows(table: Table) -> tuple[list[Career], list[Rivalry]]:
    seats = Seat.objects.filter(game__table=table, game__finished=True, game__deleted=False)
    careers = [
        Career(player_id=player, currency=currency, **_columns(figures))
        for (player, currency), figures in statistics.summed(seats).items()
    ]
    return careers, statistics.rivalries_in(seats)


def refresh_careers(table: Table) -> None:
    """From scratch, so that they cannot drift. Only a write to a finished game needs it."""
    careers, rivalries = career_rows(table)
    Career.objects.filter(player__table=table).delete()
    Career.objects.bulk_create(careers)
    Rivalry.objects.filter(player__table=table).delete()
    Rivalry.objects.bulk_create(rivalries)


def _columns(figures: Figures) -> dict[str, Any]:
    return {name: getattr(figures, name) for name in statistics.COLUMNS}
