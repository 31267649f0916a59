"""Who may see or write what. What a browser may not see is 404.

A keeper may write to a table, and a member may read it. A view that can change anything, or that
shows a link's secret, loads with a `_to_keep` function.
"""

import re
from collections.abc import Iterator

from django.conf import settings
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare, salted_hmac

from scoring.models import Game, Player, Session, Table, Upload, new_secret
from scoring.reading.history import tables_by_games
from scoring.reading.polls import polled_game, polled_version

# A cookie for each table, so that another server on the same host overwrites none of ours.
KEEPER_COOKIE = "keeper_"
MEMBER_COOKIE = "member_"
CURRENT_COOKIE = "commit_table"
# With the server's port after it, for the same reason.
WELCOME_COOKIE = "welcome_"
# New at each start, and stored nowhere. `serve` imports this before it forks, so workers agree.
WELCOME_SECRET = new_secret()
# The longest that Chromium allows. Full pages renew it.
COOKIE_SECONDS = 400 * 24 * 60 * 60
_SECRET = re.compile(r"[A-Za-z0-9_-]{22,32}")
_PASTED = re.compile(rf"\W*?({_SECRET.pattern})(?![A-Za-z0-9_-])")


class OnlyTotals(Http404):
    """This browser may see the game, but it is a past one, which has a page of its own."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game


def keeps(request: HttpRequest, table: Table) -> bool:
    return _holds(request, table.public_id, table.keeper_secret)


def tables_to_read(request: HttpRequest) -> list[Table]:
    """The tables that this browser keeps or is a member of, the current one first."""
    names = [name for name in request.COOKIES if name.startswith((KEEPER_COOKIE, MEMBER_COOKIE))]
    held = [secret for name in names for secret in _secrets_of(request, name)]
    current = request.COOKIES.get(CURRENT_COOKIE)
    found = Table.objects.filter(Q(keeper_secret__in=held) | Q(member_secret__in=held))
    tables = [table for table in found if _reads(request, table)]
    return sorted(tables, key=lambda table: (table.public_id != current, table.is_demo, -table.pk))


def kept_tables(request: HttpRequest) -> list[Table]:
    """The tables that this browser keeps, the current one first."""
    return [table for table in tables_to_read(request) if keeps(request, table)]


def current_table(request: HttpRequest) -> Table | None:
    """The current table, of those that this browser keeps."""
    return _named_or_first(request, kept_tables(request))


def current_table_to_read(request: HttpRequest) -> Table | None:
    return _named_or_first(request, tables_to_read(request))


def table_to_play_at(request: HttpRequest) -> Table | None:
    """The current table, but never the demo: real games do not belong among made-up ones."""
    table = current_table(request)
    if table and table.is_demo:
        return next((other for other in kept_tables(request) if not other.is_demo), None)
    return table


def table_to_keep(request: HttpRequest, table_id: str) -> Table:
    table = get_object_or_404(Table, public_id=table_id)
    _must_keep(request, table)
    return table


def game_to_keep(
    request: HttpRequest, game_id: str, *, even_deleted: bool = False, even_past: bool = False
) -> Game:
    game = get_object_or_404(Game.objects.select_related("table"), public_id=game_id)
    _must_keep(request, game.table)
    if game.deleted and not even_deleted:
        raise Http404
    if game.past and not even_past:
        raise OnlyTotals(game)
    return game


def keeps_game_at(request: HttpRequest, game_id: str, version: str) -> bool:
    """Whether a keeper's poll has no news. Any other poll goes on to load its game."""
    game = polled_game(game_id)
    if game is None or game.version != version:
        return False
    return _holds(request, game.table_id, game.keeper_secret)


def session_to_keep(request: HttpRequest, session_id: str) -> Session:
    session = get_object_or_404(Session.objects.select_related("table"), public_id=session_id)
    _must_keep(request, session.table)
    return session


def player_to_keep(request: HttpRequest, player_id: int) -> Player:
    player = get_object_or_404(Player.objects.select_related("table"), pk=player_id)
    _must_keep(request, player.table)
    return player


def table_to_read(request: HttpRequest, table_id: str) -> Table:
    table = get_object_or_404(Table, public_id=table_id)
    _must_read(request, table)
    return table


def game_to_read(request: HttpRequest, game_id: str) -> Game:
    game = get_object_or_404(Game.objects.select_related("table"), public_id=game_id, deleted=False)
    _must_read(request, game.table)
    if game.past:
        raise OnlyTotals(game)
    return game


def session_to_read(request: HttpRequest, session_id: str) -> Session:
    session = get_object_or_404(Session.objects.select_related("table"), public_id=session_id)
    _must_read(request, session.table)
    return session


def player_to_read(request: HttpRequest, player_id: int) -> Player:
    player = get_object_or_404(Player.objects.select_related("table"), pk=player_id)
    _must_read(request, player.table)
    return player


def upload_named(secret: str) -> Upload | None:
    """Only the browser that sent a spreadsheet is told its secret."""
    return Upload.objects.filter(secret=secret).first() if _SECRET.fullmatch(secret) else None


def table_that_imported(request: HttpRequest, token: str, founder: str) -> Table | None:
    """For a preview that is confirmed twice. The first answer, with its cookie, may be lost."""
    found = Table.objects.filter(imports__token=token, imports__undone=False) if token else []
    return next((one for one in found if keeps(request, one) or one.founded_by == founder), None)


