"""A round in words: its form, its faults, the reason for each amount, and the chips that move.

The tables of phrases go to the phone too, whose `sentences.js` puts them together in the same way.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from scoring.moved import moved_to
from scoring.rules.awards import Award, Reason
from scoring.rules.deal import Deal
from scoring.rules.facts import Facts
from scoring.rules.faults import Names
from scoring.rules.ruleset import Rules
from scoring.rules.sheet import Round
from scoring.words.amounts import signed
from scoring.words.language import Phrase, gettext, gettext_noop, ngettext_noop, say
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
    "gained king_held of": ngettext_noop("%(name)s kept a king", "%(name)s kept %(n)d kings"),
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


# The cards of the round form, and what a screen reader says of each.
FORM: dict[str, Phrase] = {
    # Translators: the letter in the corner of a king.
    "king": gettext_noop("K"),
    # Translators: the letter in the corner of an ace.
    "ace": gettext_noop("A"),
    # Translators: on a small card, under its letter. Six letters at most.
    "king name": gettext_noop("king"),
    # Translators: on a small card, under its letter. Six letters at most.
    "ace name": gettext_noop("ace"),
    "went_out": gettext_noop("%(name)s went out"),
    "count cards_left": gettext_noop("%(name)s, cards left: %(count)s"),
    "count kings_held": gettext_noop("%(name)s, kings held: %(count)s"),
    "count kings_played": gettext_noop("%(name)s, kings played: %(count)s"),
    "count aces_led": gettext_noop("%(name)s, aces led: %(count)s"),
    "more_cards": gettext_noop("%(name)s, cards left: more"),
    "no_count": gettext_noop("%(name)s, cards left: none"),
    "held_a_king": gettext_noop("%(name)s held a king"),
    "comet played": gettext_noop("%(name)s played the Comet"),
    "comet held": gettext_noop("%(name)s held the Comet"),
}


# Why no deck can produce a round, and what only looks forgetful.
FAULTS: dict[str, Phrase] = {
    "no_winner": gettext_noop("Tap who went out."),
    "no_comet": gettext_noop("Tap who played or held the Comet."),
    "no_comet_or_undealt": gettext_noop(
        "Tap who played or held the Comet, or say that it was not dealt."
    ),
    "two_hands": gettext_noop("A player can't have two hands in one round."),
    "nobody_played_comet": gettext_noop("Say who played the Comet."),
    "nobody_held_comet": gettext_noop("Say who held the Comet."),
    "not_dealt_in": gettext_noop("%(name)s was not dealt into round %(round)s."),
    "seat_not_dealt_in": gettext_noop("Seat %(number)s was not dealt into round %(round)s."),
    "below_none": gettext_noop("%(name)s can't have fewer than 0 cards."),
    "winner_has_cards": ngettext_noop(
        "%(name)s went out, so can't have %(n)d card left.",
        "%(name)s went out, so can't have %(n)d cards left.",
    ),
    # Translators: here and below, "cards" is a list such as "2 kings and the Comet".
    "winner_holds": gettext_noop("%(name)s went out, so can't still hold %(cards)s."),
    "more_than_dealt": ngettext_noop(
        "%(name)s can't have %(left)s cards left: only %(n)d was dealt.",
        "%(name)s can't have %(left)s cards left: only %(n)d were dealt.",
    ),
    "holds_more_than_left": ngettext_noop(
        "%(name)s can't hold %(cards)s with %(n)d card left.",
        "%(name)s can't hold %(cards)s with %(n)d cards left.",
    ),
    "holds_more_than_dealt": gettext_noop("%(name)s can't hold %(cards)s in a hand of %(size)s."),
    "played_too_many": ngettext_noop(
        "%(name)s can't have played %(cards)s: at most %(n)d card left that hand.",
        "%(name)s can't have played %(cards)s: at most %(n)d cards left that hand.",
    ),
    "no_cards_left": gettext_noop(
        "Tap how many cards %(name)s has left. Only the winner has none."
    ),
    # Translators: "whose" is a list such as "Ana 2, Ben 3".
    "too_many_kings": gettext_noop("That makes %(total)s kings (%(whose)s). A deck has 4."),
    "too_many_aces": gettext_noop("That makes %(total)s aces (%(whose)s). A deck has 4."),
    "missing_1": gettext_noop("One king not accounted for."),
    "missing_2": gettext_noop("Two kings not accounted for."),
    "missing_3": gettext_noop("Three kings not accounted for."),
    "missing_4": gettext_noop("Four kings not accounted for."),
    "comet_was_dealt": gettext_noop("All 51 cards were dealt, so someone had the Comet."),
}


CARDS: dict[str, Phrase] = {
    "kings": ngettext_noop("%(n)d king", "%(n)d kings"),
    "aces": ngettext_noop("%(n)d ace", "%(n)d aces"),
    # Translators: as the object of "hold" or "play".
    "comet": gettext_noop("the Comet"),
}


class Move(NamedTuple):
    sentence: str
    why: str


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


def cards_in(values: dict[str, Any]) -> dict[str, str]:
    """Those of a fault's values that are lists, as text."""
    worded = {}
    if "cards" in values:
        counted = zip(CARDS.values(), values["cards"], strict=True)
        worded["cards"] = listed(say(card, n=count) for card, count in counted if count)
    if "whose" in values:
        worded["whose"] = ", ".join(f"{name} {count}" for name, count in values["whose"])
    return worded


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


if TYPE_CHECKING:
    from scoring.released.words import cards_to_deal  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.words", "cards_to_deal")
