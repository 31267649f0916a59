"""A sitting is the part of a game that was played on one evening."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from scoring.models import Game, Session
from scoring.reading.book import Book, books_of
from scoring.rules import entries
from scoring.rules.refusals import faults_of
from scoring.rules.replay import advance
from scoring.rules.sheet import Amounts, Line, Round, Sheet, added

# These belong to the last evening on which the game was played, whenever they are entered.
_ON_THE_SHEET = (entries.Recorded, entries.Adjusted, entries.Ended)
# These put right what was played, so they reach back to its evening.
_CORRECTIONS = (entries.Corrected, entries.Struck, entries.StakesChanged)


@dataclass(frozen=True)
class Sitting:
    # The game as it stood at the end of the evening, with any later corrections of its rounds.
    book: Book
    # And as it stood at the end of the evening before, if it was begun on another.
    before: Sheet | None = None

    @property
    def lines(self) -> list[Line]:
        return list(self.book.sheet.lines)[len(self.before.lines) if self.before else 0 :]

    @property
    def rounds(self) -> list[Round]:
        return [line for line in self.lines if isinstance(line, Round) and not line.struck]

    @property
    def won(self) -> Amounts:
        """By seat, for everyone who has a score on this evening's lines."""
        won = added(self.book.sheet.totals, self.before.totals if self.before else {}, -1)
        scored = {seat for line in self.lines for seat in line.scores}
        return {seat: n for seat, n in won.items() if seat in scored or self.book.game.past}


def games_played_on(evening: Session) -> QuerySet[Game]:
    resumed = Game.earlier_sessions.through.objects.filter(session=evening).values("game")
    return Game.objects.filter(Q(session=evening) | Q(pk__in=resumed))


def evenings_of(game: Game) -> list[Session]:
    """Those on which it was played, in order."""
    played_on = {*game.earlier_sessions.all(), game.session}
    return sorted(played_on, key=lambda one: (one == game.session, one.started_at))


def sittings_of(evening: Session, games: Iterable[Game] | None = None) -> list[Sitting]:
    """In order of play, without any that have nothing on the sheet."""
    if games is None:
        games = games_played_on(evening).filter(deleted=False).select_related("table")
    sittings = (sitting_of(book, evening) for book in books_of(games))
    played = [sitting for sitting in sittings if sitting.lines or sitting.book.game.past]
    return sorted(played, key=lambda one: (_began(one), one.book.game.pk))


def sitting_of(book: Book, evening: Session) -> Sitting:
    game, evenings = book.game, [evening]
    if game.session_id != evening.pk or book.log[0].at < evening.started_at:
        evenings = evenings_of(game)
    place, following = evenings.index(evening), [*evenings[1:], None]
    before = _as_it_stood(book, evenings[place - 1], evening).sheet if place else None
    return Sitting(_as_it_stood(book, evening, following[place]), before)


def _as_it_stood(book: Book, evening: Session, following: Session | None) -> Book:
    steps, last = book.sheet.steps(), 0
    for place, step in enumerate(steps):
        at = book.log[step.entry_number - 1].at
        if following and at >= following.started_at and isinstance(step.entry, entries.Recorded):
            break
        is_in_time = at <= evening.open_until and not (following and at >= following.started_at)
        if is_in_time or isinstance(step.entry, _ON_THE_SHEET):
            last = place
    if last == len(steps) - 1:
        return book
    stood = book.as_of(steps[last].entry_number)
    for step in steps[last + 1 :]:
        entry, number = step.entry, len(stood.log) + 1
        if isinstance(entry, _CORRECTIONS) and not faults_of(
            stood.sheet, entry, number, book.names
        ):
            stood.sheets.append(advance(stood.sheet, entry, number))
            stood.log.append(book.log[step.entry_number - 1])
    return stood


def _began(sitting: Sitting) -> float:
    rounds = [line for line in sitting.lines if isinstance(line, Round)]
    return sitting.book.log[rounds[0].entry_number - 1 if rounds else 0].at.timestamp()
