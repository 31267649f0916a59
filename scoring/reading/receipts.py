"""What became of the posts that a game has answered for, and the entries that it dropped."""

import re
from collections.abc import Iterator
from datetime import datetime

import msgspec

from scoring.models import Game, Receipt, Table
from scoring.reading import stored
from scoring.reading.book import Book
from scoring.rules.entries import Entry, Recorded
from scoring.rules.replay import advance
from scoring.rules.sheet import Round, Sheet

# A post that does not know this server's ids follows an entry, or comes before a round.
_BY_NUMBER = re.compile(r"(entry|round):([0-9]{1,4})")


class DroppedRun(msgspec.Struct):
    """A keeper's entries that followed the game's entry of the number `base`."""

    base: int
    names: dict[int, str]
    log: list[tuple[str, str]]
    # The numbers of those that were not kept.
    dropped: list[int]

    @classmethod
    def of(cls, mine: Book, base: int, dropped: list[int]) -> "DroppedRun":
        log = [(row.entry.kind, stored.encoded(row.entry)) for row in mine.log[base:]]
        return cls(base, mine.names, log, dropped)

    def entries(self) -> list[Entry]:
        return [stored.decoded(kind, body) for kind, body in self.log]


class Receipts:
    """One game's, with the tokens of its log."""

    def __init__(self, book: Book) -> None:
        self.book = book
        rows = Receipt.objects.filter(game=book.game).values_list("token", "entry", "dropped")
        self.kept = {token: (entry, dropped) for token, entry, dropped in rows}

    def fingerprint_of(self, token: str) -> str | None:
        """None if it has not been answered for, and empty if its content is not known."""
        if token in self.kept:
            return ""
        return next((row.fingerprint for row in self.book.log if row.token == token), None)

    def was_dropped(self, token: str) -> bool:
        return token in self.kept and self.kept[token][1]

    def number_of(self, seen: str, book: Book | None = None) -> int | None:
        """Of the entry that a post names: by its id, or by the token of an earlier post."""
        book = book or self.book
        if seen in self.kept:
            return book.number_of(self.kept[seen][0])
        if by := _BY_NUMBER.fullmatch(seen):
            return _by_number(book, by[1], int(by[2]))
        numbers = range(len(book.log), 0, -1)
        return next(
            (n for n in numbers if seen in (book.log[n - 1].id, book.log[n - 1].token)), None
        )

    def round_of(self, token: str, book: Book) -> Round | None:
        """The round that the post with this token became, wherever it stands now."""
        number = self.number_of(token, book)
        if number is None or self.was_dropped(token):
            return None
        return next((one for one in book.sheet.rounds if one.entry_number == number), None)


def _by_number(book: Book, what: str, number: int) -> int | None:
    if what == "entry":
        return number if 0 < number <= len(book.log) else None
    if book.sheet.rounds_dealt == number - 1:
        return len(book.log)
    played = book.sheet.round(number)
    return played.entry_number - 1 if played else None


def game_begun_by(table: Table, token: str) -> Game | None:
    """The game that a post started or joined, even if it has been deleted since."""
    return table.games.filter(receipts__token=token).first() if token else None


def dropped_entries(book: Book) -> Iterator[tuple[Sheet, dict[int, str]]]:
    """The sheet that each would have made, and the names on that sheet."""
    for text in book.game.receipts.exclude(run="").order_by("pk").values_list("run", flat=True):
        run = msgspec.json.decode(text, type=DroppedRun)
        sheet = book.sheets[run.base - 1]
        for number, entry in enumerate(run.entries(), run.base + 1):
            sheet = advance(sheet, entry, number)
            if number in run.dropped:
                yield sheet, run.names


def latest_round_token(book: Book) -> tuple[str, datetime] | None:
    """Of the round that was entered last, undone or not, and its time."""
    rounds = (row for row in reversed(book.log) if isinstance(row.entry, Recorded))
    return next(((row.token, row.at) for row in rounds), None)
