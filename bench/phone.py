"""What a phone fetches, and how long it waits, in Chromium."""

import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from bench.measuring import report
from scoring.rules.deal import Deal
from scoring.rules.facts import as_asked
from scoring.rules.ruleset import PRESETS
from tests.browser.phone import Phone
from tests.support import chromium
from tests.support.cards import play_a_round
from tests.support.rounds import ANA_16
from tests.support.server import Server
from tests.support.visitors import HttpVisitor

NAMES = dict(enumerate(["Ana", "Ben", "Cal", "Dee"], 1))
ROUNDS, SLOWDOWN, FAR_MS = 15, 4, 2000
# What "the same" allows for, since no two medians are equal.
SAME = 1.2
GAMES, WAITING, FEW, MANY = 20, 1000, 20, 200
A_HAND = [["winner", "1"], ["comet", "held-2"]]

BARE_PAGE = """<meta name="viewport" content="width=device-width">
<p id="status">0</p>
<button onclick="document.getElementById('status').textContent++">Tap</button>"""

# From the finger lifting to the frame after the form has changed. Shifts count even after a tap.
STOPWATCH = """() => {
  window.waits = [];
  window.shift = 0;
  let lifted = null;
  addEventListener("touchend", (event) => (lifted = event.timeStamp), true);
  new MutationObserver(() => {
    const since = lifted;
    lifted = null;
    if (since) requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - since)));
  }).observe(document.querySelector("#round, #status"), { childList: true, subtree: true });
  new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
    .observe({ type: "layout-shift" });
}"""

# Saves rounds by the page's own form, faster than a finger could.
SAVE_MANY = """([count, taps]) => {
  const form = document.getElementById("round");
  for (let saved = 0; saved < count; saved++) {
    for (const [name, value] of taps)
      form.querySelector(`[name=${name}][value="${value}"]`).click();
    form.requestSubmit();
  }
  return Object.keys(localStorage).filter((key) => key.startsWith("commit post ")).length;
}"""
# From the signal's return to the moment when nothing waits.
TIME_SENDING = """() => {
  window.sent = new Promise((done) => addEventListener("online", () => {
    const began = performance.now();
    const waits = () => Object.keys(localStorage).some((key) => key.startsWith("commit post "));
    const look = () => (waits() ? setTimeout(look, 5) : done(performance.now() - began));
    look();
  }, { capture: true, once: true }));
}"""


class MeasuredPhone(Phone):  # type: ignore[misc]  # the tests have no types
    """Notes what reaches the network, and leaves the page alone after a tap, to draw in peace."""

    def __init__(self, browser: Any, port: int) -> None:
        super().__init__(browser.new_context(**chromium.PHONE), port)
        self.context.set_default_timeout(60_000)
        self.requests: dict[str, dict[str, Any]] = {}
        self.sizes: dict[str, int] = {}
        self.devtools = self.context.new_cdp_session(self.page)
        self.devtools.send("Network.enable")
        self.devtools.on("Network.requestWillBeSent", self._asked)
        self.devtools.on("Network.loadingFinished", self._arrived)

    def _asked(self, event: dict[str, Any]) -> None:
        self.requests[event["requestId"]] = event["request"] | {"type": event.get("type")}

    def _arrived(self, event: dict[str, Any]) -> None:
        self.sizes[event["requestId"]] = event["encodedDataLength"]

    def keep_for(self, keeper: Any) -> None:
        cookies = keeper.cookies.items()
        self.context.add_cookies(
            [{"name": name, "value": value, "url": self.origin} for name, value in cookies]
        )

    def save_with_no_signal(self, game: Any, rounds: int) -> int:
        """Gives how many entries then wait."""
        self.open(game.url)
        self.wait_until_kept()
        self.context.set_offline(True)
        return int(self.page.evaluate(SAVE_MANY, [rounds, A_HAND]))

    def fetched(self) -> list[dict[str, Any]]:
        """Since last asked, with their bytes and headers as `size`. A cached file has none."""
        arrived, self.sizes = self.sizes, {}
        return [self.requests[key] | {"size": size} for key, size in arrived.items() if size]

    def slow_down(self, times: int, latency: int = 0) -> None:
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.devtools.send("Network.emulateNetworkConditions", unlimited | {"latency": latency})
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": times})

    def tap(self, *labels: str) -> None:
        for label in labels:
            super().tap(label)
            self.rest()

    def comes_to_rest(self) -> None:
        """Asking the page would be timed with the tap."""

    def rest(self) -> None:
        self.page.wait_for_timeout(300)

    def waits(self) -> list[float]:
        return list(self.page.evaluate("waits.splice(0)"))


def run(folder: Path) -> None:
    with Server(folder) as server, sync_playwright() as playwright:
        game = HttpVisitor(server.port).start(target=10_000).play(*[ANA_16] * 9)
        browser = chromium.launch(playwright)
        phone, bare, watcher = (MeasuredPhone(browser, server.port) for _ in range(3))
        phone.keep_for(game.keeper)
        _visits(phone, game.url)
        _rounds(phone, bare)
        phone.context.close()
        _watching(watcher, game)
        watcher.context.close()
        _sending(MeasuredPhone(browser, server.port), HttpVisitor(server.port))
        _a_full_phone(MeasuredPhone(browser, server.port), bare, HttpVisitor(server.port))


