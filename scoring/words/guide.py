"""The sentences of How to play that depend on the way of playing, or on the deal."""

from typing import NamedTuple

from scoring.rules.deal import Deal
from scoring.rules.ruleset import Rules
from scoring.words import amounts
from scoring.words.language import gettext, ngettext
from scoring.words.table_page import word

ACE, JACK, QUEEN, KING = 1, 11, 12, 13


class Card(NamedTuple):
    rank: int
    suit: str

    @property
    def corner(self) -> str:
        """Its number, or its letter in the reader's language."""
        letters = {
            ACE: word("ace"),
            # Translators: the letter in the corner of a jack.
            JACK: gettext("J"),
            # Translators: the letter in the corner of a queen.
            QUEEN: gettext("Q"),
            KING: word("king"),
        }
        return letters.get(self.rank, str(self.rank))

    @property
    def is_red(self) -> bool:
        return self.suit in "♥♦"

    @property
    def is_comet(self) -> bool:
        return self == COMET

    def __str__(self) -> str:
        return self.corner + self.suit


COMET = Card(9, "♦")


def of_suit(suit: str, *ranks: int) -> list[Card]:
    return [Card(rank, suit) for rank in ranks]


def what_is_needed(rules: Rules) -> str:
    if rules.for_chips:
        return gettext("You need a standard deck, some chips, and 4 or more players.")
    return gettext("You need a standard deck, and 2 to 8 players.")


def players(count: int) -> str:
    return ngettext("for %(n)d player", "for %(n)d players", count) % {"n": count}


def dealing(deal: Deal) -> list[str]:
    size, over, told = deal.hand_size, deal.left_over, []
    if deal.rules.ante:
        told.append(
            gettext("Everyone puts an ante of %(chips)s in the pot.")
            % {"chips": amounts.chips(deal.rules.ante)}
        )
    if over and not deal.sets_cards_aside:
        told.append(gettext("The dealer takes out the 8♦, and the cards that would be left over."))
    else:
        told.append(gettext("The dealer takes out the 8♦, which leaves 51 cards."))
    told.append(ngettext("Deal %(n)d card each.", "Deal %(n)d cards each.", size) % {"n": size})
    if deal.sets_cards_aside:
        aside = ngettext(
            "Set the last card aside unseen: a king or the Comet may be out of play.",
            "Set the other %(n)d aside unseen: a king or the Comet may be out of play.",
            over,
        )
        told.append(aside % {"n": over})
    return told


def sorting() -> list[str]:
    return [gettext("Sort by suit, then by rank, from the ace up to the king.")]


def running(rules: Rules) -> list[str]:
    if rules.for_chips:
        return [
            gettext("The player on the dealer's left plays first, with any card."),
            gettext("Whoever holds the next one up in that suit plays it, and so on."),
        ]
    return [
        gettext("The player on the dealer's left plays first, with their lowest card."),
        gettext(
            "Play passes clockwise: add the next card up in that suit, or say “Without” to pass."
        ),
    ]


def stopping(rules: Rules) -> list[str]:
    if rules.for_chips:
        lead = gettext("Whoever played last starts a new run, with any card.")
    else:
        lead = gettext("Whoever played last starts a new run, always with their lowest card.")
    return [gettext("A run stops when nobody has the next card, or at a king."), lead]


def comet_standing_in(stood_for: Card, following: Card) -> list[str]:
    here = gettext("Here it stands in for the %(card)s, so the run goes on with the %(next)s.")
    return [_any_time(), here % {"card": stood_for, "next": following}]


def comet_breaking_in() -> list[str]:
    return [
        _any_time(),
        gettext("Follow it with the 10♦, or go on with the run that you broke into."),
        gettext("If you can do neither, the turn moves to your left."),
    ]


def _any_time() -> str:
    return gettext("The 9♦ is the Comet, and you may play it at any time.")


def scoring(caption: str, amount: int, rules: Rules) -> str:
    """A picture's caption, with what its card earns if it earns anything."""
    if not amount:
        return caption
    values = {"caption": caption, "amount": amounts.signed(amount)}
    if rules.for_chips:
        # Translators: as in "a king stops it too: +1 from each player".
        return gettext("%(caption)s: %(amount)s from each player") % values
    # Translators: as in "a king stops it too: +1".
    return gettext("%(caption)s: %(amount)s") % values
