"""A post that begins a game: a rematch or a new game. It may have waited on a phone."""

from hashlib import sha256

from scoring.forms.new_game import NewGameForm
from scoring.forms.posts import Post
from scoring.forms.waiting_posts import Refusal
from scoring.ledger import games, receipts, tables
from scoring.ledger.tickets import keeper_of
from scoring.models import Game, Table
from scoring.reading.book import book_of
from scoring.reading.history import game_named
from scoring.reading.receipts import game_begun_by
from scoring.reading.tonight import games_in_play_at
from scoring.words.text import spelling


def begin(post: Post, table: Table, rematch_of: Game | None = None) -> Game | Refusal:
    """Start the game once, or join it if another keeper has started it too."""
    token = post.ticket.token
    # Made from the token, so that another server knows the game when the post comes in a file.
    portable_id = token and sha256(token.encode()).hexdigest()[:16]
    form = None if rematch_of else NewGameForm(post.fields, [], list(table.players.all()))
    try:
        with tables.locked(table):
            game = game_begun_by(table, token)
            game = game or table.games.filter(portable_id=portable_id).first()
            if rematch_of and not game:
                after = _latest_known(post, table)
                game = games.rematch(book_of(rematch_of), post.saved_at, portable_id, after)
            if form and not game:
                if not form.is_valid():
                    return Refusal(post, form.first_error(), form)
                game = _started_by_another(post, table, form) or _start(
                    post, table, form, portable_id
                )
            assert game is not None
            receipts.keep_beginning(game, token)
            return game
    except tables.Refused as refused:
        return Refusal(post, str(refused), form)


def _start(post: Post, table: Table, form: NewGameForm, portable_id: str) -> Game:
    names, token = form.cleaned_data["players"], post.ticket.token
    if not table.time_zone and form.cleaned_data["time_zone"]:
        tables.describe(table, time_zone=form.cleaned_data["time_zone"])
    return games.start(table, form.opening(), names, token, post.saved_at, portable_id)


def _latest_known(post: Post, table: Table) -> Game | None:
    named = post.fields.get("after", "")
    return game_begun_by(table, named) or game_named(table, named, even_deleted=True)


def _started_by_another(post: Post, table: Table, form: NewGameForm) -> Game | None:
    """One with the same players and rules, that the phone had not heard of."""
    opening, after = form.opening(), _latest_known(post, table)
    mark, players = keeper_of(post.ticket.token), set(map(spelling, form.cleaned_data["players"]))
    for game in games_in_play_at(table, post.saved_at, after):
        book = book_of(game)
        first = book.sheets[0]
        seated = {spelling(book.sitters[seat].name) for seat in first.seating.order}
        is_own = mark and game.receipts.filter(token__startswith=mark).exists()
        is_same = (seated, first.rules, first.stakes) == (players, opening.rules, opening.stakes)
        if is_same and not is_own:
            return game
    return None
