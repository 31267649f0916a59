import csv
import io
import random
import zipfile
from datetime import date, datetime, timedelta

import pytest

from scoring.exports.spreadsheets import grids
from scoring.exports.spreadsheets.cells import amount_in, date_in, total_in
from scoring.exports.spreadsheets.choices import key_of
from scoring.ledger import audit, imports, tables
from scoring.models import Game, Table
from scoring.reading.past import results_of
from scoring.released import spreadsheet_layout, spreadsheet_plan, spreadsheet_results
from scoring.rules import limits
from tests.pages.test_files import report
from tests.support.rounds import ANA_16, out
from tests.support.spreadsheets import bring_in, ods, send, xlsx, zipped
from tests.support.visitors import ClientVisitor

CLEAN = "Date,Ana,Ben,Cal\n2024-05-02,104,66,31\n2024-05-16,90,,100\n2024-05-16,12,101,77\n"
AS_SAVED = (
    "\ufeffSpring evenings;;;;\r\n;;;;\r\n DATE ;Ana; Ben ;Cal;Remarks\r\n"
    "02.05.2024;104;66;31;at Ben's\r\n;;;;\r\n16.05.2024;90;-;100;\r\n16.05.2024;12,0;101;77;\r\n"
    "Sum;206;167;208;\r\n"
)
CELLS = [
    ["Spring evenings"],
    [],
    [None, "Game", "Date", "Ana", "Ben", "Cal"],
    [None, 1, date(2024, 5, 2), 104, 66.0, 31],
    [None, 2, datetime(2024, 5, 16, 20, 30), 90, None, "100"],
    [None, 3, "16 May 2024", 12, 101, 77],
]
GAMES = [
    ("2024-05-02", {"Ana": 104, "Ben": 66, "Cal": 31}),
    ("2024-05-16", {"Ana": 90, "Cal": 100}),
    ("2024-05-16", {"Ana": 12, "Ben": 101, "Cal": 77}),
]


def stored():
    table = Table.objects.latest("pk")
    return [(game.day.isoformat(), game.totals) for game in results_of(table)]


def left_out(page):
    return page.all(".left-out li > p")


def headline(page):
    return page.one("#preview .notice h2")


def dated(second, sixteenth):
    return CLEAN.replace("2024-05-02", second).replace("2024-05-16", sixteenth).encode()


def results_csv(keeper):
    return keeper.get(f"/tables/{Table.objects.latest('pk').public_id}/results.csv").content


