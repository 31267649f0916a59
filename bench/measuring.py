"""What the benchmark's parts share: stocked servers, a timed connection, and the report's lines."""

import gzip
import http.client
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from tests.support.server import ROOT, Server
from tests.support.visitors import Page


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
        self.headers = {"Accept-Encoding": "gzip", "Cookie": f"{cookie}; commit_csrf={'x' * 32}"}

    def timed(self, url: str, data: dict[str, str] | None = None) -> tuple[float, Any]:
        """Milliseconds from sending to the last byte, and the page."""
        posting = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        headers = self.headers if data is None else self.headers | posting
        body = None if data is None else urlencode(data).encode()
        began = time.perf_counter()
        self.connection.request("GET" if data is None else "POST", url, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        taken = (time.perf_counter() - began) * 1000
        if response.status not in (200, 204):
            raise RuntimeError(f"{url} answered {response.status}")
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        return taken, Page(response.status, response.headers, content)


def report(
    what: str, figure: float, unit: str, goal: float, detail: str = "", *, least: bool = False
) -> None:
    verdict = "met" if (figure >= goal if least else figure <= goal) else "MISSED"
    bound = f"{'≥' if least else '≤'} {goal:g}{unit}"
    print(f"{what:<48}{f'{figure:.3g}{unit}':>9}  {bound:<10}{verdict:<8}{detail}", flush=True)
