"""Random rule sets, and random evenings of entries that the rules allow."""

from dataclasses import replace

from scoring.rules import entries
from scoring.rules.facts import as_asked
from scoring.rules.refusals import refusal
from scoring.rules.replay import advance, redealt
from scoring.rules.ruleset import Rules
from scoring.rules.settling import fewest_payments
from tests.support.cards import play_a_round

NAMES = {seat: f"Zoë {seat}" for seat in range(1, 25)}
AMOUNTS = ("card_left", "king_played", "comet_played", "ace_led", "king_held", "comet_held")


def random_rules(chance, currency=None):
    currency = currency or chance.choice(["points", "chips"])
    rules = Rules(
        currency,
        **{name: chance.choice([0, 1, 2, 5]) for name in AMOUNTS},
        **{"ante" if currency == "chips" else "going_out": chance.randint(0, 3)},
        king_held_per=chance.choice(["king", "holder"]),
        king_held_to=chance.choice(["winner", "others"]),
        comet_held_to=chance.choice(["winner", "others"]),
        target=chance.choice([0, 0, 300]),
        rounds=chance.choice([0, 0, 12]),
        hand_size=chance.choice([0, 0, 0, 1, 4]),
    )
    if currency == "points" and chance.random() < 0.3:
        return replace(rules, king_held_per="round", king_held_to="winner")
    return rules


def random_log(chance, currency=None, length=30):
    rules = random_rules(chance, currency)
    seats = tuple(range(1, chance.randint(2, 12) + 1))
    log = [entries.Opened(rules.currency, rules, seats, chance.choice(seats))]
    sheet = advance(None, log[0], 1)
    while len(log) < length:
        entry = _guess(sheet, chance)
        if entry and not refusal(sheet, entry, len(log) + 1, NAMES):
            log.append(entry)
            sheet = advance(sheet, entry, len(log))
    return log


def _guess(sheet, chance):
    order, for_chips = sheet.seating.order, sheet.rules.for_chips
    seat, other = chance.sample(order, 2)

    def facts(deal):
        return as_asked(play_a_round(deal, chance), deal.rules)

    def corrected():
        old = chance.choice(sheet.rounds)
        seats = tuple(chance.sample(order, chance.randint(2, min(12, len(order)))))
        deal = redealt(old.deal, seats, chance.randint(0, 3) * for_chips)
        return entries.Corrected(old.number, facts(deal), seats, deal.rules.ante)

    def paid():
        owed = fewest_payments(sheet.balances)
        return owed and entries.Paid(*chance.choice(owed))

    return chance.choice(
        [
            *[lambda: entries.Recorded(facts(sheet.next_deal))] * 7,
            lambda: sheet.rounds and corrected(),
            lambda: entries.Struck(chance.randint(1, 5)),
            lambda: entries.Joined(
                len(order) + 1, chance.random() < 0.5, 7 * (not for_chips), seat
            ),
            lambda: entries.Joined(seat, chance.random() < 0.5),
            lambda: entries.SatOut(seat),
            lambda: entries.Left(seat),
            lambda: entries.Reseated(tuple(chance.sample(order, len(order))), seat),
            lambda: entries.RulesChanged(random_rules(chance, sheet.rules.currency)),
            lambda: entries.StakesChanged(entries.Stakes(20, chance.randint(0, 99), "€")),
            lambda: entries.ToppedUp(seat, 10),
            lambda: for_chips and paid(),
            lambda: entries.NotPaid(chance.choice([1, *sheet.payments()])),
            lambda: entries.Adjusted(
                seat, chance.randint(-9, 9), "a bet", other if for_chips else None
            ),
            entries.Ended,
            *[entries.Reopened] * 3,
            entries.Undone,
        ]
    )()
