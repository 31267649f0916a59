"""A table of made-up evenings, for a first look."""

import random
from datetime import datetime, timedelta

from django.utils import timezone

from scoring.ledger import games, tables
from scoring.models import Table
from scoring.rules import entries
from scoring.rules.checks import round_faults
from scoring.rules.deal import Deal
from scoring.rules.facts import Facts, Hand, as_asked
from scoring.rules.result import result_of
from scoring.rules.ruleset import PRESETS, Preset

# Days ago, who came, and what they played.
EVENINGS: list[tuple[int, str, list[Preset]]] = [
    (22, "Ana Ben Cal Dee", ["points", "chips"]),
    (15, "Ana Ben Cal Dee Eli", ["chips", "foster"]),
    (8, "Ana Ben Cal Dee Eli Fay", ["points", "chips", "chips"]),
    (1, "Ana Cal Dee Eli", ["chips", "points"]),
]
CHIPS_ROUNDS = 10
STAKES = entries.Stakes(stack=50, chip_cents=25, sign="$")


def table() -> Table:
    """Made once. Asking again finds the same table."""
    if made := Table.objects.filter(is_demo=True).first():
        return made
    chance = random.Random(1914)
    made = tables.create(name="Demo table (made-up games)", is_demo=True)
    with tables.locked(made):
        for days_ago, names, presets in EVENINGS:
            now = (timezone.now() - timedelta(days_ago)).replace(hour=19, minute=30)
            for preset in presets:
                unfinished = days_ago == 1 and preset == "points"
                now = _play(made, preset, names.split(), now, chance, 8 if unfinished else None)
            tables.describe_session(made.sessions.latest("pk"), "A made-up evening", "")
    return made


def made_up_round(deal: Deal, chance: random.Random) -> Facts:
    """A believable round: guessed until the rules accept it."""
    while True:
        winner = chance.choice(deal.seats)
        kings = [(chance.choice(deal.seats), chance.random() < 0.25) for _ in range(4)]
        hands = tuple(
            Hand(
                seat,
                cards_left=0 if seat == winner else chance.choice((1, 1, 2, 2, 3, 3, 4, 5)),
                kings_held=kings.count((seat, True)),
                kings_played=kings.count((seat, False)),
                aces_led=int(chance.random() < 0.3),
            )
            for seat in deal.seats
        )
        held = chance.random() < 0.3
        guess = Facts(winner, hands, "held" if held else "played", chance.choice(deal.seats))
        facts = as_asked(guess, deal.rules)
        if not round_faults(facts, deal, dict.fromkeys(deal.seats, "")):
            return facts


def _play(
    table: Table,
    preset: Preset,
    names: list[str],
    now: datetime,
    chance: random.Random,
    stop_after: int | None,
) -> datetime:
    rules = PRESETS[preset]
    stakes = STAKES if rules.for_chips else entries.Stakes()
    opening = entries.Opened(preset, rules, tuple(range(1, len(names) + 1)), 1, stakes)
    with games.writing(games.start(table, opening, names, now=now)) as book:
        while not result_of(book.sheet) and book.sheet.rounds_dealt != stop_after:
            now += timedelta(seconds=chance.randint(150, 300))
            over = rules.for_chips and book.sheet.rounds_dealt == CHIPS_ROUNDS
            facts = made_up_round(book.sheet.next_deal, chance)
            games.append(book, entries.Ended() if over else entries.Recorded(facts), now=now)
    return now + timedelta(minutes=5)
