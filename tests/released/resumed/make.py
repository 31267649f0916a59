"""Made the three files beside it. Run it at the root of a checkout of 62102a5, as

COMMIT_DATA_DIR=<an empty folder> PYTHONPATH=. python <this file>
"""

import json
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
from scoring.models import Player, Session  # noqa: E402
from tests.pages.test_chips import pay  # noqa: E402
from tests.support.rounds import ANA_16, BEN_4, out  # noqa: E402
from tests.support.visitors import ClientVisitor  # noqa: E402

HERE = Path(__file__).parent
database.prepare()
keeper = ClientVisitor()


def wait(**time):
    global now
    now += timedelta(**time)


def play(game, *rounds):
    for facts in rounds:
        wait(minutes=5)
        game.play(facts)
    return game


def paid(game, sentence):
    wait(minutes=5)
    assert pay(keeper, game.session + "settle/", sentence).status == 302


def balances(evening):
    page = keeper.get(f"/sessions/{evening.public_id}/settle/")
    names, amounts = page.all(".sources tbody th"), page.all(".sources td:last-child")
    return [" ".join(row) for row in zip(names, amounts, strict=True)]


# 6 March: three games that are all resumed. Two pay on the night, and one three days later.
long = play(keeper.start("Ana, Ben, Cal, Dee", "chips", chip_value="£1"), out(1), out(1))
paid(long, "Ben pays Ana £2")
plain = play(keeper.start("Ana, Ben, Cal", "chips"), out(3))
paid(plain, "Ana pays Cal 1 chip")
points = play(keeper.start("Ana, Ben, Cal, Dee"), ANA_16)
wait(days=3)
paid(long, "Cal pays Ana £2")

# 13 March: nothing is paid and both games are resumed, so the export lacks this evening.
wait(days=4)
play(long, out(2))
short = play(keeper.start("Cal, Dee", "chips", chip_value="£2"), out(2))

# 20 March: Dee is now Di, every game has another round, and Cal pays Ben half of £2.
wait(days=7)
ids = dict(Player.objects.values_list("name", "pk"))
dee = f"/players/{ids['Dee']}/"
assert keeper.fill_in(dee, {"name": "Di"}, dee + "rename/").status == 302
for game, facts in ((long, out(3)), (short, out(2)), (plain, out(2)), (points, BEN_4)):
    play(game, facts)
form = keeper.get(long.session + "settle/pay/?in_money=on&sign=£")
part = form.hidden("main form") | {"payer": ids["Cal"], "receiver": ids["Ben"], "amount": "1"}
assert keeper.post(long.session + "settle/pay/", part).status == 302

# 27 March: a game of its own.
wait(days=7)
last = play(keeper.start("Ana, Ben", "chips", chip_value="£1"), out(1))

shown = {
    "totals": {game.export["id"]: game.totals for game in (long, plain, points, short, last)},
    "settle up": [balances(evening) for evening in Session.objects.order_by("started_at")],
}
(HERE / "shown.json").write_text(json.dumps(shown, ensure_ascii=False, indent=2) + "\n")
(HERE / "export.json").write_bytes(keeper.get(keeper.table + "export.json").content)
with closing(sqlite3.connect(HERE / "commit.sqlite3")) as copy:
    connection.connection.backup(copy)
    copy.execute("PRAGMA journal_mode = DELETE")
