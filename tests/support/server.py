"""The real command and the real server, on loopback, with a data folder of their own."""

import atexit
import http.client
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
SERVE = ("serve", "--no-browser", "--host", "127.0.0.1")
# The last would have each of some hundred starts compile the product anew.
NOT_INHERITED = ("DJANGO_", "COMMIT_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=20, step=0.02):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(step)
    return found


class Server:
    def __init__(self, data, program=MANAGE, **environment):
        self.data, self.program, self.port, self.process = Path(data), program, free_port(), None
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)
        }
        self.environment = inherited | {"COMMIT_DATA_DIR": str(data)} | environment
        self.origin = f"http://127.0.0.1:{self.port}"

    def run(self, *arguments):
        """One of the product's commands, to its end."""
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.environment,
            cwd=tempfile.gettempdir(),
            capture_output=True,
            text=True,
            timeout=120,
        )

    def try_to_serve(self):
        return self.run(*SERVE, "--port", self.port)

    def launch(self, *arguments):
        self._out, self._err = tempfile.TemporaryFile(), tempfile.TemporaryFile()  # noqa: SIM115
        arguments = arguments or (*SERVE, "--port", str(self.port))
        self.process = subprocess.Popen(
            [*self.program, *arguments],
            env=self.environment,
            cwd=tempfile.gettempdir(),
            stdout=self._out,
            stderr=self._err,
            start_new_session=True,
        )

    def start(self, *arguments):
        self.launch(*arguments)
        return self.ready()

    def ready(self):
        wait_until(self._answers, seconds=60)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.log
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request("GET", "/health/")
            return connection.getresponse().status
        except OSError:
            return False
        finally:
            connection.close()

    def kill(self):
        """SIGKILL, for the server and its workers."""
        if self.process:
            self.end_its_processes()
            wait_until(self.port_is_free)
            self.process = None

    def end_its_processes(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def port_is_free(self):
        with suppress(OSError), socket.create_server(("127.0.0.1", self.port)):
            return True

    def stop(self):
        self.process.terminate()
        self.process.wait(20)
        self.kill()

    @property
    def printed(self):
        return os.pread(self._out.fileno(), 10**7, 0).decode()

    @property
    def log(self):
        return os.pread(self._err.fileno(), 10**7, 0).decode()

    @property
    def keeper_path(self):
        return re.search(r"/keep/\?key=\S+", self.printed)[0]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


def head_start(folder):
    """Spares this data folder most of a first start: collecting the scripts, and migrating."""
    folder.mkdir(exist_ok=True)
    shutil.copytree(_after_a_first_start() / "static", folder / "static")
    if not (folder / "commit.sqlite3").exists():
        shutil.copy(_after_a_first_start() / "commit.sqlite3", folder)
    return folder


@cache
def _after_a_first_start():
    folder = Path(tempfile.mkdtemp(prefix="commit-first-start-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    # Hosted, it makes no table, whose secret all the copies would share.
    with Server(folder, COMMIT_PUBLIC_URL="https://localhost"):
        return folder
