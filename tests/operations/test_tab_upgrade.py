"""Payments that the released commit stored. tests/released/payments/make.py tells the story."""

import shutil

from tests.support.server import ROOT, Server
from tests.support.visitors import HttpVisitor

RELEASED = ROOT / "tests" / "released" / "payments"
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


def test_the_upgrade_an_import_and_a_backup_give_the_same_balances(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED / "commit.sqlite3", tmp_path / "data")
    with Server(tmp_path / "data") as server:
        keeper, of_old, of_new = (HttpVisitor(server.port) for _ in range(3))
        keeper.get(server.keeper_path)
        of_old.upload((RELEASED / "export.json").read_bytes())
        of_new.upload(keeper.get(keeper.table + "export.json").content)
        for visitor in (keeper, of_old, of_new):
            assert balances(visitor) == [*DOLLARS, *KRONER, *CHIPS]
        assert server.run("verify").returncode == 0
        assert server.run("backup", tmp_path / "backup").returncode == 0

    restored = Server(tmp_path / "restored")
    assert restored.run("restore", tmp_path / "backup").returncode == 0
    with restored:
        assert balances(HttpVisitor(restored.port, keeper.cookies)) == [*DOLLARS, *KRONER, *CHIPS]
