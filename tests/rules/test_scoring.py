import pytest

from scoring.rules.replay import scored
from scoring.words.rounds import cards_to_deal, moves, payouts
from tests.rules.table import ANA, BEN, ELI, NAMES, WORKED, deal_of, round_of


def scores(facts, deal):
    return list(scored(facts, deal).scores.values())


@pytest.mark.parametrize("case", WORKED["scored"], ids=lambda case: case["name"])
def test_a_worked_round(case):
    deal = deal_of(case["preset"], case["players"], **case.get("rules", {}))
    assert scores(round_of(**case["round"]), deal) == case["scores"]


def test_in_chips_cards_left_are_paid_by_their_holder():
    facts = round_of(ANA, cards_left=[0, 3, 1, 2])
    # The antes are 3, and the cards 6, 2 and 4.
    assert scores(facts, deal_of("chips", card_left=2)) == [15, -7, -3, -5]


def test_in_points_held_kings_can_go_to_everyone_else():
    facts = round_of(ANA, cards_left=[0, 2, 1], kings_held=[0, 2, 0])
    # Ana: out 1, 3 cards, kings 4. Cal: kings 4.
    assert scores(facts, deal_of("points", 3, king_held_to="others")) == [8, 0, 4]


def test_kings_in_two_hands_count_once_when_the_rule_is_once_a_round():
    facts = round_of(ANA, cards_left=[0, 1, 2], kings_held=[0, 1, 2])
    assert scores(facts, deal_of("points", 3, king_held_per="round")) == [1 + 3 + 2, 0, 0]


def test_every_amount_has_its_reason():
    facts = round_of(
        ANA, "held-3", cards_left=[0, 3, 2, 4], kings_played=[1, 0, 0, 1], kings_held=[0, 2]
    )
    assert payouts(scored(facts, deal_of("points")), NAMES) == [
        "Ana +16: went out +1, 9 cards left +9, king played +1, Ben kept 2 kings +4, "
        "Cal kept the Comet +1",
        "Ben +1: Cal kept the Comet +1",
        "Cal 0",
        "Dee +2: king played +1, Cal kept the Comet +1",
    ]


def test_a_chips_round_says_what_moves_now():
    played = scored(round_of(ELI, "held-3", kings_held=[0, 0, 1]), deal_of("chips", 5))
    said = [move.sentence for move in moves(played, NAMES)]
    assert said == ["Eli takes the pot of 5.", "Cal hands Eli 3."]


def test_chips_that_would_cross_the_table_both_ways_are_netted():
    # Ben's two kings collect 2 from each; Ana's one collects 1.
    played = scored(round_of(BEN, kings_played=[1, 2, 0]), deal_of("foster", 3))
    said = [move.sentence for move in moves(played, NAMES)]
    assert said == ["Ben takes the pot of 3.", "Ana hands Ben 1.", "Cal hands Ana 1 and Ben 2."]


def test_hand_sizes_follow_the_number_of_players():
    deals = [deal_of("chips", players) for players in range(2, 13)]
    assert [deal.hand_size for deal in deals] == [25, 17, 12, 10, 8, 7, 6, 5, 5, 4, 4]
    assert [deal.left_over for deal in deals] == [1, 0, 3, 1, 3, 2, 3, 6, 1, 7, 3]


@pytest.mark.parametrize(
    ("deal", "told"),
    [
        (deal_of("points", 3), "17 each"),
        (deal_of("points", 4), "12 each, 3 sevens out"),
        (deal_of("points", 9), "5 each, 4 sevens and 2 sixes out"),
        (deal_of("chips", 5), "10 each, 1 aside"),
        (deal_of("points", 4, hand_size=7), "7 each, 23 aside"),
        (deal_of("chips", 12, hand_size=7), "4 each, 3 aside"),
    ],
)
def test_the_dealer_is_told_what_to_take_out(deal, told):
    assert cards_to_deal(deal) == told
