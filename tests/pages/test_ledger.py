"""The ledger's door, its versions, its limits, and writes that cross each other."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

import scoring
from scoring import models
from scoring.ledger import audit, games, imports, payments, tables
from scoring.reading.book import book_of, books_of
from scoring.reading.history import latest_game
from scoring.rules import entries, limits
from scoring.rules.facts import Facts
from scoring.rules.ruleset import PRESETS
from scoring.words import rulebook
from tests.support.rounds import out
from tests.support.visitors import ClientVisitor

OPENING = entries.Opened("chips", PRESETS["chips"], (1, 2), 1)
ROUND = entries.Recorded(Facts(1, (), "none"))


def started(table=None, names=("Ana", "Ben")):
    return games.start(table or tables.create(), OPENING, list(names))


def append(game, *log):
    with games.writing(game) as book:
        for entry in log:
            games.append(book, entry)
    game.refresh_from_db()
    return book


def test_the_door_refuses_an_entry_with_its_faults_and_changes_nothing():
    book = append(started(), ROUND)
    with pytest.raises(tables.Refused, match="There is no round 2 on the sheet") as refused:
        games.append(book, entries.Struck(2))
    assert [(f.code, f.values) for f in refused.value.faults] == [("no_such_round", {"round": 2})]
    assert (len(book.log), len(book.sheets), models.Entry.objects.count()) == (2, 2, 2)


@pytest.mark.parametrize("names", [["Ana"], ["Ana", "ana"]])
def test_a_game_that_cannot_open_leaves_nothing_behind(names):
    with pytest.raises(tables.Refused):
        started(names=names)
    assert [m.objects.count() for m in (models.Game, models.Player, models.Session)] == [0, 0, 0]


def test_a_history_that_no_file_reader_checked_passes_the_door_too():
    now = timezone.now()
    session = imports.ImportedSession("s", now, now, "", "", [], set())
    log = [(now, OPENING), (now, entries.Reopened())]
    game = imports.ImportedGame("g", "", "s", False, ["Ana", "Ben"], log)
    with pytest.raises(tables.Refused, match="ended by hand"):
        imports.store(tables.create(), imports.History("", "UTC", {"s": session}, [game]))
    assert not models.Game.objects.exists()


def test_only_one_module_changes_versions():
    sources = Path(scoring.__file__).parent.glob("ledger/*.py")
    writes = re.compile(r"update\([^)]*\bversion=|\.version = ")
    assert [path.name for path in sources if writes.search(path.read_text())] == ["versions.py"]


@pytest.mark.parametrize(
    "write",
    [
        lambda game: append(game, ROUND),
        lambda game: append(game, entries.Ended()),
        lambda game: started(game.table),
        lambda game: games.set_deleted(game, True),
        lambda game: tables.rename(game.table.players.get(name="Ana"), "Ann"),
        lambda game: tables.merge(
            game.table.players.get(name="Ana"), tables.players_named(game.table, ["Ann"])["Ann"]
        ),
        lambda game: payments.cover([game], game.session),
        lambda game: audit.rebuild(game.table),
    ],
)
def test_a_write_changes_the_versions_of_its_game_and_its_session(write):
    game = started()
    versions = models.Game.objects.filter(pk=game.pk).values_list("version", "session__version")
    before = versions.get()
    write(game)
    assert [old != new for old, new in zip(before, versions.all().get(), strict=True)] == [True] * 2


def test_both_evenings_hear_of_a_game_that_moves_between_them(clock):
    game = started()
    clock.skip(days=7)
    started(game.table)
    for entry in (ROUND, entries.Undone()):
        before, session = set(models.Session.objects.values_list("version")), game.session_id
        append(game, entry)
        assert game.session_id != session
        assert not before & set(models.Session.objects.values_list("version"))


def test_a_session_s_watchers_hear_of_its_title_and_of_a_game_imported_into_it(keeper, chips):
    versions = models.Session.objects.values_list("version", flat=True)
    seen = {versions.get()}
    tables.describe_session(models.Session.objects.get(), "Friday", "")
    seen.add(versions.get())
    keeper.upload(chips.export | {"id": "another"})
    assert len(seen | {versions.get()}) == 3


def test_a_save_takes_few_queries(django_assert_num_queries):
    game = started()
    # The savepoint's two; the version, entries and seats; the entry, session, game and seats.
    row_lock = connection.features.has_select_for_update
    with django_assert_num_queries(9 + row_lock), games.writing(game) as book:
        games.append(book, ROUND)


def test_time_in_a_game_never_runs_backward(clock):
    game, began = started(), clock.now
    clock.skip(days=-2)
    book = append(game, ROUND, entries.Ended())
    assert {row.at for row in book.log} == {began}
    assert games.rematch(book).session_id == game.session_id
    assert list(models.Session.objects.values_list("started_at", "played_at")) == [(began, began)]


@pytest.mark.parametrize("hours", [1, 48])
def test_a_clock_that_jumps_back_does_not_split_the_evening(clock, hours):
    last_weeks = started()
    clock.skip(days=7)
    first, began = started(last_weeks.table), clock.now
    clock.skip(hours=-hours)
    second = started(first.table)
    assert latest_game(first.table) == second
    append(last_weeks, ROUND)
    tonight = models.Session.objects.latest("started_at")
    assert set(tonight.games.all()) == {first, second, last_weeks}
    assert (tonight.started_at, tonight.played_at) == (began, began)
    clock.skip(days=7)
    assert started(first.table).session != tonight


def test_an_evening_that_a_wrong_clock_put_far_ahead_takes_no_later_game(clock):
    clock.skip(days=365)
    game = started()
    clock.skip(days=-365)
    assert started(game.table).session.started_at == clock.now


def test_a_round_that_arrives_late_does_not_turn_its_evening_back(clock):
    game, began = started(), clock.now
    clock.skip(hours=2)
    started(game.table)
    with games.writing(game) as book:
        games.append(book, ROUND, now=began)
    assert models.Session.objects.get().played_at == clock.now


@pytest.mark.parametrize("year", [1969, 1970, 3001])
def test_an_export_imports_whatever_the_clock_said(clock, keeper, year):
    clock.now = datetime(year, 1, 1, tzinfo=UTC)
    file = keeper.start(preset="chips").play(out(1)).export
    assert "Imported 1 game." in ClientVisitor().upload(file).text


def test_a_title_is_worded_when_it_is_read(monkeypatch, django_assert_num_queries):
    game = started()
    append(game, entries.RulesChanged(replace(OPENING.rules, ante=3)))
    with django_assert_num_queries(0):
        assert game.title == "Chips, ante 3"
    monkeypatch.setattr(rulebook, "title", lambda rules, preset: "Reworded")
    assert (game.title, audit.faults_of(game.table)) == ("Reworded", [])


@pytest.mark.parametrize(
    ("number", "column", "old", "new"),
    [
        (2, "kind", "recorded", "doubled"),
        (2, "body", '"winner":', '"pope":1,"winner":'),
        (1, "body", '"ante":', '"pope":1,"ante":'),
        (1, "body", '"holder"', '"suit"'),
    ],
)
def test_a_stored_entry_from_a_newer_release_gets_a_plain_page(chips, number, column, old, new):
    table, form = chips.table, chips.play(out(1)).page()
    row = models.Entry.objects.get(number=number)
    setattr(row, column, getattr(row, column).replace(old, new))
    row.save()
    answers = [chips.page(path) for path in ("", "export.json", "export.csv")]
    answers += [chips.keeper.get(table + "export.json"), chips.try_round(out(2), form)]
    assert [(a.status, "newer release" in a.text) for a in answers] == [(409, True)] * 5
    assert (models.Entry.objects.count(), chips.keeper.get("/games/").status) == (2, 200)
    assert "newer release" in audit.faults_of(models.Table.objects.get())[0]


def test_the_upgrade_gives_a_game_the_rules_that_are_in_force():
    changes = [entries.RulesChanged(replace(OPENING.rules, ante=ante)) for ante in (2, 3)]
    append(started(), changes[0], ROUND, changes[1], ROUND, entries.Undone(), entries.Undone())
    models.Game.objects.update(rules={})
    import_module("scoring.migrations.0003_rules_for_titles").keep_rules(apps, None)
    assert models.Game.objects.get().title == "Chips, ante 2"


def test_long_games_are_read_one_at_a_time(monkeypatch, django_assert_num_queries):
    long_games = [append(started(), ROUND, ROUND).game for _ in range(3)]
    monkeypatch.setattr(limits, "ENTRIES", 5)
    books = books_of(long_games)
    next(books)
    with django_assert_num_queries(4):
        assert [book.game for book in books] == long_games[1:]


def test_a_finished_game_updates_only_its_own_players():
    game = started()
    append(game, ROUND, entries.Ended())
    append(started(game.table, ["Ana", "Cal"]), ROUND, entries.Ended())
    cals = models.Career.objects.get(player__name="Cal").pk
    append(game, entries.Reopened())
    careers = models.Career.objects.values_list("player__name", "games")
    assert sorted(careers) == [("Ana", 1), ("Cal", 1)]
    assert models.Career.objects.get(player__name="Cal").pk == cals
    assert audit.faults_of(game.table) == []


def test_a_full_table_takes_no_newcomer_and_plays_on(keeper, chips, monkeypatch):
    other = ClientVisitor().start("Eli, Fay").export
    monkeypatch.setattr(limits, "PLAYERS_IN_A_TABLE", 3)
    for answer in (
        chips.attempt("players/join/", {"name": "Eli", "when": "now"}, on="players/"),
        keeper.fill_in("/games/new/", {"players": "Ana, Eli", "preset": "chips"}),
        keeper.upload(other),
    ):
        assert "A table holds at most 3 players" in answer.text
    assert keeper.start("Ana, Ben", "chips").play(out(1)).totals == {"Ana": 1, "Ben": -1}


def test_a_full_session_takes_no_new_game(keeper, chips, monkeypatch):
    chips.do("end/")
    page = chips.page()
    monkeypatch.setattr(limits, "GAMES_IN_A_SESSION", 1)
    for answer in (
        keeper.fill_in("/games/new/", {"players": "Ana, Ben", "preset": "chips"}),
        keeper.submit(page, chips.url + "rematch/"),
        keeper.upload(chips.export | {"id": "another"}),
    ):
        assert "An evening holds at most 1 games" in answer.text
    assert models.Game.objects.count() == 1


@pytest.mark.parametrize("action", ["import", "new game", "rematch"])
def test_a_write_to_a_table_that_was_erased_meanwhile_is_404(keeper, chips, monkeypatch, action):
    chips.do("end/")
    file, turn = json.dumps(chips.export | {"id": "another"}).encode(), tables.turn

    def erased_first(table):
        models.Table.objects.all().delete()
        return turn(table)

    monkeypatch.setattr(tables, "turn", erased_first)
    answer = {
        "import": lambda: keeper.upload(file),
        "new game": lambda: keeper.fill_in("/games/new/", {"players": "A, B", "preset": "chips"}),
        "rematch": lambda: chips.attempt("rematch/", on=""),
    }[action]()
    assert (answer.status, models.Game.objects.count()) == (404, 0)


def test_a_merge_during_a_rematch_leaves_one_player():
    game = started()
    read_before = book_of(game)
    ann = tables.players_named(game.table, ["Ann"])["Ann"]
    tables.merge(game.table.players.get(name="Ana"), ann)
    assert list(book_of(games.rematch(read_before)).names.values()) == ["Ann", "Ben"]
    assert game.table.players.count() == 2
