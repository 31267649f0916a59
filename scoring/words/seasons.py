"""The words of the leaderboard: seasons, who is top and by how much, and the records."""

from datetime import date
from fractions import Fraction

from babel.numbers import format_percent

from scoring.rules.ranking import CHIPS, MONEY, POINTS, SHARE, WINS, Measure
from scoring.words import amounts, dates
from scoring.words.language import gettext, gettext_noop, ngettext
from scoring.words.text import isolated, listed

# Translators: each follows "The champion is the player with".
DECIDERS = {
    "wins": gettext_noop("the most games won"),
    "share": gettext_noop("the best share of games won"),
    "points": gettext_noop("the most points"),
    "money": gettext_noop("the most money won"),
}
NAMED = 3


def season_name(year: int, month: int) -> str:
    years = str(year) if month == 1 else f"{year}–{(year + 1) % 100:02}"
    # Translators: as in "Season 2026" or "Season 2026–27".
    return gettext("Season %(years)s") % {"years": years}


def period_name(since: date | None, until: date | None) -> str:
    days = {"since": since and dates.short_day(since), "until": until and dates.short_day(until)}
    if since and until:
        return gettext("%(since)s to %(until)s") % days
    if since:
        return gettext("Since %(since)s") % days
    return gettext("Until %(until)s") % days if until else gettext("All time")


def measure_name(measure: Measure) -> str:
    if measure.kind == MONEY:
        return gettext("Money")
    return {
        WINS: gettext("Games won"),
        SHARE: gettext("Share won"),
        POINTS: gettext("Points"),
        CHIPS: gettext("Chips"),
    }[measure]


def figure(score: Fraction | int, measure: Measure, *, whole: bool = False) -> str:
    """For a column. `whole` leaves out the cents of money that has none."""
    if measure == SHARE:
        pattern = amounts.locale().percent_formats[None].pattern.replace("0", "0.#")
        return format_percent(float(score), pattern, locale=amounts.locale())
    if measure.kind == MONEY:
        return amounts.money(int(score), measure.sign, plus=True, whole=whole)
    return amounts.signed(int(score)) if measure == CHIPS else amounts.number(int(score))


def score(amount: Fraction | int, measure: Measure) -> str:
    """What someone has, in words."""
    count = int(amount)
    if measure == SHARE:
        return gettext("%(share)s of games won") % {"share": figure(amount, measure)}
    if measure.kind == MONEY:
        return gettext("%(money)s won") % {"money": amounts.money(count, measure.sign, whole=True)}
    if measure == POINTS:
        return amounts.points(count)
    if measure == CHIPS:
        said = ngettext("%(count)s chip won", "%(count)s chips won", count)
    else:
        said = ngettext("%(count)s game won", "%(count)s games won", count)
    return said % {"count": amounts.grouped(count)}


def margin(top: Fraction, second: Fraction, names: list[str], measure: Measure) -> str:
    """How far the top is ahead of those who come next."""
    if measure == SHARE:
        # Translators: follows "45% of games won, ".
        return gettext("and the next best is %(share)s") % {"share": figure(second, measure)}
    more = int(top - second)
    values = {"more": amounts.grouped(more), "names": listed(map(isolated, names))}
    if measure.kind == MONEY:
        values["more"] = amounts.money(more, measure.sign, whole=True)
    if len(names) >= NAMED:
        # Translators: follows "9 games won, " or "£4 won, ".
        return gettext("%(more)s more than anyone else") % values
    return gettext("%(more)s more than %(names)s") % values


def who_is_top(names: list[str], *, is_final: bool) -> str:
    values = {"names": listed(map(isolated, names)), "count": len(names)}
    if len(names) > NAMED:
        if is_final:
            return gettext("%(count)s players share the title") % values
        return gettext("%(count)s players are level at the top") % values
    if len(names) > 1:
        if is_final:
            return gettext("%(names)s share the title") % values
        return gettext("%(names)s are level at the top") % values
    return (gettext("%(names)s is champion") if is_final else gettext("%(names)s is top")) % values


def record_name(kind: str, measure: Measure) -> str:
    if kind == "run":
        return gettext("Longest run of wins")
    if kind == "round":
        return gettext("Best round for chips") if measure == CHIPS else gettext("Best round")
    if measure.kind == MONEY:
        return gettext("Best evening for money")
    return gettext("Best evening for chips") if measure == CHIPS else gettext("Best evening")


def record_amount(amount: int, measure: Measure) -> str:
    if measure.kind == MONEY:
        return amounts.money(amount, measure.sign, whole=True)
    return {WINS: amounts.games, POINTS: amounts.points, CHIPS: amounts.chips}[measure](amount)
