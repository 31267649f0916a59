"""Sheets as clubs really keep them."""

from datetime import date, timedelta

import pytest

from scoring.ledger import audit
from scoring.models import Game, Player, Table
from scoring.reading import tab
from scoring.reading.past import results_of
from tests.pages.test_past_games import add
from tests.pages.test_spreadsheets import CLEAN, GAMES, headline, left_out, results_csv, stored
from tests.support.spreadsheets import bring_in, send, xlsx, xlsx_with
from tests.support.visitors import ClientVisitor


def sheet(*rows):
    return "\n".join(rows).encode()


def kinds():
    return [game.currency for game in results_of(Table.objects.latest("pk"))]


def in_cents():
    return [
        (game.stakes.sign, {name: n * game.stakes.chip_cents for name, n in game.totals.items()})
        for game in results_of(Table.objects.latest("pk"))
    ]


@pytest.mark.parametrize("columns", [5, 4], ids=["with the net", "in and out alone"])
def test_a_ledger_with_a_row_for_each_player_is_one_game(keeper, columns):
    rows = ["Date,Name,In,Out,Net", "2024-05-02,Ana,20,35,15", "2024-05-02,Ben,20,0,-20"]
    rows.append("2024-05-02,Cal,20,25,5")
    bring_in(keeper, sheet(*(",".join(row.split(",")[:columns]) for row in rows)))
    assert stored() == [("2024-05-02", {"Ana": 15, "Ben": -20, "Cal": 5})]
    assert kinds() == ["chips"]


def test_a_days_rows_are_parted_into_games_by_their_numbers(keeper):
    rows = ["2024-05-02,1,Ana,100", ",,Ben,7", ",2,Ben,101", ",,Ana,8", "2024-05-09,1,Ana,9"]
    bring_in(keeper, sheet("Date,Game,Player,Score", *rows, ",,Cal,102"))
    assert stored() == [
        ("2024-05-02", {"Ana": 100, "Ben": 7}),
        ("2024-05-02", {"Ben": 101, "Ana": 8}),
        ("2024-05-09", {"Ana": 9, "Cal": 102}),
    ]


def test_a_player_called_suma_is_not_taken_for_a_sum(keeper):
    rows = ["2024-05-02,Ana,90", ",Ben,7", ",Suma,102", "2024-05-09,Ana,100", ",Ben,7", ",Suma,107"]
    bring_in(keeper, sheet("Date,Name,Score", *rows))
    assert [totals for _, totals in stored()] == [
        {"Ana": 90, "Ben": 7, "Suma": 102},
        {"Ana": 100, "Ben": 7},
    ]


def test_a_dash_beside_a_stake_is_asked_about_and_drops_nobody(keeper):
    rows = ["2024-05-02,Ana,20,35,15", ",Ben,20,5,-15", ",Cal,20,20,-", ",Dee,,,-"]
    preview = keeper.upload(sheet("Date,Name,In,Out,Net", *rows))
    assert left_out(preview) == ["Row 4, column E (Net): the total is missing."]
    send(keeper, preview, **{"cell-0-4-4": "0"})
    assert stored() == [("2024-05-02", {"Ana": 15, "Ben": -15, "Cal": 0})]


@pytest.mark.parametrize("cell", ["102 (W)", "102 W", "W 102", "102(won)", "1.02E+02"])
def test_a_player_whose_only_total_has_a_mark_is_not_dropped(keeper, cell):
    rows = [f"2025-03-06,90,20,{cell}", "2025-03-13,100,20,"]
    preview = keeper.upload(sheet("Date,Ana,Ben,Cal", *rows))
    assert left_out(preview) == [f"Row 2, column D (Cal): “{cell}” is not a number."]


@pytest.mark.parametrize("cell", ["102 pts", "102pts.", "102 Punkte", "102 points"])
def test_a_total_may_have_its_unit(keeper, cell):
    bring_in(keeper, sheet("Date,Ana,Ben,Cal", f"2025-03-06,90,20,{cell}"))
    assert stored() == [("2025-03-06", {"Ana": 90, "Ben": 20, "Cal": 102})]


@pytest.mark.parametrize("cell", ["won with 102", "Room 2", "8 pm", "2 h"])
def test_a_column_with_figures_among_words_is_named_as_not_used(keeper, cell):
    preview = keeper.upload(sheet("Date,Ana,Ben,Cal", f"2025-03-06,90,20,{cell}"))
    assert preview.all(".unused") == ["These figures are not used: Column D (Cal)."]


@pytest.mark.parametrize(
    "rows",
    [
        ["Date,Name,In,Out", "2025-03-06,Ana,£20,£35", ",Ben,£20,£0", ",Cal,£20,£20"],
        ["Date,Ana,Ben,Cal", "2025-03-06,£15,-£20,£0"],
    ],
)
def test_money_that_does_not_add_up_is_not_taken_for_points(keeper, rows):
    assert left_out(keeper.upload(sheet(*rows))) == [
        "Row 2: what was won and lost must add up to 0, not −£5."
    ]


