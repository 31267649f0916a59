"""Keeps a public name importable from its old module, after it has moved to `scoring.released`."""

from collections.abc import Callable
from importlib import import_module


def moved_to(module: str, *names: str) -> Callable[[str], object]:
    """A module's `__getattr__`. The new module imports the old one, so it is loaded on demand."""

    def find(name: str) -> object:
        if name not in names:
            raise AttributeError(name)
        return getattr(import_module(module), name)

    return find
