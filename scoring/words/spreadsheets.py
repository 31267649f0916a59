"""Why a spreadsheet is refused, and why a part of one is left out."""

from string import ascii_uppercase

from scoring.words.amounts import grouped
from scoring.words.language import Phrase, gettext, gettext_noop, ngettext, say
from scoring.words.text import isolated, listed

REFUSALS: dict[str, Phrase] = {
    "no_workbook": gettext_noop(
        "This is not a spreadsheet or an export. Save it as .xlsx, .ods or CSV."
    ),
    "broken_workbook": gettext_noop(
        "The workbook is cut off, broken or locked by a password. Save it again, with none."
    ),
    "vast_workbook": gettext_noop(
        "The workbook is too large to read: it can have at most %(most)s filled cells, with none "
        "far away from the rest. Copy the results alone to a new one."
    ),
    "unpacked": gettext_noop(
        "A workbook can be at most %(size)d MB when it is unpacked. Save the results as CSV."
    ),
    "too_many_rows": gettext_noop(
        "A spreadsheet can have at most %(most)s rows. Import it in parts."
    ),
    "too_many_columns": gettext_noop("A spreadsheet can have at most %(most)s columns."),
    "too_many_cells": gettext_noop(
        "A spreadsheet can have at most %(most)s filled cells, and fewer if they hold long texts. "
        "Import it in parts."
    ),
    "too_many_games": gettext_noop(
        "A spreadsheet can have at most %(most)s games. Import it in parts."
    ),
    "vast_cell": gettext_noop(
        "A cell can have at most %(most)s characters. One in row %(row)s has more, or opens a "
        "quotation mark that is never closed."
    ),
    "no_roles": gettext_noop(
        "There is no column of dates beside players' totals. Say what each column is, above it."
    ),
    "names_side_by_side": gettext_noop("Only one column can hold the players' names."),
    "open_quote": gettext_noop("Row %(row)s opens a quotation mark that is never closed."),
    "no_shape": gettext_noop(
        "This is not an export.json, and has no column of dates under a row of players' names. "
        "A spreadsheet begins like “Date, Ana, Ben”, with a row for each game below that."
    ),
    "bad_name": gettext_noop("%(place)s: a player's name has from 1 to %(most)s characters."),
    "preview_lost": gettext_noop("This preview can no longer be used. Choose the file again."),
    "no_games": gettext_noop("There are no games under the players' names."),
}

# Translators: %(place)s is a row, a column or a cell, such as "Row 4, column C (Ben)".
LEFT_OUT: dict[str, Phrase] = {
    "sheet": gettext_noop("The sheet “%(sheet)s” has no column of dates beside players' totals."),
    "no_heading": gettext_noop("%(place)s has no name above it."),
    "no_player": gettext_noop("%(place)s is not a player's."),
    "no_totals": gettext_noop("%(place)s does not hold whole numbers: row %(row)s has “%(cell)s”."),
    "no_date": gettext_noop("%(place)s: the date is missing."),
    "bad_date": gettext_noop("%(place)s: “%(cell)s” is not a date with a day, month and year."),
    "not_past": gettext_noop("%(place)s: “%(cell)s” is not a day from %(year)s to today."),
    "bad_total": gettext_noop("%(place)s: “%(cell)s” is not a whole number."),
    "vast_total": gettext_noop("%(place)s: “%(cell)s” is too large for a total."),
    "twice": gettext_noop("%(place)s: this player has a total in an earlier column too."),
    "other_players": gettext_noop(
        "%(place)s: this game is here already, with more or fewer players. Correct it in History."
    ),
    "like_one_here": gettext_noop(
        "%(place)s: a game that was scored here that day has nearly the same totals. If this is "
        "another, add it as a past game."
    ),
    "fault": gettext_noop("%(place)s: %(fault)s"),
    "no_number": gettext_noop("%(place)s: “%(cell)s” is not a number."),
    "has_decimals": gettext_noop("%(place)s: points and chips are whole numbers."),
    "too_large": gettext_noop("%(place)s: this is too large for a total."),
    "other_currency": gettext_noop("%(place)s: the rest of this game is in %(sign)s."),
    "named_twice": gettext_noop(
        "%(place)s: %(name)s is in this game twice. If these are several games of one day, a "
        "column must give each game's number."
    ),
    "no_name": gettext_noop("%(place)s: the name is missing."),
    "name_needed": gettext_noop("%(place)s: a player's name has from 1 to %(most)s characters."),
    "long_name": gettext_noop(
        "%(place)s: “%(name)s” is longer than %(most)s characters. Shorten it under Players."
    ),
    "total_needed": gettext_noop("%(place)s: the total is missing."),
    "a_sum": gettext_noop(
        "%(place)s: this looks like the sum of the rows above. If it is a game, give its date."
    ),
    "beside": gettext_noop(
        "%(place)s: row %(other)s may belong to this game. Correct that row first."
    ),
    "players": gettext_noop(
        "%(place)s: a game needs totals for %(least)s to %(most)s players, not %(players)s."
    ),
    "left_over": gettext_noop("%(place)s: what was won and lost must add up to 0, not %(sum)s."),
}

