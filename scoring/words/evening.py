"""How an evening came out, in words: its headline, its columns, and a few lines to send."""

from scoring.words.amounts import number, signed
from scoring.words.language import gettext, ngettext
from scoring.words.text import comma_joined, listed


def headline(leaders: list[str], *, over: bool) -> str:
    """`leaders` is empty where everyone is level."""
    if not leaders:
        return gettext("The evening ends in a tie") if over else gettext("All level so far")
    if len(leaders) > 1:
        shared = (
            gettext("%(names)s win the evening together")
            if over
            else gettext("%(names)s are ahead so far")
        )
        return shared % {"names": listed(leaders)}
    # Translators: the headline of an evening's summary, which names who won the evening.
    alone = gettext("%(name)s wins the evening") if over else gettext("%(name)s is ahead so far")
    return alone % {"name": leaders[0]}


def money_heading(sign: str, *, only: bool) -> str:
    if only or not sign:
        return gettext("Money")
    # Translators: above what each player won or lost in one currency, as in "In €".
    return gettext("In %(sign)s") % {"sign": sign}


def games_won(count: int) -> str:
    return ngettext("%(count)s game won", "%(count)s games won", count) % {"count": count}


def points(total: int) -> str:
    return ngettext("%(total)s point", "%(total)s points", abs(total)) % {"total": number(total)}


def net_chips(net: int) -> str:
    return ngettext("%(total)s chip", "%(total)s chips", abs(net)) % {"total": signed(net)}


def standing(rank: int, name: str, figures: list[str]) -> str:
    values = {"rank": rank, "name": name, "figures": comma_joined(figures)}
    # Translators: a line for a group chat, as in "1. Cal: +£2.20, 1 game won".
    return gettext("%(rank)s. %(name)s: %(figures)s") % values


def dateline(name: str, day: str) -> str:
    # Translators: %(name)s is the evening's title or the table's name.
    return gettext("%(name)s: Commit, %(day)s") % {"name": name, "day": day}


def to_pay(*, carries: bool) -> str:
    if carries:
        return gettext("To pay, including other evenings:")
    return gettext("To pay:")


def begun_earlier(first_round: int) -> str:
    return gettext("begun on an earlier evening, and continued from round %(number)s") % {
        "number": first_round
    }


def a_chip(value: str) -> str:
    return gettext("%(value)s a chip") % {"value": value}


def rules_of(games: list[int], played: int) -> str:
    """`games` are numbers among the `played` games of an evening."""
    if len(games) == played:
        return gettext("Rules:")
    heading = ngettext("Rules of game %(numbers)s:", "Rules of games %(numbers)s:", len(games))
    return heading % {"numbers": listed(map(str, games))}


def changes_in(game: int) -> str:
    return gettext("Changes in game %(number)s:") % {"number": game}


def as_in_game(game: int, differences: list[str]) -> str:
    values = {"number": game, "differences": "; ".join(differences)}
    # Translators: %(differences)s is as in "ante: 2 (was 1)".
    return gettext("As in game %(number)s, but %(differences)s.") % values
