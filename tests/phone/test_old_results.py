"""A lone keeper taps Rematch in a tab that was left on an old result."""

import json

import pytest

from tests.phone.evenings import NO_SIGNAL, rounds_in
from tests.phone.node import Node
from tests.support.server import Server
from tests.support.visitors import Game, HttpVisitor

pytestmark = pytest.mark.slow


class Phone:
    """Its tabs are "old" and "new". Each game is two rounds for chips."""

    def __init__(self, node, server):
        self.ask, self.keeper = node.ask, HttpVisitor(server.port)
        self.first = self.keeper.start(preset="chips", rounds=2)
        self.origin, self.first_id = server.origin, self.first.url.split("/")[2]
        self.ask("putAway")
        self.open("old", self.first_id)
        self.open("new", self.first_id)
        self.play("new", 1, 1)
        self.send()

    def open(self, tab, game):
        page = self.keeper.get(f"/games/{game}/")
        served = json.loads(page.dom.css_first("#game").text())
        self.table, mark = served["table"], page.hidden("#round")["token"].split("-")[0] + "-"
        self.ask("open", tab, "A", self.origin, self.keeper.cookie_header, mark, game, served)

    def play(self, tab, *winners):
        for winner in winners:
            counts = {"cards_left": 0, "kings_held": 0, "kings_played": 0, "aces_led": 0}
            seats = range(1, len(self.ask("look", tab)["playing"]) + 1)
            hands = [{"seat": seat, **counts} for seat in seats]
            facts = {"winner": winner, "hands": hands, "comet": "none", "comet_seat": None}
            self.ask("save", tab, facts)

    def start_another(self, players):
        fields = {"table": self.table, "preset": "chips", "players": players}
        self.ask("start", "new", fields | self.ask("turnTo", "old", self.first_id)["deal"]["rules"])

    def send(self):
        """Both tabs send what waits, and then hear the news."""
        for _ in range(2):
            self.ask("connect", ["old", "new"], [])

    def rematch(self, tab):
        """Gives the winners of the rounds that the tab then shows."""
        self.ask("rematch", tab)
        return [facts["winner"] for facts in self.ask("look", tab)["rounds"]]

    def stored(self):
        """The winners in each game after the first, once all is sent with no question."""
        self.send()
        assert self.ask("outbox", "old") == self.ask("outbox", "new") == [0, []]
        games = self.keeper.get(self.first.table + "export.json").json["games"]
        kept = [rounds_in(game["log"]) for game in games if not game["deleted"]]
        return sorted([facts["winner"] for facts in rounds] for rounds in kept)[1:]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Node("tabs.js") as node, Server(tmp_path_factory.mktemp("old-results")) as server:
        yield node, server


@pytest.fixture
def phone(running):
    return Phone(*running)


@pytest.mark.parametrize("has_signal", [True, False])
def test_it_goes_to_the_game_in_play_two_games_on(phone, has_signal):
    phone.rematch("new")
    phone.play("new", 2, 2)
    phone.send()
    phone.rematch("new")
    phone.play("new", 3)
    phone.ask("connect", ["new"], [] if has_signal else NO_SIGNAL)
    assert phone.rematch("old") == [3]
    phone.play("old", 4)
    assert phone.stored() == [[2, 2], [3, 4]]


@pytest.mark.parametrize("has_signal", [True, False])
def test_it_goes_to_another_game_that_its_players_are_in(phone, has_signal):
    phone.start_another("Ana, Ben, Cal")
    phone.play("new", 2)
    phone.ask("connect", ["new"], [] if has_signal else NO_SIGNAL)
    assert phone.rematch("old") == [2]
    phone.play("old", 3)
    assert phone.stored() == [[2, 3]]


def test_a_game_of_other_people_is_left_alone(phone):
    phone.start_another("Eve, Fay, Gus")
    phone.play("new", 2)
    assert phone.rematch("old") == []
    phone.play("old", 3)
    assert phone.stored() == [[2], [3]]


@pytest.mark.parametrize("has_signal", [True, False])
def test_the_game_of_someone_who_left_is_left_alone(phone, has_signal):
    phone.ask("undo", "old")
    phone.ask("submit", "old", "players/leave/", {"seat": 4})
    phone.start_another("Dee, Eve, Fay")
    phone.play("new", 2)
    phone.play("old", 1)
    phone.ask("connect", ["new"], [] if has_signal else NO_SIGNAL)
    assert phone.rematch("old") == []
    phone.play("old", 3)
    assert phone.stored() == [[2], [3]]


@pytest.mark.parametrize("has_signal", [True, False])
def test_it_goes_to_a_game_that_is_played_on_though_a_later_one_is_over(phone, has_signal):
    second = phone.ask("rematch", "new")
    phone.play("new", 2, 2)
    phone.rematch("new")
    phone.play("new", 3, 3)
    phone.ask("turnTo", "new", second)
    phone.ask("undo", "new")
    phone.ask("connect", ["new"], [] if has_signal else NO_SIGNAL)
    assert phone.rematch("old") == [2]


def test_two_tabs_with_no_signal_begin_one_game(phone):
    phone.rematch("new")
    phone.play("new", 2, 2)
    assert phone.rematch("old") == []
    phone.play("old", 3)
    assert phone.rematch("new") == [3]
    assert phone.stored() == [[2, 2], [3]]


def test_its_rounds_stay_out_of_a_game_that_was_over_and_is_played_on_later(phone):
    phone.rematch("new")
    phone.play("new", 2, 2)
    phone.rematch("old")
    phone.play("old", 3)
    phone.ask("undo", "new")
    assert phone.stored() == [[2], [3]]


def test_it_does_not_go_to_a_rematch_that_was_deleted(phone):
    phone.rematch("new")
    phone.play("new", 2)
    phone.send()
    Game(phone.keeper, f"/games/{phone.ask('look', 'new')['game']}/").do("delete/", on="more/")
    for tab in ("old", "new"):
        phone.open(tab, phone.first_id)
    assert phone.rematch("old") == []
    phone.play("old", 3)
    assert phone.stored() == [[3]]


def test_it_goes_to_a_rematch_that_began_before_the_last_round_was_played_again(phone):
    phone.rematch("new")
    phone.play("new", 2)
    phone.send()
    phone.ask("undo", "old")
    phone.play("old", 1)
    phone.send()
    assert phone.rematch("old") == [2]


def test_it_does_not_go_back_to_an_earlier_game_that_was_played_in_since(phone):
    phone.rematch("new")
    phone.play("new", 2, 2)
    phone.send()
    phone.ask("undo", "old")
    phone.ask("undo", "old")
    phone.play("old", 1)
    phone.send()
    assert phone.rematch("new") == []
