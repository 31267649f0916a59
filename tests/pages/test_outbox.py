"""What a page of the second release sends to `outbox/` when its signal is back."""

import json
import secrets
from dataclasses import asdict

import pytest

from scoring import models
from scoring.rules.ruleset import PRESETS
from tests.support.rounds import out
from tests.support.visitors import Game

HOUR = 60 * 60


def send(game, item):
    csrf = game.page("state/").json["csrf"]
    headers = {"Content-Type": "application/json", "X-CSRFToken": csrf}
    body = item if isinstance(item, bytes) else json.dumps({"token": secrets.token_hex(8)} | item)
    return game.keeper.request("POST", game.url + "outbox/", body, headers)


def won_by(seat, number, **more):
    facts = {"winner": seat, "comet": "none"}
    return {"kind": "round", "number": number, "facts": facts} | more


def rematch_of(game, **more):
    answer = send(game, {"kind": "rematch"} | more).json
    return Game(game.keeper, f"/games/{answer['game']['id']}/")


def test_an_item_is_stored_once_and_its_twin_with_another_token_again(chips):
    first = won_by(1, 1, token="k0a0a0a0a-1")
    answers = [send(chips, item).json for item in (first, first, won_by(1, 2, token="k0a0a0a0a-2"))]
    assert [(one["how"], one["number"]) for one in answers] == [
        ("stored", 1),
        ("stored", 1),
        ("stored", 2),
    ]
    assert chips.totals == {"Ana": 6, "Ben": -2, "Cal": -2, "Dee": -2}


@pytest.mark.parametrize("played_since", [False, True])
def test_an_evening_that_is_sent_days_later_is_still_that_evening(clock, keeper, played_since):
    game = keeper.start(preset="chips", rounds=1)
    evening = game.session
    clock.skip(days=2)
    if played_since:
        assert keeper.start(players="Eli, Fay").session != evening
    send(game, won_by(1, 1, age=47 * HOUR))
    rematch = rematch_of(game, age=46.5 * HOUR)
    send(rematch, won_by(2, 1, age=46 * HOUR))
    assert (game.session, rematch.session) == (evening, evening)
    times = [entry["at"][:16] for one in (game, rematch) for entry in one.export["log"]]
    assert times == [f"2026-03-06T{time}" for time in ("20:00", "21:00", "21:30", "22:00")]


def test_a_rematch_from_a_phone_keeps_out_whoever_sat_out(keeper):
    game = keeper.start(preset="chips", rounds=1)
    game.seats("sit-out", seat=4)
    rematch = rematch_of(game.play(out(1)))
    send(rematch, won_by(2, 1))
    assert rematch.totals == {"Ana": -1, "Ben": 2, "Cal": -1, "Dee": 0}


@pytest.mark.parametrize(
    "item",
    [
        b"",
        b"\xff",
        b"[]",
        b'{"token": "short", "kind": "round"}',
        {"kind": "cheat"},
        won_by("Ana", 1),
        won_by(1, -1),
        won_by(1, 1, age="yesterday"),
        won_by(1, 1, rules={"hand_size": "x"}),
    ],
)
def test_what_is_no_item_is_refused_with_its_cause(chips, item):
    answer = send(chips, item)
    assert answer.status == 422
    assert answer.json["error"]
    assert chips.export["rounds"] == []


@pytest.mark.parametrize(
    "item",
    [
        won_by(9, 1),
        won_by(None, 1),
        won_by(1, 5),
        won_by(1, 1, facts={"winner": 1, "hands": [{"seat": 2, "kings_held": 10**20}]}),
        won_by(1, 1, facts={"winner": 1, "hands": [{"seat": 2, "kings_held": -1}]}),
        won_by(7, 1, players={"7": 99}, rules=asdict(PRESETS["chips"])),
        won_by(1, 1, players={"1": 1}, rules=asdict(PRESETS["points"])),
        won_by(1, 1, kind="correct"),
    ],
)
def test_an_item_that_could_not_have_been_played_earns_a_question(chips, item):
    answer = send(chips, item)
    assert answer.status == 409
    assert "discard" in dict(answer.json["question"]["choices"])
    assert chips.export["rounds"] == []


def test_an_unknown_fact_or_an_endless_nest_is_refused(chips):
    unknown = won_by(1, 1, facts={"winner": 1, "hands": [{"seat": 2, "queens_led": 1}]})
    nested = b'{"token": "abcdefgh", "kind": "round", "x": ' + b"[" * 1100 + b"]" * 1100 + b"}"
    assert [send(chips, item).status for item in (unknown, nested)] == [422, 422]
    assert chips.export["rounds"] == []


def test_a_rematch_that_comes_again_after_it_was_deleted_starts_nothing(keeper):
    game = keeper.start(preset="chips", rounds=1).play(out(1))
    rematch_of(game, token="k0a0a0a0a-1").do("delete/", on="more/")
    assert send(game, {"kind": "rematch", "token": "k0a0a0a0a-1"}).json["how"] == "nothing"
    assert models.Game.objects.count() == 2
