"""Reading export.json: all of it is checked before any of it is stored."""

import json
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar

import msgspec

from scoring.exports import shape
from scoring.ledger.imports import History, ImportedGame, ImportedPayment, ImportedSession
from scoring.reading.debts import Unit
from scoring.rules import entries, limits
from scoring.rules.facts import as_asked
from scoring.rules.refusals import refusal
from scoring.rules.replay import advance
from scoring.rules.sheet import Sheet
from scoring.words.text import isolated, listed, name_key, tidy
from scoring.words.zones import known_zone

T = TypeVar("T")
CUT_OFF = "The file is cut off. Download it again."


class BadFile(Exception):
    """Its message is a sentence for the keeper."""


def read(content: bytes) -> History:
    document = _parse(content)
    file = _convert(document, shape.File, "The file")
    sessions = {session.id: _session(session) for session in file.sessions}
    games: dict[str, ImportedGame] = {}
    for place, raw in enumerate([document] if file.games is None else file.games, 1):
        game = _game(_convert(raw, shape.Game, f"Game {place}"), place)
        if game.portable_id in games:
            raise BadFile(f"{game.label} is in the file twice.")
        if game.session not in sessions:
            raise BadFile(f"{game.label} belongs to a session that the file does not have.")
        games[game.portable_id] = game
    name = _text(file.table.name, limits.NAME, "The table's name")
    return History(name, known_zone(file.table.time_zone), sessions, list(games.values()))


def _parse(content: bytes) -> dict[str, Any]:
    if not content.strip():
        raise BadFile("The file is empty.")
    if content.startswith(b"PK"):
        raise BadFile("This is a zip file. Unpack it, and import each part.")
    try:
        document = json.loads(content, parse_int=_whole_number)
    except RecursionError:
        raise BadFile("The file is nested too deeply to be an export.") from None
    except UnicodeDecodeError as error:
        if error.end == len(error.object):
            raise BadFile(CUT_OFF) from None
        raise BadFile("The file is not UTF-8 text. Import export.json as it was saved.") from None
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise BadFile("This is not JSON: an export.json begins with “{”.") from None
        if error.pos >= len(error.doc.rstrip()) or not error.doc.rstrip().endswith("}"):
            raise BadFile(CUT_OFF) from None
        where = f"line {error.lineno}, column {error.colno}"
        raise BadFile(f"The file is cut off or broken at {where}: {error.msg}.") from None
    number = document.get("format") if isinstance(document, dict) else None
    if number is None:
        raise BadFile("This is not a Commit Scorekeeper export: it has no format number.")
    if type(number) is not int or number < 1:
        raise BadFile(f"The file's format must be a whole number, not {json.dumps(number)[:40]}.")
    if number > shape.FORMAT:
        raise BadFile(
            f"The file is in format {number}, from a newer release. This one reads format "
            f"{shape.FORMAT}, so upgrade it first."
        )
    return dict(document)


def _whole_number(digits: str) -> int:
    if len(digits) > 19:
        raise BadFile(f"The file has a number of {len(digits):,} digits, which no game can have.")
    return int(digits)


def _convert(raw: object, to: type[T], where: str) -> T:
    try:
        return msgspec.convert(raw, to)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadFile(f"{where} is not as an export has it: {tidy(str(error))[:200]}.") from None


def _text(typed: str, most: int, what: str) -> str:
    if len(typed) > 10 * most or len(text := tidy(typed)) > most:
        raise BadFile(f"{what} is longer than {most} characters.")
    return text


def _name(typed: str, where: str) -> str:
    if not (name := _text(typed, limits.NAME, f"{where}: a player's name")):
        raise BadFile(f"{where}: a player has no name.")
    return name


def _moment(moment: datetime, where: str) -> datetime:
    if not 1970 < moment.year < 3000:
        raise BadFile(f"{where} is dated in the year {moment.year}.")
    return moment


def _session(session: shape.Session) -> ImportedSession:
    where = f"Session {session.id}"
    payments = [
        ImportedPayment(
            paid.id,
            _name(paid.payer, where),
            _name(paid.receiver, where),
            paid.amount,
            Unit(
                paid.in_money, _text(paid.sign, limits.CURRENCY_SIGN, f"{where}: a currency sign")
            ),
            paid.taken_back,
        )
        for paid in session.payments
    ]
    return ImportedSession(
        session.id,
        _moment(session.started_at, where),
        _moment(session.played_at, where),
        _text(session.title, limits.NAME, f"{where}: the title"),
        _text(session.note, limits.NOTE, f"{where}: the note"),
        payments,
        set(session.covers),
    )


def _game(game: shape.Game, place: int) -> ImportedGame:
    seats = [_name(name, f"Game {place}") for name in game.seats]
    names = dict(enumerate(map(isolated, seats), 1))
    label = f"Game {place} ({listed(names.values())})"
    if len({name_key(name) for name in seats}) < len(seats):
        raise BadFile(f"{label} has the same player in two seats.")
    log, sheet = [], None
    for number, raw in enumerate(game.log, 1):
        where = f"{label}, {_place_of(raw, sheet, number)}"
        heading = _convert(raw, shape.Heading, where)
        if heading.kind not in entries.KINDS:
            raise BadFile(f"{where} is of an unknown kind, {json.dumps(heading.kind[:40])}.")
        entry = _as_a_form_would(_convert(raw, entries.KINDS[heading.kind], where), sheet)
        if message := refusal(sheet, entry, number, names):
            raise BadFile(f"{where}: {message}")
        sheet = advance(sheet, entry, number)
        log.append((_moment(heading.at, where), entry))
    return ImportedGame(game.id, label, game.session, game.deleted, seats, log)


def _place_of(raw: dict[str, Any], sheet: Sheet | None, number: int) -> str:
    if sheet and raw.get("kind") == "recorded":
        return f"round {sheet.rounds_dealt + 1}"
    if raw.get("kind") == "corrected" and isinstance(raw.get("number"), int):
        return f"the correction of round {raw['number']}"
    return f"entry {number}"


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
