"""Commands that are killed halfway, and commands that start at the same moment."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from commit_site.database import migrations_in
from tests.support.server import ROOT, Server, wait_until

RELEASED = ROOT / "tests" / "released" / "format-1" / "commit.sqlite3"
ALL_IS_WELL = "Replayed 4 games. All is well.\n"
KILLED_IN_AN_UPGRADE = """
import os, signal
from django.db.migrations.executor import MigrationExecutor
from commit_site import cli

apply = MigrationExecutor.apply_migration

def apply_or_die(self, state, migration, **options):
    if migration.name.startswith(os.environ["KILLED_AT"]):
        os.kill(os.getpid(), signal.SIGKILL)
    return apply(self, state, migration, **options)

MigrationExecutor.apply_migration = apply_or_die
cli.main()
"""


@pytest.fixture(scope="module")
def large_backup(tmp_path_factory):
    """Padded, so that copying it takes long enough to be interrupted."""
    path = shutil.copy(RELEASED, tmp_path_factory.mktemp("large") / "backup")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE padding AS SELECT zeroblob(60000000)")
    yield path
    path.unlink()


def interrupt(server, command, file, folder, by=signal.SIGKILL):
    """Signal the command once it has written a megabyte of something in `folder`."""

    def is_writing():
        assert server.process.poll() is None, "it ended first"
        # A short-lived file, such as the key's draft, may be gone before it is measured.
        with suppress(FileNotFoundError):
            return any(path.stat().st_size > 1e6 for path in set(folder.glob("*")) - before)

    before = set(folder.glob("*"))
    server.launch(command, str(file))
    wait_until(is_writing, step=0.001)
    os.kill(server.process.pid, by)
    assert server.process.wait() != 0


def hidden_in(folder):
    return list(folder.rglob(".*"))


@pytest.mark.parametrize("held", [None, b"not a database" * 999], ids=["nothing", "damaged"])
def test_a_restore_that_was_killed_can_be_run_again(tmp_path, large_backup, held):
    server = Server(tmp_path)
    if held:
        (tmp_path / "commit.sqlite3").write_bytes(held)
    interrupt(server, "restore", large_backup, tmp_path)
    assert server.run("restore", RELEASED).returncode == 0
    assert server.run("verify").stdout == ALL_IS_WELL
    assert hidden_in(tmp_path) == []
    kept = [path.read_bytes() for path in tmp_path.glob("backups/damaged-*.sqlite3")]
    assert kept == ([held] if held else [])


def test_a_journal_that_a_kill_left_behind_is_rolled_back(tmp_path):
    live = shutil.copy(RELEASED, tmp_path)
    killed_in_mid_write = (
        "import os, sqlite3, sys; database = sqlite3.connect(sys.argv[1]);"
        "database.executescript('PRAGMA journal_mode=DELETE; BEGIN; DELETE FROM scoring_entry;"
        "CREATE TABLE padding AS SELECT zeroblob(9000000)'); os._exit(0)"
    )
    for command in (["verify"], ["restore", RELEASED], ["backup", tmp_path / "copy"]):
        subprocess.run([sys.executable, "-c", killed_in_mid_write, live], check=True)
        assert (tmp_path / "commit.sqlite3-journal").exists()
        assert Server(tmp_path).run(*command).stderr == ""
    assert Server(tmp_path).run("verify").stdout == ALL_IS_WELL


def kill_an_upgrade(folder, at):
    program = [sys.executable, "-c", KILLED_IN_AN_UPGRADE]
    dying = Server(folder, program, KILLED_AT=at, PYTHONPATH=str(ROOT))
    assert dying.run("verify").returncode == -signal.SIGKILL


def before_upgrades(folder):
    return sorted(folder.glob("backups/before-upgrade-*"))


def test_an_upgrade_that_was_killed_keeps_its_first_backup_and_makes_no_other(tmp_path):
    live, server = shutil.copy(RELEASED, tmp_path / "commit.sqlite3"), Server(tmp_path)
    for step in ("0004", "0006"):
        kill_an_upgrade(tmp_path, at=step)
    assert server.run("verify").stdout == ALL_IS_WELL
    (first,) = before_upgrades(tmp_path)
    assert migrations_in(first) == migrations_in(RELEASED)

    live.write_bytes(b"not a database" * 999)
    assert f'restore "{first}"' in server.try_to_serve().stderr
    server.run("restore", first)
    assert server.run("verify").stdout == ALL_IS_WELL
    assert len(before_upgrades(tmp_path)) == 2


def test_what_the_older_release_stored_after_a_killed_upgrade_is_backed_up(tmp_path):
    live = shutil.copy(RELEASED, tmp_path)
    kill_an_upgrade(tmp_path, at="0002")
    with closing(sqlite3.connect(live)) as database, database:
        database.execute("UPDATE scoring_table SET name = 'Renamed since'")
    assert Server(tmp_path).run("verify").stdout == ALL_IS_WELL
    assert b"Renamed since" in before_upgrades(tmp_path)[-1].read_bytes()


def test_an_interrupted_backup_leaves_no_litter(tmp_path, large_backup):
    server, shelf = Server(tmp_path / "data"), tmp_path / "shelf"
    shelf.mkdir()
    server.run("restore", large_backup)
    interrupt(server, "backup", shelf / "stopped", shelf, by=signal.SIGTERM)
    assert list(shelf.iterdir()) == []
    # After SIGKILL it is for the next command to clear up, wherever the draft is.
    interrupt(server, "backup", shelf / "killed", shelf)
    assert [path.name[:13] for path in shelf.iterdir()] == [".commit-draft"]
    server.run("tables")
    assert list(shelf.iterdir()) == []


def test_restore_refuses_until_the_last_of_two_servers_has_stopped(server):
    with Server(server.data) as second:
        server.kill()
        assert "The server is running" in second.run("restore", RELEASED).stderr
    assert second.run("restore", RELEASED).returncode == 0


def test_first_starts_at_once_make_one_database_and_one_table(tmp_path):
    servers = [Server(tmp_path / "data") for _ in range(3)]
    try:
        for server in servers:
            server.launch()
        assert len({server.ready().keeper_path for server in servers}) == 1
        assert [server.log for server in servers] == [""] * 3
    finally:
        for server in servers:
            server.kill()
