"""A phone's own words: with no signal, after a change of language, and on a narrow screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import SECURE, Phone, winners
from tests.browser.test_every_page import PANELS, SMALL_TARGETS, table_of, unfold
from tests.pages.test_marked import PLAYERS, words_in
from tests.support import chromium, made_up_language
from tests.support.rounds import ANA_16, out
from tests.support.server import ROOT, Server, head_start, wait_until
from tests.support.visitors import HttpVisitor
from tools import catalogues

NARROW = {"width": 320, "height": 568}
KEPT_LANGUAGES = """async () => {
  const kept = await (await caches.open("commit")).matchAll();
  return kept.flatMap((answer) => answer.headers.get("Content-Language") ?? []);
}"""
NOTE_ALL_TEXT = """() => {
  window.texts = new Set();
  new MutationObserver(() => {
    for (const e of document.body.querySelectorAll("*")) {
      if (e.matches("script")) continue;
      texts.add(e.getAttribute("aria-label") ?? "");
      for (const node of e.childNodes) if (node.data) texts.add(node.data);
    }
  }).observe(document.body, {subtree: true, childList: true, characterData: true});
}"""
# Text that is cut off, leaves its box, or is broken inside a word.
SPOILED = """(selector) => [...document.querySelectorAll(selector)]
  .filter((e) => e.checkVisibility({visibilityProperty: true}))
  .filter((e) => {
    e.style.overflowWrap = "normal";
    const {left, right} = e.getBoundingClientRect();
    return e.scrollWidth > e.clientWidth + 1 || left < 0 || right > innerWidth;
  }).map((e) => e.textContent.trim())"""
LABELS = (
    ".titles, #undo, .columns span, .over-played, .last a, .card i, .side .is-out, .role, "
    "#status > *, #clear, #save, #keep-here"
)


def touch(phone, *selectors):
    """By selector, where `Phone` goes by English labels."""
    for selector in selectors:
        phone.page.locator(selector).last.tap()


def key(name, value):
    return f"[name='{name}'][value='{value}']"


def choose(phone, language):
    phone.open("/language/")
    with phone.page.expect_navigation():
        touch(phone, f"button[lang={language}]")


def test_two_phones_with_no_signal_each_speak_their_own(new_phone, keeper):
    game = keeper.start(preset="chips", chip_value="500 €")
    phones = {language: new_phone(game, locale=language) for language in ("de-DE", "en-GB")}
    for phone in phones.values():
        phone.context.set_offline(True)
        touch(phone, key("winner", 1), "#save")
    german, english = phones.values()
    german.sees("#signal", "Kein Netz · 1 ")
    german.sees("#player-1", "+1.500 €")
    english.sees("#signal", "No signal · 1 waiting")
    english.sees("#player-1", "+€1,500")
    touch(german, key("winner", 2), "#save")
    german.sees("#signal", "Kein Netz · 2 ")


def test_a_change_of_language_reaches_an_open_tab_and_the_round_that_waits(phone, game):
    phone.context.set_offline(True)
    phone.out("Ana")
    phone.tap("Ben went out")
    game.play(out(3))
    phone.context.set_offline(False)
    table = phone.page
    phone.new_tab()
    choose(phone, "de")
    phone.page.close()
    phone.page = table
    phone.sees("h1", "Runde 2")
    phone.sees("#deal", "Karten")
    expect(phone.page.locator(key("winner", 2))).to_be_checked()
    phone.sees("#not-sent li", "Runde 1 Ana +3, Ben −1, Cal −1, Dee −1")
    phone.sees(".mine", "Runde 1")
    touch(phone, key("answer", "mine"))
    assert winners(game, phone) == ["Ana"]


def test_the_pages_that_are_kept_for_no_signal_follow_a_choice(new_phone, game, server):
    phone = new_phone(game, host=SECURE)
    phone.wait_until_kept()
    assert phone.page.evaluate(KEPT_LANGUAGES) == ["en", "en"]
    choose(phone, "de")
    wait_until(lambda: phone.page.evaluate(KEPT_LANGUAGES) == ["de", "de"], step=0.1)
    server.kill()
    try:
        phone.open("/")
        phone.sees("#signal", "Laptop nicht erreichbar")
        phone.sees("#deal", "Karten")
        phone.open("/how-to-play/")
        assert phone.page.get_attribute("html", "lang") == "de"
    finally:
        server.start()


def test_the_scripts_draw_no_unmarked_word(browser, tmp_path):
    made_up_language.compile_into(tmp_path)
    (tmp_path / "made_up.py").write_text(
        "from commit_site.settings import *\n"
        f"LOCALE_PATHS = [{str(tmp_path)!r}]\n"
        f"LANGUAGES += [({made_up_language.CODE!r}, '')]\n"
    )
    settings = {"DJANGO_SETTINGS_MODULE": "made_up", "PYTHONPATH": f"{tmp_path}:{ROOT}"}
    with (
        Server(head_start(tmp_path / "data"), **settings) as server,
        browser.new_context(**chromium.PHONE, locale=made_up_language.CODE) as context,
    ):
        game = HttpVisitor(server.port).start(PLAYERS, "chips", rounds=2, stack=1, chip_value="€2")
        phone = Phone(context, server.port)
        phone.keeps_the_tables_of(game.keeper)
        phone.open(game.url)
        phone.wait_until_kept()
        phone.page.evaluate(NOTE_ALL_TEXT)
        context.set_offline(True)
        leave = "dialog[open] :is([data-close], [method=dialog] button)"
        touch(phone, "#save", key("winner", 1), key("kings_held-2", 1), "#save", "#signal", leave)
        touch(phone, "#undo", leave, "#deal", leave, "#not-sent a", key("winner", 3), "#save")
        touch(phone, key("winner", 2), "#save", "#rematch button")
        phone.sees("h1", "1")
        for panel in PANELS:
            unfold(phone, panel)
        texts = phone.page.evaluate("[...texts]")
    assert made_up_language.in_greek_letters("That needs the server") in texts
    assert [text for text in texts if words_in(text)] == []
    assert not phone.faults


@pytest.mark.parametrize("language", ["en", *catalogues.languages()])
def test_the_table_page_fits_320_px(new_phone, keeper, language):
    points = keeper.start(rounds=12).play(ANA_16)
    chips = keeper.start(preset="chips", stack=20, chip_value="0.25 €").play(out(1))
    phone = new_phone(points, locale=language, viewport=NARROW)
    for game in (points, chips):
        phone.open(game.url + "?here")
        for taps in ([], [key("winner", 2), key("comet", "held-3"), key("winner", 3), "#save"]):
            touch(phone, *taps)
            assert phone.page.evaluate(SPOILED, LABELS) == []
            boxes = [phone.page.locator(part).bounding_box() for part in (".titles", "#menu")]
            assert [box["y"] + box["height"] <= 48 for box in boxes] == [True, True]


def test_the_panels_fit_320_px_in_german(new_phone, keeper):
    keeper.start("Eli, Fay", "foster").play(out(1, comet="none")).do("end/")
    game = keeper.start("Ana, Ben, Cal, Maximiliane", "chips", chip_value="0.25 €").play(out(1))
    game.seats("sit-out", seat=2)
    phone, found = new_phone(game, locale="de", viewport=NARROW), {}
    phone.wait_until_kept()
    for panel in PANELS:
        too_wide = unfold(phone, panel).evaluate("e => e.scrollWidth - e.clientWidth")
        spoiled = phone.page.evaluate(SPOILED, "dialog :is(h2, button, a, label, th, td, .grow)")
        small = phone.page.evaluate(SMALL_TARGETS)
        if too_wide or spoiled or small:
            found[panel] = too_wide, spoiled, small
    assert found == {}


def test_no_page_scrolls_sideways_in_german(new_phone, server):
    game, urls = table_of(server, "Ana, Ben, Cal, Dee", ANA_16)
    phone = new_phone(game, locale="de", viewport=NARROW, is_mobile=False)
    for url in urls:
        phone.open(url)
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 320, url
