import pytest

from tests.phone.evenings import play_evenings
from tests.phone.node import Node
from tests.phone.whole_evenings import WholeEvening
from tests.support.server import Server

# From 49 on, a keeper goes on past a question, or past an answer that never reached the phone.
# In 177 and 196, an old tab asks for a rematch that the same phone's other tab has played.
SEEDS = [0, 3, 5, 7, 8, 9, 11, 49, 62, 63, 82, 105, 110, 118, 177, 196]
# An odd seed has two keepers.
WHOLE_SEEDS = [11, 16, 33, 38]


@pytest.fixture(scope="module")
def node():
    with Node("tabs.js") as node:
        yield node


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("evenings")) as server:
        yield server


@pytest.mark.slow
def test_whatever_the_signal_does_the_stored_rounds_are_those_that_two_keepers_played(node, server):
    met = play_evenings(node, server, SEEDS)
    assert server.run("verify").returncode == 0
    alone = {
        "hands",
        "repeated hands",
        "undos",
        "corrections",
        "reloads",
        "second tabs",
        "restarts",
    }
    together = {"pencils taken", "undos of the other's round", "stale rematches"}
    assert set(met) == alone | together | {"kept theirs", "kept mine", "outdated answers"}


def test_every_kind_of_entry_that_can_wait_is_stored_once_and_in_order(node, server):
    met = play_evenings(node, server, WHOLE_SEEDS, WholeEvening)
    assert server.run("verify").returncode == 0
    kinds = {"recorded", "corrected", "struck", "rules_changed", "ended", "reopened"}
    kinds |= {"joined", "sat_out", "left", "reseated"}
    games = {"rematch", "another game", "rematch by both", "another game by both", "played on"}
    rewrites = {"saved unchanged", "an earlier game rewritten"}
    rewrites |= {"back in play after a rematch: strike"}
    arrivals = {"new names", "known names", "came back"}
    assert set(met) == kinds | {f"undone {kind}" for kind in kinds} | games | rewrites | arrivals


def test_a_correction_with_no_signal_puts_a_game_back_in_play_after_its_rematch(node, server):
    def ana_goes_out(cards_left):
        counts = {"cards_left": cards_left, "kings_held": 0, "kings_played": 0, "aces_led": 0}
        hands = [{"seat": seat, **counts} for seat in (2, 3, 4, 5)]
        return {"winner": 1, "hands": hands, "comet": "none", "comet_seat": None}

    def save(game, facts):
        evening.look(game)
        evening.each("save", facts)
        game.done.append({"kind": "recorded", "facts": facts})
        return evening.look(game)

    evening = WholeEvening(node, server, seed=0)
    (first,) = evening.games
    first.done += evening.change(first.shown, target=30)
    assert save(first, ana_goes_out(9))["is_over"]
    evening.rematch(first, first.shown)
    save(evening.games[1], ana_goes_out(2))
    evening.look(first)
    evening.each("correct", 1, ana_goes_out(1))
    first.done.append({"kind": "corrected", "number": 1, "facts": ana_goes_out(1)})
    # 1 for going out and 1 for each card left, twice: 5 and 13.
    assert save(first, ana_goes_out(3))["totals"] == [18, 0, 0, 0, 0]
    evening.send_everything()
    evening.check()
