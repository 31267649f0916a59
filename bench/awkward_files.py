"""Spreadsheets under the size limit that are made to cost as much memory as they can."""

import io
import random
import zipfile
from collections.abc import Callable, Iterable
from datetime import date, timedelta

from bench.past_results import as_csv, rows_of
from scoring.rules import limits
from tests.support.spreadsheets import ods_of_repeats, xlsx, xlsx_with, zipped

MEGABYTES_19 = 19 * 10**6
# One of these makes Python keep a whole text at four bytes a character.
WIDE = "\N{PLAYING CARD ACE OF SPADES}"


def mixed_games(games: int, players: int, seated: int) -> bytes:
    """A row for each game, with a column for each of the players."""
    chance = random.Random(0)
    rows: list[Iterable[object]] = [["Date", *(f"Player {n}x" for n in range(players))]]
    for number in range(games):
        totals = {at: chance.randrange(10**5) for at in chance.sample(range(players), seated)}
        rows.append([_day(number), *(totals.get(at, "") for at in range(players))])
    return as_csv(rows)


def _day(number: int) -> date:
    return date(1995, 1, 1) + timedelta(number // 3)


def _padded() -> bytes:
    """The most games and nearly the most cells, with a note that is filled out with blanks."""
    seated = limits.CELLS // limits.GAMES_IN_A_FILE - 3
    heading, *rows = mixed_games(limits.GAMES_IN_A_FILE, seated, seated).decode().splitlines()
    noted = (f"{row},{WIDE}{' ' * 540}" for row in rows)
    return "\n".join([f"{heading},Notes", *noted]).encode()


def _ledger(seated: int) -> bytes:
    """A row for each player in a game, drawn from as many players as a table may have."""
    chance, outs = random.Random(0), [*[15] * (seated - 1), 15 + 5 * seated]
    rows: list[Iterable[object]] = [["Date", "Game", "Name", "In", "Out"]]
    for number in range((limits.CELLS // 5 - 1) // seated):
        players = chance.sample(range(limits.PLAYERS_IN_A_TABLE), seated)
        for player, out in zip(players, outs, strict=True):
            rows.append([_day(number), number, f"Player {player}x", "$20", f"${out}"])
    return as_csv(rows)


def _unreadable() -> bytes:
    games = range(min(limits.CELLS // 11, limits.GAMES_IN_A_FILE) - 9)
    heading, first = ["Date", *(f"Player {n}x" for n in range(10))], [_day(0), *range(10)]
    return as_csv([heading, first, *([_day(n), *(f"{n}{k}*" for k in range(10))] for n in games)])


def _dense() -> bytes:
    def row(number: int, cells: Iterable[object]) -> str:
        return f'<row r="{number}">{"".join(f"<c><v>{cell}</v></c>" for cell in cells)}</row>'

    chance, heading = random.Random(0), ["Date", *(f"Player {n}x" for n in range(16))]
    days = (35_000 + number // 3 for number in range(limits.CELLS // 17 - 1))
    games = ([day, *chance.sample(range(10**5), 16)] for day in days)
    return bytes(xlsx_with([heading], "".join(row(n, game) for n, game in enumerate(games, 2))))


def _one_far_cell() -> bytes:
    return bytes(xlsx_with(rows_of(3), '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'))


def _many_entries() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(230_000):
            archive.writestr(f"{number:x}", b"")
    return packed.getvalue()


# Each with the status of its preview. Those that pass are then imported.
FILES: dict[str, tuple[Callable[[], bytes], int]] = {
    "a CSV of quoted line breaks": (lambda: (b'"\n",' + b"a," * 500) * 19_000, 422),
    "a CSV of one line": (lambda: WIDE.encode() + b"a" * MEGABYTES_19, 422),
    "a CSV of cells that can't be read": (_unreadable, 200),
    "a CSV of the most games, cells and bytes": (_padded, 200),
    "a CSV of the most games of 24": (lambda: mixed_games(limits.CELLS // 25 - 1, 24, 24), 200),
    "a CSV ledger of the most cells": (lambda: _ledger(12), 200),
    "an .ods of repeated cells": (lambda: ods_of_repeats(1_000, 5_000), 422),
    "an .ods of repeated long cells": (lambda: ods_of_repeats(18_000, 16, "ж" * 80), 422),
    "an .xlsx of 10,000 games": (lambda: xlsx(Results=rows_of(10_000)), 200),
    "a dense .xlsx": (_dense, 200),
    "a sparse .xlsx": (_one_far_cell, 422),
    "a zip that swells past the limit": (lambda: zipped({"content.xml": b" " * 2**28}), 422),
    "a zip that swells to the limit": (lambda: xlsx_with(rows_of(3), " " * 63 * 2**20), 200),
    "a zip of 230,000 files": (_many_entries, 422),
}
