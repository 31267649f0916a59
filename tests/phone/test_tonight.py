"""Which games a phone adds up under "Tonight so far"."""

from tests.phone.node import Node

A_DAY = 24 * 60 * 60


def state(name, read_at, idle=60, table="ours", rounds=0):
    times = {"began": read_at, "read_at": read_at, "idle": idle}
    return {"id": name, "table": table, "log": [{"kind": "recorded"}] * rounds, **times}


def test_a_finished_evenings_games_are_not_tonights():
    known = [state("first", 1), state("tapped in", 2), state("elsewhere", 3, table="theirs")]
    known.append(state("begun since", 20))
    sent = [state("tapped in", 10, idle=A_DAY, rounds=1), state("next", 11)]
    with Node("tonight.js") as node:
        tonight = node.ask("tonight", known, ["tapped in"], sent)
    assert tonight == ["next", "begun since", "elsewhere"]
