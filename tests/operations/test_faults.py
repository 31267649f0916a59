import os
import resource
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import psutil
import pytest

from tests.support.kills import survive_kills
from tests.support.rounds import out
from tests.support.server import MANAGE, Server, head_start, wait_until
from tests.support.visitors import Game, HttpVisitor


def is_refused_then_saved(game, fault):
    """Under the fault the keeper is told, and keeps the round. After it, one tap saves it."""
    page = game.play(out(1)).page()
    with fault:
        answer = game.try_round(out(2), page)
        assert (answer.status, answer.one("h2")) == (503, "Not saved")
    assert game.keeper.post(game.url + "rounds/", answer.hidden()).status == 302
    assert game.totals == {"Ana": 2, "Ben": 2, "Cal": -2, "Dee": -2}


def workers_of(server):
    main = psutil.Process(server.process.pid)
    return wait_until(lambda: len(main.children()) == 2 and main.children())


def change(server, *statements):
    with closing(sqlite3.connect(server.data / "commit.sqlite3")) as database, database:
        for statement in statements:
            database.execute(statement)


def test_no_acknowledged_round_is_lost_or_doubled_by_sigkill(server):
    acknowledged, _ = survive_kills(server, kills=4)
    assert acknowledged > 0


@pytest.fixture
def small_disk(tmp_path):
    """A real file system of 8 MB, where this user may mount one."""
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", tmp_path]
    mounted = os.geteuid() == 0 and subprocess.run(mount, check=False).returncode == 0
    yield mounted
    if mounted:
        subprocess.run(["umount", "--lazy", tmp_path], check=True)


@contextmanager
def no_file_may_grow(server):
    workers, limits = workers_of(server), resource.getrlimit(resource.RLIMIT_FSIZE)
    for worker in workers:
        worker.rlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    yield
    for worker in workers:
        worker.rlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk(tmp_path, small_disk):
    @contextmanager
    def filled():
        with suppress(OSError):
            (tmp_path / "filler").write_bytes(bytes(9_000_000))
        yield
        (tmp_path / "filler").unlink()

    if not small_disk and not psutil.LINUX:
        pytest.skip("A full disk can be staged only on Linux.")
    with Server(head_start(tmp_path / "data")) as server:
        game = HttpVisitor(server.port).start(preset="chips")
        is_refused_then_saved(game, filled() if small_disk else no_file_may_grow(server))


def test_a_full_disk_during_an_upload(server, game):
    if not psutil.LINUX:
        pytest.skip("A full disk can be staged only on Linux.")
    # Too large for Django to hold in memory.
    file, newcomer = game.page("export.json").content + b" " * 9_000_000, HttpVisitor(server.port)
    with no_file_may_grow(server):
        answer = newcomer.upload(file)
    assert (answer.status, answer.one("h2")) == (503, "The server's disk is full")
    assert "Imported 1 game." in newcomer.upload(file).text


def test_a_read_only_data_folder(tmp_path):
    @contextmanager
    def read_only():
        paths = [server.data, *server.data.glob("commit.sqlite3*")]
        for path in paths:
            path.chmod(path.stat().st_mode & ~0o222)
        # Files that are open stay writable, so make the server open them anew.
        for worker in workers_of(server):
            worker.kill()
            worker.wait()
        yield
        for path in paths:
            path.chmod(path.stat().st_mode | 0o200)

    # Root may write anywhere, unless it gives that up.
    humbled = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    with Server(head_start(tmp_path / "data"), [*humbled, *MANAGE]) as server:
        is_refused_then_saved(HttpVisitor(server.port).start(preset="chips"), read_only())


def test_a_locked_database(tmp_path):
    @contextmanager
    def locked():
        with closing(sqlite3.connect(server.data / "commit.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            assert game.page().status == 200
            yield

    with Server(
        head_start(tmp_path), DJANGO_SETTINGS_MODULE="tests.operations.impatient"
    ) as server:
        game = HttpVisitor(server.port).start(preset="chips")
        is_refused_then_saved(game, locked())


def test_a_save_that_waits_for_the_database_holds_up_no_poll(server, game):
    page, poller = game.page(), HttpVisitor(server.port, game.keeper.cookies, timeout=10)
    poll = f"{game.url}poll/?version={page.hidden()['version']}"
    with ThreadPoolExecutor() as pool:
        with closing(sqlite3.connect(server.data / "commit.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            # Several of each, so that some meet in one worker.
            saves = [pool.submit(game.try_round, out(1), page) for _ in range(4)]
            assert [poller.get(poll).status for _ in range(40)] == [204] * 40
        assert [save.result().status for save in saves] == [302] * 4
    assert game.totals["Ana"] == 3


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A data folder with two rounds, which today's backup has too, and their game."""
    with Server(head_start(tmp_path_factory.mktemp("played"))) as server:
        game = HttpVisitor(server.port).start(preset="chips").play(out(1), out(2))
    (today,) = (server.data / "backups").iterdir()
    today.unlink()
    server.start().kill()
    change(server, "PRAGMA wal_checkpoint(TRUNCATE)")
    return server.data, game


@pytest.fixture
def stopped(played, tmp_path):
    """A server that is not running, on its own copy of that folder."""
    return Server(shutil.copytree(played[0], tmp_path / "data"))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: b"not a database" * 999,
        lambda whole: whole[:8192] + b"\xff" * (len(whole) - 8192),
        lambda whole: whole[: len(whole) // 2],
        lambda whole: b"",
    ],
    ids=["overwritten", "scribbled on", "cut short", "emptied"],
)
def test_a_damaged_database_stops_serve_and_names_the_backup_that_mends_it(stopped, played, spoil):
    (today,) = (stopped.data / "backups").iterdir()
    file = stopped.data / "commit.sqlite3"
    file.write_bytes(spoil(file.read_bytes()))

    (sentence,) = stopped.try_to_serve().stderr.splitlines()
    assert "is damaged" in sentence
    assert str(today) in sentence
    assert stopped.run("restore", today).returncode == 0
    _, game = played
    with stopped as server:
        mended = Game(HttpVisitor(server.port, game.keeper.cookies), game.url)
        assert mended.totals == {"Ana": 2, "Ben": 2, "Cal": -2, "Dee": -2}


def test_verify_finds_wrong_standings_and_rebuilds_them(server, game):
    game.play(out(1)).do("end/")
    assert server.run("verify").stdout == "Replayed 1 game. All is well.\n"
    change(server, "UPDATE scoring_seat SET total = 9 WHERE number = 2")
    found = server.run("verify")
    assert found.returncode == 1
    for fault in ("chips do not sum to zero", "standings differ", "statistics differ"):
        assert fault in found.stdout
    assert server.run("verify", "--rebuild").returncode == 0
    assert "Ben −1" in game.keeper.get("/games/").text


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("UPDATE scoring_entry SET body = '{' WHERE number = 2", "can't be replayed"),
        ("DELETE FROM scoring_entry WHERE number = 2", "an entry is missing"),
        ("DELETE FROM scoring_player WHERE name = 'Ana'", "inconsistent"),
    ],
)
def test_verify_reports_what_a_rebuild_cannot_mend(stopped, statement, fault):
    change(stopped, statement)
    found = stopped.run("verify", "--rebuild")
    assert (found.returncode, "Traceback" in found.stderr) == (1, False)
    assert fault in found.stdout
