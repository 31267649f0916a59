"""What `serve` prints at home: the links, a QR code, and what to try if a phone can't connect."""

import io
import sys

import segno
from django.conf import settings

from scoring import access, links
from scoring.models import Table

FIREWALL = {
    "win32": "Set this network to Private, and allow Python in Windows' firewall.",
    "darwin": "Allow Python to accept incoming connections, under Network > Firewall.",
}


def text(table: Table, host: str, port: int, encoding: str) -> str:
    def link(address: str) -> str:
        return links.keeper_link(links.origin(address, port), table)

    for_phones = links.hosts_for_phones(host)
    here = _on_this_computer(host)
    if host in links.EVERY_ADDRESS:
        unreachable = "No phone can reach this computer: join a network, then see the welcome page."
    else:
        unreachable = "No phone can reach this address: it is this computer's own."

    lines = ["", f"Commit Scorekeeper is ready for “{table.name}”.", ""]
    if for_phones:
        likeliest, *others = map(link, for_phones)
        lines += [_code(likeliest, encoding), f"On a phone on this network:  {likeliest}"]
        if links.announced_name:
            lines += [f"Or, by its IP address:       {others.pop(0)}"]
        advice = ["", *_advice(port, others)]
    else:
        lines += [_code(link(here), encoding), unreachable]
        advice = []
    kept_in = "PostgreSQL" if settings.DATABASE_URL else settings.DATA_DIR
    lines += [
        f"On this computer:            {link(here)}",
        f"The welcome page:            {page_link(host, port)}",
        "  It has every table, and the code for a phone. This link lasts until the server stops.",
        *advice,
        "",
        "Whoever has these links can keep score. Ctrl+C or closing this window stops the server.",
        f"The games are kept in {kept_in}.",
    ]
    return "\n".join(lines)


def page_link(host: str, port: int) -> str:
    return links.welcome_link(links.origin(_on_this_computer(host), port), access.WELCOME_SECRET)


def _on_this_computer(host: str) -> str:
    return "localhost" if host in links.EVERY_ADDRESS else host


def _advice(port: int, other_links: list[str]) -> list[str]:
    firewall = FIREWALL.get(sys.platform, f"Let port {port} through this computer's firewall.")
    lines = [
        "If the phone can't connect:",
        "  - Put both on the same Wi-Fi, not a guest network, and turn off any VPN.",
        f"  - {firewall}",
        "  - Or join the phone's hotspot from this computer, and reload the welcome page.",
    ]
    if other_links:
        lines += ["  - Or try another of this computer's addresses:"]
        lines += [f"      {link}" for link in other_links]
    return lines


def _code(link: str, encoding: str) -> str:
    drawn = io.StringIO()
    # The compact code needs block characters. The large one is drawn with coloured spaces.
    segno.make(link, error="L").terminal(drawn, compact=encoding == "utf-8", border=2)
    return drawn.getvalue()