def _visits(phone: MeasuredPhone, url: str) -> None:
    def visit(path: str) -> list[dict[str, Any]]:
        phone.open(path)
        phone.page.wait_for_timeout(1000)
        # The page shows without the polls that its script goes on to make.
        return [request for request in phone.fetched() if request["type"] not in ("XHR", "Fetch")]

    first = visit(url)
    size = sum(request["size"] for request in first) / 1000
    report("first visit: on the wire", size, " KB", 100, f"{len(first)} requests")
    elsewhere = [one for one in phone.requests.values() if not one["url"].startswith(phone.origin)]
    report("first visit: requests to another host", len(elsewhere), "", 0)
    visit("/")
    report("a later visit: requests before it shows", len(visit(url)), "", 1)


def _rounds(phone: MeasuredPhone, bare: MeasuredPhone) -> None:
    bare.page.set_content(BARE_PAGE)
    for each in (phone, bare):
        each.page.evaluate(STOPWATCH)
    deal, chance = Deal(1, tuple(NAMES), 1, PRESETS["points"]), random.Random(1)
    waits: dict[object, list[float]] = defaultdict(list)
    shift, writes = 0.0, []
    for _ in range(ROUNDS):
        facts = as_asked(play_a_round(deal, chance), deal.rules)
        for latency in (0, FAR_MS):
            phone.slow_down(SLOWDOWN, latency)
            phone.page.evaluate("shift = 0")
            phone.enter(facts, NAMES, deal.rules)
            phone.sees("#status", "All 4 kings and the Comet")
            shift += phone.page.evaluate("shift")
            waits["tap", latency] += phone.waits()
            phone.press("Save round")
            phone.rest()
            phone.has_sent_all()
            (saved,) = phone.waits()
            waits["save", latency].append(saved)
            writes.append(sum(request["method"] == "POST" for request in phone.fetched()))
        phone.slow_down(1)
        waits["bare"] += _bare_taps(bare)

    floor = median(waits["bare"])
    for step, what in (("tap", "a tap to its payout"), ("save", "Save to the next round")):
        near, far = median(waits[step, 0]), median(waits[step, FAR_MS])
        report(f"{what} / a bare page", near / floor, "×", 4, f"{near:.0f} ms, {floor:.0f} ms")
        report(f"{what}, 2 s latency / none", far / near, "×", SAME, f"{far:.0f} ms")
    report("writes for a round", max(writes), "", 1)
    report("layout shift while entering rounds", shift, "", 0)


def _sending(phone: MeasuredPhone, keeper: Any) -> None:
    taken: dict[int, list[float]] = {FEW: [], MANY: []}
    for count in (FEW, MANY) * 3:
        game = keeper.start(preset="chips")
        phone.keep_for(keeper)
        phone.save_with_no_signal(game, count)
        phone.rest()
        phone.page.evaluate(TIME_SENDING)
        phone.context.set_offline(False)
        taken[count].append(phone.page.evaluate("sent"))
        assert len(game.export["rounds"]) == count
    phone.context.close()
    few, many = median(taken[FEW]), median(taken[MANY])
    report(f"sending {MANY} entries / {FEW}", many / few, "×", 10, f"{many:.0f} ms, {few:.0f} ms")


def _a_full_phone(phone: MeasuredPhone, bare: MeasuredPhone, keeper: Any) -> None:
    game, each = keeper.start(preset="chips"), WAITING // GAMES
    phone.keep_for(keeper)
    phone.save_with_no_signal(game, each)
    for _ in range(GAMES - 1):
        phone.page.evaluate("location.hash = 'another'")
        phone.press("Start game")
        waiting = phone.page.evaluate(SAVE_MANY, [each - 1, A_HAND])
    assert waiting == WAITING
    phone.page.evaluate(STOPWATCH)
    taps, floors = [], []
    for _ in range(ROUNDS):
        # `slow_down` would bring the signal back.
        phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        phone.tap(*(f"{name} went out" for name in NAMES.values()))
        phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        taps += phone.waits()
        floors += _bare_taps(bare)
    phone.sees("#signal", "waiting")
    tap, floor = median(taps), median(floors)
    what = f"a tap, {GAMES} games and {WAITING:,} waiting / a bare page"
    report(what, tap / floor, "×", 4, f"{tap:.0f} ms, {floor:.0f} ms")


def _bare_taps(bare: MeasuredPhone) -> list[float]:
    bare.slow_down(SLOWDOWN)
    for _ in range(5):
        bare.control("Tap").tap()
        bare.rest()
    bare.slow_down(1)
    return bare.waits()


def _watching(watcher: MeasuredPhone, game: Any) -> None:
    watcher.open(game.links[0])
    waits, chance = [], random.Random(2)
    for _ in range(ROUNDS):
        number = len(game.export["rounds"])
        time.sleep(chance.uniform(0, 1.5))
        game.play(ANA_16)
        saved = time.perf_counter()
        watcher.page.wait_for_selector(f"h2:has-text('Round {number + 2}')", state="attached")
        waits.append(time.perf_counter() - saved)
    report("a save to a watcher's screen, slowest", max(waits), " s", 2)
