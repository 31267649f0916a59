"""What is stored. Entries are the truth about a game; only `scoring.ledger` writes any of it."""

import secrets
from datetime import datetime, timedelta
from typing import cast
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from scoring.rules import limits
from scoring.rules.ruleset import Preset, Rules
from scoring.words import badges, rulebook
from scoring.words.language import gettext, gettext_noop

# Stored and exported as they are here. `Table.title` gives them in the reader's language.
UNNAMED = gettext_noop("Our table")
DEMO_NAME = gettext_noop("Demo table (made-up games)")
# An evening closes by itself after so long with no play.
SESSION_GAP = timedelta(hours=6)


def new_id() -> str:
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_urlsafe(18)


class Table(models.Model):
    public_id = models.CharField(max_length=16, unique=True, default=new_id)
    keeper_secret = models.CharField(max_length=32, unique=True, default=new_secret)
    member_secret = models.CharField(max_length=32, unique=True, default=new_secret)
    name = models.CharField(max_length=limits.NAME, default=UNNAMED)
    # Empty until a keeper's browser has said where it is.
    time_zone = models.CharField(max_length=64, blank=True)
    is_demo = models.BooleanField(default=False)
    # Identifies the form that made the table, so that a double tap makes only one.
    founded_by = models.CharField(max_length=64, blank=True, db_index=True)
    # The player through whom every debt is paid, if there is one.
    treasurer = models.ForeignKey("Player", models.SET_NULL, null=True, related_name="+")
    # A season is the twelve months from this one. A `rules.ranking.Decider` says who wins it.
    season_month = models.PositiveSmallIntegerField(default=1, db_default=1)
    season_decider = models.CharField(max_length=8, default="wins", db_default="wins")
    # How many games a player needs for their share of wins to count.
    season_least_games = models.PositiveIntegerField(default=10, db_default=10)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["founded_by"], condition=~models.Q(founded_by=""), name="one_table_a_form"
            )
        ]

    @property
    def title(self) -> str:
        return gettext(self.name) if self.name in (UNNAMED, DEMO_NAME) else self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    def local(self, moment: datetime) -> datetime:
        """The time on the wall at this table."""
        return moment.astimezone(self.zone).replace(tzinfo=None)


class Player(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="players")
    name = models.CharField(max_length=limits.NAME)
    name_key = models.TextField()
    sort_key = models.BinaryField(default=b"")
    # Merged into another, but still holding a seat in a game where the other has one too.
    merged = models.BooleanField(default=False)
    colour = models.PositiveSmallIntegerField(default=0)
    badge = models.CharField(max_length=badges.LONGEST, default="")
    # No longer offered for a new game. Their history and their debts stay.
    retired = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint("table", "name_key", name="one_player_a_name")]

    @property
    def look(self) -> badges.Look:
        return badges.Look(self.colour, self.badge)


class FormerName(models.Model):
    """What a player was called until they were renamed, or merged into this one."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=limits.NAME)
    new_name = models.CharField(max_length=limits.NAME)
    at = models.DateTimeField()


class Session(models.Model):
    """An evening."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="sessions")
    public_id = models.CharField(max_length=16, unique=True, default=new_id)
    portable_id = models.CharField(max_length=64, default=new_id)
    watch_secret = models.CharField(max_length=32, unique=True, default=new_secret)
    # Changes with anything that a watcher sees.
    version = models.CharField(max_length=16, default=new_id)
    started_at = models.DateTimeField()
    played_at = models.DateTimeField()
    title = models.CharField(max_length=limits.NAME, blank=True)
    note = models.CharField(max_length=limits.NOTE, blank=True)
    # Holds one day's past games, and is never played in.
    past = models.BooleanField(default=False)
    # When a keeper finished it, and when one last reopened it.
    closed_at = models.DateTimeField(null=True)
    reopened_at = models.DateTimeField(null=True)
    # A `reading.records.Record`, which stands once the evening is closed. Null until worked out.
    record = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("table", "portable_id", name="one_session_an_id")]
        indexes = [
            models.Index("table", "played_at", name="latest_session"),
            models.Index("table", "started_at", name="sessions_by_date"),
            models.Index(
                fields=["table"], condition=models.Q(reopened_at__isnull=False), name="reopened"
            ),
        ]

    @property
    def open_until(self) -> datetime:
        return (
            self.closed_at or max(self.played_at, self.reopened_at or self.played_at) + SESSION_GAP
        )


