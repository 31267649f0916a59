"""What the server's pages share with the phone's scripts: their words, data and blank markup."""

import msgspec
from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from scoring.words import phone
from scoring.words.table_page import word

register = template.Library()
register.simple_tag(word)


class Blank(str):
    """Stands for any value, so that a partial draws the `<template>` that a script clones.

    `row.place.name` comes out as `{name}`, which `static/js/fill.js` fills in.
    """

    def __getitem__(self, key: object) -> "Blank":
        return Blank(f"{{{key}}}")


@register.simple_tag
def blank() -> Blank:
    return Blank("{}")


@register.simple_tag
def script_words(*, at_the_table: bool = False) -> SafeString:
    phrases = phone.EVERYWHERE | phone.AT_THE_TABLE if at_the_table else phone.EVERYWHERE
    return script_data(phone.for_scripts(phrases), "words")


@register.filter
def script_data(value: object, element_id: str) -> SafeString:
    # Safe: with no "<" in it, nothing can close the element.
    text = mark_safe(msgspec.json.encode(value).decode().replace("<", "\\u003c"))
    return format_html('<script id="{}" type="application/json">{}</script>', element_id, text)


@register.simple_tag
def server_kind() -> str:
    """What a phone that gets no answer should call it."""
    return "server" if settings.PUBLIC_URL else "laptop"
