import pytest

from scoring.models import Entry, Game
from tests.support.rounds import ANA_16, BEN_4, out


def rounds(game):
    return len(game.export["rounds"])


def test_a_double_tap_stores_one_round(points):
    page = points.page()
    assert [points.try_round(ANA_16, page).status for _ in range(3)] == [302] * 3
    assert rounds(points) == 1


def test_a_repeat_adds_nothing_even_after_an_undo(points):
    page = points.page()
    points.try_round(ANA_16, page)
    points.do("undo/")
    assert (points.try_round(ANA_16, page).status, rounds(points)) == (302, 0)


def test_a_repeat_of_the_winning_round_is_still_a_success(keeper):
    game = keeper.start(target=10)
    page = game.page()
    assert [game.try_round(ANA_16, page).status for _ in range(2)] == [302, 302]


def test_the_same_token_with_other_content_is_409(points):
    page = points.page()
    points.try_round(ANA_16, page)
    points.do("undo/")
    answer = points.try_round(BEN_4, page)
    assert (answer.status, rounds(points)) == (409, 0)
    assert "Round 1: Ben went out" in answer.one(".mine")


@pytest.mark.parametrize(
    ("kept", "totals"),
    [("theirs", [16, 1, 0, 2]), ("mine", [0, 4, 0, 0]), ("both", [16, 5, 0, 2])],
)
def test_a_stale_form_is_shown_both_rounds_and_keeps_either_or_both(points, kept, totals):
    theirs = points.page()
    question = points.play(ANA_16).try_round(BEN_4, theirs)
    assert question.status == 409
    assert question.all(".sides li b") == ["Round 1: Ana went out", "Round 1: Ben went out"]
    assert [points.keeper.answer(question, kept).status for _ in range(2)] == [302, 302]
    assert list(points.totals.values()) == totals


def test_a_stale_form_is_409_before_it_is_validated(points):
    theirs = points.page()
    assert points.play(ANA_16).try_round({"winner": "x"}, theirs).status == 409


def test_a_form_is_stale_when_its_seats_or_rules_changed(chips):
    before_the_ante = chips.page()
    chips.do("rules/change/", {"ante": 2})
    before_eli = chips.page()
    assert "ante: 2 (was 1)" in chips.try_round(out(1), before_the_ante).one(".theirs")
    chips.seats("join", name="Eli", when="now")
    assert "Eli joined from round 1" in chips.try_round(out(1), before_eli).one(".theirs")
    assert rounds(chips) == 0


def test_other_changes_leave_a_form_good(chips):
    page = chips.play(out(1)).page()
    chips.do("rounds/1/", out(2))
    chips.do("adjust/", {"payer": 1, "seat": 2, "amount": 1, "note": "bet"})
    chips.seats("join", name="Eli", when="later")
    assert chips.try_round(out(3), page).status == 302


def test_a_finished_game_takes_no_new_round(chips):
    page = chips.page()
    chips.do("end/")
    answer = chips.try_round(out(1), page)
    assert (answer.status, rounds(chips)) == (409, 0)
    assert "Round 1: Ana went out" in answer.one(".mine")


def test_undo_takes_back_only_what_it_named(points):
    page, url = points.play(ANA_16, BEN_4).page("undo/"), points.url + "undo/"
    other_tab = points.page("undo/")
    assert [points.keeper.submit(page, url).status for _ in range(3)] == [302] * 3
    assert (points.keeper.submit(other_tab, url).status, rounds(points)) == (409, 1)


def test_a_correction_of_a_round_that_changed_or_went_is_409(points):
    page, url = points.play(ANA_16).page("rounds/1/"), points.url + "rounds/1/"
    points.do("rounds/1/strike/", on="rounds/1/")
    assert "Round 1 struck" in points.keeper.submit(page, url, BEN_4).one(".theirs")
    points.do("undo/")
    points.do("undo/")
    answer = points.keeper.submit(page, url, BEN_4)
    assert answer.status == 409
    assert "Round 1: Ben went out" in answer.one(".mine")


def test_a_form_from_before_a_restore_is_stale_though_the_numbers_match(chips):
    page = chips.play(out(1)).page()
    Entry.objects.filter(number=2).delete()
    assert chips.play(out(2)).try_round(out(3), page).status == 409


def test_a_post_without_its_ticket_stores_nothing_and_keeps_the_taps(chips):
    answer = chips.try_round(out(1, token=""))
    assert (answer.status, rounds(chips)) == (409, 0)
    assert (chips.keeper.answer(answer, "mine").status, rounds(chips)) == (302, 1)


def test_only_back_may_show_a_table_page_without_asking_the_server(points):
    headers = points.page().headers
    assert headers["Cache-Control"] == "private, no-cache"
    assert points.page("undo/").headers["Cache-Control"] == "no-store"
    assert "HX-Request" in headers["Vary"]


def test_a_poll_with_nothing_new_is_204_from_one_query(chips, django_assert_num_queries):
    poll = f"poll/?version={Game.objects.get().version}"
    with django_assert_num_queries(1):
        assert chips.page(poll).status == 204
    assert chips.play(out(1)).page(poll).status == 200


def test_a_conflict_keeps_the_taps_about_someone_who_has_left_since(chips):
    theirs, taps = chips.page(), out(2, comet="held-4")
    chips.play(out(2)).seats("leave", seat=4)
    answer = chips.try_round(taps, theirs)
    chips.keeper.answer(answer, "mine")
    assert chips.totals == {"Ana": -1, "Ben": 5, "Cal": -1, "Dee": -3}


def test_striking_a_round_that_was_undone_meanwhile_is_409(chips):
    page = chips.play(out(1)).page("rounds/1/")
    chips.do("undo/")
    assert chips.keeper.submit(page, chips.url + "rounds/1/strike/").status == 409


def test_a_round_is_not_scored_among_other_players_than_its_keeper_saw_unasked(chips):
    chips.seats("join", name="Eli", when="later")
    page = chips.page()
    question = chips.play(out(1)).try_round(out(2), page)
    assert question.all(".answers button")[:2] == ["Keep theirs", "Keep mine"]
    assert rounds(chips) == 1


def test_two_keepers_changes_to_different_rules_both_stand(chips):
    url, page = chips.url + "rules/change/", chips.page("rules/change/")
    chips.do("rules/change/", {"ante": 2})
    asked = chips.keeper.submit(page, url, {"ante": 1, "target": 30})
    assert asked.status == 409
    boxes = {name: asked.attribute(f"[name={name}]", "value") for name in ("ante", "target")}
    assert chips.keeper.submit(asked, url, boxes).status == 302
    rules = chips.export["rules"]
    assert (rules["ante"], rules["target"]) == (2, 30)
