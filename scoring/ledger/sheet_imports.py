"""Storing a spreadsheet's games as one import, and undoing one.

A large one is written in turns, so that other tables' saves wait only a moment.
"""

import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from itertools import islice
from typing import TypeVar

import msgspec
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from scoring.ledger import drafts, evening_records, past, standings, tables
from scoring.models import Game, Import, ImportedRow, Player, Seat, SessionPayment, Table, new_id
from scoring.reading.book import book_of
from scoring.reading.past import past_game_in
from scoring.rules.past import PastGame
from scoring.rules.ruleset import Currency
from scoring.rules.stakes import Stakes

GAMES_A_TURN, PLAYERS_A_TURN = 500, 20
# SQLite looks at its lock ten times a second while it waits.
PAUSE_SECONDS = 0.11

T = TypeVar("T")


class Before(msgspec.Struct):
    """A game before an import corrected it. Its players go by number, since names can change."""

    day: date
    currency: Currency
    totals: list[tuple[int, str, int]]
    stakes: Stakes
    # The game's latest entry before and after the correction, by which any other one shows.
    was: str
    became: str


def store(
    table: Table,
    added: Mapping[str, PastGame],
    changed: Mapping[str, tuple[int, PastGame]],
    name: str,
    token: str,
) -> Import:
    """Both are by the id of the row. `changed` also has the primary key of the game."""
    with tables.locked(table):
        if again := table.imports.filter(token=token).first():
            return again
        known = set(table.players.values_list("pk", flat=True))
        games = [*added.values(), *(game for _, game in changed.values())]
        names = dict.fromkeys(name for game in games for name in game.totals)
        players = tables.players_named(table, names, apart=True)
        touched = {player.pk for player in players.values()}
        source = table.imports.create(
            token=token, name=name, at=timezone.now(), players=sorted(touched - known)
        )
    try:
        for some in _in_turns(added.items(), GAMES_A_TURN):
            _add(source, dict(some), players)
        standings.expect_many_games()
        for others in _in_turns(changed.items(), GAMES_A_TURN // 10):
            touched |= _change(source, dict(others))
        _refresh_careers(table, touched)
    except tables.Refused:
        undo(source)
        raise
    Import.objects.filter(pk=source.pk).update(is_whole=True)
    source.refresh_from_db()
    return source


def undo(source: Import) -> None:
    """Its games go, its corrections are taken back, and so do players who came only with it."""
    table = source.table
    touched = set(
        Seat.objects.filter(game__in=source.rows.values("game")).values_list("player", flat=True)
    )
    for some in _in_turns(list(source.rows.order_by("-pk")), GAMES_A_TURN):
        with tables.locked(table):
            for row in (row for row in some if row.before):
                touched |= _take_back(row)
            Game.objects.filter(pk__in=[row.game_id for row in some if not row.before]).delete()
            ImportedRow.objects.filter(pk__in=[row.pk for row in some]).delete()
    with tables.locked(table):
        Import.objects.filter(pk=source.pk).update(undone=True)
        table.sessions.filter(past=True, games=None).delete()
        _remove_players_who_came_with_undone_imports(table)
    _refresh_careers(table, touched)


def _in_turns(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while some := list(islice(remaining, size)):
        yield some
        if len(some) == size:
            time.sleep(PAUSE_SECONDS)


def _add(source: Import, games: dict[str, PastGame], players: dict[str, Player]) -> None:
    table = source.table
    ready = {
        row: past.draft_of(game, past.moment_of(game.day, table)).ready()
        for row, game in games.items()
    }
    with tables.locked(table):
        # The same sheet may have been imported from another tab since its preview was read.
        taken = set(table.games.filter(portable_id__in=games).values_list("portable_id", flat=True))
        corrected = ImportedRow.objects.filter(game__table=table, game__portable_id__in=taken)
        reused = set(
            corrected.exclude(before__isnull=True).values_list("game__portable_id", flat=True)
        )
        new = {row: game for row, game in games.items() if row not in taken - reused}
        sessions = past.sessions_with_room(table, [game.day for game in new.values()])
        rows = {
            row: Game(
                table=table,
                session=sessions[game.day],
                portable_id=new_id() if row in taken else row,
                past=True,
                **ready[row].columns,
            )
            for row, game in new.items()
        }
        drafts.store(
            [(rows[row], ready[row], list(game.totals)) for row, game in new.items()], players
        )
        ImportedRow.objects.bulk_create(
            ImportedRow(source=source, game=game, row=row) for row, game in rows.items()
        )
        Import.objects.filter(pk=source.pk).update(added=F("added") + len(rows))


def _change(source: Import, games: dict[str, tuple[int, PastGame]]) -> set[int]:
    touched: set[int] = set()
    with tables.locked(source.table):
        for row, (pk, corrected) in games.items():
            game = source.table.games.filter(pk=pk, past=True, deleted=False).first()
            if game is None:
                continue
            book = book_of(game)
            old, was = past_game_in(book), _latest_entry(game)
            totals = [(*book.sitters[seat], total) for seat, total in book.sheet.totals.items()]
            touched |= past.rewrite(game, corrected)
            before = Before(old.day, old.currency, totals, old.stakes, was, _latest_entry(game))
            source.rows.create(game=game, row=row, before=msgspec.to_builtins(before))
            Import.objects.filter(pk=source.pk).update(changed=F("changed") + 1)
    return touched


def _take_back(row: ImportedRow) -> set[int]:
    """Unless the game has been corrected again since."""
    before = msgspec.convert(row.before, Before)
    game = Game.objects.filter(pk=row.game_id).first()
    if game is None:
        return set()
    corrections = ImportedRow.objects.filter(game=game, before__isnull=False)
    if _latest_entry(game) != before.became:
        # If a later import made the next correction, undoing that one takes back both.
        for later in corrections.filter(before__was=before.became):
            became = msgspec.convert(later.before, Before).became
            later.before = msgspec.to_builtins(msgspec.structs.replace(before, became=became))
            later.save()
        return set()
    players = game.table.players
    names = dict(players.filter(pk__in=[pk for pk, *_ in before.totals]).values_list("pk", "name"))
    merged = dict(
        players.filter(former_names__isnull=False).values_list("former_names__name", "name")
    )
    totals = {names.get(pk) or merged.get(name, name): total for pk, name, total in before.totals}
    if len(totals) < len(before.totals):
        return set()
    touched = past.rewrite(game, PastGame(before.day, before.currency, totals, before.stakes))
    # An earlier import's correction is now the latest, and can be taken back in its turn.
    earlier = corrections.filter(before__became=before.was).last()
    if earlier and earlier.before:
        earlier.before["became"] = _latest_entry(game)
        earlier.save()
    return touched


def _latest_entry(game: Game) -> str:
    return game.entries.latest("number").public_id


def _remove_players_who_came_with_undone_imports(table: Table) -> None:
    """One who has played since, or whom an evening or a payment names, stays."""
    came = [
        pk
        for made in table.imports.filter(undone=True).values_list("players", flat=True)
        for pk in made
    ]
    paid = SessionPayment.objects.filter(payer=OuterRef("pk")) | SessionPayment.objects.filter(
        receiver=OuterRef("pk")
    )
    unused = table.players.filter(~Exists(paid), pk__in=came, seats=None).exclude(
        pk=table.treasurer_id or 0
    )
    if gone := set(unused.values_list("pk", flat=True)):
        gone -= evening_records.players_named_in(table)
        table.players.filter(pk__in=gone).delete()


def _refresh_careers(table: Table, players: Collection[int]) -> None:
    for some in _in_turns(sorted(players), PLAYERS_A_TURN):
        with tables.locked(table):
            standings.refresh_careers_of(some)
