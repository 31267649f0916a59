"""A form that becomes one entry in a game."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from scoring.reading.book import Book
from scoring.reading.debts import unit_of
from scoring.rules.entries import Entry
from scoring.rules.faults import Fault
from scoring.rules.refusals import entry_faults
from scoring.rules.replay import advance
from scoring.rules.sheet import Sheet


class PlainForm(forms.Form):
    # The server's sentences say more than a browser's bubble would.
    use_required_attribute = False

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        # Ids of its own, since a page may hold several forms.
        prefix = type(self).__name__.removesuffix("Form").lower()
        super().__init__(data, auto_id=f"{prefix}-%s", label_suffix="", **options)

    def first_error(self) -> str:
        """For the top of the page, since its field may be far below."""
        return next(str(message) for messages in self.errors.values() for message in messages)

    def refuse(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            self.add_error(fault.field if fault.field in self.fields else None, fault.message)


class EntryForm(PlainForm):
    needs_game_in_play = False
    # Someone who must be given a seat before the entry can name it.
    newcomer = ""

    def __init__(self, data: QueryDict | None, book: Book) -> None:
        super().__init__(data)
        self.book, self.sheet, self.names = book, book.sheet, book.names
        self.faults: list[Fault] = []
        self.prepare()

    def prepare(self) -> None:
        """Add the fields and starting values that depend on the game."""

    def concern(self, sheet: Sheet) -> object:
        """What must not have changed since this form was drawn."""
        return None

    def entry(self) -> Entry | None:
        """From valid fields. None if it would change nothing."""
        raise NotImplementedError

    def clean(self) -> None:
        if not self.errors and (entry := self.entry()):
            self.faults = list(entry_faults(self.sheet, entry, len(self.book.log) + 1, self.names))
            self.faults = self.faults or list(self._strands_payments(entry))
            self.refuse(self.faults)

    def _strands_payments(self, entry: Entry) -> Iterator[Fault]:
        """A session's payments in chips would not count toward debts in money, nor the reverse."""
        covered = self.book.game.settles_in_id
        if covered and unit_of(advance(self.sheet, entry, 0).stakes) != unit_of(self.sheet.stakes):
            yield Fault(
                "",
                "The session's payments were marked in this game's present chips or currency. "
                "Mark them Not paid first.",
            )

    def players(self, seats: Iterable[int]) -> list[tuple[int, str]]:
        return [(seat, self.names[seat]) for seat in seats]
