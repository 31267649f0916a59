"""Storing a run of posts in order and once, or finding the one question to ask about it.

This is the only place where two keepers' work meets. A plain form's post is a run of one.
"""

from dataclasses import dataclass
from hashlib import sha256

from django.forms import BoundField

from scoring.forms.base import EntryForm, PlainForm
from scoring.forms.posts import Post
from scoring.ledger import door, games, receipts
from scoring.ledger.tables import Refused
from scoring.ledger.tickets import Ticket, keeper_of
from scoring.models import new_id
from scoring.reading.book import Book, Sitter
from scoring.reading.receipts import Receipts
from scoring.rules.entries import Ended, Recorded
from scoring.rules.merge import Keep, Merge


@dataclass(frozen=True)
class Refusal:
    """A post that can't be stored as it is. It holds up those behind it."""

    post: Post
    reason: str
    form: PlainForm | None = None

    @property
    def key(self) -> str:
        return self.post.ticket.fingerprint

    @property
    def to_mend(self) -> list[BoundField]:
        """The boxes in which the keeper can put it right."""
        if self.form is None:
            return []
        names = self.form.errors.keys() & self.form.mendable or self.form.mendable[:1]
        return [self.form[name] for name in self.form.mendable if name in names]


@dataclass(frozen=True)
class Question:
    merge: Merge
    mine: Book
    posts: list[Post]
    # Changes with either side, so that no answer is taken for what it was not shown.
    key: str
    # The phone scored these rounds under other players or rules than the game has.
    was_shown_otherwise: bool


@dataclass
class Run:
    """Used inside `games.writing`."""

    book: Book
    waiting: list[Post]
    # What the keeper chose, and the key of the question or refusal that they were shown.
    answer: str = ""
    answer_to: str = ""

    held_up: Question | Refusal | None = None

    def __post_init__(self) -> None:
        self.receipts = Receipts(self.book)
        self.length_before, self.version_before = len(self.book.log), self.book.game.version
        self._tokens = [post.ticket.token for post in self.waiting]
        # The token that the first waiting post follows, if one came before it in this run.
        self.follows = ""
        self.has_doubt = False

    @property
    def answered(self) -> list[str]:
        """The tokens of the posts that need not come again."""
        return self._tokens[: len(self._tokens) - len(self.waiting)]

    @property
    def added_an_entry(self) -> bool:
        return len(self.book.log) > self.length_before

    def store(self) -> "Run":
        while self.waiting and not self.held_up:
            if self._is_a_repeat():
                self._done(1)
            elif self.waiting[0].undoes_a_dropped_round(self.receipts):
                self._pass_over_undo()
            elif self.base == len(self.book.log) and self._is_plain():
                self._store_first()
            else:
                self._merge()
        return self

    @property
    def base(self) -> int:
        """The number of the entry that the first waiting post follows."""
        post = self.waiting[0]
        if number := self.receipts.number_of(self.follows or post.ticket.seen):
            return number
        # As after a restored backup: the keeper saw something that is not here.
        self.has_doubt = True
        before_its_round = self.receipts.number_of(f"round:{post.fields.get('round')}")
        return before_its_round or len(self.book.log)

    def _is_a_repeat(self) -> bool:
        post = self.waiting[0]
        stored_with = self.receipts.fingerprint_of(post.ticket.token)
        if stored_with in ("", post.ticket.fingerprint):
            return True
        if stored_with or not post.ticket.token:
            # It needs a token of its own, and the same one each time that it comes.
            own = sha256(f"{post.ticket.token} {post.ticket.fingerprint}".encode()).hexdigest()
            token = keeper_of(post.ticket.token) + own[:32] if stored_with else new_id()
            self.waiting[0], self.has_doubt = post.under(token), True
            return self.receipts.fingerprint_of(token) is not None
        return False

    def _is_new(self, post: Post, earlier: list[Post]) -> bool:
        token = post.ticket.token
        is_unused = all(token != other.ticket.token for other in earlier)
        return bool(token) and is_unused and self.receipts.fingerprint_of(token) is None

    def _is_plain(self) -> bool:
        post = self.waiting[0]
        return not (self.has_doubt or post.fields.get("ask")) and post.was_scored_as(self.book)

    def _done(self, count: int) -> None:
        self.follows, self.has_doubt = self.waiting[count - 1].ticket.token, False
        self.waiting = self.waiting[count:]

    def _pass_over_undo(self) -> None:
        """Its round is gone already. What its keeper entered next takes that round's number."""
        post = self.waiting[0]
        before = self.receipts.number_of(f"round:{post.fields.get('round')}") or self.base
        receipts.keep(self.receipts, post.ticket.token, min(before, self.base))
        self._done(1)

    def _store_first(self) -> None:
        post = self.waiting[0]
        form = self._read(post, self.book)
        if isinstance(form, Refusal):
            return self._refuse(form)
        try:
            is_stored = store_form(form, post.ticket, post)
        except Refused as refused:
            form.refuse(refused.faults)
            return self._refuse(Refusal(post, str(refused), form))
        if not is_stored:
            receipts.keep(self.receipts, post.ticket.token, len(self.book.log))
        return self._done(1)

    def _read(self, post: Post, book: Book) -> EntryForm | Refusal:
        try:
            form = post.form(book, self.receipts)
        except Refused as refused:
            return Refusal(post, str(refused))
        return form if form.is_valid() else Refusal(post, form.first_error(), form)

    def _refuse(self, refusal: Refusal) -> None:
        if (self.answer, self.answer_to) != ("drop", refusal.key):
            self.held_up = refusal
            return
        self.answer = ""
        receipts.keep(self.receipts, refusal.post.ticket.token, self.base, dropped=True)
        self._done(1)

    def _key_of(self, posts: list[Post]) -> str:
        return f"{self.book.log[-1].id} {posts[-1].ticket.fingerprint} {len(posts)}"

    def _merge(self) -> None:
        base = self.base
        mine, posts, shown_otherwise = self.book.as_of(base), list[Post](), False
        for post in self.waiting:
            if posts and not self._is_new(post, posts):
                break
            form = self._read(post, mine)
            if isinstance(form, Refusal):
                if not posts:
                    return self._refuse(form)
                break
            shown_otherwise |= not post.was_scored_as(mine)
            _pencil_in(form, post)
            posts.append(post)
            # An answer is about the posts that its question showed, and no later ones.
            if self.answer and self.answer_to == self._key_of(posts):
                break

        tokens = [post.ticket.token for post in posts]
        own = _own_rounds(self.book, base, tokens[0])
        merge = Merge(
            self.book.sheets,
            mine.sheets,
            base,
            mine.names,
            own,
            _was_finished(self.book, base, posts),
        )
        must_ask = self.has_doubt or any(post.fields.get("ask") for post in posts)
        must_ask |= shown_otherwise and merge.i_played_on
        key = self._key_of(posts)
        kept: Keep | None = None
        plan = None if must_ask else merge.unasked()
        if plan is None and self.answer_to == key:
            kept = next((keep for keep in merge.choices() if keep == self.answer), None)
            plan = kept and merge.plan(kept)
        if plan is None:
            self.held_up = Question(merge, mine, posts, key, shown_otherwise)
            return None
        receipts.store_merged(self.receipts, mine, merge, plan, kept, tokens)
        return self._done(len(posts))


