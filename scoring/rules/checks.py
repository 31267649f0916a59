"""Rounds that no deck can produce, and rounds that only look forgetful."""

from collections.abc import Iterator

from scoring.rules.deal import Deal
from scoring.rules.facts import COUNTS, Facts, Hand
from scoring.rules.faults import Fault, Names, plural

OF_A_RANK = 4


def round_faults(facts: Facts, deal: Deal, names: Names) -> list[Fault]:
    if strangers := list(_not_dealt_in(facts, deal, names)):
        return strangers
    faults = []
    if facts.winner is None:
        faults.append(Fault("winner", "Tap who went out.", unanswered=True))
    for seat in deal.seats:
        if fault := next(_hand_faults(facts.hand(seat), facts, deal, names[seat]), None):
            faults.append(fault)
    faults += _more_than_the_deck_has(facts, names)
    if facts.comet is None:
        message = "Tap who played or held the Comet, or say that it was not dealt."
        faults.append(Fault("comet", message, unanswered=True))
    return faults


def hints(facts: Facts, deal: Deal) -> list[str]:
    """Doubts that never block a save."""
    if facts.winner is None:
        return []
    found = []
    if missing := kings_missing(facts, deal):
        kings = ("One king", "Two kings", "Three kings", "Four kings")[missing - 1]
        found.append(f"{kings} not accounted for.")
    if deal.rules.comet_played and facts.comet == "none" and not deal.left_over:
        found.append("All 51 cards were dealt, so someone had the Comet.")
    return found


def kings_missing(facts: Facts, deal: Deal) -> int | None:
    """How many kings were neither played nor held, or None where the facts cannot tell."""
    rules = deal.rules
    held = sum(hand.kings_held for hand in facts.hands)
    if not (rules.king_played and rules.king_held) or (held and not rules.counts_kings_held):
        return None
    return max(0, OF_A_RANK - held - sum(hand.kings_played for hand in facts.hands))


def _not_dealt_in(facts: Facts, deal: Deal, names: Names) -> Iterator[Fault]:
    with_hands = [hand.seat for hand in facts.hands]
    if len(set(with_hands)) < len(with_hands):
        yield Fault("", "A player can't have two hands in one round.")
    if facts.comet in ("played", "held") and facts.comet_seat is None:
        yield Fault("comet", f"Say who {facts.comet} the Comet.")
    for seat in dict.fromkeys([facts.winner, *with_hands, facts.comet_seat]):
        if seat is not None and seat not in deal.seats:
            name = names.get(seat, f"Seat {seat}")
            yield Fault("", f"{name} was not dealt into round {deal.number}.")


def _hand_faults(hand: Hand, facts: Facts, deal: Deal, name: str) -> Iterator[Fault]:
    seat, size = hand.seat, deal.hand_size
    holds_comet, played_comet = facts.comet_holder == seat, facts.comet_player == seat
    held = hand.kings_held + holds_comet
    holding = _cards(hand.kings_held, 0, holds_comet)

    for count in COUNTS:
        if getattr(hand, count) < 0:
            yield Fault(count, f"{name} can't have fewer than no cards.", seat)
    if seat == facts.winner and hand.cards_left:
        left = plural(hand.cards_left, "card")
        yield Fault("cards_left", f"{name} went out, so can't have {left} left.", seat)
    if seat == facts.winner and held:
        yield Fault("kings_held", f"{name} went out, so can't still hold {holding}.", seat)
    if hand.cards_left > size:
        message = f"{name} can't have {hand.cards_left} cards left: only {size} were dealt."
        yield Fault("cards_left", message, seat)
    if hand.cards_left and held > hand.cards_left:
        left = plural(hand.cards_left, "card")
        yield Fault("kings_held", f"{name} can't hold {holding} with {left} left.", seat)
    if held > size:
        yield Fault("kings_held", f"{name} can't hold {holding} in a hand of {size}.", seat)

    lost = facts.winner not in (None, seat)
    gone = size - max(hand.cards_left, held, lost)
    if hand.kings_played + hand.aces_led + played_comet > gone:
        played = _cards(hand.kings_played, hand.aces_led, played_comet)
        message = (
            f"{name} can't have played {played}: at most {plural(gone, 'card')} left that hand."
        )
        yield Fault("kings_played", message, seat)
    if lost and deal.rules.card_left and not hand.cards_left:
        message = f"Tap how many cards {name} has left. Only the winner has none."
        yield Fault("cards_left", message, seat, unanswered=True)


def _more_than_the_deck_has(facts: Facts, names: Names) -> Iterator[Fault]:
    kings = {hand.seat: hand.kings_played + hand.kings_held for hand in facts.hands}
    aces = {hand.seat: hand.aces_led for hand in facts.hands}
    for field, rank, counts in (("kings_played", "kings", kings), ("aces_led", "aces", aces)):
        if (total := sum(counts.values())) > OF_A_RANK:
            seats = [seat for seat, count in counts.items() if count]
            whose = ", ".join(f"{names[seat]} {counts[seat]}" for seat in seats)
            yield Fault(field, f"That makes {total} {rank} ({whose}). A deck has 4.", seats[-1])


def _cards(kings: int, aces: int, comet: bool) -> str:
    counted = [plural(count, noun) for count, noun in ((kings, "king"), (aces, "ace")) if count]
    return " and ".join(counted + ["the Comet"] * comet)
