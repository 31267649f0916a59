"""How a game stands, for its keeper and its watchers."""

from dataclasses import dataclass
from typing import NamedTuple

from scoring.display.standings import absence_of, stack_and_money
from scoring.reading.book import Book
from scoring.rules.deal import Deal
from scoring.rules.result import result_of
from scoring.rules.sheet import Round, Sheet
from scoring.words import amounts
from scoring.words.badges import Look
from scoring.words.rounds import payouts, reasons
from scoring.words.table_page import word
from scoring.words.text import isolated, shortened


@dataclass(frozen=True, slots=True)
class PlayerStatus:
    """How one player stands."""

    seat: int
    name: str
    look: Look
    total: str
    role: str  # that they deal, or play first
    detail: str
    to_win: str
    last: str
    progress: int | None  # percent of the target
    absence: str


class LastRound(NamedTuple):
    look: Look
    title: str
    amount: str
    reasons: list[tuple[str, str]]
    others: list[str]


def heading_of(sheet: Sheet) -> str:
    if result_of(sheet):
        return word("game_over")
    number = sheet.rounds_dealt + 1
    if not sheet.rules.rounds:
        return word("round", number=number)
    # Struck rounds keep their numbers, so they push the last round's number up.
    last = sheet.rules.rounds + sheet.rounds_dealt - sheet.rounds_counted
    return word("round_of", number=number, last=last)


def places_of(book: Book, deal: Deal | None = None) -> dict[int, PlayerStatus]:
    """By seat, in the order in which they sit. Their roles are in this deal, or else the next."""
    sheet, names, deal = book.sheet, book.names, deal or book.sheet.next_deal
    roles = {deal.dealer: word("deals"), deal.leader: word("leads")}
    last, target = counted_last(sheet), sheet.rules.target
    last_scores = last.scores if last else {}
    places = {}
    for seat in sheet.seating.order:
        total, gained = sheet.totals[seat], last_scores.get(seat)
        places[seat] = PlayerStatus(
            seat,
            names[seat],
            book.looks[seat],
            amounts.total(total, sheet.rules),
            roles.get(seat, ""),
            stack_and_money(sheet, seat),
            word("to_win", left=target - total) if total < target and target else "",
            "" if gained is None else word("last", amount=amounts.signed(gained)),
            _percent(total, target) if target else None,
            absence_of(sheet, seat),
        )
    return places


def short_names(book: Book) -> dict[int, str]:
    """By seat, for the bar and for the reasons in a row."""
    everyone = [sitter.name for sitter in book.sitters.values()]
    return {
        seat: isolated(shortened(sitter.name, everyone, book.looks[seat].badge))
        for seat, sitter in book.sitters.items()
    }


def counted_last(sheet: Sheet) -> Round | None:
    last = sheet.last_round
    return last if last and not last.struck else None


def last_round_of(book: Book) -> LastRound | None:
    last, names = counted_last(book.sheet), book.names
    if last is None or last.facts.winner is None:
        return None
    winner = last.facts.winner
    losers = [seat for seat in last.deal.seats if seat != winner]
    lines = zip(losers, payouts(last, names)[1:], strict=True)
    why = reasons(last.awards, winner, last.deal.rules, names)
    return LastRound(
        book.looks[winner],
        word("won_round", name=names[winner], number=last.number),
        amounts.signed(last.scores[winner]),
        [(label, amounts.signed(amount)) for label, amount in why],
        [line for seat, line in lines if last.scores[seat]],
    )


def _percent(total: int, target: int) -> int:
    return min(100, max(0, total) * 100 // target)
