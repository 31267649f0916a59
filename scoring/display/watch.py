"""A game as its watchers see it."""

from dataclasses import dataclass
from functools import cached_property

from scoring.display import charts, scoreboard
from scoring.display.summaries import GameSummary
from scoring.reading.book import Book
from scoring.rules.result import ranks, result_of
from scoring.words import results, rulebook
from scoring.words.rounds import moves
from scoring.words.table_page import what_to_deal
from scoring.words.text import listed

# Past this many letters, what each player hands over would crowd out the standings.
ROOM_FOR_MOVES = 140
# A name is drawn a size smaller for each of these lengths that it passes.
NAME_LENGTHS = (9, 14, 26)


@dataclass(frozen=True)
class WatchRow:
    place: scoreboard.PlayerStatus
    rank: int | None  # None while all are level
    role: str
    shrunk: int

    @property
    def is_ahead(self) -> bool:
        return self.rank == 1


@dataclass(frozen=True)
class Watched:
    book: Book

    @cached_property
    def is_over(self) -> bool:
        return result_of(self.book.sheet) is not None

    @cached_property
    def rows(self) -> list[WatchRow]:
        """From first to last."""
        places, ranked = scoreboard.places_of(self.book), ranks(self.book.sheet.totals)
        all_level = set(ranked.values()) == {1}
        rows = []
        for seat, rank in ranked.items():
            place, letters = places[seat], len(self.book.sitters[seat].name)
            role = "" if self.is_over else place.role
            shrunk = sum(letters > length for length in NAME_LENGTHS)
            rows.append(WatchRow(place, None if all_level else rank, role, shrunk))
        return rows

    def pairs(self) -> int:
        """The length of a column if the rows stand in two, by which the stylesheet sizes them."""
        return (len(self.rows) + 1) // 2

    def shrunk(self) -> int:
        """As the longest name is, since the news may name anyone, and several times."""
        return max(row.shrunk for row in self.rows)

    def players(self) -> str:
        return listed(self.book.names[seat] for seat in self.book.sheet.seating.order)

    def heading(self) -> str:
        return scoreboard.heading_of(self.book.sheet)

    def stakes(self) -> str:
        return rulebook.stakes_in_brief(self.book.sheet)

    def to_deal(self) -> str:
        return what_to_deal(self.book.sheet.next_deal)

    def headline(self) -> str:
        return results.headline(self.book.sheet, self.book.names)

    def margin(self) -> str:
        return results.margin(self.book.sheet)

    def last_round(self) -> scoreboard.LastRound | None:
        return scoreboard.last_round_of(self.book)

    def struck(self) -> int | None:
        last = self.book.sheet.last_round
        return last.number if last and last.struck else None

    def moves(self) -> list[str]:
        """The chips that changed hands, or only the first move where there were many."""
        last = scoreboard.counted_last(self.book.sheet)
        sentences = [move.sentence for move in moves(last, self.book.names)] if last else []
        if sum(map(len, sentences)) > ROOM_FOR_MOVES:
            return sentences[:1]
        return sentences

    def chart(self) -> charts.Chart | None:
        return GameSummary(self.book).chart()
