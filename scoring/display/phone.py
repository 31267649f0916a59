"""A game as the phone's scripts need it. `static/js/phone/types.d.ts` names this shape `Game`."""

import time
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone

from scoring.display.scoreboard import short_names
from scoring.models import SESSION_GAP, Player, Session, Table
from scoring.reading.book import Book, books_of
from scoring.reading.history import games_offered_again, is_over, latest_game
from scoring.reading.receipts import latest_round_token
from scoring.reading.sittings import sitting_of
from scoring.reading.tab import is_paid_for
from scoring.reading.tonight import game_gone_on_to, recent_players
from scoring.rules.sheet import Amounts
from scoring.words.text import isolated, shortened

# A game in which no round has been entered for this long is anybody's.
PENCIL_KEPT = timedelta(minutes=30)
GAMES_SENT = 50


def state_of(book: Book) -> dict[str, Any]:
    game, sheet, short = book.game, book.sheet, short_names(book)
    in_force = (book.log[step.entry_number - 1] for step in sheet.steps())
    later = game.finished and game_gone_on_to(game, book.players_staying)
    return {
        "id": game.public_id,
        "portable_id": game.portable_id,
        "session": game.session.public_id,
        "table": game.table.public_id,
        "is_demo": game.table.is_demo,
        "version": game.version,
        "read_at": time.time(),
        "seen": book.log[-1].id,
        "entries": len(book.log),
        "order": game.pk,
        "began": book.log[0].at.timestamp(),
        "idle": _idle(game.session).total_seconds(),
        "carried": _brought_along(book),
        "players": [
            {"id": sitter.player_id, "name": sitter.name, "short": short[seat]}
            | book.looks[seat]._asdict()
            for seat, sitter in book.sitters.items()
        ],
        "log": [
            {"kind": row.entry.kind, "token": row.token, **msgspec.to_builtins(row.entry)}
            for row in in_force
        ],
        "undone": book.undone_facts(),
        "pencil": pencil_of(book),
        "next": later.public_id if later else "",
        "paid_for": sheet.rules.for_chips and is_paid_for(game),
    }


def table_state_of(table: Table) -> dict[str, Any]:
    """What a phone needs to start a game and to add up the evening: a `Table` and its games."""
    # Even one that is over, since finishing it has ended games that a phone may hold as in play.
    latest = latest_game(table)
    evening = latest.session if latest else None
    played = (
        evening.games.filter(deleted=False).order_by("-played_at")[:GAMES_SENT] if evening else []
    )
    games = {game.pk: game for game in (*games_offered_again(table), *played)}
    return {
        "id": table.public_id,
        "players": roster(table.players.all(), recent_players(table)),
        "has_tab": table.tabs.exists(),
        "games": [state_of(book) for book in books_of(games.values())],
    }


def roster(players: Iterable[Player], recent: list[Player]) -> list[dict[str, object]]:
    """A table's players, by which a phone matches a typed name. The recent ones are offered."""
    return [
        {
            "name": one.name,
            "short": isolated(shortened(one.name, [], one.badge)),
            "is_offered": one in recent,
            "is_retired": one.retired,
            **one.look._asdict(),
        }
        for one in sorted(players, key=lambda one: (one.merged, bytes(one.sort_key), one.pk))
    ]


def pencil_of(book: Book) -> tuple[str, float]:
    """The token of the latest round, and for how many more seconds its phone keeps the score."""
    token, at = latest_round_token(book) or ("", book.log[0].at - PENCIL_KEPT)
    return token, max(0, (at + PENCIL_KEPT - timezone.now()).total_seconds())


def _idle(evening: Session) -> timedelta:
    """An evening that was finished is as over as one that nobody has played in for a day."""
    return (
        timedelta(days=1)
        if evening.closed_at
        else timezone.now() + SESSION_GAP - evening.open_until
    )


def _brought_along(book: Book) -> Amounts:
    """Its totals from earlier evenings, or all of them if its own evening is over."""
    evening = book.game.session
    if is_over(evening):
        return book.sheet.totals
    before = book.log[0].at < evening.started_at and sitting_of(book, evening).before
    return before.totals if before else {}
