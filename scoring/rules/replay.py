"""From entries to sheets. The entries have passed `refusals`, so nothing is checked here."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, assert_never

from scoring.rules import entries, limits
from scoring.rules.awards import awards_of, scores_of
from scoring.rules.deal import Deal
from scoring.rules.facts import Facts
from scoring.rules.seating import Seating
from scoring.rules.sheet import Adjustment, Amounts, Round, Sheet, added, counting

Changes = dict[str, Any]


def replay(log: Iterable[entries.Entry]) -> list[Sheet]:
    """The sheet after each entry. The last is the game as it stands."""
    sheets: list[Sheet] = []
    for number, entry in enumerate(log, 1):
        sheets.append(advance(sheets[-1] if sheets else None, entry, number))
    return sheets


def advance(sheet: Sheet | None, entry: entries.Entry, number: int) -> Sheet:
    if isinstance(entry, entries.Opened):
        seating, totals = Seating(entry.seats, entry.dealer), dict.fromkeys(entry.seats, 0)
        return Sheet(entry.preset, entry.rules, entry.stakes, seating, totals, entry=entry)
    assert sheet is not None
    if isinstance(entry, entries.Undone):
        assert sheet.before is not None
        return sheet.before
    changes = _changes(sheet, entry, number)
    return replace(sheet, entry=entry, entry_number=number, before=sheet, **changes)


def scored(facts: Facts, deal: Deal, entry_number: int = 0) -> Round:
    return Round(deal, facts, _scores(facts, deal), entry_number)


# Every request replays the whole game. A pure function of frozen values can't go out of date.
@lru_cache(maxsize=2 * limits.ROUNDS)
def _scores(facts: Facts, deal: Deal) -> Amounts:
    return scores_of(awards_of(facts, deal), deal.seats)


def redealt(deal: Deal, seats: tuple[int, ...], ante: int) -> Deal:
    """An old deal, with who was in it and the ante put right."""
    dealer = deal.dealer if deal.dealer in seats else seats[0]
    return Deal(deal.number, seats, dealer, replace(deal.rules, ante=ante))


def _changes(sheet: Sheet, entry: entries.Entry, number: int) -> Changes:
    match entry:
        case entries.Recorded():
            return _record(sheet, scored(entry.facts, sheet.next_deal, number))
        case entries.Corrected() | entries.Struck():
            return _rewrite(sheet, entry)
        case entries.Joined():
            return _join(sheet, entry)
        case entries.SatOut():
            return {"seating": sheet.seating.with_absence(entry.seat, "sitting out")}
        case entries.Left():
            return {"seating": sheet.seating.with_absence(entry.seat, "left")}
        case entries.Reseated():
            return {"seating": Seating(entry.order, entry.dealer, absent=sheet.seating.absent)}
        case entries.RulesChanged():
            return {"rules": entry.rules}
        case entries.StakesChanged():
            return {"stakes": entry.stakes}
        case entries.ToppedUp():
            return {"top_ups": added(sheet.top_ups, {entry.seat: entry.chips})}
        case entries.Paid():
            return {"paid": added(sheet.paid, _handed(entry))}
        case entries.NotPaid():
            paid, _ = sheet.payments()[entry.payment]
            return {"paid": added(sheet.paid, _handed(paid), -1)}
        case entries.Adjusted():
            taken = {} if entry.payer is None else {entry.payer: -entry.amount}
            return _adjust(sheet, Adjustment({entry.seat: entry.amount, **taken}, entry.note))
        case entries.Ended() | entries.Reopened():
            return {"ended_by_hand": isinstance(entry, entries.Ended)}
        case entries.Opened() | entries.Undone():
            raise AssertionError("advance() deals with these")
        case _:
            assert_never(entry)


def _record(sheet: Sheet, played: Round) -> Changes:
    return {
        "lines": (*sheet.lines, played),
        "totals": added(sheet.totals, played.scores),
        "rounds_dealt": sheet.rounds_dealt + 1,
        "rounds_counted": sheet.rounds_counted + 1,
        "seating": sheet.seating.after_a_round(),
    }


def _rewrite(sheet: Sheet, entry: entries.Corrected | entries.Struck) -> Changes:
    old = sheet.round(entry.number)
    assert old is not None
    if isinstance(entry, entries.Struck):
        new = replace(old, struck=True)
    else:
        new = scored(entry.facts, redealt(old.deal, entry.seats, entry.ante), old.entry_number)
    return {
        "lines": tuple(new if line is old else line for line in sheet.lines),
        "totals": added(added(sheet.totals, counting(old), -1), counting(new)),
        "rounds_counted": sheet.rounds_counted + old.struck - new.struck,
    }


def _join(sheet: Sheet, entry: entries.Joined) -> Changes:
    seating = sheet.seating
    if entry.seat not in seating.order:
        seating = seating.with_newcomer(entry.seat, entry.after)
    changes: Changes = {
        "seating": seating.with_absence(entry.seat, "waiting" if entry.waits else None),
        "totals": added(sheet.totals, {entry.seat: 0}),
    }
    if entry.score:
        changes |= _adjust(sheet, Adjustment({entry.seat: entry.score}, "Starting score"))
    return changes


def _handed(paid: entries.Paid) -> Amounts:
    return {paid.payer: paid.chips, paid.receiver: -paid.chips}


def _adjust(sheet: Sheet, line: Adjustment) -> Changes:
    return {"lines": (*sheet.lines, line), "totals": added(sheet.totals, line.scores)}
