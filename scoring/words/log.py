"""Each entry as a plain sentence."""

from typing import assert_never

from scoring.rules import entries
from scoring.rules.faults import Names
from scoring.rules.sheet import Adjustment, Round, Sheet
from scoring.words import rulebook
from scoring.words.amounts import chips, in_currency, worth
from scoring.words.language import Phrase, gettext, gettext_noop, ngettext
from scoring.words.rounds import what_happened
from scoring.words.text import isolated, listed

# Each kind of entry in a few words, for Undo and for the list of what waits.
CHANGES: dict[str, Phrase] = {
    "did opened": gettext_noop("A new game began"),
    "did recorded": gettext_noop("Round %(number)s"),
    "did corrected": gettext_noop("Round %(number)s corrected"),
    "did struck": gettext_noop("Round %(number)s struck"),
    "did joined": gettext_noop("%(name)s joined"),
    "did sat_out": gettext_noop("%(name)s sits out"),
    "did left": gettext_noop("%(name)s left"),
    "did reseated": gettext_noop("The seats or the dealer changed"),
    "did rules_changed": gettext_noop("The rules changed"),
    "did stakes_changed": gettext_noop("The stacks or the chip value changed"),
    "did topped_up": gettext_noop("%(name)s took more chips"),
    "did paid": gettext_noop("A payment was marked paid"),
    "did not_paid": gettext_noop("A payment was marked not paid"),
    "did adjusted": gettext_noop("%(name)s's score was adjusted"),
    "did ended": gettext_noop("The game was ended"),
    "did reopened": gettext_noop("The game was reopened"),
    "did undone": gettext_noop("Undone: %(change)s"),
    "did unknown": gettext_noop("A change to another game"),
    "undo_round": gettext_noop("Undo round %(number)s?"),
    "undo_correction": gettext_noop("Undo the correction of round %(number)s?"),
    "undo_change": gettext_noop("Undo this change?"),
    "undo_instead": gettext_noop("Undo round %(number)s instead"),
}


def latest_change(sheet: Sheet, names: Names) -> str:
    """The latest entry in force, which is what an undo takes back."""
    entry, before = sheet.entry, sheet.before or sheet
    next_round = sheet.rounds_dealt + 1
    match entry:
        case entries.Opened():
            said = gettext("The game began: %(game)s, with %(players)s. %(dealer)s dealt first.")
            return said % {
                "game": rulebook.title(entry.rules, entry.preset),
                "players": listed(names[seat] for seat in entry.seats),
                "dealer": names[entry.dealer],
            }
        case entries.Recorded():
            facts = what_happened(_round(sheet, sheet.rounds_dealt), names)
            said = gettext("Round %(round)s saved: %(facts)s.")
            return said % {"round": sheet.rounds_dealt, "facts": facts}
        case entries.Corrected():
            return _correction(_round(before, entry.number), _round(sheet, entry.number), names)
        case entries.Struck():
            facts = what_happened(_round(before, entry.number), names)
            said = gettext("Round %(round)s struck. It was: %(facts)s.")
            return said % {"round": entry.number, "facts": facts}
        case entries.Joined():
            return _arrival(entry, before, names)
        case entries.SatOut():
            said = gettext("%(name)s sat out from round %(round)s.")
            return said % {"name": names[entry.seat], "round": next_round}
        case entries.Left():
            said = gettext("%(name)s left before round %(round)s.")
            return said % {"name": names[entry.seat], "round": next_round}
        case entries.Reseated():
            order = listed(names[seat] for seat in sheet.seating.expected)
            said = gettext("Seats from round %(round)s: %(players)s. %(dealer)s deals.")
            return said % {"round": next_round, "players": order, "dealer": names[entry.dealer]}
        case entries.RulesChanged():
            changes = "; ".join(rulebook.differences(before.rules, entry.rules))
            said = gettext("New rules from round %(round)s, %(changes)s.")
            return said % {"round": next_round, "changes": changes}
        case entries.StakesChanged():
            new, old = rulebook.stakes_in_full(entry.stakes), rulebook.stakes_in_full(before.stakes)
            return gettext("The game now has %(new)s. It had %(old)s.") % {"new": new, "old": old}
        case entries.ToppedUp():
            said = gettext("%(name)s topped up with %(chips)s.")
            return said % {"name": names[entry.seat], "chips": chips(entry.chips)}
        case entries.Paid():
            return _payment(entry, sheet.stakes, names)
        case entries.NotPaid():
            marked = before.payment(entry.payment)
            assert marked is not None
            # Translators: the payment is a whole sentence.
            return gettext("Marked not paid: %(payment)s") % {"payment": _payment(*marked, names)}
        case entries.Adjusted():
            return _adjustment(entry, sheet, names)
        case entries.Ended():
            return gettext("The game was ended.")
        case entries.Reopened():
            return gettext("The game was reopened.")
        case entries.Undone() | None:
            raise AssertionError("an undo is never in force")
        case _:
            assert_never(entry)


