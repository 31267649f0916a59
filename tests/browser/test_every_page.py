"""What must hold on every page: accessibility, and fitting the screen."""

from pprint import pformat

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.rounds import ANA_16, out
from tests.support.visitors import HttpVisitor

TWELVE = ", ".join(f"{letter}{'w' * 39}" for letter in "ABCDEFGHIJKL")
PAST = {"date": "2026-03-06", "currency": "points", "total-1": 102, "total-2": 71}
WCAG_AND_MORE = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# The dark theme changes nothing but colours.
AXE_RULES = {"light": WCAG_AND_MORE, "dark": ["color-contrast", "link-in-text-block"]}
VIOLATIONS = """async ([within, runOnly]) => {
  // Higher up, axe takes a link that is passing under the bottom bar for a small one.
  scrollTo(0, document.body.scrollHeight);
  const options = {runOnly, resultTypes: ["violations"], reporter: "no-passes", selectors: false};
  const {violations} = await axe.run(within ?? document, options);
  return violations.map(({id, nodes}) => [id, nodes.slice(0, 3).map(n => n.html.slice(0, 120))]);
}"""
# Width, height, and the text's size in per cent.
SCREENS = [(320, 568, 100), (390, 844, 200), (844, 390, 100), (768, 1024, 100), (1440, 900, 100)]

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, select, input")]
  .filter(e => e.checkVisibility({visibilityProperty: true}))
  .filter(e => !e.matches(".blank, p:not(.buttons) > a"))
  .map(e => [e.outerHTML.slice(0, 80), (e.closest("label") ?? e).getBoundingClientRect()])
  .filter(([, box]) => box.width < 43.5 || box.height < 43.5)
  .map(([html]) => html)"""
SMALL_TARGETS_AND_WIDTH = f"""(size) => {{
  document.documentElement.style.fontSize = size;
  return [({SMALL_TARGETS})().slice(0, 3), document.documentElement.scrollWidth];
}}"""
OF_A_GAME = (
    "rounds/2/ undo/ adjust/ rules/ rules/change/ more/ log/ end/ players/ chips/ sheet/ summary/"
)
OF_A_SESSION = (
    "summary/?sheets finish/ settle/ settle/pay/?in_money=on&sign=$ share/ share/?show=warning"
)
OF_NO_TABLE = (
    "/games/ /games/past/ /leaderboard/ /tables/ /import/ /how-to-play/ /language/ /nowhere/ "
    "/leaderboard/?by=money /leaderboard/records/ /leaderboard/champions/"
)
PANELS = ("players", "rules", "end", "another", "tonight")
# Opened and filled in, since a preview has no address of its own.
PREVIEW = "/import/?preview"
CELLS = f"Date,Ana,{'W' * 40},Notes\n02/05/2024,104,66,Late\n03/05/2024,1O4,66,"


def table_of(server, players, points_round):
    """A game, and the address of every kind of page at its table."""
    keeper = HttpVisitor(server.port)
    first, second, *_ = players.split(", ")
    past = keeper.post(
        "/games/past/",
        keeper.get("/games/past/").hidden() | PAST | {"name-1": first, "name-2": second},
    )
    assert past.status == 302, past.all(".error")
    over = keeper.start(players, target=5).play(points_round)
    points = keeper.start(players).play(points_round)
    foster = keeper.start(players, "foster", chip_value="$1").play(out(2, comet="none"))
    chips = keeper.start(players, "chips", stack=20, chip_value="$1").play(out(1), out(2))
    chips.do("rounds/1/strike/", on="rounds/1/")
    chips.do("adjust/", {"payer": 1, "seat": 2, "amount": 1, "note": "A side bet " * 18})
    chips.seats("sit-out", seat=3)
    settle = keeper.get(chips.session + "settle/")
    keeper.submit(settle, settle.attribute("form.mark", "action"))
    player = keeper.get("/leaderboard/").attribute("main a[href^='/players/']", "href")
    return chips, [
        *(game.url for game in (over, points)),
        *(game.url + "?here" for game in (points, foster, chips)),
        *(chips.url + page for page in OF_A_GAME.split()),
        *(chips.session + page for page in OF_A_SESSION.split()),
        *OF_NO_TABLE.split(),
        *("/", "/games/new/", PREVIEW, points.url + "adjust/", player, past.headers["Location"]),
        *(keeper.table + page for page in ("", "seasons/", "tab/payments/")),
        chips.links[0],
    ]


def visit(phone, url):
    """With everything unfolded but the menu, which would cover the rest."""
    phone.open(url)
    if url == PREVIEW:
        phone.page.locator("#pasted").evaluate("(field, cells) => (field.value = cells)", CELLS)
        phone.page.locator("form:has(#pasted) .main").click()
        phone.page.locator(".left-out").wait_for()
    phone.page.evaluate(
        "document.querySelectorAll('main details:not(.more)').forEach(d => d.open = true)"
    )


def unfold(phone, panel):
    phone.page.evaluate("panel => { location.hash = panel }", panel)
    dialog = phone.page.locator(f"dialog[open][data-name={panel}]")
    dialog.evaluate("e => e.querySelectorAll('details').forEach(d => d.open = true)")
    return dialog


class Axe:
    """Looks at what a phone shows, in both themes. Make it before the phone opens a page."""

    def __init__(self, phone):
        self.page, self.found = phone.page, {}
        self.page.add_init_script(AXE_SCRIPT)

    def check(self, name, within=None):
        for theme, rules in AXE_RULES.items():
            self.page.emulate_media(color_scheme=theme)
            for rule, nodes in self.page.evaluate(VIOLATIONS, [within, rules]):
                self.found[name, theme, rule] = nodes


@pytest.fixture
def phone(new_phone):
    return new_phone(reduced_motion="reduce")


@pytest.fixture
def axe(phone):
    return Axe(phone)


@pytest.fixture(scope="module")
def table(server):
    return table_of(server, "Ana, Ben, Cal, Dee", ANA_16)


def test_axe_finds_a_missing_label_and_text_that_only_the_dark_theme_hides(phone, axe):
    phone.open("/how-to-play/")
    phone.page.locator("main").evaluate("""(main) => {
      main.innerHTML = "<p>In black</p><input>";
      main.firstChild.style.color = "black";
    }""")
    axe.check("spoiled")
    assert {("spoiled", "light", "label"), ("spoiled", "dark", "color-contrast")} <= set(axe.found)
    assert ("spoiled", "light", "color-contrast") not in axe.found


def test_axe_finds_nothing_on_a_keepers_pages(phone, axe, table):
    game, urls = table
    phone.keeps_the_tables_of(game.keeper)
    for url in urls:
        visit(phone, url)
        axe.check(url)
    assert axe.found == {}, pformat(axe.found)


def test_axe_finds_nothing_on_a_strangers_or_a_members_pages(phone, axe, table):
    game, urls = table
    player = next(url for url in urls if url.startswith("/players/"))
    summary, settle = game.url + "summary/", game.session + "settle/"
    for url in ("/", game.link("members"), "/games/", "/leaderboard/", player, summary, settle):
        visit(phone, url)
        axe.check(url)
    assert axe.found == {}, pformat(axe.found)


def test_axe_finds_nothing_in_refusals_panels_or_the_question(phone, axe, server):
    game, urls = table_of(server, "Ana, Ben, Cal, Dee", ANA_16)
    check = axe.check
    phone.keeps_the_tables_of(game.keeper)
    phone.open(urls[2])
    phone.tap("Ana went out", "Ben, cards left: 1", "Ben, kings held: 1", "Ben held the Comet")
    phone.press("Save round")
    phone.sees("body", "Ben can't hold")
    check("a refused round")
    phone.page.locator("#menu summary").tap()
    check("the menu", within="#menu")
    phone.open(game.url + "?here")
    phone.wait_until_kept()
    phone.context.set_offline(True)
    phone.out("Ana")
    check("a round that waits")
    for panel in ("Undo", "Big scores", "No signal · 1 waiting"):
        phone.press(panel)
        check(panel, within="dialog[open]")
        phone.page.keyboard.press("Escape")
    for panel in PANELS:
        unfold(phone, panel).evaluate("e => e.scrollTo(0, e.scrollHeight)")
        check(panel, within="dialog[open]")
    phone.page.keyboard.press("Escape")
    game.play(out(2))
    phone.context.set_offline(False)
    expect(phone.control("Keep theirs")).to_be_enabled()
    check("the question", within="dialog[open]")
    phone.press("Keep theirs")
    phone.has_sent_all()
    phone.open("/games/new/")
    phone.page.locator("#names").fill("Ana")
    phone.press("Start game")
    phone.sees(".error", "in the list twice")
    check("a refused form")
    assert axe.found == {}, pformat(axe.found)


def test_with_12_long_names_nothing_scrolls_sideways_and_targets_are_44_px(new_phone, server):
    one_card_each = {f"cards_left-{seat}": 1 for seat in range(2, 13)}
    game, urls = table_of(server, TWELVE, out(1, comet="none", **one_card_each))
    phone, found = new_phone(game, is_mobile=False), {}
    page = phone.page
    for url in [*urls, game.keeper.start("Ana, Ben").url]:
        visit(phone, url)
        for width, height, text in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            faults, needed = page.evaluate(SMALL_TARGETS_AND_WIDTH, f"{text}%")
            if (too_wide := needed - width) > 0:
                faults.append(f"{too_wide} px too wide")
            if faults:
                found[url, width] = faults
    assert found == {}, pformat(found)
