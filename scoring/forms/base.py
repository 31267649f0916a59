"""A form that becomes one entry in a game."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from scoring.ledger import door
from scoring.reading.book import Book
from scoring.rules.entries import Entry
from scoring.rules.faults import Fault
from scoring.rules.sheet import Sheet


class PlainForm(forms.Form):
    # The server's sentences say more than a browser's bubble would.
    use_required_attribute = False
    # The fields that can be typed again if the post is refused after it has waited on a phone.
    mendable: tuple[str, ...] = ()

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

    def entries(self) -> list[Entry]:
        """From valid fields: all that is to be stored, for a form that needs more than `entry`."""
        entry = self.entry()
        return [entry] if entry else []

    def clean(self) -> None:
        if not self.errors and (entry := self.entry()):
            self.refuse(door.faults_of(self.book, entry, self.names))

    def refuse(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().refuse(self.faults)

    def players(self, seats: Iterable[int]) -> list[tuple[int, str]]:
        return [(seat, self.names[seat]) for seat in seats]
