"""Three seasons of a club, kept as secretaries keep them, and saved in every way."""

import csv
import io
import random
from datetime import date, timedelta
from itertools import groupby

import openpyxl
import pytest
from odf import opendocument, table, text

from scoring.models import Table
from scoring.reading.past import results_of
from tests.support.spreadsheets import send

# Dee joins in the second season, and Ben has left by the third.
MEMBERS = {
    2022: ["Zoë", "Ben", "José"],
    2023: ["Zoë", "Ben", "José", "Dee"],
    2024: ["Dee", "Zoë", "José", "Mary Ann", "May"],
}


def played(for_money):
    """Each game's day, and its totals: points, or cents that add up to 0."""
    chance, games = random.Random(7), []
    for year, members in MEMBERS.items():
        for evening in range(5):
            day = date(year, 1, 6) + timedelta(weeks=5 * evening + 1)
            present = [name for name in members if name != members[evening % 3] or evening < 2]
            for _ in range(1 + evening % 2):
                if for_money:
                    totals = [chance.randrange(-400, 400, 25) for _ in present[1:]]
                    totals.append(-sum(totals))
                else:
                    totals = [chance.randrange(100, 120), *chance.sample(range(99), len(present))]
                games.append((day, dict(zip(present, totals, strict=False))))
    return games


POINTS, MONEY = played(for_money=False), played(for_money=True)


def evenings(games, year):
    """With each game's number in its evening."""
    for day, of_a_day in groupby((one for one in games if one[0].year == year), lambda one: one[0]):
        for number, (_, totals) in enumerate(of_a_day, 1):
            yield day, number, totals


def a_row_a_game(year, absent=None, dates_once=True, sums="Total"):
    members = MEMBERS[year]
    rows = [["Wk", "Date", *members, "Top score", "Winner", "Notes"]]
    for week, (day, number, totals) in enumerate(evenings(POINTS, year), 1):
        written = None if dates_once and number > 1 else day
        cells = [totals.get(name, absent) for name in members]
        note = "At Ben's, 2 tables; late" if week == 2 else None
        rows.append(
            [week, written, *cells, max(totals.values()), max(totals, key=totals.get), note]
        )
        rows += [[None, day + timedelta(7), *[None] * (len(members) + 2), "Snow"]] * (week == 1)
    season = [totals for _, _, totals in evenings(POINTS, year)]
    return [*rows, [None, sums, *(sum(one.get(name, 0) for one in season) for name in members)]]


def a_row_a_player(year, columns=("In", "Out"), dates_once=True, sums="Total"):
    rows = [["Date", "Game", "Player", *columns, "Notes"]]
    for day, number, totals in evenings(MONEY, year):
        for seat, (name, cents) in enumerate(totals.items()):
            amounts = {"In": 20.0, "Out": 20 + cents / 100, "Net": cents / 100}
            when = [day if number == 1 and not seat else None, None if seat else number]
            when = when if dates_once else [day, number]
            note = "paid by transfer" if cents < -300 else None
            rows.append([*when, name, *(amounts[column] for column in columns), note])
    paid = 20.0 * (len(rows) - 1)
    return [*rows, [sums, None, None, *(0.0 if column == "Net" else paid for column in columns)]]


def seasons(shape, above=(), below=(), **habits):
    return {f"Season {year}": [*above, *shape(year, **habits), *below] for year in MEMBERS}


def xlsx(sheets):
    """A date that is written once is merged with the cells under it."""
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Subscriptions are due in January"])
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in [cell for row in sheet for cell in row if isinstance(cell.value, date)]:
            if (below := cell.offset(row=1)).value is None:
                sheet.merge_cells(f"{cell.coordinate}:{below.coordinate}")
    workbook.save(saved)
    return saved.getvalue()


def ods(sheets):
    document, saved = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    for name, rows in sheets.items():
        document.spreadsheet.addElement(sheet := table.Table(name=name))
        for values in rows:
            sheet.addElement(row := table.TableRow())
            for value in values or [None]:
                row.addElement(ods_cell(value))
    document.write(saved)
    return saved.getvalue()


