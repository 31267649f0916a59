"""How to play under one deal's rules: its steps as pictures of cards, and a hand that is scored."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scoring.rules.deal import Deal
from scoring.rules.facts import Facts, Hand, as_asked
from scoring.rules.ruleset import Rules
from scoring.rules.sheet import scored
from scoring.words import amounts, guide, rulebook
from scoring.words.badges import Look, badge_for
from scoring.words.guide import ACE, COMET, JACK, KING, QUEEN, Card, of_suit
from scoring.words.language import gettext, pgettext
from scoring.words.rounds import reasons

# More backs than this would fill the picture, and the words give their number.
MOST_BACKS = 7

# The worked hand, by seat. Whoever holds nothing went out.
HELD = {
    1: [],
    2: [Card(4, "♥"), Card(KING, "♣"), Card(KING, "♠")],
    3: [Card(5, "♣"), COMET],
    4: [Card(3, "♥"), Card(8, "♠"), Card(10, "♣"), Card(QUEEN, "♠")],
}
PLAYED = {1: [Card(KING, "♥")], 2: [], 3: [], 4: [Card(ACE, "♠"), Card(KING, "♦")]}


@dataclass(frozen=True)
class Step:
    title: str
    sentences: list[str]
    caption: str
    cards: list[Card]
    # After those cards: one that nobody holds, some face down, or a choice of what follows.
    gap: Card | None = None
    backs: range = range(0)
    choice: list[Card] = field(default_factory=list)


class WorkedHand(NamedTuple):
    name: str
    look: Look
    held: list[Card]
    played: list[Card]
    score: str
    reasons: list[tuple[str, str]]


@dataclass(frozen=True)
class Guide:
    deal: Deal

    @property
    def rules(self) -> Rules:
        return self.deal.rules

    def needed(self) -> str:
        return guide.what_is_needed(self.rules)

    def note(self) -> str:
        return rulebook.table_size_note(self.rules, len(self.deal.seats))

    def steps(self) -> list[Step]:
        return [step(self.deal) for step in (_take_out, _sort, _run, _stop, _comet)]

    def hands(self) -> list[WorkedHand]:
        return worked_hands(self.rules)

    def what_scores(self) -> list[str]:
        return rulebook.what_scores(self.rules)

    def readings(self) -> list[tuple[str, str]]:
        return rulebook.readings(self.rules, sets_cards_aside=self.deal.sets_cards_aside)

    def example_deals_more(self) -> bool:
        return 0 < self.rules.hand_size < max(len(HELD[seat] + PLAYED[seat]) for seat in HELD)


def worked_hands(rules: Rules) -> list[WorkedHand]:
    """The same four hands under any rules, scored as a real round is."""
    # Translators: the four players of an example. Give names of your own language.
    sample = [gettext("Ana"), gettext("Ben"), gettext("Cal"), gettext("Dee")]
    names = dict(zip(HELD, sample, strict=True))
    deal = Deal(1, tuple(HELD), 4, replace(rules, hand_size=0))
    played = scored(as_asked(_facts_of_the_hand(rules), rules), deal)
    earns = {KING: rules.king_played, ACE: rules.ace_led}
    return [
        WorkedHand(
            name,
            Look(seat - 1, badge_for(name, [])),
            HELD[seat],
            [card for card in PLAYED[seat] if earns[card.rank]],
            amounts.signed(played.scores[seat]),
            [(why, amounts.signed(n)) for why, n in reasons(played.awards, seat, rules, names)],
        )
        for seat, name in names.items()
    ]


def _facts_of_the_hand(rules: Rules) -> Facts:
    hands = []
    for seat, cards in HELD.items():
        held, played = [card.rank for card in cards], [card.rank for card in PLAYED[seat]]
        kings = held.count(KING) if rules.counts_kings_held else int(KING in held)
        hands.append(Hand(seat, len(held), kings, played.count(KING), played.count(ACE)))
    winner = next(seat for seat, cards in HELD.items() if not cards)
    caught = next(seat for seat, cards in HELD.items() if COMET in cards)
    return Facts(winner, tuple(hands), "held", caught)


def _taken_out(deal: Deal) -> list[Card]:
    return [Card(int(rank), suit) for rank, suit in deal.cards_taken_out]


def _take_out(deal: Deal) -> Step:
    aside = deal.left_over if deal.sets_cards_aside else 0
    return Step(
        gettext("Take these out"),
        guide.dealing(deal),
        guide.players(len(deal.seats)),
        _taken_out(deal),
        backs=range(min(aside, MOST_BACKS)),
    )


def _sort(deal: Deal) -> Step:
    hand = [*of_suit("♠", ACE, 2, 10), *of_suit("♥", 5, JACK, KING)][: deal.hand_size]
    return Step(gettext("Sort your hand"), guide.sorting(), gettext("aces are low"), hand)


def _run(deal: Deal) -> Step:
    """It climbs to a card that this table really has taken out."""
    gap = min(_taken_out(deal), key=lambda card: card.rank)
    run = of_suit(gap.suit, *range(gap.rank - 4, gap.rank))
    # Translators: beside the card that would come next in a run.
    caption = gettext("nobody has it")
    return Step(gettext("Build a run"), guide.running(deal.rules), caption, run, gap)


def _stop(deal: Deal) -> Step:
    rules = deal.rules
    caption = guide.scoring(gettext("a king stops it too"), rules.king_played, rules)
    run = of_suit("♥", JACK, QUEEN, KING)
    return Step(gettext("After a stop, start a new run"), guide.stopping(rules), caption, run)


def _comet(deal: Deal) -> Step:
    rules, title = deal.rules, pgettext("a step of How to play", "The Comet")
    if rules.for_chips:
        caption = guide.scoring(gettext("breaks into any run"), rules.comet_played, rules)
        choice = [Card(10, "♦"), Card(4, "♣")]
        return Step(title, guide.comet_breaking_in(), caption, [Card(3, "♣"), COMET], choice=choice)
    before, stood_for, after = of_suit("♣", 2, 3, 4)
    caption = guide.scoring(gettext("stands in for any card"), rules.comet_played, rules)
    return Step(title, guide.comet_standing_in(stood_for, after), caption, [before, COMET, after])
