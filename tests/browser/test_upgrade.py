"""Phones as each release left them with no signal, when they next reach the upgraded server."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.phone import Phone
from tests.support import chromium
from tests.support.server import ROOT, Server, head_start
from tests.support.visitors import Game, HttpVisitor

RELEASES = ROOT / "tests" / "released" / "phones"
PHONES = [
    pytest.param(file.parent.name, left, id=f"{file.parent.name} {name}")
    for file in sorted(RELEASES.glob("*/phones.json"))
    for name, left in json.loads(file.read_text()).items()
]


@pytest.fixture(scope="module")
def upgraded(browser, release, tmp_path_factory):
    folder = tmp_path_factory.mktemp(release)
    shutil.copy(RELEASES / release / "commit.sqlite3", folder)
    with Server(head_start(folder)) as running:
        yield running


@pytest.fixture
def phone(browser, upgraded, left):
    origin = f"http://{chromium.HOST}:{upgraded.port}"
    storage = {"origins": [{"origin": origin, "localStorage": named(left["local_storage"])}]}
    with browser.new_context(**chromium.PHONE, storage_state=storage) as context:
        context.add_cookies([cookie | {"url": origin} for cookie in named(left["cookies"])])
        phone = Phone(context, upgraded.port)
        yield phone
    assert phone.faults == []


def named(values):
    return [{"name": name, "value": value} for name, value in values.items()]


def games_of(keeper, url):
    """The game at this address, and then any other that its table has."""
    found = re.findall(r"/games/[0-9a-f]{16}/", url + keeper.get("/games/").content.decode())
    return [Game(keeper, address) for address in dict.fromkeys(found)]


def as_played(game):
    scores = [played["scores"] for played in game.export["rounds"]]
    return {"winners": [max(one, key=one.get) for one in scores], "totals": game.totals}


@pytest.mark.parametrize(("release", "left"), PHONES, scope="module")
def test_rounds_left_waiting_are_stored_once_and_taps_are_kept(phone, upgraded, left):
    *earlier, latest = left["expected"]
    latest = dict(latest)
    taps = latest.pop("taps", [])

    phone.open(left["url"])
    phone.has_sent_all()
    games = games_of(HttpVisitor(upgraded.port, left["cookies"]), left["url"])
    assert [as_played(game) for game in games] == [*earlier, latest]

    phone.open(games[-1].url)
    phone.has_sent_all()
    assert as_played(games[-1]) == latest
    phone.has_tapped(*taps)
    expect(phone.page.locator("#keep-here")).to_be_hidden()
