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

now = datetime(2026, 3, 6, 20, tzinfo=UTC)
# Before the models take it as a default.
timezone.now = lambda: now
os.environ["DJANGO_SETTINGS_MODULE"] = "commit_site.settings"
django.setup()

from django.db import connection  # noqa: E402

from commit_site import database  # noqa: E402
from scoring.models import Player, Receipt  # noqa: E402
from tests.pages.test_chips import pay  # noqa: E402
from tests.support.outbox import Outbox  # noqa: E402
from tests.support.rounds import out  # noqa: E402
from tests.support.spreadsheets import bring_in  # noqa: E402
from tests.support.visitors import ClientVisitor  # noqa: E402

HERE = Path(__file__).parent
database.prepare()
keeper = ClientVisitor()


def done(answer):
    global now
    assert answer.status == 302, answer.text
    now += timedelta(minutes=5)


# 6 March: Ana goes out. A second phone had Ben going out instead, and drops that round.
game = keeper.start("Ana, Ben, Cal", "chips", chip_value="£1", time_zone="Europe/London")
other = Outbox.of_another_keeper(game).play(out(2))
done(game.try_round(out(1)))
other.send()
other.send("theirs")
assert Receipt.objects.filter(dropped=True).exists()

# Gus owes Cal £5 from before the app, Ben pays, and the evening is finished.
tab = keeper.table + "tab/"
done(keeper.fill_in(tab + "debt/", {"debtor": "Gus", "creditor": "Cal", "amount": "£5"}))
done(pay(keeper, tab, "Ben pays Ana £1"))
done(keeper.fill_in(game.session + "finish/"))

# 13 March: the game is resumed, and Cal goes out and writes off £2. Ana becomes the treasurer.
now += timedelta(days=7)
ids = dict(Player.objects.values_list("name", "pk"))
game.do("reopen/", on="")
done(game.try_round(out(3)))
form = keeper.get(game.session + "settle/pay/?in_money=on&sign=£").hidden("main form")
part = {"payer": ids["Gus"], "receiver": ids["Cal"], "amount": "2", "write_off": "on"}
done(keeper.post(game.session + "settle/pay/", form | part))
done(keeper.fill_in(tab, {"treasurer": ids["Ana"]}, tab + "treasurer/"))
ben = f"/players/{ids['Ben']}/"
done(keeper.fill_in(ben, {"name": "Benny"}, ben + "rename/"))

# An old ledger is imported, for money: Ana won £12.50 from Cal. It stays off the tab.
ledger = "Date,Name,In,Out\n2025-11-14,Ana,£20,£32.50\n2025-11-14,Cal,£20,£7.50"
assert "Imported 1 game." in bring_in(keeper, ledger.encode()).text

(HERE / "export.json").write_bytes(keeper.get(keeper.table + "export.json").content)
with closing(sqlite3.connect(HERE / "commit.sqlite3")) as copy:
    connection.connection.backup(copy)
    copy.execute("PRAGMA journal_mode = DELETE")
