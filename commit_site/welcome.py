"""What `serve` prints at home: the links, a QR code, and what to try if a phone can't connect."""

import io
import sys

import segno
from django.conf import settings

from scoring import links
from scoring.models import Table

FIREWALL = {
    "win32": "Set this network to Private, and allow Python in Windows' firewall.",
    "darwin": "Allow Python to accept incoming connections, under Network > Firewall.",
}


def text(table: Table, host: str, port: int, encoding: str) -> str:
    def link(address: str) -> str:
        return links.keeper_link(links.origin(address, port), table)

    for_phones = links.hosts_for_phones(host)
    if host in links.EVERY_ADDRESS:
        here = "localhost"
        unreachable = "No phone can reach this computer: join a network, then start this again."
    else:
        here = host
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
        *advice,
        "",
        "Whoever has these links can keep score. Ctrl+C or closing this window stops the server.",
        f"The games are kept in {kept_in}.",
    ]
    return "\n".join(lines)


def _advice(port: int, other_links: list[str]) -> list[str]:
    firewall = FIREWALL.get(sys.platform, f"Let port {port} through this computer's firewall.")
    lines = [
        "If the phone can't connect:",
        "  - Put both on the same Wi-Fi, not a guest network, and turn off any VPN.",
        f"  - {firewall}",
        "  - Or join the phone's hotspot from this computer, and start this again.",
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
