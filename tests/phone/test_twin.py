"""The phone's twin equals Python after every entry of a game, in figures and in words."""

import random
import shutil
from collections import Counter
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from django.utils import timezone, translation

from scoring.display.board import board_of
from scoring.display.scoreboard import heading_of, places_of, short_names
from scoring.display.standings import standings
from scoring.models import Game, Table
from scoring.reading.book import Book, Logged, Sitter
from scoring.rules import entries
from scoring.rules.checks import round_faults
from scoring.rules.facts import COUNTS, Facts, as_asked
from scoring.rules.refusals import faults_of
from scoring.rules.rematch import rematch_of
from scoring.rules.replay import advance, replay, scored, taking_back
from scoring.rules.result import result_of
from scoring.words import results
from scoring.words import round_faults as fault_words
from scoring.words.badges import Look
from scoring.words.rounds import payouts
from scoring.words.rulebook import stakes_in_brief
from scoring.words.table_page import what_to_deal
from scoring.words.text import spelling, split_names
from tests.phone.guesses import guess, opening_by
from tests.phone.node import SCRIPTS, Node, as_json
from tests.rules.table import deal_of, round_of
from tests.support.cards import as_fields, play_a_round
from tests.support.random_games import GUESSES, NAMES
from tests.support.slow import slow
from tools import catalogues

LANGUAGES = catalogues.languages()
PLACE = ("seat", "name", "total", "role", "detail", "to_win", "progress", "absence")
# The form has no target for these, so the phone never meets them.
NOT_TAPPABLE = {"two_hands", "nobody_played_comet", "nobody_held_comet", "below_none"}
NOT_TAPPABLE |= {"not_dealt_in", "seat_not_dealt_in"}
# One is shortened in the bar, and one is fenced off from the numbers beside it.
EVERYONE = NAMES | {1: "Anastasia Featherstonehaugh", 2: "דנה"}


def book_with(log, names=EVERYONE):
    rows = [Logged("", timezone.now(), entry) for entry in log]
    sitters = {seat: Sitter(seat, name) for seat, name in names.items()}
    looks = {seat: Look(seat, "Z") for seat in names}
    return Book(Game(table=Table()), sitters, rows, replay(log), looks)


def standing(book):
    sheet, names = book.sheet, book.names
    deal, result = sheet.next_deal, result_of(sheet)
    return {
        "preset": sheet.preset,
        "rules": sheet.rules,
        "stakes": sheet.stakes,
        "order": sheet.seating.order,
        "totals": sheet.totals,
        "rounds": [(one.deal, one.facts, one.scores, one.struck) for one in sheet.rounds],
        "deal": deal,
        "to_deal": [what_to_deal(deal), deal.cards_taken_out],
        "winners": result and result.winners,
        "header": [heading_of(sheet), stakes_in_brief(sheet)],
        "places": [
            {part: getattr(one, part) for part in PLACE} for one in places_of(book).values()
        ],
        "ranks": [(seat, one.rank, one.about) for seat, one in standings(book).items()],
        "result": result
        and [results.headline(sheet, names), results.margin(sheet) if result.winners else ""],
        "warnings": list(results.warnings(sheet, names)),
    }


def board(book, facts, deal, old):
    found, played = board_of(book, deal, facts, old=old), scored(facts, deal)
    moves = found.pot and [
        {part: move[part] for part in ("colour", "sentence", "why")} for move in found.pot.moves
    ]
    return {
        "facts": facts,
        "scores": played.scores,
        "refusals": [(one.message, one.seat) for one in round_faults(facts, deal, book.names)],
        "payouts": payouts(played, book.names),
        "asks": found.asks,
        "rows": [
            {
                "before": row.before,
                "after": row.after,
                "reasons": row.reasons,
                "role": row.place.role,
            }
            for row in found.rows
        ],
        "status": tuple(found.status),
        "pot": found.pot and [found.pot.title, found.pot.round, moves],
    }


def spoiled(facts, deal, chance):
    """With a few slips of the finger."""
    for _ in range(chance.randint(1, 3)):
        seat, slip = chance.choice(deal.seats), chance.random()
        if slip < 0.15:
            facts = replace(facts, winner=chance.choice([None, seat]))
        elif slip < 0.35:
            comet = chance.choice([(None, None), ("none", None), ("held", seat), ("played", seat)])
            facts = replace(facts, comet=comet[0], comet_seat=comet[1])
        else:
            count = chance.choice(COUNTS)
            most = deal.hand_size + 1 if count == "cards_left" else 4
            hand = replace(facts.hand(seat), **{count: chance.choice([0, 1, most - 1, most])})
            facts = replace(facts, hands=(*(h for h in facts.hands if h.seat != seat), hand))
    return facts


