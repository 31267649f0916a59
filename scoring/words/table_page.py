"""What the table page says. The phone's scripts are given the tables that they need."""

from scoring.rules.deal import Deal
from scoring.words.language import Phrase, gettext_noop, ngettext_noop, say
from scoring.words.log import CHANGES
from scoring.words.rounds import FORM

SCOREBOARD: dict[str, Phrase] = {
    "round": gettext_noop("Round %(number)s"),
    "round_of": gettext_noop("Round %(number)s of %(last)s"),
    "game_over": gettext_noop("Game over"),
    # Translators: under the name of the player who deals.
    "deals": gettext_noop("deals"),
    # Translators: under the name of the player who plays the first card. Keep it short.
    "leads": gettext_noop("plays first"),
    # Translators: the points that a player still needs to win. Keep it short.
    "to_win": gettext_noop("%(left)s to go"),
    # Translators: a player's score in the last round, as in "last round +14". Keep it short.
    "last": gettext_noop("last round %(amount)s"),
    # Translators: the chips that lie in front of a player.
    "stack": gettext_noop("stack %(chips)s"),
    "waiting": gettext_noop("starts in round %(number)s"),
    "sitting out": gettext_noop("sitting out"),
    # Translators: said of a player who has gone home.
    "left": gettext_noop("left"),
    "won_round": gettext_noop("%(name)s won round %(number)s"),
    "pot": gettext_noop("The pot is %(chips)s."),
    "saved_up_to": gettext_noop("Saved up to round %(number)s"),
}
DEAL: dict[str, Phrase] = {
    "each": ngettext_noop("%(n)d card each", "%(n)d cards each"),
    # Translators: here and below, "each" is such as "12 cards each".
    "deal": gettext_noop("%(each)s, without the 8♦"),
    "deal aside": ngettext_noop(
        "%(each)s, without the 8♦; %(n)d aside", "%(each)s, without the 8♦; %(n)d aside"
    ),
    "deal sevens": ngettext_noop(
        "%(each)s, without the 8♦ and %(n)d seven", "%(each)s, without the 8♦ and %(n)d sevens"
    ),
    "deal sixes": ngettext_noop(
        "%(each)s, without the 8♦, the sevens and %(n)d six",
        "%(each)s, without the 8♦, the sevens and %(n)d sixes",
    ),
}
# Translators: the bar at the foot of the table page. Its first line has about 20 letters.
STATUS: dict[str, Phrase] = {
    "who": gettext_noop("Who went out?"),
    "tap_name": gettext_noop("Tap who has no cards left."),
    "cards_for": gettext_noop("%(name)s's cards left?"),
    "tap_number": gettext_noop("Tap the number."),
    "who_had_comet": gettext_noop("Who had the Comet?"),
    "tap_comet": gettext_noop("Tap their 9♦, played or still in hand."),
    "gains points": ngettext_noop("%(name)s scores %(n)d", "%(name)s scores %(n)d"),
    "gains chips": ngettext_noop("%(name)s wins %(n)d chip", "%(name)s wins %(n)d chips"),
    "went_out": FORM["went_out"],
    "all_kings": gettext_noop("All 4 kings"),
    "all_kings_and_comet": gettext_noop("All 4 kings and the Comet"),
    "not_saved": gettext_noop("Not saved"),
    "cannot_be": gettext_noop("That can't be"),
    "dealt_yet": gettext_noop("Are the cards for round %(round)s dealt yet?"),
    "undone": gettext_noop("Round %(number)s was undone, and is filled in again."),
    "overtaken": gettext_noop("Another phone has entered this round. Save to compare."),
    "correct_round": gettext_noop("Correct round %(number)s"),
    "too_many_rounds": gettext_noop(
        "This game has as many rounds as it can hold. Start a new game."
    ),
}
# For the panels over the game.
PANELS: dict[str, Phrase] = {
    "no_name": gettext_noop("Give the player's name."),
    "one_at_a_time": gettext_noop("Add one player at a time."),
    "two_names": gettext_noop("Tap or type at least 2 names, with commas between typed ones."),
    "name_too_long": gettext_noop("“%(start)s…” is longer than %(most)s characters."),
    "named_twice": gettext_noop("%(name)s is in the list twice. Add an initial to tell two apart."),
    "whole_number": gettext_noop("Give a whole number from %(least)s to %(most)s."),
    "amount": gettext_noop("Give an amount such as 0.25 or 0,25."),
    "play_to_more": gettext_noop("The leader has %(total)s already. To play on, try %(enough)s."),
    "play_more_rounds": gettext_noop(
        "Round %(played)s has been played. To play on, try %(enough)s."
    ),
    "has_taps": gettext_noop(
        "%(name)s is in the round that you have tapped in. Save it or clear it first."
    ),
    "game": gettext_noop("Game %(number)s"),
    "still_in_play": gettext_noop("Game %(number)s is not finished."),
    "house_rules": gettext_noop("House rules"),
}
PHRASES = SCOREBOARD | DEAL | FORM | STATUS | CHANGES | PANELS


def word(key: str, /, **values: object) -> str:
    return say(PHRASES[key], **values)


def what_to_deal(deal: Deal) -> str:
    """As in "12 cards each, without the 8♦ and 3 sevens"."""
    each, over = word("each", n=deal.hand_size), deal.left_over
    if not over:
        return word("deal", each=each)
    if deal.sets_cards_aside:
        return word("deal aside", each=each, n=over)
    if over <= 4:
        return word("deal sevens", each=each, n=over)
    return word("deal sixes", each=each, n=over - 4)
