"""Games as results alone: a day, the players and their totals."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import cast

from django.utils import timezone

from scoring.models import Game, Seat, Table
from scoring.reading.book import Book
from scoring.reading.history import Period
from scoring.rules.past import PastGame, latest_day
from scoring.rules.ruleset import Currency
from scoring.rules.stakes import Stakes
from scoring.words.text import spelling


def past_game_in(book: Book) -> PastGame:
    totals = {book.sitters[seat].name: total for seat, total in book.sheet.totals.items()}
    day = book.game.table.local(book.game.played_at).date()
    return PastGame(day, book.sheet.rules.currency, totals, book.sheet.stakes)


def results_of(table: Table) -> Iterator[PastGame]:
    """Every finished game, oldest first, on the day when its session began. None is replayed."""
    games = table.games.filter(finished=True, deleted=False)
    totals: dict[int, dict[str, int]] = defaultdict(dict)
    # Someone who was never dealt in has played no game, but chips may have been moved to them.
    seats = Seat.objects.filter(game__in=games).exclude(rank=None).exclude(games=0, total=0)
    for game, name, total in seats.order_by("number").values_list("game", "player__name", "total"):
        totals[game][name] = total
    in_order = games.order_by("session__started_at", "played_at", "pk")
    columns = ("pk", "currency", "session__started_at", "past", "chip_cents", "sign")
    for game, currency, began, is_past, cents, sign in in_order.values_list(*columns):
        if game in totals:
            stakes = Stakes(chip_cents=cents, sign=sign) if is_past else Stakes()
            yield PastGame(
                table.local(began).date(), cast(Currency, currency), totals[game], stakes
            )


def today_at(table: Table | None) -> date:
    """Until a table has said where it is, the latest day on earth."""
    now = timezone.now()
    return table.local(now).date() if table and table.time_zone else latest_day(now)


def game_like(table: Table, past: PastGame) -> Game | None:
    """A past game of that day and those players, of whom half or more have the same totals."""
    typed = {spelling(name): total for name, total in past.totals.items()}
    games = Period(past.day, past.day).games_of(table).filter(past=True, deleted=False)
    for game in games.order_by("-pk").prefetch_related("seats__player"):
        stored = {spelling(seat.player.name): seat.total for seat in game.seats.all()}
        same = len(typed.items() & stored.items())
        if typed.keys() == stored.keys() and same * 2 >= len(typed) - (past.currency == "chips"):
            return game
    return None
