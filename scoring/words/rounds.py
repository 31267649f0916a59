"""A round in words: the deal, the reason for each amount, and the chips that move."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from scoring.rules.awards import Award, Reason
from scoring.rules.deal import Deal
from scoring.rules.faults import Names, plural
from scoring.rules.ruleset import Rules
from scoring.rules.sheet import Round
from scoring.words.amounts import number, signed
from scoring.words.text import listed

# For one card and for several.
_GAINED = {
    Reason.ANTE: ("1 ante", "{} antes"),
    Reason.GOING_OUT: ("out", "out"),
    Reason.CARDS_LEFT: ("1 card", "{} cards"),
    Reason.KING_PLAYED: ("king played", "{} kings played"),
    Reason.COMET_PLAYED: ("Comet played", "Comet played"),
    Reason.ACE_LED: ("ace led", "{} aces led"),
    Reason.KING_HELD: ("king held", "{} kings held"),
    Reason.COMET_HELD: ("Comet unplayed", "Comet unplayed"),
}
_PAID = {
    Reason.ANTE: ("ante", "ante"),
    Reason.CARDS_LEFT: ("1 card left", "{} cards left"),
    Reason.KING_PLAYED: ("another's king", "others' {} kings"),
    Reason.COMET_PLAYED: ("another's Comet", "another's Comet"),
    Reason.ACE_LED: ("another's ace", "others' {} aces"),
    Reason.KING_HELD: ("king in hand", "{} kings in hand"),
    Reason.COMET_HELD: ("Comet in hand", "Comet in hand"),
}


class Move(NamedTuple):
    sentence: str
    why: str


def cards_to_deal(deal: Deal) -> str:
    each, over = f"{deal.hand_size} each", deal.left_over
    if not over:
        return each
    if deal.rules.for_chips or over > 8:
        return f"{each}, {over} aside"
    sixes = f" and {plural(over - 4, 'six', 'sixes')}" if over > 4 else ""
    return f"{each}, {plural(min(over, 4), 'seven')}{sixes} out"


def reasons(awards: Iterable[Award], seat: int, rules: Rules) -> list[tuple[str, int]]:
    """What one player gained and paid for, such as ("2 kings held", 4)."""
    amounts: Counter[tuple[Reason, bool]] = Counter()
    cards: dict[tuple[Reason, bool], dict[int, int]] = defaultdict(dict)
    for award in awards:
        if seat in (award.receiver, award.payer):
            paid = seat == award.payer
            amounts[award.reason, paid] += -award.amount if paid else award.amount
            cards[award.reason, paid][award.owner] = award.cards
    return [
        (_label(reason, paid, sum(cards[reason, paid].values()), rules), amount)
        for (reason, paid), amount in sorted(amounts.items())
    ]


def payouts(played: Round, names: Names) -> list[str]:
    """A sentence for each player, the winner first: "Ana +16: out 1, 9 cards 9, …"."""
    awards, sentences = played.awards, []
    for seat in sorted(played.deal.seats, key=lambda seat: seat != played.facts.winner):
        why = _in_a_row(reasons(awards, seat, played.deal.rules))
        sentences.append(f"{names[seat]} {signed(played.scores[seat])}{': ' if why else ''}{why}")
    return sentences


def moves(played: Round, names: Names) -> list[Move]:
    """The chips that change hands now. The antes are in the pot already."""
    deal, winner = played.deal, played.facts.winner
    if not deal.rules.for_chips:
        return []
    found = []
    if winner is not None and deal.pot:
        found.append(Move(f"{names[winner]} takes the pot of {deal.pot}.", "antes already in"))
    awards = [award for award in played.awards if award.reason != Reason.ANTE]
    owed: Counter[tuple[int | None, int]] = Counter()
    for award in awards:
        owed[award.payer, award.receiver] += award.amount
    for payer in deal.seats:
        due = {
            seat: net for seat in deal.seats if (net := owed[payer, seat] - owed[seat, payer]) > 0
        }
        if due:
            handed = listed(f"{names[seat]} {amount}" for seat, amount in due.items())
            between = [a for a in awards if a.receiver in due or a.payer in due]
            why = _in_a_row((label, -n) for label, n in reasons(between, payer, deal.rules))
            found.append(Move(f"{names[payer]} hands {handed}.", why))
    return found


def what_happened(played: Round, names: Names, unlike: Round | None = None) -> str:
    """The facts and the scores. Facts that `unlike` shares are left out, to show a correction."""
    shared = _facts(unlike, names) if unlike else []
    told = "; ".join(fact for fact in _facts(played, names) if fact not in shared)
    scores = ", ".join(f"{names[seat]}\xa0{signed(n)}" for seat, n in played.scores.items())
    return f"{told} ({scores})" if told else scores


def _facts(played: Round, names: Names) -> list[str]:
    facts, rules = played.facts, played.deal.rules
    parts = [] if facts.winner is None else [f"{names[facts.winner]} went out"]
    for seat in played.deal.seats:
        hand = facts.hand(seat)
        kings_held = plural(hand.kings_held, "king") if rules.counts_kings_held else "a king"
        told = [
            f"had {plural(hand.cards_left, 'card')} left" * bool(hand.cards_left),
            f"played {plural(hand.kings_played, 'king')}" * bool(hand.kings_played),
            f"led {plural(hand.aces_led, 'ace')}" * bool(hand.aces_led),
            f"held {kings_held}" * bool(hand.kings_held),
            f"{facts.comet} the Comet" * (facts.comet_seat == seat),
        ]
        if any(told):
            parts.append(f"{names[seat]} {listed(filter(None, told))}")
    if rules.comet_played and facts.comet == "none":
        parts.append("the Comet was not dealt")
    if rules.for_chips:
        parts.append(f"ante {rules.ante}")
    return parts


def _label(reason: Reason, paid: bool, cards: int, rules: Rules) -> str:
    if reason == Reason.KING_HELD and rules.king_held_per == "round":
        return "kings held"
    if reason == Reason.KING_HELD and rules.king_held_per == "holder" and cards > 1:
        return f"kings held in {cards} hands"
    return (_PAID if paid else _GAINED)[reason][cards > 1].format(cards)


def _in_a_row(labelled: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{label} {number(amount)}" for label, amount in labelled)
