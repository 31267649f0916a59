"""Evenings that earlier releases stored. Each folder's make.py tells its story."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.operations.test_tab_upgrade import balances_on
from tests.support.server import ROOT, Server, head_start
from tests.support.visitors import HttpVisitor

RELEASED = ROOT / "tests" / "released"


def evenings_of(server, keeper):
    query = """SELECT evening.public_id FROM scoring_session evening JOIN scoring_table club
        ON club.id = table_id WHERE club.public_id = ? AND NOT past ORDER BY started_at"""
    with closing(sqlite3.connect(server.data / "commit.sqlite3")) as database:
        rows = database.execute(query, [keeper.table.split("/")[2]]).fetchall()
    return [f"/sessions/{evening}/" for (evening,) in rows]


def sums(keeper, evening):
    """By player: brought forward, won, paid out, received, any written off, and carried forward."""
    rows = keeper.get(evening + "summary/").dom.css(".sums tbody tr:not(.all)")
    cells = [[cell.text().strip().replace("−", "-") for cell in row.css("th, td")] for row in rows]
    return [(name, *(float(cell or 0) for cell in amounts)) for name, *amounts in cells]


def sheets(server, keeper):
    return [sorted(sums(keeper, evening)) for evening in evenings_of(server, keeper)]


RESUMED = [
    [
        ("Ana", 0, 6, 0, 2, 4),
        ("Ben", 0, -2, 2, 0, 0),
        ("Cal", 0, -2, 0, 0, -2),
        ("Di", 0, -2, 0, 0, -2),
    ],
    # Between the two evenings, Cal paid Ana £2.
    [
        ("Ana", 2, -1, 0, 0, 1),
        ("Ben", 0, 3, 0, 0, 3),
        ("Cal", 0, -3, 0, 0, -3),
        ("Di", -2, 1, 0, 0, -1),
    ],
    [
        ("Ana", 1, -1, 0, 0, 0),
        ("Ben", 3, -1, 0, 1, 1),
        ("Cal", -3, 1, 1, 0, -1),
        ("Di", -1, 1, 0, 0, 0),
    ],
    [("Ana", 0, 1, 0, 0, 1), ("Ben", 1, -1, 0, 0, 0), ("Cal", -1, 0, 0, 0, -1)],
]
# The numbers of each evening's rounds, game by game.
ROUNDS = [["1", "2", "1", "1"], ["3", "1"], ["4", "2", "2", "2"], ["1"]]


def owing(balances):
    return sorted(balance for balance in balances if not balance.endswith(" 0"))


def check_resumed(server, keeper):
    shown = json.loads((RELEASED / "resumed" / "shown.json").read_bytes())
    games = keeper.get(keeper.table + "export.json").json["games"]
    totals = {game["id"]: {one["name"]: one["total"] for one in game["players"]} for game in games}
    assert totals == shown["totals"]
    evenings = evenings_of(server, keeper)
    for evening, balances, rounds in zip(evenings, shown["settle up"], ROUNDS, strict=True):
        assert owing(balances_on(keeper.get(evening + "settle/"))) == owing(balances)
        assert keeper.get(evening + "summary/?sheets").all(".sheet tbody th") == rounds
    assert sheets(server, keeper) == RESUMED
    between = [
        keeper.get(one + "summary/").text.count("since the last evening") for one in evenings
    ]
    assert between == [0, 1, 0, 0]
    history = keeper.get("/games/?table=" + keeper.table.split("/")[2]).content.decode()
    assert [evening + "summary/" in history for evening in evenings] == [True] * 4


def test_resumed_games_keep_their_totals_and_each_evening_gets_its_own_rounds(upgraded):
    server, keepers, _ = upgraded("resumed")
    for keeper in keepers:
        check_resumed(server, keeper)
    assert (server.run("verify").returncode, server.log) == (0, "")


def test_the_second_release_s_backup_restores_to_the_same_evenings(tmp_path):
    backup = shutil.copy(RELEASED / "resumed" / "commit.sqlite3", tmp_path / "backup")
    server = Server(head_start(tmp_path / "data"))
    assert server.run("restore", backup).returncode == 0
    with server:
        keeper = HttpVisitor(server.port)
        keeper.get(server.keeper_path)
        check_resumed(server, keeper)


@pytest.mark.parametrize("name", ["format-1", "payments", "format-2"])
def test_each_evening_adds_up_and_brings_forward_what_the_last_one_carried(upgraded, name):
    server, keepers, _ = upgraded(name)
    stored, of_old, of_new = (sheets(server, keeper) for keeper in keepers)
    assert any(stored)
    assert stored == of_old == of_new
    carried = []
    for sheet in stored:
        for _, brought, won, paid, received, *written_off, left in sheet:
            assert brought + won + paid - received + sum(written_off) == pytest.approx(left)
        assert sorted((row[0], row[1]) for row in sheet if row[1]) == carried
        carried = sorted((row[0], row[-1]) for row in sheet if row[-1])


def test_the_upgrade_names_each_debt_that_a_later_chip_value_changes_and_no_other(upgraded):
    server, keepers, _ = upgraded("chip-values")
    said = server.log.splitlines()
    for keeper in keepers:
        # The first release showed no debt at all.
        assert owing(balances_on(keeper.get(keeper.table + "tab/"))) == [
            *("Ana +2", "Ben −2", "Cal −4", "Dee +4", "Ida +1", "Jo −1"),
            # Dollars, and the chip that was paid.
            *("Kit +7", "Kit −1", "Lou +1", "Lou −7"),
        ]
    assert "A debt changes" not in server.run("verify").stderr
    assert said == [
        f"A debt changes with this upgrade. At “Our table”, in a game on 2026-03-0{day}, {who} "
        f"{paid}. The chip value was changed afterwards, so that was counted as {counted}. "
        f"It now counts as {paid}. Check Settle up before anyone pays again."
        for day, who, paid, counted in [
            (2, "Ben paid Ana", "$1", "$3"),
            (3, "Dee paid Cal", "$5", "$1"),
            (6, "Jo paid Ida", "$1", "$2"),
            (7, "Lou paid Kit", "1 chip", "$7"),
        ]
    ]


def test_the_third_release_s_evenings_debts_and_treasurer_come_along(upgraded):
    server, keepers, _ = upgraded("format-3")
    for keeper in keepers:
        first, second = sheets(server, keeper)
        assert first == [
            ("Ana", 0, 2, 0, 1, 1),
            ("Benny", 0, -1, 1, 0, 0),
            ("Cal", 5, -1, 0, 0, 4),
            ("Gus", -5, 0, 0, 0, -5),
        ]
        assert second == [
            ("Ana", 1, -1, 0, 0, 0, 0),
            ("Benny", 0, -1, 0, 0, 0, -1),
            ("Cal", 4, 2, 0, 0, -2, 4),
            ("Gus", -5, 0, 0, 0, 2, -3),
        ]
        rows = keeper.get(keeper.table + "tab/").all(".debt p")
        debts = [row.partition(" since ")[0] for row in rows]
        assert debts == ["Ana pays Cal £4", "Benny pays Ana £1", "Gus owes Ana £3"]
        sessions = keeper.get(keeper.table + "export.json").json["sessions"]
        played = [session for session in sessions if session["id"] != "past-2025-11-14"]
        assert [bool(session.get("closed_at")) for session in played] == [True, False]
        results = keeper.get(keeper.table + "results.csv").content.decode()
        assert '"2025-11-14","12.50 £","-12.50 £"' in results
    # Only the database has receipts.
    game = re.search(r"/games/[0-9a-f]{16}/", keepers[0].get("/games/").content.decode())[0]
    assert "and not kept Round 1 saved: Ben went out" in keepers[0].get(game + "log/").text
