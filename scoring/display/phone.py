"""A game as the phone's scripts need it. `static/js/phone/types.d.ts` names this shape `Game`."""

import time
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone

from scoring.display.scoreboard import short_names
from scoring.models import Player
from scoring.reading.book import Book
from scoring.reading.history import newer_game_in_play
from scoring.reading.receipts import latest_round_token
from scoring.reading.tab import is_paid_for
from scoring.words.text import isolated, shortened

# A game in which no round has been entered for this long is anybody's.
PENCIL_KEPT = timedelta(minutes=30)


def state_of(book: Book) -> dict[str, Any]:
    game, sheet, short = book.game, book.sheet, short_names(book)
    in_force = (book.log[step.entry_number - 1] for step in sheet.steps())
    newer = game.finished and newer_game_in_play(game)
    return {
        "id": game.public_id,
        "session": game.session.public_id,
        "table": game.table.public_id,
        "is_demo": game.table.is_demo,
        "version": game.version,
        "read_at": time.time(),
        "seen": book.log[-1].id,
        "players": [
            {"name": sitter.name, "short": short[seat], **book.looks[seat]._asdict()}
            for seat, sitter in book.sitters.items()
        ],
        "log": [
            {"kind": row.entry.kind, "token": row.token, **msgspec.to_builtins(row.entry)}
            for row in in_force
        ],
        "undone": book.undone_facts(),
        "pencil": pencil_of(book),
        "next": newer.public_id if newer and _shares_a_player(book, newer.pk) else "",
        "paid_for": sheet.rules.for_chips and is_paid_for(game),
    }


def roster(players: Iterable[Player]) -> list[dict[str, object]]:
    """A table's players, by which a phone matches a name that is typed."""
    return [
        {
            "name": one.name,
            "short": isolated(shortened(one.name, [], one.badge)),
            **one.look._asdict(),
        }
        for one in sorted(players, key=lambda one: (one.merged, one.pk))
    ]


def pencil_of(book: Book) -> tuple[str, float]:
    """The token of the latest round, and for how many more seconds its phone keeps the score."""
    token, at = latest_round_token(book) or ("", book.log[0].at - PENCIL_KEPT)
    return token, max(0, (at + PENCIL_KEPT - timezone.now()).total_seconds())


def _shares_a_player(book: Book, game: int) -> bool:
    players = [sitter.player_id for sitter in book.sitters.values()]
    return book.game.table.games.filter(pk=game, seats__player__in=players).exists()
