"""Opening this computer's own browser."""

import os
import subprocess
import sys
from contextlib import suppress


def has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return not os.environ.get("SSH_CONNECTION")
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def show(link: str) -> None:
    """From a process of its own, since `webbrowser` may wait until the browser is closed."""
    if not has_display():
        return
    # Without TERM, `webbrowser` does not fall back on a text browser.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    # The terminal shows the link too.
    with suppress(OSError):
        subprocess.Popen(
            [sys.executable, "-I", "-m", "webbrowser", "-t", link],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Or Ctrl+C would close the browser with the server.
            start_new_session=True,
        )
