"""Cost follows the data: ten times the entries, the largest files, and play during an import."""

import io
import json
import re
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import psutil

from bench.measuring import report, stocked
from scoring.rules import limits
from tests.support.rounds import out
from tests.support.server import ROOT, Server
from tests.support.visitors import HttpVisitor

MOST_MEGABYTES = 250


def run(folder: Path) -> None:
    ten_times_the_data(folder / "tenfold")
    long_games = exported(folder / "long", "60x1000", "60 games of 1,000 rounds")
    history = exported(folder / "history", "3600", "3,600 games of 15 rounds")
    uploads = {
        "long games": (long_games, 200),
        "short games": (history, 200),
        "{},{},…": (b'{"format":1,"sessions":[],"games":[' + b"{}," * 6_900_000 + b"{}]}", 422),
    }
    for number, (what, (content, status)) in enumerate(uploads.items()):
        upload(folder / f"upload-{number}", what, content, status)


def ten_times_the_data(folder: Path) -> None:
    command = [sys.executable, "-m", "bench.tenfold"]
    listing = subprocess.check_output(command, env=Server(folder).environment, cwd=ROOT)
    for kind, pages in json.loads(listing).items():
        for index, measure in enumerate(("time", "memory")):
            ratio, worst = max((ratios[index], page) for page, ratios in pages.items())
            report(f"10× {kind}: {measure}", ratio, "×", 12, f"the worst is {worst}")


def exported(folder: Path, wanted: str, what: str) -> bytes:
    """The first part of the table's export, which is as large as an upload may be."""
    server, (table,) = stocked(folder, wanted)
    with server:
        keeper = HttpVisitor(server.port, [table["cookie"].split("=")], timeout=120)
        answer = keeper.get(keeper.table + "export.json")
        report(f"exporting {what}", peak_of(server), " MB", MOST_MEGABYTES)
    parts = zipfile.ZipFile(io.BytesIO(answer.content))
    first = parts.read(parts.namelist()[0])
    if len(first) < 0.95 * limits.UPLOAD_BYTES:
        raise RuntimeError("the part is too small to measure with")
    return first


def upload(folder: Path, what: str, content: bytes, status: int) -> None:
    with Server(folder) as server, ThreadPoolExecutor() as beside:
        game, waits = HttpVisitor(server.port).start(preset="chips"), []
        began = time.perf_counter()
        importing = beside.submit(HttpVisitor(server.port, timeout=120).upload, content)
        while not importing.done():
            page, tapped = game.page(), time.perf_counter()
            if game.try_round(out(1), page).status != 302:
                raise RuntimeError("a save failed during the import")
            waits.append(time.perf_counter() - tapped)
            time.sleep(0.1)
        taken = time.perf_counter() - began
        if importing.result().status != status:
            raise RuntimeError(f"the upload of {what} answered {importing.result().status}")
        report(
            f"uploading 20 MB of {what}", peak_of(server), " MB", MOST_MEGABYTES, f"{taken:.1f} s"
        )
        if status == 200:
            share, detail = 100 * max(waits) / taken, f"{max(waits):.1f} s"
            report("  another table's longest save, of that time", share, " %", 20, detail)


def peak_of(server: Any) -> float:
    """The most memory that any of its workers has held, in MB. Linux keeps the figure."""
    workers = psutil.Process(server.process.pid).children()
    statuses = "".join(Path(f"/proc/{worker.pid}/status").read_text() for worker in workers)
    return max(map(int, re.findall(r"VmHWM:\s+(\d+) kB", statuses))) * 1024 / 10**6
