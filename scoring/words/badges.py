"""The colour and the letters that a player is known by, on every page of their table."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import count
from typing import NamedTuple

COLOURS = 12
LONGEST = 8
# Two names that share so many first letters need more than those to be told apart.
ALIKE = 3


class Look(NamedTuple):
    colour: int
    badge: str


def look_for(name: str, others: Collection[Look], beside: Iterable[Look] = ()) -> Look:
    """Letters that none of the `others` has, and a colour unlike those of the players `beside`."""
    near, used = {look.colour for look in beside}, Counter(look.colour for look in others)
    colour = min(range(COLOURS), key=lambda colour: (colour in near, used[colour]))
    return Look(colour, badge_for(name, [look.badge for look in others]))


def badge_for(name: str, taken: Iterable[str]) -> str:
    """ "A" for the first Ana, then "An", "Aa", "A2". Two words give their initials."""
    spoken_for = {badge.casefold() for badge in taken}
    return next(badge for badge in _badges(name) if badge.casefold() not in spoken_for)


def told_apart(name: str, other: str) -> tuple[str, str] | None:
    """Badges for two names that begin alike: "Gm" and "Gp" for Grandma and Grandpa."""
    letters = _letters(name), _letters(other)
    pairs = list(zip(*letters, strict=False))
    differs = next((n for n, (a, b) in enumerate(pairs) if a.casefold() != b.casefold()), 0)
    if differs < ALIKE:
        return None
    first = letters[0][0].upper()
    return first + pairs[differs][0], first + pairs[differs][1]


def _badges(name: str) -> Iterator[str]:
    words = [letters for word in name.split() if (letters := _letters(word))] or [["?"]]
    first = words[0][0].upper()
    yield first
    for word in reversed(words[1:]):
        yield first + word[0].upper()
    for letter in words[0][1:]:
        yield first + letter.lower()
    for number in count(2):
        yield f"{first}{number}"


def _letters(word: str) -> list[str]:
    return [letter for letter in word if unicodedata.category(letter)[0] in "LNS"]
