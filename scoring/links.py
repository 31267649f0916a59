"""Keeper, members' and watch links, at an address that a phone can reach."""

import ipaddress
import re

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.crypto import salted_hmac

from scoring.models import Session, Table

EVERY_ADDRESS = ("0.0.0.0", "::")
# An adapter's name on Linux and macOS, and the words in its description on Windows.
VIRTUAL = re.compile(
    r"^(docker|br-|virbr|veth|vbox|vmnet|vmenet|vnic|bridge|lx[cd]|cni|podman|u?tun|tap|wg|ppp|zt)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|tailscale|zerotier",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
WIRED = re.compile(r"^(en|eth)|ethernet|gbe", re.IGNORECASE)

# Set by `serve` if it announces the name. Under any other server, no phone would find it.
announced_name = ""


# Secrets go in the query string, which logs leave out.
def keeper_link(origin: str, table: Table) -> str:
    return f"{origin}{reverse('keep')}?key={table.keeper_secret}"


def members_link(origin: str, table: Table) -> str:
    return f"{origin}{reverse('members')}?key={table.member_secret}"


def watch_link(origin: str, session: Session) -> str:
    return f"{origin}{reverse('watch')}?key={session.watch_secret}"


def welcome_link(origin: str, secret: str) -> str:
    return f"{origin}{reverse('welcome')}?key={secret}"


def origin(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def origins(port: int) -> list[str]:
    """For a command to print: the public address, or each of this computer's."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    addresses = home_addresses()
    for_phones = [home_name(), *addresses] if addresses else []
    return [origin(host, port) for host in ["localhost", *for_phones]]


def origin_for_phones(request: HttpRequest) -> str:
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    host, port = split_domain_port(request.get_host())
    if is_loopback(host) and not is_out_of_reach(request) and (addresses := home_addresses()):
        return origin(announced_name or addresses[0], port or 80)
    return f"{request.scheme}://{request.get_host()}"


def is_out_of_reach(request: HttpRequest) -> bool:
    """Whether this came to a server that listens on loopback alone, and through no proxy."""
    listening = request.META["SERVER_NAME"]
    host, _ = split_domain_port(request.get_host())
    only_here = listening != "0.0.0.0" and is_loopback(listening) and is_loopback(host)
    return only_here and not settings.PUBLIC_URL


def seems_at_the_laptop(request: HttpRequest) -> bool:
    """Good enough for a hint, and never for access."""
    host, _ = split_domain_port(request.get_host())
    return is_loopback(host) and not settings.PUBLIC_URL


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1", "[::1]", "0.0.0.0") or host.startswith("127.")


def home_name() -> str:
    """Made from the secret key, so it lasts as long as the data folder and is no other's."""
    return f"commit-{salted_hmac('home name', '', algorithm='sha256').hexdigest()[:6]}.local"


def hosts_for_phones(listening: str) -> list[str]:
    """The ways to a server that listens on this address, the best first."""
    addresses = addresses_for_phones(listening)
    return [announced_name, *addresses] if announced_name and addresses else addresses


def addresses_for_phones(listening: str) -> list[str]:
    if listening in EVERY_ADDRESS:
        return home_addresses()
    return [] if is_loopback(listening) else [listening]


def home_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest home network first."""
    found = [
        (adapter, ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: _doubts(pair[0].nice_name, str(pair[1])))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def _doubts(adapter: str, address: str) -> list[bool]:
    """Reasons to think that no phone is on this network, the weightiest first."""
    return [
        bool(VIRTUAL.search(adapter)),
        not WIRELESS.search(adapter),
        not WIRED.search(adapter),
        # A router takes .1, so this computer made that network itself.
        address.endswith(".1"),
        not address.startswith("192.168."),
        not address.startswith("10."),
    ]
