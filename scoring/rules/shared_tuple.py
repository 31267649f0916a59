"""A tuple whose changed copies share their storage.

A game has a sheet after every entry. With plain tuples its replay would grow with the square of
its length, so the items are in a persistent vector. This only makes that read as a tuple.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, overload

from pyrsistent import PVector, pvector

T = TypeVar("T")


class SharedTuple(Sequence[T]):
    __slots__ = ("_items",)

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items: PVector[T] = pvector(items)

    def plus(self, item: T) -> "SharedTuple[T]":
        return self.with_item(len(self), item)

    def with_item(self, index: int, item: T) -> "SharedTuple[T]":
        """A copy with `item` in place of the one at `index`, or after the last."""
        changed: SharedTuple[T] = SharedTuple()
        changed._items = self._items.set(index, item)
        return changed

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        return tuple(self)[index] if isinstance(index, slice) else self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SharedTuple | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*self, *other)

    def __radd__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*other, *self)

    def __repr__(self) -> str:
        return repr(tuple(self))
