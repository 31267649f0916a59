"""What stood out in a game or an evening, in words."""

from typing import TYPE_CHECKING, NamedTuple

from scoring.moved import moved_to
from scoring.words import amounts
from scoring.words.language import gettext, ngettext
from scoring.words.text import listed


class Highlight(NamedTuple):
    label: str
    who: str
    detail: str


class RoundScore(NamedTuple):
    """A player's score in one round. `game` counts from the evening's first, or is 0 if alone."""

    name: str
    score: int
    round: int
    game: int


def best_hand(hands: list[RoundScore], currency: str = "") -> Highlight:
    """`hands` share the highest score. `currency` is given on an evening that had both."""
    labels = {
        "": gettext("Best round"),
        "points": gettext("Best round for points"),
        "chips": gettext("Best round for chips"),
    }
    first, players = hands[0], dict.fromkeys(hand.name for hand in hands)
    values = {"names": listed(players), "score": amounts.signed(first.score)}
    # Translators: who had the best round and what it scored, as in "Ana +22".
    who = gettext("%(names)s %(score)s") % values
    if len(players) > 1:
        # Translators: under two names that share the best round.
        detail = gettext("shared")
    elif len(hands) > 1:
        detail = _times(len(hands))
    elif first.game:
        detail = gettext("game %(game)s, round %(round)s") % first._asdict()
    else:
        detail = gettext("round %(round)s") % {"round": first.round}
    return Highlight(labels[currency], who, detail)


def comeback(name: str, behind: int, game: int) -> Highlight:
    if game:
        detail = gettext("won game %(game)s from %(behind)s behind")
    else:
        detail = gettext("won from %(behind)s behind")
    values = {"game": game, "behind": amounts.grouped(behind)}
    return Highlight(gettext("Comeback"), name, detail % values)


def streak(names: list[str], count: int) -> Highlight:
    detail = ngettext("won %(count)s round in a row", "won %(count)s rounds in a row", count)
    # Translators: said of someone who won several rounds in a row.
    label = gettext("On a roll")
    return Highlight(label, listed(names), detail % {"count": amounts.grouped(count)})


def caught_with_the_comet(names: list[str], count: int) -> Highlight:
    return _counted(gettext("Caught with the Comet"), names, count)


def played_the_comet(names: list[str], count: int) -> Highlight:
    return _counted(gettext("Played the Comet"), names, count)


def _counted(label: str, names: list[str], count: int) -> Highlight:
    if len(names) == 1:
        return Highlight(label, names[0], _times(count))
    each = ngettext("%(count)s time each", "%(count)s times each", count)
    return Highlight(label, listed(names), each % {"count": amounts.grouped(count)})


def _times(count: int) -> str:
    return ngettext("%(count)s time", "%(count)s times", count) % {"count": amounts.grouped(count)}


if TYPE_CHECKING:
    from scoring.released.words import Hand  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.words", "Hand")