class Game(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="games", db_index=False)
    # The latest evening on which it was played, and any before that.
    session = models.ForeignKey(Session, models.CASCADE, related_name="games")
    earlier_sessions = models.ManyToManyField(Session, related_name="resumed_games")
    # The session whose payments were the first toward this game, while any of them stands.
    settles_in = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="+")
    public_id = models.CharField(max_length=16, unique=True, default=new_id)
    portable_id = models.CharField(max_length=64, default=new_id)
    start_token = models.CharField(max_length=80, blank=True)
    # The latest entry's id, or a new one when something else on the game's pages has changed.
    version = models.CharField(max_length=16, default=new_id)
    deleted = models.BooleanField(default=False)
    # False for a game that was deleted before there was a tab: see `reading.units.NETS_COUNT`.
    deleted_from_tab = models.BooleanField(default=False)
    # Only its totals are known: it has no rounds, and is never on the tab.
    past = models.BooleanField(default=False)

    # The rest is worked out from the entries, for history and statistics.
    preset = models.CharField(max_length=8)
    currency = models.CharField(max_length=8)
    rules = models.JSONField(default=dict)
    rounds = models.IntegerField(default=0)
    finished = models.BooleanField(default=False)
    played_at = models.DateTimeField(default=timezone.now)
    seconds = models.IntegerField(default=0)
    chip_cents = models.IntegerField(default=0)
    sign = models.CharField(max_length=limits.CURRENCY_SIGN, blank=True)
    # The totals by seat that it brought from earlier evenings.
    carried = models.JSONField(default=dict)
    # Each `reading.tab.PaidEntry` that stands, if there is any.
    paid = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("table", "portable_id", name="one_game_an_id")]
        indexes = [
            models.Index("table", "played_at", "id", name="history"),
            models.Index("table", "start_token", name="started_once"),
            models.Index(
                fields=["table", "played_at"], condition=models.Q(finished=False), name="in_play"
            ),
            models.Index(
                fields=["table", "played_at"], condition=models.Q(deleted=True), name="deleted"
            ),
            models.Index(fields=["table"], condition=models.Q(paid__isnull=False), name="paid"),
            models.Index(
                fields=["table", "settles_in"],
                condition=models.Q(chip_cents__gt=0),
                name="for_money",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.public_id])

    @property
    def title(self) -> str:
        """Worded when it is read, so in the reader's language."""
        if self.past:
            return rulebook.past_title(self.currency, for_money=bool(self.chip_cents))
        return rulebook.title(msgspec.convert(self.rules, Rules), cast(Preset, self.preset))


class Entry(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="entries", db_index=False)
    number = models.IntegerField()
    # Forms and polls name an entry by this, since a restored backup reuses numbers.
    public_id = models.CharField(max_length=16, default=new_id)
    kind = models.CharField(max_length=16)
    body = models.TextField()
    at = models.DateTimeField()
    token = models.CharField(max_length=64, default=new_id)
    fingerprint = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("game", "number", name="one_entry_a_number"),
            models.UniqueConstraint("game", "token", name="one_entry_a_token"),
        ]


