"""A phone in a keeper's hand."""

import io
import math
import re
from contextlib import nullcontext

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.chromium import HOST

expect.set_options(timeout=10_000)
# A secure context, as a hosted server is. HOST is none, as a laptop at home is.
SECURE = "127.0.0.1"
IS_KEPT = """() => localStorage["commit kept"] === JSON.stringify(location.pathname)"""
NOTHING_WAITS = """() => !Object.keys(localStorage).some((key) => key.startsWith("commit post "))"""
LEADS_AWAY = """(control, hasScripts) => hasScripts
  ? control.matches("[href]") && !control.matches(
    `:is(#board, dialog) :is([data-panel], [data-close], [data-mend]), #clear, #cancel, #keep-here`)
  : control.matches("[href], button:not([type=button], [type=reset])")"""
# Two taps are two decisions, however quick the machine, until a test `hurries`.
ON_EVERY_PAGE = """
  addEventListener("pointerdown", () => {
    if (!sessionStorage.isHurried) sessionStorage.removeItem("commit last tap");
  }, true);
  addEventListener("submit", (event) => { window.submitted = event }, true);"""
# The page has its scripts, htmx has taken in what it swapped, and no form is taking it away.
IS_AT_REST = """() => document.readyState === "complete"
  && !document.querySelector(".leaving, .htmx-settling, .htmx-added")
  && (!window.submitted || submitted.defaultPrevented || submitted.target.method === "dialog")"""
# The requests that carry what waits.
SENDING = re.compile(r"\?waiting$")


class Phone:
    def __init__(self, context, port, host=HOST, has_scripts=True):
        self.context, self.origin, self.taps, self.faults = context, f"http://{host}:{port}", 0, []
        self.has_scripts = has_scripts
        context.add_init_script(ON_EVERY_PAGE)
        context.set_default_timeout(10_000)
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_a_breach)

    def _note_a_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def keeps_the_tables_of(self, keeper):
        """As if it had opened their keeper links. The CSRF cookie is each browser's own."""
        held = {name: value for name, value in keeper.cookies.items() if name != "commit_csrf"}
        where = {"url": self.origin, "httpOnly": True, "sameSite": "Lax"}
        self.context.add_cookies([{"name": name, "value": held[name], **where} for name in held])

    def open(self, path):
        response = self.page.goto(self.origin + path)
        self.has_arrived()
        return response

    def has_arrived(self):
        """The kept page may come first. It draws its game, or gives way to the server's page."""
        expect(self.page.locator(".no-game")).to_have_count(0)
        self.page.wait_for_load_state()

    @property
    def path(self):
        return self.page.url.removeprefix(self.origin)

    def tap(self, *labels):
        for label in labels:
            self.taps += 1
            self.page.get_by_label(label, exact=True).tap()

    def hurries(self):
        """From now on, this tab takes two quick taps on one spot for a double tap."""
        self.page.evaluate("sessionStorage.isHurried = true")

    def centre_of(self, target):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_again(self, label):
        """On the spot, whatever is on top there now."""
        self.page.touchscreen.tap(*self.centre_of(self.page.get_by_label(label, exact=True)))

    def control(self, name):
        named = {"name": name, "exact": True}
        return self.page.get_by_role("button", **named).or_(self.page.get_by_role("link", **named))

    def press(self, name, leaves=True):
        """A link is followed to its page, unless it opens a panel or `leaves` none."""
        self.taps += 1
        self._tap_and_follow(self.control(name).first, leaves)

    def menu(self, name):
        self._tap_and_follow(self.page.locator("#menu summary"))
        self._tap_and_follow(self.page.locator("#menu").get_by_role("link", name=name, exact=True))

    def seat(self, name, button):
        """One of a player's buttons in the Players panel."""
        self.menu("Players")
        row = self.page.locator(".sitters li", has_text=name)
        self._tap_and_follow(row.get_by_role("button", name=button, exact=True))

    def arrives(self, name, answer="No, deal them in"):
        self.menu("Players")
        self.page.get_by_label("A new name").fill(name)
        self.press(answer)

    def summary(self):
        self.menu("More")
        self._tap_and_follow(self.page.locator("main").get_by_role("link", name="Summary"))

    def _tap_and_follow(self, control, leaves=True):
        follows = control.evaluate(LEADS_AWAY, self.has_scripts) and leaves
        self.comes_to_rest()
        with self.page.expect_navigation() if follows else nullcontext():
            control.tap()
        self.comes_to_rest()

    def comes_to_rest(self):
        if self.has_scripts:
            self.page.wait_for_function(IS_AT_REST)

    def enter(self, facts, names, rules):
        self.tap(f"{names[facts.winner]} went out")
        for hand in facts.hands:
            name = names[hand.seat]
            if hand.cards_left > 7:
                self.taps += 1
                self.page.locator(f"#player-{hand.seat} summary").tap()
            if hand.cards_left:
                self.tap(f"{name}, cards left: {hand.cards_left}")
            self.tap(*(f"{name}, kings played: {n + 1}" for n in range(hand.kings_played)))
            if rules.counts_kings_held:
                self.tap(*(f"{name}, kings held: {n + 1}" for n in range(hand.kings_held)))
            elif hand.kings_held:
                self.tap(f"{name} held a king")
        if facts.comet_seat:
            self.tap(f"{names[facts.comet_seat]} {facts.comet} the Comet")

    def save(self):
        heading = self.page.locator("h1").inner_text()
        self.press("Save round")
        expect(self.page.locator("h1")).not_to_have_text(heading)

    def out(self, *names):
        """A round for chips that each of these wins in turn."""
        for name in names:
            self.tap(f"{name} went out")
            self.save()

    def wait_until_kept(self):
        """By the service worker, or over plain HTTP in the browser's cache."""
        self.page.wait_for_function(IS_KEPT, timeout=30_000)

    def take_the_pencil(self):
        self.press("Keep score here")
        expect(self.page.locator("#save")).to_be_visible()

    def has_sent_all(self):
        self.page.wait_for_function(NOTHING_WAITS)

    def sees(self, selector, text, seconds=10):
        expect(self.page.locator(selector).first).to_contain_text(text, timeout=seconds * 1000)

    def has_tapped(self, *labels):
        """Exactly these, in the page's order."""
        checked = self.page.locator(".players :checked:not(.blank, [value='0'])")
        expect(checked).to_have_count(len(labels))
        for found, label in zip(checked.all(), labels, strict=True):
            expect(found).to_have_attribute("aria-label", label)

    def printed(self, paper="A4"):
        """The text of each printed page. It leaves `smallest_print`, in points."""
        sizes = []

        def note(text, page_matrix, text_matrix, font, size):
            # As it comes out: a page that is too wide is shrunk to fit.
            if text.strip():
                sizes.append(size * math.hypot(*page_matrix[:2]) * math.hypot(*text_matrix[:2]))

        pages = PdfReader(io.BytesIO(self.page.pdf(format=paper))).pages
        texts = [" ".join(page.extract_text(visitor_text=note).split()) for page in pages]
        self.smallest_print = min(sizes)
        return texts


def winners(game, *phones):
    """Of the stored rounds, once these phones have sent all that they hold."""
    for phone in phones:
        phone.has_sent_all()
    return [max(played["scores"], key=played["scores"].get) for played in game.export["rounds"]]