FILES = {
    "clean": CLEAN.encode(),
    "as saved": AS_SAVED.encode(),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "bars and old line ends": CLEAN.replace(",", " | ").replace("\n", "\r").encode(),
    "a hint for Excel": f"sep=,\n{CLEAN}".encode(),
    "another word for date": CLEAN.replace("Date", "Abend").encode(),
    "no word for date": CLEAN.replace("Date", "").encode(),
    "month first": dated("5/2/24", "5/16/24"),
    "day first": dated("2/5/2024", "16/5/2024"),
    "in words": dated('"Thursday, May 2nd, 2024"', "16. Mai 2024"),
    "in French": dated("jeudi 2 mai 2024", "le 16 mai 2024"),
    "with a time": dated("2024/05/02 20:00", "2024-05-16T23:30:00Z"),
    "as numbers": dated("20240502", "45428"),
    "xlsx": xlsx(Notes=[["Bring biscuits"]], Results=CELLS),
    "a sheet a month": xlsx(Early=CELLS[:4], Late=[CELLS[2], *CELLS[4:]]),
    "ods": ods(CELLS),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_spreadsheet_gives_the_same_games_however_it_was_saved(keeper, kind):
    preview = keeper.upload(FILES[kind])
    assert (preview.status, preview.one("#new-players")) == (200, "Ana, Ben and Cal")
    assert preview.all(".results li")[1] == "Thu 16 May 2024 Cal 100, Ana 90"
    assert not Table.objects.exists()
    assert report(send(keeper, preview))[0] == "Imported 3 games."
    assert stored() == GAMES
    again = keeper.upload(CLEAN.encode())
    assert "Nothing to add 3 games are here already" in again.text
    assert audit.faults_of(Table.objects.get()) == []


@pytest.mark.parametrize(
    ("cell", "day"),
    [
        ("Donnerstag, 6. März 2025", date(2025, 3, 6)),
        ("06. Mrz 25", date(2025, 3, 6)),
        ("Do, 13.03.2025", date(2025, 3, 13)),
        ("samedi 1er mars 2025", date(2025, 3, 1)),
        ("06-févr-25", date(2025, 2, 6)),
        ("6 fevrier 2025", date(2025, 2, 6)),
        ("martes, 1 de abril del 2025", date(2025, 4, 1)),
        ("quinta-feira, 6 de março de 2025", date(2025, 3, 6)),
        ("Thurs 6th Mar 2025", date(2025, 3, 6)),
        ("Friday, March 2025", None),
        ("6-Mar", None),
    ],
)
def test_a_date_is_read_as_its_language_writes_it(cell, day):
    assert date_in(cell) == (day and (day, day))


@pytest.mark.parametrize(
    "headings", ["Datum;Spiel;Ana;Ben;Summe", "Date;Partie;Ana;Ben;Somme", "Fecha;Nº;Ana;Ben;Suma"]
)
def test_a_column_of_sums_is_no_player_in_another_language(keeper, headings):
    bring_in(keeper, f"{headings}\n16.05.2024;1;100;20;120\n".encode())
    assert stored() == [("2024-05-16", {"Ana": 100, "Ben": 20})]


def test_pasted_cells_import_and_confirming_twice_adds_them_once(keeper):
    preview = send(keeper, keeper.get("/import/"), pasted=CLEAN.replace(",", "\t"))
    send(keeper, preview)
    assert report(send(keeper, preview))[0] == "Imported 0 games."
    assert (Table.objects.count(), stored()) == (1, GAMES)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [("Zoë,José,Søren", "cp1252"), ("Анна,Борис,Вера", "cp1251"), ("田中,佐藤,😀", "utf-8")],
)
def test_names_survive_their_encoding(keeper, names, encoding):
    bring_in(keeper, CLEAN.replace("Ana,Ben,Cal", names).encode(encoding))
    assert list(stored()[0][1]) == names.split(",")


@pytest.mark.parametrize(("order", "day"), [("day", "2024-05-02"), ("month", "2024-02-05")])
def test_the_preview_asks_when_day_and_month_cannot_be_told_apart(keeper, order, day):
    file = dated("02/05/2024", "2024-05-16")
    preview = keeper.upload(file)
    assert "The day: 2 May 2024 The month: 5 February 2024" in preview.text
    unanswered = send(keeper, preview)
    assert (unanswered.status, Game.objects.count()) == (422, 0)
    send(keeper, unanswered, order=order)
    assert stored()[0][0] == day
    assert "Nothing to add" in keeper.upload(file).text


def test_what_cannot_be_read_is_named_and_comes_in_once_it_is_mended(keeper):
    more = "\n2024-05-23,1O2,5,6\nMay 2024,1,2,3\n2024-05-30,7,,\n2999-01-01,1,2,3\n"
    preview = keeper.upload((CLEAN + more).encode())
    assert left_out(preview) == [
        "Row 6, column B (Ana): “1O2” is not a number.",
        "Row 7, column A (Date): “May 2024” is not a date with a day, month and year.",
        "Row 8: a game needs totals for 2 to 24 players, not 1.",
        "Row 9, column A (Date): “2999-01-01” is not a day from 1900 to today.",
    ]
    assert report(send(keeper, preview)) == ["Imported 3 games.", "Left out 4 rows."]
    bring_in(keeper, (CLEAN + more.replace("1O2", "102")).encode())
    assert stored() == [*GAMES, ("2024-05-23", {"Ana": 102, "Ben": 5, "Cal": 6})]


def test_a_first_row_with_no_date_has_none_to_take_from_above(keeper):
    preview = keeper.upload(CLEAN.replace("2024-05-02", "").encode())
    assert left_out(preview) == ["Row 2, column A (Date): the date is missing."]


@pytest.mark.parametrize("cell", ["102*", "1O2", "10.5", "~100"])
def test_a_guests_only_total_keeps_its_row_out_if_it_is_mistyped(keeper, cell):
    file = (
        f"Date,Ana,Ben,Eve,Start,Host\n2024-05-02,9,7,{cell},20:30,Ben\n2024-05-16,8,6,,20:00,Ana\n"
    )
    why = "points and chips are whole numbers." if cell == "10.5" else f"“{cell}” is not a number."
    assert left_out(keeper.upload(file.encode())) == [f"Row 2, column D (Eve): {why}"]
    bring_in(keeper, file.encode())
    assert stored() == [("2024-05-16", {"Ana": 8, "Ben": 6})]


