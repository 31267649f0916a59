"""A round in words: the deal, the reason for each amount, and the chips that move.

The tables of phrases go to the phone too, whose `sentences.js` puts them together in the same way.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from scoring.rules.awards import Award, Reason
from scoring.rules.deal import Deal
from scoring.rules.facts import Facts
from scoring.rules.faults import Names
from scoring.rules.ruleset import Rules
from scoring.rules.sheet import Round
from scoring.words.amounts import signed
from scoring.words.language import Phrase, gettext, gettext_noop, ngettext, ngettext_noop, say
from scoring.words.text import comma_joined, listed

# By the reason, and by whether the player gained or paid. "of" names the cards' one owner.
# Translators: each of these stands before an amount, as in "10 cards left +10".
REASONS: dict[str, Phrase] = {
    "gained ante": ngettext_noop("%(n)d ante", "%(n)d antes"),
    # Translators: why a player gets points for going out, as in "went out +1".
    "gained going_out": gettext_noop("went out"),
    "gained cards_left": ngettext_noop("%(n)d card left", "%(n)d cards left"),
    "gained king_played": ngettext_noop("king played", "%(n)d kings played"),
    "gained comet_played": gettext_noop("Comet played"),
    "gained ace_led": ngettext_noop("ace led", "%(n)d aces led"),
    "gained king_held": ngettext_noop("king held", "%(n)d kings held"),
    "gained king_held of": ngettext_noop("%(name)s's king", "%(name)s's %(n)d kings"),
    "gained comet_held": gettext_noop("Comet unplayed"),
    "gained comet_held of": gettext_noop("%(name)s kept the Comet"),
    "paid ante": gettext_noop("ante"),
    "paid cards_left": ngettext_noop("%(n)d card left", "%(n)d cards left"),
    "paid king_played": ngettext_noop("another's king", "others' %(n)d kings"),
    "paid king_played of": ngettext_noop("%(name)s's king played", "%(name)s's %(n)d kings played"),
    "paid comet_played": gettext_noop("another's Comet"),
    "paid comet_played of": gettext_noop("%(name)s's Comet played"),
    "paid ace_led": ngettext_noop("another's ace", "others' %(n)d aces"),
    "paid ace_led of": ngettext_noop("%(name)s's ace", "%(name)s's %(n)d aces"),
    "paid king_held": ngettext_noop("king in hand", "%(n)d kings in hand"),
    "paid comet_held": gettext_noop("Comet in hand"),
    "kings once": gettext_noop("kings held"),
    "kings by hand": ngettext_noop("kings held in %(n)d hand", "kings held in %(n)d hands"),
}
MOVES: dict[str, Phrase] = {
    "takes_pot": gettext_noop("%(name)s takes the pot of %(chips)s."),
    "antes_in": gettext_noop("antes already in"),
    # Translators: "handed" is a list of the next message, as in "Ana hands Ben 2 and Cal 1."
    "hands": gettext_noop("%(name)s hands %(handed)s."),
    # Translators: who is handed how many chips, as in "Ana hands Ben 2."
    "handed": gettext_noop("%(receiver)s %(chips)s"),
    # Translators: as in "Ana +16: went out +1, 15 cards left +15".
    "payout": gettext_noop("%(name)s %(amount)s: %(reasons)s"),
}


class Move(NamedTuple):
    sentence: str
    why: str


def cards_to_deal(deal: Deal) -> str:
    """In the fewest words: "12 each, 3 sevens out"."""
    over, values = deal.left_over, {"size": deal.hand_size}
    if not over:
        return gettext("%(size)s each") % values
    if deal.sets_cards_aside:
        aside = ngettext("%(size)s each, %(n)d aside", "%(size)s each, %(n)d aside", over)
        return aside % {**values, "n": over}
    if over <= 4:
        sevens = ngettext("%(size)s each, %(n)d seven out", "%(size)s each, %(n)d sevens out", over)
        return sevens % {**values, "n": over}
    sixes = ngettext(
        "%(size)s each, 4 sevens and %(n)d six out",
        "%(size)s each, 4 sevens and %(n)d sixes out",
        over - 4,
    )
    return sixes % {**values, "n": over - 4}


def reasons(
    awards: Iterable[Award], seat: int, rules: Rules, names: Names | None = None
) -> list[tuple[str, int]]:
    """What one player gained and paid for, such as ("2 kings held", 4).

    With `names`, another player's cards are called theirs: ("Ben's 2 kings", 4).
    """
    amounts: Counter[tuple[Reason, bool]] = Counter()
    cards: dict[tuple[Reason, bool], dict[int, int]] = defaultdict(dict)
    for award in awards:
        if seat in (award.receiver, award.payer):
            paid = seat == award.payer
            amounts[award.reason, paid] += -award.amount if paid else award.amount
            cards[award.reason, paid][award.owner] = award.cards
    return [
        (_label(reason, paid, cards[reason, paid], rules, names), amount)
        for (reason, paid), amount in sorted(amounts.items())
    ]


def payouts(played: Round, names: Names) -> list[str]:
    """A line for each player, the winner first: "Ana +16: went out +1, 9 cards left +9, …"."""
    awards, lines = played.awards, []
    for seat in sorted(played.deal.seats, key=lambda seat: seat != played.facts.winner):
        name, amount = names[seat], signed(played.scores[seat])
        why = in_a_row(reasons(awards, seat, played.deal.rules, names))
        if why:
            lines.append(say(MOVES["payout"], name=name, amount=amount, reasons=why))
        else:
            lines.append(f"{name} {amount}")
    return lines


def moves(played: Round, names: Names) -> list[Move]:
    """The chips that change hands now. The antes are in the pot already."""
    deal, winner = played.deal, played.facts.winner
    if not deal.rules.for_chips:
        return []
    found = []
    if winner is not None and deal.pot:
        takes = say(MOVES["takes_pot"], name=names[winner], chips=deal.pot)
        found.append(Move(takes, say(MOVES["antes_in"])))
    return found + list(handed_over(played, names).values())


def handed_over(played: Round, names: Names) -> dict[int, Move]:
    """By payer. What two players owe each other is netted."""
    deal, found = played.deal, {}
    awards = [award for award in played.awards if award.reason != Reason.ANTE]
    owed: Counter[tuple[int | None, int]] = Counter()
    for award in awards:
        owed[award.payer, award.receiver] += award.amount
    for payer in deal.seats:
        nets = {seat: owed[payer, seat] - owed[seat, payer] for seat in deal.seats}
        due = {seat: net for seat, net in nets.items() if net > 0}
        if not due:
            continue
        handed = listed(say(MOVES["handed"], receiver=names[seat], chips=due[seat]) for seat in due)
        between = [award for award in awards if award.receiver in due or award.payer in due]
        why = reasons(between, payer, deal.rules, names)
        found[payer] = Move(
            say(MOVES["hands"], name=names[payer], handed=handed),
            why[0][0] if len(why) == 1 else in_a_row(why),
        )
    return found


def in_a_row(labelled: Iterable[tuple[str, int]]) -> str:
    return comma_joined(f"{label} {signed(amount)}" for label, amount in labelled)


def what_happened(played: Round, names: Names, unlike: Round | None = None) -> str:
    """The facts and the scores. Facts that `unlike` shares are left out, to show a correction."""
    shared = facts_told(unlike.facts, unlike.deal, names) if unlike else []
    told = "; ".join(
        fact for fact in facts_told(played.facts, played.deal, names) if fact not in shared
    )
    scores = comma_joined(f"{names[seat]}\xa0{signed(n)}" for seat, n in played.scores.items())
    return f"{told} ({scores})" if told else scores


def facts_told(facts: Facts, deal: Deal, names: Names) -> list[str]:
    """A whole clause for each fact."""
    told = []
    if facts.winner is not None:
        told.append(gettext("%(name)s went out") % {"name": names[facts.winner]})
    for seat in deal.seats:
        clauses = _clauses(facts, seat, deal.rules)
        told += [say(clause, name=names[seat], n=count) for clause, count in clauses if count]
    if deal.rules.comet_played and facts.comet == "none":
        told.append(gettext("the Comet was not dealt"))
    if deal.rules.for_chips:
        told.append(gettext("ante %(ante)s") % {"ante": deal.rules.ante})
    return told


def _clauses(facts: Facts, seat: int, rules: Rules) -> list[tuple[Phrase, int]]:
    hand = facts.hand(seat)
    held: Phrase = gettext_noop("%(name)s held a king")
    if rules.counts_kings_held:
        held = ngettext_noop("%(name)s held %(n)d king", "%(name)s held %(n)d kings")
    left = ngettext_noop("%(name)s had %(n)d card left", "%(name)s had %(n)d cards left")
    kings = ngettext_noop("%(name)s played %(n)d king", "%(name)s played %(n)d kings")
    return [
        (left, hand.cards_left),
        (kings, hand.kings_played),
        (ngettext_noop("%(name)s led %(n)d ace", "%(name)s led %(n)d aces"), hand.aces_led),
        (held, hand.kings_held),
        (gettext_noop("%(name)s played the Comet"), facts.comet_player == seat),
        (gettext_noop("%(name)s held the Comet"), facts.comet_holder == seat),
    ]


def _label(
    reason: Reason, paid: bool, cards: dict[int, int], rules: Rules, names: Names | None
) -> str:
    """`cards` is by owner."""
    count, owner = sum(cards.values()), next(iter(cards))
    if reason == Reason.KING_HELD and rules.king_held_per == "round":
        return say(REASONS["kings once"])
    if reason == Reason.KING_HELD and rules.king_held_per == "holder" and count > 1:
        return say(REASONS["kings by hand"], n=count)
    key = f"{'paid' if paid else 'gained'} {reason.name.lower()}"
    if names and len(cards) == 1 and f"{key} of" in REASONS:
        return say(REASONS[f"{key} of"], n=count, name=names[owner])
    return say(REASONS[key], n=count)
