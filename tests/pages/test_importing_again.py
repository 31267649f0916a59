"""An import is one thing: it can be undone, and its sheet can come again."""

import pytest

from scoring.exports.spreadsheets import grids
from scoring.ledger import audit, tables
from scoring.models import FormerName, Game, Import, Player, Session, Table
from tests.pages.routes import everything_stored
from tests.pages.test_files import report
from tests.pages.test_past_games import add, careers, typed
from tests.pages.test_spreadsheets import CLEAN, GAMES, dated, headline, results_csv, stored
from tests.support.rounds import ANA_16
from tests.support.server import ROOT
from tests.support.spreadsheets import bring_in, send
from tests.support.visitors import ClientVisitor

RELEASED = ROOT / "tests" / "released"
FILE = CLEAN.encode()
NEW_ROW = b"2024-06-06,1,100,2\n"


def with_bens(total):
    return CLEAN.replace("66", str(total)).encode()


def bens():
    return stored()[0][1]["Ben"]


def players():
    return sorted(Player.objects.values_list("name", flat=True))


def player(name):
    return Player.objects.get(name=name)


def undo(keeper, place=0):
    """Tap Undo in Table and data, which lists the latest import first."""
    page = keeper.get(keeper.table)
    action = page.dom.css(".imports form")[place].attributes["action"]
    assert keeper.submit(page, action).status == 302
    assert audit.faults_of(Table.objects.get()) == []


def correct_bens(keeper, total):
    url = Game.objects.earliest("pk").get_absolute_url() + "totals/"
    assert keeper.fill_in(url, typed("2024-05-02", Ana=104, Ben=total, Cal=31)).status == 302


def test_undo_removes_an_imports_games_and_only_the_players_who_came_with_it_alone(keeper):
    add(keeper, Ana=100, Eli=7)
    bring_in(keeper, FILE)
    keeper.start("Cal, Eli")
    undo(keeper)
    assert stored() == [("2025-03-06", {"Ana": 100, "Eli": 7})]
    assert (players(), careers()["Ana"][:3]) == (["Ana", "Cal", "Eli"], (1, 1, 100))
    assert (Session.objects.count(), keeper.get(keeper.table).all(".imports li")) == (2, [])


def test_after_an_undo_no_other_imports_undo_is_under_the_finger(keeper):
    bring_in(keeper, FILE)
    done = bring_in(keeper, b"Date,Ben,Dee\n2024-07-04,100,7\n")
    sent = keeper.submit(done, done.attribute(".imports form", "action"))
    undone = keeper.get(sent.headers["Location"])
    assert "is undone" in undone.text
    assert undone.all(".imports") == []


def test_a_player_of_two_imports_goes_when_both_are_undone(keeper):
    bring_in(keeper, FILE)
    bring_in(keeper, b"Date,Ben,Dee\n2024-07-04,100,7\n")
    undo(keeper, 1)
    assert (players(), stored()) == (["Ben", "Dee"], [("2024-07-04", {"Ben": 100, "Dee": 7})])
    undo(keeper)
    assert (players(), stored()) == ([], [])


def test_a_sheet_read_with_day_and_month_the_wrong_way_is_undone_and_imported_afresh(keeper):
    file = dated("02/05/2024", "2024-05-16")
    bring_in(keeper, file, order="month")
    assert stored()[0][0] == "2024-02-05"
    undo(keeper)
    assert report(bring_in(keeper, file, order="day")) == ["Imported 3 games."]
    assert stored() == GAMES


def test_a_game_that_was_deleted_comes_afresh_after_undo(keeper):
    bring_in(keeper, FILE)
    url = Game.objects.earliest("pk").get_absolute_url()
    keeper.fill_in(url, action=url + "delete/")
    undo(keeper)
    bring_in(keeper, FILE)
    assert (stored(), Game.objects.count()) == (GAMES, 3)


def test_only_a_keeper_of_its_table_can_undo_an_import(keeper):
    bring_in(keeper, FILE)
    other, number = ClientVisitor(), Import.objects.get().pk
    other.start()
    ticket, before = other.get("/import/").hidden(), everything_stored()
    for table in (keeper.table, other.table):
        assert other.post(f"{table}imports/{number}/undo/", ticket).status == 404
    assert everything_stored() == before


def test_the_same_sheet_again_adds_nothing_and_is_no_second_import(keeper):
    bring_in(keeper, FILE)
    again = keeper.upload(FILE)
    assert headline(again) == "Nothing to add"
    send(keeper, again)
    assert (stored(), len(keeper.get(keeper.table).all(".imports li"))) == (GAMES, 1)


