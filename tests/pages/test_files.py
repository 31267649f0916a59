import csv
import io
import json
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.exports import from_json
from scoring.ledger import audit, door, games, tables
from scoring.models import Game, Player, Table
from scoring.rules import entries, limits
from tests.pages.test_chips import owed, pay
from tests.support.random_games import NAMES, logs
from tests.support.rounds import ANA_16, BEN_4, out
from tests.support.visitors import ClientVisitor


def table_export(keeper):
    return keeper.get(keeper.table + "export.json")


def report(page):
    return page.all(".notice > p:not(.buttons)")


def write(game, entry):
    """An entry of a random log."""
    with games.writing(game) as book:
        if isinstance(entry, entries.Joined) and entry.seat not in book.sitters:
            games.give_seat(book, NAMES[entry.seat])
        games.append(book, entry)


def test_export_json_has_the_public_fields_and_no_secret(chips):
    answer = chips.play(out(1), out(1)).page("export.json")
    assert answer.json["format"] == 1
    assert answer.json["players"][0] == {"name": "Ana", "total": 6}
    assert answer.json["rounds"][1]["number"] == 2
    assert answer.json["rounds"][1]["scores"] == {"Ana": 3, "Ben": -1, "Cal": -1, "Dee": -1}
    assert answer.json["payments"][0] == {"from": "Ben", "to": "Ana", "chips": 2}
    for link in chips.links:
        assert (
            link.split("=")[1].encode() not in answer.content + table_export(chips.keeper).content
        )


