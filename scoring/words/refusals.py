"""Why an entry, or another change to a table, is refused, and any fault as a sentence."""

from datetime import date

from scoring.rules.faults import Fault
from scoring.words import dates, rounds
from scoring.words.amounts import grouped
from scoring.words.language import Phrase, gettext_noop, say

ENTRIES: dict[str, Phrase] = {
    "no_opening": gettext_noop("A game must begin with an opening that seats its players."),
    "opened_twice": gettext_noop("A game is opened only once."),
    "first_dealer_not_seated": gettext_noop("The first dealer must be one of the players."),
    "too_many_entries": gettext_noop("A game holds at most %(most)s entries. Start a new game."),
    "too_many_rounds": gettext_noop("A game holds at most %(most)s rounds. Start a new game."),
    "game_over": gettext_noop("This game is over. It takes corrections, but no new round."),
    "over_already": gettext_noop("This game is over already."),
    "not_ended_by_hand": gettext_noop("Only a game that was ended by hand can be reopened."),
    "nothing_to_undo": gettext_noop("There is nothing to undo."),
    "too_late_to_undo": gettext_noop("That can no longer be undone, since more has happened."),
    "round_is_gone": gettext_noop("That round is no longer on the sheet."),
    "no_such_round": gettext_noop("There is no round %(round)s on the sheet."),
    "struck_already": gettext_noop("Round %(round)s is struck already."),
    "adjusts_a_stranger": gettext_noop("Choose a player of this game."),
    "note_too_long": gettext_noop("A note has at most %(most)s characters."),
    "chips_need_two_players": gettext_noop(
        "Chips go from one player to another. Choose two players."
    ),
    "chips_range": gettext_noop("The number of chips must be from %(least)s to %(most)s."),
    "points_have_no_payer": gettext_noop(
        "Points are given or taken, never paid by another player."
    ),
    "points_range": gettext_noop("The number of points must be from %(least)s to %(most)s."),
}

SEATS: dict[str, Phrase] = {
    "line_up_size": gettext_noop("A round takes %(least)s to %(most)s players, not %(players)s."),
    "dealt_in_twice": gettext_noop("Nobody can be dealt in twice."),
    "stranger_dealt_in": gettext_noop("Only players of this game can be dealt in."),
    "no_such_seat": gettext_noop("There is no such seat in this game."),
    "playing_already": gettext_noop("%(name)s is playing already."),
    "game_full": gettext_noop("A game takes at most %(most)s players in all."),
    "round_full": gettext_noop(
        "A round takes at most %(most)s players. Someone must sit out first."
    ),
    "starting_score_in_chips": gettext_noop("In a game for chips, everyone starts from 0."),
    "comes_back_with_total": gettext_noop(
        "%(name)s comes back with the total they had. Leave this empty."
    ),
    "starting_score_range": gettext_noop("A starting score must be from %(least)s to %(most)s."),
    "not_at_table": gettext_noop("%(name)s is not at the table."),
    "stranger_not_at_table": gettext_noop("That player is not at the table."),
    "too_few_left": gettext_noop(
        "A round needs 2 players. Deal someone else in first, or end the game."
    ),
    "order_incomplete": gettext_noop("The new order must have every player in it once."),
    "dealer_not_dealt_in": gettext_noop("The dealer must be someone who is dealt in."),
}

RULES: dict[str, Phrase] = {
    # Translators: the rule is named as in a file, such as king_held.
    "rule_range": gettext_noop("The rule “%(rule)s” must be from 0 to %(most)s."),
    "kings_once_a_round": gettext_noop(
        "Kings still in hand can count once a round only in a game for points, and only if "
        "those points go to the winner."
    ),
    "going_out_in_chips": gettext_noop(
        "In a game for chips, going out wins the pot and nothing more."
    ),
    "ante_in_points": gettext_noop("A game for points has no ante."),
    "currency_changed": gettext_noop(
        "A game can't change between points and chips. Start a new game."
    ),
    "hand_size_too_large": gettext_noop(
        "%(players)s players can have at most %(most)s cards each."
    ),
}

CHIPS: dict[str, Phrase] = {
    "stakes_in_points": gettext_noop("A game for points has no stacks or chip value."),
    "stack_range": gettext_noop("A stack must be from %(least)s to %(most)s."),
    "sign_too_long": gettext_noop("A currency sign has at most %(most)s characters."),
    "chip_value_range": gettext_noop("A chip can be worth from 0 to %(most)s."),
    "cannot_top_up": gettext_noop("Only a player in a game for chips can top up."),
    "top_up_range": gettext_noop("A top-up must be from %(least)s to %(most)s."),
    "not_owed": gettext_noop("That payment is not owed."),
    "not_marked_paid": gettext_noop("That payment is not marked paid."),
    "settled_with_session": gettext_noop(
        "This game is being settled with the rest of its evening."
    ),
    "payment_too_large": gettext_noop("That is too much for one payment. Pay it in parts."),
    "payments_changed": gettext_noop(
        "The payments have changed. Nothing was marked: here they are now."
    ),
}

TABLES: dict[str, Phrase] = {
    "form_out_of_date": gettext_noop("This form was out of date, or had been sent before."),
    "started_already": gettext_noop(
        "This form has started a game already. Start again for another."
    ),
    "session_full": gettext_noop("An evening holds at most %(most)s games."),
    "evening_has_a_successor": gettext_noop(
        "Another evening has begun since, so this one can't be reopened."
    ),
    "evenings_out_of_order": gettext_noop(
        "One of its games was also played on another evening, and the two must stay in order."
    ),
    "played_on_two_evenings": gettext_noop(
        "This game was played on more than one evening. Change the date of the evening instead."
    ),
    "day_to_come": gettext_noop("That day has not come yet."),
    "table_full": gettext_noop(
        "A table holds at most %(most)s players. Merge any who are the same person, or start "
        "another table."
    ),
    "name_taken": gettext_noop(
        "This table has a %(name)s already. If they are the same person, merge them."
    ),
    "merge_needs_two": gettext_noop("Choose two different players of this table."),
    "shared_a_game": gettext_noop(
        "%(name)s and %(other)s both had a seat in a game on %(day)s, so they can't be one person."
    ),
}

PAST_GAMES: dict[str, Phrase] = {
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


SENTENCES = ENTRIES | SEATS | RULES | CHIPS | TABLES | PAST_GAMES


def sentence(fault: Fault) -> str:
    values = fault.values
    if fault.code == "worded":
        return str(values["message"])
    if fault.code in rounds.FAULTS:
        return say(rounds.FAULTS[fault.code], **values | rounds.cards_in(values))
    return say(SENTENCES[fault.code], **{name: _written(values[name]) for name in values})


def _written(value: object) -> object:
    if isinstance(value, date):
        return dates.day(value)
    # No limit has more digits, and a file's wild number is too long for Babel to round.
    if isinstance(value, int) and abs(value) < 10**18:
        return grouped(value)
    return value
