"""Made the folders beside it: what each release leaves on a phone that has lost its signal.

python <this file> format-1 <a checkout of 465ee8e>
python <this file> format-2 <a checkout of 62102a5>

Each scenario has a table and a browser of its own. It returns what was played, with totals worked
out from docs/rules.md and not read from the product.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

FOLDER, CHECKOUT = Path(__file__).resolve().parent / sys.argv[1], Path(sys.argv[2]).resolve()
# The release's own server and helpers, whatever else is installed.
sys.path.insert(0, str(CHECKOUT))
os.environ["PYTHONPATH"] = str(CHECKOUT)

from tests.browser.phone import Phone  # noqa: E402
from tests.support import chromium  # noqa: E402
from tests.support.server import Server, wait_until  # noqa: E402
from tests.support.visitors import HttpVisitor  # noqa: E402

SCENARIOS = {"format-1": [], "format-2": []}


def scenario(folder, preset="chips", **rules):
    return lambda play: SCENARIOS[folder].append((play, {"preset": preset, **rules}))


def played(winners, taps=(), **totals):
    return {"winners": winners.split(), "totals": totals} | ({"taps": taps} if taps else {})


def save(phone, *taps):
    phone.tap(*taps)
    phone.press("Save round")


def cookies_of(phone):
    return {cookie["name"]: cookie["value"] for cookie in phone.context.cookies()}


def save_unanswered(phone, game, path, *taps):
    """The server stores the round, and the signal goes before the answer comes."""
    held = []
    phone.page.route(f"**/{path}", lambda route: held.append(route))
    save(phone, *taps)
    wait_until(lambda: phone.page.wait_for_timeout(50) or held)
    sent, relay = held[0].request, HttpVisitor(game.keeper.port, cookies_of(phone))
    needed = ("content-type", "hx-request", "x-csrftoken")
    headers = {name: value for name, value in sent.headers.items() if name in needed}
    assert relay.request("POST", game.url + path, sent.post_data_buffer, headers).status == 200
    phone.context.set_offline(True)
    held[0].abort()
    phone.page.unroute(f"**/{path}")
    assert len(game.export["rounds"]) == 1


@scenario("format-1")
def one_save(phone, game):
    phone.context.set_offline(True)
    save(phone, "Ben went out", "Cal held a king")
    return [played("Ben", Ana=-1, Ben=4, Cal=-2, Dee=-1)]


@scenario("format-1")
def saves_behind_a_save(phone, game):
    """This release leaves the form as it was, so each round is tapped over the one before."""
    phone.context.set_offline(True)
    save(phone, "Ana went out")
    save(phone, "Ben went out", "Dee held a king")
    save(phone, "Dee held a king", "Cal went out", "Ana held the Comet")  # the king comes off
    taps = ("Ben held the Comet", "Dee went out")
    phone.tap(*taps)
    phone.has_tapped(*taps)
    phone.sees("#unsaved", "3 rounds are kept")
    return [
        played("Ana Ben Cal", taps, Ana=3 - 1 - 3, Ben=-1 + 4 - 1, Cal=-1 - 1 + 5, Dee=-1 - 2 - 1)
    ]


@scenario("format-1")
def save_stored_but_unanswered(phone, game):
    save_unanswered(phone, game, "rounds/", "Cal went out", "Dee held the Comet")
    return [played("Cal", Ana=-1, Ben=-1, Cal=5, Dee=-3)]


@scenario("format-1")
def correction_of_a_stored_round(phone, game):
    save(phone, "Ana went out")
    phone.sees("h1", "Round 2")
    phone.open(game.url + "rounds/1/")
    phone.context.set_offline(True)
    phone.tap("Dee went out", "Ben held a king")
    phone.press("Save correction")
    return [played("Dee", Ana=-1, Ben=-2, Cal=-1, Dee=4)]


@scenario("format-2")
def same_winner_twice(phone, game):
    phone.out("Ana")
    phone.has_sent_all()
    phone.context.set_offline(True)
    save(phone, "Ben went out", "Cal held a king")
    save(phone, "Ben went out", "Cal held a king")
    save(phone, "Dee went out", "Ana held the Comet")
    taps = ("Cal went out", "Dee held a king")
    phone.tap(*taps)
    phone.has_tapped(*taps)
    totals = {
        "Ana": 3 - 1 - 1 - 3,
        "Ben": -1 + 4 + 4 - 1,
        "Cal": -1 - 2 - 2 - 1,
        "Dee": -1 - 1 - 1 + 5,
    }
    return [played("Ana Ben Ben Dee", taps, **totals)]


@scenario("format-2", "points")
def points(phone, game):
    phone.context.set_offline(True)
    # Ana: 1 for going out, 9 cards, 1 king played, 4 for two held and 1 for Cal's Comet.
    phone.tap("Ana went out", "Ana, kings played: 1")
    phone.tap("Ben, cards left: 3", "Ben, kings held: 1", "Ben, kings held: 2")
    phone.tap("Cal, cards left: 2", "Cal held the Comet")
    save(phone, "Dee, cards left: 4", "Dee, kings played: 1")
    # Ben: 1 for going out, 9 cards, 2 kings played, 2 for one held and 2 for the Comet.
    phone.tap("Ben went out", "Ben, kings played: 1", "Ben, kings played: 2")
    phone.tap("Ben played the Comet", "Ana, cards left: 5", "Ana, kings held: 1")
    save(phone, "Cal, cards left: 1", "Cal, kings played: 1", "Dee, cards left: 3")
    return [played("Ana Ben", Ana=16 + 0, Ben=1 + 16, Cal=0 + 1, Dee=2 + 0)]


@scenario("format-2")
def undone_and_corrected(phone, game):
    phone.context.set_offline(True)
    phone.out("Ana", "Ben", "Cal")
    phone.press("Undo", leaves=False)
    phone.press("Undo it")
    phone.sees("h1", "Round 3")
    phone.out("Dee")
    phone.press("Round 1: see why, or correct it", leaves=False)
    phone.tap("Cal went out", "Ben held a king")
    phone.press("Save correction")
    phone.sees("h1", "Round 4")
    return [played("Cal Ben Dee", Ana=-1 - 1 - 1, Ben=-2 + 3 - 1, Cal=4 - 1 - 1, Dee=-1 - 1 + 3)]


@scenario("format-2", rounds=2)
def rematch(phone, game):
    phone.context.set_offline(True)
    save(phone, "Ana went out")
    save(phone, "Dee went out", "Ben held a king")
    phone.press("Rematch")
    phone.sees("h1", "Round 1")
    save(phone, "Ben went out")
    save(phone, "Cal went out", "Dee held the Comet")
    return [
        played("Ana Dee", Ana=3 - 1, Ben=-1 - 2, Cal=-1 - 1, Dee=-1 + 4),
        played("Ben Cal", Ana=-1 - 1, Ben=3 - 1, Cal=-1 + 5, Dee=-1 - 3),
    ]


@scenario("format-2")
def first_stored_but_unanswered(phone, game):
    save_unanswered(phone, game, "outbox/", "Ben went out")
    save(phone, "Ben went out", "Cal held a king")
    return [played("Ben Ben", Ana=-1 - 1, Ben=3 + 4, Cal=-1 - 2, Dee=-1 - 1)]


@scenario("format-2")
def after_a_player_joined(phone, game):
    phone.out("Ana")
    phone.has_sent_all()
    phone.menu("Players")
    phone.page.locator("#join [name=name]").fill("Eli")
    with phone.page.expect_navigation():
        phone.page.locator("#join [value=now]").tap()
    phone.open(game.url)
    phone.context.set_offline(True)
    save(phone, "Eli went out")
    save(phone, "Ben went out", "Eli held a king")
    totals = {"Ana": 3 - 1 - 1, "Ben": -1 - 1 + 5, "Cal": -1 - 1 - 1, "Dee": -1 - 1 - 1}
    return [played("Ana Eli Ben", **totals, Eli=4 - 2)]


def left_by(play, rules, browser, server):
    game = HttpVisitor(server.port).start(**rules)
    with browser.new_context(**chromium.PHONE) as context:
        phone = Phone(context, server.port)
        phone.open(game.links[1])
        phone.open(game.url)
        expected = play(phone, game)
        phone.sees("body", "on this phone")
        assert not phone.faults
        return {
            "cookies": cookies_of(phone),
            "local_storage": dict(sorted(phone.page.evaluate("Object.entries(localStorage)"))),
            "url": phone.path,
            "expected": expected,
        }


with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
    code = server.run("shell", "-v0", "-c", "import scoring; print(scoring.__file__)").stdout
    print("Running", code)
    assert Path(code.strip()).is_relative_to(CHECKOUT)
    browser = chromium.launch(playwright)
    phones = {
        play.__name__: left_by(play, rules, browser, server)
        for play, rules in SCENARIOS[FOLDER.name]
    }
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "commit.sqlite3").unlink(missing_ok=True)
    server.run("backup", FOLDER / "commit.sqlite3").check_returncode()
    (FOLDER / "phones.json").write_text(json.dumps(phones, indent=2) + "\n")
