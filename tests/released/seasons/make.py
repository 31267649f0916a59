"""Made the two files beside it. Run it at the root of the commit that added them, as

COMMIT_DATA_DIR=<an empty folder> PYTHONPATH=. python <this file>
"""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django
from django.utils import timezone

now = datetime(2025, 8, 29, 20, tzinfo=UTC)
# Before the models take it as a default.
timezone.now = lambda: now
os.environ["DJANGO_SETTINGS_MODULE"] = "commit_site.settings"
django.setup()

from django.db import connection  # noqa: E402

from commit_site import database  # noqa: E402
from scoring.models import Player  # noqa: E402
from tests.support.rounds import out  # noqa: E402
from tests.support.visitors import ClientVisitor  # noqa: E402

HERE = Path(__file__).parent
database.prepare()
keeper = ClientVisitor()

# 29 August: Gus wins 2 chips, and is owed £2. On 5 September Ana wins a game without him.
keeper.start("Ana, Ben, Gus", "chips", chip_value="£1").play(out(3)).do("end/")
now += timedelta(days=7)
keeper.start("Ana, Ben", "chips").play(out(1)).do("end/")

# Seasons start in September and go by the share won, from one game. Gus retires.
season = {"season_month": 9, "season_decider": "share", "season_least_games": 1}
assert keeper.fill_in(keeper.table + "seasons/", season).status == 302
gus = f"/players/{Player.objects.get(name='Gus').pk}/"
assert keeper.fill_in(gus, action=gus + "retire/").status == 302

(HERE / "export.json").write_bytes(keeper.get(keeper.table + "export.json").content)
with closing(sqlite3.connect(HERE / "commit.sqlite3")) as copy:
    connection.connection.backup(copy)
    copy.execute("PRAGMA journal_mode = DELETE")
