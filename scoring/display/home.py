"""Home: tonight's games, any that were left unfinished, and last time."""

from dataclasses import dataclass
from typing import NamedTuple

from scoring.display.evening import Night, night_of
from scoring.models import Game, Player, Session, Table
from scoring.reading import tonight
from scoring.reading.history import find_games, with_scores
from scoring.reading.sittings import sittings_of
from scoring.words import amounts, results
from scoring.words.language import gettext, ngettext
from scoring.words.text import isolated, listed

SHOWN = 5


class PlayerTotal(NamedTuple):
    player: Player
    total: str


class GameCard(NamedTuple):
    """A game at a glance."""

    game: Game
    headline: str
    progress: str
    scores: list[PlayerTotal]

    @property
    def players(self) -> str:
        return listed(isolated(score.player.name) for score in self.scores)


class Evening(NamedTuple):
    session: Session
    games: int
    night: Night


@dataclass(frozen=True)
class Home:
    session: Session | None
    in_play: list[GameCard]
    finished: list[GameCard]
    unfinished: list[GameCard]
    more_finished: int
    more_unfinished: int
    last_time: Evening | None
    # Where there is no evening to show, as at a table whose games were all imported.
    latest: list[GameCard]

    @property
    def is_empty(self) -> bool:
        return not (self.session or self.unfinished or self.last_time or self.latest)


def home_of(table: Table) -> Home:
    session = tonight.tonight(table)
    unfinished = with_scores(find_games(table, finished=False), session)
    cards = [card_of(game) for game in unfinished[:SHOWN]]
    over = with_scores(find_games(table, finished=True), None)
    finished = list(over.filter(session=session)) if session else []
    last_time = _evening(table, tonight.last_time(table, session))
    return Home(
        session,
        in_play=[card for card in cards if card.game.session == session],
        finished=[card_of(game) for game in finished[:SHOWN]],
        unfinished=[card for card in cards if card.game.session != session],
        more_finished=len(finished[SHOWN:]),
        more_unfinished=unfinished.count() - len(cards),
        last_time=last_time,
        latest=[] if session or last_time else [card_of(game) for game in over[:SHOWN]],
    )


def _evening(table: Table, session: Session | None) -> Evening | None:
    if session is None:
        return None
    sittings = sittings_of(session)
    return Evening(session, len(sittings), night_of(session, sittings)) if sittings else None


def card_of(game: Game) -> GameCard:
    """From a game of `find_games`, which has its seats in order of rank."""
    seats = game.seats.all()
    write = amounts.signed if game.currency == "chips" else amounts.number
    scores = [PlayerTotal(seat.player, write(seat.total)) for seat in seats]
    if game.finished:
        winners = [isolated(seat.player.name) for seat in seats if seat.wins]
        return GameCard(game, _who_won(winners, game.currency), amounts.rounds(game.rounds), scores)
    progress = gettext("no round yet")
    if game.rounds:
        progress = gettext("after %(rounds)s") % {"rounds": amounts.rounds(game.rounds)}
    return GameCard(game, _how_it_stands(game), progress, scores)


def _who_won(winners: list[str], currency: str) -> str:
    if len(winners) != 1:
        return results.who_won(winners)
    if currency == "chips":
        return gettext("%(name)s won the game for chips") % {"name": winners[0]}
    return gettext("%(name)s won the game for points") % {"name": winners[0]}


def _how_it_stands(game: Game) -> str:
    seats = list(game.seats.all())
    ahead = [isolated(seat.player.name) for seat in seats if seat.rank == 1]
    if len(ahead) == len(seats):
        return game.title
    if len(ahead) > 1:
        return gettext("%(names)s are ahead") % {"names": listed(ahead)}
    target = game.rules.get("target", 0)
    if not target:
        return gettext("%(name)s is ahead") % {"name": ahead[0]}
    needs = target - seats[0].total
    sentence = ngettext("%(name)s needs %(n)s to win", "%(name)s needs %(n)s to win", needs)
    return sentence % {"name": ahead[0], "n": needs}
