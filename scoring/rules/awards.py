"""Scoring a round: the one list of awards that every page and export shows."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from scoring.rules.deal import Deal
from scoring.rules.facts import Facts
from scoring.rules.ruleset import Receivers


class Reason(IntEnum):
    """In the order in which reasons are read out."""

    ANTE = 1
    GOING_OUT = 2
    CARDS_LEFT = 3
    KING_PLAYED = 4
    COMET_PLAYED = 5
    ACE_LED = 6
    KING_HELD = 7
    COMET_HELD = 8


class Award(NamedTuple):
    receiver: int
    payer: int | None  # None in points, which come from nowhere
    amount: int
    reason: Reason
    owner: int  # whose cards, or whose ante, this is for
    cards: int = 1


def awards_of(facts: Facts, deal: Deal) -> list[Award]:
    """Every award of a round, as far as the facts are filled in."""
    return [
        award
        for rule in (_going_out, _cards_left, _cards_played, _kings_held, _comet_held)
        for award in rule(facts, deal)
        if award.amount
    ]


def scores_of(awards: Iterable[Award], seats: Iterable[int]) -> dict[int, int]:
    scores = dict.fromkeys(seats, 0)
    for award in awards:
        scores[award.receiver] += award.amount
        if award.payer is not None:
            scores[award.payer] -= award.amount
    return scores


def _going_out(facts: Facts, deal: Deal) -> Iterator[Award]:
    """The winner takes the pot, or scores for going out."""
    if facts.winner is None:
        return
    if deal.rules.for_chips:
        for seat in _others(facts.winner, deal):
            yield Award(facts.winner, seat, deal.rules.ante, Reason.ANTE, seat)
    else:
        yield Award(facts.winner, None, deal.rules.going_out, Reason.GOING_OUT, facts.winner)


def _cards_left(facts: Facts, deal: Deal) -> Iterator[Award]:
    """The winner scores for every card still in another hand."""
    for hand in facts.hands:
        if hand.cards_left:
            each, to = deal.rules.card_left, _receivers("winner", hand.seat, facts, deal)
            yield from _held(hand.seat, hand.cards_left, each, Reason.CARDS_LEFT, to, deal)


def _cards_played(facts: Facts, deal: Deal) -> Iterator[Award]:
    """A king, an ace led and the Comet each score for whoever played them."""
    rules = deal.rules
    for hand in facts.hands:
        if kings := hand.kings_played:
            yield from _played(hand.seat, kings, rules.king_played, Reason.KING_PLAYED, deal)
        if aces := hand.aces_led:
            yield from _played(hand.seat, aces, rules.ace_led, Reason.ACE_LED, deal)
    if facts.comet_player is not None:
        yield from _played(facts.comet_player, 1, rules.comet_played, Reason.COMET_PLAYED, deal)


def _kings_held(facts: Facts, deal: Deal) -> Iterator[Award]:
    """Kings still in hand count for each king, for each holder, or once in the round."""
    rules = deal.rules
    holders = [hand for hand in facts.hands if hand.kings_held]
    for hand in holders[:1] if rules.king_held_per == "round" else holders:
        kings = hand.kings_held if rules.king_held_per == "king" else 1
        to = _receivers(rules.king_held_to, hand.seat, facts, deal)
        yield from _held(hand.seat, kings, rules.king_held, Reason.KING_HELD, to, deal)


def _comet_held(facts: Facts, deal: Deal) -> Iterator[Award]:
    """The Comet still in hand pays the winner, or everyone else."""
    if (holder := facts.comet_holder) is not None:
        to = _receivers(deal.rules.comet_held_to, holder, facts, deal)
        yield from _held(holder, 1, deal.rules.comet_held, Reason.COMET_HELD, to, deal)


def _played(seat: int, cards: int, each: int, reason: Reason, deal: Deal) -> list[Award]:
    """In chips, a card played collects from each other player."""
    payers = _others(seat, deal) if deal.rules.for_chips else [None]
    return [Award(seat, payer, each * cards, reason, seat, cards) for payer in payers]


def _held(
    seat: int, cards: int, each: int, reason: Reason, receivers: list[int], deal: Deal
) -> list[Award]:
    """In chips, a card held is paid for by its holder, to each receiver."""
    payer = seat if deal.rules.for_chips else None
    return [Award(receiver, payer, each * cards, reason, seat, cards) for receiver in receivers]


def _receivers(to: Receivers, holder: int, facts: Facts, deal: Deal) -> list[int]:
    if to == "others":
        return _others(holder, deal)
    return [] if facts.winner is None or facts.winner == holder else [facts.winner]


def _others(seat: int, deal: Deal) -> list[int]:
    return [other for other in deal.seats if other != seat]
