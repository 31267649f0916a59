"""Made the two files beside it. Run it at the root of a checkout of 465ee8e, as

COMMIT_DATA_DIR=<an empty folder> PYTHONPATH=. python <this file>
"""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "commit_site.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.utils import timezone  # noqa: E402

from commit_site import database  # noqa: E402
from tests.support.rounds import out  # noqa: E402
from tests.support.visitors import ClientVisitor  # noqa: E402

HERE = Path(__file__).parent
now = datetime(2026, 3, 1, 20, tzinfo=UTC)
timezone.now = lambda: now
database.prepare()
keeper = ClientVisitor()


def pay(url):
    page, form = keeper.get(url), 'form:has([aria-label^="Mark paid"])'
    assert keeper.post(page.attribute(form, "action"), page.hidden(form)).status == 302


def paid_and_changed(winner, loser, value, stakes):
    """On a day of its own. Afterwards this release asks nobody for anything."""
    global now
    now += timedelta(days=1)
    game = keeper.start(f"{winner}, {loser}", "chips", chip_value=value).play(out(1))
    pay(game.url + "chips/")
    game.do("chips/stakes/", stakes, on="chips/")
    assert "Mark paid" not in keeper.get(game.session + "settle/").text
    return game


paid_and_changed("Ana", "Ben", "$1", {"chip_value": "$3"})
paid_and_changed("Cal", "Dee", "$5", {"chip_value": "$1"})
paid_and_changed("Eli", "Fay", "1 kr", {"chip_value": "1 KR"})
paid_and_changed("Gus", "Hal", "", {"sign": "$"})

# Deleted, but still counted, since a payment of its session covers it.
game = paid_and_changed("Ida", "Jo", "$1", {"chip_value": "$2"})
keeper.start("Ida, Jo", "chips", chip_value="$2").play(out(1))
pay(game.session + "settle/")
game.do("delete/", on="end/")

paid_and_changed("Kit", "Lou", "", {"chip_value": "$7"})

(HERE / "export.json").write_bytes(keeper.get(keeper.table + "export.json").content)
with closing(sqlite3.connect(HERE / "commit.sqlite3")) as copy:
    connection.connection.backup(copy)
    copy.execute("PRAGMA journal_mode = DELETE")
