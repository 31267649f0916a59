"""Writing a history that came from a file: whole or not at all. Nothing is overwritten."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, Q

from scoring import models
from scoring.ledger import (
    copies,
    drafts,
    evening_records,
    payments,
    standings,
    tab,
    tables,
    upgrading,
    versions,
)
from scoring.reading.evening_records import Record
from scoring.reading.units import Unit
from scoring.rules import entries, limits
from scoring.rules.faults import Fault
from scoring.words.badges import Look
from scoring.words.files import reported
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
    at: datetime | None = None
    batch: str = ""
    kind: str = "payment"
    on_the_night: bool | None = None


@dataclass(frozen=True)
class ImportedSession:
    portable_id: str
    started_at: datetime
    played_at: datetime
    title: str
    note: str
    payments: list[ImportedPayment]
    covers: set[str]  # the games that the payments are for
    past: bool = False
    closed_at: datetime | None = None
    record: Record[str] | None = None


@dataclass(frozen=True)
class ImportedGame:
    portable_id: str
    label: str
    session: str
    deleted: bool
    names: list[str]
    log: list[tuple[datetime, entries.Entry]]
    deleted_from_tab: bool = False
    past: bool = False
    _ready: drafts.Ready | None = field(default=None, init=False, compare=False, repr=False)

    @classmethod
    def of(
        cls,
        draft: drafts.Draft,
        portable_id: str,
        label: str,
        session: str,
        deleted: bool = False,
        deleted_from_tab: bool = False,
    ) -> "ImportedGame":
        """A game whose entries have passed the door already, and need not pass it again."""
        names = [sitter.name for sitter in draft.book.sitters.values()]
        log = [(row.at, row.entry) for row in draft.book.log]
        flags = deleted and deleted_from_tab, draft.book.game.past
        game = cls(portable_id, label, session, deleted, names, log, *flags)
        object.__setattr__(game, "_ready", draft.ready())
        return game

    def ready(self) -> drafts.Ready:
        """Raises `tables.Refused` if an entry has faults."""
        if self._ready:
            return self._ready
        draft = drafts.Draft(self.names, self.past)
        for at, entry in self.log:
            draft.add(at, entry)
        return draft.ready()


@dataclass(frozen=True)
class History:
    table_name: str
    time_zone: str
    sessions: dict[str, ImportedSession]
    games: list[ImportedGame]
    # By game, the sessions before its own in which it was played.
    earlier_sessions: dict[str, list[str]] = field(default_factory=dict)
    treasurer: str | None = None
    looks: dict[str, Look] = field(default_factory=dict)
    retired: set[str] = field(default_factory=set)
    # The table's fields that begin with "season_", by the rest of their names.
    season: dict[str, str | int] = field(default_factory=dict)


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
    played_on: list[ImportedGame] = field(default_factory=list)
    rows_left_out: int = 0
    compared: copies.Comparison = field(default_factory=copies.Comparison, repr=False)

    def sentences(self) -> Iterator[str]:
        if self.added or not self.played_on:
            yield reported("added", self.added)
        if self.same:
            yield reported("same", self.same)
        for code in ("played_on", "different", "deleted"):
            games = getattr(self, code)
            yield from (reported(code, game=self._label(game)) for game in games[:GAMES_NAMED])
            if len(games) > GAMES_NAMED:
                yield reported("more", len(games) - GAMES_NAMED)
        for code in ("settled", "awaiting_games", "settled_otherwise", "rows_left_out"):
            if count := getattr(self, code):
                yield reported(code, count)

    def _label(self, game: ImportedGame) -> str:
        ours = self.compared.ours.get(game.portable_id)
        return ours.label if ours else game.label


def check_size(history: History) -> None:
    """Refuses what no table could take, before one is made for it."""
    paid = [payment for session in history.sessions.values() for payment in session.payments]
    names = {name for game in history.games for name in game.names}
    names |= {name for payment in paid for name in (payment.payer, payment.receiver)}
    tables.check_room(len(set(map(name_key, names))))
    _check_sessions(history.games, {})


def store(table: models.Table, history: History) -> Report:
    """Raises `tables.Refused` for an entry with faults, or for more than the table can hold."""
    # Judging, replaying and comparing take most of the time, and need no lock.
    here = {game.portable_id: game for game in table.games.all()}
    report = _compare(history, here)
    new = [(game, game.ready()) for game in history.games if game.portable_id not in here]
    longer = [(game, game.ready()) for game in report.played_on]
    rows = {
        game.portable_id: models.Game(
            table=table,
            portable_id=game.portable_id,
            deleted=game.deleted,
            deleted_from_tab=game.deleted_from_tab,
            past=game.past,
            **ready.columns,
        )
        for game, ready in new
    }
    with tables.locked(table):
        present = set(table.games.values_list("portable_id", flat=True))
        if not present:
            season = {f"season_{name}": value for name, value in history.season.items()}
            name = history.table_name or table.name
            tables.describe(table, name=name, time_zone=history.time_zone, **season)
        # A second sending of the file may have stored some of them meanwhile.
        new = [(game, ready) for game, ready in new if game.portable_id not in present]
        report.added = len(new)
        report.same += len(rows) - len(new)
        games = [game for game, _ in new]
        sessions = _store_sessions(table, history, games)
        for game in games:
            rows[game.portable_id].session_id = sessions[game.session].pk
        names_here = report.compared.names_here
        seated = [(rows[game.portable_id], ready, names_here(game.names)) for game, ready in new]
        known = dict(table.players.values_list("pk", "badge"))
        players = tables.players_named(
            table, (n for *_, names in seated for n in names), apart=True
        )
        newcomers = {name: one for name, one in players.items() if one.pk not in known}
        _give_looks(newcomers, history, known.values())
        retired = [newcomers[name].pk for name in history.retired & newcomers.keys()]
        table.players.filter(pk__in=retired).update(retired=True)
        drafts.store(seated, players)
        standings.expect_many_games()
        players |= _bring_up_to_date(table, history, longer, report)
        _settle(table, history, report)
        _keep_records(table, history, report.compared.renamed, is_new=not present)
        # A spreadsheet's games are neither resumed nor on the tab.
        if not all(session.past for session in history.sessions.values()):
            tab.refresh(table)
            upgrading.bring_up_to_date(table)
        standings.refresh_careers(table, {player.pk for player in players.values()})
    return report


def _compare(history: History, here: dict[str, models.Game]) -> Report:
    report = Report(compared=copies.compare(history.games, here))
    for game in history.games:
        ours = report.compared.ours.get(game.portable_id)
        if ours and ours.verdict == "same":
            report.same += 1
        elif ours:
            getattr(report, ours.verdict).append(game)
    return report


def _bring_up_to_date(
    table: models.Table,
    history: History,
    longer: list[tuple[ImportedGame, drafts.Ready]],
    report: Report,
) -> dict[str, models.Player]:
    """Add the entries that later copies of games have. Gives those games' players."""
    players: dict[str, models.Player] = {}
    report.played_on = []
    sessions = _sessions_of(table, history, [game for game, _ in longer])
    for game, ready in longer:
        ours = report.compared.ours[game.portable_id]
        names = ours.names + report.compared.names_here(game.names)[len(ours.names) :]
        unchanged = table.games.filter(pk=ours.game.pk, version=ours.game.version)
        if not (copies.are_apart(names) and unchanged.exists()):
            report.different.append(game)
            continue
        players |= tables.players_named(table, names, apart=True)
        versions.change_games(unchanged, session=sessions[game.session], **ready.columns)
        drafts.store_rows([(ours.game, ready, names)], players, entries_stored=ours.entries)
        report.played_on.append(game)
    return players


