"""A watcher's board follows every change, and is never an old one."""

import re

import pytest
from hypothesis import Phase, find, settings

from scoring.ledger import games, tables
from scoring.models import Player, Session
from tests.pages.test_files import write
from tests.support.random_games import NAMES, logs
from tests.support.rounds import out
from tests.support.server import ROOT
from tests.support.slow import slow
from tests.support.visitors import ClientVisitor


class Watcher(ClientVisitor):
    """Gets a new board only when the version has changed, as the watch page does."""

    def __init__(self, link):
        super().__init__()
        self.link, self.shown = link, self.get(link)

    def board(self):
        answer = self.get(self.shown.attribute("#board", "hx-get"), htmx=True)
        if answer.status != 204:
            self.shown = answer
        assert self.shown.one("#board") == self.get(self.link).one("#board")
        return self.shown.one("#board")


@pytest.mark.parametrize("currency", ["chips", *slow("points")])
def test_the_board_follows_every_kind_of_entry(currency):
    unshrunk = settings(phases=[Phase.generate], max_examples=500)
    opening, *log = find(logs(currency, 80), lambda log: len(log) > 40, settings=unshrunk)
    game = games.start(tables.create(), opening, [NAMES[seat] for seat in opening.seats])
    watcher, shown = Watcher(f"/watch/?key={game.session.watch_secret}"), set()
    for entry in log:
        write(game, entry)
        shown.add(watcher.board())
    assert len(shown) > 20


def test_the_board_follows_what_is_no_entry(clock, keeper):
    keeper.start("Zed, Yan", "chips")
    game = keeper.start(preset="chips").play(out(1))
    watcher, url = Watcher(game.links[0]), f"/players/{Player.objects.get(name='Ana').pk}/"
    assert "Ana" in watcher.board()
    keeper.fill_in(url, {"name": "Anna"}, url + "rename/")
    assert "Anna" in watcher.board()
    keeper.fill_in(url, {"into": Player.objects.get(name="Zed").pk}, url + "merge/")
    assert "Zed takes the pot" in watcher.board()
    file = game.export | {"id": "another"}
    game.do("delete/", on="end/")
    assert "Yan" in watcher.board()
    keeper.upload(file)
    assert "Zed takes the pot" in watcher.board()


def test_a_replaced_link_gets_no_board(chips):
    link = chips.play(out(1)).links[0]
    assert "Ana takes the pot" in ClientVisitor().get(link, htmx=True).text
    chips.keeper.fill_in(chips.session + "share/", action=chips.session + "watch-link/")
    assert ClientVisitor().get(link, htmx=True).status == 404


def games_on(watcher):
    """The players of each game on the board, which a poll has brought up to date."""
    watcher.board()
    return [game.attributes["aria-label"] for game in watcher.shown.dom.css(".watched")]


def test_the_board_names_the_table(keeper, chips):
    watcher = Watcher(chips.links[0])
    keeper.fill_in(chips.table, {"name": "Thursday club", "time_zone": "UTC"})
    assert watcher.board().startswith("Thursday club")


def test_games_that_run_at_once_stand_side_by_side_and_keep_their_places(clock, keeper):
    first = keeper.start("Ana, Ben", "chips")
    watcher = Watcher(first.links[0])
    clock.skip(minutes=1)
    second = keeper.start("Cal, Dee", "chips")
    for game in first, second, first:
        clock.skip(minutes=1)
        game.play(out(1))
        assert games_on(watcher) == ["Ana and Ben", "Cal and Dee"]
    second.do("end/")
    clock.skip(minutes=1)
    first.play(out(2))
    assert games_on(watcher) == ["Ana and Ben", "Cal and Dee"]
    assert watcher.shown.all(".news h3")[1] == "Cal wins"


def test_a_game_leaves_the_board_when_the_table_moves_on(clock, keeper):
    keeper.start("Gus, Hal", "chips").play(out(1)).do("end/")
    clock.skip(minutes=1)
    watcher = Watcher(keeper.start("Ana, Ben", "chips").play(out(1)).links[0])
    assert games_on(watcher) == ["Ana and Ben"]
    clock.skip(minutes=1)
    keeper.start("Ana, Cal", "chips")
    assert games_on(watcher) == ["Ana and Cal"]


def test_watchers_follow_a_game_resumed_from_last_week_and_no_other(clock, keeper):
    keeper.start("Gus, Hal", "chips").play(out(1)).do("end/")
    clock.skip(minutes=1)
    game = keeper.start("Ana, Ben", "chips").play(out(1))
    clock.skip(days=7)
    watcher = Watcher(game.links[0])
    for number in 3, 4:
        game.play(out(2))
        assert games_on(watcher) == ["Ana and Ben"]
        assert watcher.shown.one(".about h2") == f"Round {number}"
    clock.skip(minutes=1)
    keeper.start("Eli, Fay")
    assert games_on(watcher) == ["Ana and Ben"]


def test_a_member_sees_the_live_scores_and_no_watch_link(chips):
    session, member = Session.objects.get(), ClientVisitor()
    member.get(f"/members/?key={session.table.member_secret}")
    page = member.get(chips.session + "live/")
    assert page.all(".name") == ["Ana", "Ben", "Cal", "Dee"]
    assert session.watch_secret.encode() not in page.content
    poll = page.attribute("#board", "hx-get")
    assert member.get(poll, htmx=True).status == 204
    chips.play(out(1))
    assert "Ana takes the pot" in member.get(poll, htmx=True).text


def test_the_board_s_styles_need_nothing_newer_than_a_television_of_2022():
    styles = (ROOT / "static/css/scoreboard.css").read_text("utf-8")
    newer = r":(has|is|where)\(|\d[dsl]v[hw]|\dcq|@container|@layer|[^-]aspect-ratio:|color-mix"
    assert re.findall(newer, styles) == []
