"""Weeks of a table's life, beside a pencil's count of what each player won and paid."""

import random
import re
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from django.urls import reverse

from scoring import models
from scoring.exports import from_json, to_json
from scoring.ledger import audit, games, imports, tables
from scoring.reading.book import book_of
from scoring.rules import entries
from scoring.rules.facts import Facts
from scoring.rules.ruleset import Rules
from tests.pages.test_chips import mark_in_game, pay
from tests.pages.test_evening_record import finish, printed
from tests.support.visitors import Game

NAMES = ["Ana", "Ben", "Cal", "Dee", "Eli", "Fay", "Gus", "Hal"]
CENTS = [5, 25, 100, 250]


@dataclass(eq=False)
class Evening:
    portable_id: str
    # Who has gone home, or has come only to pay.
    said: dict = field(default_factory=dict)
    # Once it has closed: the balances that it began with, and its summary.
    brought: Counter | None = None
    paper: str = ""


@dataclass
class Round:
    evening: Evening
    seats: tuple
    winner: int


@dataclass
class Played:
    portable_id: str
    names: list
    cents: int
    seats: tuple
    rounds: list = field(default_factory=list)
    deleted: bool = False


@dataclass(eq=False)
class Paid:
    """A write-off counts as a payment, and an old debt as one from the player who is owed."""

    payer: str
    receiver: str
    cents: int
    kind: str
    evening: Evening
    on_the_night: bool


def cents_in(text):
    return int(Decimal(re.sub(r"[^\d.-]", "", text.replace("−", "-")) or 0) * 100)


def debt_in(sentence):
    one, _, other, amount = sentence.partition(" since ")[0].split(maxsplit=3)
    return one, other, cents_in(amount)


def payment_in(sentence):
    if written_off := re.fullmatch(r"(\S+) wrote off (.+) that (\S+) owed", sentence):
        receiver, amount, payer = written_off.groups()
        return payer, receiver, cents_in(amount), "write_off"
    one, other, cents = debt_in(sentence)
    kind = {"paid": "payment", "owed": "debt"}[sentence.split()[1]]
    return (one, other, cents, kind) if kind == "payment" else (other, one, cents, kind)


def nonzero(amounts):
    return {name: cents for name, cents in amounts.items() if cents}


def handed(payments):
    total = Counter()
    for paid in payments:
        total[paid.payer] += paid.cents
        total[paid.receiver] -= paid.cents
    return total


def cleared_by(debts):
    total = Counter()
    for payer, receiver, cents in debts:
        total[payer] -= cents
        total[receiver] += cents
    return nonzero(total)


def columns_of(page):
    """By heading and then by name, having added up each line and each column."""
    headings, lines = page.all(".sums thead th")[1:], {}
    for row in page.dom.css(".sums tbody tr"):
        name, *figures = (cell.text().strip() for cell in row.css("th, td"))
        line = lines[name] = Counter(dict(zip(headings, map(cents_in, figures), strict=True)))
        gained = line["Balance before"] + line["Won or lost"] + line["Written off"]
        assert gained + line["Paid out"] - line["Received"] == line["Balance after"]
    totals = lines.pop("Total", Counter())
    columns = {one: nonzero({name: lines[name][one] for name in lines}) for one in headings}
    assert {one: sum(columns[one].values()) for one in headings} == dict(totals) or not lines
    assert totals["Balance after"] == 0
    return {heading: column for heading, column in columns.items() if column}