# Translators: what a spreadsheet's column holds. Keep them short.
ROLES: dict[str, str] = {
    "date": gettext_noop("The date"),
    "player": gettext_noop("A player"),
    "name": gettext_noop("Names"),
    "total": gettext_noop("Totals"),
    "in": gettext_noop("Paid in"),
    "out": gettext_noop("Taken out"),
    "game": gettext_noop("Game number"),
    "none": gettext_noop("Not used"),
}
CURRENCIES: dict[str, str] = {
    "points": gettext_noop("Points"),
    "chips": gettext_noop("Chips"),
    "money": gettext_noop("Money"),
    "both": gettext_noop("Points, or chips where a game adds up to 0"),
}
# Translators: the languages of a text file's encoding.
ENCODINGS: dict[str, str] = {
    "cp1252": gettext_noop("Western European"),
    "cp1250": gettext_noop("Central European"),
    "cp1251": gettext_noop("Cyrillic"),
    "cp1253": gettext_noop("Greek"),
    "cp1254": gettext_noop("Turkish"),
    "cp1255": gettext_noop("Hebrew"),
    "cp1256": gettext_noop("Arabic"),
    "cp1257": gettext_noop("Baltic"),
    "mac_roman": gettext_noop("Western European, from an old Mac"),
    "cp932": gettext_noop("Japanese"),
    "gbk": gettext_noop("Simplified Chinese"),
    "big5": gettext_noop("Traditional Chinese"),
    "cp949": gettext_noop("Korean"),
    "utf_8": gettext_noop("Unicode"),
}


def headline(added: int, changed: int, unread: int) -> str:
    """As in "84 games will be added, 2 will be changed and 3 rows can't be read"."""
    clauses = [
        (ngettext("%(n)s game will be added", "%(n)s games will be added", added), added),
        (ngettext("%(n)s game will be changed", "%(n)s games will be changed", changed), changed),
        (ngettext("%(n)s row can't be read", "%(n)s rows can't be read", unread), unread),
    ]
    said = [clause % {"n": grouped(count)} for clause, count in clauses if count]
    return listed(said) if said else gettext("Nothing to add")


def what_it_did(added: int, changed: int) -> str:
    clauses = [
        (ngettext("%(n)s game added", "%(n)s games added", added), added),
        (ngettext("%(n)s game changed", "%(n)s games changed", changed), changed),
    ]
    return listed(clause % {"n": grouped(count)} for clause, count in clauses if count)


def say_refusal(code: str, **values: object) -> str:
    return say(REFUSALS[code], **values)


def say_left_out(code: str, **values: object) -> str:
    return say(LEFT_OUT[code], **values)


def place(sheet: str, row: int | None, column: int | None, heading: str = "") -> str:
    """As a spreadsheet program numbers its rows and letters its columns."""
    if column is None:
        where = gettext("Row %(row)s") % {"row": row}
    elif row is None:
        where = gettext("Column %(column)s") % {"column": letters(column)}
    else:
        where = gettext("Row %(row)s, column %(column)s") % {"row": row, "column": letters(column)}
    if heading:
        # Translators: a column or a cell, and the column's heading.
        where = gettext("%(place)s (%(heading)s)") % {"place": where, "heading": isolated(heading)}
    if sheet:
        where = gettext("%(place)s in “%(sheet)s”") % {"place": where, "sheet": isolated(sheet)}
    return where


def letters(column: int) -> str:
    before, last = divmod(column, len(ascii_uppercase))
    return (letters(before - 1) if before else "") + ascii_uppercase[last]
