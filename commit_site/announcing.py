"""Answering to the server's `.local` name on the home network, by multicast DNS."""

import logging
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from django.conf import settings

from commit_site import locks
from scoring import links

if TYPE_CHECKING:
    from zeroconf import Zeroconf

logger = logging.getLogger(__name__)

SERVICE = "_http._tcp.local."
LOOK_EVERY_SECONDS: float = 3
ASLEEP_SECONDS = 30


def is_wanted(listening: str) -> bool:
    """Only IPv4 addresses are announced, and none that is this computer's own."""
    for_phones = listening == "0.0.0.0" or not (links.is_loopback(listening) or ":" in listening)
    return for_phones and not settings.PUBLIC_URL


class Announcer:
    def __init__(self, name: str, listening: str, port: int) -> None:
        self.name, self.listening, self.port = name, listening, port
        self._responder: Zeroconf | None = None
        self._address: str | None = None
        self._looked_at = time.time()
        self._has_warned = False

    def start(self) -> None:
        """Not for a process that will fork: zeroconf's thread would not cross it."""
        threading.Thread(target=self._for_ever, name="announcer", daemon=True).start()

    def look(self) -> None:
        """Bring the announcement up to date. A failure is tried again at the next look."""
        # A laptop that slept may have rejoined the network, with the same address and dead sockets.
        has_slept = time.time() - self._looked_at > ASLEEP_SECONDS
        self._looked_at = time.time()
        try:
            # The likeliest alone: given Docker's or a VPN's too, a phone might pick that one.
            address = next(iter(links.addresses_for_phones(self.listening)), None)
            if address != self._address or has_slept:
                self._withdraw()
                if address:
                    self._announce(address)
        # Systems refuse multicast in many ways, and none is a reason to stop serving.
        except Exception as error:
            self._withdraw()
            self._warn(error)

    def _for_ever(self) -> None:
        # One worker announces. If it dies, another gets the lock and takes over.
        with locks.one_at_a_time(settings.DATA_DIR / "announcing.lock"):
            while True:
                self.look()
                time.sleep(LOOK_EVERY_SECONDS)

    def _announce(self, address: str) -> None:
        # Imported late, since it would add a tenth of a second to every start.
        import zeroconf

        # It logs a traceback whenever the Wi-Fi drops, which would scroll the QR code away.
        logging.getLogger("zeroconf").setLevel(logging.CRITICAL)
        service = zeroconf.ServiceInfo(
            SERVICE,
            f"{self.name.removesuffix('.local')}.{SERVICE}",
            port=self.port,
            server=f"{self.name}.",
            parsed_addresses=[address],
        )
        self._responder = zeroconf.Zeroconf(interfaces=[address])
        # No probing: the name is random, so a rival would only be a cached copy of our own record.
        self._responder.register_service(service, cooperating_responders=True)
        self._address, self._has_warned = address, False

    def _withdraw(self) -> None:
        responder, self._responder, self._address = self._responder, None, None
        if responder:
            # Its network may be gone.
            with suppress(Exception):
                responder.close()

    def _warn(self, error: Exception) -> None:
        if not self._has_warned:
            logger.warning(
                "The name %s can't be announced (%s). Use a link with the IP address.",
                self.name,
                str(error) or type(error).__name__,
            )
        self._has_warned = True