def _give_looks(new: dict[str, models.Player], history: History, badges: Iterable[str]) -> None:
    """New players look as they did, unless two here would then have the same badge."""
    looks = {name: history.looks.get(name, player.look) for name, player in new.items()}
    letters = [badge.casefold() for badge in (*badges, *(look.badge for look in looks.values()))]
    if all(letters) and len(set(letters)) == len(letters):
        for name, player in new.items():
            player.colour, player.badge = looks[name]
        models.Player.objects.bulk_update(new.values(), ["colour", "badge"], batch_size=200)


def _keep_records(
    table: models.Table, history: History, renamed: dict[str, str], *, is_new: bool
) -> None:
    """A record that names someone who is not here is left to be worked out."""
    players = dict(table.players.values_list("name_key", "pk"))

    def player(name: str) -> int:
        return players[name_key(renamed.get(name, name))]

    with suppress(KeyError):
        if is_new and history.treasurer:
            models.Table.objects.filter(pk=table.pk).update(treasurer=player(history.treasurer))
    for session in table.sessions.filter(record__isnull=True, past=False):
        imported = history.sessions.get(session.portable_id)
        if imported and imported.record and _adds_up(imported.record):
            with suppress(KeyError):
                evening_records.store(session, imported.record.calling(player))


def _adds_up(record: Record[str]) -> bool:
    balances = record.brought_forward
    is_text = all(sign.isprintable() for sign in (*balances, *record.debts_before))
    return is_text and not any(sum(amounts.values()) for amounts in balances.values())


