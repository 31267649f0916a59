"""An entry as the JSON that the database and the files hold."""

from collections.abc import Collection, Iterator
from typing import Any

import msgspec

from scoring.rules import entries

_DECODERS = {kind: msgspec.json.Decoder(shape) for kind, shape in entries.KINDS.items()}


class FromNewerRelease(KeyError):
    """A kind, a rule or a fact that this release does not know, and so can't score."""

    def __init__(self, unknown: str) -> None:
        super().__init__(unknown)
        self.unknown = unknown[:40]


def encoded(entry: entries.Entry) -> str:
    return msgspec.json.encode(entry).decode()


def decoded(kind: str, body: str | msgspec.Raw, beside: Collection[str] = ()) -> entries.Entry:
    """`beside` names the keys of `body` that are not the entry's own."""
    if kind not in _DECODERS:
        raise FromNewerRelease(kind)
    try:
        entry: entries.Entry = _DECODERS[kind].decode(body)
    except msgspec.ValidationError as error:
        choice = str(error).removeprefix("Invalid enum value ")
        if choice != str(error):
            raise FromNewerRelease(choice.partition(" - ")[0].strip("'")) from None
        raise
    # msgspec passes over a field that a dataclass lacks. What this release wrote has none.
    known = encoded(entry)
    if body != known:
        for name in unknown_keys(msgspec.json.decode(body), msgspec.json.decode(known)):
            if name not in beside:
                raise FromNewerRelease(name)
    return entry


def unknown_keys(given: Any, known: Any) -> Iterator[str]:
    if given == known:
        return
    if isinstance(given, dict):
        for key, value in given.items():
            if key in known:
                yield from unknown_keys(value, known[key])
            else:
                yield key
    elif isinstance(given, list):
        for value, known_value in zip(given, known, strict=True):
            yield from unknown_keys(value, known_value)
