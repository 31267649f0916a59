"""Which of a spreadsheet's games a table has already, which correct one, and which are new."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256

from scoring.exports.spreadsheets.choices import Choices, key_of
from scoring.exports.spreadsheets.games import Problem, Reading, SheetGame
from scoring.models import FormerName, Player, Table
from scoring.reading.names import called
from scoring.reading.sheet_imports import Stored, stored_results
from scoring.rules import limits
from scoring.rules.past import PastGame
from scoring.rules.stakes import Stakes
from scoring.words.text import isolated, name_key, spelling

# So many games with the same day and totals show that a new name is an old player's.
ENOUGH_GAMES = 3

Totals = dict[str, int]


class TableResults:
    """What a table has. One that is yet to be made has nothing."""

    def __init__(self, table: Table | None) -> None:
        self.games = stored_results(table) if table else []
        self.players: dict[str, list[Player]] = defaultdict(list)
        for player in table.players.all() if table else []:
            self.players[spelling(player.name)].append(player)
        self.names = {player.name for alike in self.players.values() for player in alike}
        former = FormerName.objects.filter(player__table=table).order_by("pk") if table else []
        self.former = {spelling(one.name): one.player.name for one in former}

    def called(self, name: str) -> str | None:
        player = called(self.players.get(spelling(name), []), name)
        if player and not player.merged:
            return player.name
        return self.former.get(spelling(name), player.name if player else None)


@dataclass
class Matches:
    # By the id of the row, which is the same whenever that row is read.
    added: dict[str, SheetGame] = field(default_factory=dict)
    changed: dict[str, tuple[Stored, PastGame]] = field(default_factory=dict)
    # Rows that would correct a game, but which the user has called new.
    declined: dict[str, tuple[Stored, PastGame]] = field(default_factory=dict)
    here_already: int = 0
    # Each name in the sheet, and who that is at the table.
    names: dict[str, str] = field(default_factory=dict)
    # A name that may be an old player's, by a game or two, and that player.
    doubts: dict[str, str] = field(default_factory=dict)

    def games_to_add(self) -> Iterator[tuple[str, PastGame]]:
        """Made as they are asked for, since a large sheet's would take a fifth more memory."""
        return ((row, _past_game(game, self.names)) for row, game in self.added.items())


def match(reading: Reading, here: TableResults, choices: Choices) -> Matches:
    """A game whose names turn out to be one player's, or too long, gains a problem."""
    outcome = Matches(names=_names(reading.games, here, choices))
    # A row that is not of the sheet's kind may still be a game that is here.
    readable = (one for one in reading.games if all(p.code == "left_over" for p in one.problems))
    games = sorted(readable, key=lambda game: game.day)
    rows = dict(zip(_ids(games), games, strict=True))
    left, spare = _unmatched(rows, here, outcome.names)
    likely = _likely_renames(left, spare, here, _names(reading.games, here, Choices()))
    for name, (player, evidence) in likely.items():
        if evidence < ENOUGH_GAMES:
            outcome.doubts[name] = player
        elif key_of(name) not in choices.names:
            outcome.names[name] = player
    if likely:
        left, spare = _unmatched(rows, here, outcome.names)
    # These came in before, and were corrected or deleted here since.
    said = {game.said for game in here.games}
    left = {row: game for row, game in left.items() if row not in said}
    outcome.here_already = len(rows) - len(left)
    for row in rows.keys() - left.keys():
        rows[row].problems.clear()
    left = {row: game for row, game in left.items() if not game.problems}
    earlier = _Earlier(
        [game for game in spare if game.said not in rows], games, outcome.here_already
    )
    for row, game in left.items():
        if problem := _problem_with_names(game, outcome.names):
            game.problems.append(problem)
            continue
        old = earlier.corrected_by(game.day, _totals(game, outcome.names), left)
        if old and row in choices.as_new:
            outcome.added[row] = game
            outcome.declined[row] = old, _past_game(game, outcome.names)
        elif old and old.is_from_a_sheet:
            outcome.changed[row] = old, _past_game(game, outcome.names)
        elif old and not _has_a_newcomer(game, outcome):
            game.problems.append(Problem("like_one_here", []))
        else:
            outcome.added[row] = game
    return outcome


def _names(games: list[SheetGame], here: TableResults, choices: Choices) -> dict[str, str]:
    """One name for all the ways in which the sheet spells it: the table's, or else the first."""
    written = {score.name: None for game in games for score in game.scores}
    spellings = {name: spelling(name) for name in written}
    # Side by side, two spellings are two players that some table has kept apart.
    apart = {
        score.name
        for game in games
        if len({spellings[score.name] for score in game.scores}) < len(game.scores)
        for score in game.scores
    }
    names, new = {}, dict[str, str]()
    for name in written:
        meant = choices.names.get(key_of(name))
        player = called(here.players.get(spelling(meant), []), meant) if meant else None
        known = (player and player.name) if meant else here.called(name)
        typed = meant or name
        names[name] = known or new.setdefault(
            name_key(typed) if name in apart else spelling(typed), typed
        )
    return names


