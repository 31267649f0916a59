"""Writing a history that came from a file, and has been checked. Nothing is overwritten."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from scoring import models
from scoring.ledger import payments, standings, tables
from scoring.ledger.games import entry_row
from scoring.reading.book import Book, Logged, Sitter, books_of
from scoring.reading.debts import Unit
from scoring.rules import entries
from scoring.rules.faults import plural
from scoring.rules.replay import replay
from scoring.words.text import name_key

# The report travels in a cookie, which has room for only so many.
GAMES_NAMED = 8


@dataclass(frozen=True)
class ImportedPayment:
    token: str
    payer: str
    receiver: str
    amount: int
    unit: Unit
    taken_back: bool


@dataclass(frozen=True)
class ImportedSession:
    portable_id: str
    started_at: datetime
    played_at: datetime
    title: str
    note: str
    payments: list[ImportedPayment]
    covers: set[str]  # the games that the payments are for


@dataclass(frozen=True)
class ImportedGame:
    portable_id: str
    label: str
    session: str
    deleted: bool
    names: list[str]
    log: list[tuple[datetime, entries.Entry]]


@dataclass(frozen=True)
class History:
    table_name: str
    time_zone: str
    sessions: dict[str, ImportedSession]
    games: list[ImportedGame]


@dataclass
class Report:
    added: int = 0
    same: int = 0
    different: list[ImportedGame] = field(default_factory=list)
    deleted: list[ImportedGame] = field(default_factory=list)
    # These three count sessions, by what became of their payments.
    settled: int = 0
    awaiting_games: int = 0
    settled_otherwise: int = 0

    def sentences(self) -> Iterator[str]:
        yield f"Imported {plural(self.added, 'game')}."
        if self.same:
            yield f"Skipped {plural(self.same, 'game')} that this table has already."
        for games, why in (
            (self.different, "differs from the one here, which was kept"),
            (self.deleted, "was deleted here, and stays so. History can restore it"),
        ):
            yield from (f"{game.label} {why}." for game in games[:GAMES_NAMED])
            if len(games) > GAMES_NAMED:
                yield f"The same goes for {len(games) - GAMES_NAMED:,} more."
        for count, what in (
            (self.settled, "were imported"),
            (self.awaiting_games, "also cover games that are not here, and will come with them"),
            (self.settled_otherwise, "were left out: the games or payments here differ"),
        ):
            if count:
                yield f"The payments of {plural(count, 'session')} {what}."


def store(table: models.Table, history: History) -> Report:
    with tables.locked(table):
        if not table.games.exists():
            tables.describe(
                table, name=history.table_name or table.name, time_zone=history.time_zone
            )
        here = {game.portable_id: game for game in table.games.all()}
        new = [game for game in history.games if game.portable_id not in here]
        report = _compare(history, here)
        report.added = len(new)
        played_in = {game.session for game in new}
        sessions = {
            portable_id: _store_session(table, session)
            for portable_id, session in history.sessions.items()
            if portable_id in played_in
        }
        _store_games(table, new, sessions)
        _settle(table, history, report)
        standings.refresh_careers(table)
        return report


def _compare(history: History, here: dict[str, models.Game]) -> Report:
    report = Report()
    known = [game for game in history.games if game.portable_id in here]
    for game, book in zip(known, books_of(here[game.portable_id] for game in known), strict=True):
        names = [name_key(sitter.name) for sitter in book.sitters.values()]
        log = [(row.at, row.entry) for row in book.log]
        if book.game.deleted and not game.deleted:
            report.deleted.append(game)
        elif (log, names, book.game.deleted) != (
            game.log,
            [*map(name_key, game.names)],
            game.deleted,
        ):
            report.different.append(game)
        else:
            report.same += 1
    return report


def _store_session(table: models.Table, imported: ImportedSession) -> models.Session:
    details = ("started_at", "played_at", "title", "note")
    session, is_new = table.sessions.get_or_create(
        portable_id=imported.portable_id,
        defaults={name: getattr(imported, name) for name in details},
    )
    if not is_new:
        session.played_at = max(session.played_at, imported.played_at)
        session.version = models.new_id()
        session.save()
    return session


def _settle(table: models.Table, history: History, report: Report) -> None:
    """A session's payments add up only against all the games that they were made for."""
    games = {game.portable_id: game for game in table.games.select_related("settles_in")}
    unlike = {game.portable_id for game in report.different}
    for imported in (session for session in history.sessions.values() if session.payments):
        rows = models.SessionPayment.objects.filter(
            session__table=table, session__portable_id=imported.portable_id
        )
        ours = set(rows.values_list("token", "taken_back"))
        theirs = {(paid.token, paid.taken_back) for paid in imported.payments}
        if theirs <= ours:
            continue
        covered = [games[game] for game in imported.covers if game in games]
        settled_in = {game.settles_in.portable_id for game in covered if game.settles_in}
        if len(covered) < len(imported.covers):
            report.awaiting_games += 1
        elif ours - theirs or unlike & imported.covers or settled_in - {imported.portable_id}:
            report.settled_otherwise += 1
        else:
            session = _store_session(table, imported)
            for paid in imported.payments:
                _store_payment(session, paid)
            payments.cover(covered, session)
            report.settled += 1


def _store_payment(session: models.Session, paid: ImportedPayment) -> None:
    players = tables.players_named(session.table, [paid.payer, paid.receiver])
    details = {
        "payer": players[paid.payer],
        "receiver": players[paid.receiver],
        "amount": paid.amount,
        "taken_back": paid.taken_back,
    }
    session.payments.get_or_create(token=paid.token, defaults=details | paid.unit._asdict())


def _store_games(
    table: models.Table, games: list[ImportedGame], sessions: dict[str, models.Session]
) -> None:
    players = tables.players_named(table, (name for game in games for name in game.names))
    for game in games:
        row = models.Game(
            table=table,
            portable_id=game.portable_id,
            session=sessions[game.session],
            deleted=game.deleted,
        )
        sitters = {n: Sitter(players[name].pk, name) for n, name in enumerate(game.names, 1)}
        log = [Logged(models.new_id(), at, entry, models.new_id()) for at, entry in game.log]
        book = Book(row, sitters, log, replay(entry for _, entry in game.log))
        for name, value in standings.game_columns(book).items():
            setattr(row, name, value)
        row.save(force_insert=True)
        models.Entry.objects.bulk_create(
            entry_row(row, n, logged) for n, logged in enumerate(log, 1)
        )
        standings.store_seats(standings.seat_rows(book))
