"""What each evening's rounds were worth, in a game that was played on several.

A seat's stored row has the whole game, so these few are replayed.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from scoring.models import Game, Session, Table
from scoring.reading.book import books_of
from scoring.reading.history import Period
from scoring.reading.sittings import Sitting, evenings_of, sitting_of
from scoring.rules.figures import SUMMED, Figures, figures_of


class PartOfGame(NamedTuple):
    game: Game
    evening: Session
    player: int
    figures: Figures


def resumed_in(table: Table, period: Period, *, only_partly: bool = False) -> list[Game]:
    """Those with an evening in the period, and if `only_partly` with another outside it."""
    # Asked of the links, which are few: the games and the evenings may be thousands.
    links = Game.earlier_sessions.through.objects.filter(
        Exists(table.games.filter(pk=OuterRef("game"), deleted=False))
    )
    games = Game.objects.filter(pk__in=links.values("game")).select_related("session", "table")
    found = []
    for game in games.prefetch_related("earlier_sessions"):
        inside = [period.holds(table, evening) for evening in evenings_of(game)]
        if any(inside) and not (only_partly and all(inside)):
            found.append(game)
    return found


def parts_of(games: list[Game], period: Period) -> Iterator[PartOfGame]:
    """Each player's rounds on each evening in the period. A game is won on its last evening."""
    for book in books_of(games):
        game, whole = book.game, figures_of(book.sheet)
        for evening in evenings_of(game):
            if not period.holds(game.table, evening):
                continue
            for seat, figures in _figures_of(sitting_of(book, evening)).items():
                ending = whole.get(seat, Figures()) if evening == game.session else Figures()
                part = replace(figures, games=ending.games, wins=ending.wins)
                if part.rounds or part.games or part.total:
                    yield PartOfGame(game, evening, book.sitters[seat].player_id, part)


def _figures_of(sitting: Sitting) -> dict[int, Figures]:
    before = figures_of(sitting.before) if sitting.before else {}
    found = {}
    for seat, after in figures_of(sitting.book.sheet).items():
        earlier = before.get(seat, Figures())
        sums = {name: getattr(after, name) - getattr(earlier, name) for name in SUMMED}
        scores = [played.scores[seat] for played in sitting.rounds if seat in played.scores]
        found[seat] = Figures(**sums, best=max(scores, default=None))
    return found
