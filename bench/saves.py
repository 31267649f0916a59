"""Saves and polls against the floor. The samples take turns, so that noise hits all alike."""

import select
import socket
import sys
import time
from pathlib import Path
from statistics import median

from bench.measuring import Line, report, stocked
from tests.support.rounds import ANA_16
from tests.support.server import ROOT, Server

SAMPLES, WARM_UP = 60, 10
CONNECTIONS, BURSTS, BURST_SECONDS = 16, 41, 0.4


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
                form = line.timed(url)[1].hidden() | ANA_16
                taken, answer = line.timed(url + "rounds/", form)
                assert answer.one("h1") == f"Round {number + 1}"
                times[number].append(taken)
                times[0].append(bare.timed("/write/", form)[0])
        write, at_10, at_100, at_1000 = (median(taken[WARM_UP:]) for taken in times.values())
        detail = f"{at_10:.1f} ms against {write:.2f} ms"
        report("save at round 10 / the floor's write", at_10 / write, "×", 6, detail)
        report("save at round 100 / round 10", at_100 / at_10, "×", 1.6, f"{at_100:.1f} ms")
        report("save at round 1,000 / round 10", at_1000 / at_10, "×", 6, f"{at_1000:.1f} ms")

        table = tables[0]
        for who, url in (
            ("watcher", f"/watch/?key={table['watch_key']}"),
            ("keeper", table["games"][0]),
        ):
            marker = (
                Line(server.port, table["cookie"])
                .timed(url)[1]
                .dom.css_first("#version")
                .attributes
            )
            poll = f"{marker['data-poll']}version={marker['value']}"
            bursts = [
                (
                    _rate(server.port, poll, table["cookie"]),
                    _rate(floor.port, "/health/", table["cookie"]),
                )
                for _ in range(BURSTS)
            ]
            ours, theirs = (median(rates) for rates in zip(*bursts, strict=True))
            ratio = median(poll_rate / floor_rate for poll_rate, floor_rate in bursts)
            detail = f"{ours:.0f} against {theirs:.0f} a second"
            report(f"a {who}'s polls / the floor's 204s", ratio, "×", 0.5, detail, least=True)


def _rate(port: int, url: str, cookie: str) -> float:
    """204s a second. Bare sockets, so that the client is not what is measured."""
    request = f"GET {url} HTTP/1.1\r\nHost: here\r\nCookie: {cookie}\r\n\r\n".encode()
    connections = [socket.create_connection(("127.0.0.1", port)) for _ in range(CONNECTIONS)]
    answered, deadline = 0, time.perf_counter() + BURST_SECONDS
    for connection in connections:
        connection.sendall(request)
    while time.perf_counter() < deadline:
        for connection in select.select(connections, [], [], 5)[0]:
            assert connection.recv(4096).startswith(b"HTTP/1.1 204")
            answered += 1
            connection.sendall(request)
    for connection in connections:
        connection.recv(4096)
        connection.close()
    return answered / BURST_SECONDS