def _ids(games: list[SheetGame]) -> list[str]:
    """As every release has made them. Two rows that say the same are two games."""
    seen, ids = Counter[str](), []
    keys = {
        name: spelling(name) for name in {score.name for game in games for score in game.scores}
    }
    for game in games:
        totals = [(keys[score.name], score.hundredths) for score in game.scores]
        said = game.day, sorted((name, n / 100 if n % 100 else n // 100) for name, n in totals)
        digest = sha256(ascii(said).encode()).hexdigest()[:24]
        seen[digest] += 1
        ids.append(f"row-{digest}-{seen[digest]}")
    return ids


def _totals(game: SheetGame, names: dict[str, str]) -> Totals:
    return {names[score.name]: score.hundredths for score in game.scores}


def _unmatched(
    rows: dict[str, SheetGame], here: TableResults, names: dict[str, str]
) -> tuple[dict[str, SheetGame], list[Stored]]:
    """Each game here accounts for one row with its day and totals. Gives what is left of both."""
    by_day: dict[date, list[Stored]] = defaultdict(list)
    for stored in here.games:
        by_day[stored.day] += [] if stored.is_deleted else [stored]
    left = {}
    for row, game in rows.items():
        totals, alike = _totals(game, names), by_day[game.day]
        same = [one for one in alike if totals in (one.totals, one.in_money)]
        if same:
            alike.remove(next((one for one in same if one.said == row), same[0]))
        else:
            left[row] = game
    return left, [stored for alike in by_day.values() for stored in alike]


def _likely_renames(
    rows: dict[str, SheetGame], spare: list[Stored], here: TableResults, names: dict[str, str]
) -> dict[str, tuple[str, int]]:
    """For renames that no record was kept of. Each comes with how many games bear it out."""
    alike: dict[object, list[Stored]] = defaultdict(list)
    for stored in spare:
        alike[stored.day, *sorted(stored.totals.values())].append(stored)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for row, game in rows.items():
        totals = {score.name: score.hundredths for score in game.scores}
        known = {names[name]: total for name, total in totals.items() if names[name] in here.names}
        unknown = sorted(
            (name for name in totals if names[name] not in here.names), key=totals.__getitem__
        )
        for stored in alike.get((game.day, *sorted(totals.values())), []) if unknown else []:
            if known.items() <= stored.totals.items() and (known or stored.said == row):
                others = sorted(
                    (n for n in stored.totals if n not in known), key=stored.totals.__getitem__
                )
                for name, player in zip(unknown, others, strict=False):
                    # A game that this very row brought in is proof by itself.
                    votes[name][player] += ENOUGH_GAMES if stored.said == row else 1
                break
    return {name: counted.most_common(1)[0] for name, counted in votes.items()}


class _Earlier:
    """The table's games that no row of the sheet accounts for."""

    def __init__(self, spare: list[Stored], games: list[SheetGame], here_already: int) -> None:
        self.by_day: dict[date, list[Stored]] = defaultdict(list)
        self.by_totals: dict[object, list[Stored]] = defaultdict(list)
        for stored in spare:
            self.by_day[stored.day].append(stored)
            self.by_totals[frozenset(stored.totals.items())].append(stored)
        self.taken: set[int] = set()
        # A sheet that shares no game with the table is another sheet, and corrects little.
        self.span = (games[0].day, games[-1].day) if here_already else (date.max, date.min)
        self.rows_on: Counter[date] | None = None

    def corrected_by(self, day: date, totals: Totals, rows: dict[str, SheetGame]) -> Stored | None:
        """The game that this row was before one of its cells was changed, if there is one."""
        self.rows_on = self.rows_on or Counter(game.day for game in rows.values())
        that_day = [one for one in self.by_day[day] if one.pk not in self.taken]
        found = max(that_day, key=lambda one: _likeness(totals, one), default=None)
        if found and _likeness(totals, found) < 1 / 2:
            # In chips, one correction moves two totals, which may be all that there are.
            is_the_only = len(that_day) == self.rows_on[day] == 1 and self.span[0] <= day
            same_players = found.is_from_a_sheet and found.totals.keys() == totals.keys()
            found = found if is_the_only and same_players else None
        found = found or self._on_another_day(day, totals)
        if found:
            self.taken.add(found.pk)
        return found

    def _on_another_day(self, day: date, totals: Totals) -> Stored | None:
        for one in self.by_totals.get(frozenset(totals.items()), []):
            is_swapped = (one.day.year, one.day.month, one.day.day) == (
                day.year,
                day.day,
                day.month,
            )
            is_in_span = self.span[0] <= one.day <= self.span[1]
            if one.is_from_a_sheet and one.pk not in self.taken and (is_swapped or is_in_span):
                return one
        return None


def _likeness(totals: Totals, stored: Stored) -> float:
    """The share of players who have the same total in both."""
    return len(totals.items() & stored.totals.items()) / max(len(totals), len(stored.totals))


def _has_a_newcomer(game: SheetGame, outcome: Matches) -> bool:
    """The user is asked who that is, and their answer says whether the game is another."""
    return any(score.name in outcome.doubts for score in game.scores)


def _problem_with_names(game: SheetGame, names: dict[str, str]) -> Problem | None:
    seen = set()
    for score in game.scores:
        name = names[score.name]
        if len(name) > limits.NAME:
            return Problem("long_name", [], {"name": isolated(name), "most": limits.NAME})
        if name in seen:
            return Problem("named_twice", game.cells_of(score), {"name": isolated(name)})
        seen.add(name)
    return None


def _past_game(game: SheetGame, names: dict[str, str]) -> PastGame:
    totals = _totals(game, names)
    each = 1 if any(total % 100 for total in totals.values()) else 100
    stakes = Stakes(chip_cents=each, sign=game.sign) if game.currency == "money" else Stakes()
    counted = {name: total // each for name, total in totals.items()}
    return PastGame(game.day, "points" if game.currency == "points" else "chips", counted, stakes)
