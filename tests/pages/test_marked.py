"""Every word that a user reads can be translated."""

import json
import re

import pytest
from django.utils import translation

from scoring import links
from scoring.models import Game, Player, Table
from tests.pages.routes import every_route
from tests.pages.test_chips import mark_in_game
from tests.pages.test_outbox import send, won_by
from tests.support import made_up_language, spreadsheets
from tests.support.rounds import ANA_16, BEN_4, out
from tests.support.visitors import ClientVisitor, Page

PLAYERS = "Άννα, Βάσω, Γιώργος, Δήμος"
READ_ALOUD = ("title", "aria-label", "placeholder", "alt", "label", "data-heading")
# Programs' text, and the names of time zones.
NOT_READ = "script, style, code, select[name=time_zone]"
COLUMN = made_up_language.in_greek_letters("column")
# The name, links, placeholders, and the letter of a spreadsheet's column.
SAME_IN_ANY_LANGUAGE = re.compile(rf"\bCommit\b|https?://\S+|%\(\w+\)[sd]|{{\w+}}|{COLUMN} [A-Z]\b")


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    made_up_language.compile_into(folder)
    return folder


@pytest.fixture(autouse=True)
def _made_up_language(settings, catalogue):
    settings.LOCALE_PATHS = [catalogue]
    settings.LANGUAGES = [(made_up_language.CODE, "Made up")]
    settings.LANGUAGE_CODE = made_up_language.CODE
    with translation.override(made_up_language.CODE):
        yield


def strings_in(data):
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from strings_in(part)
    elif isinstance(data, str):
        yield data


def texts_of(page):
    kind = page.headers.get("Content-Type", "")
    if kind.startswith("text/plain") and page.status >= 400:
        yield page.content.decode()
    if not kind.startswith("text/html"):
        return
    for node in page.dom.css("script#words"):
        yield from strings_in(json.loads(node.text()) | {"swapped": None, "currencies": None})
    for blank in re.findall("(?s)<template.*?>(.*?)</template>", page.content.decode()):
        yield from texts_of(Page(200, page.headers, blank.encode()))
    dom = page.dom.clone()
    for node in reversed(dom.css(NOT_READ)):
        node.decompose()
    for node in dom.root.traverse(include_text=True):
        if node.is_text_node:
            yield node.text_content
        elif node.is_element_node:
            yield from (node.attributes.get(name) or "" for name in READ_ALOUD)


def words_in(text):
    return set(re.findall("[A-Za-z]+", SAME_IN_ANY_LANGUAGE.sub("", text)))


def unmarked(pages):
    texts = {" ".join(text.split()) for page in pages for text in texts_of(page)}
    return sorted(text for text in texts if words_in(text))


def start(keeper, preset="points", **rules):
    game = keeper.start(PLAYERS, preset, **rules)
    Table.objects.update(name="Τραπέζι")
    return game


def every_page(game):
    urls = [url for url, _ in every_route(game).values()]
    urls += [*game.links, game.session + "summary/?sheets", "/games/?deleted=on"]
    return [game.keeper.get(url) for url in urls]


def test_a_word_that_was_not_marked_is_found():
    html = (
        '<title>Commit</title><p aria-label="Close">Άννα <b>wins</b></p><input placeholder="Name">'
    )
    html += '<script id="words">{"key": {"one": "%(n)d round", "other": "%(n)d γύροι"}}</script>'
    page = Page(200, {"Content-Type": "text/html"}, html.encode())
    assert unmarked([page]) == ["%(n)d round", "Close", "Name", "wins"]


def test_a_first_visit(keeper):
    urls = ["/", "/games/", "/games/new/", "/leaderboard/", "/import/", "/watch/", "/nowhere/"]
    assert unmarked(keeper.get(url) for url in urls) == []


def test_a_game_for_points_from_its_first_deal_to_its_result(keeper):
    game = start(keeper, target=40, rounds=9)
    pages = every_page(game)
    game.play(ANA_16, BEN_4)
    game.do("rounds/2/strike/", on="rounds/2/")
    game.do("adjust/", {"seat": 2, "amount": 3, "note": "στοίχημα"})
    game.do("rules/change/", {"going_out": 2, "king_held_per": "holder"})
    game.seats("join", name="Έλλη", when="later", score=5)
    pages += every_page(game)
    game.do("undo/")
    game.play(ANA_16, ANA_16)
    assert Game.objects.get().finished
    assert unmarked(pages + every_page(game)) == []