def test_a_game_that_came_in_without_a_column_is_corrected_and_not_added_again(keeper):
    file = b"Date,Ana,Ben,Eve\n2024-05-02,90,71,102\n"
    bring_in(keeper, file, not_player="Eve")
    assert stored() == [("2024-05-02", {"Ana": 90, "Ben": 71})]
    # Beside the row that accounts for the stored game, it is another game.
    assert headline(keeper.upload(file + b"2024-05-02,90,71,\n")) == "1 game will be added"
    bring_in(keeper, file)
    assert stored() == [("2024-05-02", {"Ana": 90, "Ben": 71, "Eve": 102})]


def test_a_workbooks_cell_is_named_as_its_program_names_it(keeper):
    cells = [*CELLS, [None, 4, date(2024, 6, 1), 1.234, 5, 6]]
    assert left_out(keeper.upload(xlsx(Results=cells))) == [
        "Row 7, column D (Ana): “1.2340” is not a number."
    ]


@pytest.mark.parametrize("workbook", [lambda rows: xlsx(Results=rows), ods], ids=["xlsx", "ods"])
def test_a_workbooks_round_numbers_keep_their_zeros(keeper, workbook):
    totals = {"Ana": 100, "Ben": 0, "Cal": -1100, "Dee": 10_000, "Eli": 10}
    bring_in(keeper, workbook([["Date", *totals], [date(2024, 5, 2), *totals.values()]]))
    assert stored() == [("2024-05-02", totals)]


def test_a_column_can_be_left_out_and_chips_must_add_up(keeper):
    file = b"Date,Ana,Ben,Pints\n2024-05-02,3,-3,4\n2024-05-09,(2),3,5\n"
    preview = send(keeper, keeper.upload(file), not_player="Pints", currency="chips")
    assert left_out(preview) == ["Row 3: what was won and lost must add up to 0, not 1."]
    assert not Game.objects.exists()
    send(keeper, preview, not_player="Pints", currency="chips")
    assert stored() == [("2024-05-02", {"Ana": 3, "Ben": -3})]
    assert Game.objects.get().currency == "chips"


def test_headings_further_down_bring_other_players(keeper):
    bring_in(keeper, f"{CLEAN}\nDate,cal,Dee\n2024-06-06,100,3\n".encode())
    assert stored()[3] == ("2024-06-06", {"Cal": 100, "Dee": 3})


def test_two_rows_that_say_the_same_are_two_games(keeper):
    row = b"2024-05-02,3,-3\n"
    for rows in (1, 2, 2):
        bring_in(keeper, b"Date,Ana,Ben\n" + row * rows)
        assert Game.objects.count() == rows


def test_a_game_that_was_corrected_or_deleted_does_not_come_back(keeper):
    bring_in(keeper, CLEAN.encode())
    first, second, _ = (game.get_absolute_url() for game in Game.objects.order_by("pk"))
    totals = {"name-1": "Ana", "total-1": 1, "name-2": "Ben", "total-2": 2}
    keeper.fill_in(first + "totals/", {"date": "2024-01-01", "currency": "points", **totals})
    keeper.fill_in(second, action=second + "delete/")
    assert "Nothing to add" in keeper.upload(CLEAN.encode()).text


def test_the_results_keep_text_as_text_and_import_again(clock, keeper):
    names = ["=1+1", "'@x", "Total", "007", 'Zoë "Z"']
    keeper.start(", ".join(names), "chips").play(out(1)).do("end/")
    keeper.start(target=16).play(ANA_16)
    keeper.start().play(ANA_16)
    bring_in(keeper, CLEAN.encode())
    file, here = results_csv(keeper), stored()
    headings, *rows = csv.reader(io.StringIO(file.decode("utf-8-sig")))
    assert {"'=1+1", "''@x", "'Total", "'007", 'Zoë "Z"'} < set(headings)
    assert [row[0] for row in rows] == [day for day, _ in GAMES] + ["2026-03-06"] * 2
    assert "Nothing to add 5 games are here already" in keeper.upload(file).text

    there = ClientVisitor()
    bring_in(there, file)
    assert (stored(), results_csv(there)) == (here, file)
    assert Game.objects.filter(past=True, currency="chips").count() == 1


