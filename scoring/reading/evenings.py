"""One evening's games."""

from typing import TYPE_CHECKING

from scoring.models import Game, Session
from scoring.moved import moved_to


def in_play(session: Session) -> list[Game]:
    return list(session.games.filter(finished=False, deleted=False).order_by("played_at", "pk"))


def mark_of(games: list[Game]) -> str:
    """Changes when any of these games does, or another joins them."""
    return " ".join(game.version for game in games)


if TYPE_CHECKING:
    from scoring.released.reading import books_of_session  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.reading", "books_of_session")
