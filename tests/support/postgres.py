"""A PostgreSQL cluster of our own, on a free loopback port."""

import os
import shutil
import socket
import tempfile
import time
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import psycopg

from benchmarks.tether import tethered

INSTALL = "needs PostgreSQL: sudo apt-get install postgresql"
# Its programs refuse to run as root.
OWNER = {"user": "nobody", "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


def find_programs():
    """The folder that has `initdb`, or None. Debian keeps it off PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debian and debian[-1])
    return Path(found).resolve().parent if found else None


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.programs = find_programs()
        self._numbers = count()
        self._running = ExitStack()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "-U", "lastmatch", "-A", "trust", "-E", "UTF8", "--no-sync").wait()
        self.stop()

    def _run(self, program, *arguments):
        with (self.folder / "log").open("a") as log:
            command = [self.programs / program, "-D", self.folder / "data", *arguments]
            options = {"cwd": self.folder, "stdout": log, "stderr": log, **OWNER}
            return self._running.enter_context(tethered(command, **options))

    def url(self, name):
        return f"postgresql://lastmatch@127.0.0.1:{self.port}/{name}"

    def start(self):
        self.process = self._run("postgres", "-h", "127.0.0.1", "-p", str(self.port), "-k", "")
        while self.process.poll() is None:
            try:
                return psycopg.connect(self.url("postgres")).close()
            except psycopg.OperationalError:
                time.sleep(0.05)
        raise RuntimeError((self.folder / "log").read_text())

    def stop(self):
        self._running.close()

    def new_database(self):
        """The URL of an empty database."""
        name = f"games{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory() as folder:
        if OWNER:
            shutil.chown(folder, OWNER["user"])
        cluster = Cluster(Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
