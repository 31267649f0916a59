"""A spreadsheet's limits, how long its upload is kept, and an import that is stored in turns."""

from datetime import date, timedelta

import pytest
from django.db import connection

from scoring.ledger import sheet_imports, uploads
from scoring.models import Career, Game, Player, Table, Upload
from scoring.rules import limits
from tests.support.rounds import out
from tests.support.spreadsheets import bring_in, ods_of_repeats, send, xlsx, xlsx_with, zipped
from tests.support.visitors import ClientVisitor


def rows_of(games, a_day=1):
    """Ana has 100 in each game, and Ben has the game's number."""
    days = (date(2025, 1, 1) + timedelta(number // a_day) for number in range(games))
    return [["Date", "Ana", "Ben"], *([day, 100, number] for number, day in enumerate(days, 1))]


def csv_of(games, a_day=1):
    return "\n".join(",".join(map(str, row)) for row in rows_of(games, a_day)).encode()


def bens_totals():
    seats = Player.objects.get(name="Ben").seats.filter(game__past=True)
    return sorted(seats.values_list("total", flat=True))


def change(keeper, page, **fields):
    return keeper.post("/import/preview/", page.hidden("main form") | fields)


def undo(keeper):
    listed = keeper.get(keeper.table)
    assert keeper.submit(listed, listed.attribute(".imports form", "action")).status == 302


@pytest.mark.parametrize(
    ("limit", "most", "file", "named"),
    [
        ("GAMES_IN_A_FILE", 5, csv_of, "at most 5 games"),
        ("ROWS_IN_A_SHEET", 6, csv_of, "at most 6 rows"),
        ("ROWS_IN_A_SHEET", 6, lambda n: xlsx(Results=rows_of(n)), "at most 6 rows"),
        ("CELLS", 18, csv_of, "at most 18 filled cells"),
        ("CELLS", 18, lambda n: xlsx(Results=rows_of(n)), "at most 18 filled cells"),
        ("GAMES_IN_A_SESSION", 5, lambda n: csv_of(n, a_day=9), " 5 "),
    ],
)
def test_five_games_at_a_limit_come_in_and_six_are_refused_in_the_preview(
    keeper, monkeypatch, limit, most, file, named
):
    monkeypatch.setattr(limits, limit, most)
    refused = keeper.upload(file(6))
    assert refused.status == 422
    assert named in refused.one(".error")
    assert not Table.objects.exists()
    assert "Imported 5 games." in bring_in(keeper, file(5)).text


def test_a_long_text_counts_as_several_cells(keeper, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 10)
    assert keeper.upload(csv_of(2) + b",Fun").status == 200
    assert "fewer if they hold long texts" in keeper.upload(csv_of(2) + b"," + b"Fun" * 25).text


def test_a_refused_preview_has_no_button_and_stores_nothing_if_it_is_sent(keeper, monkeypatch):
    assert "Import" in keeper.upload(csv_of(6)).all("main button")
    monkeypatch.setattr(limits, "GAMES_IN_A_FILE", 5)
    refused = keeper.upload(csv_of(6))
    assert "Import" not in refused.all("main button")
    assert send(keeper, refused).status == 422
    assert not Table.objects.exists()


def test_the_preview_counts_the_players_and_the_day_s_games_that_are_here(keeper, monkeypatch):
    bring_in(keeper, csv_of(3, a_day=3))
    monkeypatch.setattr(limits, "PLAYERS_IN_A_TABLE", 3)
    monkeypatch.setattr(limits, "GAMES_IN_A_SESSION", 4)
    assert " 3 players" in keeper.upload(b"Date,Cal,Dee\n2025-02-01,7,8").one(".error")
    same_day = b"Date,Ana,Cal\n2025-01-01,7,8"
    assert " 4 " in keeper.upload(same_day + b"\n2025-01-01,9,10").one(".error")
    assert "Imported 1 game." in bring_in(keeper, same_day).text


@pytest.mark.parametrize(
    ("file", "named"),
    [
        (lambda: csv_of(2) + b"," + b"x" * 140_000, "at most 131,072 characters. One in row 3"),
        (lambda: b'"\n",' * 20_000, "at most 16,384 columns"),
        (lambda: csv_of(2) + b"\n" * 2**20, "at most 100,000 rows"),
        (lambda: ods_of_repeats(1_000, 5_000), f"at most {limits.CELLS:,} filled cells"),
        (lambda: zipped({"content.xml": b" " * (2**26 + 1)}), "at most 64 MB when it is unpacked"),
        (lambda: zipped(dict.fromkeys(map(str, range(10_001)), "")), "is not a spreadsheet"),
        (
            lambda: xlsx_with(rows_of(2), '<row r="999999"><c r="XFD999999"><v>1</v></c></row>'),
            "too large to read",
        ),
    ],
    ids=["a cell", "quoted breaks", "blank rows", "repeats", "swelling", "many files", "far cell"],
)
def test_a_file_that_would_swell_is_refused_with_its_cause_and_not_kept(keeper, file, named):
    refused = keeper.upload(file())
    assert refused.status == 422
    assert named in refused.one(".error")
    assert not Upload.objects.exists()


def test_a_change_in_the_preview_needs_neither_the_file_nor_its_cells(keeper):
    small, large = (keeper.upload(csv_of(games)) for games in (2, 300))
    assert len(large.hidden("main form")["cells"]) == len(small.hidden("main form")["cells"])
    changed = change(keeper, large, **{"cell-0-2-2": "777"})
    assert changed.one(".notice h2") == "300 games will be added"
    send(keeper, changed, **{"cell-0-2-2": "777"})
    assert bens_totals() == [*range(2, 301), 777]


def test_an_upload_goes_once_it_is_imported(keeper):
    preview = keeper.upload(csv_of(2))
    assert Upload.objects.count() == 1
    send(keeper, preview)
    assert not Upload.objects.exists()


def test_an_upload_is_kept_for_a_day_and_goes_with_the_next_one_after_that(clock, keeper):
    preview = keeper.upload(csv_of(2))
    clock.skip(hours=23, minutes=59)
    ClientVisitor().upload(csv_of(2))
    assert change(keeper, preview).status == 200
    clock.skip(minutes=2)
    ClientVisitor().upload(csv_of(2))
    assert Upload.objects.count() == 2
    assert "Choose the file again" in keeper.get(change(keeper, preview).headers["Location"]).text
    assert "Choose the file again" in send(keeper, preview).one(".error")
    assert not Game.objects.exists()


def test_only_the_latest_uploads_are_kept(keeper, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_KEPT", 2)
    first, second, _ = (keeper.upload(csv_of(2)) for _ in range(3))
    assert "Choose the file again" in send(keeper, first).one(".error")
    assert "Imported 2 games." in send(keeper, second).text


@pytest.fixture
def between_turns(monkeypatch):
    """Imports go ten games to a turn, and each pause calls what is in this list."""
    actions = []
    monkeypatch.setattr(sheet_imports, "GAMES_A_TURN", 10)
    monkeypatch.setattr(sheet_imports, "time", Pauses(actions))
    return actions


class Pauses:
    def __init__(self, actions):
        self.actions = actions

    def sleep(self, _):
        for action in self.actions:
            action()


class PowerCut(BaseException):
    pass


@pytest.fixture
def stopped(keeper, between_turns):
    """An import of 25 games that stopped after its first turn of 10."""

    def cut():
        between_turns.clear()
        raise PowerCut

    keeper.start("Ana, Cal")
    between_turns.append(cut)
    preview = keeper.upload(csv_of(25))
    with pytest.raises(PowerCut):
        send(keeper, preview)
    assert bens_totals() == list(range(1, 11))


def test_an_import_that_stopped_half_way_is_listed_and_can_be_undone(keeper, stopped):
    assert "10 games added · not finished" in keeper.get(keeper.table).one(".imports li")
    undo(keeper)
    assert not Game.objects.filter(past=True).exists()
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ana", "Cal"]
    assert keeper.get(keeper.table).all(".imports li") == []


def test_an_import_that_stopped_half_way_is_finished_by_importing_again(keeper, stopped):
    again = keeper.upload(csv_of(25))
    assert again.one(".notice h2") == "15 games will be added"
    send(keeper, again)
    assert bens_totals() == list(range(1, 26))
    assert dict(Career.objects.values_list("player__name", "games")) == {"Ana": 25, "Ben": 25}


def test_another_table_saves_between_the_turns_of_an_import_and_of_its_undo(keeper, between_turns):
    other, stored = ClientVisitor().start("Dee, Eli", preset="chips"), []
    # The test's own transaction.
    depth = len(connection.atomic_blocks)

    def save():
        assert len(connection.atomic_blocks) == depth
        other.play(out(1))
        stored.append(Game.objects.filter(past=True).count())

    between_turns.append(save)
    bring_in(keeper, csv_of(25))
    undo(keeper)
    assert stored == [10, 20, 15, 5]
    assert other.totals == {"Dee": 4, "Eli": -4}
