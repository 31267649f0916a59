"""A club as the second release stored it. tests/released/format-2/make.py tells the story."""

import shutil

from tests.operations.test_tab_upgrade import balances_on
from tests.support.server import ROOT, Server
from tests.support.visitors import HttpVisitor

RELEASED = ROOT / "tests" / "released" / "format-2"
# Zoë won 1.50 from the others, and Dee 3. Ben paid Zoë 0.50, and Cal paid her 0.20.
TAB = ["Dee +2.50", "Zoë −0.20", "Ben −1.00", "Cal −1.30"]
POINTS = {"Zoë": "90", "Ben": "109", "Cal": "0", "Dee": "4", "Eli": "71"}


def test_its_links_tab_and_past_games_open_and_its_export_gives_the_same(tmp_path):
    shutil.copy(RELEASED / "commit.sqlite3", tmp_path)
    with Server(tmp_path) as server:
        keeper, member, moved = (HttpVisitor(server.port) for _ in range(3))
        keeper.get(server.keeper_path)
        member.get("/members/?key=the-members-link-of-format-2")
        moved.upload((RELEASED / "export.json").read_bytes())
        for visitor, holder in ((keeper, keeper), (member, keeper), (moved, moved)):
            assert balances_on(visitor.get(holder.table + "tab/")) == TAB
            page = visitor.get("/leaderboard/?season=all&by=points")
            assert dict(zip(page.all("tbody bdi"), page.all("td"), strict=True)) == POINTS
            champions = visitor.get("/leaderboard/champions/").all(".leader b")
            assert champions[-1] == "Ben and Eli share the title"
        assert member.get(keeper.table).status == 404
