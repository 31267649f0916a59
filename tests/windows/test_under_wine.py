"""The installed wheel under Python for Windows. `make test-windows` runs these."""

import re
import shutil
import socket
from contextlib import ExitStack

from tests.operations.test_announcing import announced, made_up_network
from tests.support.kills import survive_kills
from tests.support.rounds import out
from tests.support.server import ROOT, Server
from tests.support.spreadsheets import bring_in
from tests.support.visitors import HttpVisitor
from tests.windows.wine import on_windows

RELEASED = ROOT / "tests" / "released" / "format-1" / "commit.sqlite3"


def keeper_of(server):
    keeper = HttpVisitor(server.port)
    keeper.get(server.keeper_path)
    return keeper


def test_serve_a_round_a_restart_backup_and_restore(server, tmp_path):
    backup = on_windows(tmp_path / "copy.sqlite3")
    game = keeper_of(server.start()).start("Łucja, Ben, Cal, Dee", "chips").play(out(1))
    assert game.page().headers["Server"] == "waitress"
    assert "█" in server.printed
    assert "on this computer only" in game.keeper.get(game.session + "share/").text
    assert server.try_to_serve().stderr.startswith(f"Port {server.port} is in use.")
    assert server.run("backup", backup).returncode == 0
    game.play(out(1))
    assert "The server is running" in server.run("restore", backup).stderr
    assert server.log == ""

    server.kill()
    server.start()
    assert game.totals == {"Łucja": 6, "Ben": -2, "Cal": -2, "Dee": -2}
    assert len(list(server.data.glob("backups/daily-*.sqlite3"))) == 1

    server.kill()
    assert server.run("restore", backup).returncode == 0
    server.start()
    assert game.totals == {"Łucja": 3, "Ben": -1, "Cal": -1, "Dee": -1}
    assert "1 game, with Łucja, Ben, Cal, Dee" in server.run("tables").stdout
    assert server.run("verify").stdout == "Replayed 1 game. All is well.\n"


def test_the_name_is_announced_and_the_welcome_page_opens(windows, tmp_path):
    """On a made-up network, but with Windows' build of zeroconf imported."""
    made_up_network(tmp_path)
    program = shutil.copy(ROOT / "tests" / "operations" / "multicast.py", tmp_path)
    with windows.server(tmp_path, f"python.exe {on_windows(program)}") as server:
        name, address, port = announced(server, 1)[0][1].split()
        laptop = HttpVisitor(server.port)
        laptop.get(re.search(r"/welcome/\S+", server.printed)[0])
        assert laptop.get("/welcome/").all(".address") == [
            f"http://{host}:{port}{server.keeper_path}" for host in (name.rstrip("."), address)
        ]
        assert server.log == ""


def test_no_acknowledged_round_is_lost_or_doubled_by_a_kill(server):
    acknowledged, _ = survive_kills(server.start(), kills=2)
    assert acknowledged > 0


def test_a_released_database_is_upgraded_and_a_damaged_one_is_mended_as_advised(windows, tmp_path):
    server = windows.server(tmp_path, "python.exe -m commit_site")
    live = shutil.copy(RELEASED, server.data / "commit.sqlite3")
    assert server.run("verify").stdout == "Replayed 4 games. All is well.\n"
    live.write_bytes(b"not a database" * 999)
    advised = re.search(r'commit-scorekeeper restore "(.*)"', server.try_to_serve().stderr)[1]
    assert "damaged-" in server.run("restore", advised).stdout
    assert server.run("verify").stdout == "Replayed 4 games. All is well.\n"


def test_results_are_imported_while_idle_phones_outnumber_the_threads(server):
    """Not from a workbook: its library needs bcryptprimitives.dll, which Wine 8 lacks."""
    keeper = keeper_of(server.start())
    with ExitStack() as idle:
        for _ in range(40):
            phone = idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            phone.sendall(b"GET / HTTP/1.1\r\n")
        keeper.timeout = 20
        # Windows' own date functions refuse a year before 1970.
        results = "Date,Łucja,Ben\r\n1965-05-02,104,61\r\n".encode()
        assert "Imported 1 game." in bring_in(keeper, results).text
    assert "1965" in keeper.get("/games/").text


def one_of_each_kind(keeper):
    """The addresses of the pages, scripts, styles and downloads that links lead to."""
    kinds, waiting = {}, ["/"]
    while waiting:
        url = waiting.pop(0)
        kind = re.sub(r"(?<=s/)[\w-]*[A-Z\d][\w-]*/|(?<==)[^&]*", "", url)
        if kind in kinds:
            continue
        kinds[kind], page = url, keeper.get(url)
        if page.headers.get("Content-Type", "").startswith("text/html"):
            nodes = page.dom.css('[href^="/"], [src^="/"]')
            found = (node.attributes.get("href") or node.attributes["src"] for node in nodes)
            waiting += [link.partition("#")[0] for link in found]
    return list(kinds.values())


def as_read(keeper, url):
    page = keeper.get(url)
    kind = page.headers.get("Content-Type", "")
    if kind.startswith("text/html"):
        return page.status, kind, page.text.replace(f":{keeper.port}/", "/")
    return page.status, kind, page.content


def test_every_kind_of_page_and_file_is_the_same_as_on_linux(windows, server, tmp_path):
    # Some programs leave this behind, and a browser runs no module of that type.
    windows.run("wine", "reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")
    keeper_path = re.search(r"/keep/\S+", server.run("demo").stdout)[0]
    server.run("backup", on_windows(tmp_path / "commit.sqlite3"))
    with Server(tmp_path) as linux:
        here, there = HttpVisitor(linux.port), HttpVisitor(server.start().port)
        for keeper in (here, there):
            keeper.get(keeper_path)
        urls = one_of_each_kind(here)
        for ending in (".js", ".css", "export.json", "export.csv", "/summary/"):
            assert any(url.endswith(ending) for url in urls), ending
        for language in ("en", "de"):
            here.headers = there.headers = {"Accept-Language": language}
            for url in urls:
                assert as_read(there, url) == as_read(here, url), url
    assert server.log == ""
