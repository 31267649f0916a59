"""The new game's page: who is seated so far, who could be, and each rule's usual value."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scoring.models import Player
from scoring.reading.names import called
from scoring.rules.ruleset import Preset, Rules
from scoring.words import rulebook
from scoring.words.badges import Look, look_for


class Seated(NamedTuple):
    name: str
    look: Look
    # For the ids of its buttons, so that the focus follows a player who moves.
    key: str


def seated(names: list[str], players: list[Player]) -> list[Seated]:
    """With the look that each has at this table, or will be given."""
    found = [called(players, name) for name in names]
    looks = [player.look for player in players]
    beside = [player.look for player in found if player]
    rows = []
    for place, (name, player) in enumerate(zip(names, found, strict=True)):
        key = f"{name.encode().hex()}-{names[:place].count(name)}"
        if player:
            rows.append(Seated(player.name, player.look, key))
        else:
            rows.append(Seated(name, look_for(name, looks, beside), key))
            looks.append(rows[-1].look)
            beside.append(rows[-1].look)
    return rows


def pills(rows: list[Seated], dealer: int, players: Iterable[Player]) -> list[dict[str, object]]:
    """The earlier players and any new ones, each with their place if they are seated."""
    places = {row.name: seat for seat, row in enumerate(rows, 1)}
    looks = {player.name: player.look for player in players} | {row.name: row.look for row in rows}
    return [
        {
            **look._asdict(),
            "name": name,
            "key": name.encode().hex(),
            "pressed": "true" if name in places else "false",
            "place": places.get(name, ""),
            "deals": places.get(name) == dealer,
        }
        for name, look in looks.items()
    ]


def usual_values(bases: Mapping[str, tuple[Preset, Rules]]) -> dict[str, list[tuple[str, str]]]:
    """By rule, its value under each kind of game."""
    return {
        name: [(base, rulebook.usually(rules, name)) for base, (_, rules) in bases.items()]
        for name in rulebook.SETTINGS
    }
