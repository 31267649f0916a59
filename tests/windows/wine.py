"""Python for Windows under Wine, with the wheel installed by Windows' own pip."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import PureWindowsPath

import pytest

from tests.support.installed import wheel_in
from tests.support.server import ROOT, Server

PYTHON = ROOT / ".tools" / "windows"
PINNED = ROOT / "constraints.txt"
# Under Wine, Python can't start with a Linux file for its output, so it is given pipes.
WINE = ("bash", "-c", 'exec wine "$@" > >(cat) 2> >(cat >&2)', "wine")


def on_windows(path):
    return str(PureWindowsPath("Z:", path))


class ServerUnderWine(Server):
    def __init__(self, windows, data, program):
        super().__init__(data, program, **windows.environment, COMMIT_DATA_DIR=on_windows(data))
        self.windows = windows

    def end_its_processes(self):
        super().end_its_processes()
        # Now and then Wine 8 keeps a killed program's sockets for good, and so its port.
        self.windows.shut_down()
        self.windows.boot()


class Windows:
    def __init__(self, folder):
        self.folder = folder
        self.scripts = folder / "venv" / "Scripts"
        self.environment = {
            "WINEPREFIX": str(folder / "wine"),
            "WINEPATH": f"{on_windows(PYTHON)};{on_windows(PYTHON / 'Library' / 'bin')}",
            "WINEDEBUG": "-all",
            # Or Wine would offer to download .NET and a browser, and add to the desktop's menus.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "DISPLAY": "",
            # Which Wine takes for the code page 1252, as in western Europe and the Americas.
            "LC_ALL": "C.UTF-8",
            "PYTHONUTF8": "0",
            "PYTHONIOENCODING": "",
        }

    def run(self, *command):
        # To a file, since Wine's own services would hold a pipe open.
        with (self.folder / "log").open("w+", errors="replace") as log:
            environment = os.environ | self.environment
            ended = subprocess.run(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
            log.seek(0)
            assert ended.returncode == 0, log.read()

    def boot(self):
        self.run("wineserver", "--persistent")
        self.run("wine", "winecfg", "-v", "win10")

    def shut_down(self):
        self.run("wineserver", "--kill")
        self.run("wineserver", "--wait")

    def install(self):
        wheel, libraries = wheel_in(self.folder), self.folder / "libraries"
        download = [sys.executable, "-m", "pip", "download", "-c", PINNED, "--dest", libraries]
        for_windows = ["--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:"]
        # This pip reads the wheel's conditions as Linux does, so it must be told of waitress.
        self.run(*download, *for_windows, wheel, "waitress")
        self.run(*WINE, PYTHON / "python.exe", "-m", "venv", on_windows(self.scripts.parent))
        pip = [*WINE, self.scripts / "python.exe", "-m", "pip", "--isolated", "install"]
        offline = ["--no-index", "--no-compile", "--find-links", on_windows(libraries)]
        self.run(*pip, *offline, "-c", on_windows(PINNED), on_windows(wheel))

    def server(self, data, command="commit-scorekeeper.exe"):
        """Not started yet."""
        name, *arguments = command.split()
        return ServerUnderWine(self, data, [*WINE, self.scripts / name, *arguments])


@contextmanager
def started_in(folder):
    if not shutil.which("wine"):
        pytest.skip("Wine is not installed. On Debian: apt-get install wine wine64")
    windows = Windows(folder)
    (folder / "wine").mkdir()
    try:
        windows.boot()
        windows.install()
        yield windows
    finally:
        windows.shut_down()
        # It is 700 MB.
        shutil.rmtree(folder / "wine")
