"""A released database whose players have two spellings of one name."""

import shutil
import sqlite3
from contextlib import closing

from tests.support.server import ROOT, Server, head_start
from tests.support.visitors import HttpVisitor

RELEASE = ROOT / "tests" / "released" / "format-1"
STRAIGHT, CURLY = "D'Arcy", "D\u2019Arcy"


def test_two_stored_names_with_one_spelling_survive_the_upgrade(tmp_path):
    with closing(sqlite3.connect(shutil.copy(RELEASE / "commit.sqlite3", tmp_path))) as database:
        for old, new in {"Ben": STRAIGHT, "Dee": CURLY, "Eli": "Émile"}.items():
            renaming = "UPDATE scoring_player SET name = ?, name_key = ? WHERE name = ?"
            database.execute(renaming, (new, new.casefold(), old))
        database.commit()
    with Server(head_start(tmp_path)) as server:
        keeper, newcomer = HttpVisitor(server.port), HttpVisitor(server.port)
        keeper.get(server.keeper_path)
        export = keeper.get(keeper.table + "export.json")
        totals = {player["name"]: player["total"] for player in export.json["games"][0]["players"]}
        assert (totals[STRAIGHT], totals[CURLY]) == (3, 4)
        newcomer.upload(export.content)
        for visitor in (keeper, newcomer):
            offered = visitor.get("/games/").all("select[name=player] option")
            assert offered[1:] == [STRAIGHT, CURLY, "Émile", "Zoë", "李雷"]
        assert set(keeper.start(f"{CURLY}, {STRAIGHT}").totals) == {STRAIGHT, CURLY}
        assert server.run("verify").returncode == 0
