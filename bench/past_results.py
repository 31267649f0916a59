"""A spreadsheet of made-up results, three games to an evening."""

import random
from collections.abc import Iterable
from datetime import date, timedelta

PLAYERS = ["Ana", "Ben", "Cal", "Dee", "Eli", "Fay"]


def rows_of(games: int) -> list[list[object]]:
    chance = random.Random(0)
    rows: list[list[object]] = [["Date", *PLAYERS]]
    for number in range(games):
        totals = dict(zip(chance.sample(PLAYERS, 4), chance.sample(range(120), 4), strict=True))
        day = date(2000, 1, 1) + timedelta(number // 3)
        rows.append([day, *(totals.get(name, "") for name in PLAYERS)])
    return rows


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    return "\n".join(",".join(map(str, row)) for row in rows).encode()
