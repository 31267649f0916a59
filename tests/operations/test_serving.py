import re
import shutil
import socket
import stat
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode

import pytest

from tests.support.installed import installed_server
from tests.support.rounds import out
from tests.support.server import ROOT, Server, head_start, wait_until
from tests.support.visitors import HttpVisitor


def plays_with_styles(server):
    game = HttpVisitor(server.port).start(preset="chips").play(out(1))
    nodes = game.page().dom.css("link, script[src]")
    files = [
        game.keeper.get(node.attributes.get("href") or node.attributes["src"]) for node in nodes
    ]
    assert {file.status for file in files} == {200}
    assert b"import" in files[-1].content
    assert b"--accent" in files[0].content
    assert game.totals["Ana"] == 3


def test_a_first_start_prints_a_link_and_a_code_and_keeps_its_secrets_private(tmp_path):
    with Server(tmp_path / "data") as server:
        keeper = HttpVisitor(server.port)
        keeper.get(server.keeper_path)
        keeper.start()
    assert f"{server.origin}{server.keeper_path}" in server.printed
    assert "█" in server.printed
    for name in ("", "secret-key", "commit.sqlite3", "backups"):
        assert stat.S_IMODE((server.data / name).stat().st_mode) & 0o077 == 0
    assert server.log == ""


def test_a_server_on_loopback_shares_links_that_work_and_says_where(server, game):
    page = game.keeper.get(game.session + "share/?show=keeper")
    assert "on this computer only" in page.one(".aside")
    assert page.all("textarea")[-1] == server.origin + server.keeper_path


def test_after_a_restart_it_prints_the_table_with_most_games_and_nobody_is_logged_out(server, game):
    busier, page = HttpVisitor(server.port), game.page()
    links = [busier.start().links[1] for _ in range(2)]
    assert "made-up" in server.run("demo").stdout
    server.stop()
    assert server.start().keeper_path == links[0]
    assert game.try_round(out(1), page).status == 302
    listed = server.run("tables").stdout
    assert "Our table: 2 games, with Ana, Ben, Cal, Dee" in listed
    assert all(link in listed for link in (links[0], game.links[1]))


def test_a_port_in_use_gets_a_sentence(server):
    second = server.try_to_serve()
    assert second.returncode == 1
    assert second.stderr.startswith(f"Port {server.port} is in use.")


@pytest.mark.parametrize(
    ("setting", "why"),
    [
        ({"COMMIT_PUBLIC_URL": "http://example.org"}, "must be an https:// address"),
        ({"DATABASE_URL": "mysql://here/db"}, "must begin with postgresql://"),
        ({"COMMIT_DATA_DIR": "/dev/null/data"}, "can't be used: Not a directory"),
    ],
)
def test_a_bad_setting_gets_a_sentence(tmp_path, setting, why):
    (sentence,) = Server(tmp_path, **setting).try_to_serve().stderr.splitlines()
    assert why in sentence


def half_of_a_save(game, fields, missing):
    body = urlencode(game.page().hidden() | fields)
    return (
        f"POST {game.url}rounds/ HTTP/1.1\r\nHost: here\r\nCookie: {game.keeper.cookie_header}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
        f"{body[:-missing]}"
    ).encode()


def test_12_idle_and_12_half_sent_connections_hold_up_no_save(server, game):
    half = half_of_a_save(game, out(2), missing=20)
    with ExitStack() as open_ones:
        for sent in [b""] * 12 + [half[:40]] * 6 + [half] * 6:
            connection = open_ones.enter_context(
                socket.create_connection(("127.0.0.1", server.port))
            )
            connection.sendall(sent)
        # Less than the 5 s after which gunicorn would set the idle ones aside.
        game.keeper.timeout = 4
        assert game.play(out(1)).totals["Ana"] == 3


def test_more_phones_than_the_workers_keep_connected_are_all_answered(server):
    with ExitStack() as open_ones:
        for _ in range(700):
            # Less than the 5 s after which an idle one would make room.
            phone = HTTPConnection("127.0.0.1", server.port, timeout=4)
            open_ones.enter_context(closing(phone)).request("GET", "/health/")
            assert phone.getresponse().status == 200


