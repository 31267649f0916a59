"""Payments that the released commit stored. tests/released/payments/make.py tells the story."""

from tests.support.server import Server, head_start
from tests.support.visitors import HttpVisitor

# Week 1: Ana +1.50 and the others -0.50, of which Ben paid 0.25. Week 2, with its deleted game:
# Ben and Cal +2, Ana and Dee -2, of which Ana paid Ben 2. Week 3's deleted game never counted.
DOLLARS = ["Cal +1.50", "Ana +1.25", "Ben −0.25", "Dee −2.50"]
KRONER = ["Ben +2", "Ana −2"]
CHIPS = ["Ana +2", "Ben 0", "Cal −1", "Dee −1"]


def balances(keeper):
    return balances_on(keeper.get(keeper.table + "tab/"))


def balances_on(page):
    rows = ".sums tbody tr:not(.all)"
    names, now = page.all(f"{rows} th"), page.all(f"{rows} td:last-child")
    return [" ".join(row) for row in zip(names, now, strict=True)]


def test_the_upgrade_an_import_and_a_backup_give_the_same_balances(upgraded, tmp_path):
    server, keepers, _ = upgraded("payments")
    for keeper in keepers:
        assert balances(keeper) == [*DOLLARS, *KRONER, *CHIPS]
    assert server.run("backup", tmp_path / "backup").returncode == 0

    restored = Server(tmp_path / "restored")
    assert restored.run("restore", tmp_path / "backup").returncode == 0
    head_start(restored.data)
    with restored:
        keeper = HttpVisitor(restored.port, keepers[0].cookies)
        assert balances(keeper) == [*DOLLARS, *KRONER, *CHIPS]
