import sqlite3
import sys
from contextlib import closing
from subprocess import run

from tests.pages.test_import_limits import csv_of, undo
from tests.support.server import Server, head_start
from tests.support.spreadsheets import bring_in, send
from tests.support.visitors import HttpVisitor


def test_an_upgraded_postgresql_imports_in_turns_corrects_and_undoes(postgres, tmp_path):
    hosted = {"DATABASE_URL": postgres.new_database(), "COMMIT_SECRET_KEY": "k9" * 30}
    server = Server(head_start(tmp_path), **hosted)
    before_imports = [sys.executable, "-m", "django", "migrate", "scoring", "0011"]
    run([*before_imports, "--settings=commit_site.settings"], env=server.environment, check=True)
    with server:
        keeper = HttpVisitor(server.port)

        def results():
            file = keeper.get(keeper.table + "results.csv").content
            return file.decode("utf-8-sig").replace('"', "").split()

        # More than one turn's games, and a name whose encoding has to be chosen.
        sheet = csv_of(501, a_day=3).replace(b"Ana", "Łucja".encode("cp1250"))
        assert "Imported 501 games." in send(keeper, keeper.upload(sheet), encoding="cp1250").text
        first = results()
        assert first[0] == "Date,Ben,Łucja"
        assert len(first) == 502

        preview = keeper.upload(sheet.replace(b",501", b",777"))
        preview = send(keeper, preview, encoding="cp1250", again="1")
        assert "1 game was corrected." in send(keeper, preview, encoding="cp1250").text
        assert results() == [row.replace(",501", ",777") for row in first]
        assert server.run("verify").returncode == 0

        undo(keeper)
        assert results() == first
        undo(keeper)
        export = keeper.get(keeper.table + "export.json").json
        assert export["games"] == export["sessions"] == []
        assert server.run("verify").returncode == 0


def test_a_start_counts_a_stopped_import_s_games_and_forgets_old_uploads(server):
    keeper = HttpVisitor(server.port)
    bring_in(keeper, csv_of(3))
    keeper.upload(csv_of(4))
    server.kill()
    with closing(sqlite3.connect(server.data / "commit.sqlite3")) as database:
        # As a kill after the last turn of games leaves it, a long time ago.
        database.executescript(
            """UPDATE scoring_import SET is_whole = 0; DELETE FROM scoring_career;
            DELETE FROM scoring_rivalry; UPDATE scoring_upload SET at = '2020-01-01 00:00:00'"""
        )
        server.start()
        assert database.execute("SELECT games FROM scoring_career").fetchall() == [(3,), (3,)]
        assert database.execute("SELECT id FROM scoring_upload").fetchall() == []
    assert server.run("verify").returncode == 0
