"""A question as the `outbox/` route words it."""

from collections import defaultdict
from typing import Any

from scoring.display.board import among
from scoring.reading.book import Book
from scoring.released.outbox import Question
from scoring.released.words import how_deals_differ
from scoring.rules.replay import scored
from scoring.words.language import Phrase, gettext, gettext_noop, say
from scoring.words.rounds import facts_told, what_happened

TITLES: dict[str, Phrase] = {
    "rival": gettext_noop("Round %(number)s is saved already"),
    "again": gettext_noop("Is this another hand?"),
    "gone": gettext_noop("A round was undone on another phone"),
    "deal": gettext_noop("The players or the rules have changed"),
    "over": gettext_noop("The game is over on the server"),
    "refused": gettext_noop("Round %(number)s can't be saved as it is"),
    "too late": gettext_noop("Round %(number)s can no longer be undone"),
}
CHOICES: dict[str, Phrase] = {
    "next": gettext_noop("Save as round %(next)s"),
    "correct": gettext_noop("Save as a correction of round %(rival)s"),
    "strike": gettext_noop("Strike round %(rival)s"),
    "reopen": gettext_noop("Reopen the game and save it"),
    "mend": gettext_noop("Put my round right"),
    "discard": gettext_noop("Discard mine"),
}


def asked(book: Book, question: Question) -> dict[str, Any]:
    sheet, rival = book.sheet, question.rival
    numbers = {"number": question.number, "next": sheet.rounds_dealt + 1}
    numbers["rival"] = rival.number if rival else 0
    labels: dict[str, str] = {
        choice: say(CHOICES[choice], **numbers) for choice in question.choices
    }
    if question.doubt in ("deal", "refused"):
        labels["mend"] = say(CHOICES["mend"])
    labels["discard"] = say(CHOICES["discard"])
    if question.doubt == "too late":
        labels["discard"] = gettext("Leave it as it is")
    return {
        "title": say(TITLES[question.doubt], **numbers),
        "sides": _sides(book, question),
        "notes": [note for note in _notes(book, question) if note],
        "choices": list(labels.items()),
        "seen": book.log[-1].id,
    }


def _sides(book: Book, question: Question) -> list[tuple[str, str]]:
    names, sides = defaultdict(lambda: "?", book.names), []
    if rival := question.rival:
        heading = gettext("Saved as round %(number)s")
        if rival.struck:
            heading = gettext("Saved as round %(number)s, and struck")
        sides.append((heading % {"number": rival.number}, what_happened(rival, names)))
    if question.doubt != "too late":
        mine = scored(among(question.facts, question.deal), question.deal)
        told = what_happened(mine, names)
        if question.doubt == "refused":
            told = "; ".join(facts_told(mine.facts, mine.deal, names))
        heading = gettext("Your round %(number)s, not saved") % {"number": question.number}
        sides.append((heading, told))
    return sides


def _notes(book: Book, question: Question) -> list[str]:
    sheet = book.sheet
    if question.doubt == "too late":
        return [gettext("Other changes have been saved since. Striking it takes its scores away.")]
    notes = [fault.message for fault in question.faults[:1]]
    if question.doubt == "gone":
        next_round = {"number": sheet.rounds_dealt + 1}
        notes.append(gettext("The next round on the sheet is round %(number)s.") % next_round)
    if question.doubt == "over" and not sheet.ended_by_hand:
        notes.append(gettext("If you play on to a higher target, it is saved by itself."))
    if question.doubt == "deal" or "next" in question.choices:
        notes.append(how_deals_differ(question.deal, sheet.next_deal, book.names))
    return notes