class Receipt(models.Model):
    """The answer to a post that did not simply become a game's next entry.

    With it the post adds nothing if it comes again, and the next one knows what it follows.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="receipts", db_index=False)
    token = models.CharField(max_length=64, db_index=True)
    # The id of the entry that stands for it, or else of the one at which its keeper went on.
    entry = models.CharField(max_length=16)
    dropped = models.BooleanField(default=False)
    # For the log, on the last of a run that was dropped: a `reading.receipts.DroppedRun`.
    run = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("game", "token", name="one_receipt_a_token")]


class FigureColumns(models.Model):
    """`scoring.rules.figures.Figures`, stored."""

    games = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    total = models.BigIntegerField(default=0)
    rounds = models.IntegerField(default=0)
    rounds_won = models.IntegerField(default=0)
    chance = models.BigIntegerField(default=0)
    scored = models.BigIntegerField(default=0)
    comet_play_rounds = models.IntegerField(default=0)
    comets_played = models.IntegerField(default=0)
    comet_hold_rounds = models.IntegerField(default=0)
    comets_caught = models.IntegerField(default=0)
    king_count_rounds = models.IntegerField(default=0)
    kings_caught = models.IntegerField(default=0)
    king_hold_rounds = models.IntegerField(default=0)
    hands_with_kings = models.IntegerField(default=0)
    best = models.IntegerField(null=True)

    class Meta:
        abstract = True


class Seat(FigureColumns):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    number = models.IntegerField()
    # Null for a seat whose joining was undone. The row stays, because the log names it.
    rank = models.IntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("game", "number", name="one_seat_a_number"),
            models.UniqueConstraint("game", "player", name="one_seat_a_player"),
        ]


class Career(FigureColumns):
    """A player's seats in finished games, added up, so that all-time figures cost one row."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="careers")
    currency = models.CharField(max_length=8)


class Rivalry(models.Model):
    """How often a player finished a game ahead of, level with and behind an opponent."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="rivalries")
    opponent = models.ForeignKey(Player, models.CASCADE, related_name="+")
    currency = models.CharField(max_length=8)
    ahead = models.IntegerField()
    level = models.IntegerField()
    behind = models.IntegerField()

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


class Tab(models.Model):
    """A table's balances in one currency, added up, so that reading them costs one row."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="tabs", db_index=False)
    # The same for every spelling of the sign.
    currency = models.TextField()
    sign = models.CharField(max_length=limits.CURRENCY_SIGN, blank=True)
    # Whether no chip value or payment in it has decimals.
    whole = models.BooleanField(default=True)
    # A `reading.tab.Balance` for each player who has one. JSON, since a sum can pass 64 bits.
    balances = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint("table", "currency", name="one_tab_a_currency")]


class SessionPayment(models.Model):
    """A payment between two players. It is filed under the latest evening, and is no entry."""

    MOST = 2**63 - 2

    session = models.ForeignKey(Session, models.CASCADE, related_name="payments")
    token = models.CharField(max_length=64)
    payer = models.ForeignKey(Player, models.CASCADE, related_name="+")
    receiver = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # Cents in this currency sign, or else chips.
    in_money = models.BooleanField()
    sign = models.CharField(max_length=limits.CURRENCY_SIGN, blank=True)
    amount = models.BigIntegerField()
    taken_back = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)
    # Shared by those that were marked in one step, which can be taken back in one.
    batch = models.CharField(max_length=64, blank=True)
    # "payment", "write_off", or "debt": one from before the app, that the receiver owes the payer.
    kind = models.CharField(max_length=12, default="payment")
    # False if it was made after its evening had closed, and so is on no summary.
    on_the_night = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint("session", "token", name="one_payment_a_token")]


class Upload(models.Model):
    """A spreadsheet whose preview is open. After a day, the next upload removes it."""

    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    at = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=limits.NOTE, blank=True)
    # Both are compressed. The file itself is kept only if it may have to be decoded again.
    cells = models.BinaryField()
    content = models.BinaryField(default=b"")


class Import(models.Model):
    """One spreadsheet that was imported, so that it can be undone."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="imports")
    token = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=limits.NOTE, blank=True)
    added = models.IntegerField(default=0)
    changed = models.IntegerField(default=0)
    # The primary keys of the players that it made.
    players = models.JSONField(default=list)
    # False while it is being stored, and if the server was stopped meanwhile.
    is_whole = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)


class ImportedRow(models.Model):
    """A game that an import added or corrected."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="rows")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    # The id of the spreadsheet's row, as `exports.spreadsheets.matching` makes it.
    row = models.CharField(max_length=64)
    # For a correction: the game before it, as a `ledger.sheet_imports.Before`.
    before = models.JSONField(null=True)