def test_a_corrected_total_and_a_new_row_correct_and_add_and_say_which(keeper):
    bring_in(keeper, FILE)
    preview = keeper.upload(with_bens(68) + NEW_ROW)
    assert headline(preview) == "1 game will be added and 1 game will be changed"
    change = preview.one(".changed li")
    assert change.index("Ben 68") < change.index("It was") < change.index("Ben 66")
    assert preview.all(".results li") == ["Thu 6 Jun 2024 Ben 100, Cal 2, Ana 1"]
    said = report(send(keeper, preview))
    assert (said[0], said[-1]) == ("Imported 1 game.", "1 game was corrected.")
    assert (bens(), len(stored()), careers()["Ben"][2]) == (68, 4, 68 + 101 + 100)
    assert headline(keeper.upload(with_bens(68) + NEW_ROW)) == "Nothing to add"
    undo(keeper)
    assert (stored(), careers()["Ben"][2]) == (GAMES, 66 + 101)


def test_a_correction_in_chips_moves_two_totals_of_one_game(keeper):
    file = b"Date,Ana,Ben\n2024-05-02,3,-3\n2024-05-09,-5,5\n"
    bring_in(keeper, file)
    bring_in(keeper, file.replace(b"3,-3", b"4,-4"))
    assert [totals["Ana"] for _, totals in stored()] == [4, -5]


def test_a_corrected_date_moves_its_game(keeper):
    bring_in(keeper, FILE + NEW_ROW)
    bring_in(keeper, FILE.replace(b"05-16,90", b"05-23,90") + NEW_ROW)
    assert [day[5:] for day, _ in stored()] == ["05-02", "05-16", "05-23", "06-06"]


def test_a_row_that_looks_like_a_correction_can_be_kept_as_another_game(keeper):
    bring_in(keeper, FILE)
    preview = keeper.upload(with_bens(68))
    send(keeper, preview, as_new=preview.attribute("[name=as_new]", "value"))
    assert [totals["Ben"] for day, totals in stored() if day == "2024-05-02"] == [66, 68]


def test_a_row_that_is_nearly_a_game_typed_in_here_is_named(keeper):
    add(keeper, "2024-05-02", Ana=104, Ben=60, Cal=31)
    preview = keeper.upload(FILE)
    assert preview.one(".left-out li > p").startswith("Row 2: a game that was scored here that")
    assert report(send(keeper, preview)) == ["Imported 2 games.", "Left out 1 row."]
    assert bens() == 60


@pytest.mark.parametrize(("first", "then"), [(0, 67), (1, 68)], ids=["latest", "earlier"])
def test_two_correcting_imports_are_undone_in_either_order(keeper, first, then):
    for total in (66, 67, 68):
        bring_in(keeper, with_bens(total))
    undo(keeper, first)
    assert bens() == then
    undo(keeper)
    assert stored() == GAMES


def test_undo_leaves_a_correction_that_the_keeper_made_since(keeper):
    bring_in(keeper, FILE)
    bring_in(keeper, with_bens(67))
    correct_bens(keeper, 70)
    bring_in(keeper, with_bens(68))
    assert bens() == 68
    for _ in range(2):
        undo(keeper)
        assert bens() == 70


def test_undoing_a_correction_respects_a_rename_and_a_merge_since(keeper):
    add(keeper, Benjamin=100, Eli=7)
    bring_in(keeper, FILE)
    bring_in(keeper, with_bens(68))
    tables.merge(player("Ben"), player("Benjamin"))
    tables.rename(player("Cal"), "Callum")
    undo(keeper)
    assert stored()[0][1] == {"Ana": 104, "Benjamin": 66, "Callum": 31}
    assert players() == ["Ana", "Benjamin", "Callum", "Eli"]


@pytest.mark.parametrize("is_recorded", [True, False], ids=["now", "by an earlier release"])
@pytest.mark.parametrize("change", ["rename", "merge"])
def test_a_rename_or_a_merge_since_is_respected(keeper, change, is_recorded):
    add(keeper, **{"Benjamin" if change == "merge" else "Dee": 100}, Eli=7)
    bring_in(keeper, FILE)
    if change == "merge":
        tables.merge(player("Ben"), player("Benjamin"))
    else:
        tables.rename(player("Ben"), "Benjamin")
    if not is_recorded:
        FormerName.objects.all().delete()
    assert headline(keeper.upload(FILE)) == "Nothing to add"
    preview = keeper.upload(with_bens(68) + NEW_ROW)
    assert "Ben is taken to be Benjamin" in preview.text
    send(keeper, preview)
    assert [totals.get("Benjamin") for _, totals in stored()[:4]] == [68, None, 101, 100]
    assert (len(stored()), "Ben" in players()) == (5, False)


