"""A spreadsheet's import: the files that cost most memory, and play while a large one is stored."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import psutil

from bench.awkward_files import FILES, mixed_games
from bench.growth import MOST_MEGABYTES, peak_of
from bench.measuring import report
from scoring.rules import limits
from tests.support.rounds import out
from tests.support.server import Server
from tests.support.spreadsheets import send
from tests.support.visitors import HttpVisitor

# How long a save waits for SQLite's lock before it fails.
PATIENCE_SECONDS = 20


def run(folder: Path) -> None:
    for number, what in enumerate(FILES):
        cost_of(folder / str(number), what)
    play_beside_an_import(folder / "beside")


def cost_of(folder: Path, what: str) -> None:
    make, status = FILES[what]
    content = make()
    if len(content) > limits.UPLOAD_BYTES:
        raise RuntimeError(f"{what} is past the size limit")
    with Server(folder) as server:
        keeper, before = HttpVisitor(server.port, timeout=600), processor_seconds(server)
        preview = keeper.upload(content)
        seconds, said = processor_seconds(server) - before, preview.all(".error, .notice h2")[:1]
        if preview.status != status:
            raise RuntimeError(f"{what} answered {preview.status}: {said}")
        detail = f"{len(content):,} bytes, {peak_of(server):.0f} MB and {seconds:.1f} s to {said}"
        if status == 200 and "Imported " not in send(keeper, preview).text:
            raise RuntimeError(f"{what} did not import")
        report(what, peak_of(server), " MB", MOST_MEGABYTES, detail)


def play_beside_an_import(folder: Path) -> None:
    with Server(folder) as server:
        keeper = HttpVisitor(server.port, timeout=600)
        preview = keeper.upload(mixed_games(limits.GAMES_IN_A_FILE, 500, 8))
        done = play_during(server, "an import of 30,000 games", lambda: send(keeper, preview))
        if "Imported 30,000 games." not in done.text:
            raise RuntimeError("the spreadsheet did not import")
        undo = done.attribute("form[action$='/undo/']", "action")
        if play_during(server, "its undo", lambda: keeper.submit(done, undo)).status != 302:
            raise RuntimeError("the import was not undone")
        report("  a worker's memory through both", peak_of(server), " MB", MOST_MEGABYTES)


def play_during(server: Any, what: str, action: Callable[[], Any]) -> Any:
    """Another table saves a round five times a second. Gives what the action gave."""
    other, waits = HttpVisitor(server.port), list[float]()
    game, began = other.start(preset="chips"), time.perf_counter()
    with ThreadPoolExecutor() as beside:
        acting = beside.submit(action)
        while not acting.done():
            if len(waits) % 100 == 99:
                game = HttpVisitor(server.port).start(preset="chips")
            page, tapped = game.page(), time.perf_counter()
            if game.try_round(out(1), page).status != 302:
                raise RuntimeError(f"a save failed during {what}")
            waits.append(time.perf_counter() - tapped)
            time.sleep(0.2)
    detail = f"{len(waits)} saves in {time.perf_counter() - began:.0f} s, and none failed"
    report(f"the longest save during {what}", max(waits), " s", PATIENCE_SECONDS, detail)
    return acting.result()


def processor_seconds(server: Any) -> float:
    """Of its workers, and of the processes in which they read workbooks."""
    workers = psutil.Process(server.process.pid).children()
    return float(sum(sum(worker.cpu_times()[:4]) for worker in workers))
