"""Measures pages and a save at some size and at ten times it, and lists the ratios as JSON.

It calls Django in this process, where tracemalloc can see what one request takes.
"""

import gc
import json
import os
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "commit_site.settings"
django.setup()

from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from bench.past_results import as_csv, rows_of  # noqa: E402
from commit_site import database  # noqa: E402
from scoring.ledger import games, imports, tables  # noqa: E402
from scoring.models import Game  # noqa: E402
from scoring.rules import entries  # noqa: E402
from scoring.rules.facts import Facts  # noqa: E402
from scoring.rules.ruleset import PRESETS  # noqa: E402
from tests.support.spreadsheets import bring_in  # noqa: E402
from tests.support.visitors import ClientVisitor  # noqa: E402

SEATS = (1, 2, 3, 4)
OPENING = entries.Opened("chips", PRESETS["chips"], SEATS, 1)
ROUND = entries.Recorded(Facts(1, (), "none"))
PAGES = ("", "log/", "sheet/", "export.json")
TRIES = 3

# What a game repeats, after its rounds. Each is given the number of the repeat, from 1.
REPEATS: dict[str, Callable[[int], list[entries.Entry]]] = {
    "rounds": lambda n: [],
    "corrected, struck": lambda n: [
        entries.Struck(n % 50 + 1),
        entries.Corrected(n % 50 + 1, ROUND.facts, SEATS, 2),
    ],
    "adjusted": lambda n: [entries.Adjusted(1, 1, "a bet", 2)],
    "paid, not paid": lambda n: [entries.Paid(2, 1, 1), entries.NotPaid(n)],
    "undone": lambda n: [ROUND, entries.Undone()],
    "seats": lambda n: [
        entries.SatOut(4),
        entries.Left(4),
        entries.Joined(4),
        entries.Reseated(SEATS, 1),
    ],
    "rules, stakes, top-ups": lambda n: [
        entries.RulesChanged(replace(OPENING.rules, ante=n % 2 + 1)),
        entries.StakesChanged(entries.Stakes(stack=n)),
        entries.ToppedUp(1, 5),
    ],
    "ended, reopened": lambda n: [entries.Ended(), entries.Reopened()],
}


def log_of(kind: str, scale: int) -> list[entries.Entry]:
    """At scale 10, as near to the limits on rounds and entries as leaves room for the saves."""
    repeat = REPEATS[kind]
    repeats = 396 * scale // max(1, len(repeat(1)))
    more = [entry for n in range(1, repeats + 1) for entry in repeat(n)]
    return [OPENING, *[ROUND] * (99 * scale), *more]


def stocked(logs: list[list[entries.Entry]], players: int = 4) -> Game:
    """The last of these games, which share a new table and one session."""
    now, table, names = timezone.now(), tables.create(), cycle(range(players))
    session = imports.ImportedSession("0", now, now, "", "", [], set())
    history = imports.History("", "UTC", {"0": session}, [])
    for number, log in enumerate(logs):
        seated, timed = [f"P{n}" for n in islice(names, 4)], [(now, entry) for entry in log]
        history.games.append(imports.ImportedGame(str(number), "", "0", False, seated, timed))
    imports.store(table, history)
    return table.games.latest("pk")


def get(game: Game, url: str) -> None:
    cookie = f"keeper_{game.table.public_id}={game.table.keeper_secret}"
    if Client().get(url, HTTP_COOKIE=cookie).status_code != 200:
        raise RuntimeError(f"{url} did not open")


def save(game: Game) -> None:
    with games.writing(game) as book:
        games.append(book, entries.Adjusted(1, 1, "a bet", 2))


def seconds(action: Callable[[], None]) -> float:
    gc.collect()
    began = time.process_time()
    action()
    return time.process_time() - began


def peak(action: Callable[[], None]) -> int:
    # Or objects that Python keeps for reuse would hide part of the smaller case.
    gc.collect()
    tracemalloc.start()
    action()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def ratios(small: Callable[[], None], large: Callable[[], None]) -> list[float]:
    """Of the least processor times, and of the peaks. The tries take turns, as speed drifts."""
    less, more = zip(*((seconds(small), seconds(large)) for _ in range(TRIES)), strict=True)
    return [min(more) / min(less), peak(large) / peak(small)]


def of_a_kind(kind: str) -> dict[str, list[float]]:
    pair = [stocked([log_of(kind, scale)]) for scale in (1, 10)]
    found = {"a save": ratios(*(partial(save, game) for game in pair))}
    for page in PAGES:
        opened = (partial(get, game, game.get_absolute_url() + page) for game in pair)
        found[page or "the table page"] = ratios(*opened)
    return found


def of_a_table() -> dict[str, list[float]]:
    finished: list[entries.Entry] = [OPENING, ROUND, entries.Ended()]
    pair = [stocked([finished] * 50 * scale, players=100 * scale) for scale in (1, 10)]
    summaries = (partial(get, g, f"/sessions/{g.session.public_id}/summary/") for g in pair)
    return {
        "a save in a finished game": ratios(*(partial(save, game) for game in pair)),
        "the session's summary": ratios(*summaries),
        "the leaderboard": ratios(*(partial(get, game, "/leaderboard/") for game in pair)),
    }


def of_a_spreadsheet() -> dict[str, list[float]]:
    """As CSV, since a workbook is read by another process, which these measures would miss."""

    def imported(games: int) -> Callable[[], None]:
        file = as_csv(rows_of(games))

        def action() -> None:
            if f"Imported {games:,} games." not in bring_in(ClientVisitor(), file).text:
                raise RuntimeError("the spreadsheet did not import")

        return action

    return {"10,000 rows, previewed and stored": ratios(imported(1_000), imported(10_000))}


database.prepare()
found = {kind: of_a_kind(kind) for kind in REPEATS}
print(json.dumps(found | {"players, games": of_a_table(), "spreadsheet rows": of_a_spreadsheet()}))