def test_results_from_before_a_merge_bring_back_nobody_and_double_nothing(keeper):
    for name in ("Jon", "John"):
        keeper.start(f"Ana, {name}, Cal, Dee", target=16).play(ANA_16)
    file = results_csv(keeper)
    tables.merge(player("Jon"), player("John"))
    before, preview = stored(), keeper.upload(file)
    assert headline(preview) == "Nothing to add"
    send(keeper, preview)
    assert (stored(), players()) == (before, ["Ana", "Cal", "Dee", "John"])


@pytest.mark.parametrize(("answer", "games"), [("Ben", 2), ("Eve", 3)])
def test_a_new_name_with_an_old_games_totals_is_asked_about(keeper, answer, games):
    add(keeper, "2024-05-02", Ana=104, Ben=66, Cal=31)
    preview = keeper.upload(b"Date,Ana,Eve,Cal\n2024-05-02,104,66,31\n" + NEW_ROW)
    assert "Who is Eve?" in preview.text
    assert (send(keeper, preview).status, len(stored())) == (422, 1)
    send(keeper, preview, **{preview.attribute(".doubt input", "name"): answer})
    assert (len(stored()), stored()[-1][1][answer]) == (games, 100)


def test_games_that_the_second_release_imported_are_recognised_and_corrected(keeper):
    file = "Date,Zoë,Ben,Eli\n2025-03-06,58,102,71\n2025-03-13,-4,,4\n".encode()
    keeper.upload((RELEASED / "format-2" / "export.json").read_bytes())
    count = Game.objects.count()
    assert headline(keeper.upload(file)) == "Nothing to add"
    bring_in(keeper, file.replace(b"58", b"59"))
    assert (Game.objects.count(), stored()[0][1]["Zoë"]) == (count, 59)
    undo(keeper)
    assert stored()[0][1]["Zoë"] == 58
    # Only the id that that release gave the row can tell that it was deleted.
    url = Game.objects.get(past=True, currency="chips").get_absolute_url()
    keeper.fill_in(url, action=url + "delete/")
    assert Game.objects.get(past=True, currency="chips").deleted
    assert headline(keeper.upload(file)) == "Nothing to add"


def test_a_game_that_is_here_is_skipped_though_it_is_not_of_the_sheets_kind(keeper):
    add(keeper, "2024-05-02", Ana=100, Ben=7)
    file = b"Date,Ana,Ben\n2024-05-02,100,7\n2024-05-09,3,-3\n2024-05-16,-2,2\n"
    assert headline(keeper.upload(file)) == "2 games will be added"


def test_games_from_the_first_releases_export_are_recognised_in_a_sheet(keeper):
    keeper.upload((RELEASED / "format-1" / "export.json").read_bytes())
    preview = keeper.upload(results_csv(keeper))
    assert (headline(preview), preview.all(".left-out li")) == ("Nothing to add", [])
    assert f"{len(stored())} game" in preview.one("#preview .notice p")


def test_the_released_fields_of_the_import_form_still_work(keeper):
    add(keeper, Ana=100, Eli=7)
    file = b"Date,Ana,Ben,Pints\n02/05/2024,3,-3,4\n2024-05-09,x3,-3,4\n"
    fields = keeper.upload(file).hidden("main form")
    fields = {name: value for name, value in fields.items() if name != "changed"}
    fields |= {"into": "new", "order": "month", "currency": "points", "not_player": "Pints"}
    assert headline(keeper.post_import(fields | {"again": "1"})).startswith("1 game will be added")
    keeper.post_import(fields | {"left_out": "0"})
    assert Table.objects.count() == 1
    keeper.post_import(fields | {"left_out": "1"})
    assert (Table.objects.count(), stored()) == (2, [("2024-02-05", {"Ana": 3, "Ben": -3})])
    assert Game.objects.latest("pk").currency == "points"


def test_a_preview_that_the_second_release_drew_can_still_be_confirmed(keeper):
    cells = grids.packed(grids.from_file(FILE))
    keeper.post_import(keeper.get("/import/").hidden() | {"cells": cells, "left_out": "0"})
    assert stored() == GAMES
