"""Saves with their partials, against the floor. Samples take turns, so noise hits all alike."""

import sys
from pathlib import Path
from statistics import median

from bench.measuring import NEWS, SAVE, Line, answer_in, next_round, report, rounds_of, stocked
from tests.support.server import ROOT, Server

SAMPLES, WARM_UP = 60, 10


def run(folder: Path) -> None:
    rounds = (10, 100, 1000)
    server, tables = stocked(folder, *(f"{WARM_UP + SAMPLES}x{number - 1}" for number in rounds))
    floor = Server(folder / "floor", [sys.executable, "-m", "bench.floor"], PYTHONPATH=str(ROOT))
    with server, floor:
        bare, lines = Line(floor.port), [Line(server.port, table["cookie"]) for table in tables]
        times: dict[int, list[float]] = {number: [] for number in (0, *rounds)}
        for sample in range(WARM_UP + SAMPLES):
            for number, line, table in zip(rounds, lines, tables, strict=True):
                url = table["games"][sample]
                post = next_round(answer_in(line.timed(url + NEWS)[1].content.decode())["game"])
                taken, answer = line.timed(url + SAVE, post)
                assert rounds_of(answer_in(answer.content.decode())["game"]) == number
                assert f">{number}</a>".encode() in answer.content
                times[number].append(taken)
                times[0].append(bare.timed("/write/", post)[0])
    write, at_10, at_100, at_1000 = (median(taken[WARM_UP:]) for taken in times.values())
    detail = f"{at_10:.1f} ms against {write:.2f} ms"
    report("save at round 10 / the floor's write", at_10 / write, "×", 5, detail)
    report("save at round 100 / round 10", at_100 / at_10, "×", 12, f"{at_100:.1f} ms")
    report("save at round 1,000 / round 100", at_1000 / at_100, "×", 12, f"{at_1000:.1f} ms")
