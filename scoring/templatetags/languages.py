"""The way to the language chooser."""

from django import template
from django.template import RequestContext
from django.urls import reverse

register = template.Library()


@register.simple_tag(takes_context=True)
def chooser_url(context: RequestContext, back: str = "") -> str:
    """The chooser leads back to this page, unless another is given."""
    request, table = context.request, context.get("table")
    query = request.GET.copy()
    if table and not (request.resolver_match and request.resolver_match.kwargs):
        query["table"] = table.public_id
    here = f"{request.path}?{query.urlencode()}" if query else request.path
    return reverse("language", query={"next": back or here})
