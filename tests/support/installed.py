"""The product as a user installs it, away from the checkout."""

import subprocess
import sys

from tests.support.server import ROOT, Server


def _run(*module):
    subprocess.run([sys.executable, "-m", *map(str, module)], check=True, capture_output=True)


def wheel_in(folder):
    _run("build", "--no-isolation", "--outdir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    return wheel


def installed_server(what, folder):
    """Not started yet. Its libraries are those of the tests."""
    there = folder / "installed"
    offline = ("--no-deps", "--no-index", "--no-build-isolation")
    _run("pip", "install", *offline, "--target", there, what)
    server = Server(folder / "data", [there / "bin" / "commit-scorekeeper"], PYTHONPATH=str(there))
    assert str(there) in server.run("shell", "-c", "import scoring; print(scoring)").stdout
    # With no program in reach, and so no gettext.
    server.environment["PATH"] = str(folder)
    return server
