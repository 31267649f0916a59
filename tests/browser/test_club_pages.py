"""The leaderboard's and History's choices, which htmx carries, and the leaderboard on paper."""

from playwright.sync_api import expect

from tests.browser.test_on_paper import PAPERS
from tests.support.spreadsheets import bring_in


def club_of(keeper, names, days):
    """The first player wins every game but the last, which the second wins by a mile."""
    others = [*range(len(names) - 2)]
    rows = [[f"2024-05-{day:02}", 100, 50, *others] for day in range(1, days)]
    rows = [["Date", *names], *rows, [f"2024-05-{days}", 0, 900, *others]]
    bring_in(keeper, "\n".join(",".join(map(str, row)) for row in rows).encode())
    return keeper.start(", ".join(names[:2]))


def test_choices_load_no_page_and_back_reload_and_the_address_agree(new_phone, keeper):
    phone = new_phone(club_of(keeper, ["Ana", "Ben"], 10))
    page = phone.page
    phone.open("/leaderboard/")
    page.evaluate("window.isSamePage = true")
    page.get_by_label("Points").tap()
    phone.sees(".leader", "Ben is top")
    page.get_by_label("Season").select_option("All time")
    page.wait_for_url("**season=all&by=points")
    assert page.evaluate("window.isSamePage")
    page.go_back()
    page.wait_for_function("!window.isSamePage")
    expect(page.get_by_label("Season")).to_have_value("2024")
    phone.sees(".leader", "Ben is top")
    page.go_back()
    phone.sees(".leader", "Ana is champion")
    expect(page.get_by_label("Games won")).to_be_checked()

    phone.open("/games/")
    page.evaluate("window.isSamePage = true")
    page.get_by_text("Find a game").tap()
    page.get_by_label("To", exact=True).fill("2024-05-09")
    phone.press("Show")
    phone.sees("main h2", "9 May 2024")
    phone.press("Older")
    phone.sees("main h2", "1 May 2024")
    assert page.evaluate("window.isSamePage")
    page.reload()
    expect(page.locator("main h2")).to_have_count(1)
    expect(page.get_by_label("To", exact=True)).to_have_value("2024-05-09")


def test_the_leaderboard_prints_in_black_on_one_titled_page(new_phone, keeper):
    names = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]
    phone = new_phone(club_of(keeper, names, 10), color_scheme="dark")
    phone.open("/leaderboard/")
    for paper in PAPERS:
        (page,) = phone.printed(paper)
        assert "Our table Leaderboard · Season 2024" in page
        assert "Player L" in page
        assert phone.smallest_print >= 8
    phone.page.emulate_media(media="print")
    expect(phone.page.locator(".leader b")).to_have_css("color", "rgb(0, 0, 0)")


def test_a_second_choice_replaces_a_slow_first_and_only_a_failure_is_reported(new_phone, keeper):
    phone, held = new_phone(club_of(keeper, ["Ana", "Ben"], 10)), []
    page = phone.page
    phone.open("/leaderboard/")
    page.route("**season=2024&by=points", lambda route: held.append(route))
    with page.expect_request("**season=2024&by=points"):
        page.get_by_label("Points").tap()
    page.get_by_label("Season").select_option("All time")
    phone.sees(".leader", "Ben is top")
    expect(page.locator("dialog")).to_have_count(0)
    phone.context.set_offline(True)
    page.get_by_label("Games won").tap()
    expect(page.locator("dialog[open]")).to_be_visible()
