"""Each entry as a plain sentence."""

from typing import assert_never

from scoring.rules import entries
from scoring.rules.faults import Names, plural
from scoring.rules.sheet import Round, Sheet
from scoring.words import rulebook
from scoring.words.amounts import in_currency, money
from scoring.words.rounds import what_happened
from scoring.words.text import isolated, listed


def latest_change(sheet: Sheet, names: Names) -> str:
    """The latest entry in force, which is what an undo takes back."""
    entry, before = sheet.entry, sheet.before or sheet
    next_round = sheet.rounds_dealt + 1
    match entry:
        case entries.Opened():
            players = listed(names[seat] for seat in entry.seats)
            game = rulebook.title(entry.rules, entry.preset)
            return f"The game began: {game}, with {players}. {names[entry.dealer]} dealt first."
        case entries.Recorded():
            played = _round(sheet, sheet.rounds_dealt)
            return f"Round {played.number} saved: {what_happened(played, names)}."
        case entries.Corrected():
            old, new = _round(before, entry.number), _round(sheet, entry.number)
            was = "struck" if old.struck else what_happened(old, names, unlike=new)
            now = what_happened(new, names, unlike=None if old.struck else old)
            return f"Round {entry.number} corrected. Before: {was}. After: {now}."
        case entries.Struck():
            was = what_happened(_round(before, entry.number), names)
            return f"Round {entry.number} struck. It was: {was}."
        case entries.Joined():
            verb = "came back" if entry.seat in before.totals else "joined"
            verb = "was dealt in" if before.seating.absence(entry.seat) == "waiting" else verb
            score = f", starting at {entry.score}" if entry.score else ""
            return f"{names[entry.seat]} {verb} from round {next_round + entry.waits}{score}."
        case entries.SatOut():
            return f"{names[entry.seat]} sat out from round {next_round}."
        case entries.Left():
            return f"{names[entry.seat]} left before round {next_round}."
        case entries.Reseated():
            order = listed(names[seat] for seat in sheet.seating.expected)
            return f"Seats from round {next_round}: {order}. {names[entry.dealer]} deals."
        case entries.RulesChanged():
            changed = "; ".join(rulebook.differences(before.rules, entry.rules))
            return f"New rules from round {next_round}, {changed}."
        case entries.StakesChanged():
            was = rulebook.stakes_in_full(before.stakes)
            return f"The game now has {rulebook.stakes_in_full(entry.stakes)}. It had {was}."
        case entries.ToppedUp():
            return f"{names[entry.seat]} topped up with {plural(entry.chips, 'chip')}."
        case entries.Paid():
            return f"{_payment(entry, sheet.stakes, names)}."
        case entries.NotPaid():
            return f"Marked not paid: {_payment(*before.payments()[entry.payment], names)}."
        case entries.Adjusted():
            amount, name = in_currency(abs(entry.amount), sheet.rules), names[entry.seat]
            source = "" if entry.payer is None else f" from {names[entry.payer]}"
            way = f"to {name}" if entry.amount > 0 else f"taken from {name}"
            return f"Adjustment of {amount}{source} {way}: “{isolated(entry.note)}”."
        case entries.Ended():
            return "The game was ended."
        case entries.Reopened():
            return "The game was reopened."
        case entries.Undone() | None:
            raise AssertionError("an undo is never in force")
        case _:
            assert_never(entry)


def sentence(sheets: list[Sheet], number: int, names: Names) -> str:
    """What the entry of this number did. `sheets` is the whole replay."""
    sheet = sheets[number - 1]
    if sheet.entry_number == number:
        return latest_change(sheet, names)
    return f"Undone: {latest_change(sheets[number - 2], names)}"


def whole(sheets: list[Sheet], names: Names) -> list[tuple[str, bool]]:
    """Every entry's sentence, and whether it has been undone since."""
    in_force = {sheet.entry_number for sheet in sheets[-1].steps()}
    return [
        (sentence(sheets, number, names), sheet.entry_number == number and number not in in_force)
        for number, sheet in enumerate(sheets, 1)
    ]


def _payment(paid: entries.Paid, stakes: entries.Stakes, names: Names) -> str:
    cents = paid.chips * stakes.chip_cents
    worth = f"{money(cents, stakes.sign)} for " if cents else ""
    return f"{names[paid.payer]} paid {names[paid.receiver]} {worth}{plural(paid.chips, 'chip')}"


def _round(sheet: Sheet, number: int) -> Round:
    played = sheet.round(number)
    assert played is not None
    return played
