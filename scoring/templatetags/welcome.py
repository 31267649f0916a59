"""Pointing a browser on the server's own computer to the welcome page."""

from django import template
from django.template import RequestContext

from scoring import links

register = template.Library()


@register.inclusion_tag("welcome.html#way_in", takes_context=True)
def way_in(context: RequestContext) -> dict[str, bool]:
    return {"at_the_laptop": links.seems_at_the_laptop(context.request)}