def ods_cell(value):
    if isinstance(value, date):
        return table.TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, float):
        return table.TableCell(valuetype="currency", currency="EUR", value=value)
    if isinstance(value, int):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string") if value else table.TableCell()
    if value:
        cell.addElement(text.P(text=value))
    return cell


def as_text(sheets, separator=",", encoding="utf-8", dates="%Y-%m-%d", money="{:.2f}".format):
    """The seasons are one under another."""

    def written(value):
        if isinstance(value, date):
            return value.strftime(dates)
        return money(value) if isinstance(value, float) else value

    saved = io.StringIO()
    for rows in sheets.values():
        csv.writer(saved, delimiter=separator).writerows(map(written, row) for row in [*rows, []])
    return saved.getvalue().encode(encoding)


def euros(amount):
    return f"{amount:.2f}\N{NO-BREAK SPACE}€".replace(".", ",")


def dollars(amount):
    return f"(${-amount:.2f})" if amount < 0 else f"${amount:.2f}"


def stored():
    return [
        (game.day, {name: n * (game.stakes.chip_cents or 1) for name, n in game.totals.items()})
        for game in results_of(Table.objects.get())
    ]


def imports_in_one_tap(keeper, content):
    preview = keeper.upload(content)
    assert preview.all(".left-out li p") == []
    assert preview.one("#verdict") == "21 games will be added"
    send(keeper, preview)
    return stored()


