"""Seeded entries for whole games. The targets are near and the stacks are short, so games end."""

from dataclasses import replace

from scoring.rules import entries
from scoring.rules.facts import as_asked
from scoring.rules.replay import redealt
from scoring.rules.ruleset import Rules
from scoring.rules.settling import fewest_payments
from tests.support.cards import play_a_round
from tests.support.random_games import AMOUNTS, KINDS_DRAWN


def opening_by(chance):
    rules = _rules(chance.choice(["points", "chips"]), chance)
    seats = tuple(range(1, chance.randint(2, 12) + 1))
    stakes = _stakes(chance) if rules.for_chips else entries.Stakes()
    return entries.Opened(rules.currency, rules, seats, chance.choice(seats), stakes)


def guess(sheet, chance):
    """An entry that may well be allowed after this sheet, or None."""
    order, for_chips = sheet.seating.order, sheet.rules.for_chips
    seat, other, old = *chance.sample(order, 2), chance.choice(sheet.rounds or [None])
    match chance.choice([*KINDS_DRAWN, "corrected", "corrected", "joined"]):
        case "recorded":
            return entries.Recorded(_facts(sheet.next_deal, chance))
        case "corrected" if old:
            dealt = chance.sample(order, chance.randint(2, min(12, len(order))))
            seats = chance.choice([old.deal.seats, tuple(sorted(dealt, key=order.index))])
            deal = redealt(old.deal, seats, chance.randint(0, 3) * for_chips)
            return entries.Corrected(old.number, _facts(deal, chance), seats, deal.rules.ante)
        case "struck" if old:
            return entries.Struck(old.number)
        case "joined":
            waits, score = chance.random() < 0.5, chance.choice([0, 7 * (not for_chips)])
            newcomer = entries.Joined(len(order) + 1, waits, score, chance.choice([seat, None]))
            return chance.choice([newcomer, entries.Joined(seat, waits)])
        case "sat_out":
            return entries.SatOut(seat)
        case "left":
            return entries.Left(seat)
        case "reseated":
            return entries.Reseated(tuple(chance.sample(order, len(order))), seat)
        case "rules_changed":
            return entries.RulesChanged(_rules(sheet.rules.currency, chance))
        case "stakes_changed":
            return entries.StakesChanged(_stakes(chance))
        case "topped_up":
            return entries.ToppedUp(seat, chance.randint(1, 10))
        case "paid" if for_chips and (owed := fewest_payments(sheet.balances)):
            return entries.Paid(*chance.choice(owed))
        case "not_paid" if sheet.payments():
            return entries.NotPaid(chance.choice(list(sheet.payments())))
        case "adjusted":
            amount = chance.randint(-9, 9)
            return entries.Adjusted(seat, amount, "a bet", other if for_chips else None)
        case "ended":
            return entries.Ended()
        case "reopened":
            return entries.Reopened()
        case "undone":
            return entries.Undone()
    return None


def _facts(deal, chance):
    return as_asked(play_a_round(deal, chance), deal.rules)


def _stakes(chance):
    cents = chance.choice([0, 25, 100, 50_000])
    return entries.Stakes(chance.choice([0, 3, 20]), cents, chance.choice(["kr", "€", ""]))


def _rules(currency, chance):
    rules = Rules(
        currency,
        **{name: chance.choice([0, 1, 2, 5]) for name in AMOUNTS},
        **{"ante" if currency == "chips" else "going_out": chance.randint(0, 3)},
        king_held_per=chance.choice(["king", "holder"]),
        king_held_to=chance.choice(["winner", "others"]),
        comet_held_to=chance.choice(["winner", "others"]),
        target=chance.choice([0, 0, 7, 60, 300]),
        rounds=chance.choice([0, 0, 6]),
        hand_size=chance.choice([0, 0, 0, 1, 4]),
    )
    if currency == "points" and chance.random() < 0.3:
        return replace(rules, king_held_per="round", king_held_to="winner")
    return rules
