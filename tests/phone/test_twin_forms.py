"""A post does on the phone what the server's form makes of it, or is refused for the same cause."""

import random
import re
from collections import Counter
from dataclasses import asdict
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from scoring.display.phone import roster
from scoring.display.seats import rows_of
from scoring.forms.new_game import NewGameForm
from scoring.forms.posts import FORMS, Post
from scoring.forms.waiting_posts import store_form
from scoring.ledger import games
from scoring.ledger.tickets import Ticket
from scoring.models import Table
from scoring.reading.book import book_of
from scoring.reading.receipts import Receipts
from scoring.rules.result import result_of
from scoring.rules.ruleset import PRESETS
from tests.phone.guesses import opening_by
from tests.phone.node import SCRIPTS, Node, as_json
from tests.phone.test_twin import scripts_with
from tests.support.cards import as_fields, play_a_round
from tests.support.visitors import ClientVisitor

pytestmark = pytest.mark.django_db

KNOWN = ["Ana", "Ben", "Zoë", "O'Neil", "Mary Jo"]
NAMES = KNOWN + [f"Guest {letter}" for letter in "ABCDEFGHIJK"]
# The server chooses a newcomer's look, and only its own page links to a player.
NOT_THE_PHONES = {"id", "colour", "badge"}


def typed(name, chance):
    curly, decomposed = name.replace("'", "’"), name.replace("ë", "e\u0308")
    return chance.choice([name, name.lower(), name.upper(), curly, decomposed])


def new_game_by(chance):
    opening = opening_by(chance)
    names = [typed(name, chance) for name in chance.sample(NAMES, chance.choice([2, 3, 5, 12]))]
    fields = {"preset": opening.preset, "players": ", ".join(names), **asdict(opening.rules)}
    if opening.rules.for_chips:
        stakes = opening.stakes
        worth = f"{stakes.chip_cents / 100:g}" if stakes.chip_cents else ""
        fields |= {"chip_value": worth, "sign": stakes.sign, "stack": stakes.stack or ""}
    return fields | {"dealer": chance.choice(names)}


def post_by(book, chance):
    """A route and its fields. Those of a panel may name anyone, whether or not they can do it."""
    sheet = book.sheet
    seat, old = chance.choice(sheet.seating.order), chance.choice(sheet.rounds or [None])
    kind = chance.choice([*FORMS, "record", "record", "join", "join", "join", "reseat", "reopen"])
    match kind:
        case "record" if not result_of(sheet):
            return "rounds/", as_fields(play_a_round(sheet.next_deal, chance))
        case "round" if old:
            facts = chance.choice([old.facts, play_a_round(old.deal, chance)])
            return f"rounds/{old.number}/", as_fields(facts) | {
                "comet": as_fields(facts)["comet"] or ""
            }
        case "strike" if old and not old.struck:
            return f"rounds/{old.number}/strike/", {}
        case "undo" if sheet.before:
            return "undo/", {"kind": sheet.entry.kind}
        case "sit_out" | "leave":
            return f"players/{kind.replace('_', '-')}/", {"seat": seat}
        case "reseat":
            return "players/reseat/", {chance.choice(["up", "down", "dealer"]): seat}
        case "change_rules":
            rules = asdict(opening_by(chance).rules) | {"hand_size": chance.choice([0, 3, 20])}
            del rules["currency"]
            changes = dict(chance.sample(list(rules.items()), chance.randint(0, 6)))
            return "rules/change/", changes | chance.choice([{}, {}, {"king_held_per": "round"}])
        case "end" | "reopen":
            return f"{kind}/", {}
    away = [book.sitters[one].name for one in sheet.seating.order if sheet.seating.absence(one)]
    return "players/join/", {
        chance.choice(["name", "known"]): typed(chance.choice(NAMES + away * 8), chance),
        "when": chance.choice(["now", "later"]),
        "after": chance.choice(["", seat]),
        "score": chance.choice(["", "", 5, 300]),
    }


def as_sent(entry):
    return as_json(entry) | {"kind": entry.kind}


def start(node, table, fields):
    query, known = urlencode(fields), list(table.players.all())
    form = NewGameForm(QueryDict(query), [], known)
    assert form.is_valid(), form.errors
    phones = node.ask("opened", query, roster(known, known))
    book = book_of(games.start(table, form.opening(), form.cleaned_data["players"]))
    assert phones == [names_in(book), as_sent(form.opening())]
    return book


def names_in(book):
    return [sitter.name for sitter in book.sitters.values()]


def shown(rows):
    return [{part: row[part] for part in row.keys() - NOT_THE_PHONES} for row in rows]