@pytest.mark.parametrize(
    "rows",
    [
        ["Date,Name,In,Out,Net", "2025-03-06,Ana,£20,£35,15", ",Ben,£20,£5,-15"],
        ["Date,Name,In,Out,Net (£)", "2025-03-06,Ana,20,35,15", ",Ben,20,5,-15"],
        ["Date,Name,Buy-in (£),Cash-out (£)", "2025-03-06,Ana,20,35", ",Ben,20,5"],
        ["Date,Name,In £,Out £", "2025-03-06,Ana,20,35", ",Ben,20,5"],
    ],
)
def test_a_ledgers_currency_is_read_where_it_is_written(keeper, rows):
    bring_in(keeper, sheet(*rows))
    assert in_cents() == [("£", {"Ana": 1500, "Ben": -1500})]


def test_a_fee_beside_points_does_not_make_them_money(keeper):
    bring_in(keeper, sheet("Date,Name,Points,Fee", "2025-03-06,Ana,101,£2", ",Ben,40,£2"))
    assert kinds() == ["points"]


def test_miscounted_chips_are_no_sign_of_a_sheet_of_both_kinds(keeper):
    totals = ["5,-3,-2", "4,-1,-2", "1,-1,0", "102,50,40"]
    rows = [f"2025-03-1{day},{row}" for day, row in enumerate(totals)]
    assert left_out(keeper.upload(sheet("Date,Ana,Ben,Cal", *rows))) == [
        "Row 3: what was won and lost must add up to 0, not 1.",
        "Row 5: what was won and lost must add up to 0, not 192.",
    ]


def test_a_player_who_is_mostly_absent_or_has_a_dollar_sign_is_kept(keeper):
    rows = [f"2024-05-0{day},100,7,abs," for day in range(1, 8)]
    bring_in(keeper, sheet("Date,Ana,Ben,Cal,Dee", *rows, "2024-05-09,9,7,102,$35"))
    assert [totals for _, totals in stored()] == [
        *[{"Ana": 100, "Ben": 7}] * 7,
        {"Ana": 9, "Ben": 7, "Cal": 102, "Dee": 35},
    ]


@pytest.mark.parametrize(
    ("totals", "sign", "cents"),
    [
        ("$20;-$15;-$5", "$", [2000, -1500, -500]),
        ("20,00 €;-19,50 €;-0,50 €", "€", [2000, -1950, -50]),
        ("12.50;-10;-2.5", "", [1250, -1000, -250]),
    ],
)
def test_totals_may_be_money(keeper, totals, sign, cents):
    bring_in(keeper, sheet("Date;Ana;Ben;Cal", f"2024-05-02;{totals}"))
    assert in_cents() == [(sign, dict(zip(["Ana", "Ben", "Cal"], cents, strict=True)))]


def test_past_money_counts_in_the_leaderboard_and_stays_off_the_tab(keeper):
    bring_in(keeper, sheet("Date,Ana,Ben", "2024-05-02,$12.50,-$12.50", "2024-05-09,-$2,$2"))
    ana, ben = keeper.get("/leaderboard/?by=money").all("tbody tr")
    assert ("Ana" in ana, "+$10.50" in ana, "−$10.50" in ben) == (True, True, True), (ana, ben)
    assert not tab.has_tab(Table.objects.get())
    assert "$" not in keeper.get(keeper.table + "tab/").text
    assert audit.faults_of(Table.objects.get()) == []


def test_a_date_written_once_an_evening_is_carried_down(keeper):
    first, second, _ = CLEAN.splitlines()[1:]
    rows = [["Date", "Ana", "Ben", "Cal"], [date(2024, 5, 2), 104, 66, 31]]
    rows += [[date(2024, 5, 16), 90, None, 100], [None, 12, 101, 77]]
    for file in (sheet("Date,Ana,Ben,Cal", first, second, ",12,101,77"), xlsx(Results=rows)):
        bring_in(ClientVisitor(), file)
        assert stored() == GAMES


def test_rows_of_sums_with_no_date_are_not_taken_for_games(keeper):
    rows = ["2023-05-02,100,7,", "2023-05-09,8,101,", ",108,108,"]
    rows += ["2024-05-02,100,1,", "2024-05-09,102,3,", ",202,4,", ",310,112,", ",77,28,Average"]
    preview = keeper.upload(sheet("Date,Ana,Ben,Notes", *rows))
    assert headline(preview) == "4 games will be added and 4 rows can't be read"
    assert all("looks like the sum of the rows above" in why for why in left_out(preview))


def test_a_second_row_of_names_with_no_word_for_date_heads_its_own_totals(keeper):
    bring_in(keeper, f"{CLEAN},Cal,Dee,Ana\n2024-06-06,100,3,4\n".encode())
    assert stored() == [*GAMES, ("2024-06-06", {"Cal": 100, "Dee": 3, "Ana": 4})]


def test_two_tables_side_by_side_stay_apart(keeper):
    rows = ["2024-05-02,100,7,,2024-05-03,8,101", "2024-05-09,9,102,,,,"]
    bring_in(keeper, sheet("Date,Ana,Ben,,Date,Cal,Dee", *rows))
    assert stored() == [
        ("2024-05-02", {"Ana": 100, "Ben": 7}),
        ("2024-05-03", {"Cal": 8, "Dee": 101}),
        ("2024-05-09", {"Ana": 9, "Ben": 102}),
    ]


