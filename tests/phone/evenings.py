"""Random evenings against a model. The model is the list of hands that were really played.

Each keeper enters every hand that their page asks for. They slip and mend it, or never notice;
take the pencil from each other; undo each other's rounds; and tap Rematch on a page that is games
behind. They answer a question truly.
"""

import json
import random
import re
import time
from collections import Counter

from scoring.rules.deal import Deal
from scoring.rules.facts import as_asked
from scoring.rules.ruleset import PRESETS
from tests.phone.node import as_json
from tests.support.cards import play_a_round
from tests.support.visitors import HttpVisitor

ROUNDS_A_GAME = 5
FATES = ["through"] * 3 + ["lost request", "lost answer"]
# The server dates a Rematch that has waited by its age, which is as exact as a request is quick.
# So a game does not end in the very second in which the other keeper has asked for it.
GAME_SECONDS = 1
NO_SIGNAL = ["lost request"] * 50


class Evening:
    def __init__(self, node, server, seed):
        self.node, self.server, self.chance = node, server, random.Random(seed)
        self.preset = self.chance.choice(["chips", "chips", "points"])
        self.owners = self.chance.choice(["A", "AB", "AB", "AB"])
        self.slip_rate = self.chance.choice([0, 0.25])
        self.restarts = seed % 10 == 0
        self.hands, self.slips, self.met = [], [], Counter()
        # The hands that each keeper has saved, and that nobody has taken back since.
        self.saved = {owner: set() for owner in self.owners}
        # Each game's place in the evening, by its id or by the token that begins it.
        self.games, self.finished, self.answered = {}, 0, {}
        self.rematch_tapped = dict.fromkeys(self.owners, 0)
        self.first = HttpVisitor(server.port).start(
            preset=self.preset, rounds=ROUNDS_A_GAME, target=0
        )
        self.table = self.first.table
        self.visitors = {owner: HttpVisitor(server.port) for owner in self.owners}
        self.tabs, self.marks, self.has_signal = [], {}, dict.fromkeys(self.owners, True)
        node.ask("putAway")
        link, game = self.first.links[1], self.first.url.split("/")[2]
        self.games[game] = 0
        for owner, visitor in self.visitors.items():
            visitor.get(link)
            self.open(f"{owner}1", game)

    def play(self):
        """Gives a count of what happened on the way."""
        for _ in range(self.chance.randint(4, 3 * ROUNDS_A_GAME - 1)):
            repeat = self.hands and self.chance.random() < 0.4
            self.hands.append(self.hands[-1] if repeat else self.deal(unlike=self.slips))
            self.met["repeated hands"] += bool(repeat)
            for _ in range(self.chance.randint(1, 5)):
                self.something_happens(self.chance.choice(self.tabs))
        self.go_home()
        assert [facts for game in self.stored() for facts in game] == self.hands
        return self.met + Counter(hands=len(self.hands))

    def deal(self, unlike):
        deal = Deal(1, (1, 2, 3, 4), 1, PRESETS[self.preset])
        while (facts := as_json(as_asked(play_a_round(deal, self.chance), deal.rules))) in unlike:
            pass
        return facts

    def something_happens(self, tab):
        owner, luck = tab[0], self.chance.random()
        if luck < 0.5:
            self.catch_up(tab, self.slip_rate)
        elif luck < 0.65:
            self.has_signal[owner] = not self.has_signal[owner]
        elif luck < 0.73:
            self.reload(tab, tab)
        elif luck < 0.78:
            self.reload(tab, f"{owner}2")
        elif luck < 0.86:
            self.undo_the_last_round(tab)
        elif luck < 0.92 and self.restarts:
            self.server.kill()
            self.connect(tab)
            self.server.start()
            self.restarts = False
            self.met["restarts"] += 1
        self.connect(tab)
        self.answer(tab)

    def open(self, tab, game, *, is_served=True):
        owner, served = tab[0], None
        visitor = self.visitors[owner]
        if is_served:
            page = visitor.get(f"/games/{game}/")
            served = json.loads(page.dom.css_first("#game").text())
            self.marks[owner] = page.hidden("#round")["token"].split("-")[0] + "-"
        phone = owner, self.server.origin, visitor.cookie_header, self.marks[owner]
        self.node.ask("open", tab, *phone, game, served)
        self.tabs = list(dict.fromkeys([*self.tabs, tab]))

    def reload(self, tab, as_tab):
        """With no signal, the page is the one that the phone keeps."""
        game = self.look(tab)["game"]
        self.open(as_tab, game, is_served=self.has_signal[tab[0]] and len(game) == 16)
        self.met["reloads" if tab == as_tab else "second tabs"] += 1

    def fates(self, tab):
        return self.chance.choices(FATES, k=6) if self.has_signal[tab[0]] else NO_SIGNAL

    def connect(self, tab, *, is_sure=False):
        fates = self.fates(tab)
        self.node.ask(
            "connect", [one for one in self.tabs if one[0] == tab[0]], fates * (not is_sure)
        )

    def first_place(self, game):
        """Of a game's first round, among the evening's hands."""
        if game not in self.games:
            self.games |= {game: place for place, game in enumerate(self.stored_ids())}
        return self.games[game] * ROUNDS_A_GAME

    def look(self, tab):
        page = self.node.ask("look", tab)
        assert len(self.owners) == 2 or not (page["follows"] or page.get("question")), page
        return page

    def catch_up(self, tab, slip_rate):
        """A keeper enters each hand that the page still asks for."""
        owner = tab[0]
        for _ in range(100):
            page = self.look(tab)
            first = self.first_place(page["game"])
            place = first + len(page["rounds"])
            if page["is_over"]:
                if not self.rematch(tab, first // ROUNDS_A_GAME):
                    return
                continue
            if place >= len(self.hands):
                return
            # Or a lost round would be entered again, and never missed.
            assert place not in self.saved[owner], f"hand {place + 1} was lost"
            if page["follows"]:
                self.node.ask("takePencil", tab)
                self.met["pencils taken"] += 1
            is_last = (place + 1) % ROUNDS_A_GAME == 0
            if not is_last and self.chance.random() < slip_rate:
                self.slip(tab, place - first + 1, self.hands[place])
                continue
            if is_last:
                others = [at for one, at in self.rematch_tapped.items() if one != owner]
                time.sleep(max([0, *(at + GAME_SECONDS - time.time() for at in others)]))
            self.node.ask("save", tab, self.hands[place])
            self.saved[owner].add(place)
            self.finished = max(self.finished, (place + 1) // ROUNDS_A_GAME)
        raise AssertionError(f"the page never moves on from {page}")

    def rematch(self, tab, showing):
        """For the game that is being played, once those that this page has missed are stored."""
        meant = max(showing + 1, self.finished)
        if meant * ROUNDS_A_GAME >= len(self.hands):
            return False
        if meant > showing + 1:
            if (
                sum(len(game) == ROUNDS_A_GAME for game in self.stored()[showing + 1 :])
                < meant - showing - 1
            ):
                return False
            self.met["stale rematches"] += 1
        self.node.ask("rematch", tab)
        self.rematch_tapped[tab[0]] = time.time()
        game = self.look(tab)["game"]
        if len(game) > 16:
            self.games.setdefault(game, meant)
        return True

    def slip(self, tab, number, hand):
        self.slips.append(self.deal(unlike=self.hands))
        self.node.ask("save", tab, self.slips[-1])
        if self.chance.random() < 0.4:
            return  # Unnoticed, until a question shows it or the evening ends.
        self.connect(tab)
        page = self.look(tab)
        if page["rounds"][number - 1 :] != self.slips[-1:]:
            return
        if page["latest"] == "recorded" and self.chance.random() < 0.5:
            self.undo_the_last_round(tab)
        else:
            self.node.ask("correct", tab, number, hand)
            self.met["corrections"] += 1

    def undo_the_last_round(self, tab):
        """Whoever entered it, and whether or not it was right."""
        page = self.look(tab)
        if page["latest"] == "recorded" and not page["is_over"]:
            self.node.ask("undo", tab)
            self.may_be_gone(self.first_place(page["game"]), len(page["rounds"]) - 1)
            self.met["undos of the other's round" if page["follows"] else "undos"] += 1

    def may_be_gone(self, first, kept):
        for saved in self.saved.values():
            saved -= set(range(first + kept, first + ROUNDS_A_GAME))

    def answer(self, tab):
        """As someone would who remembers the hands."""
        question = self.look(tab).get("question")
        if not question:
            return
        has_undone = self.met["undos"] or self.met["undos of the other's round"]
        assert self.slips or has_undone, "a question, though both entered the same hands"
        # A key begins with the latest stored entry. While a run waits, only the other keeper can
        # store another, and only that may bring up a second question.
        latest = question["key"].split()[0]
        self.met["outdated answers"] += question["tokens"][0] in self.answered
        for token in question["tokens"]:
            assert self.answered.get(token) != latest, "a run earned two questions"
            self.answered[token] = latest
        first = self.first_place(question["mine"]["game"])
        sides = {
            "theirs": self.stored()[first // ROUNDS_A_GAME],
            "mine": question["mine"]["rounds"],
        }
        truth = self.hands[first : first + ROUNDS_A_GAME]
        offered = re.findall(r'name="answer" value="(\w+)"', question["text"])
        assert {"theirs", "mine"} <= set(offered), question
        choice = max(
            sides, key=lambda side: (len(sides[side]), sum(map(dict.__eq__, sides[side], truth)))
        )
        self.may_be_gone(first, len(sides[choice]))
        self.node.ask("answer", tab, choice, self.fates(tab))
        self.met[f"kept {choice}"] += 1

    def go_home(self):
        """The signal comes back for good, and the slips that are left are corrected."""
        self.has_signal = dict.fromkeys(self.owners, True)
        for _ in range(60):
            for tab in self.tabs:
                self.connect(tab, is_sure=True)
                self.answer(tab)
                self.catch_up(tab, 0)
            if not any(self.look(tab)["waiting"] for tab in self.tabs):
                break
        else:
            raise AssertionError([self.look(tab) for tab in self.tabs])
        for place, (game, rounds) in enumerate(zip(self.stored_ids(), self.stored(), strict=True)):
            self.open("A1", game)
            for number, facts in enumerate(rounds, 1):
                if facts in self.slips:
                    self.node.ask(
                        "correct", "A1", number, self.hands[place * ROUNDS_A_GAME + number - 1]
                    )
            self.connect("A1", is_sure=True)

    def stored(self):
        """Each game's rounds."""
        games = self.first.keeper.get(self.table + "export.json").json["games"]
        return [
            rounds_in(game["log"]) for game in sorted(games, key=lambda game: game["log"][0]["at"])
        ]

    def stored_ids(self):
        links = self.first.keeper.get("/games/").dom.css("main a[href^='/games/']")
        found = dict.fromkeys(link.attributes["href"].split("/")[2] for link in links)
        logs = {
            game: self.first.keeper.get(f"/games/{game}/export.json").json["log"]
            for game in found
            if len(game) == 16
        }
        return sorted(logs, key=lambda game: logs[game][0]["at"])


def rounds_in(log):
    """The facts on the sheet, worked out from an exported log with none of the product's code."""
    in_force, rounds = [], []
    for entry in log:
        in_force = in_force[:-1] if entry["kind"] == "undone" else [*in_force, entry]
    for entry in in_force:
        if entry["kind"] == "recorded":
            rounds.append(entry["facts"])
        elif entry["kind"] == "corrected":
            rounds[entry["number"] - 1] = entry["facts"]
    return rounds


def play_evenings(node, server, seeds, kind=Evening):
    met = Counter()
    for seed in seeds:
        try:
            met += kind(node, server, seed).play()
        except AssertionError as error:
            error.add_note(f"The evening's seed was {seed}.")
            raise
    return met