def test_export_csv_keeps_text_as_text_and_numbers_as_numbers(keeper):
    game = keeper.start('=1+1, Zoë "Z", @Cal', "chips").play(out(1), out(2))
    game.do("rounds/2/strike/", on="rounds/2/")
    game.do("adjust/", {"payer": 1, "seat": 2, "amount": 4, "note": "-a, bet"})
    content = game.page("export.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    text = io.StringIO(content.decode("utf-8-sig"))
    assert list(csv.reader(text, quoting=csv.QUOTE_NONNUMERIC)) == [
        ["Round", "Went out", "Note", "'=1+1", 'Zoë "Z"', "'@Cal"],
        [1, "'=1+1", "", 2, -1, -1],
        [2, 'Zoë "Z"', "struck", "", "", ""],
        ["", "", "'-a, bet", -4, 4, ""],
    ]


def test_a_finished_game_offers_its_result_as_text(clock, keeper):
    page = keeper.start(target=16).play(ANA_16).page("send/")
    assert page.dom.css_first("textarea").text().splitlines() == [
        "Commit, 6 March 2026: Points to 16",
        "Ana wins: 16 points in 1 round, 14 more than anyone else.",
        *("1. Ana 16", "2. Dee 2", "3. Ben 1", "4. Cal 0"),
    ]


@settings(max_examples=settings().max_examples // 5)
@given(st.lists(logs(longest=25), min_size=3, max_size=3), st.booleans())
def test_export_then_import_is_the_identity(three_logs, deleted):
    table, here, there = tables.create(), ClientVisitor(), ClientVisitor()
    for opening, *log in three_logs:
        game = games.start(table, opening, [NAMES[seat] for seat in opening.seats])
        for entry in log:
            write(game, entry)
    games.set_deleted(game, deleted)
    here.get(f"/keep/?key={table.keeper_secret}")
    exported = table_export(here).content

    assert report(there.upload(exported)) == ["Imported 3 games."]
    assert table_export(there).content == exported
    assert there.get("/leaderboard/").text == here.get("/leaderboard/").text
    assert audit.faults_of(Table.objects.latest("pk")) == audit.faults_of(table) == []
    for game in table.games.filter(deleted=False):
        twin = Game.objects.filter(portable_id=game.portable_id).latest("pk").get_absolute_url()
        for page in ("", "log/", "summary/", "players/", "rules/"):
            ours = here.get(game.get_absolute_url() + page)
            assert (ours.status, ours.text) == (200, there.get(twin + page).text)


def test_a_sessions_title_and_payments_travel_with_the_table(keeper):
    first, _ = (keeper.start(preset="chips").play(out(1)) for _ in range(2))
    keeper.fill_in(first.session + "summary/", {"title": "Friday"})
    pay(keeper, first.session + "settle/", "Ben pays Ana 2 chips")
    there = ClientVisitor()
    there.upload(table_export(keeper).content)
    summary = there.get("/games/").attribute(".beside a", "href")
    assert there.get(summary).one(".occasion") == "Friday"
    assert owed(there, summary.replace("summary", "settle")) == [
        "Cal pays Ana 2 chips",
        "Dee pays Ana 2 chips",
    ]


def test_players_are_matched_by_name_and_imported_games_keep_their_session(points):
    there = ClientVisitor()
    own = there.start("ANA, Eli")
    there.upload(points.play(ANA_16).export)
    table = Table.objects.latest("pk")
    assert sorted(player.name for player in table.players.all()) == [
        "ANA",
        "Ben",
        "Cal",
        "Dee",
        "Eli",
    ]
    assert (table.sessions.count(), own.page().status) == (2, 200)


def test_a_game_that_is_here_is_skipped_and_reported_if_it_differs_or_was_deleted(keeper, points):
    file = points.play(ANA_16).export
    assert report(keeper.upload(file))[1] == "Skipped 1 game that this table has already."
    points.play(BEN_4)
    assert "(Ana, Ben, Cal and Dee) differs" in report(keeper.upload(file))[1]
    assert len(points.export["rounds"]) == 2
    points.do("delete/", on="end/")
    assert "was deleted here" in report(keeper.upload(file))[1]
    assert Game.objects.get().deleted


def test_totals_in_the_file_are_never_trusted(points):
    file, there = points.play(ANA_16).export, ClientVisitor()
    file["players"][0]["total"] = file["rounds"][0]["scores"]["Ana"] = 999
    there.upload(file)
    assert table_export(there).json["games"][0]["players"][0]["total"] == 16


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_imports_the_same(keeper, encoding):
    keeper.start("Zoë, Ben, Cal, Dee").play(ANA_16)
    original, there = table_export(keeper), ClientVisitor()
    saved = json.dumps(original.json, indent="\t", sort_keys=True, ensure_ascii=False) + "\n"
    there.upload(saved.replace("\n", "\r\n").encode(encoding))
    assert table_export(there).content == original.content


def changed(*path, to):
    def change(file):
        place = file
        for step in path[:-1]:
            place = place[step]
        place[path[-1]] = to
        return file

    return change


SECOND_ROUND = ("games", 1, "log", 2)


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda file: b"", "The file is empty"),
        (lambda file: b"Round,Ana\r\n1,16\r\n", "no column of dates"),
        (lambda file: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", "not a spreadsheet"),
        (lambda file: b'{"table": "\xff"}', "not UTF-8"),
        (lambda file: json.dumps(file).encode()[:-200], "cut off"),
        (lambda file: '{"table": {"name": "Zoë'.encode()[:-1], "cut off"),
        (lambda file: b'{"a":' * 100_000, "nested too deeply"),
        (lambda file: [file], "no format number"),
        (lambda file: b'{"format":' + b"9" * 5000 + b"}", "number of 5,000 digits"),
        (changed("format", to=2), "format 2, from a newer release"),
        (changed("format", to="1"), 'must be a whole number, not "1"'),
        (changed("sessions", to=[]), "an evening that the file does not have"),
        (changed("games", 1, "seats", 1, to="ana"), "same player in two seats"),
        (changed("games", 1, "seats", 1, to="x" * 41), "longer than 40 characters"),
        (changed("games", 1, "seats", to=["Ana"]), "must begin with an opening"),
        (changed("games", 1, "log", 0, "rules", "king_held", to=1001), "from 0 to 1,000"),
        (changed(*SECOND_ROUND, "at", to="0001-01-01T00:00:00+05:00"), "dated in the year 1"),
        (changed(*SECOND_ROUND, "kind", to="cheated"), "entry 3 is of an unknown kind"),
        (changed(*SECOND_ROUND, "facts", "hands", 0, "popes", to=1), "“popes”, from a newer"),
        (changed("games", 1, "log", 0, "rules", "pope", to=1), "“pope”, from a newer release"),
        (changed("games", 1, "log", 0, "preset", to="pope"), "“pope”, from a newer release"),
        (lambda file: b'{"format": 1,\n"table": ?}', "broken at line 2, column 10"),
        (changed(*SECOND_ROUND, "facts", "winner", to="Ana"), "Dee), round 2 is not as an export"),
        (changed(*SECOND_ROUND, "facts", "comet", to="held"), "round 2: Say who held the Comet"),
        (changed(*SECOND_ROUND, "facts", "hands", 0, "kings_played", to=-1), "fewer than 0"),
        (
            changed(*SECOND_ROUND, "facts", "hands", 0, "cards_left", to=13),
            "Game 2 (Ana, Ben, Cal and Dee), round 2: Ana can't have 13 cards left",
        ),
    ],
)
def test_a_file_with_a_fault_gets_its_cause_named_and_stores_nothing(keeper, spoil, why):
    keeper.start().play(ANA_16)
    keeper.start().play(ANA_16, BEN_4)
    answer = ClientVisitor().upload(spoil(table_export(keeper).json))
    assert answer.status == 422
    assert why in answer.one(".error")
    assert [model.objects.count() for model in (Table, Game, Player)] == [1, 2, 4]