def weekly(totals, odd):
    days = [date(2024, 1, 4) + timedelta(weeks=week) for week in range(6)]
    return sheet("Date,Ana,Ben", *(f"{d},{odd if d == days[2] else totals}" for d in days))


def test_a_row_of_points_that_adds_up_to_nothing_is_named_and_is_still_points(keeper):
    preview = keeper.upload(weekly("100,7", "4,-4"))
    assert preview.one(".odd").endswith("Row 4.")
    send(keeper, preview)
    assert kinds() == ["points"] * 6


def test_a_row_of_chips_that_is_out_by_one_is_named_and_is_not_points(keeper):
    preview = keeper.upload(weekly("4,-4", "4,-3"))
    assert left_out(preview) == ["Row 4: what was won and lost must add up to 0, not 1."]
    send(keeper, preview)
    assert kinds() == ["chips"] * 5


def test_a_formula_with_no_saved_value_is_named_and_is_not_an_absence(keeper):
    row = '<row r="3"><c r="A3" t="inlineStr"><is><t>2024-05-09</t></is></c><c r="B3"><v>9</v></c>'
    row += '<c r="C3"><v>8</v></c><c r="D3"><f>B3+C3</f></c></row>'
    preview = keeper.upload(
        xlsx_with([["Date", "Ana", "Ben", "Cal"], ["2024-05-02", 1, 2, 3]], row)
    )
    (why,) = left_out(preview)
    assert why.startswith("Row 3, column D (Cal): ")
    send(keeper, preview)
    assert stored() == [("2024-05-02", {"Ana": 1, "Ben": 2, "Cal": 3})]


def test_columns_of_other_figures_are_players_only_if_the_keeper_says_so(keeper):
    preview = keeper.upload(sheet("Wk,Date,Ana,Ben,Hands,Top score", "1,2024-05-02,100,7,9,100"))
    assert preview.one("#new-players") == "Ana and Ben"
    send(keeper, preview, **{preview.attribute("select[aria-label*=Hands]", "name"): "player"})
    assert stored() == [("2024-05-02", {"Ana": 100, "Ben": 7, "Hands": 9})]


def test_names_in_a_central_european_file_are_right_once_its_encoding_is_chosen(keeper):
    preview = keeper.upload("Date;Łukasz;Ondřej\n2024-05-02;100;7\n".encode("cp1250"))
    assert preview.dom.css_first("select[name=encoding] option[value=cp1250]")
    send(keeper, preview, encoding="cp1250")
    assert stored() == [("2024-05-02", {"Łukasz": 100, "Ondřej": 7})]


@pytest.mark.parametrize(
    ("cell", "day"),
    [
        ("mar. 14 mai 2024", "2024-05-14"),
        ("mar. 14/05/2024", "2024-05-14"),
        ("14 mar. 2024", "2024-03-14"),
        ("mar. 12 mar. 2024", "2024-03-12"),
        ("Mar. 14 2024", "2024-03-14"),
    ],
)
def test_mar_is_a_tuesday_or_march_as_its_place_says(keeper, cell, day):
    bring_in(keeper, sheet("Date;Ana;Ben", f"{cell};100;7"))
    assert stored() == [(day, {"Ana": 100, "Ben": 7})]


def comes_back_from_its_results(keeper):
    file, here, there = results_csv(keeper), list(results_of(Table.objects.get())), ClientVisitor()
    assert headline(keeper.upload(file)) == "Nothing to add"
    bring_in(there, file)
    assert Table.objects.count() == 2
    return list(results_of(Table.objects.latest("pk"))) == here


def test_a_game_that_thirteen_came_and_went_in_comes_back_from_the_results(keeper):
    totals = {f"Player {letter}": total for total, letter in enumerate("ABCDEFGHIJKLM", 90)}
    add(keeper, **totals)
    assert comes_back_from_its_results(keeper)
    assert stored() == [("2025-03-06", totals)]
    assert (Player.objects.count(), audit.faults_of(Table.objects.latest("pk"))) == (26, [])


@pytest.mark.parametrize("beside_points", [False, True])
def test_a_draw_in_chips_comes_back_from_the_results_as_chips(keeper, beside_points):
    add(keeper, "2025-03-06", "chips", Ana=0, Ben=0)
    if beside_points:
        add(keeper, "2025-03-13", Ana=0, Ben=0)
    assert comes_back_from_its_results(keeper)
    assert kinds() == ["chips", *["points"] * beside_points]


@pytest.mark.parametrize("sign", ["£", ""])
def test_money_beside_points_and_chips_comes_back_from_the_results(keeper, sign):
    add(keeper, "2025-03-06", "money", Ana="12.50", Ben="-12.50")
    Game.objects.update(sign=sign)
    add(keeper, "2025-03-13", "chips", Ana=3, Ben=-3)
    add(keeper, "2025-03-20", Ana=100, Ben=7)
    assert comes_back_from_its_results(keeper)
