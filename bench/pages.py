"""Pages with 10,000 games stored against 100, all at the one table, and the time to start."""

import time
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from bench.measuring import Line, report, stocked
from tests.support.visitors import HttpVisitor

SAMPLES, STARTS, DELETES = 60, 5, 5


def run(folder: Path) -> None:
    (small, (few,)), (large, (many,)) = (
        stocked(folder / games, games) for games in ("100", "10000")
    )
    for server, games in ((small, "100"), (large, "10,000")):
        seconds = median(_seconds_to_first_page(server) for _ in range(STARTS))
        report(f"serve to first page, {games} games", seconds, " s", 1.5)
    with small, large:
        lines = [Line(small.port, few["cookie"]), Line(large.port, many["cookie"])]
        for name, urls in {
            "table page": [few["games"][0], many["games"][0]],
            "history": ["/games/"] * 2,
            "leaderboard, this season": ["/leaderboard/"] * 2,
            "leaderboard, all time": ["/leaderboard/?season=all"] * 2,
            "leaderboard, 30 days": [f"/leaderboard/?since={date.today() - timedelta(29)}"] * 2,
            "player page": [few["player"], many["player"]],
            "Settle up": [few["tab"], many["tab"]],
            "an old evening's summary": [few["old_evening"], many["old_evening"]],
            "All payments": [few["tab"] + "payments/", many["tab"] + "payments/"],
        }.items():
            pairs = [
                [line.timed(url)[0] for line, url in zip(lines, urls, strict=True)]
                for _ in range(SAMPLES)
            ]
            _compare(name, pairs)
        tables = list(zip(lines, (few, many), strict=True))
        turns = [
            [_pay_and_take_back(line, table["tab"]) for line, table in tables]
            for _ in range(SAMPLES)
        ]
        for index, name in enumerate(("Mark paid", "Undo")):
            _compare(name, [[times[index] for times in turn] for turn in turns])
        deletes = [[_delete(small, few), _delete(large, many)] for _ in range(DELETES)]
        at_100, at_10000 = _medians(deletes)
        print(
            f"(Delete adds up the tab and careers anew: {at_10000:.0f} ms against {at_100:.0f} ms)"
        )
        # The server has closed the other connection by now.
        line, url = Line(large.port, many["cookie"]), many["games"][0] + "end/"
        taken, _ = line.timed(url, urlencode(line.timed(url)[1].hidden()))
        print(f"(ending a game at the table of 10,000 adds up its careers anew: {taken:.0f} ms)")


def _medians(pairs: list[list[float]]) -> list[float]:
    return [median(times) for times in zip(*pairs, strict=True)]


def _compare(name: str, pairs: list[list[float]]) -> None:
    at_100, at_10000 = _medians(pairs)
    detail = f"{at_10000:.1f} ms against {at_100:.1f} ms"
    report(
        f"{name}, 10,000 games / 100",
        at_10000 / at_100,
        "×",
        3 if "all time" in name else 1.5,
        detail,
    )


def _pay_and_take_back(line: Line, tab: str) -> list[float]:
    """As htmx does. The second form is in the row that answers the first."""
    page, times = line.timed(tab)[1], []
    for button in ("Mark paid", "Undo"):
        form = f'.debt form:has([aria-label^="{button}"])'
        taken, page = line.timed(page.attribute(form, "action"), urlencode(page.hidden(form)))
        times.append(taken)
    return times


def _delete(server: Any, table: dict[str, Any]) -> float:
    """The second game is tonight's, and for money. It is put back afterwards."""
    keeper, game = HttpVisitor(server.port, [table["cookie"].split("=")]), table["games"][1]
    fields, began = keeper.get(game + "end/").hidden(), time.perf_counter()
    deleted = keeper.post(game + "delete/", fields)
    taken = (time.perf_counter() - began) * 1000
    if (deleted.status, keeper.post(game + "restore/", fields).status) != (302, 302):
        raise RuntimeError("the game was not deleted and restored")
    return taken


def _seconds_to_first_page(server: Any) -> float:
    began = time.perf_counter()
    with server:
        Line(server.port).timed("/")
        return time.perf_counter() - began
