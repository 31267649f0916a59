"""Each browser reads its own language, and nothing that is stored or sent as a file does."""

import re
from datetime import datetime

import pytest
from django.utils import translation

from scoring.models import Game, Table
from scoring.words import amounts, cards, dates
from tests.pages.routes import every_route
from tests.pages.test_marked import READ_ALOUD
from tests.pages.test_outbox import send, won_by
from tests.support.rounds import ANA_16, out
from tests.support.spreadsheets import bring_in
from tests.support.visitors import ClientVisitor

OTHERS = ("de", "es", "fr")
TOKENS = re.compile(r"\b[0-9a-f]{16}\b|[\w-]{24,}")


def language_of(page):
    assert page.headers["Content-Language"] == page.attribute("html", "lang")
    return page.headers["Content-Language"]


def choose(visitor, url, language):
    """From the page at `url`. Gives where that leads."""
    chooser = visitor.get(visitor.get(url).attribute("a[href^='/language/']", "href"))
    return visitor.submit(chooser, "/language/", {"language": language}).headers["Location"]


def plain(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("asked", "given"),
    [("de-CH,de;q=0.9", "de"), ("pt-BR,es;q=0.8,en;q=0.5", "es"), ("ja", "en"), (";;q=x", "en")],
)
def test_a_browser_gets_the_first_of_its_languages_that_there_is(asked, given):
    assert language_of(ClientVisitor(asked).get("/")) == given


def test_two_phones_at_one_table_differ_and_a_choice_outranks_the_browser(chips):
    other = ClientVisitor("fr")
    other.get(chips.links[1])
    assert choose(chips.keeper, chips.url + "more/", "de") == chips.url
    pages = [chips.page(), other.get(chips.url), chips.page()]
    assert [page.one("h1") for page in pages] == ["Runde 1", "Manche 1", "Runde 1"]
    choose(other, "/", "en")
    assert [other.get(chips.url).one("h1"), chips.page().one("h1")] == ["Round 1", "Runde 1"]


def test_the_chooser_names_each_language_in_itself(keeper):
    names = keeper.get("/language/").all(".languages button")
    assert {"Deutsch", "English ✓", "Español", "Français"} <= set(names)


def test_a_watcher_and_a_stranger_choose_and_come_back_to_their_page(chips):
    for url in (chips.links[0], "/how-to-play/?players=5", "/nowhere/"):
        visitor = ClientVisitor()
        assert choose(visitor, url, "es") == url
        assert language_of(visitor.get(url)) == "es"


def test_every_page_leads_to_the_chooser_or_to_more(chips):
    for name, (url, _) in every_route(chips.play(out(1))).items():
        page = chips.keeper.get(url)
        if b"<body" in page.content and name != "language":
            assert page.all("a[href^='/language/'], #menu a[href$='/more/']"), name


@pytest.mark.parametrize("back", ["https://elsewhere.test/", "//elsewhere.test/", "javascript:1"])
def test_the_chooser_leads_to_no_other_site_and_takes_no_unknown_language(keeper, back):
    page = keeper.get(f"/language/?next={back}")
    assert page.attribute(".back", "href") == "/"
    answer = keeper.submit(page, "/language/", {"language": "xx", "next": back})
    assert (answer.headers["Location"], language_of(keeper.get("/"))) == ("/", "en")


def test_failures_are_in_the_readers_language_and_leave_it_to_nobody_else(monkeypatch):
    def failures(visitor):
        visitor.client.raise_request_exception = False
        too_large = visitor.post("/games/new/", {"players": "x" * 10**6})
        pages = [visitor.get("/nowhere/"), visitor.post("/games/new/", {}), too_large]
        pages.append(visitor.get("/"))
        assert [page.status for page in pages] == [404, 403, 413, 500]
        return {page.one("h2") for page in pages}

    monkeypatch.setattr("scoring.access.current_table_to_read", lambda request: 1 / 0)
    english, german = failures(ClientVisitor()), failures(ClientVisitor("de"))
    assert not english & german
    assert translation.get_language() == "en"
    assert failures(ClientVisitor()) == english


def test_no_cache_may_give_a_page_without_asking_but_back_may_whatever_the_cookies(chips):
    for name, (url, _) in every_route(chips).items():
        answer = chips.keeper.get(url)
        if answer.status == 200:
            assert re.search("no-store|no-cache", answer.headers["Cache-Control"]), name
    assert "Cookie" not in chips.page().headers["Vary"]


@pytest.mark.parametrize(
    ("language", "letters"), [("en", "JQKA"), ("fr", "VDRA"), ("de", "BDKA"), ("es", "JQKA")]
)
def test_the_letters_on_the_cards(language, letters):
    keeper, king = ClientVisitor(language), letters[2]
    assert keeper.get("/").all(".fan i")[0] == king
    assert {face[0] for face in keeper.start().page().all(".counted i")} == {king}
    with translation.override(language):
        assert "".join(card.corner for card in cards.of_suit("♠", 11, 12, 13, 1)) == letters