def table_of_members_link(secret: str) -> Table:
    return get_object_or_404(Table, member_secret=_well_formed(secret))


def table_of_keeper_link(secret: str) -> Table:
    return get_object_or_404(Table, keeper_secret=_well_formed(secret))


def session_to_watch(secret: str) -> Session:
    """Without its table, which a poll does not need."""
    return get_object_or_404(Session, watch_secret=_well_formed(secret))


def watches_session_at(secret: str, version: str) -> bool:
    """Whether a watcher's poll has no news. Any other poll goes on to load its session."""
    return polled_version(_well_formed(secret)) == version


def must_be_at_home() -> None:
    if settings.PUBLIC_URL:
        raise Http404


def started_the_server(request: HttpRequest) -> bool:
    """By the terminal's secret alone. Coming from localhost proves nothing: a proxy does too."""
    return _is_welcome_secret(request.COOKIES.get(_welcome_cookie(request), ""))


def tables_of_the_server(request: HttpRequest) -> list[Table]:
    """Every table, the busiest first. Whoever started the server may keep any of them."""
    if not started_the_server(request):
        raise Http404
    return sorted(tables_by_games(), key=lambda table: table.is_demo)


def welcome(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """If this browser brings the terminal's secret, know it from now on."""
    if _is_welcome_secret(request.GET.get("key", "")):
        name = _welcome_cookie(request)
        response.set_cookie(name, WELCOME_SECRET, path=request.path, httponly=True, samesite="Lax")
    return response


def replacement_secret(request: HttpRequest, table_id: str) -> tuple[Table, str]:
    """The table and its next keeper secret, which this browser's cookies stand for already.

    So a keeper who taps twice, or never hears the answer, is not shut out by their own replacement.
    """
    table = table_to_keep(request, table_id)
    held = request.COOKIES[KEEPER_COOKIE + table_id]
    return table, _successor(request, held) or new_secret()


def remember(response: HttpResponse, table: Table) -> HttpResponse:
    """Make this browser the table's keeper, and make it the current table."""
    return _hand_out(response, table, KEEPER_COOKIE, table.keeper_secret)


def admit(response: HttpResponse, table: Table) -> HttpResponse:
    """Make this browser a member of the table, and make it the current table."""
    return _hand_out(response, table, MEMBER_COOKIE, table.member_secret)


def renew(request: HttpRequest, response: HttpResponse, table: Table) -> HttpResponse:
    """Prolong what this browser holds already. It never gains anything by it."""
    if keeps(request, table):
        return remember(response, table)
    if _is_member(request, table):
        return admit(response, table)
    return response


def forget(response: HttpResponse, table: Table) -> HttpResponse:
    for kind in (KEEPER_COOKIE, MEMBER_COOKIE):
        response.delete_cookie(kind + table.public_id, samesite="Lax")
    return response


def _hand_out(response: HttpResponse, table: Table, kind: str, secret: str) -> HttpResponse:
    for name, value in {kind + table.public_id: secret, CURRENT_COOKIE: table.public_id}.items():
        response.set_cookie(
            name,
            value,
            max_age=COOKIE_SECONDS,
            secure=bool(settings.PUBLIC_URL),
            httponly=True,
            samesite="Lax",
        )
    return response


def _named_or_first(request: HttpRequest, tables: list[Table]) -> Table | None:
    """A form or a link names its table, so that a switch in another tab can't redirect it."""
    if named := request.POST.get("table") or request.GET.get("table"):
        tables = [table for table in tables if table.public_id == named]
        if not tables:
            raise Http404
    return tables[0] if tables else None


def _welcome_cookie(request: HttpRequest) -> str:
    return WELCOME_COOKIE + request.get_port()


def _is_welcome_secret(text: str) -> bool:
    return not settings.PUBLIC_URL and constant_time_compare(text, WELCOME_SECRET)


def _holds(request: HttpRequest, table_id: str, keeper_secret: str) -> bool:
    held = _secrets_of(request, KEEPER_COOKIE + table_id)
    return any(constant_time_compare(secret, keeper_secret) for secret in held)


def _is_member(request: HttpRequest, table: Table) -> bool:
    held = request.COOKIES.get(MEMBER_COOKIE + table.public_id, "")
    return constant_time_compare(held, table.member_secret)


def _reads(request: HttpRequest, table: Table) -> bool:
    return keeps(request, table) or _is_member(request, table)


def _secrets_of(request: HttpRequest, cookie: str) -> Iterator[str]:
    """The secret in this cookie, and the one that this browser may have replaced it with."""
    held = request.COOKIES.get(cookie, "")
    if _SECRET.fullmatch(held):
        yield held
        if successor := _successor(request, held):
            yield successor


def _successor(request: HttpRequest, secret: str) -> str:
    """Another for each browser, so the others that held the old secret gain nothing by it."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if not browser:
        return ""
    return salted_hmac("keeper link", f"{secret} {browser}", algorithm="sha256").hexdigest()[:32]


def _well_formed(text: str) -> str:
    """The secret in a key or a whole link, without the punctuation of a sentence around it."""
    found = _PASTED.match(text.rpartition("key=")[2])
    if not found:
        raise Http404
    return found[1]


def _must_keep(request: HttpRequest, table: Table) -> None:
    if not keeps(request, table):
        raise Http404


def _must_read(request: HttpRequest, table: Table) -> None:
    if not _reads(request, table):
        raise Http404
