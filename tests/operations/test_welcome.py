"""The laptop's own browser, and the page that it is shown."""

import re
import subprocess
import sys

import pytest
from django.template import RequestContext, Template

from commit_site import open_browser
from scoring import access, links
from scoring.ledger import tables
from scoring.models import Table
from tests.support.server import Server, head_start, wait_until
from tests.support.visitors import ClientVisitor, HttpVisitor, Page

NAME = "commit-abc123.local"
WAY_IN = f"/welcome/?key={access.WELCOME_SECRET}"


@pytest.fixture
def laptop(db, monkeypatch):
    """A browser that has opened the terminal's link."""
    monkeypatch.setattr(links, "announced_name", NAME)
    monkeypatch.setattr(links, "home_addresses", lambda: ["192.0.2.7"])
    visitor = ClientVisitor()
    assert visitor.get(WAY_IN).headers["Location"] == "/welcome/"
    return visitor


def welcome_page(visitor, query="", listening="0.0.0.0"):
    answer = visitor.client.get(
        f"/welcome/{query}", headers={"Host": "localhost"}, SERVER_NAME=listening
    )
    return Page(answer.status_code, answer.headers, answer.content)


def test_one_tap_opens_a_table_that_a_phone_started(laptop):
    game = ClientVisitor().start("Eli, Fay")
    page = welcome_page(laptop)
    assert "Eli and Fay" in page.one(".tables a")
    assert laptop.get(game.url).status == 404
    laptop.get(page.attribute(".tables a", "href"))
    assert laptop.get(game.url).status == 200


def test_the_code_is_the_busiest_tables_by_name_and_then_by_address(laptop):
    busiest = ClientVisitor().start().links[1]
    other, _ = tables.create(name="Tuesdays"), tables.create(name="Demo", is_demo=True)
    page = welcome_page(laptop)
    assert page.all(".address") == [f"http://{host}:80{busiest}" for host in (NAME, "192.0.2.7")]
    assert len(page.dom.css(".qr svg")) == 2
    chosen = welcome_page(laptop, page.attribute(".its-code", "href"))
    assert chosen.one(".felt .address").endswith(other.keeper_secret)


def test_with_no_table_left_the_code_leads_home(laptop):
    assert welcome_page(laptop).one(".felt .address") == f"http://{NAME}:80/"


@pytest.mark.parametrize(
    ("listening", "why"), [("0.0.0.0", "on no network"), ("127.0.0.1", "without --host")]
)
def test_where_no_phone_can_come_it_says_why_and_shows_no_code(laptop, monkeypatch, listening, why):
    monkeypatch.setattr(links, "home_addresses", list)
    page = welcome_page(laptop, listening=listening)
    assert why in page.one(".felt")
    assert not page.dom.css(".qr")


@pytest.mark.parametrize("key", ["", "wrong", "é\x00", "keeper"])
def test_being_at_localhost_or_a_keeper_is_no_proof(db, key):
    game = ClientVisitor().start("Secretia, Ben")
    secret = Table.objects.get().keeper_secret
    tried = game.keeper.client.get("/welcome/", {"key": secret if key == "keeper" else key})
    assert (tried.headers["Location"], list(tried.cookies)) == ("/welcome/", [])
    page = welcome_page(game.keeper)
    assert (page.status, page.one("h2")) == (404, "Open the link in the terminal")
    for hidden in ("Secretia", secret, access.WELCOME_SECRET):
        assert hidden.encode() not in page.content


def test_a_hosted_server_has_no_welcome_page(laptop, settings):
    settings.PUBLIC_URL = "https://commit.example.org"
    assert [laptop.get(url).status for url in (WAY_IN, "/welcome/")] == [404, 404]
    assert "terminal" not in laptop.get("/welcome/").text


@pytest.mark.parametrize(
    ("host", "public_url", "told"),
    [("localhost:8000", "", True), (NAME, "", False), ("localhost", "https://example.org", False)],
)
def test_only_a_browser_at_the_laptop_is_pointed_to_it(rf, settings, host, public_url, told):
    settings.PUBLIC_URL = public_url
    context = RequestContext(rf.get("/", headers={"Host": host}))
    assert (
        'href="/welcome/"' in Template("{% load welcome %}{% way_in %}").render(context)
    ) == told


def way_in(server):
    return re.search(r"/welcome/\?key=\S+", server.printed)[0]


def test_the_secret_is_new_at_each_start_and_only_in_the_terminal(server):
    laptop, first = HttpVisitor(server.port), way_in(server)
    laptop.get(first)
    assert {laptop.get("/welcome/").status for _ in range(20)} == {200}
    secret = first.partition("=")[2]
    assert secret not in server.log
    assert not any(secret.encode() in p.read_bytes() for p in server.data.iterdir() if p.is_file())
    server.stop()
    server.start()
    laptop.get(first)
    assert laptop.get("/welcome/").status == 404
    laptop.get(way_in(server))
    assert laptop.get("/welcome/").status == 200


def test_two_servers_on_one_laptop_each_know_its_browser(server, tmp_path):
    with Server(head_start(tmp_path / "other")) as other:
        laptop = HttpVisitor(server.port)
        for each in (server, other):
            laptop.port = each.port
            laptop.get(way_in(each))
        for each in (server, other):
            laptop.port = each.port
            assert each.keeper_path.encode() in laptop.get("/welcome/").content


@pytest.fixture
def opened(tmp_path):
    """The file in which a made-up browser notes what it was shown."""
    program, notes = tmp_path / "browser", tmp_path / "opened"
    program.write_text(f'#!/bin/sh\necho "$1 ${{TERM:-no terminal}}" > "{notes}"\n')
    program.chmod(0o700)
    return notes


def serve_with_a_display(folder, *options, **environment):
    desktop = {"BROWSER": str(folder / "browser"), "DISPLAY": ":none", "TERM": "xterm"}
    server = Server(head_start(folder / "data"), PATH=str(folder), **desktop, **environment)
    server.launch(*options, "--host", "127.0.0.1", "--port", str(server.port))
    return server


def test_the_plain_command_opens_the_welcome_page_and_never_in_the_terminal(tmp_path, opened):
    server = serve_with_a_display(tmp_path)
    try:
        server.ready()
        shown = wait_until(lambda: opened.exists() and opened.read_text())
        assert shown == f"{server.origin}{way_in(server)} no terminal\n"
    finally:
        server.kill()


@pytest.mark.parametrize(
    ("options", "environment"),
    [(["--no-browser"], {}), ([], {"COMMIT_PUBLIC_URL": "https://commit.example.org"})],
    ids=["told not to", "hosted"],
)
def test_it_opens_no_browser(tmp_path, opened, options, environment):
    server = serve_with_a_display(tmp_path, *options, **environment)
    try:
        server.ready().stop()
        assert not opened.exists()
        assert ("/welcome/" in server.printed) == (not environment)
    finally:
        server.kill()


@pytest.mark.parametrize(
    ("platform", "variable", "opens"),
    [
        ("linux", "DISPLAY", True),
        ("linux", "WAYLAND_DISPLAY", True),
        ("linux", "TERM", False),
        ("darwin", "TERM", True),
        ("darwin", "SSH_CONNECTION", False),
        ("win32", "TERM", True),
    ],
)
def test_it_takes_a_display(monkeypatch, platform, variable, opens):
    started = []
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, "set")
    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "Popen", lambda command, **_: started.append(command[-1]))
        patch.setattr(sys, "platform", platform)
        open_browser.show("the link")
    assert started == ["the link"] * opens
