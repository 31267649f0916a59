"""Fills a data folder with made-up tables, and lists them as JSON.

Each argument is a table: `GAMESxROUNDS` for games in play with so many rounds each, or `GAMES`
for a history, three games to an evening, of which 1 in 100 was left unfinished. Every other
one is for money, and the tab is paid off on four evenings in five, but not on the latest.
"""

import json
import os
import random
import sys
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from functools import cache

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "commit_site.settings"
django.setup()

from django.utils import timezone  # noqa: E402

from commit_site import database  # noqa: E402
from scoring.demo import made_up_round  # noqa: E402
from scoring.ledger import imports, tables  # noqa: E402
from scoring.reading.units import Unit  # noqa: E402
from scoring.rules import entries  # noqa: E402
from scoring.rules.deal import Deal  # noqa: E402
from scoring.rules.replay import replay  # noqa: E402
from scoring.rules.ruleset import PRESETS, Preset  # noqa: E402
from scoring.rules.settling import fewest_payments  # noqa: E402

PLAYERS = ["Ana", "Ben", "Cal", "Dee", "Eli", "Fay"]
SEATS = (1, 2, 3, 4)
# Counted back from the latest. It brings a debt forward, and has payments of its own.
OLD_EVENING = 19


@cache
def log_of(preset: Preset, rounds: int, ended: bool, seed: int) -> list[entries.Entry]:
    chance, rules = (
        random.Random(seed),
        replace(PRESETS[preset], target=0 if preset == "chips" else 10**6),
    )
    played = [
        entries.Recorded(made_up_round(Deal(1, SEATS, 1, rules), chance)) for _ in range(rounds)
    ]
    stakes = entries.Stakes(0, 25, "$") if preset == "chips" else entries.Stakes()
    return [entries.Opened(preset, rules, SEATS, 1, stakes), *played, *[entries.Ended()] * ended]


def pay_most_evenings(history: imports.History) -> None:
    balances: Counter[int] = Counter()
    unpaid: set[str] = set()
    for number, game in reversed(list(enumerate(history.games))):
        sheet = replay(entry for _, entry in game.log)[-1]
        if cents := sheet.stakes.chip_cents:
            unpaid.add(game.portable_id)
            for seat, chips in sheet.totals.items():
                balances[PLAYERS.index(game.names[seat - 1])] += chips * cents
        if number % 3 == 0 and int(game.session) % 5:
            evening = history.sessions[game.session]
            evening.covers.update(unpaid)
            for payer, receiver, amount in fewest_payments(balances):
                names = PLAYERS[payer], PLAYERS[receiver]
                paid = imports.ImportedPayment(
                    "-".join(names), *names, amount, Unit(True, "$"), False
                )
                evening.payments.append(paid)
            balances.clear()
            unpaid.clear()


def stock(wanted: str) -> dict[str, object]:
    count, _, rounds = wanted.partition("x")
    chance, now = random.Random(0), timezone.now()
    history = imports.History("", "UTC", {}, [])
    for number in range(int(count)):
        evening, at = str(number // 3), now - timedelta(days=number // 3, minutes=number % 3)
        if rounds:
            evening, at, log = "0", now, log_of("points", int(rounds), False, 0)
        else:
            log = log_of("chips" if number % 2 else "points", 15, number % 100 > 0, number % 50)
        # The games come newest first.
        until = history.sessions[evening].played_at if evening in history.sessions else at
        history.sessions[evening] = imports.ImportedSession(evening, at, until, "", "", [], set())
        names, timed = chance.sample(PLAYERS, 4), [(at, entry) for entry in log]
        history.games.append(imports.ImportedGame(str(number), "", evening, False, names, timed))
    if not rounds:
        pay_most_evenings(history)
    table = tables.create()
    imports.store(table, history)
    evenings = list(table.sessions.order_by("-played_at")[: OLD_EVENING + 1])
    return {
        "cookie": f"keeper_{table.public_id}={table.keeper_secret}",
        "games": [game.get_absolute_url() for game in table.games.order_by("pk")[:200]],
        "player": f"/players/{table.players.earliest('pk').pk}/",
        "tab": f"/tables/{table.public_id}/tab/",
        "old_evening": f"/sessions/{evenings[-1].public_id}/summary/",
        "watch_key": table.sessions.earliest("pk").watch_secret,
    }


database.prepare()
print(json.dumps([stock(wanted) for wanted in sys.argv[1:]]))
