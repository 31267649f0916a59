"""Entries about a game as a whole: its opening, its rules, adjustments, its end and undo."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from scoring.rules import limits
from scoring.rules.deal import DECK
from scoring.rules.entries.kind import Kind
from scoring.rules.entries.rounds import line_up_faults
from scoring.rules.faults import Fault, Names, out_of_range
from scoring.rules.result import result_of
from scoring.rules.ruleset import Preset, Rules, rule_faults
from scoring.rules.seating import Seating
from scoring.rules.sheet import Adjustment, Sheet, added
from scoring.rules.stakes import Stakes, stakes_faults


@dataclass(frozen=True, slots=True)
class Opened(Kind):
    """The first entry, and so the only one that follows no sheet."""

    kind = "opened"
    preset: Preset
    rules: Rules
    seats: tuple[int, ...]
    dealer: int
    stakes: Stakes = field(default_factory=Stakes)

    def first_faults(self) -> Iterator[Fault]:
        if faults := list(line_up_faults("players", self.seats)):
            yield from faults
            return
        if self.dealer not in self.seats:
            yield Fault.of("first_dealer_not_seated", "dealer")
        yield from rule_faults(self.rules)
        yield from _hand_size_faults(self.rules, len(self.seats))
        yield from stakes_faults(self.stakes, self.rules)

    def first_sheet(self) -> Sheet:
        seating, totals = Seating(self.seats, self.dealer), dict.fromkeys(self.seats, 0)
        return Sheet(self.preset, self.rules, self.stakes, seating, totals, entry=self)

    def faults(self, sheet: Sheet, names: Names) -> Iterator[Fault]:
        yield Fault.of("opened_twice")

    def applied(self, sheet: Sheet, number: int) -> Sheet:
        return self.first_sheet()


@dataclass(frozen=True, slots=True)
class RulesChanged(Kind):
    kind = "rules_changed"
    rules: Rules

    def faults(self, sheet: Sheet, names: Names) -> Iterator[Fault]:
        if self.rules.currency != sheet.rules.currency:
            yield Fault.of("currency_changed")
            return
        yield from rule_faults(self.rules)
        # A hand size that a later arrival has outgrown must not block other changes.
        if self.rules.hand_size != sheet.rules.hand_size:
            yield from _hand_size_faults(self.rules, len(sheet.seating.playing))

    def applied(self, sheet: Sheet, number: int) -> Sheet:
        return sheet.after(self, number, rules=self.rules)


@dataclass(frozen=True, slots=True)
class Adjusted(Kind):
    """Points to a seat (from it, if negative), or chips to it from the payer."""

    kind = "adjusted"
    seat: int
    amount: int
    note: str
    payer: int | None = None

    def faults(self, sheet: Sheet, names: Names) -> Iterator[Fault]:
        if self.seat not in sheet.totals:
            yield Fault.of("adjusts_a_stranger", "seat")
        if len(self.note) > limits.NOTE:
            yield Fault.of("note_too_long", "note", most=limits.NOTE)
        if sheet.rules.for_chips:
            if self.payer not in sheet.totals or self.payer == self.seat:
                yield Fault.of("chips_need_two_players", "payer")
            yield from out_of_range("chips_range", "amount", self.amount, 1, limits.AMOUNT)
        else:
            if self.payer is not None:
                yield Fault.of("points_have_no_payer")
            yield from out_of_range("points_range", "amount", abs(self.amount), 1, limits.AMOUNT)

    def applied(self, sheet: Sheet, number: int) -> Sheet:
        scores = {self.seat: self.amount}
        if self.payer is not None:
            scores[self.payer] = -self.amount
        lines = sheet.lines.plus(Adjustment(scores, self.note))
        return sheet.after(self, number, lines=lines, totals=added(sheet.totals, scores))


@dataclass(frozen=True, slots=True)
class Ended(Kind):
    kind = "ended"

    def faults(self, sheet: Sheet, names: Names) -> Iterator[Fault]:
        if result_of(sheet):
            yield Fault.of("over_already")

    def applied(self, sheet: Sheet, number: int) -> Sheet:
        return sheet.after(self, number, ended_by_hand=True)


@dataclass(frozen=True, slots=True)
class Reopened(Kind):
    kind = "reopened"

    def faults(self, sheet: Sheet, names: Names) -> Iterator[Fault]:
        if not sheet.ended_by_hand:
            yield Fault.of("not_ended_by_hand")

    def applied(self, sheet: Sheet, number: int) -> Sheet:
        return sheet.after(self, number, ended_by_hand=False)


@dataclass(frozen=True, slots=True)
class Undone(Kind):
    """Takes back the latest entry still in force."""

    kind = "undone"

    def faults(self, sheet: Sheet, names: Names) -> Iterator[Fault]:
        if sheet.before is None:
            yield Fault.of("nothing_to_undo")

    def applied(self, sheet: Sheet, number: int) -> Sheet:
        assert sheet.before is not None
        return sheet.before


def _hand_size_faults(rules: Rules, players: int) -> Iterator[Fault]:
    most = DECK // players
    if rules.hand_size > most:
        yield Fault.of("hand_size_too_large", "hand_size", players=players, most=most)
