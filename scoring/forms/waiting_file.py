"""What waited on a phone, saved as a file. Its posts are stored as if the phone had sent them."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import msgspec
from django.core.exceptions import BadRequest, TooManyFieldsSent
from django.http import QueryDict
from django.urls import reverse
from django.utils import timezone

from scoring.forms import game_starts
from scoring.forms.posts import Post
from scoring.forms.waiting_posts import Refusal, Run
from scoring.ledger import games
from scoring.ledger.tables import Refused
from scoring.models import Game, Table
from scoring.reading.receipts import Receipts, game_begun_by
from scoring.rules import limits
from scoring.words.language import gettext

BEGINS = ("new/", "rematch/")
Short = Annotated[str, msgspec.Meta(pattern=r"^[\w/-]{1,64}$")]


class SavedPost(msgspec.Struct):
    token: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{8,64}$")]
    # A game's id, or the token of the post that begins it.
    game: Short
    route: Short
    query: Annotated[str, msgspec.Meta(max_length=20_000)]
    # Milliseconds since 1970, by the phone's clock.
    at: float


class SavedGame(msgspec.Struct):
    """A game as the phone had last heard of it."""

    id: Short
    table: Short
    portable_id: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]{1,64}$")]
    seen: Short
    entries: int


class WaitingFile(msgspec.Struct):
    commit_waiting: Literal[1]
    games: Annotated[list[SavedGame], msgspec.Meta(max_length=500)]
    posts: Annotated[list[SavedPost], msgspec.Meta(max_length=limits.ENTRIES)]


def is_waiting_file(content: bytes) -> bool:
    return b'"commit_waiting"' in content


def read(content: bytes) -> WaitingFile:
    try:
        return msgspec.json.decode(content.decode("utf-8-sig"), type=WaitingFile)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise _damaged() from None


@dataclass
class Delivery:
    """Stores a file's posts at the tables that this browser keeps."""

    file: WaitingFile
    tables: list[Table]

    added: int = 0
    here_already: int = 0
    # Posts whose game or table is not here.
    left_out: int = 0
    held_up: list[Run] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    table: Table | None = None

    def store(self) -> "Delivery":
        self._games = {saved.id: self._find(saved) for saved in self.file.games}
        behind: dict[str, list[SavedPost]] = {}
        try:
            for saved in self.file.posts:
                if saved.route not in BEGINS:
                    behind.setdefault(saved.game, []).append(saved)
                    continue
                # A rematch takes its players and rules from all that came before it.
                for key in list(behind):
                    self._store_run(key, behind.pop(key))
                self._games[saved.token] = self._begin(saved)
            for key, run in behind.items():
                self._store_run(key, run)
        except (BadRequest, TooManyFieldsSent):
            raise _damaged() from None
        return self

    def _find(self, saved: SavedGame) -> Game | None:
        """On another server a game has another id, but the same portable one."""
        found = Game.objects.filter(table__in=self.tables, portable_id=saved.portable_id)
        return found.filter(public_id=saved.id).first() or found.first()

    def _table(self, public_id: str) -> Table | None:
        games_here = (self._games[one.id] for one in self.file.games if one.table == public_id)
        named = [table for table in self.tables if table.public_id == public_id]
        return next(iter(named + [game.table for game in games_here if game]), None)

    def _begin(self, saved: SavedPost) -> Game | None:
        post, before = _post(saved, reverse("new_game")), self._games.get(saved.game)
        table = before.table if before else self._table(post.fields.get("table", ""))
        is_held = any(run.book.game == before for run in self.held_up)
        if table is None or is_held or (saved.route == "rematch/" and not before):
            self.left_out += not is_held
            return None
        known, count = game_begun_by(table, saved.token), table.games.count()
        game = game_starts.begin(post, table, before)
        if isinstance(game, Refusal):
            self.refusals.append(game.reason)
            return None
        is_new = not known and table.games.count() > count
        self.added, self.here_already = self.added + is_new, self.here_already + (not is_new)
        self.table = table
        return game

    def _store_run(self, key: str, saved: list[SavedPost]) -> None:
        game = self._games.get(key)
        if any(run.book.game == game for run in self.held_up):
            return
        if game is None or game.deleted:
            self.left_out += len(saved)
            return
        posts = [_post(one, game.get_absolute_url() + one.route) for one in saved]
        with games.writing(game) as book:
            fields, known = posts[0].fields, Receipts(book)
            for heard in self.file.games:
                if heard.seen == fields.get("seen") and not known.number_of(heard.seen):
                    fields["seen"] = f"entry:{heard.entries}"
            run = Run(book, posts).store()
        added = min(len(book.log) - run.length_before, len(run.answered))
        self.added += added
        self.here_already += len(run.answered) - added
        self.table = game.table
        if run.held_up:
            self.held_up.append(run)


def _post(saved: SavedPost, path: str) -> Post:
    fields = QueryDict(saved.query, mutable=True)
    fields["token"], fields["age"] = saved.token, str(timezone.now().timestamp() - saved.at / 1000)
    return Post(path, fields)


def _damaged() -> Refused:
    return Refused(gettext("This file of waiting rounds is damaged. Save it on the phone again."))
