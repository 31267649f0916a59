"""Who sits where, who is in the next deal, and whose deal it is."""

from dataclasses import dataclass, replace
from typing import Literal, Self

Absence = Literal["waiting", "sitting out", "left"]


@dataclass(frozen=True, slots=True)
class Seating:
    # Everyone who has joined keeps a place in the ring, so the deal can pass over the absent.
    order: tuple[int, ...]
    # The deal goes to the first player present, from this seat or, once it has dealt, after it.
    turn: int
    has_dealt: bool = False
    absent: tuple[tuple[int, Absence], ...] = ()

    def absence(self, seat: int) -> Absence | None:
        return dict(self.absent).get(seat)

    @property
    def playing(self) -> tuple[int, ...]:
        if not self.absent:
            return self.order
        absent = dict(self.absent)
        return tuple(seat for seat in self.order if seat not in absent)

    @property
    def expected(self) -> tuple[int, ...]:
        """Those playing, and those waiting for the hand in play to end."""
        return tuple(seat for seat in self.order if self.absence(seat) in (None, "waiting"))

    @property
    def dealer(self) -> int:
        start = self.order.index(self.turn) + self.has_dealt
        if not self.absent:
            return self.order[start % len(self.order)]
        playing = self.playing
        return next(seat for seat in self.order[start:] + self.order[:start] if seat in playing)

    def after_a_round(self) -> "Seating":
        absent = tuple(pair for pair in self.absent if pair[1] != "waiting")
        return Seating(self.order, self.dealer, True, absent)

    def with_absence(self, seat: int, absence: Absence | None) -> Self:
        absent = [pair for pair in self.absent if pair[0] != seat]
        return replace(
            self, absent=tuple(sorted([*absent, (seat, absence)] if absence else absent))
        )

    def with_newcomer(self, seat: int, after: int | None) -> Self:
        place = len(self.order) if after is None else self.order.index(after) + 1
        return replace(self, order=(*self.order[:place], seat, *self.order[place:]))
