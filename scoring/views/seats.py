"""The Players page of a game: joining, sitting out, leaving, changing places and names."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from scoring import access
from scoring.display.seats import rows_of
from scoring.forms.seats import (
    JoinForm,
    LeaveForm,
    RenameSeatForm,
    ReseatForm,
    SeatingForm,
    SitOutForm,
)
from scoring.ledger import tables
from scoring.reading.book import Book, book_of
from scoring.reading.tab import is_square
from scoring.reading.tonight import recent_players
from scoring.rules.entries import Left
from scoring.views.outbox import View, may_have_waited
from scoring.views.pages import Context, game_page, go_to
from scoring.views.submitting import say_what_changed, submit
from scoring.words.language import gettext
from scoring.words.rulebook import table_size_note
from scoring.words.text import isolated


@require_safe
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    return _players_page(request, game_id, JoinForm)


def _posting(form_class: type[SeatingForm]) -> View:
    @require_POST
    @may_have_waited
    def view(request: HttpRequest, game_id: str) -> HttpResponse:
        return _players_page(request, game_id, form_class)

    return view


join, sit_out, leave, reseat = map(_posting, (JoinForm, SitOutForm, LeaveForm, ReseatForm))


@require_POST
def rename(request: HttpRequest, game_id: str) -> HttpResponse:
    book = book_of(access.game_to_keep(request, game_id))
    form = RenameSeatForm(request.POST, book)
    if form.is_valid():
        seat, name = form.cleaned_data["seat"], form.cleaned_data["name"]
        try:
            tables.rename(access.player_to_keep(request, book.sitters[seat].player_id), name)
        except tables.Refused as refused:
            form.add_error("name", str(refused))
        else:
            names = {"old": book.names[seat], "new": isolated(name)}
            messages.success(request, gettext("%(old)s is now called %(new)s.") % names)
            return go_to(request, reverse("players", args=[game_id]))
    return _draw(request, book, {"rename": form}, 422)


def _players_page(
    request: HttpRequest, game_id: str, form_class: type[SeatingForm]
) -> HttpResponse:
    outcome = submit(request, access.game_to_keep(request, game_id), form_class)
    book, form = outcome.book, outcome.form
    if not outcome.saved:
        context: Context = {"form": form, "changes": outcome.changes}
        if isinstance(form, JoinForm):
            context["join"] = form
        return _draw(request, book, context, outcome.status)
    say_what_changed(request, outcome)
    if isinstance(form, ReseatForm):
        return _back_to_the_row(request, form)
    return go_to(request, _where_to_settle(book) or book.game.get_absolute_url())


def _back_to_the_row(request: HttpRequest, form: ReseatForm) -> HttpResponse:
    url = reverse("players", args=[form.book.game.public_id])
    if form.is_valid() and (seat := form.whose()):
        url += f"?open={seat}#seat-{seat}"
    return go_to(request, url)


def _draw(request: HttpRequest, book: Book, context: Context, status: int) -> HttpResponse:
    sheet = book.sheet
    seated = [book.sitters[seat].player_id for seat in sheet.seating.order]
    page = {
        "form": None,
        "join": JoinForm(None, book),
        "rows": rows_of(book),
        "opened": request.POST.get("seat") or request.GET.get("open", ""),
        "round": sheet.rounds_dealt + 1,
        "next_round": sheet.rounds_dealt + 2,
        "present": [{"seat": seat, "name": book.names[seat]} for seat in sheet.seating.expected],
        "offered": [one for one in recent_players(book.game.table) if one.pk not in seated],
        "size_note": table_size_note(sheet.rules, len(sheet.seating.playing)),
    }
    return game_page(request, "games/players.html", book, page | context, status)


def _where_to_settle(book: Book) -> str | None:
    """Someone who has just left can settle on the spot, for every game that they played."""
    entry = book.log[-1].entry
    if not isinstance(entry, Left):
        return None
    session, player = book.game.session, book.sitters[entry.seat].player_id
    if not book.sheet.rules.for_chips and is_square(session, player):
        return None
    query = {"game": book.game.public_id, "for": player}
    return reverse("settle", args=[session.public_id], query=query)
