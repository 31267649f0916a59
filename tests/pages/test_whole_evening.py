"""Every kind of post that can wait on a phone, sent by the phone or imported as a file."""

import json
from urllib.parse import urlencode

import pytest

from scoring import models
from tests.support.outbox import Outbox
from tests.support.rounds import out
from tests.support.visitors import ClientVisitor, Game

HOUR = 60 * 60


def state_of(game):
    return json.loads(game.page().dom.css_first("#game").text())


def new_game(phone, players, **more):
    state = state_of(phone.game)
    fields = {"table": state["table"], "after": state["id"], "preset": "chips", "players": players}
    return phone.add("new/", fields | more)


def an_evening(phone):
    """Ana wins 3, then Eli 4 among five, then Ben 3 among four, who are Ana, Ben, Cal and Eli."""
    new_game(phone, "ana, Ben, Cal, Dee", chip_value="0.20", sign="£")
    phone.play(out(1))
    phone.add("players/join/", name="Eli", when="now")
    second = phone.add("rounds/", out(2))
    phone.add("players/leave/", seat=4)
    phone.play(out(2)).add("rounds/2/", out(5), of=second)
    phone.add("end/")
    return {"Ana": 3 - 1 - 1, "Ben": -1 - 1 + 3, "Cal": -3, "Dee": -2, "Eli": 4 - 1}


def as_a_file(phone, at=0):
    state, posts = state_of(phone.game), []
    key = state["id"]
    for route, fields in phone.waiting:
        query = {name: value for name, value in fields.items() if name != "token"}
        game = fields["token"] if route == "new/" else key
        posts.append({"token": fields["token"], "game": game, "route": route, "at": at})
        posts[-1]["query"] = urlencode(query, doseq=True)
        key = fields["token"] if route in ("new/", "rematch/") else key
    heard = {name: state[name] for name in ("id", "table", "portable_id", "seen", "entries")}
    return {"commit_waiting": 1, "games": [heard], "posts": posts}


@pytest.fixture
def phone(clock, keeper):
    return Outbox(keeper.start().play())


def test_a_new_game_and_all_that_happened_in_it_is_stored_once(phone):
    totals = an_evening(phone)
    phone.send(is_heard=False)
    assert (phone.send().status, phone.waiting) == (200, [])
    assert (phone.game.totals, phone.game.export["finished"]) == (totals, True)
    assert (models.Game.objects.count(), models.Player.objects.count()) == (2, 5)


def test_a_game_that_is_sent_days_later_is_in_the_evening_when_it_was_played(clock, phone):
    evening = phone.game.session
    clock.skip(days=2)
    new_game(phone, "Ana, Ben", age=47 * HOUR)
    phone.add("rounds/", out(1), age=46 * HOUR)
    phone.send()
    assert (models.Game.objects.count(), phone.game.session) == (2, evening)


def test_two_keepers_who_start_the_same_game_get_one_and_a_lone_keeper_two(phone):
    other = Outbox.of_another_keeper(phone.game)
    new_game(phone, "Ana, Ben")
    new_game(other, "Ben, Ana")
    phone.send(), other.send()
    assert phone.game.url == other.game.url
    new_game(phone, "Ana, Ben", after="")
    phone.send()
    assert phone.game.url != other.game.url


def test_a_refused_new_game_can_be_mended_and_not_dropped(phone):
    new_game(phone, "Ana, ana")
    refused = phone.play(out(2)).send()
    assert (refused.status, refused.all("button")) == (422, ["Save it like this"])
    assert refused.attribute("[name=players]", "value") == "Ana, ana"
    phone.waiting[0][1]["players"] = "Ana, Ann"
    assert (phone.send().status, phone.game.totals) == (200, {"Ana": -1, "Ann": 1})


def test_a_refused_arrival_offers_its_box_and_keeps_what_is_behind_it(phone):
    phone.add("players/join/", name="Eli", when="now", score=100)
    phone.add("end/")
    refused = phone.send()
    assert refused.one(".error") == "A starting score must be from 0 to 99."
    assert (refused.attribute(".field input", "name"), len(phone.waiting)) == ("score", 2)


def test_a_phone_is_sent_the_players_tonight_s_games_and_the_last_of_each_kind(clock, keeper):
    keeper.start("Gus, Hal", "chips")
    clock.skip(minutes=1)
    old_chips = keeper.start("Gus, Hal", "chips", chip_value="0.20")
    clock.skip(days=7)
    tonight = [keeper.start(), keeper.start("Ana, Ben")]
    url = "/play/files/?table=" + keeper.table.split("/")[2]
    table = json.loads(keeper.get(url).dom.css_first("#answer").text())["table"]
    assert {f"/games/{game['id']}/" for game in table["games"]} == {
        game.url for game in (old_chips, *tonight)
    }
    assert len(table["players"]) == 6
    assert ClientVisitor().get(url).status == 404


