"""A club's secretary brings in their spreadsheet, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import Axe
from tests.support.server import wait_until
from tests.support.spreadsheets import xlsx

EITHER_WAY = "Date,Ana,Ben,Cal\n02/05/2024,104,66,31\n09/05/2024,90,,100\n"
SLIPS = """Wk;Date;Ana;Ben;Cal;Dee;Hands;Łukasz
1;16.05.2024;1O4;66;31;;9;12
2;23.05.2024;90;7O;100;;8;13
3;30.05.2024;12;101;77;40;7;14
"""


def upload(phone, sheet, encoding="utf-8"):
    content = sheet if isinstance(sheet, bytes) else sheet.encode(encoding)
    phone.open("/import/")
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": content}
    phone.page.locator("#file").set_input_files(file)
    phone.press(phone.page.locator(".into .main").inner_text())
    phone.sees("h1", "Check the import")


def redraw(phone):
    if phone.has_scripts:
        expect(phone.page.locator(".htmx-request")).to_have_count(0)
    else:
        phone.press("Preview again")


def import_them(phone, report):
    phone.press("Import")
    phone.sees(".notice", report)


def field(phone, label):
    return phone.page.get_by_label(label)


def test_a_clean_sheet_is_one_upload_and_one_tap(new_phone):
    phone = new_phone()
    upload(phone, EITHER_WAY.replace("09/05", "16/05"))
    expect(phone.page.get_by_role("radio")).to_have_count(0)
    expect(phone.control("Import")).to_be_in_viewport()
    import_them(phone, "Imported 2 games.")


def test_a_sheet_imported_with_day_and_month_swapped_is_undone_and_imported_rightly(new_phone):
    phone = new_phone()
    upload(phone, EITHER_WAY)
    phone.press("Import")
    phone.sees(".asked .error", "Choose one.")
    field(phone, "The month: 5 February 2024").check()
    phone.sees(".results li", "5 Feb 2024")
    import_them(phone, "Imported 2 games.")
    phone.press("See the history")
    phone.sees("main", "5 Sep")
    phone.menu("Table and data")
    phone.sees(".imports", "2 games added")
    phone.press("Undo")
    phone.sees(".notice", "The import of “club.csv” is undone.")
    upload(phone, EITHER_WAY)
    field(phone, "The day: 2 May 2024").check()
    phone.sees(".results li", "2 May 2024")
    phone.sees("#new-players", "Ana, Ben and Cal")
    import_them(phone, "Imported 2 games.")
    phone.press("See the history")
    phone.sees("main", "9 May")
    expect(phone.page.locator("main")).not_to_contain_text("5 Sep")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_each_choice_redraws_the_games_and_the_file_is_sent_once(new_phone, has_scripts):
    phone = new_phone(java_script_enabled=has_scripts)
    upload(phone, SLIPS, "cp1250")
    sent = []
    phone.page.on("request", lambda request: sent.append(request.post_data or ""))
    phone.sees("#verdict", "1 game will be added and 2 rows can't be read")
    field(phone, "If names have odd letters").select_option(label="Central European")
    redraw(phone)
    phone.sees("#new-players", "Łukasz")
    phone.page.get_by_role("combobox", name="Column F").select_option(label="Not used")
    field(phone, "Row 2, column C").fill("104")
    field(phone, "Row 3, column D").fill("70")
    field(phone, "Row 3, column D").blur()
    redraw(phone)
    phone.page.locator("#who summary").tap()
    phone.page.get_by_placeholder("Cal").fill("Callum")
    field(phone, "Played for").focus()
    field(phone, "Played for").select_option(label="Chips")
    redraw(phone)
    phone.sees("#verdict", "3 rows can't be read")
    phone.sees(".left-out", "must add up to 0, not 213")
    field(phone, "Played for").select_option(label="Points")
    redraw(phone)
    phone.sees("#verdict", "3 games will be added")
    phone.sees("#new-players", "Ana, Ben, Callum and Łukasz")
    import_them(phone, "Imported 3 games.")
    assert not any("30.05.2024" in body for body in sent)


def test_one_season_of_a_workbook_can_be_chosen(new_phone):
    phone, names = new_phone(), ["Date", "Ana", "Ben"]
    upload(
        phone, xlsx(Spring=[names, ["2024-05-16", 100, 7]], Winter=[names, ["2024-12-19", 9, 101]])
    )
    phone.sees("#verdict", "2 games will be added")
    field(phone, "Which sheet").select_option(label="Winter")
    expect(phone.page.locator(".results li")).to_have_text(["Thu 19 Dec 2024 Ben 101, Ana 9"])
    import_them(phone, "Imported 1 game.")


def test_a_slow_redraw_takes_away_neither_the_focus_nor_what_is_being_typed(new_phone):
    phone, held = new_phone(), []
    upload(phone, SLIPS)
    page, first, second = phone.page, "Row 2, column C", "Row 3, column D"
    page.route("**/import/preview/", lambda route: held.append(route), times=1)
    page.evaluate("""() => {
      window.answers = 0;
      addEventListener("htmx:afterRequest", () => answers++);
    }""")
    field(phone, first).fill("104")
    with page.expect_request("**/import/preview/"):
        field(phone, second).fill("7")
    wait_until(lambda: page.evaluate("answers") == 0 and held)
    held[0].continue_()
    wait_until(lambda: page.evaluate("answers"))
    page.keyboard.type("0")
    expect(field(phone, second)).to_have_value("70")
    page.keyboard.press("Enter")
    phone.sees("#verdict", "3 games will be added")
    phone.sees("#say", "3 games will be added")
    expect(field(phone, second)).to_be_focused()
    expect(field(phone, second)).to_be_in_viewport()
    expect(field(phone, first)).to_have_value("104")


@pytest.mark.parametrize(
    ("start", "end", "typed"), [(0, 3, "104"), (0, 2, "10"), (1, 2, "0")], ids=str
)
def test_what_was_selected_before_a_redraw_is_typed_over(new_phone, start, end, typed):
    phone, held = new_phone(), []
    upload(phone, SLIPS)
    page, cell = phone.page, field(phone, "Row 2, column C")
    page.route("**/import/preview/", lambda route: held.append(route), times=1)
    page.get_by_role("combobox", name="Column F").select_option(label="Not used")
    cell.focus()
    cell.evaluate("(box, range) => box.setSelectionRange(...range)", [start, end])
    wait_until(lambda: page.locator(".htmx-request").count() and held)
    held[0].continue_()
    redraw(phone)
    page.keyboard.type(typed)
    expect(cell).to_have_value("104")


def test_a_redraw_keeps_the_grid_and_the_folds_where_they_were(new_phone):
    phone = new_phone()
    upload(phone, SLIPS)
    phone.page.locator("#another-way summary").tap()
    hands = phone.page.get_by_role("combobox", name="Column G")
    hands.focus()
    before = hands.bounding_box()
    hands.select_option(label="A player")
    phone.sees("#new-players", "Hands")
    expect(hands).to_be_focused()
    after = hands.bounding_box()
    assert (after["x"], after["y"]) == pytest.approx((before["x"], before["y"]), abs=12)
    expect(field(phone, "The number of the row with the headings")).to_be_visible()


def test_axe_finds_nothing_in_a_ledgers_preview_or_in_the_list_of_imports(new_phone):
    phone = new_phone(reduced_motion="reduce")
    axe = Axe(phone)

    def check(name):
        phone.page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
        axe.check(name)

    ledger = "Date;Name;Net\n02/05/2024;Zoë;5 €\n;Ben;-5 €\n09/05/2024;Zoë;1O €\n;Ben;-10 €\n"
    upload(phone, ledger, "cp1252")
    check("the preview")
    field(phone, "The day: 2 May 2024").check()
    import_them(phone, "Imported 1 game.")
    check("the imports")
    assert axe.found == {}


def test_back_from_a_finished_import_is_a_page_of_ours(new_phone):
    phone = new_phone()
    upload(phone, EITHER_WAY.replace("09/05", "16/05"))
    import_them(phone, "Imported 2 games.")
    phone.press("See the history")
    for _ in range(2):
        phone.page.go_back()
        expect(phone.page.locator("h1")).to_have_text("Import")
