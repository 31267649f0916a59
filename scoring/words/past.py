"""What a past game is called, and why one is refused."""

from scoring.words.language import Phrase, gettext, gettext_noop

SENTENCES: dict[str, Phrase] = {
    "past_players": gettext_noop(
        "A game needs totals for %(least)s to %(most)s players, not %(players)s."
    ),
    "past_chips_left_over": gettext_noop("The chips won and lost must add up to 0, not %(sum)s."),
    "past_player_twice": gettext_noop(
        "Two of these are the same name, typed in two ways. Add an initial to tell them apart."
    ),
    "past_day_full": gettext_noop("One day holds at most %(most)s past games."),
    "past_game_changed": gettext_noop(
        "Someone has corrected this game meanwhile. Save again to replace their correction."
    ),
    "past_game_has_no_rounds": gettext_noop(
        "A past game has only its totals. Correct those on its page."
    ),
}


def past_title(currency: str, *, for_money: bool = False) -> str:
    if for_money:
        return gettext("Past game, for money")
    if currency == "chips":
        return gettext("Past game, for chips")
    return gettext("Past game, for points")
