"""A phone keeps the latest news of a game, and forgets none that a round is waiting for."""

import pytest

from tests.phone.node import Node

GAMES = [f"{number:016x}" for number in range(62)]


@pytest.fixture
def phone():
    """A round waits for the first of two games."""
    with Node("kept_games.js") as node:
        node.ask("hearOf", GAMES[0], 0)
        node.ask("saveRound", GAMES[0])
        node.ask("hearOf", GAMES[1], 1)
        yield node


def test_past_sixty_games_it_forgets_the_oldest_that_nothing_waits_for(phone):
    for read_at, game in enumerate(GAMES[2:], 2):
        phone.ask("hearOf", game, read_at)
    assert set(GAMES) - set(phone.ask("kept")) == {GAMES[1]}


def test_shut_out_of_a_table_it_keeps_the_game_that_a_round_waits_for(phone):
    phone.ask("loseAccessTo", GAMES[1])
    assert phone.ask("kept") == [GAMES[0]]


def test_a_slow_answer_does_not_replace_later_news(phone):
    phone.ask("hearOf", GAMES[1], 9)
    assert phone.ask("hearBack", GAMES[1], 5, 1) == 9


def test_an_answer_holds_although_the_servers_clock_went_back(phone):
    phone.ask("hearOf", GAMES[1], 9)
    assert phone.ask("hearBack", GAMES[1], 5, 9) == 5
