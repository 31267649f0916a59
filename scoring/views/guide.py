"""How to play: open to anyone, and under a game's own values for those at its table."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display.guide import Guide
from scoring.forms.guide import TABLE_SIZES, WAYS, GuideForm
from scoring.reading.book import Book, book_of
from scoring.rules.deal import Deal
from scoring.rules.ruleset import PRESETS
from scoring.views.pages import Context, game_page, page
from scoring.words import rulebook


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    table = access.current_table_to_read(request)
    return page(request, "games/rules.html", table, as_chosen(request))


@require_safe
def of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    book = book_of(access.game_to_read(request, game_id))
    return game_page(request, "games/rules.html", book, taught_by(book))


def as_chosen(request: HttpRequest) -> Context:
    preset, players = GuideForm(request.GET).chosen()
    rules = PRESETS[preset]
    return {
        "guide": Guide(Deal(1, tuple(range(1, players + 1)), 1, rules)),
        "title": rulebook.title(rules, preset),
        "way_taught": preset,
        "players": players,
        "ways": WAYS,
        "sizes": TABLE_SIZES,
    }


def taught_by(book: Book) -> Context:
    deal = book.sheet.next_deal
    return {
        "guide": Guide(deal),
        "title": book.game.title,
        "way_taught": book.sheet.preset,
        "players": len(deal.seats),
    }