class Twins:
    """One game, kept by Python and by the phone, and compared at every step."""

    def __init__(self, node, opening, met=None):
        self.node, self.book = node, book_with([opening])
        self.met = Counter() if met is None else met
        short = short_names(self.book)
        players = [
            {"name": name, "short": short[seat], "colour": seat} for seat, name in EVERYONE.items()
        ]
        node.ask("begin", players)
        self.compare(node.ask("stored", as_json(opening) | {"kind": "opened"}))

    @property
    def sheet(self):
        return self.book.sheet

    def compare(self, phones):
        ours = as_json(standing(self.book))
        assert phones == ours
        self.met.update(part for part in ("result", "warnings") if ours[part])

    def allows(self, entry):
        return entry and not faults_of(self.sheet, entry, len(self.book.sheets) + 1, NAMES)

    def add(self, *added):
        for entry in added:
            self.book.sheets.append(advance(self.sheet, entry, len(self.book.sheets) + 1))

    def post(self, route, fields):
        token = f"token-{len(self.book.sheets)}"
        item = {"route": route, "query": urlencode(fields, doseq=True), "token": token}
        self.compare(self.node.ask("posted", item))

    def enter(self, entry):
        """As a post that waits, if it can, and else as the server sends it."""
        self.add(entry)
        self.met[entry.kind] += 1
        match entry:
            case entries.Recorded():
                self.post("rounds/", as_fields(entry.facts))
            case entries.Corrected() if self.is_as_the_form_makes_it(entry):
                fields = as_fields(entry.facts) | {"dealt": entry.seats, "ante": entry.ante}
                self.met["posted correction"] += 1
                self.post(f"rounds/{entry.number}/", fields)
            case entries.Struck():
                self.post(f"rounds/{entry.number}/strike/", {})
            case entries.Undone():
                self.post("undo/", {})
            case _:
                self.compare(self.node.ask("stored", as_json(entry) | {"kind": entry.kind}))

    def is_as_the_form_makes_it(self, correction):
        was, now = (sheet.round(correction.number) for sheet in (self.sheet.before, self.sheet))
        if (was.facts, was.deal, was.struck) == (now.facts, now.deal, now.struck):
            return False
        old, seats = was.deal.seats, correction.seats
        in_order = tuple(seat for seat in self.sheet.seating.order if seat in seats)
        return seats == (old if set(seats) == set(old) else in_order)

    def take_back_the_last_round(self):
        if undos := taking_back(self.sheet):
            self.met["taken back from under a correction"] += len(undos) > 1
            self.met["correction kept"] += undos[-1] != entries.Undone()
            self.add(*undos)
            self.post("undo/", {"of": "its token"})

    def tap(self, taps, old=None):
        deal = old.deal if old else self.sheet.next_deal
        facts = as_asked(taps, deal.rules)
        self.met.update(["board", *(one.code for one in round_faults(facts, deal, NAMES))])
        phones = self.node.ask("board", taps, old.number if old else 0)
        assert phones == as_json(board(self.book, facts, deal, old))

    def tap_at_random(self, chance):
        old = chance.choice([None, chance.choice(self.sheet.rounds or [None])])
        deal = old.deal if old else self.sheet.next_deal
        dealt = play_a_round(deal, chance)
        for taps in (chance.choice([dealt, dealt, Facts()]), spoiled(dealt, deal, chance)):
            self.tap(taps, old)

    def rematch(self):
        seats, opening, then = rematch_of(self.sheet)
        names = {number: EVERYONE[seat] for number, seat in enumerate(seats, 1)}
        self.met["rematch with someone sitting out"] += bool(then)
        assert self.node.ask("rematch") == as_json(standing(book_with([opening, *then], names)))


def compare_at_random(games, scripts=SCRIPTS):
    """Gives how often it met each kind of entry, each refusal and some rarer things."""
    met = Counter()
    with Node("twin.js", scripts) as node:
        for seed in range(games):
            chance = random.Random(seed)
            game = Twins(node, opening_by(chance), met)
            for _ in range(50):
                if chance.random() < 0.08:
                    game.take_back_the_last_round()
                elif game.allows(entry := guess(game.sheet, chance)):
                    game.enter(entry)
                    game.tap_at_random(chance)
                if result_of(game.sheet):
                    game.rematch()
            game.rematch()
    return +met


