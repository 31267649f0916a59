"""Importing a file whose games a table may have already, or which is another group's."""

import pytest

from scoring.ledger import audit, tables
from scoring.models import Game, Player, SessionPayment, Table
from tests.pages.test_files import report, table_export
from tests.support.rounds import ANA_16, BEN_4, out
from tests.support.spreadsheets import send
from tests.support.visitors import ClientVisitor


def names_at(table):
    return sorted(player.name for player in table.players.all())


@pytest.mark.parametrize(("choice", "games"), [({}, [1, 2]), ({"into": "new"}, [1, 1, 1])])
def test_another_groups_file_goes_to_this_table_or_a_new_one(points, choice, games):
    file, there = table_export(points.keeper).content, ClientVisitor()
    there.start("Eli, Fay")
    page = there.get("/import/")
    assert page.all(".into button") == ["Import into “Our table”", "Import into a new table"]
    for _ in range(2):
        send(there, page, file=file, **choice)
    assert [table.games.count() for table in Table.objects.order_by("pk")] == games


def test_a_spreadsheet_can_go_to_a_new_table(points):
    keeper, cells = points.keeper, "Date,Ana,Eli\n2024-05-02,1,100"
    preview = send(keeper, keeper.get("/import/"), pasted=cells, into="new")
    assert preview.one("#new-players") == "Ana and Eli"
    send(keeper, preview)
    assert names_at(Table.objects.latest("pk")) == ["Ana", "Eli"]


def test_an_earlier_export_is_recognised_after_a_rename(keeper, points):
    file = table_export(points.play(ANA_16).keeper).content
    tables.rename(Player.objects.get(name="Ben"), "Benjamin")
    assert report(keeper.upload(file)) == [
        "Imported 0 games.",
        "Skipped 1 game that this table has already.",
    ]
    assert names_at(Table.objects.get()) == ["Ana", "Benjamin", "Cal", "Dee"]


def test_new_games_and_payments_follow_a_rename(keeper):
    first, there = keeper.start(preset="chips", chip_value=1).play(out(1)), ClientVisitor()
    there.upload(first.export)
    theirs = Table.objects.latest("pk")
    tables.rename(theirs.players.get(name="Ben"), "Benjamin")
    keeper.start(preset="chips", chip_value=1).play(out(1))
    file = table_export(keeper).json
    paid = {"id": "p", "payer": "Ben", "receiver": "Ana", "amount": 200, "in_money": True}
    file["sessions"][0]["payments"] = [paid | {"sign": "", "taken_back": False}]
    there.upload(file)
    assert names_at(theirs) == ["Ana", "Benjamin", "Cal", "Dee"]
    assert (theirs.games.count(), SessionPayment.objects.get().payer.name) == (2, "Benjamin")


def test_a_later_copy_brings_its_new_rounds_and_players(clock, keeper, points):
    there = ClientVisitor()
    there.upload(points.play(ANA_16).export)
    clock.skip(days=7)
    points.play(BEN_4).seats("join", name="Eli", when="now")
    assert report(there.upload(points.export)) == [
        "The game of 6 March 2026 (Ana, Ben, Cal and Dee) was continued elsewhere, "
        "and is now up to date."
    ]
    assert table_export(there).json["games"] == table_export(keeper).json["games"]
    assert audit.faults_of(Table.objects.latest("pk")) == []


def test_a_game_that_was_played_on_in_both_places_is_kept(clock, points):
    there = ClientVisitor()
    there.upload(points.export)
    copy = Game.objects.latest("pk")
    type(points)(there, copy.get_absolute_url()).play(BEN_4)
    assert report(there.upload(points.play(ANA_16, ANA_16).export))[1] == (
        "The game of 6 March 2026 (Ana, Ben, Cal and Dee) differs from the one here, "
        "which was kept."
    )
    copy.refresh_from_db()
    assert copy.rounds == 1
