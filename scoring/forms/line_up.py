"""The players of a game that has not started: their names in seat order, and who deals."""

from dataclasses import dataclass, field

from django.http import QueryDict

from scoring.words.text import name_key, split_names


@dataclass(eq=False)
class Chair:
    name: str


@dataclass
class LineUp:
    """The deal belongs to a place, so it survives a corrected name and a change of seats."""

    places: list[Chair] = field(default_factory=list)
    dealer: Chair | None = None

    @classmethod
    def posted(cls, data: QueryDict) -> "LineUp":
        """Those seated so far, then any names that are still in the box."""
        line_up = cls()
        for number, text in enumerate(data.getlist("seated"), 1):
            added = line_up.add(text)
            if added and data.get("deals") == str(number):
                line_up.dealer = added[0]
        line_up.add(data.get("players", ""))
        return line_up

    @property
    def names(self) -> list[str]:
        return [place.name for place in self.places]

    @property
    def dealers_seat(self) -> int:
        return self.places.index(self.dealer) + 1 if self.dealer in self.places else 1

    def add(self, text: str) -> list[Chair]:
        added = [Chair(name) for name in split_names(text)]
        self.places += added
        return added

    def follow(self, tapped: QueryDict) -> None:
        """Do what the button says that sent the form."""
        by_seat = {str(seat): place for seat, place in enumerate(self.places, 1)}
        if moved := by_seat.get(tapped.get("up", "")):
            index = self.places.index(moved)
            self.places.insert(max(index - 1, 0), self.places.pop(index))
        if removed := by_seat.get(tapped.get("remove", "")):
            self.places.remove(removed)
        if name := tapped.get("add"):
            self._add_or_take_out(name)

    def _add_or_take_out(self, name: str) -> None:
        others = [place for place in self.places if name_key(place.name) != name_key(name)]
        if len(others) < len(self.places):
            self.places = others
        else:
            self.add(name)
