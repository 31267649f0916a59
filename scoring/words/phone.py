"""The words that a page hands to its scripts, so that a phone with no signal has them."""

from collections.abc import Mapping

from babel.numbers import get_decimal_symbol, get_group_symbol

from scoring.words import log, refusals, results, rounds, rulebook, table_page
from scoring.words.amounts import locale, puts_signs_last
from scoring.words.currencies import MEANS, MISREAD
from scoring.words.language import Phrase, gettext_noop, ngettext_noop, pattern
from scoring.words.text import UNSWAPPED

Words = dict[str, str | dict[str, str]]

# Any page may have to send what waits, or to say that the server is out of reach.
EVERYWHERE: dict[str, Phrase] = {
    "no_signal": gettext_noop("No signal"),
    "no_laptop": gettext_noop("Can't reach the laptop"),
    "no_server": gettext_noop("Can't reach the server"),
    "no_signal advice": gettext_noop("This phone has no network. Turn on Wi-Fi or mobile data."),
    "no_laptop advice": gettext_noop(
        "Can't reach the laptop. Is it awake? This phone must be on the same Wi-Fi."
    ),
    "no_server advice": gettext_noop(
        "The server does not answer. The signal may be too weak, or the Wi-Fi may want a login."
    ),
    "sending": gettext_noop("Sending"),
    "not_sent": gettext_noop("Not sent"),
    # Translators: as in "No signal · 3 waiting". What waits is rounds and other changes.
    "waiting_count": ngettext_noop("%(state)s · %(n)d waiting", "%(state)s · %(n)d waiting"),
    "waited_a_day": gettext_noop("Not sent for over a day"),
    "needs_answer": gettext_noop("Needs your answer"),
    "link_is_dead": gettext_noop("This link no longer works"),
    "out_of_date": gettext_noop("No signal · these scores may be out of date"),
    "close": gettext_noop("Close"),
    "copied": gettext_noop("Copied"),
    "copy_by_hand": gettext_noop("Now copy the selected text"),
}
LISTS: dict[str, Phrase] = {
    "comma": gettext_noop("%(most)s, %(next)s"),
    "and": gettext_noop("%(most)s and %(last)s"),
}
REFUSED_ON_THE_PHONE = [
    *("line_up_size", "no_such_seat", "playing_already", "game_full", "round_full"),
    *("comes_back_with_total", "starting_score_range", "not_at_table", "too_few_left"),
    *("dealer_not_dealt_in", "kings_once_a_round", "hand_size_too_large"),
    *("sign_too_long", "over_already", "not_ended_by_hand"),
]
AT_THE_TABLE: dict[str, Phrase] = {
    **LISTS,
    **MISREAD,
    **rounds.FAULTS,
    **rounds.CARDS,
    **rounds.REASONS,
    **rounds.MOVES,
    **results.RESULTS,
    **rulebook.IN_BRIEF,
    **table_page.SCOREBOARD,
    **table_page.DEAL,
    **table_page.STATUS,
    **log.CHANGES,
    **table_page.PANELS,
    **{code: refusals.SENTENCES[code] for code in REFUSED_ON_THE_PHONE},
}
# Among them is an example of every plural form of every language.
_COUNTS = (*range(12), 20, 21, 100, 1_000_000)


def for_scripts(phrases: Mapping[str, Phrase]) -> Words:
    """Translated. One that counts has a form for each category of `Intl.PluralRules`."""
    category_of = locale().plural_form
    examples = {category_of(count): count for count in reversed(_COUNTS)}
    marks = {"group": get_group_symbol(locale()), "point": get_decimal_symbol(locale())}
    words: Words = {"money": marks | {"sign_last": "1" * puts_signs_last()}, "swapped": UNSWAPPED}
    words["currencies"] = MEANS
    for key, phrase in phrases.items():
        if isinstance(phrase, str):
            words[key] = pattern(phrase)
        else:
            words[key] = {name: pattern(phrase, count) for name, count in examples.items()}
    return words
