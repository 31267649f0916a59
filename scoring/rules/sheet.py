"""The score sheet: a game as it stands after some entry."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypedDict, Unpack

from scoring.rules.awards import Award, awards_of, scores_of
from scoring.rules.deal import Deal
from scoring.rules.facts import Facts
from scoring.rules.ruleset import Preset, Rules
from scoring.rules.seating import Seating
from scoring.rules.shared_tuple import SharedTuple
from scoring.rules.stakes import Stakes

if TYPE_CHECKING:
    from scoring.rules.entries import Entry, Paid

Amounts = Mapping[int, int]


@dataclass(frozen=True, slots=True)
class Round:
    deal: Deal
    facts: Facts
    scores: Amounts
    # The entry that first recorded it, which tells it from an undone round of the same number.
    entry_number: int
    struck: bool = False

    @property
    def number(self) -> int:
        return self.deal.number

    @property
    def awards(self) -> list[Award]:
        return awards_of(self.facts, self.deal)


def scored(facts: Facts, deal: Deal, entry_number: int = 0) -> Round:
    return Round(deal, facts, scores_of(awards_of(facts, deal), deal.seats), entry_number)


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A change of totals outside any round: a keeper's adjustment, or a starting score."""

    scores: Amounts
    note: str
    # Its note is then not a keeper's, and `scoring.words.log.note_of` words it.
    is_starting_score: bool = field(default=False, compare=False)


Line = Round | Adjustment


class Changes(TypedDict, total=False):
    """The parts of a sheet that an entry can change."""

    rules: Rules
    stakes: Stakes
    seating: Seating
    totals: Amounts
    lines: SharedTuple[Line]
    rounds_dealt: int
    rounds_counted: int
    top_ups: Amounts
    paid: Amounts
    ended_by_hand: bool
    round_places: SharedTuple[int]
    marked_paid: "SharedTuple[tuple[Paid, Stakes] | None]"


@dataclass(frozen=True, slots=True)
class Sheet:
    preset: Preset
    rules: Rules
    stakes: Stakes
    seating: Seating
    totals: Amounts
    lines: SharedTuple[Line] = ()  # type: ignore[assignment]
    rounds_dealt: int = 0
    rounds_counted: int = 0
    top_ups: Amounts = field(default_factory=dict)
    paid: Amounts = field(default_factory=dict)
    ended_by_hand: bool = False
    # The latest entry in force, and the sheet that undoing it gives.
    entry: "Entry | None" = field(default=None, compare=False)
    entry_number: int = field(default=1, compare=False)
    before: "Sheet | None" = field(default=None, compare=False, repr=False)
    # Where each round stands among the lines, so that a correction searches for nothing.
    round_places: SharedTuple[int] = field(default_factory=SharedTuple, compare=False, repr=False)
    # Every payment in order, with None for one that was taken back.
    marked_paid: "SharedTuple[tuple[Paid, Stakes] | None]" = field(
        default_factory=SharedTuple, compare=False, repr=False
    )

    def __post_init__(self) -> None:
        # A program may give its lines as a plain tuple.
        if type(self.lines) is not SharedTuple:
            places = (place for place, line in enumerate(self.lines) if isinstance(line, Round))
            object.__setattr__(self, "round_places", SharedTuple(places))
            object.__setattr__(self, "lines", SharedTuple(self.lines))

    def after(self, entry: "Entry", number: int, **changes: Unpack[Changes]) -> "Sheet":
        """The next sheet, made by the game's entry of this number."""
        return replace(self, entry=entry, entry_number=number, before=self, **changes)

    @property
    def next_deal(self) -> Deal:
        return Deal(self.rounds_dealt + 1, self.seating.playing, self.seating.dealer, self.rules)

    @property
    def rounds(self) -> list[Round]:
        return [line for line in self.lines if isinstance(line, Round)]

    @property
    def counted_rounds(self) -> list[Round]:
        return [line for line in self.lines if isinstance(line, Round) and not line.struck]

    @property
    def last_round(self) -> Round | None:
        return self.round(self.rounds_dealt)

    @property
    def balances(self) -> Amounts:
        """Net chips that have not been paid over yet."""
        return added(self.totals, self.paid)

    def round(self, number: int) -> Round | None:
        if not 1 <= number <= len(self.round_places):
            return None
        line = self.lines[self.round_places[number - 1]]
        assert isinstance(line, Round)
        return line

    def stack(self, seat: int) -> int | None:
        """The chips that should lie in front of a player, if the table counts stacks."""
        if not (self.stakes.stack or self.top_ups):
            return None
        return self.stakes.stack + self.top_ups.get(seat, 0) + self.totals[seat]

    def steps(self) -> "list[Sheet]":
        """The sheet after each entry that is still in force, from the opening to this one."""
        steps = [self]
        while before := steps[-1].before:
            steps.append(before)
        return steps[::-1]

    def payments(self) -> "dict[int, tuple[Paid, Stakes]]":
        """Those that stand, by number, each with what a chip was worth at the time."""
        return {number: marked for number, marked in enumerate(self.marked_paid, 1) if marked}

    def payment(self, number: int) -> "tuple[Paid, Stakes] | None":
        if not 1 <= number <= len(self.marked_paid):
            return None
        return self.marked_paid[number - 1]

    def running_totals(self, last: int | None = None) -> Iterator[tuple[Line, Amounts]]:
        """Each line, or only the last so many, with the totals after it."""
        lines = self.lines[-last:] if last else self.lines
        totals = self.totals
        for line in lines:
            totals = added(totals, counting(line), -1)
        for line in lines:
            totals = added(totals, counting(line))
            yield line, totals


def counting(line: Line) -> Amounts:
    return {} if isinstance(line, Round) and line.struck else line.scores


def added(amounts: Amounts, more: Amounts, times: int = 1) -> Amounts:
    summed = dict(amounts)
    for seat, amount in more.items():
        summed[seat] = summed.get(seat, 0) + amount * times
    return summed
