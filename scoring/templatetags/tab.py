"""What other pages say of the tab."""

from typing import Any

from django import template

from scoring.display.settling import open_settlements
from scoring.models import Game, Player, Table
from scoring.reading import tab

register = template.Library()


@register.filter
def has_tab(table: Table | None) -> bool:
    return isinstance(table, Table) and tab.has_tab(table)


register.filter(tab.is_paid_for)


@register.inclusion_tag("parts/tab.html#card")
def tab_card(table: Table) -> dict[str, Any]:
    """For Home. Nothing, unless something is owed."""
    accounts = [settlement.account for settlement in open_settlements(table)]
    since = (account.owed_since for account in accounts)
    return {
        "table": table,
        "open": sum(len(account.owed) for account in accounts),
        "since": min(filter(None, since), default=None),
    }


@register.inclusion_tag("parts/tab.html#player")
def player_tab(player: Player) -> dict[str, Any]:
    """Nothing, unless they owe or are owed."""
    return {"player": player, "settlements": open_settlements(player.table, player)}


@register.inclusion_tag("parts/tab.html#paid_for")
def paid_for_warning(game: Game) -> dict[str, Any]:
    """For a page that is about to change the game's nets."""
    return {"is_paid_for": tab.is_paid_for(game)}
