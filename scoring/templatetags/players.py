"""A player's badge."""

from collections.abc import Mapping

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from scoring.models import Game, Player
from scoring.reading.book import Book
from scoring.rules.result import result_of
from scoring.templatetags.phone import Blank
from scoring.words.badges import Look
from scoring.words.text import isolated, listed

register = template.Library()


@register.simple_tag
def badge(whose: Player | Look | Mapping[str, object] | Blank) -> SafeString:
    """Its letters are drawn by the stylesheet, so that copied text has only the name."""
    markup = '<i class="badge c{}" data-letters="{}" aria-hidden="true"></i>'
    if isinstance(whose, Mapping | Blank):
        return format_html(markup, whose["colour"], whose["badge"])
    return format_html(markup, whose.colour, whose.badge)


@register.filter
def sole_winner(book: Book) -> Look | None:
    result = result_of(book.sheet)
    if result is None or len(result.winners) != 1:
        return None
    return book.looks[result.winners[0]]


@register.filter
def players_listed(game: Game) -> str:
    seats = game.seats.exclude(rank=None).order_by("number")
    return listed(map(isolated, seats.values_list("player__name", flat=True)))
