"""The round form as the table page draws it: a block for each player, and the preview."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scoring.display.standings import Standing, standings
from scoring.reading.book import Book
from scoring.rules import entries
from scoring.rules.checks import OF_A_RANK, hints, kings_missing, round_faults
from scoring.rules.deal import Deal
from scoring.rules.facts import Facts, Hand, as_asked
from scoring.rules.faults import Fault, Names
from scoring.rules.replay import scored
from scoring.rules.ruleset import Rules
from scoring.rules.sheet import Round, counting
from scoring.words import amounts, log
from scoring.words.rounds import Move, moves, payouts, reasons

KEYS_IN_A_ROW = 8


class Taps(NamedTuple):
    """Everything that one player's targets are drawn from."""

    name: str
    hand: Hand
    comet: str | None
    hand_size: int
    rules: Rules

    @property
    def king_counts(self) -> list[int]:
        return list(range(OF_A_RANK + 1))

    @property
    def keys(self) -> list[int]:
        fits = self.hand_size <= KEYS_IN_A_ROW and self.hand.cards_left <= KEYS_IN_A_ROW
        return self._every_key if fits else list(range(1, KEYS_IN_A_ROW))

    @property
    def more_keys(self) -> list[int]:
        return [key for key in self._every_key if key not in self.keys]

    @property
    def _every_key(self) -> list[int]:
        # A count that the hand has become too small for keeps its key, to be seen and changed.
        return sorted({*range(1, self.hand_size + 1), self.hand.cards_left} - {0})


@dataclass(frozen=True, slots=True)
class Block:
    standing: Standing
    taps: Taps
    out: bool
    gain: str
    reasons: list[tuple[str, str]]
    errors: list[str]


class Status(NamedTuple):
    """The two lines in the bar."""

    title: str
    detail: str
    warning: bool = False


@dataclass(frozen=True, slots=True)
class Board:
    deal: Deal
    facts: Facts
    blocks: list[Block]
    errors: dict[str, list[str]]  # by field, for those that are about no one player
    status: Status
    moves_title: str
    moves: list[Move]


def board_of(
    book: Book, deal: Deal, facts: Facts, faults: Sequence[Fault] = (), old: Round | None = None
) -> Board:
    """`old` is the round that these facts would replace."""
    names, rules = book.names, deal.rules
    played = scored(_among(facts, deal), deal)
    blank = is_blank(facts, rules)
    by_seat, awards = standings(book.sheet, names), played.awards
    blocks = [
        Block(
            by_seat[seat],
            Taps(
                names[seat],
                facts.hand(seat),
                facts.comet if facts.comet_seat == seat else None,
                deal.hand_size,
                rules,
            ),
            seat == facts.winner,
            amounts.signed(played.scores[seat]) if facts.winner or played.scores[seat] else "",
            [
                (label, amounts.signed(amount))
                for label, amount in (reasons(awards, seat, rules) if seat == facts.winner else ())
            ],
            [fault.message for fault in faults if fault.seat == seat],
        )
        for seat in deal.seats
        if seat in by_seat
    ]
    errors: dict[str, list[str]] = {}
    for fault in faults:
        if fault.seat not in deal.seats:
            field = fault.field if fault.field in ("comet", "dealt", "ante") else "top"
            errors.setdefault(field, []).append(fault.message)
    if faults:
        status = Status("Not saved", faults[0].message, warning=True)
    else:
        status = (
            _idle_status(book, deal) if blank and not old else _preview_status(book, played, old)
        )
    last = book.sheet.last_round
    if blank and last and not last.struck and not old:
        return Board(
            deal, facts, blocks, errors, status, f"Round {last.number}", moves(last, names)
        )
    return Board(deal, facts, blocks, errors, status, "", moves(played, names))


def is_blank(facts: Facts, rules: Rules) -> bool:
    return as_asked(facts, rules) == as_asked(Facts(), rules)


def _among(facts: Facts, deal: Deal) -> Facts:
    """Without what is said of anyone who is not dealt in, which could not be scored."""
    facts = replace(facts, hands=tuple(hand for hand in facts.hands if hand.seat in deal.seats))
    if facts.winner not in deal.seats:
        facts = replace(facts, winner=None)
    if facts.comet_seat not in (None, *deal.seats):
        facts = replace(facts, comet=None, comet_seat=None)
    return facts


def _idle_status(book: Book, deal: Deal) -> Status:
    sheet, names = book.sheet, book.names
    if isinstance(book.log[-1].entry, entries.Recorded) and (last := sheet.last_round):
        return Status(f"✓ Round {last.number} saved", payouts(last, names)[0])
    if len(book.log) > 1:
        return Status("Who went out?", log.sentence(book.sheets, len(book.log), names))
    then = "cards left, kings and the 9♦" if deal.rules.card_left else "any K or 9♦ that counts"
    return Status("Tap who went out", f"Then {then}. Tap again to take a tap back.")


def _preview_status(book: Book, played: Round, old: Round | None) -> Status:
    names, winner, deal = book.names, played.facts.winner, played.deal
    faults = round_faults(played.facts, deal, names)
    if impossible := [fault for fault in faults if not fault.unanswered]:
        return Status("That can't be", impossible[0].message, warning=True)
    if winner is None:
        return Status("Who went out?", "The taps so far are kept.")
    gain = played.scores[winner]
    total = book.sheet.totals.get(winner, 0) + gain - (counting(old).get(winner, 0) if old else 0)
    title = f"{names[winner]} {amounts.signed(gain)} → {amounts.total(total, deal.rules)}"
    if faults:
        return Status(title, _still_to_say(faults, names))
    if doubts := hints(played.facts, deal):
        return Status(title, " ".join(doubts), warning=True)
    if kings_missing(played.facts, deal) == 0:
        return Status(title, "✓ All 4 kings" + " and the Comet" * bool(played.facts.comet_seat))
    return Status(
        title, ", ".join(f"{why} {n}" for why, n in reasons(played.awards, winner, deal.rules))
    )


def _still_to_say(faults: list[Fault], names: Names) -> str:
    if waiting := [names[fault.seat] for fault in faults if fault.seat]:
        return f"Cards left for {', '.join(waiting)}?"
    return "Who had the Comet?"
