import json
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command

from commit_site import daily_backup
from tests.support.rounds import out
from tests.support.server import ROOT, Server, head_start, wait_until
from tests.support.visitors import HttpVisitor

RELEASED = sorted(path.parent for path in (ROOT / "tests" / "released").glob("*/export.json"))
HASTY = (sys.executable, ROOT / "tests" / "operations" / "hasty.py")


def test_a_backup_during_play_restores_after_a_crash(server, game, tmp_path):
    game.play(out(1))
    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(server.run, "backup", tmp_path / "copy")
        while not backing_up.done():
            game.play(out(1))
    assert backing_up.result().returncode == 0
    played = len(game.play(out(2)).export["rounds"])
    assert "The server is running" in server.run("restore", tmp_path / "copy").stderr

    server.kill()
    restored = server.run("restore", tmp_path / "copy").stdout
    assert "work again" in restored
    server.start()
    rounds = len(game.export["rounds"])
    assert 1 <= rounds < played
    assert (game.totals["Ana"], server.run("verify").returncode) == (3 * rounds, 0)

    # What it replaced is whole, with the rounds that were only in the crashed server's log.
    server.kill()
    server.run("restore", re.search(r"kept as (.*)\.\n", restored)[1])
    server.start()
    assert len(game.export["rounds"]) == played


def test_restore_checks_the_file_and_backup_overwrites_nothing(server, game, tmp_path):
    server.run("backup", tmp_path / "whole")
    assert "exists already" in server.run("backup", tmp_path / "whole").stderr
    server.kill()
    (tmp_path / "cut").write_bytes((tmp_path / "whole").read_bytes()[:20_000])
    (tmp_path / "empty").touch()
    for name, why in {
        "cut": "not a whole backup",
        "empty": "not a Commit",
        "none": "no file",
    }.items():
        assert why in server.run("restore", tmp_path / name).stderr
    server.start()
    assert game.page().status == 200


def test_serve_backs_up_once_a_day_and_keeps_the_last_ten(server):
    server.kill()
    folder = server.data / "backups"
    (today,) = folder.iterdir()
    taken = today.stat().st_mtime_ns
    for name in [*(f"daily-2001-01-{day}" for day in range(10, 22)), "before-upgrade-2001"]:
        shutil.copy(today, folder / f"{name}.sqlite3")
    server.start()
    assert sorted(path.stem for path in folder.iterdir()) == [
        "before-upgrade-2001",
        *(f"daily-2001-01-{day}" for day in range(13, 22)),
        today.stem,
    ]
    assert today.stat().st_mtime_ns == taken


def test_each_new_day_is_backed_up_while_it_serves(tmp_path):
    def becomes(day):
        (tmp_path / "tomorrow").write_text(day)
        (tmp_path / "tomorrow").replace(tmp_path / "today")
        return tmp_path / "backups" / f"daily-{day}.sqlite3"

    becomes("2030-01-01")
    with Server(head_start(tmp_path), HASTY, PYTHONPATH=str(ROOT)) as server:
        game = HttpVisitor(server.port).start(preset="chips").play(out(1))
        second = becomes("2030-01-02")
        wait_until(second.exists)
        game.play(out(1))
        wait_until(becomes("2030-01-03").exists)
        assert server.log == ""
    assert server.run("restore", second).returncode == 0
    with server:
        assert game.totals["Ana"] == 3


def test_a_daily_backup_that_cannot_be_whole_is_logged_and_pushes_no_older_one_out(
    settings, tmp_path, caplog
):
    settings.DATA_DIR, settings.DATABASE_FILE = tmp_path, tmp_path / "commit.sqlite3"
    settings.DATABASE_FILE.write_bytes(b"not a database" * 999)
    (tmp_path / "backups").mkdir()
    older = {tmp_path / "backups" / f"daily-2001-01-{day}.sqlite3" for day in range(10, 20)}
    for path in older:
        path.touch()
    daily_backup.back_up()
    assert "The database is damaged" in caplog.text
    settings.DATABASE_FILE.unlink()
    daily_backup.back_up()
    assert "Today's backup failed" in caplog.text
    assert set((tmp_path / "backups").iterdir()) == older


def test_an_upgrade_is_backed_up_first_and_the_older_release_then_refuses(server, game, tmp_path):
    game.play(out(1))
    server.kill()
    migrations = shutil.copytree(ROOT / "scoring" / "migrations", tmp_path / "later_migrations")
    (migrations / "9999_later.py").write_text(
        "from django.db import migrations\n"
        "class Migration(migrations.Migration):\n"
        f"    dependencies = [('scoring', '{max(migrations.glob('0*.py')).stem}')]\n"
    )
    (tmp_path / "later.py").write_text(
        "from commit_site.settings import *\nMIGRATION_MODULES = {'scoring': 'later_migrations'}\n"
    )
    Server(server.data, DJANGO_SETTINGS_MODULE="later", PYTHONPATH=str(tmp_path)).start().stop()
    (kept,) = (server.data / "backups").glob("before-upgrade-*")

    before = (server.data / "commit.sqlite3").read_bytes()
    assert "written by a newer release" in server.try_to_serve().stderr
    assert (server.data / "commit.sqlite3").read_bytes() == before
    server.run("restore", kept)
    server.start()
    assert game.totals["Ana"] == 3


def test_the_migrations_match_the_models(db):
    """The command exits if they don't."""
    call_command("makemigrations", "--check", "--dry-run")


def holds(ours, theirs):
    """A later format may add to what an earlier one wrote, but lose none of it."""
    if isinstance(theirs, dict):
        return all(holds(ours[key], value) for key, value in theirs.items() if key != "format")
    if isinstance(theirs, list):
        return all(holds(*pair) for pair in zip(ours, theirs, strict=True))
    return ours == theirs


def with_sessions_by_id(export):
    """An evening whose games were all resumed was left out of the first releases' files."""
    return export | {"sessions": {session["id"]: session for session in export["sessions"]}}


@pytest.mark.parametrize("release", RELEASED, ids=lambda folder: folder.name)
def test_what_a_release_stored_opens_whole(upgraded, release):
    export = json.loads((release / "export.json").read_bytes())
    games = export["games"]
    server, keepers, report = upgraded(release.name)
    notice = report.one(".notice > p:first-child")
    assert notice == (f"Imported {len(games)} games." if games[1:] else "Imported 1 game.")
    for visitor in keepers[:2]:
        ours = visitor.get(visitor.table + "export.json").json
        assert holds(with_sessions_by_id(ours), with_sessions_by_id(export))
        listed = visitor.get("/games/").text
        assert all(player["name"] in listed for player in games[0]["players"])
    assert server.run("verify").returncode == 0
