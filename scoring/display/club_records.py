"""The club's records, laid out for their page."""

from datetime import datetime
from typing import NamedTuple

from django.urls import reverse

from scoring.models import Player, Table
from scoring.reading.club_records import Holder, records_of
from scoring.reading.history import Period
from scoring.words import seasons as words

HOLDERS_SHOWN = 5


class RecordCard(NamedTuple):
    name: str
    amount: str
    # Each with when they set it, and the address of that game or evening.
    holders: list[tuple[Player, datetime, str]]
    more: int


def record_cards(table: Table, period: Period) -> list[RecordCard]:
    players = table.players.in_bulk()
    return [
        RecordCard(
            words.record_name(kind, measure),
            words.record_amount(amount, measure),
            [(players[one.player], one.at, _address(kind, one)) for one in holders[:HOLDERS_SHOWN]],
            len(holders[HOLDERS_SHOWN:]),
        )
        for kind, measure, amount, holders in records_of(table, period)
    ]


def _address(kind: str, holder: Holder) -> str:
    if kind == "night":
        return reverse("session_summary", args=[holder.evening])
    return reverse("summary", args=[holder.game])
