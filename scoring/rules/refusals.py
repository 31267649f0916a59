"""Whether an entry may follow a sheet. Forms and imports both ask here."""

from collections.abc import Iterator
from dataclasses import replace

from scoring.rules import entries, limits
from scoring.rules.checks import round_faults
from scoring.rules.deal import DECK
from scoring.rules.faults import Fault, Names, outside
from scoring.rules.replay import redealt
from scoring.rules.result import result_of
from scoring.rules.ruleset import Rules, rule_faults
from scoring.rules.sheet import Sheet

GAME_OVER = "This game is over. It takes corrections, but no new round."


def refusal(sheet: Sheet | None, entry: entries.Entry, number: int, names: Names) -> str | None:
    """For checking a whole log: the first thing wrong with an entry, the opening included."""
    if sheet is not None:
        faults = entry_faults(sheet, entry, number, names)
    elif isinstance(entry, entries.Opened) and set(entry.seats) <= set(names):
        faults = opening_faults(entry)
    else:
        return "A game must begin with an opening that seats its players."
    return next((fault.message for fault in faults), None)


def opening_faults(entry: entries.Opened) -> Iterator[Fault]:
    if faults := list(line_up_faults("players", entry.seats)):
        yield from faults
        return
    if entry.dealer not in entry.seats:
        yield Fault("dealer", "The first dealer must be one of the players.")
    yield from rule_faults(entry.rules)
    yield from _hand_size_faults(entry.rules, len(entry.seats))
    yield from _stakes_faults(entry.stakes, entry.rules)


def entry_faults(sheet: Sheet, entry: entries.Entry, number: int, names: Names) -> Iterator[Fault]:
    """Why `entry` cannot be the game's entry of this number, if it cannot."""
    if number > limits.ENTRIES and not isinstance(entry, entries.Undone):
        yield Fault("", f"A game holds at most {limits.ENTRIES:,} entries. Start a new game.")
        return
    match entry:
        case entries.Recorded():
            yield from _new_round_faults(sheet, entry, names)
        case entries.Corrected() | entries.Struck():
            yield from _rewrite_faults(sheet, entry, names)
        case entries.Joined():
            yield from _arrival_faults(sheet, entry, names)
        case entries.SatOut() | entries.Left():
            yield from _departure_faults(sheet, entry, names)
        case entries.Reseated():
            if sorted(entry.order) != sorted(sheet.seating.order):
                yield Fault("", "The new order must have every player in it once.")
            elif entry.dealer not in sheet.seating.playing:
                yield Fault("", "The dealer must be someone who is dealt in.")
        case entries.RulesChanged():
            yield from _new_rules_faults(sheet, entry.rules)
        case entries.StakesChanged():
            yield from _stakes_faults(entry.stakes, sheet.rules)
        case entries.ToppedUp():
            if not sheet.rules.for_chips or entry.seat not in sheet.totals:
                yield Fault("seat", "Only a player in a game for chips can top up.")
            yield from outside("chips", "A top-up", entry.chips, 1, limits.AMOUNT)
        case entries.Paid():
            owed = min(-sheet.balances.get(entry.payer, 0), sheet.balances.get(entry.receiver, 0))
            if not sheet.rules.for_chips or not 0 < entry.chips <= owed:
                yield Fault("", "That payment is not owed.")
        case entries.NotPaid() if entry.payment not in sheet.payments():
            yield Fault("", "That payment is not marked paid.")
        case entries.Adjusted():
            yield from _adjustment_faults(sheet, entry)
        case entries.Ended() if result_of(sheet):
            yield Fault("", "This game is over already.")
        case entries.Reopened() if not sheet.ended_by_hand:
            yield Fault("", "Only a game that was ended by hand can be reopened.")
        case entries.Undone() if sheet.before is None:
            yield Fault("", "There is nothing to undo.")
        case entries.Opened():
            yield Fault("", "A game is opened only once.")


def line_up_faults(field: str, seats: tuple[int, ...]) -> Iterator[Fault]:
    fewest, most = limits.FEWEST_PLAYERS, limits.PLAYERS_IN_A_ROUND
    if not fewest <= len(seats) <= most:
        yield Fault(field, f"A round takes {fewest} to {most} players, not {len(seats)}.")
    elif len(set(seats)) < len(seats):
        yield Fault(field, "Nobody can be dealt in twice.")


def _new_round_faults(sheet: Sheet, entry: entries.Recorded, names: Names) -> Iterator[Fault]:
    if result_of(sheet):
        yield Fault("", GAME_OVER)
    elif sheet.rounds_dealt >= limits.ROUNDS:
        yield Fault("", f"A game holds at most {limits.ROUNDS:,} rounds. Start a new game.")
    else:
        yield from round_faults(entry.facts, sheet.next_deal, names)