def test_a_phone_is_sent_every_game_that_finishing_the_evening_has_ended(keeper):
    games = [keeper.start(names, "chips").play(out(1)) for names in ("Ana, Ben", "Cal, Dee")]
    keeper.fill_in(games[0].session + "finish/")
    url = "/play/files/?table=" + keeper.table.split("/")[2]
    sent = json.loads(keeper.get(url).dom.css_first("#answer").text())["table"]["games"]
    assert [game["log"][-1]["kind"] for game in sent] == ["ended", "ended"]


def test_a_result_leads_on_to_no_game_of_someone_who_left_it(keeper):
    first = keeper.start(preset="chips", rounds=1)
    first.seats("leave", seat=4)
    first.play(out(1))
    keeper.start("Dee, Eve")
    assert state_of(first)["next"] == ""
    second = keeper.start("Cal, Fay")
    assert state_of(first)["next"] == state_of(second)["id"]


def test_the_chip_value_is_offered_again_after_a_game_for_points(clock, keeper):
    keeper.start(preset="chips", chip_value="£0.20", ante=2)
    clock.skip(minutes=1)
    keeper.start()
    assert keeper.get("/games/new/").attribute("[name=chip_value]", "value") == "0.20"
    assert keeper.start(preset="other").export["rules"]["ante"] == 2


def test_a_file_of_what_waits_adds_nothing_twice_nor_after_the_phone_has_sent_it(clock, phone):
    totals, keeper = an_evening(phone), phone.game.keeper
    file = as_a_file(phone, clock.now.timestamp() * 1000)
    assert keeper.upload(file).one(".notice p:first-child") == "8 changes were stored."
    assert keeper.upload(file).one(".notice p:first-child") == "8 changes were here already."
    assert phone.send().status == 200
    assert (phone.game.totals, len(phone.game.export["log"])) == (totals, 8)


@pytest.mark.parametrize("sent_before_the_export", [False, True])
def test_a_file_of_what_waits_goes_into_the_same_table_on_another_server(
    clock, keeper, sent_before_the_export
):
    phone = Outbox(keeper.start(preset="chips").play(out(1)))
    stored = state_of(phone.game)["log"][1]["token"]
    phone.add("rounds/1/", out(3), of=stored)
    phone.play(out(2)).add("end/")
    phone.add("rematch/")
    phone.play(out(4))
    file = as_a_file(phone, clock.now.timestamp() * 1000)
    if sent_before_the_export:
        keeper.upload(file)
    export = keeper.get(keeper.table + "export.json").content
    models.Table.objects.all().delete()
    moved = ClientVisitor()
    assert "can't keep score at" in moved.upload(file).one(".error")
    moved.upload(export)
    for _ in range(2):
        assert moved.upload(file).status == 200
    games = [Game(moved, game.get_absolute_url()) for game in models.Game.objects.order_by("pk")]
    assert [list(game.totals.values()) for game in games] == [[-2, 2, 2, -2], [-1, -1, -1, 3]]


def test_a_file_that_differs_from_the_saved_game_earns_the_question(clock, keeper):
    phone = Outbox(keeper.start(preset="chips")).play(out(1), out(1))
    file = as_a_file(phone, clock.now.timestamp() * 1000)
    Outbox.of_another_keeper(phone.game).play(out(2)).send()
    asked = keeper.upload(file)
    assert (asked.status, keeper.answer(asked, "mine").status) == (409, 302)
    assert phone.game.totals["Ana"] == 6


@pytest.mark.parametrize(
    "change", [{"route": "delete/"}, {"at": "now"}, {"token": "!"}, {"query": "a=1&" * 2000}]
)
def test_a_damaged_file_of_what_waits_says_so(phone, change):
    file = as_a_file(phone.play(out(1)))
    file["posts"][0] |= change
    assert "damaged" in phone.game.keeper.upload(file).one(".error")


def test_the_laptop_s_own_browser_is_shown_the_way_in():
    def home(**request):
        return ClientVisitor().client.get("/", **request).content

    assert b"/welcome/" in home(HTTP_HOST="localhost")
    assert b"/welcome/" not in home(HTTP_HOST="commit.local", REMOTE_ADDR="192.168.1.7")
