from tests.phone.evenings import play_evenings
from tests.phone.node import Node
from tests.support.server import Server

# From 49 on, a keeper goes on past a question, or past an answer that never reached the phone.
SEEDS = [0, 3, 5, 7, 8, 9, 11, 49, 62, 63, 82, 105, 110, 118]


def test_whatever_the_signal_does_the_stored_rounds_are_those_that_two_keepers_played(tmp_path):
    with Node("tabs.js") as node, Server(tmp_path) as server:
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
