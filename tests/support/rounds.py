"""Rounds as the form posts them, for Ana, Ben, Cal and Dee."""

# In points. Ana: out 1, 9 cards, a king 1, 2 held kings 4, Comet unplayed 1. Ben 1, Cal 0, Dee 2.
ANA_16 = {
    "winner": "1",
    "cards_left-2": "3",
    "cards_left-3": "2",
    "cards_left-4": "4",
    "kings_played-1": "1",
    "kings_played-4": "1",
    "kings_held-2": "2",
    "comet": "held-3",
}
# In points. Ben: out 1 and 3 cards.
BEN_4 = {
    "winner": "2",
    "cards_left-1": "1",
    "cards_left-3": "1",
    "cards_left-4": "1",
    "comet": "none",
}


def out(seat, **more):
    """In chips, the winner alone."""
    return {"winner": str(seat)} | more
