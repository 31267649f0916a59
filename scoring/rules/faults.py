"""The shape of a refusal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

Names = Mapping[int, str]


@dataclass(frozen=True, slots=True)
class Fault:
    """A sentence, with the field that it belongs beside and the seat that it is about."""

    field: str
    message: str
    seat: int | None = None
    # True while something has only not been said yet, which a preview does not complain of.
    unanswered: bool = False


def outside(field: str, what: str, value: int, least: int, most: int) -> Iterator[Fault]:
    if not least <= value <= most:
        yield Fault(field, f"{what} must be from {least:,} to {most:,}.")


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"
