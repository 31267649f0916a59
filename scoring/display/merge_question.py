"""The question for a keeper whose run of rounds differs from the one that is stored."""

from typing import NamedTuple

from scoring.rules.faults import Names
from scoring.rules.merge import Keep, Merge
from scoring.rules.sheet import Round, Sheet
from scoring.words import log
from scoring.words.amounts import signed
from scoring.words.language import gettext
from scoring.words.rounds import facts_told
from scoring.words.table_page import word
from scoring.words.text import comma_joined


class Difference(NamedTuple):
    title: str
    scores: str = ""
    # Only where it is all that tells the round from the other side's.
    facts: str = ""


class Sides(NamedTuple):
    theirs: list[Difference]
    mine: list[Difference]
    choices: list[Keep]


def sides_of(merge: Merge, names: Names) -> Sides:
    theirs = merge.differences(merge.theirs, merge.their_rest)
    mine = merge.differences(merge.mine, merge.my_rest)
    return Sides(
        [_told(difference, merge.mine[-1], names) for difference in theirs] + _undone(merge),
        [_told(difference, merge.theirs[-1], names) for difference in mine],
        merge.choices(),
    )


def _undone(merge: Merge) -> list[Difference]:
    """The rounds of mine that the other keeper has had, and taken back."""
    most = max(sheet.rounds_dealt for sheet in merge.theirs[merge.base - 1 :])
    numbers = range(merge.theirs[-1].rounds_dealt + 1, min(most, merge.mine[-1].rounds_dealt) + 1)
    return [Difference(word("did undone", change=word("round", number=n))) for n in numbers]


def _told(difference: Round | Sheet, other_side: Sheet, names: Names) -> Difference:
    if isinstance(difference, Sheet):
        return Difference(log.latest_change(difference, names))
    number, winner = difference.number, difference.facts.winner or 0
    if difference.struck:
        return Difference(word("did struck", number=number))
    title = gettext("Round %(number)s: %(name)s went out") % {
        "number": number,
        "name": names[winner],
    }
    scores = comma_joined(f"{names[seat]}\xa0{signed(n)}" for seat, n in difference.scores.items())
    rival = other_side.round(number)
    if rival is None or rival.facts.winner != winner:
        return Difference(title, scores)
    theirs = facts_told(rival.facts, rival.deal, names)
    own = facts_told(difference.facts, difference.deal, names)
    return Difference(title, scores, "; ".join(fact for fact in own if fact not in theirs))