def _check_sessions(games: list[ImportedGame], held: dict[str, int]) -> None:
    for session, added in Counter(game.session for game in games if not game.deleted).items():
        if held.get(session, 0) + added > limits.GAMES_IN_A_SESSION:
            raise tables.Refused(Fault.of("session_full", most=limits.GAMES_IN_A_SESSION))


def _store_sessions(
    table: models.Table, history: History, games: list[ImportedGame]
) -> dict[str, models.Session]:
    """Those that these games were played in, by portable id."""
    counted = table.sessions.annotate(held=Count("games", filter=Q(games__deleted=False)))
    _check_sessions(games, dict(counted.values_list("portable_id", "held")))
    return _sessions_of(table, history, games)


def _sessions_of(
    table: models.Table, history: History, games: list[ImportedGame]
) -> dict[str, models.Session]:
    played_in = {game.session for game in games}
    played_in.update(*(history.earlier_sessions.get(game.portable_id, []) for game in games))
    wanted = [session for session in history.sessions.values() if session.portable_id in played_in]
    return _sessions_for(table, wanted) if wanted else {}


def _sessions_for(table: models.Table, wanted: list[ImportedSession]) -> dict[str, models.Session]:
    """The table's sessions by portable id, with these among them. Their watchers are told."""
    sessions = {session.portable_id: session for session in table.sessions.all()}
    details = ("portable_id", "started_at", "played_at", "title", "note", "past", "closed_at")
    new = []
    for imported in wanted:
        if ours := sessions.get(imported.portable_id):
            played_at = max(ours.played_at, imported.played_at)
            versions.change(table.sessions.filter(pk=ours.pk), played_at=played_at)
        else:
            values = {name: getattr(imported, name) for name in details}
            new.append(models.Session(table=table, **values))
    return sessions | {row.portable_id: row for row in models.Session.objects.bulk_create(new)}


def _settle(table: models.Table, history: History, report: Report) -> None:
    """A session's payments add up only against all the games that they were made for."""
    with_payments = [
        session for session in history.sessions.values() if session.payments or session.covers
    ]
    if not with_payments:
        return
    settled_in = dict(table.games.values_list("portable_id", "settles_in__portable_id"))
    unlike = {game.portable_id for game in report.different}
    marked = defaultdict(set)
    stored = models.SessionPayment.objects.filter(session__table=table)
    for session, *payment in stored.values_list("session__portable_id", "token", "taken_back"):
        marked[session].add(tuple(payment))
    accepted = []
    for imported in with_payments:
        ours = marked[imported.portable_id]
        theirs = {(paid.token, paid.taken_back) for paid in imported.payments}
        is_covered = all(settled_in.get(game) for game in imported.covers)
        if theirs <= ours and (theirs or is_covered):
            continue
        elsewhere = {settled_in.get(game) for game in imported.covers} - {
            None,
            imported.portable_id,
        }
        if not imported.covers <= settled_in.keys():
            report.awaiting_games += 1
        elif ours - theirs or unlike & imported.covers or elsewhere:
            report.settled_otherwise += 1
        else:
            accepted.append(imported)
            settled_in |= dict.fromkeys(imported.covers, imported.portable_id)
    _store_payments(table, accepted, report.compared.renamed)
    report.settled = len(accepted)


def _store_payments(
    table: models.Table, accepted: list[ImportedSession], renamed: dict[str, str]
) -> None:
    sessions = _sessions_for(table, accepted)
    paid_in = [(sessions[s.portable_id], paid) for s in accepted for paid in s.payments]
    names = {n: renamed.get(n, n) for _, paid in paid_in for n in (paid.payer, paid.receiver)}
    here = tables.players_named(table, names.values())
    players = {name: here[name_here] for name, name_here in names.items()}
    rows = (
        models.SessionPayment(
            session=session,
            token=paid.token,
            payer=players[paid.payer],
            receiver=players[paid.receiver],
            amount=paid.amount,
            taken_back=paid.taken_back,
            at=paid.at or session.played_at,
            batch=paid.batch,
            kind=paid.kind,
            on_the_night=(paid.at or session.played_at) <= session.open_until
            if paid.on_the_night is None
            else paid.on_the_night,
            **paid.unit._asdict(),
        )
        for session, paid in paid_in
        # The two may have been merged here.
        if players[paid.payer] != players[paid.receiver]
    )
    # A payment that is here already stays as it is.
    models.SessionPayment.objects.bulk_create(rows, ignore_conflicts=True)
    for imported in accepted:
        covered = table.games.filter(portable_id__in=imported.covers)
        payments.cover(list(covered), sessions[imported.portable_id])
