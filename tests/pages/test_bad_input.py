from copy import deepcopy
from urllib.parse import urlencode

import pytest
from django.db import OperationalError, transaction
from django.urls import resolve
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from scoring.ledger import audit, games, standings
from scoring.models import Entry, Game, Table
from scoring.reading import book
from scoring.rules import entries, limits
from scoring.rules.facts import Facts
from tests.pages.page_forms import forms_on
from tests.pages.routes import every_route
from tests.pages.test_chips import mark_in_game
from tests.support.rounds import ANA_16, out
from tests.support.visitors import ClientVisitor

MARKUP = '<i id="x">&\'{{7}}'
NASTY = [
    *("", " ", "\x00", "a\x00b", "\u202eevil", "\r\nSet-Cookie: x=1", "\x1b[2J", "\u0301", MARKUP),
    *("-1", "0", "1", "2", "25", "1.5", "1e9", "NaN", "²", "٣", "9" * 19, "9" * 5000, "x" * 300),
    *("held-99", "played-", "none", "%", "=1+1", "../..", "0001-01-01", "9999-12-31", "😀" * 40),
]
# None leaves the field out.
BAD_VALUES = st.sampled_from([None, *NASTY]) | st.text(max_size=50) | st.integers().map(str)
# What a keeper would put in the fields that a page leaves empty, so that a bad value is met with
# the rest of its form in order. Any other field is found on its page.
TYPED = {
    **ANA_16,
    "players": "Ana, Ben",
    "name": "Eli",
    "when": "now",
    "seat": "2",
    "payer": "3",
    "receiver": "1",
    "amount": "1",
    "note": "bet",
    "chips": "5",
    "title": "t",
}
TICKET = ["token", "seen"]
# Read from the query string, whether or not a page of these games offers them.
ASKED = dict.fromkeys(["since", "until", "player", "page", "key", "table", "version"])


def points_in_play(keeper):
    return keeper.start().play(ANA_16)


def fosters_with_money_paid(keeper):
    game = keeper.start(preset="foster", stack=50, chip_value="0.25", sign="$")
    mark_in_game(game.play(out(1, comet="none")), 2, 1, 1)
    keeper.fill_in(game.session + "settle/")
    return game


def second_game_ended(keeper):
    keeper.start("Eli, Fay", "chips", chip_value=1).play(out(2))
    game = keeper.start(preset="chips", chip_value=1).play(out(1))
    game.do("end/")
    return game


@pytest.mark.slow
@pytest.mark.parametrize("scene", [points_in_play, fosters_with_money_paid, second_game_ended])
def test_no_value_in_any_form_gives_a_500_or_garbles_a_page(keeper, scene):
    game = scene(keeper)
    urls = {name: url for name, (url, _) in every_route(game).items()}
    forms = forms_on(keeper, urls.values())
    assert {"players", "preset", "ante"} <= set(forms["post", "new_game"])
    # For a route that none of these pages posts to.
    any_form = game.page("undo/").hidden() | TYPED
    for name, url in urls.items():
        allowed = keeper.request("OPTIONS", url, None, {}).headers["Allow"]
        if "GET" in allowed:
            spoil(keeper, "GET", url, ASKED | forms["get", name], [*ASKED, *forms["get", name]], 4)
        if "POST" in allowed:
            fields = filled_in(forms["post", name]) or any_form
            # Apart, since with a bad ticket the rest of the form is never read.
            spoil(keeper, "POST", url, fields, TICKET, 3)
            if typed := set(fields) - {*TICKET, "csrfmiddlewaretoken"}:
                cases = 4 + len(forms["post", name])
                spoil(keeper, "POST", url, fields, typed, cases)


def filled_in(fields):
    return {name: value or TYPED.get(name, value) for name, value in fields.items()}


def spoil(keeper, method, url, fields, names, cases):
    """Send `fields` with a few of `names` bad. Each case starts from the same game and cookies."""
    names = sorted(set(names))

    # By the route and its fields, since the ids in the address differ from run to run.
    @seed(f"{resolve(url).url_name} {names}")
    @settings(max_examples=cases)
    @given(bad=st.dictionaries(st.sampled_from(names), BAD_VALUES, max_size=4), htmx=st.booleans())
    def survives(bad, htmx):
        visitor = ClientVisitor()
        visitor.client.cookies = deepcopy(keeper.client.cookies)
        data = {name: value for name, value in (fields | bad).items() if value is not None}
        if method == "GET":
            check_page(visitor.get(f"{url}?{urlencode(data)}", htmx=htmx))
            return
        with transaction.atomic():
            answer = visitor.post(url, data, htmx=htmx)
            assert answer.status not in (403, 405)
            check_page(answer)
            if answer.status == 302:
                check_page(visitor.get(answer.headers["Location"]))
            if answer.status < 400:
                check_what_is_stored()
            transaction.set_rollback(True)

    survives()


def check_page(answer):
    assert answer.status < 500
    assert MARKUP.encode() not in answer.content or "csv" in answer.headers["Content-Type"]


