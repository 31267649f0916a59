"""Filters and tags for the templates."""

from datetime import datetime

import segno
from django import template
from django.forms import BoundField, Form
from django.utils.safestring import SafeString, mark_safe

from scoring.models import Game, Seat, Table, new_secret
from scoring.rules.stakes import Stakes
from scoring.words import amounts, dates, results
from scoring.words.language import gettext
from scoring.words.text import isolated

register = template.Library()
register.filter("isolated", isolated)
register.filter("length_of_time", amounts.length)
register.filter("rounds_count", amounts.rounds)
register.filter("games_count", amounts.games)
register.filter(dates.day)
register.filter(dates.short_day)
register.filter(dates.day_and_month)
register.filter(dates.full_day)
register.filter(dates.short_full_day)
register.filter(dates.recent_day)
register.filter(dates.recent_full_day)
register.filter(dates.clock)
register.simple_tag(new_secret, name="new_token")


@register.filter
def at_table(moment: datetime, table: Table) -> datetime:
    return table.local(moment)


@register.filter
def outcome(game: Game) -> str:
    """From a game's stored standings."""
    if not game.finished:
        return gettext("In play")
    return results.who_won([isolated(seat.player.name) for seat in game.seats.all() if seat.wins])


@register.filter
def seat_total(seat: Seat, game: Game) -> str:
    if game.past and game.chip_cents:
        return amounts.worth(seat.total, Stakes(0, game.chip_cents, game.sign), plus=True)
    write = amounts.signed if game.currency == "chips" else amounts.number
    return write(seat.total)


@register.filter
def field(form: Form, name: str) -> BoundField:
    return form[name]


@register.simple_tag
def qr_code(link: str) -> SafeString:
    # Safe: the link goes in as modules of the code, never as text.
    return mark_safe(segno.make(link, error="M").svg_inline(omitsize=True, light="#fff"))
