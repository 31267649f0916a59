"""Keeper, members' and watch links: showing them, following them and replacing them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from scoring import access, links
from scoring.ledger import tables
from scoring.models import Session, Table
from scoring.reading.history import is_over, latest_game
from scoring.views.pages import page
from scoring.words.language import gettext


@require_safe
def keep(request: HttpRequest) -> HttpResponse:
    """The redirect takes the secret out of the address bar."""
    # The home page's form sends a whole pasted link, which may be of any kind.
    pasted = request.GET.get("key", "")
    if f"{reverse('watch')}?" in pasted:
        return redirect(links.watch_link("", access.session_to_watch(pasted)))
    if f"{reverse('members')}?" in pasted:
        return enter_as_member(request)
    return access.remember(redirect("home"), access.table_of_keeper_link(pasted))


@require_safe
def enter_as_member(request: HttpRequest) -> HttpResponse:
    return access.admit(redirect("home"), access.table_of_members_link(request.GET.get("key", "")))


@require_safe
def share_session(request: HttpRequest, session_id: str) -> HttpResponse:
    session = access.session_to_keep(request, session_id)
    return _draw(request, session.table, session)


@require_safe
def share_table(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_keep(request, table_id)
    game = latest_game(table)
    return _draw(request, table, game.session if game else None)


@require_POST
def replace_watch_link(request: HttpRequest, session_id: str) -> HttpResponse:
    tables.replace_watch_link(access.session_to_keep(request, session_id))
    messages.success(request, gettext("The watch link is replaced. The old one no longer works."))
    return redirect("share", session_id)


@require_POST
def replace_members_link(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_keep(request, table_id)
    tables.replace_members_link(table)
    done = gettext("The members' link is replaced. The old one no longer works.")
    messages.success(request, done)
    return _showing("members", table)


@require_POST
def replace_keeper_link(request: HttpRequest, table_id: str) -> HttpResponse:
    table, secret = access.replacement_secret(request, table_id)
    tables.replace_keeper_link(table, secret)
    done = gettext(
        "The scorekeeper link is replaced. Save the new one: the old one no longer works."
    )
    messages.success(request, done)
    return access.remember(_showing("keeper", table), table)


def _showing(link: str, table: Table) -> HttpResponse:
    return redirect(f"{reverse('share_table', args=[table.public_id])}?show={link}")


def _draw(request: HttpRequest, table: Table, session: Session | None) -> HttpResponse:
    origin = links.origin_for_phones(request)
    link_for = {
        "watch": links.watch_link(origin, session) if session else "",
        "members": links.members_link(origin, table),
        # Others may be scanning this page, so the keeper's link takes a second tap.
        "warning": "",
        "keeper": links.keeper_link(origin, table),
    }
    shown = request.GET.get("show", "")
    if shown not in link_for:
        shown = "watch"
    context = {
        "shown": shown,
        "link": link_for[shown],
        "out_of_reach": links.is_out_of_reach(request),
        "session": session,
        "session_is_over": session and is_over(session),
        "latest": session and latest_game(session),
    }
    return page(request, "share.html#choice", table, context)
