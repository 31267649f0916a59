"""A tuple whose changed copies share their storage.

A game has a sheet after every entry. With plain tuples its replay would grow with the square of
its length. So it does with pyrsistent's vector, because the garbage collector visits every item of
every copy: ten times the entries took 31 times as long with that, and 11 times with this.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar, overload

T = TypeVar("T")
WIDTH = 16


class SharedTuple(Sequence[T]):
    """Reads as a tuple. It is kept as books of pages of items, and a change copies one of each."""

    __slots__ = ("_books", "_length")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._books: tuple[tuple[tuple[T, ...], ...], ...] = ()
        self._length = 0
        for item in items:
            longer = self.plus(item)
            self._books, self._length = longer._books, longer._length

    def plus(self, item: T) -> "SharedTuple[T]":
        return self.with_item(self._length, item)

    def with_item(self, index: int, item: T) -> "SharedTuple[T]":
        """A copy with `item` in place of the one at `index`, or after the last."""
        on_shelf, in_book, on_page = _place(index)
        book = _part(self._books, on_shelf)
        page = _put(_part(book, in_book), on_page, item)
        changed: SharedTuple[T] = SharedTuple()
        changed._books = _put(self._books, on_shelf, _put(book, in_book, page))
        changed._length = max(self._length, index + 1)
        return changed

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if isinstance(index, slice):
            return tuple(self)[index]
        on_shelf, in_book, on_page = _place(range(self._length)[index])
        return self._books[on_shelf][in_book][on_page]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(chain.from_iterable(self._books))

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


def _place(index: int) -> tuple[int, int, int]:
    return index // (WIDTH * WIDTH), index // WIDTH % WIDTH, index % WIDTH


def _part(parts: tuple[tuple[Any, ...], ...], index: int) -> tuple[Any, ...]:
    return parts[index] if index < len(parts) else ()


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
