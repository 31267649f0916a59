"""The round form with its taps scored. `static/js/phone/board.js` is its twin."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scoring.display.scoreboard import PlayerStatus, counted_last, places_of, short_names
from scoring.reading.book import Book
from scoring.rules.checks import OF_A_RANK, hints, kings_missing, round_faults
from scoring.rules.deal import Deal
from scoring.rules.facts import COUNTED, PLAYED_COUNTS, Facts, Hand, as_asked
from scoring.rules.faults import Fault, Names
from scoring.rules.replay import scored
from scoring.rules.ruleset import MOST, Rules
from scoring.rules.sheet import Round, counting
from scoring.words import amounts
from scoring.words.language import say
from scoring.words.rounds import MOVES, handed_over, in_a_row, reasons
from scoring.words.table_page import word

KEYS_IN_A_ROW = 8
# Four kings and the Comet.
MOST_CAUGHT = 5


@dataclass(frozen=True, slots=True)
class FormRow:
    """One player's part of the form."""

    place: PlayerStatus
    hand: Hand
    comet: str | None
    out: bool
    keys: list[int]
    # The total without this round, and with it if that is another.
    before: str
    after: str
    reasons: list[dict[str, str]]
    error: str
    is_asked: bool


class Status(NamedTuple):
    """The two lines in the bar, and the seat whose row is marked."""

    title: str
    detail: str = ""
    tone: str = ""  # "ready", "doubt", "warning" or "error"
    seat: int | None = None


class Pot(NamedTuple):
    title: str
    round: str  # which round it was, once that is saved
    moves: list[dict[str, object]]
    # The room that it keeps, so that the sheet below it stays where it is.
    lines: int


@dataclass(frozen=True, slots=True)
class Board:
    deal: Deal
    facts: Facts
    asks: dict[str, bool]
    rows: list[FormRow]
    errors: dict[str, list[str]]  # by field, for those that are about no one player
    status: Status
    pot: Pot | None

    counts = tuple(range(OF_A_RANK + 1))
    every_key = tuple(range(1, MOST["hand_size"] + 1))


def board_of(
    book: Book, deal: Deal, facts: Facts, faults: Sequence[Fault] = (), old: Round | None = None
) -> Board:
    """`old` is the round that these facts would replace."""
    played, names = scored(among(facts, deal), deal), short_names(book)
    status = _status(played, names)
    if faults:
        status = Status(word("not_saved"), faults[0].message, "error", faults[0].seat)
    places = places_of(book, old.deal if old else deal)
    replaced = counting(old) if old else {}
    rows = [
        _row(places[seat], book.sheet.totals[seat] - replaced.get(seat, 0), played, names)
        for seat in deal.seats
        if seat in places
    ]
    by_seat = {fault.seat: fault.message for fault in reversed(faults)}
    rows = [
        replace(row, error=by_seat.get(row.place.seat, ""), is_asked=row.place.seat == status.seat)
        for row in rows
    ]
    errors: dict[str, list[str]] = {}
    for fault in faults:
        if fault.seat not in deal.seats:
            field = fault.field if fault.field in ("comet", "dealt", "ante") else "top"
            errors.setdefault(field, []).append(fault.message)
    idle = is_blank(facts, deal.rules) and not old
    return Board(deal, facts, asked(deal, facts), rows, errors, status, _pot(book, played, idle))


def asked(deal: Deal, facts: Facts) -> dict[str, bool]:
    """Which parts the form has."""
    rules = deal.rules
    cards = {count: getattr(rules, COUNTED[count]) for count in PLAYED_COUNTS}
    played = *cards.values(), rules.comet_played
    most = max([deal.hand_size, *(hand.cards_left for hand in facts.hands)])
    parts = {
        "keys": rules.card_left,
        "eighth_key": most == KEYS_IN_A_ROW,
        "more_keys": most > KEYS_IN_A_ROW,
        "played": any(played),
        **cards,
        "comet_played": rules.comet_played,
        "kings_counted": rules.counts_kings_held,
        "king_held": rules.king_held and not rules.counts_kings_held,
        "comet_held": rules.asks_comet_held,
        "held": rules.king_held or rules.asks_comet_held,
        "undealt": rules.comet_played and (deal.sets_cards_aside or facts.comet == "none"),
        # With so few cards there is room for the total beside them throughout.
        "roomy": not (rules.card_left or any(played)),
    }
    return {part: bool(has) for part, has in parts.items()}