def test_a_save_that_is_cut_short_is_not_taken_for_a_whole_round(server, game):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(half_of_a_save(game, out(2, comet="held-1"), len("&comet=held-1")))
        connection.shutdown(socket.SHUT_WR)
        assert b" 302 " not in connection.recv(100)
    assert game.export["rounds"] == []


def test_runserver_works_from_nothing_and_logs_no_secret(tmp_path):
    server = Server(tmp_path / "data")
    try:
        plays_with_styles(server.start("runserver", f"127.0.0.1:{server.port}"))
        HttpVisitor(server.port).get("/keep/?key=hush-hush")
        wait_until(lambda: "/keep/?key=…" in server.log)
        assert "hush" not in server.log
    finally:
        server.kill()


def server_of_a_copy(folder):
    for name in ("commit_site", "scoring", "templates", "static"):
        shutil.copytree(ROOT / name, folder / name)
    manage = sys.executable, shutil.copy(ROOT / "manage.py", folder)
    return Server(head_start(folder / "data"), manage)


def test_scripts_and_styles_are_served_as_they_are_written(tmp_path):
    server = server_of_a_copy(tmp_path)
    additions = {
        "js/phone/table": "/* Two\n   lines. */ console.log(`a ${true ? `b  // c` : ''}`);\n",
        "css/table": '/* Two\n   lines. */ p::after { content: "/*  kept */"; }\n',
    }
    for name, addition in additions.items():
        (source,) = (tmp_path / "static").glob(f"{name}.*")
        source.write_text(source.read_text() + addition)
    with server:
        keeper = HttpVisitor(server.port)
        page = keeper.start().page().content.decode()
        for name, addition in additions.items():
            served = keeper.get(re.search(rf'/static/{name}\.[^"]+', page)[0])
            assert served.content.decode().endswith(addition)


def test_scripts_are_collected_again_only_if_they_or_their_copies_have_changed(tmp_path):
    server = server_of_a_copy(tmp_path)
    source, collected = tmp_path / "static/js/site.js", tmp_path / "data/static"

    def served():
        with server:
            visitor = HttpVisitor(server.port)
            address = re.search(r'/static/(js/site\.[^"]+)', visitor.get("/").content.decode())
            return collected / address[1], visitor.get(address[0]).content

    written = {path: path.stat().st_mtime_ns for path in collected.rglob("*")}
    copy, script = served()
    assert copy.stat().st_mtime_ns == written[copy]
    copy.write_text("")
    assert served() == (copy, script)
    source.write_text(source.read_text() + "// New.\n")
    assert served()[1] == script + b"// New.\n"


def test_runserver_draws_a_template_as_it_was_last_edited(tmp_path):
    server, template = server_of_a_copy(tmp_path), tmp_path / "templates/games/targets.html"

    def shows_the_edit():
        # The reloader looks once a second, and misses what changes before its first look.
        template.touch()
        with suppress(OSError, HTTPException):
            return b"data-edited" in game.page().content

    try:
        server.start("runserver", f"127.0.0.1:{server.port}")
        game = HttpVisitor(server.port).start()
        assert b"data-edited" not in game.page().content
        template.write_text(template.read_text().replace("<input ", "<input data-edited "))
        wait_until(shows_the_edit, seconds=40, step=0.2)
    finally:
        server.kill()


def serves_the_same_product(server):
    plays_with_styles(server)
    visitor = HttpVisitor(server.port)
    for language, game in {"de": "Spiel", "fr": "partie", "es": "partida"}.items():
        visitor.headers["Accept-Language"] = language
        assert game in visitor.get("/games/new/").one("h1")


def test_installed_from_git_it_serves_the_same_product(tmp_path):
    """tests/browser/test_installed.py has the wheel."""
    if not (ROOT / ".git").exists():
        pytest.skip("This is not a git checkout. Clone the project to test installing from git.")
    with installed_server(f"git+{ROOT.as_uri()}", tmp_path) as server:
        serves_the_same_product(server)
