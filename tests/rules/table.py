"""Shorthand for the rules' tests."""

import json
from dataclasses import replace
from pathlib import Path

from scoring.rules import entries
from scoring.rules.deal import Deal
from scoring.rules.facts import COUNTS, Facts, Hand
from scoring.rules.replay import replay
from scoring.rules.ruleset import PRESETS

ANA, BEN, CAL, DEE, ELI = 1, 2, 3, 4, 5
NAMES = dict(enumerate(["Ana", "Ben", "Cal", "Dee", "Eli", *"FGHIJKLM"], 1))
WORKED = json.loads(Path(__file__).with_name("worked_rounds.json").read_text("utf-8"))


def deal_of(preset, players=4, **rules):
    return Deal(1, tuple(range(1, players + 1)), ANA, replace(PRESETS[preset], **rules))


def round_of(winner, comet="none", **counts):
    """Each count is a list in seat order."""
    seats = range(1, max(map(len, counts.values()), default=0) + 1)
    hands = tuple(
        Hand(seat, *([*counts.get(count, []), *[0] * 12][seat - 1] for count in COUNTS))
        for seat in seats
    )
    how, _, seat = (comet or "").partition("-")
    return Facts(winner, hands, how or None, int(seat) if seat else None)


def won(winner, comet="none", **counts):
    return entries.Recorded(round_of(winner, comet, **counts))


def sheet_of(preset, *log, players=4, **rules):
    deal = deal_of(preset, players, **rules)
    return replay([entries.Opened(preset, deal.rules, deal.seats, ANA), *log])[-1]
