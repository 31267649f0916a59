"""Finish the evening."""

from scoring.models import Entry, Game
from tests.support.rounds import ANA_16, BEN_4, out


def finished():
    return list(Game.objects.order_by("pk").values_list("finished", flat=True))


def test_it_says_which_games_it_will_end_and_then_ends_them(keeper):
    keeper.start(target=10).play(ANA_16)
    keeper.start().play(BEN_4)
    game = keeper.start(preset="chips").play(out(3))
    url = game.session + "finish/"
    page = keeper.get(url)
    assert page.all(".played h3") == ["Ben is ahead", "Cal is ahead"]
    assert finished() == [True, False, False]

    answer = keeper.submit(page, url)
    assert answer.headers["Location"] == game.session + "summary/"
    assert finished() == [True, True, True]
    assert keeper.get(game.session + "summary/").all(".played h3") == [
        "Game 1: Ana wins",
        "Game 2: Ben wins",
        "Game 3: Cal wins",
    ]


def test_a_second_tap_adds_nothing(keeper, chips):
    url = chips.play(out(1)).session + "finish/"
    page = keeper.get(url)
    assert [keeper.submit(page, url).status for _ in range(2)] == [302, 302]
    assert Entry.objects.filter(kind="ended").count() == 1


def test_with_nothing_in_play_it_closes_the_evening_and_then_leads_to_the_summary(keeper):
    session = keeper.start(target=10).play(ANA_16).session
    assert keeper.get(session + "finish/").all(".played h3") == []
    assert keeper.fill_in(session + "finish/").headers["Location"] == session + "summary/"
    assert keeper.get(session + "finish/").headers["Location"] == session + "summary/"


def test_it_ends_nothing_that_it_did_not_show(keeper, chips):
    url = chips.play(out(1)).session + "finish/"
    for play_on in (lambda: chips.play(out(2)), keeper.start):
        page = keeper.get(url)
        play_on()
        answer = keeper.submit(page, url)
        assert (answer.status, any(finished())) == (409, False)
    assert answer.all(".played h3") == ["Ana and Ben are ahead"]
    assert keeper.submit(answer, url).status == 302
    assert finished() == [True, True]


def test_deleted_games_and_other_evenings_are_left_as_they_are(clock, keeper):
    keeper.start().play(ANA_16)
    clock.skip(days=7)
    deleted = keeper.start().play(ANA_16)
    keeper.submit(deleted.page("end/"), deleted.url + "delete/")
    keeper.fill_in(keeper.start().play(BEN_4).session + "finish/")
    assert finished() == [False, False, True]
