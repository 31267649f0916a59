"""Random evenings with every kind of entry that can wait. The model is a list of what was done.

The signal comes and goes. Two keepers hand the pencil over, or both keep score with no signal.
"""

import json
import random
from collections import Counter
from dataclasses import asdict, dataclass, field

from selectolax.lexbor import LexborHTMLParser

from scoring.rules.deal import Deal
from scoring.rules.facts import as_asked
from scoring.rules.ruleset import PRESETS, Rules
from tests.phone.evenings import FATES, NO_SIGNAL
from tests.phone.node import as_json
from tests.support.cards import play_a_round
from tests.support.visitors import HttpVisitor, spoken

NAMES = ["Ana", "Ben", "Cal", "Dee", "Eve", "Fay", "Gus", "Hal"]
SIGNAL = []


@dataclass
class Played:
    """One game: what each phone calls it, and what was done in it and not taken back."""

    keys: dict
    opening_steps: int = 1
    done: list = field(default_factory=list)
    shown: dict | None = None
    has_rematch: bool = False


class WholeEvening:
    def __init__(self, node, server, seed):
        self.node, self.server, self.chance = node, server, random.Random(seed)
        self.owners, self.met = "AB" if seed % 2 else "A", Counter()
        self.first = HttpVisitor(server.port).start(", ".join(NAMES[:5]), target=0)
        game, link, self.phones = self.first.url.split("/")[2], self.first.links[1], {}
        node.ask("putAway")
        for owner in self.owners:
            visitor = HttpVisitor(server.port)
            visitor.get(link)
            page = visitor.get(self.first.url)
            served = json.loads(page.dom.css_first("#game").text())
            mark = page.hidden("#round")["token"].split("-")[0] + "-"
            self.phones[owner] = owner, owner, server.origin, visitor.cookie_header, mark
            self.table = served["table"]
            node.ask("open", *self.phones[owner], game, served)
            node.ask("learnTable", owner, self.table)
        self.games, self.keepers = [Played(dict.fromkeys(self.owners, game))], "A"
        self.known = set(NAMES[:5])
        self.look(self.games[0])

    def play(self):
        """Gives a count of what happened on the way."""
        for _ in range(3):
            self.keepers = self.chance.choice(["A", "B", "AB", "BA"]) if self.owners[1:] else "A"
            self.games_before, has_signal = len(self.games), self.chance.random() < 0.4
            for _ in range(self.chance.randint(8, 20)):
                self.something_is_done()
                if self.chance.random() < 0.1:
                    self.reload()
                if not self.are_both_keeping:
                    has_signal ^= self.chance.random() < 0.15
                    fates = self.chance.choices(FATES, k=6) if has_signal else NO_SIGNAL
                    self.node.ask("connect", [self.keepers], fates)
            self.send_everything()
        self.check()
        return self.met

    @property
    def are_both_keeping(self):
        return len(self.keepers) == 2

    def each(self, function, *arguments):
        return [self.node.ask(function, owner, *arguments) for owner in self.keepers]

    def look(self, game):
        first, *other = [self.node.ask("turnTo", one, game.keys[one]) for one in self.keepers]
        assert other in ([], [first])
        game.shown = first
        return first

    def reload(self):
        for owner in self.keepers:
            self.node.ask("open", *self.phones[owner], self.games[-1].keys[owner], None)

    def something_is_done(self):
        game = self.games[-1]
        acts = [self.correct, self.strike, self.undo, self.undo, self.start_another]
        earlier = [one for one in self.games[:-1] if one.shown["rounds"]]
        if earlier and not self.are_both_keeping and self.chance.random() < 0.15:
            return self.rewrite(self.chance.choice(earlier[-2:]))
        if game.shown["is_over"]:
            acts += [self.play_on] * 3 + [self.rematch] * 5
        else:
            acts += [self.record] * 6 + [self.arrive, self.go, self.come_back, self.reseat] * 2
            acts += [self.change_a_rule]
            # The server tells by the time whether a game was over when the other phone began it,
            # and here a whole game takes less time than a request.
            if not (self.are_both_keeping and len(self.games) > self.games_before):
                acts += [self.end] * 3
        return self.do(self.chance.choice(acts), game)

    def do(self, act, game):
        before = self.look(game)
        entries = act(game, before) or []
        game.done += entries
        self.met.update(entry["kind"] for entry in entries)
        assert self.look(game)["steps"] == game.opening_steps + len(game.done), (act, entries)

    def rewrite(self, game):
        was_over = game.shown["is_over"]
        can_undo = game.done[-1]["kind"] in ("corrected", "struck")
        act = self.chance.choice([self.correct, self.correct, self.strike] + [self.undo] * can_undo)
        self.do(act, game)
        self.met["an earlier game rewritten"] += 1
        if was_over and game.has_rematch and not game.shown["is_over"]:
            self.met[f"back in play after a rematch: {act.__name__}"] += 1

    def submit(self, route, **fields):
        assert not any(self.each("submit", route, fields)), (route, fields)

    def facts_for(self, deal):
        deal = Deal(deal["number"], tuple(deal["seats"]), deal["dealer"], Rules(**deal["rules"]))
        return as_json(as_asked(play_a_round(deal, self.chance), deal.rules))

    def typed(self, name):
        """In another spelling, once the table has the name."""
        is_known = name in self.known
        self.known.add(name)
        return self.chance.choice([name, name.lower(), name.upper()]) if is_known else name

    def record(self, _, page):
        facts = self.facts_for(page["deal"])
        self.each("save", facts)
        return [{"kind": "recorded", "facts": facts}]

    def correct(self, _, page):
        if not page["rounds"]:
            return None
        old = self.chance.choice(page["rounds"])
        facts = old["facts"] if self.chance.random() < 0.15 else self.facts_for(old["deal"])
        self.each("correct", old["deal"]["number"], facts)
        if facts == old["facts"] and not old["struck"]:
            self.met["saved unchanged"] += 1
            return None
        return [{"kind": "corrected", "number": old["deal"]["number"], "facts": facts}]

    def strike(self, _, page):
        if not (counted := [one for one in page["rounds"] if not one["struck"]]):
            return None
        number = self.chance.choice(counted)["deal"]["number"]
        self.each("strike", number)
        return [{"kind": "struck", "number": number}]

    def undo(self, game, _):
        if game.done:
            self.each("undo")
            self.met[f"undone {game.done.pop()['kind']}"] += 1

    def arrive(self, _, page):
        seated = {page["names"][seat - 1] for seat in page["order"]}
        if not (others := [name for name in NAMES if name not in seated]):
            return None
        name, after = self.chance.choice(others), self.chance.choice(page["deal"]["seats"])
        when = self.chance.choice(["now", "later"])
        self.met["known names" if name in self.known else "new names"] += 1
        self.submit("players/join/", name=self.typed(name), when=when, after=after)
        return [{"kind": "joined", "name": name, "waits": when == "later", "after": after}]

    def go(self, _, page):
        if len(page["deal"]["seats"]) < 3:
            return None
        seat = self.chance.choice(page["deal"]["seats"])
        route, kind = self.chance.choice([("sit-out", "sat_out"), ("leave", "left")])
        self.submit(f"players/{route}/", seat=seat)
        return [{"kind": kind, "name": page["names"][seat - 1]}]

    def come_back(self, _, page):
        if not (away := [seat for seat in page["order"] if seat not in page["deal"]["seats"]]):
            return None
        seat, after = self.chance.choice(away), self.chance.choice(page["deal"]["seats"])
        name, order = page["names"][seat - 1], [one for one in page["order"] if one != seat]
        order.insert(order.index(after) + 1, seat)
        self.submit("players/join/", name=self.typed(name), when="now", after=after)
        self.met["came back"] += 1
        moved = {"kind": "reseated", "order": order, "dealer": page["deal"]["dealer"]}
        return [moved] * (order != page["order"]) + [{"kind": "joined", "name": name}]

    def reseat(self, _, page):
        order, playing, dealer = list(page["order"]), page["deal"]["seats"], page["deal"]["dealer"]
        pairs = [n for n in range(1, len(order)) if {*order[n - 1 : n + 1]} <= {*playing}]
        if pairs and self.chance.random() < 0.5:
            place = self.chance.choice(pairs)
            self.submit("players/reseat/", up=order[place])
            order[place - 1], order[place] = order[place], order[place - 1]
        else:
            dealer = self.chance.choice([seat for seat in playing if seat != dealer])
            self.submit("players/reseat/", dealer=dealer)
        return [{"kind": "reseated", "order": order, "dealer": dealer}]

    def change(self, page, **rules):
        self.submit("rules/change/", **rules)
        return [{"kind": "rules_changed", "rules": page["deal"]["rules"] | rules}]

    def change_a_rule(self, _, page):
        rule = self.chance.choice(["card_left", "king_played", "comet_held"])
        return self.change(page, **{rule: (page["deal"]["rules"][rule] + 1) % 3})

    def end(self, _, page):
        """By hand, or by agreeing that what has been reached is the end."""
        rules, highest = page["deal"]["rules"], max(page["totals"])
        counted = sum(not one["struck"] for one in page["rounds"])
        way = self.chance.choice(["by hand", "target", "rounds"])
        if way == "target" and 0 < highest != rules["target"]:
            return self.change(page, target=highest)
        if way == "rounds" and counted:
            return self.change(page, rounds=counted)
        self.submit("end/")
        return [{"kind": "ended"}]

    def play_on(self, _, page):
        if page["is_ended"]:
            self.submit("reopen/")
            return [{"kind": "reopened"}]
        self.met["played on"] += 1
        return self.change(page, target=0, rounds=0)

    def begun(self, keys, how):
        game = Played(dict(zip(self.keepers, keys, strict=True)))
        game.opening_steps = self.look(game)["steps"]
        self.games.append(game)
        self.met[how + " by both" * self.are_both_keeping] += 1
        return game

    def rematch(self, game, page):
        has_an_end = page["deal"]["rules"]["target"] or page["deal"]["rules"]["rounds"]
        # It could be over at once, as `something_is_done` explains.
        if not (self.are_both_keeping and has_an_end):
            self.begun(self.each("rematch"), "rematch")
            game.has_rematch = True

    def start_another(self, game, _):
        preset = self.chance.choice(["points", "chips"])
        names = self.chance.sample(NAMES, self.chance.randint(3, 5))
        typed, rules = [self.typed(name) for name in names], asdict(PRESETS[preset]) | {"target": 0}
        fields = {"table": self.table, "preset": preset, "players": ", ".join(typed), **rules}
        fields |= {"dealer": typed[1], "chip_value": "0.25" * (preset == "chips")}
        keys = [
            self.node.ask("start", owner, fields | {"after": game.keys[owner]})
            for owner in self.keepers
        ]
        page = self.begun(keys, "another game").shown
        assert (page["names"], page["deal"]["dealer"], page["deal"]["rules"]) == (names, 2, rules)

    def send_everything(self):
        """Nobody is asked anything, since no two keepers differ."""
        for owner in self.keepers:
            for fates in (["through", "lost answer"], self.chance.choices(FATES, k=6), SIGNAL):
                self.node.ask("connect", [owner], fates)
            waiting, held_up = self.node.ask("outbox", owner)
            assert not waiting, [spoken(LexborHTMLParser(text).root) for text in held_up]
        first, *other = [
            self.node.ask("idsOf", owner, [game.keys[owner] for game in self.games])
            for owner in self.keepers
        ]
        assert other in ([], [first]), "two keepers who started one game have two"
        for game, stored in zip(self.games, first, strict=True):
            game.keys = dict.fromkeys(self.owners, stored)
        for owner in self.owners:
            self.node.ask("learnTable", owner, self.table)

    def check(self):
        exported = self.first.keeper.get(self.first.table + "export.json").json["games"]
        assert len(exported) == len({game.keys["A"] for game in self.games}) == len(self.games)
        for game in self.games:
            stored = self.first.keeper.get(f"/games/{game.keys['A']}/export.json").json
            entries = in_force(stored)[game.opening_steps :]
            assert [entry["kind"] for entry in entries] == [one["kind"] for one in game.done]
            for entry, done in zip(entries, game.done, strict=True):
                assert {part: entry[part] for part in done} == done
            page = game.shown
            names = [page["names"][seat - 1] for seat in page["order"]]
            totals = {player["name"]: player["total"] for player in stored["players"]}
            assert totals == dict(zip(names, page["totals"], strict=True))
            assert stored["finished"] == page["is_over"]
            for owner in self.owners:
                assert self.node.ask("turnTo", owner, game.keys[owner]) == page


def in_force(exported):
    """The entries that were not taken back, each with the name of whom it is about."""
    entries = []
    for entry in exported["log"]:
        named = entry | {"name": exported["seats"][entry.get("seat", 1) - 1]}
        entries = entries[:-1] if entry["kind"] == "undone" else [*entries, named]
    return entries
