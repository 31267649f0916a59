"""What the table page shows, and that the phone draws it as the server does."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_playing import NAMES, dealt
from tests.support.cards import as_fields
from tests.support.rounds import ANA_16, out

# Every element of the form that is in sight, with its text and its place.
LOOKS = """() => [...document
  .querySelectorAll(":is(.titles, #players, #pot, #absent, .ranks) *")]
  .filter((e) => e.checkVisibility({visibilityProperty: true}))
  .map((e) => {
    const {x, width} = e.getBoundingClientRect();
    const text = e.getAttribute("aria-label") ?? e.textContent.replace(/\\s/g, "");
    return [e.tagName, [...e.classList].sort().join(), text, [x, width].map(Math.round)];
  }).filter(([tag, name]) => name !== "whole")"""
# Words that a line's end splits, or that their box cuts off.
SPLIT_WORDS = """(elements) => elements.flatMap((element) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), split = [];
  const box = element.getBoundingClientRect();
  while (walker.nextNode()) {
    for (const {0: word, index} of walker.currentNode.data.matchAll(/[^\\s-]+/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      const parts = [...range.getClientRects()];
      const isOut = (part) => part.left < box.left - 1 || part.right > box.right + 1
        || part.bottom > box.bottom + 4 || Math.abs(part.top - parts[0].top) > 4;
      if (parts.some(isOut)) split.push(word);
    }
  }
  return split;
})"""
NARROW = {"width": 320, "height": 640}
LONG_NAMES = ["Christopher Alexander A", "Christopher Alexander B", "דניאלה בת שבע רוזנבלום"]


def is_above_the_bar(phone, selector):
    box, bar = (phone.page.locator(one).last.bounding_box() for one in (selector, ".bar"))
    return box["y"] + box["height"] <= bar["y"]


@pytest.mark.parametrize(
    ("preset", "rules"),
    [("points", {}), ("chips", {"stack": 9, "chip_value": "€1.25"}), ("foster", {"rounds": 3})],
)
def test_what_the_phone_draws_with_no_signal_is_what_the_server_draws(
    new_phone, keeper, preset, rules
):
    chance, game = random.Random(4), keeper.start(preset=preset, **rules)
    game.play(as_fields(dealt(preset, 4, chance)))
    game.seats("join", name="Eli", when="later")
    phone = new_phone(game)
    phone.context.set_offline(True)
    phone.tap("Ben went out")
    for players in (4, 5):
        losers = [name for name in list(NAMES.values())[:players] if name != "Ben"]
        if preset == "points":
            phone.tap(*(f"{name}, cards left: 2" for name in losers))
        phone.tap("Ana held the Comet")
        phone.save()
        if players == 4:
            phone.tap("Ben went out")
    by_the_phone = phone.page.evaluate(LOOKS)
    phone.context.set_offline(False)
    phone.has_sent_all()
    plain = new_phone(game, java_script_enabled=False)
    assert by_the_phone == plain.page.evaluate(LOOKS)


def test_keys_and_held_cards_come_once_someone_is_out(new_phone, keeper):
    phone = new_phone(keeper.start())
    later = [
        phone.page.get_by_label(label) for label in ("Ben, cards left: 3", "Ben held the Comet")
    ]
    total, undo = phone.page.locator("#player-2 .total"), phone.control("Undo")
    for hidden in (*later, undo, phone.page.get_by_label("was not dealt")):
        expect(hidden).to_be_hidden()
    phone.tap("Ben, kings played: 1")
    expect(total).to_be_visible()
    phone.tap("Ana went out")
    for target in later:
        expect(target).to_be_visible()
    expect(total).to_be_hidden()
    phone.sees("#player-1 .why", "went out +1")


def test_at_320_px_the_keys_behind_8_plus_open_in_view(new_phone, keeper):
    phone = new_phone(keeper.start(), viewport=NARROW)
    phone.tap("Ben went out")
    for seat in (3, 1, 4):
        phone.page.locator(f"#player-{seat} summary").tap()
        keys = phone.page.locator(f"#player-{seat} .more > div")
        expect(keys).to_be_in_viewport(ratio=1)
        assert is_above_the_bar(phone, f"#player-{seat} .more > div")
        phone.tap(f"{NAMES[seat]}, cards left: 11")
        phone.sees(f"#player-{seat} summary b", "11")


@pytest.mark.parametrize("preset", ["points", "chips", "foster"])
def test_long_names_are_told_apart_and_never_split(new_phone, keeper, preset):
    names = [*LONG_NAMES, "Grandma", "Grandpa"]
    stakes = {} if preset == "points" else {"chip_value": "$12.50"}
    phone = new_phone(keeper.start(", ".join(names), preset, **stakes), viewport=NARROW)
    page, told = phone.page, set()
    phone.tap("Grandma went out", "Grandpa held the Comet")
    for seat in (1, 2, 3):
        page.locator(f"#player-{seat} [name=winner]").tap()
        parts = page.locator(".standing .name, #status b, #pot p, .why:visible, .net")
        assert parts.evaluate_all(SPLIT_WORDS) == []
        told.add(page.inner_text("#status b"))
    # For points the bar asks for the first hand that is not the winner's.
    assert len(told) == (2 if preset == "points" else 3)
    badges = page.locator(".who .badge").evaluate_all("all => all.map((b) => b.dataset.letters)")
    assert len(set(badges)) == len(names)


def test_the_bar_has_one_height_through_a_correction_and_a_strike(new_phone, keeper):
    game = keeper.start(", ".join(LONG_NAMES), "chips").play(out(1), out(2))
    phone = new_phone(game, viewport=NARROW)
    bar = phone.page.locator(".bar")
    place = bar.bounding_box()
    for winner, button in zip(
        LONG_NAMES[1::-1], ("Save correction", "Strike this round"), strict=True
    ):
        phone.press("Round 1: see why, or correct it")
        phone.tap(f"{winner} went out")
        assert bar.bounding_box() == place
        phone.press(button)
        phone.has_sent_all()
        phone.sees("h1", "Round 3")
        assert bar.bounding_box() == place
    expect(phone.page.locator(".sheet .struck")).to_have_count(1)


@pytest.mark.parametrize("stack", [0, 100])
def test_at_320_px_a_role_and_the_money_beside_it_are_whole(new_phone, keeper, stack):
    game = keeper.start(preset="chips", chip_value="£0.25", stack=stack).play(*[out(1)] * 9)
    phone = new_phone(game, viewport=NARROW)
    line = phone.page.locator("#player-3 .calm")
    expect(line).to_have_text(re.compile("plays first.*−£2.25", re.DOTALL))
    hidden = "(one) => [one.scrollWidth - one.clientWidth, one.scrollHeight - one.clientHeight]"
    assert max(line.evaluate(hidden)) <= 1


def test_at_320_px_fosters_headings_stand_over_their_cards(new_phone, keeper):
    phone = new_phone(keeper.start("Ana, Christopher, Cal, Dee", "foster"), viewport=NARROW)
    phone.tap("Dee went out")
    for heading, cards in ((".over-played", ".played"), (".columns .last", ".held")):
        over = phone.page.locator(heading).bounding_box()
        for seat in (1, 2):
            under = phone.page.locator(f"#player-{seat} {cards}").bounding_box()
            assert (under["x"], under["width"]) == pytest.approx((over["x"], over["width"]), abs=2)


@pytest.mark.parametrize(
    ("players", "preset", "screen"), [(4, "points", (320, 640)), (9, "chips", (390, 844))]
)
def test_every_player_is_in_reach_with_no_scrolling(new_phone, keeper, players, preset, screen):
    game = keeper.start(", ".join([*NAMES.values(), "Ivy"][:players]), preset)
    phone = new_phone(game, viewport=dict(zip(("width", "height"), screen, strict=True)))
    phone.tap("Ana went out")
    assert phone.page.evaluate("scrollY") == 0
    assert is_above_the_bar(phone, ".player")


@pytest.mark.parametrize("width", [320, 390])
def test_at_twice_the_text_size_targets_grow_and_a_round_can_be_entered(new_phone, keeper, width):
    game = keeper.start().play(ANA_16)
    phone = new_phone(game, viewport={"width": width, "height": 640})
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    phone.tap("Ana went out")
    for label in ("Ben went out", "Ben, cards left: 3", "Ben held the Comet"):
        box = phone.page.get_by_label(label).bounding_box()
        assert min(box["width"], box["height"]) >= 88
    words = phone.page.locator(".columns, .standing .name, #status b, #save")
    assert words.evaluate_all(SPLIT_WORDS) == []
    phone.tap(*(f"{name}, cards left: 3" for name in ("Ben", "Cal", "Dee")), "Ana played the Comet")
    phone.save()
    phone.has_sent_all()
    assert game.totals["Ana"] == 16 + 1 + 9 + 2


def test_a_round_that_is_being_corrected_shows_its_own_dealer(phone, game):
    game.play(out(1), out(1))
    phone.open(game.url + "rounds/1/")
    for tap in ("Ben went out", "Cal went out"):
        assert phone.page.locator(".player:has(.role:not(:empty)) .name").all_inner_texts() == [
            "Ana",
            "Ben",
        ]
        phone.tap(tap)


def test_an_open_menu_stays_open_when_another_keeper_ends_the_game(new_phone, keeper):
    game = keeper.start(target=10)
    phone = new_phone(game)
    phone.page.locator("#menu summary").tap()
    game.play(ANA_16)
    expect(phone.page.locator("#menu").get_by_text("New game")).to_be_visible()


def test_a_tap_beside_the_menu_only_closes_it(new_phone, keeper):
    phone = new_phone(keeper.start(preset="chips").play(out(1)))
    spot = phone.centre_of(phone.page.get_by_label("Dee went out"))
    phone.page.locator("#menu summary").tap()
    phone.page.touchscreen.tap(10, spot[1])
    expect(phone.page.locator("#menu nav")).to_be_hidden()
    phone.has_tapped()
