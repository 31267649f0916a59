"""A game's book: its entries, its players' names, and the sheet after every entry."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.db.models import Max

from scoring import models
from scoring.reading.stored import decoded
from scoring.rules import entries, limits
from scoring.rules.facts import Facts
from scoring.rules.replay import replay
from scoring.rules.sheet import Sheet
from scoring.words.badges import Look
from scoring.words.text import isolated

_ENTRIES = models.Entry.objects.values_list(
    "game", "number", "public_id", "at", "kind", "body", "token", "fingerprint"
)
_SEATS = models.Seat.objects.values_list(
    "game", "number", "player", "player__name", "player__colour", "player__badge"
)
BOOKS_AT_ONCE = 200


class Logged(NamedTuple):
    id: str
    at: datetime
    entry: entries.Entry
    token: str = ""
    fingerprint: str = ""


class Sitter(NamedTuple):
    player_id: int
    name: str


@dataclass
class Book:
    game: models.Game
    sitters: dict[int, Sitter]
    log: list[Logged]
    sheets: list[Sheet]
    looks: dict[int, Look] = field(default_factory=dict)

    @property
    def sheet(self) -> Sheet:
        return self.sheets[-1]

    @property
    def players_staying(self) -> set[int]:
        """The ids of those who would be dealt into a rematch."""
        return {self.sitters[seat].player_id for seat in self.sheet.seating.expected}

    @property
    def names(self) -> dict[int, str]:
        """By seat, and safe to put in a sentence."""
        return {seat: isolated(sitter.name) for seat, sitter in self.sitters.items()}

    def number_of(self, entry_id: str) -> int | None:
        numbers = range(len(self.log), 0, -1)
        return next((number for number in numbers if self.log[number - 1].id == entry_id), None)

    def as_of(self, number: int) -> "Book":
        """A copy that ends with this entry. What is added to it is not stored."""
        log, sheets = self.log[:number], self.sheets[:number]
        return Book(self.game, dict(self.sitters), log, sheets, dict(self.looks))

    def undone_facts(self, as_of: int | None = None) -> Facts | None:
        """The facts of the next round, if it was saved and then undone."""
        latest = as_of or len(self.log)
        next_round = self.sheets[latest - 1].rounds_dealt + 1
        for index in range(latest - 1, 0, -1):
            entry, before = self.log[index].entry, self.sheets[index - 1]
            if isinstance(entry, entries.Recorded):
                break
            undid = before.entry if isinstance(entry, entries.Undone) else None
            if isinstance(undid, entries.Recorded) and before.rounds_dealt == next_round:
                return undid.facts
        return None


def book_of(game: models.Game) -> Book:
    return _read([game])[0]


def books_of(games: Iterable[models.Game]) -> Iterator[Book]:
    """Three queries for many short games, and never more in memory than for one long one."""
    remaining = iter(games)
    while some := list(islice(remaining, BOOKS_AT_ONCE)):
        for batch in _in_batches(some) if len(some) > 1 else [some]:
            yield from _read(batch)


def _in_batches(games: list[models.Game]) -> Iterator[list[models.Game]]:
    logs = models.Entry.objects.filter(game__in=[game.pk for game in games])
    lengths = dict(logs.values_list("game").annotate(Max("number")))
    batch: list[models.Game] = []
    held = 0
    for game in games:
        length = lengths.get(game.pk, 0)
        if batch and held + length > limits.ENTRIES:
            yield batch
            batch, held = [], 0
        batch.append(game)
        held += length
    yield batch


def _read(games: list[models.Game]) -> list[Book]:
    ids = [game.pk for game in games]
    logs: dict[int, list[Logged]] = defaultdict(list)
    for game_id, _, entry_id, at, kind, body, token, mark in sorted(_ENTRIES.filter(game__in=ids)):
        logs[game_id].append(Logged(entry_id, at, decoded(kind, body), token, mark))
    # Read after the entries: seats only ever grow, so every seat that an entry names is here.
    sitters: dict[int, dict[int, Sitter]] = defaultdict(dict)
    looks: dict[int, dict[int, Look]] = defaultdict(dict)
    for game_id, number, player, name, colour, badge in sorted(_SEATS.filter(game__in=ids)):
        sitters[game_id][number] = Sitter(player, name)
        looks[game_id][number] = Look(colour, badge)
    books = []
    for game in games:
        sheets = replay(row.entry for row in logs[game.pk])
        books.append(Book(game, sitters[game.pk], logs[game.pk], sheets, looks[game.pk]))
    return books
