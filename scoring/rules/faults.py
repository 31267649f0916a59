"""The shape of a refusal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from scoring.moved import moved_to

Names = Mapping[int, str]


@dataclass(frozen=True, slots=True, init=False)
class Fault:
    """A code with its values, the field that it belongs beside and the seat that it is about."""

    field: str
    seat: int | None
    # True while something has only not been said yet, which a preview does not complain of.
    unanswered: bool
    code: str
    _values: tuple[tuple[str, Any], ...]

    def __init__(
        self, field: str, message: str, seat: int | None = None, unanswered: bool = False
    ) -> None:
        """For a sentence that is worded already, such as a form's. The rules use `of`."""
        self._fill(field, seat, unanswered, "worded", {"message": message})

    @classmethod
    def of(
        cls,
        code: str,
        field: str = "",
        seat: int | None = None,
        *,
        unanswered: bool = False,
        **values: Any,
    ) -> "Fault":
        fault = cls.__new__(cls)
        fault._fill(field, seat, unanswered, code, values)
        return fault

    def _fill(
        self, field: str, seat: int | None, unanswered: bool, code: str, values: dict[str, Any]
    ) -> None:
        parts = field, seat, unanswered, code, tuple(values.items())
        for name, part in zip(self.__slots__, parts, strict=True):
            object.__setattr__(self, name, part)

    @property
    def values(self) -> dict[str, Any]:
        return dict(self._values)

    @property
    def message(self) -> str:
        """In the reader's language."""
        # The one place where the rules look up at their words, and only when asked to.
        from scoring.words.refusals import sentence

        return sentence(self)


def plural(count: int, noun: str, nouns: str = "") -> str:
    """English only, for the commands."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def out_of_range(code: str, field: str, value: int, least: int, most: int) -> Iterator[Fault]:
    if not least <= value <= most:
        yield Fault.of(code, field, least=least, most=most)


if TYPE_CHECKING:
    from scoring.released.rules import outside  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.rules", "outside")
