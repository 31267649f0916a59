"""A made-up club with three seasons behind it, for a first look."""

import random
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.utils import timezone

from scoring.ledger import imports, tables
from scoring.ledger.drafts import Draft
from scoring.models import DEMO_NAME, Table
from scoring.reading.units import unit_of
from scoring.rules import entries
from scoring.rules.checks import round_faults
from scoring.rules.deal import Deal
from scoring.rules.facts import Facts, Hand, as_asked
from scoring.rules.result import result_of
from scoring.rules.ruleset import PRESETS, Preset
from scoring.rules.settling import fewest_payments

FIRST_MONTH, SUMMER = 9, range(5, 9)
# How likely each is to come, in each season from the oldest. Fay joins, and Gus moves away.
MEMBERS = {
    "Ana": (0.9, 0.9, 1),
    "Ben": (0.9, 0.8, 0.9),
    "Cal": (1, 1, 1),
    "Dee": (0.8, 0.9, 1),
    "Eli": (0.5, 0.6, 0.7),
    "Fay": (0, 0.6, 0.7),
    "Gus": (0.8, 0.4, 0),
}
LAST_TO_PLAY = ["Ana", "Cal", "Dee", "Eli"]
CHIPS_ROUNDS, UNFINISHED_ROUNDS = 10, 8
STAKES = entries.Stakes(stack=50, chip_cents=25, sign="$")


def table() -> Table:
    """Made once. Asking again finds the same table."""
    if made := Table.objects.filter(is_demo=True).first():
        return made
    chance, evenings = random.Random(1914), list(_evenings())
    history = imports.History(DEMO_NAME, "", {}, [], retired={"Gus"}, season={"month": FIRST_MONTH})
    for season, start in evenings[:-1]:
        names: list[str] = []
        while len(names) < 4:
            names = [name for name, odds in MEMBERS.items() if chance.random() < odds[season]]
        presets: list[Preset] = ["points", "chips", chance.choice(("points", "chips", "foster"))]
        _add_evening(history, start, names, presets, chance)
    _add_evening(history, evenings[-1][1], LAST_TO_PLAY, ["chips", "points"], chance, is_last=True)
    made = tables.create(is_demo=True)
    imports.store(made, history)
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


def _evenings() -> Iterator[tuple[int, datetime]]:
    """Every other week up to yesterday, each with its season. Only the last few are in summer."""
    last = (timezone.now() - timedelta(days=1)).replace(hour=19, minute=30)
    latest_season = last.year - (last.month < FIRST_MONTH)
    for back in range(78, -1, -1):
        start = last - timedelta(weeks=2 * back)
        season = start.year - (start.month < FIRST_MONTH) - latest_season + 2
        if season >= 0 and (start.month not in SUMMER or back < 3):
            yield season, start


def _add_evening(
    history: imports.History,
    start: datetime,
    names: list[str],
    presets: list[Preset],
    chance: random.Random,
    *,
    is_last: bool = False,
) -> None:
    """The last one has a game that is not finished, and its debts are not paid yet."""
    evening, now = start.date().isoformat(), start
    cents: Counter[int] = Counter()
    for number, preset in enumerate(presets):
        stop_after = UNFINISHED_ROUNDS if is_last and preset == "points" else None
        draft = _game(preset, names, now + timedelta(minutes=5), chance, stop_after)
        sheet, now = draft.book.sheet, draft.book.log[-1].at
        cents.update({seat: won * sheet.stakes.chip_cents for seat, won in sheet.totals.items()})
        history.games.append(imports.ImportedGame.of(draft, f"{evening}-{number}", "", evening))
    paid = [
        imports.ImportedPayment(
            str(number), names[payer - 1], names[receiver - 1], amount, unit_of(STAKES), False
        )
        for number, (payer, receiver, amount) in enumerate(
            [] if is_last else fewest_payments(cents)
        )
    ]
    history.sessions[evening] = imports.ImportedSession(evening, start, now, "", "", paid, set())


def _game(
    preset: Preset, names: list[str], now: datetime, chance: random.Random, stop_after: int | None
) -> Draft:
    rules, draft = PRESETS[preset], Draft(names)
    stakes = STAKES if rules.for_chips else entries.Stakes()
    draft.add(now, entries.Opened(preset, rules, tuple(range(1, len(names) + 1)), 1, stakes))
    while not result_of(sheet := draft.book.sheet) and sheet.rounds_dealt != stop_after:
        now += timedelta(seconds=chance.randint(100, 220))
        is_over = rules.for_chips and sheet.rounds_dealt == CHIPS_ROUNDS
        facts = made_up_round(sheet.next_deal, chance)
        draft.add(now, entries.Ended() if is_over else entries.Recorded(facts))
    return draft