def test_a_large_spreadsheet_is_not_sent_again_from_its_preview(keeper):
    chance, days = random.Random(0), (date(2000, 1, 1) + timedelta(n) for n in range(1_200))
    rows = (f"{day},100,7,note {chance.randbytes(36).hex()}" for day in days)
    preview = keeper.upload("\n".join(["Date,Ana,Ben,Notes", *rows]).encode())
    assert len("".join(preview.hidden("main form").values())) < 500
    assert report(send(keeper, preview)) == ["Imported 1,200 games."]


def edited(workbook, old, new):
    book = zipfile.ZipFile(io.BytesIO(workbook))
    return zipped({name: book.read(name).replace(old, new) for name in book.namelist()})


def with_a_cell_at(far):
    return edited(xlsx(Results=[["Date", "far"]]), b"B1", far)


def test_a_formula_that_failed_is_named_and_not_taken_for_a_blank(keeper):
    rows = [*CELLS, [None, 4, date(2024, 6, 6), 100, "#REF!", 3]]
    failed = b' office:string-value="" calcext:value-type="error"><text:p>#REF!'
    for workbook in (xlsx(Results=rows), edited(ods(rows), b"><text:p>#REF!", failed)):
        assert left_out(keeper.upload(workbook))[-1].endswith("“#REF!” is not a number.")


@pytest.mark.parametrize("cell", ["-1200", "−1,200", "(1200)", "1.200-", "'-1200"])
def test_a_loss_is_read_however_it_is_written(cell):
    assert (total_in(cell), amount_in(cell).hundredths) == (-1200, -120_000)


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (lambda: b"Ana,Ben\n1,2\n", "no column of dates"),
        (lambda: CLEAN.partition("\n")[2].encode(), "no column of dates"),
        (lambda: b"Date,Ana,Ben\n", "no games under"),
        (lambda: CLEAN.replace("90", '"90').encode(), "Row 3 opens a quotation mark"),
        (lambda: FILES["xlsx"][:-50], "cut off"),
        (lambda: zipped({"content.xml": "<"}), "cut off, broken"),
        (lambda: zipped({"photo": ""}), "not a spreadsheet"),
        (lambda: zipped({"content.xml": bytes(limits.UNPACKED_BYTES + 1)}), "at most 64 MB"),
        (lambda: with_a_cell_at(b"ZZ100000"), "too large to read"),
        (lambda: with_a_cell_at(b"XFD1048576"), "too large to read"),
        (lambda: b"Date,Ana,Ben\n" + b"2024-05-02,1,2\n" * 501, "at most 500 past games"),
        (lambda: b"Date" + b"," * 20_000, "at most 16,384 columns"),
    ],
)
def test_a_file_that_will_not_do_gets_its_cause_named(keeper, file, why):
    answer = keeper.upload(file())
    assert answer.status == 422
    assert why in answer.one(".error")
    assert not Table.objects.exists()


@pytest.mark.parametrize("megabytes", [2.2, 3])
def test_too_much_to_paste_is_refused(keeper, megabytes):
    answer = send(keeper, keeper.get("/import/"), pasted="x" * int(megabytes * 2**20))
    assert (answer.status, "At most 2 MB can be pasted" in answer.text) == (413, True)


def test_a_preview_that_was_changed_on_the_way_is_refused(keeper):
    answer = send(keeper, keeper.upload(CLEAN.encode()), cells="x")
    assert (answer.status, Game.objects.count()) == (422, 0)


def test_a_name_that_is_too_long_keeps_its_games_out_until_it_is_shortened(keeper):
    preview = keeper.upload(CLEAN.replace("Ben", "B" * 41).encode())
    assert headline(preview) == "1 game will be added and 2 rows can't be read"
    assert "is longer than 40 characters" in left_out(preview)[0]
    send(keeper, preview, **{f"who-{key_of('B' * 41)}": "Ben"})
    assert stored() == GAMES


def test_the_released_way_to_read_and_plan_a_sheet_still_imports_it(keeper):
    sheets, table = grids.from_file(AS_SAVED.encode()), tables.create()
    (block,) = spreadsheet_layout.blocks_in(sheets[0], "")
    assert (block.heading_row, block.date_column) == (3, 0)
    (planned,) = spreadsheet_plan.plans_for(
        spreadsheet_results.read(sheets, []), spreadsheet_plan.Here(table), "", ""
    )
    imports.store(table, planned.history(table))
    assert stored() == GAMES
