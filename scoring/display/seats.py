"""The rows of a game's Players page. `static/js/phone/board.js` has their twin."""

from scoring.display.scoreboard import places_of
from scoring.reading.book import Book


def rows_of(book: Book) -> list[dict[str, object]]:
    """In seat order. Someone who is away keeps their place, so that no row moves under a finger."""
    seating, places = book.sheet.seating, places_of(book)
    present, rows = seating.expected, []
    for seat in seating.order:
        absence, place = seating.absence(seat), places[seat]
        rows.append(
            {
                **place.look._asdict(),
                "seat": seat,
                "id": book.sitters[seat].player_id,
                "name": place.name,
                "typed": book.sitters[seat].name,
                "about": place.absence or (place.role if seat == seating.dealer else ""),
                "can_sit_out": not absence,
                "can_deal_in": bool(absence),
                "can_wait": absence not in (None, "waiting"),
                "can_leave": absence != "left",
                "can_go_up": seat in present[1:],
                "can_go_down": seat in present[:-1],
                "can_deal": not absence and seat != seating.dealer,
            }
        )
    return rows