SHAPES = {"a row a game": (a_row_a_game, POINTS), "a row a player": (a_row_a_player, MONEY)}
TITLE = [["Thursday Commit Club"], ["Kept by Zoë", None, "Updated", date(2025, 1, 2)], []]
SAVED = {
    "xlsx": xlsx,
    "ods": ods,
    "CSV": as_text,
    "German Excel": lambda sheets: as_text(sheets, ";", "cp1252", "%d.%m.%Y", euros),
    "American Excel": lambda sheets: as_text(sheets, ",", "utf-8-sig", "%m/%d/%y", dollars),
    "Unicode text": lambda sheets: as_text(sheets, "\t", "utf-16", "%A, %d %B %Y"),
    "bars": lambda sheets: as_text(sheets, "|", "utf-8", "%d-%b-%y", "£{:g}".format),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("kind", SHAPES)
def test_three_seasons_give_the_same_games_however_they_were_saved(keeper, kind, way):
    shape, games = SHAPES[kind]
    assert imports_in_one_tap(keeper, SAVED[way](seasons(shape, above=TITLE))) == games


HABITS = {
    "every date written": {"dates_once": False},
    "a title of two cells": {"above": [["Commit club", "Winter season"]]},
    "a title with a year": {"above": [["Season", 2023], []]},
    "a title with a date": {"above": [["Date", date(2025, 1, 2)], []]},
    "notes below": {"below": [[], ["Notes"], ["Ben owes for the cards"], [None, "Ask Dee"]]},
    "sums with a colon": {"sums": "TOTALS:"},
    "sums in more words": {"sums": "Season total"},
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("kind", SHAPES)
def test_a_secretarys_habits_change_no_game(keeper, kind, habit):
    shape, games = SHAPES[kind]
    assert imports_in_one_tap(keeper, as_text(seasons(shape, **HABITS[habit]))) == games


@pytest.mark.parametrize("absent", ["-", "abs", "X"])
def test_someone_marked_as_away_is_in_no_game_of_that_evening(keeper, absent):
    assert imports_in_one_tap(keeper, as_text(seasons(a_row_a_game, absent=absent))) == POINTS


@pytest.mark.parametrize("columns", [["Net"], ["In", "Out", "Net"]])
def test_a_ledger_may_give_what_each_player_won(keeper, columns):
    assert imports_in_one_tap(keeper, as_text(seasons(a_row_a_player, columns=columns))) == MONEY


@pytest.mark.parametrize("kind", SHAPES)
def test_empty_rows_and_an_empty_margin_change_no_game(keeper, kind):
    shape, games = SHAPES[kind]
    spaced = {
        name: [line for row in rows for line in ([None, *row], [None] * 9)]
        for name, rows in seasons(shape).items()
    }
    assert imports_in_one_tap(keeper, as_text(spaced)) == games


@pytest.mark.parametrize("kind", SHAPES)
def test_dates_with_no_year_are_named_as_the_cause(keeper, kind):
    preview = keeper.upload(as_text(seasons(SHAPES[kind][0]), dates="%d %b"))
    cause = "“13 Jan” is not a date with a day, month and year."
    assert cause in preview.all(".left-out li p")[0]
    assert preview.all("button.main") == []


def test_figures_typed_at_full_width_are_figures(keeper):
    wide = {ord(plain): ord(plain) + 0xFEE0 for plain in "0123456789-."}
    ledger = seasons(a_row_a_player, columns=["Net"])
    saved = as_text(ledger, encoding="utf-16", money=lambda n: f"{n:.2f}".translate(wide))
    assert imports_in_one_tap(keeper, saved) == MONEY


def test_a_player_with_no_total_after_an_empty_row_is_not_taken_for_a_note(keeper):
    sheet = "Date,Name,Score\n2024-05-16,Ana,100\n,Cal,7\n2024-05-23,Ana,100\n,Ben,60\n\n,Cal,\n"
    problems = keeper.upload(sheet.encode()).all(".left-out li p")
    assert problems == ["Row 7, column C (Score): the total is missing."]


@pytest.mark.parametrize(
    ("headings", "ana", "ben"),
    [
        ("Member,Paid in,Taken out", "20,35", "20,5"),
        ("Name,Buy-in,Cash-out", "20,35", "20,5"),
        ("Name,Stake,Left with", "20,35", "20,5"),
        ("Name,Won,Lost", "15,0", "0,15"),
    ],
)
def test_what_a_player_paid_in_is_taken_from_what_they_took_out(keeper, headings, ana, ben):
    sheet = f"Date,{headings}\n2024-05-16,Ana,{ana}\n2024-05-16,Ben,{ben}\n"
    send(keeper, keeper.upload(sheet.encode("utf-8-sig")))
    assert stored() == [(date(2024, 5, 16), {"Ana": 15, "Ben": -15})]


@pytest.mark.parametrize(
    ("between", "second"),
    [(",cancelled,snow,", "Ben 100, Cal 30, Ana 10"), (",,Dee,Eve", "Dee 100, Eve 30, Ana 10")],
)
def test_words_between_two_games_cost_nobody_their_total(keeper, between, second):
    sheet = f"Date,Ana,Ben,Cal\n2024-05-16,100,20,30\n{between}\n2024-05-30,10,100,30\n"
    assert keeper.upload(sheet.encode()).all(".results li span")[1] == second


def test_names_side_by_side_are_refused_and_not_read_in_half(keeper):
    sheet = "Date,Name,Score,Name,Score\n2024-05-16,Ana,100,Ben,20\n2024-05-16,Cal,9,Dee,30\n"
    preview = keeper.upload(sheet.encode())
    assert preview.one("#verdict") == "Only one column can hold the players' names."
    assert preview.all("button.main") == []


def test_another_encoding_mends_the_names_and_the_cells_that_could_not_be_read(keeper):
    sheet = "Date;Łukasz;Ondřej\n2024-05-16;5 zł;-5 zł\n2024-05-23;7;-7\n"
    preview = keeper.upload(sheet.encode("cp1250"))
    boxes = {
        box.attributes["name"]: box.attributes["value"]
        for box in preview.dom.css(".cell [name^=cell]")
    }
    assert len(boxes) == 2
    again = keeper.submit(preview, "/import/preview/", boxes | {"encoding": "cp1250"})
    assert again.one("#verdict") == "2 games will be added"
    assert again.one("#new-players") == "Łukasz and Ondřej"