def is_blank(facts: Facts, rules: Rules) -> bool:
    return as_asked(facts, rules) == as_asked(Facts(), rules)


def among(facts: Facts, deal: Deal) -> Facts:
    """Without what is said of anyone who is not dealt in, which could not be scored."""
    facts = replace(facts, hands=tuple(hand for hand in facts.hands if hand.seat in deal.seats))
    if facts.winner not in deal.seats:
        facts = replace(facts, winner=None)
    if facts.comet_seat not in (None, *deal.seats):
        facts = replace(facts, comet=None, comet_seat=None)
    return facts


def _row(place: PlayerStatus, before: int, played: Round, names: Names) -> FormRow:
    seat, facts, deal = place.seat, played.facts, played.deal
    hand, out, score = facts.hand(seat), seat == facts.winner, played.scores[seat]
    why = reasons(played.awards, seat, deal.rules, names) if out else []
    return FormRow(
        place,
        hand,
        facts.comet if facts.comet_seat == seat else None,
        out,
        # A count that the hand has become too small for keeps its key, to be seen and changed.
        sorted({*range(1, deal.hand_size + 1), hand.cards_left} - {0}),
        amounts.total(before, deal.rules),
        amounts.total(before + score, deal.rules) if score else "",
        [{"label": label, "amount": amounts.signed(amount)} for label, amount in why],
        error="",
        is_asked=False,
    )


def _pot(book: Book, played: Round, idle: bool) -> Pot | None:
    """Chips are often handed over after Save, so a clean form still shows the last round's."""
    if not played.deal.rules.for_chips:
        return None
    lines = min(len(played.deal.seats) - 1, MOST_CAUGHT)
    which, last = "", counted_last(book.sheet)
    if idle and last:
        played, which = last, word("round", number=last.number)
    deal, winner = played.deal, played.facts.winner
    if winner is None:
        title = word("pot", chips=deal.pot)
    else:
        title = say(MOVES["takes_pot"], name=book.names[winner], chips=deal.pot)
    moves = handed_over(played, book.names).items()
    return Pot(title, which, [book.looks[s]._asdict() | m._asdict() for s, m in moves], lines)


def _status(played: Round, names: Names) -> Status:
    """What can't be, or else the next fact that is missing, or else what the winner gains."""
    facts, deal, winner = played.facts, played.deal, played.facts.winner
    faults = round_faults(facts, deal, names)
    if impossible := [fault for fault in faults if not fault.unanswered]:
        return Status(word("cannot_be"), impossible[0].message, "warning", impossible[0].seat)
    if winner is None:
        so_far = [(names[seat], score) for seat, score in played.scores.items() if score]
        return Status(word("who"), in_a_row(so_far) or word("tap_name"))
    if faults and (seat := faults[0].seat):
        return Status(word("cards_for", name=names[seat]), word("tap_number"), seat=seat)
    if faults:
        return Status(word("who_had_comet"), word("tap_comet"))
    gain = played.scores[winner]
    title = word(
        f"gains {deal.rules.currency}" if gain > 0 else "went_out", name=names[winner], n=gain
    )
    if doubts := hints(facts, deal):
        return Status(title, " ".join(doubts), "doubt")
    if kings_missing(facts, deal) == 0:
        all_there = word("all_kings_and_comet" if facts.comet_seat else "all_kings")
        return Status(title, f"✓ {all_there}", "ready")
    return Status(title, tone="ready")
