"""For the preview of a spreadsheet, and the list of imports."""

from collections.abc import Callable
from functools import partial

from django import template

from scoring.rules.past import PastGame
from scoring.words import amounts, spreadsheets
from scoring.words.text import comma_joined, isolated, listed

register = template.Library()
register.filter(amounts.grouped)
register.filter(spreadsheets.what_it_did)


@register.filter
def past_totals(game: PastGame) -> str:
    """The winner first."""
    write: Callable[[int], str] = amounts.signed if game.currency == "chips" else amounts.number
    if game.stakes.chip_cents:
        write = partial(amounts.worth, stakes=game.stakes, plus=True)
    ranked = sorted(game.totals.items(), key=lambda pair: -pair[1])
    return comma_joined(f"{isolated(name)}\N{NO-BREAK SPACE}{write(n)}" for name, n in ranked)


@register.filter
def names_listed(names: list[str]) -> str:
    return listed(map(isolated, names))