def store_form(form: EntryForm, ticket: Ticket, post: Post | None = None) -> bool:
    """Store a valid form's entries. Whether it had any."""
    entries = form.entries()
    if form.newcomer:
        games.give_seat(form.book, form.newcomer)
    for number, entry in enumerate(entries, 1):
        own = ticket if number == len(entries) else None
        games.append(form.book, entry, own, post.saved_at if post else None)
    return bool(entries)


def _pencil_in(form: EntryForm, post: Post) -> None:
    """As `store_form`, for a book that is only in memory."""
    entries, book = form.entries(), form.book
    if form.newcomer:
        book.sitters[len(book.sitters) + 1] = Sitter(0, form.newcomer)
    for number, entry in enumerate(entries, 1):
        door.admit(book, entry, post.saved_at, post.ticket if number == len(entries) else None)


def _was_finished(book: Book, base: int, posts: list[Post]) -> bool:
    """Whether Finish the evening ended the game while these posts were waiting."""
    last = book.log[-1]
    if len(book.log) == base or last.fingerprint or not isinstance(last.entry, Ended):
        return False
    closed_at = book.game.session.closed_at
    return bool(closed_at and all(post.saved_at < closed_at for post in posts))


def _own_rounds(book: Book, base: int, token: str) -> frozenset[int]:
    """A keeper's own two rounds are two hands, however alike."""
    mark = keeper_of(token)
    return frozenset(
        number
        for number, row in enumerate(book.log[base:], base + 1)
        if mark and isinstance(row.entry, Recorded) and keeper_of(row.token) == mark
    )
