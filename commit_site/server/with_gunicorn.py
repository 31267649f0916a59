"""gunicorn, everywhere but on Windows."""

import gc
import signal
import socket
import struct
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from commit_site import daily_backup

SILENCE_SECONDS = 30
# As many polling phones as a core answers with ease.
KEPT_CONNECTIONS = 330


def share_the_phones(worker: Any, request: Any) -> None:
    """A phone stays with its first worker, and a burst can all meet one. So a busy one hangs up."""
    if worker.nr_conns > KEPT_CONNECTIONS:
        request.force_close()


class StopsWithItsTerminal(Arbiter):  # type: ignore[misc]
    """gunicorn takes a hang-up for an order to reload, and would serve on unseen."""

    def handle_hup(self) -> None:
        self.handle_term()


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(
        self, listener: socket.socket, in_each_worker: Callable[[], None] | None = None
    ) -> None:
        self.in_each_worker = in_each_worker
        # Connections inherit this. Without it, a phone that vanishes in mid-request keeps a thread.
        silence = struct.pack("ll", SILENCE_SECONDS, 0)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, silence)
        self.descriptor = listener.detach()
        super().__init__()

    def run(self) -> None:
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        arbiter = Arbiter if under_nohup else StopsWithItsTerminal
        arbiter(self).run()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self.descriptor}",
            "worker_class": "gthread",
            # With one, a hundred tables' polls fill a core and saves queue behind them.
            "workers": 2,
            # Phones leave connections idle, and each holds a thread for a while. A proxy shields
            # a hosted server from that, and there every thread costs a database connection.
            "threads": 8 if settings.PUBLIC_URL else 26,
            # A full worker takes no new connection, not even a save's, so this is far above what
            # it keeps. With its files, it must fit the usual limit of 1,024 descriptors.
            "worker_connections": 800,
            "pre_request": share_the_phones,
            "keepalive": 5,
            "graceful_timeout": 3,
            "preload_app": True,
            "post_worker_init": lambda worker: self.start_threads(),
            "control_socket_disable": True,
            "loglevel": "warning",
            "logconfig_dict": {
                **settings.LOGGING,
                "loggers": {
                    "gunicorn.error": {"handlers": [], "level": "WARNING", "propagate": True},
                    "gunicorn.access": {"handlers": [], "level": "ERROR", "propagate": False},
                },
            },
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def start_threads(self) -> None:
        daily_backup.keep_backing_up()
        if self.in_each_worker:
            self.in_each_worker()

    def load(self) -> Any:
        application = get_internal_wsgi_application()
        # The workers are forked from here, and must not share a connection.
        connections.close_all()
        # They do share the memory of what is loaded by now, unless the collector writes to it.
        get_resolver().url_patterns  # noqa: B018
        gc.freeze()
        return application
