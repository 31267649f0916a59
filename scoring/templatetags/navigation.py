"""Links that keep to the page's own table, and the way out of the demo."""

from typing import Any

from django import template
from django.template import RequestContext

from scoring import access
from scoring.reading.tonight import games_in_play
from scoring.views.pages import url_at

register = template.Library()


@register.simple_tag(takes_context=True)
def table_url(context: RequestContext, route: str, **query: object) -> str:
    """As `url`, for a route whose path names no table."""
    return url_at(context.get("table"), route, **query)


@register.inclusion_tag("parts/tables.html#demo", takes_context=True)
def demo_notice(context: RequestContext) -> dict[str, Any]:
    tables = access.tables_to_read(context.request)
    own = next((table for table in tables if not table.is_demo), None)
    in_play = games_in_play(own) if own and access.keeps(context.request, own) else []
    return {"own": own, "in_play": in_play[0] if in_play else None}
