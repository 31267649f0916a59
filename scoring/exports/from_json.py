"""Reading export.json: all of it is checked and replayed before any of it is stored."""

from dataclasses import replace
from datetime import MAXYEAR, MINYEAR, datetime
from typing import TYPE_CHECKING

import msgspec

from scoring.exports import shape
from scoring.exports.parsing import BadFile, T, bad, document_in, misshapen, part
from scoring.ledger import imports
from scoring.ledger.drafts import Draft
from scoring.ledger.imports import History, ImportedGame, ImportedPayment, ImportedSession
from scoring.ledger.tables import Refused
from scoring.moved import moved_to
from scoring.reading import stored
from scoring.reading.units import Unit
from scoring.rules import entries, limits
from scoring.rules.facts import as_asked
from scoring.rules.past import has_only_totals
from scoring.rules.sheet import Sheet
from scoring.words import files
from scoring.words.amounts import grouped
from scoring.words.badges import Look
from scoring.words.text import isolated, listed, name_key, tidy
from scoring.words.zones import known_zone

__all__ = ["BadFile", "T", "read"]


def read(content: bytes) -> History:
    document = document_in(content)
    file = part(document, shape.File, files.place("file"))
    if file.games is None:
        file.games = [part(document, shape.Game, files.place("game", number=1))]
    if max(len(file.games), len(file.sessions)) > limits.GAMES_IN_A_FILE:
        raise bad("too_many_games", most=grouped(limits.GAMES_IN_A_FILE))
    sessions = {session.id: _session(session) for session in file.sessions}
    games: dict[str, ImportedGame] = {}
    earlier: dict[str, list[str]] = {}
    for number, written in enumerate(file.games, 1):
        game = _game(written, number)
        if game.portable_id in games:
            raise bad("game_twice", place=game.label)
        if not {game.session, *written.earlier_sessions} <= sessions.keys():
            raise bad("no_session", place=game.label)
        games[game.portable_id] = game
        if written.earlier_sessions:
            earlier[game.portable_id] = written.earlier_sessions
    played_in = {game.session for game in games.values() if not game.past}
    only_past = {game.session for game in games.values()} - played_in
    sessions |= {session: replace(sessions[session], past=True) for session in only_past}
    name = _text(file.table.name, limits.NAME, "long_table_name")
    looks = {one.name: Look(one.colour, tidy(one.badge)) for one in file.table.players}
    zone, treasurer = known_zone(file.table.time_zone), file.table.treasurer
    retired = {one.name for one in file.table.players if one.retired}
    season = msgspec.structs.asdict(file.table.season) if file.table.season else {}
    history = History(
        name, zone, sessions, list(games.values()), earlier, treasurer, looks, retired, season
    )
    try:
        imports.check_size(history)
    except Refused as refused:
        raise BadFile(str(refused)) from None
    return history


def _text(typed: str, most: int, fault: str, place: str = "") -> str:
    if len(typed) > 10 * most or len(text := tidy(typed)) > most:
        raise bad(fault, place=place, most=most)
    return text


def _name(typed: str, place: str) -> str:
    name = _text(typed, limits.NAME, "long_name", place)
    if not name:
        raise bad("no_name", place=place)
    return name


def _is_a_date_everywhere(moment: datetime) -> bool:
    """Whatever a clock said will do, but for the two years that some time zone would overflow."""
    return MINYEAR < moment.year < MAXYEAR


def _session(session: shape.Session) -> ImportedSession:
    place = files.place("session", id=session.id)
    paid_at = (paid.at for paid in session.payments if paid.at)
    for moment in (
        session.started_at,
        session.played_at,
        session.closed_at or session.played_at,
        *paid_at,
    ):
        if not _is_a_date_everywhere(moment):
            raise bad("bad_year", place=place, year=moment.year)
    payments = [
        ImportedPayment(
            paid.id,
            _name(paid.payer, place),
            _name(paid.receiver, place),
            paid.amount,
            Unit(paid.in_money, _text(paid.sign, limits.CURRENCY_SIGN, "long_sign", place)),
            paid.taken_back,
            paid.at,
            paid.batch or "",
            paid.kind,
            paid.on_the_night,
        )
        for paid in session.payments
    ]
    return ImportedSession(
        session.id,
        session.started_at,
        session.played_at,
        _text(session.title, limits.NAME, "long_title", place),
        _text(session.note, limits.NOTE, "long_note", place),
        payments,
        set(session.covers),
        closed_at=session.closed_at,
        record=session.record,
    )


def _game(game: shape.Game, number: int) -> ImportedGame:
    place = files.place("game", number=number)
    if len(game.seats) > limits.BODY_BYTES:
        raise bad("too_large", place=place)
    seats = [_name(name, place) for name in part(game.seats, shape.Seats, place)]
    label = files.place("seated_game", number=number, players=listed(map(isolated, seats)))
    if len({name_key(name) for name in seats}) < len(seats):
        raise bad("seated_twice", place=label)
    # Headings first: they refuse a log of anything but entries at its first item.
    headings = part(game.log, shape.Headings, label)
    draft = Draft(seats, game.past)
    for heading, body in zip(headings, part(game.log, list[msgspec.Raw], label), strict=True):
        _add(draft, heading, body, label)
    if game.past and not (draft.sheet and has_only_totals(draft.sheet)):
        raise bad("past_with_rounds", place=label)
    return ImportedGame.of(draft, game.id, label, game.session, game.deleted, game.deleted_from_tab)


def _add(draft: Draft, heading: shape.Heading, body: msgspec.Raw, label: str) -> None:
    def place() -> str:
        if draft.sheet and heading.kind == entries.Recorded.kind:
            return files.place("round", game=label, number=draft.sheet.rounds_dealt + 1)
        if heading.kind == entries.Corrected.kind and heading.number is not None:
            return files.place("correction", game=label, number=heading.number)
        return files.place("entry", game=label, number=len(draft.book.log) + 1)

    if len(body) > limits.BODY_BYTES:
        raise bad("too_large", place=place())
    if not _is_a_date_everywhere(heading.at):
        raise bad("bad_year", place=place(), year=heading.at.year)
    try:
        entry = stored.decoded(heading.kind, body, beside=("kind", "at"))
        draft.add(heading.at, _as_a_form_would(entry, draft.sheet))
    except stored.FromNewerRelease as newer:
        fault = "unknown_field" if heading.kind in entries.KINDS else "unknown_kind"
        raise bad(fault, place=place(), unknown=tidy(newer.unknown)) from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise misshapen(error, place()) from None
    except Refused as refused:
        raise bad("refused", place=place(), fault=refused) from None


def _as_a_form_would(entry: entries.Entry, sheet: Sheet | None) -> entries.Entry:
    """Text tidied, and facts that the rules do not ask for left out."""
    match entry:
        case entries.Recorded() if sheet:
            return replace(entry, facts=as_asked(entry.facts, sheet.rules))
        case entries.Corrected() if sheet and (old := sheet.round(entry.number)):
            return replace(entry, facts=as_asked(entry.facts, old.deal.rules))
        case entries.Adjusted():
            return replace(entry, note=tidy(entry.note))
        case entries.Opened() | entries.StakesChanged():
            return replace(entry, stakes=replace(entry.stakes, sign=tidy(entry.stakes.sign)))
    return entry


if TYPE_CHECKING:
    from scoring.released.exports import CUT_OFF  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.exports", "CUT_OFF")
