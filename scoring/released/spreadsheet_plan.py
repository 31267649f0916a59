"""What a spreadsheet would add to a table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256

from django.utils import timezone

from scoring.ledger import imports, past, tables
from scoring.models import Table
from scoring.reading.past import results_of
from scoring.released.spreadsheet_results import Result, Results
from scoring.rules import limits
from scoring.rules.faults import Fault
from scoring.rules.past import FIRST_YEAR, PastGame, latest_day
from scoring.rules.ruleset import Currency
from scoring.words import spreadsheets as words
from scoring.words.text import isolated, spelling

Totals = Mapping[str, int]


@dataclass
class Plan:
    order: str
    # By portable id, oldest first.
    games: dict[str, PastGame] = field(default_factory=dict)
    here_already: int = 0
    # A heading, and what that player is called here now.
    renamed: dict[str, str] = field(default_factory=dict)
    rows_left_out: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return list({name: None for game in self.games.values() for name in game.totals})

    def history(self, table: Table) -> imports.History:
        sessions, games = {}, []
        for portable_id, game in self.games.items():
            at, session = past.moment_of(game.day, table), past.session_id_of(game.day)
            sessions[session] = imports.ImportedSession(
                session, at, at, "", "", [], set(), past=True
            )
            games.append(imports.ImportedGame.of(past.draft_of(game, at), portable_id, "", session))
        return imports.History("", table.time_zone, sessions, games)


class Here:
    """The results that a table has, played here or not. A table that is yet to be made has none."""

    def __init__(self, table: Table | None) -> None:
        self.games: list[PastGame] = []
        self.ids: set[str] = set()
        self.players = list(table.players.all()) if table else []
        if table:
            self.games = list(results_of(table))
            self.ids = set(table.games.filter(past=True).values_list("portable_id", flat=True))
        self.names = {player.name for player in self.players}


def plans_for(results: Results, here: Here, order: str, currency: str) -> list[Plan]:
    """One, or two while it can't be told whether day or month comes first."""
    orders = results.orders()
    if order in orders:
        orders = [order]
    plans = [_plan(results, here, possible, currency) for possible in orders]
    # The question was answered when these rows came in before.
    most = max(plan.here_already for plan in plans)
    return [plan for plan in plans if plan.here_already == most]


def _plan(results: Results, here: Here, order: str, currency: str) -> Plan:
    plan = Plan(order, rows_left_out=list(results.rows_left_out))
    rows = sorted(results.rows, key=lambda row: row.day(order))
    by_id = dict(zip(_ids(rows, order), rows, strict=True))
    unmatched, spare = _unmatched(by_id, here, plan, results)
    for portable_id, row in unmatched.items():
        # It came in before, and has been corrected or deleted since.
        if portable_id in here.ids:
            plan.here_already += 1
            continue
        totals = {plan.renamed.get(name, name): total for name, total in row.totals.items()}
        game = PastGame(row.day(order), _currency_of(totals, currency), totals)
        if why := _why_not(game, row, spare[game.day]):
            plan.rows_left_out.append(why)
        else:
            plan.games[portable_id] = game
    tables.check_room(len({*here.names, *plan.names}), len(here.names))
    a_day = Counter(game.day for game in plan.games.values())
    if max(a_day.values(), default=0) > limits.GAMES_IN_A_SESSION:
        raise tables.Refused(Fault.of("past_day_full", most=limits.GAMES_IN_A_SESSION))
    return plan


def _ids(rows: list[Result], order: str) -> Iterable[str]:
    """The same whenever a row is read. Two rows that say the same are two games."""
    seen: Counter[str] = Counter()
    keys = {name: spelling(name) for name in {name for row in rows for name in row.totals}}
    for row in rows:
        said = row.day(order), sorted((keys[name], total) for name, total in row.totals.items())
        digest = sha256(ascii(said).encode()).hexdigest()[:24]
        seen[digest] += 1
        yield f"row-{digest}-{seen[digest]}"


def _unmatched(
    rows: dict[str, Result], here: Here, plan: Plan, results: Results
) -> tuple[dict[str, Result], dict[date, list[Totals]]]:
    """Each game here accounts for one row with its day and totals, even after a rename.

    Gives the rows that are left over, and by day the games that are.
    """
    spare: dict[tuple[date, tuple[int, ...]], list[Totals]] = defaultdict(list)
    for game in here.games:
        spare[game.day, tuple(sorted(game.totals.values()))].append(game.totals)
    for by_new_names in (False, True):
        unmatched = {}
        for portable_id, row in rows.items():
            alike = spare[row.day(plan.order), tuple(sorted(row.totals.values()))]
            if by_new_names:
                plan.renamed = _renames(row.totals, alike, here, results) | plan.renamed
            totals = {plan.renamed.get(name, name): total for name, total in row.totals.items()}
            if totals in alike:
                alike.remove(totals)
                plan.here_already += 1
            else:
                unmatched[portable_id] = row
        rows = unmatched
    by_day: dict[date, list[Totals]] = defaultdict(list)
    for (day, _), games in spare.items():
        by_day[day] += games
    return rows, by_day


def _renames(row: Totals, alike: list[Totals], here: Here, results: Results) -> dict[str, str]:
    """Names that the table lacks, for names that the file lacks, if all else in a game agrees."""
    gone = sorted((name for name in row if name not in here.names), key=row.__getitem__)
    kept = {name: total for name, total in row.items() if name in here.names}
    for game in alike if gone and kept else ():
        new = sorted(game.keys() - kept.keys(), key=lambda name: (game[name], [*game].index(name)))
        if kept.items() <= game.items() and results.players.keys().isdisjoint(new):
            return dict(zip(gone, new, strict=True))
    return {}


def _currency_of(totals: Totals, chosen: str) -> Currency:
    adds_up_to_nothing = any(totals.values()) and not sum(totals.values())
    if chosen == "chips" or (adds_up_to_nothing and chosen != "points"):
        return "chips"
    return "points"


def _why_not(game: PastGame, row: Result, spare: list[Totals]) -> str:
    if game.day.year < FIRST_YEAR or game.day > latest_day(timezone.now()):
        place = row.block.cell(row.row, row.block.date_column)
        cell = isolated(row.written)
        return words.say_left_out("not_past", place=place, cell=cell, year=FIRST_YEAR)
    fault = next(game.faults(), None)
    if len(game.totals) < len(row.totals):
        fault = Fault.of("dealt_in_twice")
    if fault:
        return words.say_left_out("fault", place=row.place, fault=fault.message)
    # As when a column was left out last time, or is now.
    totals = game.totals.items()
    if any(totals < other.items() or totals > other.items() for other in spare):
        return words.say_left_out("other_players", place=row.place)
    return ""
