"""The names of time zones."""

from functools import cache
from zoneinfo import available_timezones


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def known_zone(name: str) -> str:
    """The name, or nothing: an unknown zone is no reason to refuse a game."""
    return name if name and name in time_zones() else ""
