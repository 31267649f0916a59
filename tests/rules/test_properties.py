import random
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from scoring.rules import entries
from scoring.rules.checks import round_faults
from scoring.rules.deal import Deal
from scoring.rules.facts import as_asked
from scoring.rules.replay import replay, scored
from scoring.rules.settling import fewest_payments
from scoring.rules.sheet import counting
from scoring.words import log as log_words
from scoring.words.rounds import reasons
from tests.support.cards import play_a_round
from tests.support.random_games import NAMES, random_log, random_rules

chances = st.integers(0, 2**32).map(random.Random)


def real_rounds(chance, currency=None):
    for players in range(2, 13):
        deal = Deal(1, tuple(range(1, players + 1)), 1, random_rules(chance, currency))
        yield as_asked(play_a_round(deal, chance), deal.rules), deal


@given(chances)
def test_no_round_that_was_really_played_is_refused(chance):
    for facts, deal in real_rounds(chance):
        assert round_faults(facts, deal, NAMES) == []


@given(chances)
def test_every_round_for_chips_sums_to_zero(chance):
    for facts, deal in real_rounds(chance, "chips"):
        assert sum(scored(facts, deal).scores.values()) == 0


@given(chances)
def test_in_points_nobody_loses_anything(chance):
    for facts, deal in real_rounds(chance, "points"):
        assert min(scored(facts, deal).scores.values()) >= 0


@given(chances)
def test_the_reasons_add_up_to_each_score(chance):
    for facts, deal in real_rounds(chance):
        played = scored(facts, deal)
        for seat, score in played.scores.items():
            assert sum(amount for _, amount in reasons(played.awards, seat, deal.rules)) == score


@given(chances)
def test_chips_sum_to_zero_after_any_entry_and_the_payments_clear_them(chance):
    for sheet in replay(random_log(chance, "chips")):
        assert sum(sheet.totals.values()) == sum(sheet.balances.values()) == 0
    paid = [entries.Paid(*payment) for payment in fewest_payments(sheet.balances)]
    settled = replay([*(step.entry for step in sheet.steps()), *paid])[-1]
    assert (set(settled.balances.values()), settled.totals) == ({0}, sheet.totals)


@given(chances)
def test_the_totals_are_the_sum_of_the_lines(chance):
    sheet, summed = replay(random_log(chance))[-1], Counter()
    for line in sheet.lines:
        summed.update(counting(line))
    assert sheet.totals == {seat: summed[seat] for seat in sheet.totals}
    assert sheet.rounds_counted == len(sheet.counted_rounds)


@given(chances)
def test_undo_restores_the_sheet_step_by_step_down_to_the_empty_one(chance):
    log, in_force = random_log(chance), []
    for entry in log:
        in_force = in_force[:-1] if isinstance(entry, entries.Undone) else [*in_force, entry]
    while len(in_force) > 1:
        log.append(entries.Undone())
        in_force.pop()
        undone, never_made = replay(log)[-1], replay(in_force)[-1]
        for part in ("totals", "balances", "next_deal", "stakes", "top_ups", "ended_by_hand"):
            assert getattr(undone, part) == getattr(never_made, part)
        assert [line.scores for line in undone.lines] == [line.scores for line in never_made.lines]
    assert (undone.lines, set(undone.totals.values())) == ((), {0})


@given(chances)
def test_every_entry_has_a_sentence(chance):
    log = random_log(chance)
    said = log_words.whole(replay(log), NAMES)
    assert [sentence[-1] for sentence, _ in said] == ["."] * len(log)