@pytest.mark.parametrize(
    ("language", "day", "money", "average", "none", "one", "many"),
    [
        ("en", "Friday 6 March 2026", "−€1,200.50", "−2.5", "0 points", "1 point", "1,200 points"),
        (
            "de",
            "Freitag, 6. März 2026",
            "−1.200,50 €",
            "−2,5",
            "0 Punkte",
            "1 Punkt",
            "1.200 Punkte",
        ),
        ("fr", "vendredi 6 mars 2026", "−1 200,50 €", "−2,5", "0 point", "1 point", "1 200 points"),
        (
            *("es", "viernes, 6 de marzo de 2026", "−1.200,50 €", "−2,5"),
            *("0 puntos", "1 punto", "1.200 puntos"),
        ),
    ],
)
def test_days_numbers_money_and_plurals(language, day, money, average, none, one, many):
    evening = datetime(2026, 3, 6, 20, 5)
    with translation.override(language):
        assert (dates.full_day(evening), dates.clock(evening)) == (day, "20:05")
        assert plain(amounts.money(-120_050, "€")) == money
        assert (plain(amounts.money(300, "kr", whole=True)), amounts.money(0, "", whole=True)) == (
            "3 kr",
            "0",
        )
        assert (amounts.tenths(-2.5), amounts.tenths(-0.04)[0]) == (average, "0")
        assert [plain(amounts.points(n)) for n in (0, 1, 1200)] == [none, one, many]
        assert amounts.points(-5).split()[-1] == many.split()[-1]
        assert amounts.number(-1200) == "−1200"


@pytest.mark.parametrize("language", OTHERS)
def test_money_is_read_as_the_language_writes_it(language):
    game = ClientVisitor(language).start(preset="chips")
    for cents in (25, 120_000, 120_050):
        with translation.override(language):
            written = amounts.money(cents, "€", whole=True)
        game.do("chips/stakes/", {"chip_value": written}, on="chips/")
        assert Game.objects.values_list("chip_cents", "sign").get() == (cents, "€"), written
    assert game.page("chips/").attribute("[name=chip_value]", "value") == "1200,50"
    for unclear in ("1,200", "0.250"):
        assert game.attempt("chips/stakes/", {"chip_value": unclear}, on="chips/").status == 422


def an_evening(language):
    """Something of every kind that is stored."""
    keeper = ClientVisitor(language)
    points = keeper.start(target=20).play(ANA_16, ANA_16)
    points.do("rounds/1/strike/", on="rounds/1/")
    points.do("adjust/", {"seat": 2, "amount": 3, "note": "a bet"})
    points.seats("sit-out", seat=3)
    chips = keeper.start(preset="chips", chip_value="0,25 €", stack=20).play(out(1))
    assert send(chips, won_by(2, 2)).status == 200
    keeper.fill_in(chips.session + "settle/")
    bring_in(keeper, b"Date,Ana,Ben\n2024-05-02,1004,66\n")
    # The form offers the table's name in the reader's language, which does not rename it.
    name = keeper.get(chips.table).attribute("[name=name]", "value")
    assert keeper.fill_in(chips.table, {"name": name, "time_zone": "Europe/Paris"}).status == 302
    return points, chips


def files_of(points, chips):
    urls = [game.url + name for game in (points, chips) for name in ("export.json", "export.csv")]
    urls += [chips.table + name for name in ("export.json", "results.csv")]
    files = [chips.keeper.get(url) for url in urls]
    return [(f.headers["Content-Disposition"], TOKENS.sub("", f.content.decode())) for f in files]


def test_what_is_stored_and_its_files_are_the_same_in_every_language(clock):
    english, *others = (files_of(*an_evening(language)) for language in ("en", *OTHERS))
    assert others == [english] * len(OTHERS)
    assert set(Table.objects.values_list("name", flat=True)) == {"Our table"}


def workings_of(page):
    """All of a page but its words: links, fields, and the figures of its charts."""
    worded = {*READ_ALOUD, "lang"}
    return [
        (node.tag, name, TOKENS.sub("", value or ""))
        for node in page.dom.css("*")
        for name, value in node.attributes.items()
        # A picture is as tall as its words make it.
        if name not in worded and (node.tag, name) != ("img", "height")
    ]


def test_only_the_words_of_a_page_change_with_the_language(clock):
    points, chips = an_evening("en")
    chips.do("chips/stakes/", {"chip_value": "2"}, on="chips/")
    Table.objects.update(name="Fridays")
    past = Game.objects.get(past=True).get_absolute_url()
    urls = [url for name, (url, _) in every_route(chips).items() if name != "language"]
    urls += [points.url, points.url + "summary/", chips.links[0], past, past + "totals/"]
    urls += ["/games/?since=2024-05-02", "/leaderboard/?since=2024-05-02"]
    german = ClientVisitor("de")
    german.get(chips.links[1])
    # By then neither phone has the pencil.
    clock.skip(hours=1)
    for url in urls:
        ours, theirs = chips.keeper.get(url), german.get(url)
        assert theirs.headers.get("Location") == ours.headers.get("Location")
        if b"<body" in ours.content:
            assert workings_of(theirs) == workings_of(ours), url
