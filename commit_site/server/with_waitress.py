"""waitress, for Windows, where gunicorn does not run."""

import socket
from collections.abc import Callable

import waitress
from django.core.servers.basehttp import get_internal_wsgi_application

from commit_site import daily_backup


class Server:
    def __init__(
        self, listener: socket.socket, in_each_worker: Callable[[], None] | None = None
    ) -> None:
        self.listener, self.in_each_worker = listener, in_each_worker

    def run(self) -> None:
        application = get_internal_wsgi_application()
        daily_backup.keep_backing_up()
        if self.in_each_worker:
            self.in_each_worker()
        waitress.serve(
            application,
            sockets=[self.listener],
            # By this the Share page knows whether a phone can reach it.
            server_name=self.listener.getsockname()[0],
            # Only a whole request takes a thread, so idle phones cost none.
            threads=16,
            # Python on Windows can watch 512 sockets at once.
            connection_limit=500,
            channel_timeout=30,
            # Like gunicorn: believe a proxy on this computer, and leave its headers for Django.
            trusted_proxy="127.0.0.1",
            trusted_proxy_headers={"x-forwarded-proto"},
            clear_untrusted_proxy_headers=False,
        )
