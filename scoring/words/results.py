"""How a game stands or ended, in words."""

from collections.abc import Iterator

from scoring.rules.faults import Names
from scoring.rules.result import leaders, ranks, result_of, tied_at_the_target, won_earlier
from scoring.rules.sheet import Sheet
from scoring.words import rulebook
from scoring.words.amounts import total, worth
from scoring.words.language import Phrase, gettext, gettext_noop, ngettext_noop, say
from scoring.words.text import listed

# The phone says these too.
RESULTS: dict[str, Phrase] = {
    "no_winner_at_all": gettext_noop("Ended with no winner"),
    "wins": gettext_noop("%(name)s wins"),
    "share_the_win": gettext_noop("%(names)s share the win"),
    # Translators: "rounds" is such as "12 rounds".
    "won_points": ngettext_noop("%(total)s point in %(rounds)s", "%(total)s points in %(rounds)s"),
    "won_chips": ngettext_noop("%(total)s chip in %(rounds)s", "%(total)s chips in %(rounds)s"),
    "won_points_by": ngettext_noop(
        "%(total)s point in %(rounds)s, %(lead)s more than anyone else",
        "%(total)s points in %(rounds)s, %(lead)s more than anyone else",
    ),
    "won_chips_by": ngettext_noop(
        "%(total)s chip in %(rounds)s, %(lead)s more than anyone else",
        "%(total)s chips in %(rounds)s, %(lead)s more than anyone else",
    ),
    "rounds": ngettext_noop("%(n)d round", "%(n)d rounds"),
    "level_at_the_top": gettext_noop("%(names)s are level at the top, so play goes on."),
    "short_stack": gettext_noop(
        "%(name)s has too few chips for the ante. Top up under Menu, Chips."
    ),
}


def who_won(winners: list[str]) -> str:
    if not winners:
        return say(RESULTS["no_winner_at_all"])
    if len(winners) == 1:
        return say(RESULTS["wins"], name=winners[0])
    return say(RESULTS["share_the_win"], names=listed(winners))


def headline(sheet: Sheet, names: Names) -> str:
    if result := result_of(sheet):
        return who_won([names[seat] for seat in result.winners])
    ahead = [names[seat] for seat in leaders(sheet.totals)]
    if len(ahead) == len(sheet.totals):
        return gettext("All level")
    if len(ahead) == 1:
        return gettext("%(name)s is ahead") % {"name": ahead[0]}
    return gettext("%(names)s are ahead") % {"names": listed(ahead)}


def margin(sheet: Sheet) -> str:
    first, second = sorted(sheet.totals.values(), reverse=True)[:2]
    key = f"won_{sheet.rules.currency}"
    if first > second:
        key += "_by"
    return say(
        RESULTS[key],
        n=abs(first),
        total=total(first, sheet.rules),
        rounds=say(RESULTS["rounds"], n=sheet.rounds_counted),
        lead=first - second,
    )


def result_as_text(sheet: Sheet, names: Names, day: str) -> str:
    standings = []
    for seat, rank in ranks(sheet.totals).items():
        line = f"{rank}. {names[seat]} {total(sheet.totals[seat], sheet.rules)}"
        if sheet.stakes.chip_cents:
            line += f" ({worth(sheet.totals[seat], sheet.stakes)})"
        standings.append(line)
    game = {"day": day, "game": rulebook.title(sheet.rules, sheet.preset)}
    result = {"headline": headline(sheet, names), "margin": margin(sheet)}
    return "\n".join(
        [
            gettext("Commit, %(day)s: %(game)s") % game,
            # Translators: as in "Ana wins: 102 points in 12 rounds, 14 more than anyone else."
            gettext("%(headline)s: %(margin)s.") % result,
            *standings,
        ]
    )


def notes(sheet: Sheet, names: Names) -> Iterator[str]:
    """What the table should know, though none of it stops play."""
    yield from filter(None, [ended_earlier(sheet), *warnings(sheet, names), table_size(sheet)])


def ended_earlier(sheet: Sheet) -> str:
    if not (number := won_earlier(sheet)):
        return ""
    return gettext(
        "The target was reached after round %(number)s. The later rounds still count: "
        "strike them if the game should have ended there."
    ) % {"number": number}


def warnings(sheet: Sheet, names: Names) -> Iterator[str]:
    """Those of the notes that the phone works out too."""
    if result_of(sheet):
        return
    if tied_at_the_target(sheet):
        level = listed(names[seat] for seat in leaders(sheet.totals))
        yield say(RESULTS["level_at_the_top"], names=level)
    deal = sheet.next_deal
    # A top-up in a game with no starting stack does not say what the others have.
    counted = deal.seats if sheet.stakes.stack else ()
    for seat in counted:
        if (sheet.stack(seat) or 0) < deal.rules.ante:
            yield say(RESULTS["short_stack"], name=names[seat])


def table_size(sheet: Sheet) -> str:
    if sheet.rounds_dealt or result_of(sheet):
        return ""
    return rulebook.table_size_note(sheet.rules, len(sheet.seating.playing))
