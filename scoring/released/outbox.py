"""The items of the `outbox/` route, each stored once or questioned.

The product's own pages send form posts, which `scoring.forms.waiting_posts` stores.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Annotated, Literal

from django.utils import timezone
from msgspec import Meta, Struct

from scoring.ledger import door, games
from scoring.ledger.tickets import Ticket, keeper_of
from scoring.reading.book import Book
from scoring.rules import entries, limits
from scoring.rules.deal import Deal
from scoring.rules.facts import Facts, as_asked
from scoring.rules.faults import Fault
from scoring.rules.merge import scoring_of
from scoring.rules.result import result_of
from scoring.rules.ruleset import Rules
from scoring.rules.sheet import Round, Sheet

# No hand is played this quickly, so the same facts from another keeper are likely the same hand.
ECHO = timedelta(seconds=60)
OLDEST = timedelta(days=366)

Token = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{8,64}\Z")]
Choice = Literal["next", "correct", "strike", "reopen", "discard"]
Doubt = Literal["rival", "again", "gone", "deal", "over", "refused", "too late"]


class Answer(Struct, frozen=True):
    """What the keeper chose, and the latest entry that the question showed."""

    choice: Choice
    seen: str


class Item(Struct, frozen=True):
    token: Token
    kind: Literal["round", "correct", "undo", "rematch"]
    age: float = 0  # seconds since it was saved, since the phone's clock may say anything
    number: Annotated[int, Meta(ge=0, le=limits.ENTRIES)] = 0
    facts: Facts = Facts()
    # The token of the keeper's own round before it, or else the latest entry that they saw.
    follows: str = ""
    # The deal that the phone scored it under: players by seat, and rules.
    players: dict[int, int] | None = None
    rules: Rules | None = None
    of: str = ""  # the item that an undo takes back
    was: Facts | None = None  # what a correction replaces
    seats: tuple[int, ...] | None = None
    ante: int | None = None
    # From the first release's storage, which did not tell a new round from a correction.
    doubtful: bool = False
    answer: Answer | None = None

    @property
    def saved_at(self) -> datetime:
        return timezone.now() - timedelta(seconds=max(0, min(self.age, OLDEST.total_seconds())))


@dataclass(frozen=True)
class Question:
    doubt: Doubt
    number: int
    facts: Facts
    deal: Deal  # as the phone had it
    rival: Round | None = None
    choices: list[Choice] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


@dataclass(frozen=True)
class Taken:
    """`number` is the round that a new round became, if it is one more on the sheet."""

    how: Literal["stored", "same", "nothing"]
    number: int | None = None


def take(book: Book, item: Item) -> Taken | Question:
    """Inside `games.writing`."""
    for row, sheet in zip(book.log, book.sheets, strict=True):
        if row.token == item.token:
            is_new = isinstance(row.entry, entries.Recorded)
            return Taken("stored", sheet.rounds_dealt if is_new else None)
    if item.kind == "undo":
        return _undo(book, item)
    deal, facts = _as_meant(book, item)
    if item.answer and (taken := _as_answered(book, item, item.answer, facts)):
        return taken
    if item.kind == "correct":
        return _correct(book, item, deal, facts)
    return _record(book, item, deal, facts)


def echoed_round(book: Book, facts: Facts, token: str, at: datetime) -> Round | None:
    """The last round, if another keeper saved these very facts a moment ago."""
    last = book.sheet.last_round
    if last is None or last.facts != facts:
        return None
    row = book.log[last.entry_number - 1]
    keepers = {keeper_of(row.token), keeper_of(token)} - {""}
    return last if len(keepers) == 2 and abs(at - row.at) < ECHO else None


def _record(book: Book, item: Item, deal: Deal, facts: Facts) -> Taken | Question:
    sheet, rival = book.sheet, book.sheet.round(item.number)
    if item.doubtful and (earlier := rival or sheet.last_round):
        return _ask("again", book, item, deal, facts, earlier)
    if rival:
        # A keeper's own two rounds are two hands, however alike.
        own = _is_own(book.log[rival.entry_number - 1].token, item)
        if as_asked(facts, rival.deal.rules) == rival.facts and not own:
            return Taken("same")
        return _ask("rival", book, item, deal, facts, rival)
    if item.number != sheet.rounds_dealt + 1:
        return _ask("gone", book, item, deal, facts)
    if result_of(sheet):
        return _ask("over", book, item, deal, facts)
    if scoring_of(deal) != scoring_of(sheet.next_deal):
        return _ask("deal", book, item, deal, facts)
    echo = echoed_round(book, facts, item.token, item.saved_at)
    if echo and not _is_own(item.follows, item):
        return _ask("again", book, item, deal, facts, echo)
    entry = _new_round(sheet, facts)
    if faults := door.faults_of(book, entry):
        return Question("refused", item.number, facts, deal, faults=faults)
    return _store(book, item, entry)


def _correct(book: Book, item: Item, deal: Deal, facts: Facts) -> Taken | Question:
    old = book.sheet.round(item.number)
    if old is None:
        return _ask("gone", book, item, deal, facts)
    entry = _correction(old, facts, item)
    if entry == _correction(old, old.facts) and not old.struck:
        return Taken("same")
    if item.was:
        unchanged = as_asked(_seated(book, item, item.was), old.deal.rules) == old.facts
        unchanged = unchanged and not old.struck
    else:
        seen = _sheet_at(book, item.follows)
        unchanged = seen is not None and seen.round(item.number) == old
    if not unchanged:
        return _ask("rival", book, item, deal, facts, old)
    if faults := door.faults_of(book, entry):
        return Question("refused", item.number, facts, deal, faults=faults)
    return _store(book, item, entry)


def _undo(book: Book, item: Item) -> Taken | Question:
    sheet = book.sheet
    in_force = [book.log[step.entry_number - 1].token for step in sheet.steps()]
    if item.of == in_force[-1] and sheet.before:
        return _store(book, item, entries.Undone())
    played = sheet.round(item.number)
    if item.of not in in_force or played is None or played.struck:
        return Taken("nothing")
    if item.answer and item.answer.choice == "discard":
        return Taken("nothing")
    seen = item.answer and _sheet_at(book, item.answer.seen)
    if seen and seen.round(item.number) == played:
        return _store(book, item, entries.Struck(item.number))
    return Question("too late", item.number, played.facts, played.deal, played, ["strike"])


def _as_answered(book: Book, item: Item, answer: Answer, facts: Facts) -> Taken | None:
    """None if the question no longer stands as it was shown, and must be asked afresh."""
    sheet, seen = book.sheet, _sheet_at(book, answer.seen)
    if seen is None:
        return None
    rival = _rival_of(sheet, item)
    if rival != _rival_of(seen, item):
        return None
    if answer.choice == "discard":
        return Taken("nothing")
    entry: entries.Entry
    if answer.choice == "correct" and rival:
        entry = _correction(rival, facts, item)
    elif answer.choice in ("next", "reopen") and seen.next_deal == sheet.next_deal:
        if answer.choice == "reopen" and not door.faults_of(book, entries.Reopened()):
            games.append(book, entries.Reopened(), now=item.saved_at)
        entry = _new_round(book.sheet, facts)
    else:
        return None
    return None if door.faults_of(book, entry) else _store(book, item, entry)


def _ask(
    doubt: Doubt, book: Book, item: Item, deal: Deal, facts: Facts, rival: Round | None = None
) -> Question:
    """With only the choices that would be stored."""
    sheet = book.sheet
    choices: list[Choice] = []
    faults = door.faults_of(book, _new_round(sheet, facts))
    if not faults and (item.kind == "round" or not rival):
        choices.append("next")
    if doubt == "over" and sheet.ended_by_hand:
        choices.append("reopen")
    if rival:
        entry = _correction(rival, facts, item)
        if entry != _correction(rival, rival.facts) and not door.faults_of(book, entry):
            choices.append("correct")
    return Question(doubt, item.number, facts, deal, rival, choices, [] if choices else faults)


def _rival_of(sheet: Sheet, item: Item) -> Round | None:
    """The round that a question about this item shows beside it."""
    return sheet.round(item.number) or sheet.last_round


def _as_meant(book: Book, item: Item) -> tuple[Deal, Facts]:
    """The item's deal and facts, in this game's seats."""
    rival = book.sheet.round(item.number)
    if item.players and item.rules:
        seats = tuple(_seats_here(book, item).values())
        deal = Deal(item.number, seats, seats[0], item.rules)
    elif rival:
        deal = rival.deal
    else:
        deal = (_sheet_at(book, item.follows) or book.sheet).next_deal
    return deal, _seated(book, item, item.facts)


def _seats_here(book: Book, item: Item) -> dict[int, int]:
    """Another keeper's rematch may have numbered the same players otherwise."""
    seat_of = {sitter.player_id: seat for seat, sitter in book.sitters.items()}
    return {seat: seat_of.get(player, seat) for seat, player in (item.players or {}).items()}


