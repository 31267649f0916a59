"""Saved once: what a form carries so that it can be neither repeated nor applied too late."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

from django.http import HttpRequest, QueryDict
from django.middleware.csrf import get_token

from scoring.models import new_id
from scoring.reading.book import Book
from scoring.rules.sheet import Sheet

# What a form depends on. It is stale when this differs from what it was drawn against.
Concern = Callable[[Sheet], object]

_TOKEN = re.compile(r"[A-Za-z0-9_-]{8,64}")
_KEEPER = re.compile(r"k[0-9a-f]{8}-")
# How a post travels, which may differ each time that it is sent.
ENVELOPE = {"csrfmiddlewaretoken", "age", "then", "answer", "question"}
_NOT_CONTENT = {*ENVELOPE, "token", "seen", "version"}


@dataclass(frozen=True)
class Ticket:
    token: str
    seen: str  # the id of the latest entry when the form was drawn
    fingerprint: str

    def spent_on(self, book: Book) -> str | None:
        """The fingerprint that this token was stored with, if it has been."""
        return next((row.fingerprint for row in book.log if row.token == self.token), None)

    def is_stale(self, book: Book, concern: Concern) -> bool:
        number = book.number_of(self.seen)
        return number is None or concern(book.sheets[number - 1]) != concern(book.sheet)


def new_token(request: HttpRequest) -> str:
    """For a round's form. As a phone's own tokens do, it begins with a mark of its keeper."""
    return mark_of(request) + new_id()


def mark_of(request: HttpRequest) -> str:
    """The same for every tab of one browser, with or without a script."""
    get_token(request)
    return f"k{sha256(request.META['CSRF_COOKIE'].encode()).hexdigest()[:8]}-"


def keeper_of(token: str) -> str:
    """The mark that tells one keeper's rounds from another's, if the token has one."""
    mark = _KEEPER.match(token)
    return mark[0] if mark else ""


def token_of(request: HttpRequest, field: str = "token") -> str:
    """The form's one-time token, or nothing if it is not one of ours."""
    return _well_formed(request.POST.get(field, ""))


def founder_of(request: HttpRequest) -> str:
    """The same for two sendings of one form by one browser, and unguessable to any other."""
    token = token_of(request)
    return token and sha256(f"{token} {request.META.get('CSRF_COOKIE')}".encode()).hexdigest()


def ticket_of(request: HttpRequest) -> Ticket:
    return ticket_in(request.path, request.POST)


def ticket_in(path: str, fields: QueryDict) -> Ticket:
    content = sorted(
        (name, value)
        for name, values in fields.lists()
        for value in values
        if value and name not in _NOT_CONTENT
    )
    fingerprint = sha256(ascii([path, content]).encode()).hexdigest()[:32]
    token = _well_formed(fields.get("token", ""))
    return Ticket(token, fields.get("seen", "") if token else "", fingerprint)


def _well_formed(token: str) -> str:
    return token if _TOKEN.fullmatch(token) else ""