def test_the_phone_equals_python_after_every_kind_of_entry_in_whole_games():
    met = compare_at_random(games=24)
    rarer = {"result", "warnings", "posted correction", "rematch with someone sitting out"}
    rarer |= {"taken back from under a correction", "correction kept"}
    assert {*GUESSES, *rarer} - set(met) == set()
    refusals = {code for code in fault_words.SENTENCES if not code.startswith(("missing", "comet"))}
    assert refusals - set(met) == NOT_TAPPABLE


@pytest.mark.parametrize("language", [LANGUAGES[0], *slow(*LANGUAGES[1:])])
def test_the_phone_has_the_same_words_plurals_and_money_in(language):
    with translation.override(language):
        met = compare_at_random(games=6)
    assert met["board"] >= 200 and met["result"] >= 10


def scripts_with(tmp_path, script, rule, changed):
    scripts = shutil.copytree(SCRIPTS, tmp_path / "js")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    text = (scripts / "phone" / script).read_text("utf-8")
    assert rule in text
    (scripts / "phone" / script).write_text(text.replace(rule, changed), "utf-8")
    return scripts


def play_a_worked_round(scripts):
    deal = deal_of("points", target=16)
    counts = {"cards_left": [0, 3, 2, 4], "kings_played": [1, 0, 0, 1], "kings_held": [0, 2]}
    facts = round_of(1, "held-3", **counts)
    with Node("twin.js", scripts) as node:
        game = Twins(node, entries.Opened("points", deal.rules, deal.seats, 1))
        game.tap(facts)
        game.enter(entries.Recorded(as_asked(facts, deal.rules)))


@pytest.mark.parametrize(
    ("script", "rule", "changed"),
    [
        ("rules.js", '=== "king" ? hand.kings_held : 1', '=== "king" ? 1 : 1'),
        ("rules.js", "total <= OF_A_RANK", "total < OF_A_RANK"),
        ("replay.js", "Number(has_dealt)", "0"),
        ("replay.js", ">= rules.target", "> rules.target"),
    ],
    ids=["an amount", "a refusal", "the dealer", "the result"],
)
def test_one_rule_changed_on_the_phone_is_caught_in_a_worked_round(tmp_path, script, rule, changed):
    play_a_worked_round(SCRIPTS)
    scripts = scripts_with(tmp_path, script, rule, changed)
    with pytest.raises(AssertionError):
        play_a_worked_round(scripts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "changed"),
    [
        ("order.indexOf(after) + 1", "order.indexOf(after)"),
        ('absence !== "waiting"', "absence"),
        ("after: ring[place - 1]", "after: null"),
        ('"number" in entry && entry.number <= rounds', "false"),
    ],
    ids=["a latecomer's seat", "a wait for one hand", "a rematch's seats", "a correction kept"],
)
def test_a_fault_in_the_phones_replay_is_caught_by_the_random_games(tmp_path, rule, changed):
    scripts = scripts_with(tmp_path, "replay.js", rule, changed)
    with pytest.raises(AssertionError):
        compare_at_random(24, scripts)


# What keyboards and clipboards put into names.
TYPED = [
    *"aAiIsSeéÉßẞİıσςΣﬁǅＡ㎒Ș'’`-–—\"«,;，、،  \t\n\r.1_ييیكک",
    "e\u0301",
    "i\u0307",
    "❤\ufe0f",
]
TYPED += "\0\v\f\x7f\x85\xa0\xad\xb4\xa8\u0301\u034f\u0640\u200b\u200c\u200d\u200e\u202e\u2028"
TYPED += "\u2029\u2060\u2068\u3000\u3164\ufeff\ufffd\u0600\U000e0067\U0001f3f4"


def typed_at_random():
    chance = random.Random(0)
    return ["".join(chance.choices(TYPED, k=chance.randint(0, 7))) for _ in range(5000)]


def test_the_phone_finds_the_same_names_in_what_is_typed():
    texts = typed_at_random()
    with Node("twin.js") as node:
        for text, names in zip(texts, node.ask("namesIn", texts), strict=True):
            assert names == split_names(text), ascii(text)


def test_the_phone_takes_the_same_spellings_for_one_name():
    names = [name for text in typed_at_random() for name in split_names(text)]
    with Node("twin.js") as node:
        for name, spelled in zip(names, node.ask("spellings", names), strict=True):
            assert spelled == spelling(name), ascii(name)