def _rewrite_faults(
    sheet: Sheet, entry: entries.Corrected | entries.Struck, names: Names
) -> Iterator[Fault]:
    old = sheet.round(entry.number)
    if old is None:
        yield Fault("", f"There is no round {entry.number} on the sheet.")
    elif isinstance(entry, entries.Struck):
        if old.struck:
            yield Fault("", f"Round {entry.number} is struck already.")
    elif not set(entry.seats) <= set(sheet.totals):
        yield Fault("dealt", "Only players of this game can be dealt in.")
    else:
        faults = [
            *line_up_faults("dealt", entry.seats),
            *rule_faults(replace(old.deal.rules, ante=entry.ante)),
        ]
        yield from faults or round_faults(
            entry.facts, redealt(old.deal, entry.seats, entry.ante), names
        )


def _arrival_faults(sheet: Sheet, entry: entries.Joined, names: Names) -> Iterator[Fault]:
    seating, name, target = sheet.seating, names.get(entry.seat), sheet.rules.target
    if name is None or entry.after not in (None, *seating.order):
        yield Fault("", "There is no such seat in this game.")
    elif entry.seat in seating.playing:
        yield Fault("name", f"{name} is playing already.")
    elif entry.seat > limits.PLAYERS_IN_A_GAME:
        yield Fault("name", f"A game takes at most {limits.PLAYERS_IN_A_GAME} players in all.")
    elif len({*seating.expected, entry.seat}) > limits.PLAYERS_IN_A_ROUND:
        most = limits.PLAYERS_IN_A_ROUND
        yield Fault("name", f"A round takes at most {most} players. Someone must sit out first.")
    elif entry.score and sheet.rules.for_chips:
        yield Fault("score", "In chips everyone starts from 0.")
    elif entry.score and entry.seat in seating.order:
        yield Fault("score", f"{name} comes back with the total they had. Leave this empty.")
    else:
        most = target - 1 if target else limits.AMOUNT
        yield from outside("score", "A starting score", entry.score, 0, most)


def _departure_faults(
    sheet: Sheet, entry: entries.SatOut | entries.Left, names: Names
) -> Iterator[Fault]:
    seating = sheet.seating
    if entry.seat not in seating.order or seating.absence(entry.seat) == "left":
        yield Fault("", f"{names.get(entry.seat, 'That player')} is not at the table.")
    elif len(set(seating.playing) - {entry.seat}) < limits.FEWEST_PLAYERS:
        yield Fault("", "A round needs 2 players. Deal someone else in first, or end the game.")


def _new_rules_faults(sheet: Sheet, rules: Rules) -> Iterator[Fault]:
    if rules.currency != sheet.rules.currency:
        yield Fault("", "A game can't change between points and chips. Start a new game.")
        return
    yield from rule_faults(rules)
    # A hand size that a later arrival has outgrown must not block other changes.
    if rules.hand_size != sheet.rules.hand_size:
        yield from _hand_size_faults(rules, len(sheet.seating.playing))


def _hand_size_faults(rules: Rules, players: int) -> Iterator[Fault]:
    if rules.hand_size > DECK // players:
        yield Fault(
            "hand_size", f"{players} players can have at most {DECK // players} cards each."
        )


def _stakes_faults(stakes: entries.Stakes, rules: Rules) -> Iterator[Fault]:
    if not rules.for_chips and stakes != entries.Stakes():
        yield Fault("", "A game for points has no stacks or chip value.")
    yield from outside("stack", "A stack", stakes.stack, 0, limits.AMOUNT)
    if len(stakes.sign) > limits.CURRENCY_SIGN:
        yield Fault("sign", f"A currency sign has at most {limits.CURRENCY_SIGN} characters.")
    if not 0 <= stakes.chip_cents <= limits.AMOUNT * 100:
        yield Fault("chip_value", f"A chip can be worth from 0 to {limits.AMOUNT:,}.")


def _adjustment_faults(sheet: Sheet, entry: entries.Adjusted) -> Iterator[Fault]:
    if entry.seat not in sheet.totals:
        yield Fault("seat", "Choose a player of this game.")
    if len(entry.note) > limits.NOTE:
        yield Fault("note", f"A note has at most {limits.NOTE} characters.")
    if sheet.rules.for_chips:
        if entry.payer not in sheet.totals or entry.payer == entry.seat:
            yield Fault("payer", "Chips go from one player to another. Choose two players.")
        yield from outside("amount", "The number of chips", entry.amount, 1, limits.AMOUNT)
    else:
        if entry.payer is not None:
            yield Fault("", "Points are given or taken, never paid by another player.")
        yield from outside("amount", "The number of points", abs(entry.amount), 1, limits.AMOUNT)
