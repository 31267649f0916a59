"""A game as the `state/` and `outbox/` routes give it."""

import re
import time
from dataclasses import replace
from typing import Any

from scoring.display.standings import LATEST_LINES, money_of
from scoring.reading.book import Book
from scoring.rules import limits
from scoring.rules.entries import Opened, Recorded, Stakes
from scoring.rules.sheet import Line, Round, Sheet
from scoring.words import log, results, rulebook
from scoring.words.table_page import what_to_deal

# Large enough to show how the language groups thousands.
_SAMPLE_CHIPS = 1_000_000


def for_the_phone(book: Book) -> dict[str, Any]:
    sheet, names, game = book.sheet, book.names, book.game
    return {
        "id": game.public_id,
        "table": game.table.public_id,
        "version": game.version,
        "entries": len(book.log),
        "read_at": time.time(),
        "seen": book.log[-1].id,
        "players": {
            seat: {"id": sitter.player_id, "name": names[seat], **book.looks[seat]._asdict()}
            for seat, sitter in book.sitters.items()
        },
        "stakes": rulebook.stakes_in_brief(sheet),
        "stack": sheet.stakes.stack,
        "money": _money(sheet.stakes),
        "deals": _deals(sheet),
        "most_rounds": limits.ROUNDS,
        "sheet": _sheet(sheet),
        "in_force": _in_force(book),
        "undone": book.undone_facts(),
        "news": _latest_news(book),
        "notes": list(results.notes(sheet, names)),
    }


def _latest_news(book: Book) -> str:
    if isinstance(book.log[-1].entry, Opened | Recorded):
        return ""
    return log.sentence(book.sheets, len(book.log), book.names)


def _in_force(book: Book) -> list[str]:
    """By these the phone knows an item that was stored with its answer lost."""
    tokens: list[str] = []
    sheet = book.sheet
    while sheet.before and len(tokens) < LATEST_LINES:
        tokens.append(book.log[sheet.entry_number - 1].token)
        sheet = sheet.before
    return tokens[::-1]


def _sheet(sheet: Sheet) -> dict[str, Any]:
    return {
        "rules": sheet.rules,
        "seating": sheet.seating,
        "totals": sheet.totals,
        "top_ups": sheet.top_ups,
        "dealt": sheet.rounds_dealt,
        "counted": sheet.rounds_counted,
        "ended": sheet.ended_by_hand,
        "lines": [_line(line) for line in sheet.lines[-LATEST_LINES:]],
    }


def _line(line: Line) -> object:
    if isinstance(line, Round):
        return line
    return {"note": log.note_of(line), "scores": line.scores}


def _deals(sheet: Sheet) -> dict[int, object]:
    """By the number of players, for each number that the phone can come to by itself."""
    line_ups = {sheet.seating.playing, sheet.seating.expected}
    if last := sheet.last_round:
        line_ups.add(last.deal.seats)
    deals = [replace(sheet.next_deal, seats=seats) for seats in line_ups]
    return {len(d.seats): {"words": what_to_deal(d), "cards": d.cards_taken_out} for d in deals}


def _money(stakes: Stakes) -> dict[str, object] | None:
    """How money is written, read off samples so that the phone needs no rules of its own."""
    if not stakes.chip_cents:
        return None
    forms = {
        name: money_of(chips, stakes)
        for name, chips in (("won", _SAMPLE_CHIPS), ("lost", -_SAMPLE_CHIPS), ("even", 0))
    }
    bare = replace(stakes, sign="")
    figure, zero = (money_of(chips, bare).lstrip("+") for chips in (_SAMPLE_CHIPS, 0))
    whole = figure[: len(figure) - len(zero) + 1]
    return {
        "cents": stakes.chip_cents,
        "won": forms["won"].replace(figure, "%(figure)s", 1),
        "lost": forms["lost"].replace(figure, "%(figure)s", 1),
        "even": forms["even"],
        "group": re.sub(r"\d", "", whole)[:1],
        "point": zero[1:2],
    }