def _seated(book: Book, item: Item, facts: Facts) -> Facts:
    here = _seats_here(book, item)
    return Facts(
        facts.winner and here.get(facts.winner, facts.winner),
        tuple(replace(hand, seat=here.get(hand.seat, hand.seat)) for hand in facts.hands),
        facts.comet,
        facts.comet_seat and here.get(facts.comet_seat, facts.comet_seat),
    )


def _is_own(token: str, item: Item) -> bool:
    return bool(keeper_of(token)) and keeper_of(token) == keeper_of(item.token)


def _sheet_at(book: Book, entry_id: str) -> Sheet | None:
    number = book.number_of(entry_id)
    return book.sheets[number - 1] if number else None


def _new_round(sheet: Sheet, facts: Facts) -> entries.Recorded:
    return entries.Recorded(as_asked(facts, sheet.rules))


def _correction(old: Round, facts: Facts, item: Item | None = None) -> entries.Corrected:
    seats, ante = old.deal.seats, old.deal.rules.ante
    if item and item.seats and set(item.seats) != set(seats):
        seats = item.seats
    if item and item.ante is not None:
        ante = item.ante
    return entries.Corrected(old.number, as_asked(facts, old.deal.rules), seats, ante)


def _store(book: Book, item: Item, entry: entries.Entry) -> Taken:
    games.append(book, entry, Ticket(item.token, "", ""), item.saved_at)
    is_new = isinstance(entry, entries.Recorded)
    return Taken("stored", book.sheet.rounds_dealt if is_new else None)
