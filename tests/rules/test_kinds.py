"""What every kind of entry, counted fact and fault must have."""

import gc
import inspect
import re
import tracemalloc
from dataclasses import fields, replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scoring
from scoring.rules import entries
from scoring.rules.entries.kind import Kind
from scoring.rules.facts import COUNTED, Hand
from scoring.rules.replay import replay
from scoring.rules.ruleset import MOST, PRESETS
from scoring.rules.shared_tuple import SharedTuple
from scoring.words import faults, refusals
from scoring.words.log import note_of
from tests.rules.table import ANA, BEN, ELI, round_of, sheet_of, won
from tests.support.random_games import GUESSES


def test_every_kind_has_its_checks_its_effect_and_its_own_name():
    defined = {kind.__name__ for kind in Kind.__subclasses__()}
    assert defined == {kind.__name__ for kind in entries.KINDS.values()}
    assert [kind for kind in entries.KINDS.values() if inspect.isabstract(kind)] == []


def test_the_property_tests_draw_every_kind():
    assert set(entries.KINDS) == {"opened", *GUESSES}


def test_each_count_of_a_hand_has_a_rule_that_pays_for_it():
    assert ["seat", *COUNTED] == [field.name for field in fields(Hand)]
    assert set(COUNTED.values()) <= set(MOST)


def test_every_fault_has_a_sentence_and_every_sentence_a_fault():
    source = "".join(
        path.read_text("utf-8") for path in Path(scoring.__file__).parent.rglob("*.py")
    )
    raised = set(re.findall(r'(?:Fault\.of|out_of_range)\(\s*"(\w+)"', source))
    assert set(refusals.SENTENCES) <= raised <= set(faults.SENTENCES)


@given(st.integers(0, 600), st.lists(st.integers(0, 600)))
def test_a_shared_tuple_reads_as_a_tuple_and_a_change_spares_the_original(length, places):
    original, plain = SharedTuple(range(length)), list(range(length))
    changed = original
    for place in (min(place, len(plain)) for place in places):
        changed, plain[place : place + 1] = changed.with_item(place, "new"), ["new"]
    assert (original, changed) == (tuple(range(length)), tuple(plain))
    assert [changed[-n] for n in range(1, len(changed) + 1)] == plain[::-1]
    assert changed[-3:] == tuple(plain[-3:])


def test_a_sheet_still_takes_its_lines_as_a_tuple():
    sheet = sheet_of("chips", entries.Adjusted(ANA, 1, "", BEN), won(ANA), won(BEN))
    assert replace(sheet, lines=sheet.lines[1:]).round(2).facts.winner == BEN


def test_a_starting_score_is_worded_when_it_is_shown():
    (line,) = sheet_of("points", entries.Joined(ELI, score=7)).lines
    assert (line.is_starting_score, note_of(line)) == (True, "Starting score")


@pytest.mark.parametrize(
    "repeated",
    [
        lambda n: [won(ANA)],
        lambda n: [won(ANA), entries.Corrected(1, round_of(BEN), (ANA, BEN), 1)],
        lambda n: [entries.Adjusted(ANA, 1, "", BEN)],
        lambda n: [entries.Paid(BEN, ANA, 1), entries.NotPaid(n)],
    ],
)
@pytest.mark.slow
def test_ten_times_the_entries_take_about_ten_times_the_memory(repeated):
    def memory(times):
        log = [entry for n in range(1, times + 1) for entry in repeated(n)]
        # Or freed tuples would be used again, unseen.
        gc.collect()
        tracemalloc.start()
        replay([entries.Opened("chips", PRESETS["chips"], (ANA, BEN), ANA), *log])
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert memory(2000) < 13 * memory(200)
