"""Writing export.json for a game, and for a whole table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Any, cast

import msgspec
from django.db.models import Exists, OuterRef

from scoring import models
from scoring.exports import shape
from scoring.moved import moved_to
from scoring.reading.book import Book, books_of
from scoring.reading.evening_records import record_of
from scoring.reading.tab import game_payments
from scoring.rules import limits
from scoring.rules.ranking import Decider
from scoring.rules.result import result_of


@dataclass
class _Part:
    """The sessions of one file, and where its games lie among those that were written out."""

    start: int
    length: int = 0
    size: int = 0
    sessions: dict[int, shape.Session] = field(default_factory=dict)


def game_file(book: Book) -> bytes:
    game = book.game
    earlier = list(game.earlier_sessions.order_by("started_at"))
    sessions = {one.pk: _session(one, [], []) for one in (*earlier, game.session)}
    if settled := game.settles_in:
        covers = models.Game.objects.filter(settles_in=settled).order_by("played_at", "pk")
        payments = settled.payments.select_related("payer", "receiver")
        sessions[settled.pk] = _session(settled, payments, covers)
    content = _game(book, game.session.portable_id, [one.portable_id for one in earlier]) | {
        "sessions": list(sessions.values())
    }
    return msgspec.json.encode(_heading(game.table, game) | content)


@contextmanager
def table_parts(table: models.Table) -> Iterator[tuple[int, Iterator[bytes]]]:
    """How many files it takes for each to be within the upload limit, and the files in turn."""
    # Each file says how many there are, so the games wait on disk until that is known.
    with TemporaryFile() as games:
        parts = _write_games(table, games)

        def files() -> Iterator[bytes]:
            for number, part in enumerate(parts, 1):
                games.seek(part.start)
                held = [msgspec.Raw(games.read(part.length))] if part.length else []
                yield _table_file(table, list(part.sessions.values()), held, number, len(parts))

        yield len(parts), files()


def _write_games(table: models.Table, to: IO[bytes]) -> list[_Part]:
    games = list(table.games.order_by("played_at", "pk"))
    rows = table.sessions.prefetch_related("payments__payer", "payments__receiver")
    covered = defaultdict(list)
    for row in games:
        covered[row.settles_in_id].append(row)
    sessions = {row.pk: _session(row, row.payments.all(), covered[row.pk]) for row in rows}
    names = dict(table.players.values_list("pk", "name"))
    for evening in rows:
        if evening.record is not None:
            sessions[evening.pk].record = record_of(evening).calling(names.__getitem__)
    earlier: dict[int, list[int]] = defaultdict(list)
    resumed = models.Game.earlier_sessions.through.objects.filter(game__table=table)
    for game_id, pk in resumed.order_by("session__started_at").values_list("game", "session"):
        earlier[game_id].append(pk)
    room = limits.UPLOAD_BYTES - len(_table_file(table, [], [], 9999, 9999))
    sizes = {pk: len(msgspec.json.encode(session)) + 1 for pk, session in sessions.items()}
    parts = [_Part(start=0)]

    def put(game: bytes, *needs: int) -> None:
        def size_in(part: _Part) -> int:
            return len(game) + 1 + sum(sizes[pk] for pk in set(needs) - part.sessions.keys())

        if parts[-1].size and parts[-1].size + size_in(parts[-1]) > room:
            parts.append(_Part(start=to.tell()))
        part = parts[-1]
        part.size += size_in(part)
        part.length += to.write(b"," + game if part.length and game else game)
        part.sessions.update((pk, sessions[pk]) for pk in needs)

    for book in books_of(games):
        played_in, settles_in = book.game.session_id, book.game.settles_in_id
        before = earlier[book.game.pk]
        game = _game(book, sessions[played_in].id, [sessions[pk].id for pk in before])
        put(msgspec.json.encode(game), *before, played_in, settles_in or played_in)
    # An evening with no games may still have payments.
    written = {pk for part in parts for pk in part.sessions}
    for pk, session in sessions.items():
        if session.payments and pk not in written:
            put(b"", pk)
    return parts


def _table_file(
    table: models.Table,
    sessions: list[shape.Session],
    games: list[msgspec.Raw],
    part: int,
    parts: int,
) -> bytes:
    content = {"part": part, "parts": parts, "sessions": sessions, "games": games}
    return msgspec.json.encode(_heading(table) | content)


def _heading(table: models.Table, game: models.Game | None = None) -> dict[str, Any]:
    treasurer = table.treasurer.name if table.treasurer else None
    seats = game.seats.all() if game else models.Seat.objects.filter(player=OuterRef("pk"))
    seated = (
        table.players.filter(pk__in=seats.values("player"))
        if game
        else table.players.filter(Exists(seats))
    )
    players = [
        shape.Player(one.name, *one.look, one.retired) for one in seated.order_by("name_key")
    ]
    decider = cast(Decider, table.season_decider)
    season = shape.SeasonRules(table.season_month, decider, table.season_least_games)
    return {
        "format": shape.FORMAT,
        "table": shape.Table(table.name, table.time_zone, treasurer, players, season),
    }


def _session(
    session: models.Session,
    payments: Iterable[models.SessionPayment],
    covers: Iterable[models.Game],
) -> shape.Session:
    paid = [
        shape.Payment(
            p.token,
            p.payer.name,
            p.receiver.name,
            p.amount,
            p.in_money,
            p.sign,
            p.taken_back,
            p.at,
            p.batch or None,
            cast(Any, p.kind),
            p.on_the_night,
        )
        for p in sorted(payments, key=lambda payment: payment.pk)
    ]
    return shape.Session(
        session.portable_id,
        session.started_at,
        session.played_at,
        session.title,
        session.note,
        paid,
        [game.portable_id for game in covers],
        session.closed_at,
    )


def _game(book: Book, session: str, earlier_sessions: list[str]) -> dict[str, Any]:
    sheet, result = book.sheet, result_of(book.sheet)
    names = {seat: sitter.name for seat, sitter in book.sitters.items()}
    return {
        "id": book.game.portable_id,
        "session": session,
        "earlier_sessions": earlier_sessions,
        "deleted": book.game.deleted,
        "deleted_from_tab": book.game.deleted_from_tab,
        "past": book.game.past,
        "finished": result is not None,
        "rules": sheet.rules,
        "players": [{"name": names[seat], "total": total} for seat, total in sheet.totals.items()],
        "rounds": [
            {
                "number": played.number,
                "struck": played.struck,
                "scores": {names[s]: 0 if played.struck else n for s, n in played.scores.items()},
            }
            for played in sheet.rounds
        ],
        "winners": [names[seat] for seat in result.winners] if result else [],
        "payments": [
            {"from": names[due.payer], "to": names[due.receiver], "chips": due.amount}
            for due in game_payments(book)
        ],
        "seats": list(names.values()),
        "log": [
            {
                "kind": row.entry.kind,
                "at": row.at,
                **msgspec.to_builtins(row.entry),
            }
            for row in book.log
        ],
    }


if TYPE_CHECKING:
    from scoring.released.exports import table_files  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.exports", "table_files")
