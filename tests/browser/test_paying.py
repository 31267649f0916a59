"""Settle up, under a finger and on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.support.rounds import out

NAMES = ["Christopher", "Bartholomew", "Wilhelmina", "Maximilian", "Montgomery", "Ben"]
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorffsson"
SLOW_DOUBLE_TAP_MS = 700
# The names and figures that lie on two lines, off the screen, or outside their own box.
SPOILED = """(names) => {
  const [main, spoiled] = [document.querySelector("main"), []];
  for (const fold of main.querySelectorAll("details:not(.send)")) fold.open = true;
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  const sought = new RegExp([...names, "[+−]?\\\\d[\\\\d.,]*(?:\\\\s€)?"].join("|"), "g");
  let looked = 0;
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (const { 0: word, index } of node.data.matchAll(sought)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const [first, ...more] = range.getClientRects();
      if (!first) continue;
      looked++;
      const box = node.parentElement.closest("td, th, li, label, p, main").getBoundingClientRect();
      const isCut = first.left < box.left - 1 || first.right > Math.min(box.right + 1, 320);
      if (isCut || more.some(({ top }) => top !== first.top)) spoiled.push(word);
    }
  }
  return { spoiled, looked: looked > 0, width: document.documentElement.scrollWidth };
}"""


def test_a_slow_double_tap_on_mark_paid_pays_one_debt_and_moves_no_row(new_phone, keeper):
    players = "Ana, Ben, Cal, Dee, Eli, Fay, Gus, Hal, Ida, Jon, Kim, Lou"
    game = keeper.start(players, "chips", chip_value="20p").play(out(1))
    phone = new_phone(game)
    phone.open(game.session + "settle/")
    phone.hurries()
    page = phone.page
    spot = phone.centre_of(page.get_by_label("Mark paid: Jon pays Ana £0.20"))
    rows, posts = page.locator(".debt"), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    places = [row.bounding_box() for row in rows.all()]
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(SLOW_DOUBLE_TAP_MS)
    expect(rows.filter(has_text="Jon")).to_contain_text("✓ Paid")
    page.touchscreen.tap(*spot)
    assert [row.bounding_box() for row in rows.all()] == places
    assert len(places) == 11
    assert keeper.get(phone.path).all(".done .asked") == ["Jon pays Ana"]
    assert len(posts) == 1


@pytest.mark.parametrize("more", [[], [LONG_NAME]], ids=["usual", "with one that fits nowhere"])
def test_a_small_german_phone_splits_no_name_and_cuts_off_no_figure(new_phone, keeper, more):
    stakes = {"preset": "chips", "chip_value": "12,50 €"}
    earlier = keeper.start("Christopher, Konstantin", **stakes).play(out(1))
    keeper.fill_in(earlier.session + "finish/")
    game = keeper.start(", ".join(NAMES + more), **stakes).play(out(2), out(2), out(3))
    phone = new_phone(game, locale="de", viewport={"width": 320, "height": 640})
    phone.open(game.session + "settle/")
    row = phone.page.locator(".debt").first
    place = row.bounding_box()
    row.get_by_role("button").tap()
    expect(phone.page.locator(".done")).to_have_count(1)
    assert row.bounding_box() == place
    urls = game.session + "settle/", game.session + "summary/", game.url + "adjust/"
    found = {}
    for url in urls:
        phone.open(url)
        found[url] = phone.page.evaluate(SPOILED, [*NAMES, "Konstantin"])
    assert found == {url: {"spoiled": [], "looked": True, "width": 320} for url in urls}


def test_the_payments_go_to_the_share_sheet_or_else_are_copied(new_phone, keeper):
    game = keeper.start("Ana, Ben", "chips", chip_value="$0.25").play(out(1))
    phone = new_phone(game)
    page = phone.page
    phone.open(game.session + "settle/")
    send, text = page.locator(".send summary"), page.locator(".send textarea")
    page.evaluate("() => { navigator.share = async (what) => { window.shared = what.text } }")
    send.tap()
    assert "Ben pays Ana $0.25" in page.evaluate("window.shared")
    expect(text).to_be_hidden()

    page.evaluate("() => { navigator.share = undefined }")
    send.tap()
    phone.sees(".send p", "Copied")
