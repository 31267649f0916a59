"""Writing a history that came from a file, and has been checked. Nothing is overwritten."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from scoring import models
from scoring.ledger import standings, tables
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


@dataclass(frozen=True)
class ImportedGame:
    portable_id: str
    label: str
    session: str
    settles_in: str | None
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
    different: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)

    def sentences(self) -> Iterator[str]:
        yield f"Imported {plural(self.added, 'game')}."
        if self.same:
            yield f"Skipped {plural(self.same, 'game')} that this table has already."
        for labels, why in (
            (self.different, "differs from the one here, which was kept"),
            (self.deleted, "was deleted here, and stays so. History can restore it"),
        ):
            yield from (f"{label} {why}." for label in labels[:GAMES_NAMED])
            if len(labels) > GAMES_NAMED:
                yield f"The same goes for {len(labels) - GAMES_NAMED:,} more."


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
        _store_games(table, new, _store_sessions(table, history, new))
        standings.refresh_careers(table)
        return report


def _compare(history: History, here: dict[str, models.Game]) -> Report:
    report = Report()
    known = [game for game in history.games if game.portable_id in here]
    for game, book in zip(known, books_of(here[game.portable_id] for game in known), strict=True):
        names = [name_key(sitter.name) for sitter in book.sitters.values()]
        log = [(row.at, row.entry) for row in book.log]
        if book.game.deleted and not game.deleted:
            report.deleted.append(game.label)
        elif (log, names, book.game.deleted) != (
            game.log,
            [*map(name_key, game.names)],
            game.deleted,
        ):
            report.different.append(game.label)
        else:
            report.same += 1
    return report


def _store_sessions(
    table: models.Table, history: History, games: list[ImportedGame]
) -> dict[str, models.Session]:
    sessions = {session.portable_id: session for session in table.sessions.all()}
    needed = {game.session for game in games} | {game.settles_in for game in games}
    for imported in history.sessions.values():
        if imported.portable_id not in needed:
            continue
        if session := sessions.get(imported.portable_id):
            session.played_at = max(session.played_at, imported.played_at)
            session.version = models.new_id()
            session.save()
        else:
            details = {name: value for name, value in vars(imported).items() if name != "payments"}
            session = sessions[imported.portable_id] = table.sessions.create(**details)
        _store_payments(session, imported.payments)
    return sessions


def _store_payments(session: models.Session, payments: list[ImportedPayment]) -> None:
    for paid in payments:
        if not session.payments.filter(token=paid.token).exists():
            players = tables.players_named(session.table, [paid.payer, paid.receiver])
            session.payments.create(
                token=paid.token,
                payer=players[paid.payer],
                receiver=players[paid.receiver],
                amount=paid.amount,
                taken_back=paid.taken_back,
                **paid.unit._asdict(),
            )


def _store_games(
    table: models.Table, games: list[ImportedGame], sessions: dict[str, models.Session]
) -> None:
    players = tables.players_named(table, (name for game in games for name in game.names))
    for game in games:
        row = models.Game(
            table=table,
            portable_id=game.portable_id,
            session=sessions[game.session],
            settles_in=sessions[game.settles_in] if game.settles_in else None,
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