def test_an_evening_for_chips_and_its_payments(keeper):
    first = start(keeper, "chips", stack=20, chip_value="0.25", sign="€")
    first.play(out(1), out(1), out(2))
    first.do("chips/top-up/", {"seat": 3, "chips": 5}, on="chips/")
    mark_in_game(first, 3, 1, 1)
    keeper.fill_in(first.session + "settle/")
    first.do("end/")
    pages = every_page(first)
    second = start(keeper, "foster").play(out(3, comet="none"))
    second.seats("sit-out", seat=1)
    second.seats("leave", seat=4)
    pages += every_page(second)
    keeper.submit(first.page("end/"), first.url + "delete/")
    assert unmarked([*pages, keeper.get("/games/?deleted=on")]) == []


def test_refusals(keeper):
    game = start(keeper)
    player = f"/players/{Player.objects.earliest('pk').pk}/"
    stale = game.page()
    game.play(ANA_16)
    refused = [
        game.try_round({}),
        game.try_round(ANA_16 | {"cards_left-2": "1"}),
        game.try_round(BEN_4, stale),
        game.attempt("adjust/", {"amount": "πολλά"}),
        game.attempt("rules/change/", {"target": ""}),
        game.attempt("players/join/", {"name": "Άννα", "when": "now"}, on="players/"),
        keeper.fill_in("/games/new/", {"players": "Άννα, άννα", "chip_value": "1,000"}),
        keeper.fill_in(player, {"name": "Βάσω"}, player + "rename/"),
        keeper.fill_in(player, {"into": Player.objects.latest("pk").pk}, player + "merge/"),
        keeper.fill_in(game.table, {"name": "άλλο"}, game.table + "erase/"),
        keeper.get("/games/?player=Ζωή&since=χθες"),
        keeper.upload(b"[1"),
        keeper.post(game.url + "undo/", {}),
        ClientVisitor().get(game.url, htmx=True),
    ]
    assert [page.status for page in refused if page.status < 400] == []
    assert unmarked(refused) == []


def test_an_import_s_report(keeper):
    export = start(keeper).play(ANA_16).export
    assert unmarked([keeper.upload(export)]) == []


def test_questions_about_a_waiting_round(keeper):
    game = start(keeper, "chips", rounds=2).play(out(1))
    impossible = {"winner": 1, "hands": [{"seat": 1, "kings_held": 1}]}
    items = [won_by(2, 1), won_by(2, 5), won_by(1, 2, facts=impossible)]
    questions = [send(game, item).json["question"] for item in items]
    questions.append(send(game.play(out(2)), won_by(3, 3)).json["question"])
    assert len({question["title"] for question in questions}) == 4
    worded = [[q["title"], q["sides"], q["notes"], dict(q["choices"])] for q in questions]
    assert [text for text in strings_in(worded) if words_in(text)] == []


def test_a_spreadsheet_its_past_games_and_a_members_pages(keeper):
    game = start(keeper).play(ANA_16)
    cells = "Ημέρα,Άννα,Ζωή,Σχόλια\n03/04/2024,104,66,καλά\n05/04/2024,πολλά,3,\n"
    preview = keeper.upload(cells.encode())
    pages = [preview, spreadsheets.send(keeper, preview, order="day"), keeper.upload(b"1,2")]
    past = Game.objects.get(past=True).get_absolute_url()
    pages += [keeper.get(url) for url in (past, past + "totals/", "/games/", "/leaderboard/")]
    corrected = cells.replace("66", "67")
    ledger = "Ημέρα,Όνομα,Ποσό\n2024-06-20,Άννα,€2.50\n,Ζωή,-€2.50\n2024-06-27,Άννα,\n,,€1\n"
    pages += [keeper.upload(corrected.encode()), keeper.upload(ledger.encode())]
    pages += [spreadsheets.send(keeper, pages[-1]), keeper.get(keeper.table)]
    pages.append(keeper.post("/games/past/", keeper.get("/games/past/").hidden()))
    member = ClientVisitor()
    member.get(links.members_link("", Table.objects.get()))
    pages += [member.get(url) for url, _ in every_route(game).values()]
    # The list of imports gives the name of the file.
    assert unmarked(pages) == ["export.json"]