def compare(node, book, route, fields):
    """Gives what became of the post."""
    query = urlencode(fields)
    post = Post(book.game.get_absolute_url() + route, QueryDict(query))
    form = post.form(book, Receipts(book))
    phones = node.ask("submitted", {"route": route, "query": query, "token": ""})
    is_too_late = form.needs_game_in_play and result_of(book.sheet)
    entries = form.entries() if form.is_valid() and not is_too_late else []
    if route != "undo/":
        assert phones["entries"] == [as_sent(entry) for entry in entries], (route, fields)
    if is_too_late:
        assert phones["fault"] == "over_already" or "reseat" in route
    elif form.is_valid() or form.faults:
        assert phones["fault"] == next((fault.code for fault in form.faults), None), (route, fields)
    if entries:
        store_form(form, Ticket(f"post-{len(book.log)}", "", ""))
    assert phones["names"] == names_in(book)
    assert phones["totals"] == as_json(book.sheet.totals)
    assert shown(phones["seats"]) == shown(as_json(rows_of(book)))
    return phones["fault"] or " and ".join(entry.kind for entry in entries) or "no change"


def compare_at_random(scripts=SCRIPTS):
    ClientVisitor().start(", ".join(KNOWN))
    table, met = Table.objects.get(), Counter()
    with Node("twin.js", scripts) as node:
        for seed in range(12):
            chance = random.Random(seed)
            book = start(node, table, new_game_by(chance))
            for _ in range(50):
                met[compare(node, book, *post_by(book, chance))] += 1
    return met


def test_every_post_that_can_wait_does_the_same_on_the_phone_as_on_the_server():
    stored = {"recorded", "corrected", "struck", "undone", "rules_changed", "ended", "reopened"}
    seating = {"joined", "sat_out", "left", "reseated", "reseated and joined", "no change"}
    refused = {"playing_already", "round_full", "comes_back_with_total", "starting_score_range"}
    refused |= {"not_at_table", "too_few_left", "dealer_not_dealt_in", "no_such_seat"}
    refused |= {"over_already", "not_ended_by_hand", "hand_size_too_large", "kings_once_a_round"}
    assert set(compare_at_random()) == stored | seating | refused


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "rule", "changed"),
    [
        ("forms.js", "others.indexOf(after) + 1", "others.indexOf(after)"),
        ("forms.js", "playerCalled(name, known, players);", "playerCalled(name, [], players);"),
        ("forms.js", "present.indexOf(down) + 1", "present.indexOf(down)"),
    ],
    ids=["the seat of one who comes back", "ana is Ana", "one place down"],
)
def test_a_fault_in_the_phones_seating_forms_is_caught(tmp_path, script, rule, changed):
    scripts = scripts_with(tmp_path, script, rule, changed)
    with pytest.raises(AssertionError):
        compare_at_random(scripts)


def test_the_evening_so_far_adds_up_wins_and_each_currency_by_player():
    def play(preset, players, *posts, **more):
        node.ask("opened", urlencode(asdict(PRESETS[preset]) | {"players": players, **more}), [])
        for route, query in posts:
            node.ask("submitted", {"route": route, "query": query, "token": ""})

    ana_wins, ben_wins, end = ("rounds/", "winner=1"), ("rounds/", "winner=2"), ("end/", "")
    with Node("twin.js") as node:
        # Antes of 1: Ana +4, Ben −2, Cal −2, of which half is from an earlier evening.
        play("chips", "Ana, Ben, Cal", ana_wins, ana_wins, end, chip_value="0.25", sign="$")
        # Still in play, so nobody has won it: Ben +2, Ana −1, and Dee −1 before she leaves.
        leaves = ("players/leave/", "seat=3")
        play("chips", "ana, BEN, Dee", ben_wins, leaves, chip_value="1", sign="$")
        # Level at 0, so both win.
        play("chips", "Ana, Cal", ana_wins, ben_wins, end, chip_value="1", sign="$")
        play("chips", "Cal, Dee", ana_wins, end, chip_value="2", sign="€")
        play("points", "Dee, Ana", ("rounds/", "winner=1&cards_left-2=3&comet=none"), end)
        # Its one round was on an earlier evening. Eli left then, and Fay plays on tonight.
        play("chips", "Fay, Ana, Eli", ana_wins, leaves, chip_value="1", sign="$")
        rows = node.ask("tally", [{1: 2, 2: -1, 3: -1}, {}, {}, {}, {}, {1: 2, 2: -1, 3: -1}])
    assert [[re.sub("[\u2066-\u2069]", "", str(part)) for part in row] for row in rows] == [
        ["Ben", "0", "+$1.75 €0"],
        ["Fay", "0", "$0.00 €0"],
        ["Cal", "2", "−$0.25 +€2"],
        ["Ana", "2", "−$0.50 €0"],
        ["Dee", "1", "−$1.00 −€2"],
    ]
