"""What the top of the table page and the scoreboard says about the next deal."""

from typing import NamedTuple

from scoring.rules.faults import Names
from scoring.rules.sheet import Sheet
from scoring.words import rulebook
from scoring.words.rounds import cards_to_deal


class Header(NamedTuple):
    number: str
    of: str
    stakes: str
    dealer: str
    leader: str
    cards: str


def header_of(sheet: Sheet, names: Names) -> Header:
    deal = sheet.next_deal
    # Struck rounds keep their numbers, so they push the last round's number up.
    last = sheet.rules.rounds + sheet.rounds_dealt - sheet.rounds_counted
    return Header(
        str(deal.number),
        f" of {last}" if sheet.rules.rounds else "",
        rulebook.stakes_in_brief(sheet),
        names[deal.dealer],
        names[deal.leader],
        cards_to_deal(deal),
    )