def test_an_import_is_judged_before_it_takes_the_lock(keeper, points, monkeypatch):
    file, steps = table_export(points.play(ANA_16, BEN_4).keeper).json, []

    def noted(step, function):
        return lambda *args, **more: steps.append(step) or function(*args, **more)

    monkeypatch.setattr(door, "admit", noted("judged", door.admit))
    monkeypatch.setattr(tables, "locked", noted("locked", tables.locked))
    assert "Imported 1 game." in ClientVisitor().upload(file).text
    assert steps[:4] == ["judged", "judged", "judged", "locked"]
    assert "judged" not in steps[4:]


@pytest.mark.parametrize("filler", [b"{},", b'"ab",'])
@pytest.mark.parametrize(
    "path",
    [
        ("games",),
        ("sessions",),
        ("sessions", 0, "covers"),
        ("games", 0, "seats"),
        ("games", 0, "log"),
        ("games", 0, "log", 1, "facts", "hands"),
    ],
)
def test_a_file_full_of_filler_is_refused_in_little_memory(keeper, points, path, filler):
    points.play(ANA_16)
    file = json.dumps(changed(*path, to="FILLER")(table_export(keeper).json)).encode()
    content = file.replace(b'"FILLER"', b"[" + filler * 600_000 + filler[:-1] + b"]")
    tracemalloc.start()
    with pytest.raises(from_json.BadFile):
        from_json.read(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * len(content)


def test_a_history_past_the_upload_limit_comes_in_parts(keeper, monkeypatch):
    for _ in range(5):
        keeper.start().play(ANA_16, BEN_4)
    whole, there = table_export(keeper).content, ClientVisitor()
    with monkeypatch.context() as smaller:
        smaller.setattr(limits, "UPLOAD_BYTES", len(whole) // 2)
        assert there.upload(whole).status == 413
        parts = zipfile.ZipFile(io.BytesIO(table_export(keeper).content))
        assert len(parts.namelist()) == 3
        for name in parts.namelist():
            assert there.upload(parts.read(name)).status == 200
    assert table_export(there).content == whole


def test_players_keep_their_colours_and_badges_through_an_export(keeper):
    keeper.start("Zoë, Dee, Ben")
    keeper.start("Eli, Ana, Bea, Dee")
    tables.rename(Player.objects.get(name="Zoë"), "Cal")
    ClientVisitor().upload(table_export(keeper).content)
    here, there = (
        {player.name: player.look for player in table.players.all()}
        for table in Table.objects.order_by("pk")
    )
    assert (there, len(there)) == (here, 6)
