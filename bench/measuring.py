"""What the benchmark's parts share: stocked servers, a timed connection, and the report's lines."""

import gzip
import http.client
import json
import secrets
import subprocess
import sys
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from tests.support.server import ROOT, Server
from tests.support.visitors import Page

CSRF = "x" * 32
FORM = "application/x-www-form-urlencoded"
A_ROUND = {
    "winner": 1,
    "comet": "held-3",
    "kings_played-1": 1,
    "cards_left-2": 3,
    "kings_held-2": 2,
    "cards_left-3": 2,
    "cards_left-4": 4,
    "kings_played-4": 1,
}
# Below a game's address, where the table page posts a round and where it polls.
SAVE, NEWS = "rounds/?waiting", "news/?version="


def answer_in(html: str) -> dict[str, Any]:
    """The data that comes with an answer's partials."""
    return dict(json.loads(html.partition('id="answer"')[2].partition(">")[2].partition("<")[0]))


def rounds_of(game: dict[str, Any]) -> int:
    return sum(entry["kind"] == "recorded" for entry in game["log"])


def next_round(game: dict[str, Any]) -> str:
    """What the table page posts for a round of this game, whose seats and rules never changed."""
    names = [player["name"] for player in game["players"]]
    shown = [names, list(range(1, len(names) + 1)), game["log"][0]["rules"]]
    envelope = {
        "round": rounds_of(game) + 1,
        "seen": game["seen"],
        "version": game["version"],
        "shown": json.dumps(shown, separators=(",", ":")),
        "token": f"k0a0a0a0a-{secrets.token_hex(10)}",
        "age": 0.01,
        "csrfmiddlewaretoken": CSRF,
    }
    return urlencode(A_ROUND | envelope)


def stocked(folder: Path, *wanted: str) -> tuple[Any, list[dict[str, Any]]]:
    """A server that is not started yet, and its tables. `bench.stock` says what can be wanted."""
    server = Server(folder)
    command = [sys.executable, "-m", "bench.stock", *wanted]
    listing = subprocess.check_output(command, env=server.environment, cwd=ROOT)
    return server, json.loads(listing)


class Line:
    """One connection that is kept alive, as a browser's is."""

    def __init__(self, port: int, cookie: str = "") -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {"Accept-Encoding": "gzip", "Cookie": f"{cookie}; commit_csrf={CSRF}"}

    def timed(self, url: str, body: str | None = None) -> tuple[float, Any]:
        """Milliseconds from sending to the last byte, and the page."""
        posting = {"Content-Type": FORM, "X-CSRFToken": CSRF, "HX-Request": "true"}
        headers = self.headers if body is None else self.headers | posting
        began = time.perf_counter()
        self.connection.request(
            "GET" if body is None else "POST", url, body and body.encode(), headers
        )
        response = self.connection.getresponse()
        content = response.read()
        taken = (time.perf_counter() - began) * 1000
        if response.status not in (200, 204):
            raise RuntimeError(f"{url} answered {response.status}")
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        return taken, Page(response.status, response.headers, content)


def report(what: str, figure: float, unit: str, goal: float, detail: str = "") -> None:
    verdict = "met" if figure <= goal else "MISSED"
    bound = f"≤ {goal:g}{unit}"
    print(f"{what:<48}{f'{figure:.3g}{unit}':>9}  {bound:<10}{verdict:<8}{detail}", flush=True)
