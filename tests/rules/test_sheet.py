from dataclasses import replace

from scoring.rules import entries
from scoring.rules.refusals import refusal
from scoring.rules.result import Result, ranks, result_of, tied_at_the_target, won_earlier
from scoring.rules.ruleset import PRESETS
from tests.rules.table import ANA, BEN, CAL, DEE, ELI, NAMES, round_of, sheet_of, won

# Two players: going out and 9 cards make 10.
ANA_10, BEN_10 = won(ANA, cards_left=[0, 9]), won(BEN, cards_left=[9, 0])


def duel(*log, **rules):
    return sheet_of("points", *log, players=2, **{"target": 20} | rules)


def totals(sheet):
    return list(sheet.totals.values())


def test_the_deal_passes_left_and_the_next_player_leads():
    deals = [sheet_of("chips", *[won(ANA)] * rounds).next_deal for rounds in range(5)]
    assert [(deal.dealer, deal.leader) for deal in deals] == [
        (1, 2),
        (2, 3),
        (3, 4),
        (4, 1),
        (1, 2),
    ]


def test_the_highest_total_wins_at_the_target():
    assert result_of(duel(ANA_10, BEN_10)) is None
    assert result_of(duel(ANA_10, BEN_10, ANA_10)) == Result((ANA,), "target")


def test_play_goes_on_while_the_highest_total_is_shared():
    # Ana 10 + 8 and Ben 20 - 2 make it 18 each; then both score 2.
    level = [ANA_10, entries.Adjusted(ANA, 8, ""), entries.Adjusted(BEN, 18, "")]
    tied = duel(*level, won(ANA, "played-2", cards_left=[0, 1]))
    assert (totals(tied), result_of(tied), tied_at_the_target(tied)) == ([20, 20], None, True)


def test_a_game_of_so_many_rounds_may_have_joint_winners_and_skips_struck_ones():
    assert result_of(duel(ANA_10, BEN_10, rounds=2)) == Result((ANA, BEN), "rounds")
    assert result_of(duel(ANA_10, BEN_10, entries.Struck(1), rounds=2)) is None


def test_ranks_run_1_1_3():
    assert ranks({ANA: 5, BEN: 9, CAL: 9}) == {BEN: 1, CAL: 1, ANA: 3}


def test_a_game_ended_before_any_round_has_no_winner():
    assert result_of(duel(entries.Ended())) == Result((), "by hand")


def test_a_correction_below_the_target_reopens_the_game():
    fewer = entries.Corrected(1, round_of(ANA, cards_left=[0, 8]), (ANA, BEN), 0)
    sheet = duel(ANA_10, ANA_10, fewer)
    assert (totals(sheet), result_of(sheet)) == ([19, 0], None)


def test_a_correction_that_ends_the_game_earlier_deletes_nothing():
    more = entries.Corrected(1, round_of(ANA, cards_left=[0, 19]), (ANA, BEN), 0)
    sheet = duel(ANA_10, BEN_10, more)
    assert (totals(sheet), won_earlier(sheet)) == ([20, 10], 1)
    assert won_earlier(duel(ANA_10, BEN_10, more, entries.Struck(2))) is None
    assert won_earlier(duel(ANA_10, ANA_10)) is None


def test_a_finished_game_takes_no_round_until_its_target_is_raised():
    over = duel(ANA_10, ANA_10)
    assert "over" in refusal(over, BEN_10, 4, NAMES)
    assert "ended by hand" in refusal(over, entries.Reopened(), 4, NAMES)
    raised = duel(ANA_10, ANA_10, entries.RulesChanged(replace(over.rules, target=21)))
    assert refusal(raised, BEN_10, 5, NAMES) is None


def test_a_struck_round_keeps_its_number_and_moves_no_dealer():
    sheet = sheet_of("chips", won(ANA), won(BEN), entries.Struck(1))
    assert totals(sheet) == [-1, 3, -1, -1]
    assert (sheet.next_deal.number, sheet.next_deal.dealer) == (3, CAL)


def test_each_round_keeps_the_rules_it_had():
    raised = entries.RulesChanged(replace(PRESETS["chips"], ante=5))
    assert totals(sheet_of("chips", won(ANA), raised, won(BEN))) == [3 - 5, -1 + 15, -6, -6]


def test_the_currency_cannot_change():
    change = entries.RulesChanged(PRESETS["points"])
    assert "between points and chips" in refusal(sheet_of("chips"), change, 2, NAMES)


def test_someone_who_arrives_in_mid_hand_does_not_pay_for_it():
    sheet = sheet_of("chips", entries.Joined(ELI, waits=True, after=BEN), won(ANA))
    assert totals(sheet) == [3, -1, -1, -1, 0]
    assert (sheet.next_deal.seats, sheet.next_deal.hand_size) == ((ANA, BEN, ELI, CAL, DEE), 10)


def test_the_deal_passes_over_someone_who_has_left_and_they_keep_their_total():
    sheet = sheet_of("chips", won(BEN), entries.Left(BEN), won(ANA))
    assert totals(sheet) == [-1 + 2, 3, -2, -2]
    assert (sheet.rounds[1].deal.dealer, sheet.next_deal.dealer) == (CAL, DEE)


def test_correcting_an_old_round_never_brings_a_departed_player_back():
    fix = entries.Corrected(1, round_of(DEE), (ANA, BEN, CAL, DEE), 2)
    sheet = sheet_of("chips", won(ANA), entries.Left(DEE), fix)
    assert (totals(sheet), sheet.next_deal.seats) == ([-2, -2, -2, 6], (ANA, BEN, CAL))


def test_a_round_keeps_between_two_and_twelve_players():
    assert "needs 2 players" in refusal(duel(), entries.SatOut(ANA), 2, NAMES)
    full = sheet_of("chips", players=12)
    assert "at most 12" in refusal(full, entries.Joined(13, waits=True), 2, NAMES)


def test_a_stack_is_the_start_and_top_ups_and_the_net():
    stakes = entries.StakesChanged(entries.Stakes(stack=20))
    sheet = sheet_of("chips", stakes, won(ANA), entries.ToppedUp(BEN, 10))
    assert [sheet.stack(seat) for seat in (ANA, BEN, CAL)] == [23, 29, 19]
    assert totals(sheet) == [3, -1, -1, -1]
