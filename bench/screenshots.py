"""`make screenshots`: the pictures in docs/, from the demo table."""

import re
import tempfile
from functools import partial

from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone
from tests.support import chromium
from tests.support.server import ROOT, Server

PICTURES = ROOT / "docs" / "pictures"

with (
    tempfile.TemporaryDirectory() as folder,
    Server(folder) as server,
    sync_playwright() as playwright,
):
    phone = Phone(
        chromium.launch(playwright).new_context(
            **chromium.PHONE, device_scale_factor=2, bypass_csp=True
        ),
        server.port,
    )
    # The pictures are of the product, not of the demo.
    photograph = partial(phone.page.screenshot, style=".demo { display: none }")
    phone.open(re.findall(r"/keep/\S+", server.run("demo").stdout)[0])
    # In the small hours, the demo's last evening is still tonight's.
    phone.page.locator(".game a, a.game").first.click()
    phone.sees("h1", "Round 9")
    photograph(path=PICTURES / "scoreboard.png")
    phone.tap("Cal went out", "Ana, cards left: 3", "Dee, cards left: 5", "Eli, cards left: 2")
    phone.tap("Cal, kings played: 1", "Cal, kings played: 2", "Dee, kings played: 1")
    phone.tap("Dee, kings held: 1", "Ana played the Comet")
    phone.sees("#status", "All 4 kings and the Comet")
    photograph(path=PICTURES / "table.png")

    phone.open("/leaderboard/")
    photograph(path=PICTURES / "leaderboard.png")
    phone.press("Settle up")
    photograph(path=PICTURES / "settle-up.png")

    phone.open("/games/")
    phone.page.locator("main a[href^='/sessions/']").nth(1).click()
    phone.page.wait_for_url("**/summary/")
    phone.page.emulate_media(media="print")
    phone.page.set_viewport_size({"width": 720, "height": 500})
    phone.page.locator("main").screenshot(path=PICTURES / "session-summary.png", scale="css")
