"""The one query of a poll that has no news.

These are most of all requests. They are plain SQL, since the ORM takes ten times as long to build
and read such a query as the database takes to answer it.
"""

from typing import NamedTuple

from django.db import connection

_GAME = """
    SELECT game.version, kept_at.public_id, kept_at.keeper_secret
    FROM scoring_game game JOIN scoring_table kept_at ON kept_at.id = game.table_id
    WHERE game.public_id = %s AND NOT game.deleted AND NOT game.past
"""
_WATCHED = """
    SELECT version FROM scoring_session evening
    WHERE watch_secret = %s
    AND NOT EXISTS (SELECT 1 FROM scoring_game_earlier_sessions WHERE session_id = evening.id)
"""


class PolledGame(NamedTuple):
    version: str
    table_id: str
    keeper_secret: str


def polled_game(game_id: str) -> PolledGame | None:
    """None unless the game has a table page."""
    row = _row(_GAME, game_id)
    return PolledGame(*row) if row else None


def polled_version(watch_secret: str) -> str | None:
    """None too if a game was resumed on a later evening, which takes `watched_version`."""
    row = _row(_WATCHED, watch_secret)
    return row[0] if row else None


def _row(query: str, key: str) -> tuple[str, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(query, [key])
        row: tuple[str, ...] | None = cursor.fetchone()
    return row
