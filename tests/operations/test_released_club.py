"""A club as the second release stored it. tests/released/format-2/make.py tells the story."""

from tests.operations.test_tab_upgrade import balances_on
from tests.support.visitors import HttpVisitor

# Zoë won 1.50 from the others, and Dee 3. Ben paid Zoë 0.50, and Cal paid her 0.20.
TAB = ["Dee +2.50", "Zoë −0.20", "Ben −1.00", "Cal −1.30"]
POINTS = {"Zoë": "90", "Ben": "109", "Cal": "0", "Dee": "4", "Eli": "71"}


def test_its_links_tab_and_past_games_open_and_its_export_gives_the_same(upgraded):
    server, (keeper, moved, _), _ = upgraded("format-2")
    member = HttpVisitor(server.port)
    member.get("/members/?key=the-members-link-of-format-2")
    for visitor, holder in ((keeper, keeper), (member, keeper), (moved, moved)):
        assert balances_on(visitor.get(holder.table + "tab/")) == TAB
        page = visitor.get("/leaderboard/?season=all&by=points")
        assert dict(zip(page.all("tbody bdi"), page.all("td"), strict=True)) == POINTS
        champions = visitor.get("/leaderboard/champions/").all(".leader b")
        assert champions[-1] == "Ben and Eli share the title"
    assert member.get(keeper.table).status == 404
