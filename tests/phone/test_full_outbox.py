import pytest

from tests.phone.evenings import NO_SIGNAL
from tests.phone.node import Node
from tests.phone.whole_evenings import WholeEvening
from tests.support.server import Server

GAMES, ENTRIES_A_GAME = 20, 50


@pytest.mark.slow
def test_a_phone_holds_twenty_games_and_a_thousand_entries_and_sends_each_once_in_order(tmp_path):
    with Node("tabs.js") as node, Server(tmp_path) as server:
        evening = WholeEvening(node, server, seed=0)
        for _ in range(GAMES):
            evening.start_another(evening.games[-1], None)
            game = evening.games[-1]
            for _ in range(ENTRIES_A_GAME - 1):
                game.done += evening.record(game, game.shown)
            evening.submit("end/")
            game.done.append({"kind": "ended"})
            evening.look(game)
        node.ask("connect", ["A"], NO_SIGNAL)
        evening.reload()
        assert node.ask("outbox", "A") == [GAMES + GAMES * ENTRIES_A_GAME, []]
        evening.send_everything()
        evening.check()
