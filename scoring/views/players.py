"""A player's page, and renaming, merging and retiring them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from scoring import access
from scoring.display.player_page import PlayerPage
from scoring.forms.filters import SeasonChoiceForm
from scoring.forms.tables import MergeForm, RenameForm
from scoring.ledger import tables
from scoring.models import Player
from scoring.views.pages import page
from scoring.words.language import gettext
from scoring.words.text import isolated


@require_safe
def show(request: HttpRequest, player_id: int) -> HttpResponse:
    return _draw(request, access.player_to_read(request, player_id))


@require_POST
def rename(request: HttpRequest, player_id: int) -> HttpResponse:
    player, form = access.player_to_keep(request, player_id), RenameForm(request.POST)
    if form.is_valid():
        try:
            tables.rename(player, form.cleaned_data["name"])
            names = {"old": isolated(player.name), "new": isolated(form.cleaned_data["name"])}
            messages.success(request, gettext("%(old)s is now called %(new)s.") % names)
            return redirect("player", player.pk)
        except tables.Refused as refused:
            form.add_error("name", str(refused))
    return _draw(request, player, rename=form)


@require_POST
def merge(request: HttpRequest, player_id: int) -> HttpResponse:
    player = access.player_to_keep(request, player_id)
    form = MergeForm(request.POST, player)
    if form.is_valid():
        into = form.others[form.cleaned_data["into"]]
        try:
            tables.merge(player, into)
            said = gettext("The two are now one player, %(name)s.")
            messages.success(request, said % {"name": isolated(into.name)})
            return redirect("player", into.pk)
        except tables.Refused as refused:
            form.add_error("into", str(refused))
    return _draw(request, player, merge=form)


@require_POST
def retire(request: HttpRequest, player_id: int) -> HttpResponse:
    player = access.player_to_keep(request, player_id)
    tables.set_retired(player, "back" not in request.POST)
    return redirect("player", player.pk)


def _draw(
    request: HttpRequest,
    player: Player,
    rename: RenameForm | None = None,
    merge: MergeForm | None = None,
) -> HttpResponse:
    choice = SeasonChoiceForm(request.GET, player.table, player)
    context = {
        "player": player,
        "choice": choice,
        "theirs": PlayerPage(player, choice.period()) if choice.is_valid() else None,
        "rename": rename or RenameForm(initial={"name": player.name}),
        "merge": merge or MergeForm(None, player),
    }
    status = 422 if rename or merge or choice.errors else 200
    return page(request, "club/player.html#shown", player.table, context, status)
