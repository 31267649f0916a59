"""Really deals and plays 51 cards, so that tests have rounds that a deck can produce."""

from collections import Counter

from scoring.rules.facts import COUNTS, Facts, Hand

ACE, KING, COMET = 1, 13, (9, "♦")
DECK = [(rank, suit) for rank in range(1, 14) for suit in "♣♦♥♠" if (rank, suit) != (8, "♦")]


def deal_cards(deal, chance):
    deck = chance.sample(DECK, len(DECK))
    if not deal.rules.for_chips:
        # The sevens, then the sixes, go to the bottom, where they are not dealt.
        deck.sort(key=lambda card: {7: 2, 6: 1}.get(card[0], 0))
    size = deal.hand_size
    dealt = chance.sample(deck[: size * len(deal.seats)], size * len(deal.seats))
    return {seat: dealt[n * size : (n + 1) * size] for n, seat in enumerate(deal.seats)}


def play_a_round(deal, chance):
    """Every fact of one round, asked for or not."""
    hands, for_chips = deal_cards(deal, chance), deal.rules.for_chips
    kings, aces, comet = Counter(), Counter(), ("none", None)

    def holder(card):
        return next((seat for seat, hand in hands.items() if card in hand), None)

    player, wanted = deal.leader, None
    while all(hands.values()):
        if wanted and holder(COMET) and chance.random() < 0.06:
            card = COMET
        elif wanted and holder(wanted):
            card = wanted
        else:
            card = chance.choice(hands[player]) if for_chips else min(hands[player])
            wanted = None
            aces[player] += card[0] == ACE
        player = holder(card)
        hands[player].remove(card)
        kings[player] += card[0] == KING
        if card == COMET:
            comet = ("played", player)
            # For points it stands in for the wanted card. For chips the run goes on after it.
            if wanted and for_chips:
                continue
            card = wanted or card
        wanted = None if card[0] == KING else (card[0] + 1, card[1])
    if holder(COMET):
        comet = ("held", holder(COMET))
    left = [
        Hand(seat, len(hand), sum(rank == KING for rank, _ in hand), kings[seat], aces[seat])
        for seat, hand in sorted(hands.items())
    ]
    return Facts(player, tuple(left), *comet)


def as_fields(facts):
    """The round as its form posts it."""
    comet = f"{facts.comet}-{facts.comet_seat}" if facts.comet_seat else facts.comet
    counts = {
        f"{count}-{hand.seat}": str(getattr(hand, count))
        for hand in facts.hands
        for count in COUNTS
        if getattr(hand, count)
    }
    return {"winner": str(facts.winner), **counts, "comet": comet}