def check_what_is_stored():
    for table in Table.objects.all():
        assert audit.faults_of(table) == []
    for stored in Entry.objects.values_list("body", flat=True):
        assert not {"\u202e", "\x1b"} & set(stored)
        assert "\\u00" not in stored


def test_names_and_notes_stay_text_on_every_page(keeper):
    game = keeper.start(f"{MARKUP}, Ben, Cal, Dee", "chips", chip_value=1, sign="<i>").play(out(1))
    game.do("adjust/", {"payer": 1, "seat": 2, "amount": 1, "note": MARKUP})
    keeper.fill_in(game.session + "summary/", {"title": MARKUP, "note": MARKUP})
    keeper.fill_in(game.table, {"name": MARKUP, "time_zone": "UTC"})
    shown = 0
    for url in [*(url for url, _ in every_route(game).values()), game.links[0]]:
        answer = keeper.get(url)
        assert "<i" not in str(answer.headers), url
        if "html" in answer.headers["Content-Type"]:
            assert not answer.dom.css("#x"), url
            assert b"<i>1" not in answer.content, url
            shown += MARKUP in answer.text
    assert shown >= 20


def test_a_right_to_left_name_is_fenced_from_the_numbers_beside_it(keeper):
    game = keeper.start("דנה, Ben", "chips").play(out(1))
    assert game.page().one(".takes b") == "\u2068דנה\u2069 takes the pot of 2."
    assert "דנה" in game.totals


def test_a_body_past_64_kb_is_413(chips):
    answer = chips.try_round(out(1, padding="x" * limits.BODY_BYTES))
    assert (answer.status, chips.export["rounds"]) == (413, [])
    assert "at most 64 KB" in answer.text


def test_an_upload_past_20_mb_is_refused_unread(keeper):
    answer = keeper.client.post("/import/", {}, CONTENT_LENGTH=str(21 * 1024 * 1024))
    assert answer.status_code == 413
    assert b"at most 20 MB" in answer.content


def fill_with(entry, times):
    """Straight into the table, since appending so many one by one would take a while."""
    game = Game.objects.get()
    first = game.entries.count() + 1
    logged = [book.Logged(f"{n:016x}", game.played_at, entry, f"token-{n}") for n in range(times)]
    Entry.objects.bulk_create(games.entry_row(game, n, row) for n, row in enumerate(logged, first))


def test_a_game_stops_at_1000_rounds(chips):
    fill_with(entries.Recorded(Facts(1, (), "none")), limits.ROUNDS - 1)
    answer = chips.play(out(1)).try_round(out(1))
    assert (answer.status, answer.one("p.error")) == (
        422,
        "A game holds at most 1,000 rounds. Start a new game.",
    )


def test_a_game_stops_at_5000_entries_but_undo_export_and_import_go_on(chips):
    fill_with(entries.ToppedUp(1, 1), limits.ENTRIES - 2)
    assert "at most 5,000 entries" in chips.play(out(1)).try_round(out(1)).one("p.error")
    chips.do("undo/")
    assert len(chips.export["log"]) == limits.ENTRIES + 1
    assert "Imported 1 game." in ClientVisitor().upload(chips.export).text


def test_a_game_seats_at_most_24_players_in_all(chips):
    for seat in range(5, 25):
        chips.seats("join", name=f"Guest {seat}", when="now")
        chips.seats("leave", seat=seat)
    answer = chips.attempt("players/join/", {"name": "Zed", "when": "now"}, on="players/")
    assert answer.one("#join .error") == "A game takes at most 24 players in all."


def test_a_write_that_fails_halfway_stores_nothing_and_offers_the_round_again(chips, monkeypatch):
    def full_disk(rows):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as failing:
        failing.setattr(standings, "store_seats", full_disk)
        failing.setattr("django.db.connection.close", lambda: None)
        answer = chips.try_round(out(2))
    assert (answer.status, answer.one("h2"), chips.export["rounds"]) == (503, "Not saved", [])
    chips.keeper.post(chips.url + "rounds/", answer.hidden())
    assert chips.totals["Ben"] == 3


def test_failures_have_pages_with_a_way_back_and_a_sentence_for_htmx(chips, monkeypatch):
    keeper, too_many = chips.keeper, {str(n): "" for n in range(1001)}
    keeper.client.raise_request_exception = False
    monkeypatch.setattr(book, "replay", None)
    for status, ask in {
        400: lambda **how: keeper.post("/games/new/", too_many, **how),
        403: lambda **how: keeper.post("/games/new/", {"a": 1}, **how),
        404: lambda **how: keeper.get("/nowhere/", **how),
        500: lambda **how: keeper.get(chips.url, **how),
    }.items():
        page, sentence = ask(), ask(htmx=True)
        assert page.status == sentence.status == status
        assert page.attribute("main a", "href") == "/"
        assert sentence.content.decode().startswith(page.one("h2"))
