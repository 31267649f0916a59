"""What a phone fetches, and how long it waits, in Chromium."""

import random
import time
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
SAVES = 15

# From the finger lifting to the frame after the new board is drawn. Shifts count even after a tap.
WATCH = """() => {
  window.waits = [];
  window.shift = 0;
  let lifted, answered;
  addEventListener("touchend", (event) => (lifted = event.timeStamp), true);
  addEventListener("htmx:beforeOnLoad", () => (answered = performance.now()), true);
  addEventListener("htmx:load", ({ target }) => target.id === "board" &&
    requestAnimationFrame(() => setTimeout(() =>
      waits.push([answered - lifted, performance.now() - lifted]))));
  new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
    .observe({ type: "layout-shift" });
}"""


class Wire:
    """The requests that reach the network, polls aside, and their bytes with headers."""

    def __init__(self, phone: Any) -> None:
        self.urls: dict[str, str] = {}
        self.sizes: dict[str, int] = {}
        self.devtools = phone.context.new_cdp_session(phone.page)
        self.devtools.send("Network.enable")
        self.devtools.on("Network.requestWillBeSent", self._asked)
        self.devtools.on("Network.loadingFinished", self._arrived)

    def _asked(self, event: dict[str, Any]) -> None:
        self.urls[event["requestId"]] = event["request"]["url"]

    def _arrived(self, event: dict[str, Any]) -> None:
        self.sizes[event["requestId"]] = event["encodedDataLength"]

    def take(self) -> dict[str, int]:
        taken = {self.urls[key]: size for key, size in self.sizes.items() if size}
        self.sizes.clear()
        return {url: size for url, size in taken.items() if "/poll/" not in url}


def run(folder: Path) -> None:
    with Server(folder) as server, sync_playwright() as playwright:
        game = HttpVisitor(server.port).start(target=10_000).play(*[ANA_16] * 9)
        browser = chromium.launch(playwright)
        phone, watcher = (
            Phone(browser.new_context(**chromium.PHONE), server.port) for _ in range(2)
        )
        cookies = game.keeper.cookies.items()
        phone.context.add_cookies(
            [{"name": n, "value": v, "url": phone.origin} for n, v in cookies]
        )
        wire = Wire(phone)
        _visits(phone, wire, game.url)
        for slowdown in (4, 1):
            _saves(phone, wire, slowdown)
        phone.context.close()
        _watching(watcher, game)


def _visits(phone: Any, wire: Wire, url: str) -> None:
    phone.open(url)
    phone.page.wait_for_timeout(1000)
    first = wire.take()
    report("first visit: requests", len(first), "", 6)
    report("first visit: on the wire", sum(first.values()) / 1000, " KB", 35)
    elsewhere = [url for url in wire.urls.values() if not url.startswith(phone.origin)]
    report("first visit: requests to another host", len(elsewhere), "", 0)
    phone.open("/")
    phone.page.wait_for_timeout(300)
    wire.take()
    phone.open(url)
    phone.page.wait_for_timeout(1000)
    report("a later visit: requests", len(wire.take()), "", 1)


def _saves(phone: Any, wire: Wire, slowdown: int) -> None:
    slow = {"offline": False, "latency": 50, "downloadThroughput": -1, "uploadThroughput": -1}
    wire.devtools.send("Network.emulateNetworkConditions", slow)
    wire.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    phone.page.reload()
    phone.page.evaluate(WATCH)
    deal, chance = Deal(1, tuple(NAMES), 1, PRESETS["points"]), random.Random(1)
    shift, answers = 0.0, []
    for _ in range(SAVES):
        phone.page.evaluate("shift = 0")
        phone.enter(as_asked(play_a_round(deal, chance), deal.rules), NAMES, deal.rules)
        phone.sees("#status", "All 4 kings and the Comet")
        phone.page.wait_for_timeout(300)
        shift += phone.page.evaluate("shift")
        wire.take()
        phone.press("Save round")
        # Left alone meanwhile, since looking at the page would slow it.
        phone.page.wait_for_timeout(800)
        answers.append(wire.take())
    waits = phone.page.evaluate("waits")
    assert len(waits) == SAVES
    answered, drawn = (median(times) for times in zip(*waits, strict=True))
    detail = f"the answer is in after {answered:.0f} ms"
    if slowdown == 1:
        print(f"(with no CPU slowdown, tap to new standings takes {drawn:.0f} ms; {detail})")
        return
    report("a save: requests", max(map(len, answers)), "", 1)
    report("a save: on the wire", max(sum(answer.values()) for answer in answers) / 1000, " KB", 4)
    report("tap on Save to new standings, 4× slowdown", drawn, " ms", 200, detail)
    report("layout shift while entering rounds", shift, "", 0)


def _watching(watcher: Any, game: Any) -> None:
    watcher.open(game.links[0])
    waits, chance = [], random.Random(2)
    for _ in range(SAVES):
        number = len(game.export["rounds"])
        time.sleep(chance.uniform(0, 1.5))
        game.play(ANA_16)
        saved = time.perf_counter()
        watcher.page.wait_for_selector(f"h1:text-is('Round {number + 2}')", state="attached")
        waits.append(time.perf_counter() - saved)
    report("a save to a watcher's screen, slowest", max(waits), " s", 2)
