from dataclasses import replace

import pytest

from scoring.rules.checks import hints, round_faults
from scoring.rules.facts import Facts, as_asked
from scoring.rules.ruleset import PRESETS, rule_faults
from tests.rules.table import ANA, NAMES, WORKED, deal_of, round_of

WHY_REFUSED = {
    "the winner holds the Comet": "Ana went out, so can't still hold the Comet.",
    "a second player with no cards": "Tap how many cards Ben has left. Only the winner has none.",
    "more cards than were dealt": "Ben can't have 13 cards left: only 12 were dealt.",
    "a king and the Comet in a hand of one": (
        "Ben can't hold 1 king and the Comet with 1 card left."
    ),
    "five kings": "That makes 5 kings (Ana 2, Ben 3). A deck has 4.",
}


def refusals(facts, deal):
    return [fault.message for fault in round_faults(facts, deal, NAMES)]


@pytest.mark.parametrize("case", WORKED["refused"], ids=lambda case: case["name"])
def test_a_worked_round_that_no_deck_can_produce(case):
    deal = deal_of(case["preset"], case["players"])
    assert refusals(round_of(**case["round"]), deal) == [WHY_REFUSED[case["name"]]]


@pytest.mark.parametrize(
    ("facts", "deal", "why"),
    [
        (round_of(None), deal_of("chips"), "Tap who went out."),
        (round_of(5), deal_of("chips"), "Eli was not dealt into round 1."),
        (round_of(ANA, "held-5"), deal_of("chips"), "Eli was not dealt into round 1."),
        (round_of(ANA, cards_left=[1, 1]), deal_of("points", 2), "Ana went out, so can't have 1"),
        (round_of(ANA, kings_held=[1]), deal_of("chips"), "Ana went out, so can't still hold 1"),
        (round_of(ANA, None, cards_left=[0, 1]), deal_of("points", 2), "Tap who played or held"),
        (round_of(ANA, "held-2", kings_held=[0, 4]), deal_of("foster", 12), "in a hand of 4"),
        (round_of(ANA, aces_led=[3, 2]), deal_of("foster"), "That makes 5 aces"),
        (
            round_of(ANA, "played-2", cards_left=[0, 24], kings_played=[0, 1]),
            deal_of("points", 2),
            "Ben can't have played 1 king and the Comet: at most 1 card left that hand.",
        ),
        # Cards left are not asked, but a loser has at least one of the four.
        (round_of(ANA, kings_played=[0, 4]), deal_of("foster", 12), "at most 3 cards left"),
        (round_of(ANA, "played-1", kings_played=[4]), deal_of("foster", 12), "at most 4 cards"),
    ],
)
def test_a_refusal_names_the_player_and_the_cause(facts, deal, why):
    (message,) = refusals(facts, deal)
    assert why in message


def test_a_missing_king_and_an_undealt_comet_are_only_hints():
    facts, deal = round_of(ANA, cards_left=[0, 2, 2], kings_played=[2, 1]), deal_of("points", 3)
    assert refusals(facts, deal) == []
    assert hints(facts, deal) == [
        "One king not accounted for.",
        "All 51 cards were dealt, so someone had the Comet.",
    ]


def test_hints_wait_for_a_winner_and_for_rules_that_can_tell():
    assert hints(round_of(None, kings_played=[1]), deal_of("points")) == []
    assert hints(round_of(ANA), deal_of("chips", 3)) == []
    yes_or_no = deal_of("foster", king_held_per="holder")
    assert hints(round_of(ANA, kings_held=[0, 1]), yes_or_no) == []


def test_facts_that_the_rules_do_not_ask_for_are_ignored():
    told = round_of(ANA, "played-2", cards_left=[9, 9], kings_played=[5], aces_led=[5])
    assert as_asked(told, PRESETS["chips"]) == Facts(ANA, (), "none")


@pytest.mark.parametrize(
    ("preset", "to", "allowed"),
    [("points", "winner", True), ("points", "others", False), ("chips", "winner", False)],
)
def test_kings_count_once_a_round_only_for_points_to_the_winner(preset, to, allowed):
    rules = replace(PRESETS[preset], king_held_per="round", king_held_to=to)
    assert (list(rule_faults(rules)) == []) == allowed
