"""What is wrong with a file, and what an import did."""

from collections.abc import Iterable
from datetime import date

from scoring.rules import limits
from scoring.words import dates
from scoring.words.amounts import grouped
from scoring.words.language import Phrase, gettext, gettext_noop, ngettext_noop, pattern
from scoring.words.text import isolated, listed

# Translators: %(place)s is a part of a file, such as "Game 2 (Ana and Ben), round 3".
FAULTS: dict[str, Phrase] = {
    "empty": gettext_noop("The file is empty."),
    "past_upload_limit": gettext_noop(
        "A file can be at most %(size)d MB. A longer history is exported in parts: import each."
    ),
    "zip": gettext_noop("This is a zip file. Unpack it, and import each part."),
    "too_deep": gettext_noop("The file is nested too deeply to be an export."),
    "cut_off": gettext_noop("The file is cut off. Download it again."),
    "not_text": gettext_noop("The file is not UTF-8 text. Import export.json as it was saved."),
    "not_json": gettext_noop("This is not JSON: an export.json begins with “{”."),
    "broken": gettext_noop("The file is cut off or broken at line %(line)s, column %(column)s."),
    "no_format": gettext_noop("This is not a Commit Scorekeeper export: it has no format number."),
    "bad_format": gettext_noop("The file's format must be a whole number, not %(format)s."),
    "newer_format": gettext_noop(
        "The file is in format %(format)s, from a newer release. This one reads format "
        "%(known)s, so upgrade it first."
    ),
    "long_number": gettext_noop(
        "The file has a number of %(digits)s digits, which no game can have."
    ),
    "too_many_games": gettext_noop("A file holds at most %(most)s games and as many evenings."),
    "too_large": gettext_noop("%(place)s is far larger than in any export."),
    "misshapen": gettext_noop("%(place)s is not as an export has it: %(detail)s."),
    "unknown_kind": gettext_noop(
        "%(place)s is of an unknown kind, “%(unknown)s”, from a newer release. "
        "Upgrade this one first."
    ),
    "unknown_field": gettext_noop(
        "%(place)s has an unknown rule or fact, “%(unknown)s”, from a newer release. "
        "Upgrade this one first."
    ),
    "refused": gettext_noop("%(place)s: %(fault)s"),
    "bad_year": gettext_noop("%(place)s is dated in the year %(year)s."),
    "game_twice": gettext_noop("%(place)s is in the file twice."),
    "no_session": gettext_noop("%(place)s belongs to an evening that the file does not have."),
    "seated_twice": gettext_noop("%(place)s has the same player in two seats."),
    "past_with_rounds": gettext_noop(
        "%(place)s is marked as a past game, but is not a finished game with only totals."
    ),
    "no_name": gettext_noop("%(place)s: a player has no name."),
    "long_name": gettext_noop("%(place)s: a player's name is longer than %(most)s characters."),
    "long_sign": gettext_noop("%(place)s: a currency sign is longer than %(most)s characters."),
    "long_title": gettext_noop("%(place)s: the title is longer than %(most)s characters."),
    "long_note": gettext_noop("%(place)s: the note is longer than %(most)s characters."),
    "long_table_name": gettext_noop("The table's name is longer than %(most)s characters."),
}

PLACES: dict[str, Phrase] = {
    "file": gettext_noop("The file"),
    "sessions": gettext_noop("The list of evenings"),
    "session": gettext_noop("Evening %(id)s"),
    "game": gettext_noop("Game %(number)s"),
    "seated_game": gettext_noop("Game %(number)s (%(players)s)"),
    "dated_game": gettext_noop("The game of %(day)s (%(players)s)"),
    "round": gettext_noop("%(game)s, round %(number)s"),
    "correction": gettext_noop("%(game)s, the correction of round %(number)s"),
    "entry": gettext_noop("%(game)s, entry %(number)s"),
}

REPORT: dict[str, Phrase] = {
    "added": ngettext_noop("Imported %(n)s game.", "Imported %(n)s games."),
    "same": ngettext_noop(
        "Skipped %(n)s game that this table has already.",
        "Skipped %(n)s games that this table has already.",
    ),
    "played_on": gettext_noop("%(game)s was continued elsewhere, and is now up to date."),
    "rows_left_out": ngettext_noop("Left out %(n)s row.", "Left out %(n)s rows."),
    "different": gettext_noop("%(game)s differs from the one here, which was kept."),
    "deleted": gettext_noop(
        "%(game)s was deleted here, and stays deleted. You can restore it under History."
    ),
    "more": ngettext_noop("The same goes for %(n)s more.", "The same goes for %(n)s more."),
    "settled": ngettext_noop(
        "The payments of %(n)s evening were imported.",
        "The payments of %(n)s evenings were imported.",
    ),
    "awaiting_games": ngettext_noop(
        "The payments of %(n)s evening also cover games that are not here, "
        "and will come with them.",
        "The payments of %(n)s evenings also cover games that are not here, "
        "and will come with them.",
    ),
    "settled_otherwise": ngettext_noop(
        "The payments of %(n)s evening were left out: the games or payments here differ.",
        "The payments of %(n)s evenings were left out: the games or payments here differ.",
    ),
}


def fault(code: str, **values: object) -> str:
    return pattern(FAULTS[code]) % values


def place(code: str, **values: object) -> str:
    return pattern(PLACES[code]) % values


def game_of(day: date, names: Iterable[str]) -> str:
    """A game as History lists it."""
    return place("dated_game", day=dates.day(day), players=listed(map(isolated, names)))


def reported(code: str, count: int = 1, **values: object) -> str:
    return pattern(REPORT[code], count) % {"n": grouped(count), **values}


def too_much_pasted() -> str:
    advice = gettext(
        "At most %(size)d MB can be pasted. Save the cells as a file, and choose that."
    )
    return advice % {"size": limits.PASTED_BYTES // 2**20}


def nothing_imported(why: object) -> str:
    # Translators: the reason is a whole sentence.
    return gettext("%(reason)s Nothing was imported.") % {"reason": why}