class Club:
    """Each step is taken in the product, and noted here. A round costs each loser one chip."""

    def __init__(self, keeper, clock, seed):
        self.keeper, self.clock, self.chance = keeper, clock, random.Random(seed)
        self.names, self.games, self.payments, self.evenings = list(NAMES), [], [], []
        self.treasurer = None
        self.move_to(tables.create())

    def move_to(self, table):
        self.table, self.url = table, reverse("tab", args=[table.public_id])
        self.keeper.get(f"{reverse('keep')}?key={table.keeper_secret}")

    def row(self, played):
        return self.table.games.get(portable_id=played.portable_id)

    def player(self, name):
        return self.table.players.get(name=name)

    def address(self, evening):
        return f"/sessions/{self.table.sessions.get(portable_id=evening.portable_id).public_id}/"

    def append(self, played, entry):
        games.append(book_of(self.row(played)), entry)

    def send(self, route, fields=()):
        action = self.page.attribute(f'form[action$="{route}"]', "action")
        assert self.keeper.submit(self.page, action, fields).status == 302

    def a_game(self):
        standing = [played for played in self.games if not played.deleted]
        return self.chance.choice(standing) if standing else self.start()

    def seated(self):
        return sorted({name for played in self.games for name in played.names})

    @property
    def latest(self):
        return self.evenings[-1]

    @property
    def is_open(self):
        return bool(self.evenings) and self.latest.brought is None

    # What the pencil says.

    def rounds(self, evening=None):
        for played in (played for played in self.games if not played.deleted):
            yield from ((played, one) for one in played.rounds if evening in (None, one.evening))

    def won(self, evening=None):
        won = Counter()
        for played, one in self.rounds(evening):
            won.subtract({played.names[seat - 1]: played.cents for seat in one.seats})
            won[played.names[one.winner - 1]] += played.cents * len(one.seats)
        return won

    def balances(self):
        balances = self.won()
        balances.update(handed(self.payments))
        return balances

    def paid_on(self, evening):
        return [paid for paid in self.payments if paid.evening is evening and paid.on_the_night]

    def here(self):
        played = {
            game.names[seat - 1] for game, one in self.rounds(self.latest) for seat in one.seats
        }
        said = dict.fromkeys(played, True) | self.latest.said
        return {name for name in said if said[name]}

    def note(self, payer, receiver, cents, kind="payment"):
        self.payments.append(Paid(payer, receiver, cents, kind, self.latest, self.is_open))

    def note_the_close(self):
        if self.is_open:
            brought = self.latest.brought = self.balances()
            brought.subtract(self.won(self.latest))
            brought.subtract(handed(self.paid_on(self.latest)))
            self.print_again([self.latest])

    def print_again(self, evenings):
        for evening in self.evenings:
            if evening in evenings and evening.brought is not None:
                evening.paper = self.summary_of(evening)

    # Play.

    def start(self):
        names = self.chance.sample(self.names, self.chance.randint(2, 4))
        cents, seats = self.chance.choice(CENTS), (1, 2, 3, 4)[: len(names)]
        stakes = entries.Stakes(0, cents, self.chance.choice(["€", "EUR"]))
        opening = entries.Opened("chips", Rules("chips", ante=1), seats, 1, stakes)
        played = Played(games.start(self.table, opening, names).portable_id, names, cents, seats)
        self.games.append(played)
        self.play(played)
        return played

    def play(self, played=None):
        """In any game, so often in one of an earlier week."""
        played = played or self.a_game()
        if self.row(played).finished:
            self.append(played, entries.Reopened())
        winner = self.chance.choice(played.seats)
        self.append(played, entries.Recorded(Facts(winner, (), "none")))
        evening = self.row(played).session.portable_id
        if not self.is_open:
            assert evening not in [one.portable_id for one in self.evenings]
            self.evenings.append(Evening(evening))
        assert evening == self.latest.portable_id
        played.rounds.append(Round(self.latest, played.seats, winner))

    def begin_the_week(self):
        """Those who stay at home owe, and are owed, what they were."""
        before = self.tonight + self.staying if self.games else []
        self.chance.choice([self.start, self.play])()
        self.check()
        away = [debt for debt in before if not set(debt[:2]) <= self.here()]
        assert self.treasurer or sorted(self.staying) == sorted(away)

    def leave(self):
        played = self.start()
        if len(played.seats) > 2:
            seat = self.chance.choice(played.seats)
            self.append(played, entries.Left(seat))
            played.seats = tuple(other for other in played.seats if other != seat)
            self.play(played)
            self.check()
            self.come_or_go(played.names[seat - 1])

    def come_or_go(self, name=None):
        if asked := sorted(self.here() | nonzero(self.balances()).keys()):
            name = name or self.chance.choice(asked)
            pk, comes = self.player(name).pk, name not in self.here()
            self.send("here/", {"asked": pk, "here": [pk] * comes})
            self.latest.said[name] = comes

    def finish(self):
        if self.is_open:
            finish(self.keeper, self.address(self.latest))
            self.note_the_close()

    def finish_too_soon(self):
        self.finish()
        self.clock.skip(minutes=1)
        self.check()
        self.mark_paid()
        address = self.address(self.latest)
        assert self.keeper.fill_in(address + "summary/", action=address + "reopen/").status == 302
        self.latest.brought = None
        for paid in self.payments:
            paid.on_the_night |= paid.evening is self.latest

    # Putting things right.

    def correct(self):
        played = self.a_game()
        number = self.chance.randrange(len(played.rounds))
        one = played.rounds[number]
        one.winner = self.chance.choice([seat for seat in one.seats if seat != one.winner])
        facts = Facts(one.winner, (), "none")
        self.append(played, entries.Corrected(number + 1, facts, one.seats, ante=1))
        # A resumed game's later summaries show its running totals.
        self.print_again([later.evening for later in played.rounds[number:]])

    def revalue(self):
        played = self.a_game()
        played.cents = self.chance.choice([cents for cents in CENTS if cents != played.cents])
        self.append(played, entries.StakesChanged(entries.Stakes(0, played.cents, "€")))
        self.print_again([one.evening for one in played.rounds])

    def delete_or_restore(self):
        played = self.chance.choice(self.games)
        played.deleted = not played.deleted
        games.set_deleted(self.row(played), played.deleted)
        self.print_again([one.evening for one in played.rounds])

    def merge(self):
        apart = [
            (one, other)
            for one in self.seated()
            for other in self.seated()
            if not any({one, other} <= set(played.names) for played in self.games)
            and one not in self.latest.said
        ]
        gone, kept = self.chance.choice(apart)
        tables.merge(self.player(gone), self.player(kept))

        def renamed(name):
            return kept if name == gone else name

        self.names.remove(gone)
        self.treasurer = renamed(self.treasurer)
        for played in self.games:
            played.names = [*map(renamed, played.names)]
        for paid in self.payments:
            paid.payer, paid.receiver = renamed(paid.payer), renamed(paid.receiver)
        self.payments = [paid for paid in self.payments if paid.payer != paid.receiver]
        for evening in (one for one in self.evenings if one.brought is not None):
            evening.brought[kept] += evening.brought.pop(gone, 0)
        self.print_again([evening for evening in self.evenings if gone in evening.paper])

    def export_and_import(self):
        self.table.refresh_from_db()
        files, table = to_json.table_files(self.table), tables.create()
        for content in files * 2:
            imports.store(table, from_json.read(content))
        self.move_to(models.Table.objects.get(pk=table.pk))

    # Paying.

    def mark_paid(self):
        if debts := self.tonight + self.staying:
            place = self.chance.randrange(len(debts))
            form = self.page.dom.css(".debt:not(.done) form")[place]
            fields = {one.attributes["name"]: one.attributes["value"] for one in form.css("input")}
            assert self.keeper.post(form.attributes["action"], fields, htmx=True).status == 200
            self.note(*debts.pop(place))
            self.check()
            assert self.tonight + self.staying == debts

    def pay_all_of_tonight_s(self):
        if self.tonight:
            staying = self.staying
            self.send("tonight-paid/")
            for debt in self.tonight:
                self.note(*debt)
            self.check()
            assert (self.tonight, self.staying) == ([], staying)

    def type_in(self, payer, receiver, cents, kind="payment"):
        page = self.keeper.get(self.page.attribute('.buttons a[href*="/pay/"]', "href"))
        typed = {"payer": self.player(payer).pk, "receiver": self.player(receiver).pk}
        typed |= {"amount": Decimal(cents) / 100} | ({} if kind == "payment" else {kind: "on"})
        answer = self.keeper.submit(page, page.attribute("main form", "action"), typed)
        if answer.all(".warn"):
            answer = self.keeper.submit(answer, page.attribute("main form", "action"), typed)
        assert answer.status == 302
        self.note(payer, receiver, cents, kind)

    def pay_a_part(self, kind="payment"):
        if debts := self.tonight + self.staying:
            payer, receiver, cents = self.chance.choice(debts)
            self.type_in(payer, receiver, self.chance.randint(1, cents), kind)

    def write_off(self):
        self.pay_a_part("write_off")

    def pay_anyone(self):
        if self.tonight + self.staying:
            self.type_in(*self.chance.sample(self.seated(), 2), self.chance.randint(1, 300))

    def pay_in_a_new_game(self):
        played = self.start()
        winner = played.rounds[0].winner
        loser = winner % len(played.names) + 1
        game = Game(self.keeper, self.row(played).get_absolute_url())
        assert mark_in_game(game, loser, winner, 1).status == 302
        self.note(played.names[loser - 1], played.names[winner - 1], played.cents)

    def add_an_old_debt(self):
        (debtor, creditor), euros = self.chance.sample(self.names, 2), self.chance.randint(1, 9)
        typed = {"debtor": debtor, "creditor": creditor, "amount": f"{euros} eur"}
        assert self.keeper.fill_in(self.url + "debt/", typed).status == 302
        self.note(creditor, debtor, euros * 100, "debt")

    def change_the_treasurer(self):
        self.treasurer = None if self.treasurer else self.chance.choice(self.seated())
        chosen = self.player(self.treasurer).pk if self.treasurer else ""
        self.send("treasurer/", {"treasurer": chosen})

    def take_back(self):
        page = self.keeper.get(self.url + "payments/")
        labels = [button.attributes["aria-label"] for button in page.dom.css(".made button")]
        sentences = [label.removeprefix("Undo: ") for label in labels]
        noted = [(paid.payer, paid.receiver, paid.cents, paid.kind) for paid in self.payments]
        assert sorted(map(payment_in, sentences)) == sorted(noted)
        if sentences:
            sentence = self.chance.choice(sentences)
            assert pay(self.keeper, "", sentence, page, "Undo").status == 302
            paid = self.payments.pop(-1 - noted[::-1].index(payment_in(sentence)))
            self.print_again([paid.evening] * paid.on_the_night)

    # Checking.

    def take(self, steps):
        for step in self.chance.sample(steps, len(steps)):
            self.clock.skip(minutes=5)
            step()
            self.check()

    def check(self):
        self.page, balances = self.keeper.get(self.url), nonzero(self.balances())
        self.tonight, self.staying = (
            [*map(debt_in, self.page.all(f"{part} .debt:not(.done) p"))]
            for part in (".to-pay", ".staying")
        )
        assert columns_of(self.page).get("Balance after", {}) == balances
        assert cleared_by(self.tonight + self.staying) == balances
        assert all(set(debt[:2]) <= self.here() for debt in self.tonight)
        assert not any(set(debt[:2]) <= self.here() for debt in self.staying)
        if self.treasurer:
            assert all(self.treasurer in debt for debt in self.tonight + self.staying)

    def summary_of(self, evening):
        page = self.keeper.get(self.address(evening) + "summary/?sheets")
        made, columns = self.paid_on(evening), columns_of(page)
        expected = {
            "Balance before": handed(paid for paid in made if paid.kind == "debt"),
            "Won or lost": self.won(evening),
            "Paid out": Counter(),
            "Received": Counter(),
            "Written off": handed(paid for paid in made if paid.kind == "write_off"),
        }
        expected["Balance before"].update(evening.brought)
        for paid in (paid for paid in made if paid.kind == "payment"):
            expected["Paid out"][paid.payer] += paid.cents
            expected["Received"][paid.receiver] += paid.cents
        if any(self.rounds(evening)):
            for heading, column in expected.items():
                assert (heading, columns.get(heading, {})) == (heading, nonzero(column))
            listed = map(debt_in, page.all(".dues .owed, .dues .stays"))
            assert cleared_by(listed) == columns.get("Balance after", {})
        return printed(page)

    def check_every_page(self):
        for evening in (one for one in self.evenings if one.brought is not None):
            assert self.summary_of(evening) == evening.paper
        debts, name = self.tonight + self.staying, self.chance.choice(self.seated())
        settle = self.keeper.get(self.address(self.chance.choice(self.evenings)) + "settle/")
        assert [*map(debt_in, settle.all(".debt:not(.done) p"))] == debts
        theirs = self.keeper.get(reverse("player", args=[self.player(name).pk]))
        assert [*map(debt_in, theirs.all(".debt small"))] == [one for one in debts if name in one]
        home = self.keeper.get("/").all(".debt b")
        assert [int(count.split()[0]) for count in home] == ([len(debts)] if debts else [])
        assert audit.faults_of(self.table) == []


def test_week_after_week_the_tab_is_the_pencil_s_and_closed_evenings_stand(clock, keeper):
    club = Club(keeper, clock, seed=0)
    at_the_table = [club.start, club.leave, club.pay_in_a_new_game, club.finish_too_soon]
    at_any_time = [
        *(club.correct, club.revalue, club.delete_or_restore, club.take_back, club.come_or_go),
        *(club.pay_a_part, club.pay_anyone, club.write_off, club.add_an_old_debt),
        *(club.mark_paid, club.mark_paid, club.pay_all_of_tonight_s),
    ]
    once_a_week = [club.change_the_treasurer, club.export_and_import, club.change_the_treasurer]
    for week, rarer in enumerate([*once_a_week, club.merge, club.play]):
        club.begin_the_week()
        club.chance.shuffle(at_any_time)
        club.take([club.play, *club.chance.sample(at_the_table, 2), *at_any_time[:7]])
        club.take([rarer])
        if week % 2:
            club.finish()
        clock.skip(days=3)
        club.note_the_close()
        club.check()
        club.take(at_any_time[7:10])
        club.check_every_page()
        clock.skip(days=4)