def sentence(sheets: list[Sheet], number: int, names: Names) -> str:
    """What the entry of this number did. `sheets` is the whole replay."""
    sheet = sheets[number - 1]
    if sheet.entry_number == number:
        return latest_change(sheet, names)
    # Translators: the change is a whole sentence.
    return gettext("Undone: %(change)s") % {"change": latest_change(sheets[number - 2], names)}


def in_short(sheets: list[Sheet], names: Names) -> str:
    """What the latest entry did, with no round's facts. Nothing, where the game's page says it."""
    is_undo = sheets[-1].entry_number != len(sheets)
    match is_undo, sheets[-2 if is_undo else -1].entry:
        case (_, entries.Recorded()) | (False, entries.Ended()):
            return ""
        case _, entries.Corrected(number=number):
            said = gettext("Round %(round)s corrected.") % {"round": number}
        case _, entries.Struck(number=number):
            said = gettext("Round %(round)s struck.") % {"round": number}
        case _:
            return sentence(sheets, len(sheets), names)
    return gettext("Undone: %(change)s") % {"change": said} if is_undo else said


def whole(sheets: list[Sheet], names: Names) -> list[tuple[str, bool]]:
    """Every entry's sentence, and whether it has been undone since."""
    in_force = {sheet.entry_number for sheet in sheets[-1].steps()}
    return [
        (sentence(sheets, number, names), sheet.entry_number == number and number not in in_force)
        for number, sheet in enumerate(sheets, 1)
    ]


def and_more(changes: int) -> str:
    return ngettext(
        "And %(n)s more, which the log lists.", "And %(n)s more, which the log lists.", changes
    ) % {"n": changes}


def note_of(line: Adjustment) -> str:
    """What a line that is no round says on the sheet."""
    return gettext("Starting score") if line.is_starting_score else isolated(line.note)


def _correction(old: Round, new: Round, names: Names) -> str:
    if old.struck:
        said = gettext("Round %(round)s corrected. Before: struck. After: %(new)s.")
        return said % {"round": new.number, "new": what_happened(new, names)}
    return gettext("Round %(round)s corrected. Before: %(old)s. After: %(new)s.") % {
        "round": new.number,
        "old": what_happened(old, names, unlike=new),
        "new": what_happened(new, names, unlike=old),
    }


def _arrival(entry: entries.Joined, before: Sheet, names: Names) -> str:
    if before.seating.absence(entry.seat) == "waiting":
        said = gettext("%(name)s was dealt in from round %(round)s.")
    elif entry.seat in before.totals:
        said = gettext("%(name)s came back from round %(round)s.")
    elif entry.score:
        said = gettext("%(name)s joined from round %(round)s, starting at %(score)s.")
    else:
        said = gettext("%(name)s joined from round %(round)s.")
    first_round = before.rounds_dealt + 1 + entry.waits
    return said % {"name": names[entry.seat], "round": first_round, "score": entry.score}


def _adjustment(entry: entries.Adjusted, sheet: Sheet, names: Names) -> str:
    values = {
        "amount": in_currency(abs(entry.amount), sheet.rules),
        "name": names[entry.seat],
        "note": isolated(entry.note),
    }
    if entry.payer is not None:
        said = gettext("Adjustment of %(amount)s from %(payer)s to %(name)s: “%(note)s”.")
        return said % {**values, "payer": names[entry.payer]}
    if entry.amount > 0:
        return gettext("Adjustment of %(amount)s to %(name)s: “%(note)s”.") % values
    return gettext("Adjustment of %(amount)s taken from %(name)s: “%(note)s”.") % values


def _payment(paid: entries.Paid, stakes: entries.Stakes, names: Names) -> str:
    values = {
        "payer": names[paid.payer],
        "receiver": names[paid.receiver],
        "chips": chips(paid.chips),
        "money": worth(paid.chips, stakes),
    }
    if stakes.chip_cents:
        return gettext("%(payer)s paid %(receiver)s %(money)s for %(chips)s.") % values
    return gettext("%(payer)s paid %(receiver)s %(chips)s.") % values


def _round(sheet: Sheet, number: int) -> Round:
    played = sheet.round(number)
    assert played is not None
    return played
