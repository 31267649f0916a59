"""A PostgreSQL of the tests' own, on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.server import free_port

# PostgreSQL will not run as root.
USER = "postgres" if os.geteuid() == 0 else None


class Postgres:
    @staticmethod
    def programs():
        found = [shutil.which("pg_ctl"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))]
        return next((Path(path).resolve().parent for path in found if path), None)

    def __enter__(self):
        self.port, self.folder = free_port(), tempfile.mkdtemp(prefix="commit-postgres-")
        if USER:
            shutil.chown(self.folder, USER)
        self.run("initdb", "-D", "data", "-U", "commit", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c max_connections=200"
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def new_database(self):
        name = f"commit_{secrets.token_hex(4)}"
        self.run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "commit", name)
        return f"postgresql://commit@127.0.0.1:{self.port}/{name}"

    def run(self, program, *arguments):
        command = [self.programs() / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=USER, check=True, stdout=subprocess.DEVNULL)
