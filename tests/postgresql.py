"""A real PostgreSQL server for the tests, on loopback, and a line to it that can be cut."""

import os
import select
import shutil
import socket
import subprocess
import tempfile
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from tagstudio.addresses import locate

PASSWORD = "s3cret@word/1"


class Server:
    def __init__(self, programs, folder):
        self._programs, self._folder, self._numbers = programs, folder, count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
            (folder / "password").chmod(0o644)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        login = "-U", "ada", "-A", "scram-sha-256", "--pwfile", "password"
        self._run("initdb", "-D", "data", "-E", "UTF8", "--no-locale", "--no-sync", *login)
        with (folder / "data/postgresql.conf").open("a") as settings:
            print(f"port = {self.port}\nlisten_addresses = '127.0.0.1'", file=settings)
            print("unix_socket_directories = ''\nfsync = off", file=settings)

    def _run(self, program, *arguments):
        # Where the packages were unpacked without root, their libraries lie beside them.
        libraries = os.pathsep.join(map(str, self._programs.parents[2].glob("*-linux-*")))
        subprocess.run(
            [self._programs / program, *arguments],
            cwd=self._folder,
            user=self._user,
            env=os.environ | {"LD_LIBRARY_PATH": libraries},
            stdout=subprocess.DEVNULL,
            check=True,
        )

    def start(self):
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "--wait")

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate", "--wait")

    def _url(self, database, port=None):
        return f"postgresql://ada:{PASSWORD}@127.0.0.1:{port or self.port}/{database}"

    def new_url(self):
        """Name a database that does not exist yet."""
        return self._url(f"work{next(self._numbers)}")

    def empty_address(self, port=None):
        """Empty the usual database, which is much quicker than making another."""
        import psycopg

        login = {"user": "ada", "password": PASSWORD, "dbname": "postgres"}
        with psycopg.connect(host="127.0.0.1", port=self.port, **login) as connection:
            connection.execute("DROP SCHEMA IF EXISTS tagstudio CASCADE")
        return locate(self._url("postgres", port))


class Line:
    """Carries connections to the server. It can be down, or fail around the next write's commit."""

    def __init__(self, server):
        self._server, self._listener = server, socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.is_down = False
        self.fails = None  # "before" or "after" the commit reaches the server
        self.stays_down = False
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self.is_down = True
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=[client], daemon=True).start()

    def _carry(self, client):
        is_writing = False
        with (
            client,
            suppress(OSError),
            socket.create_connection(("127.0.0.1", self._server.port)) as server,
        ):
            while not self.is_down:
                for source in select.select([client, server], [], [], 0.02)[0]:
                    if not (data := source.recv(65536)) or self.is_down:
                        return
                    is_writing = is_writing or (self.fails and b"advisory_xact_lock" in data)
                    if is_writing and source is client and b"COMMIT" in data:
                        if self.fails == "after":
                            server.sendall(data)
                            server.recv(65536)
                        self.fails, self.is_down = None, self.stays_down
                        return
                    (server if source is client else client).sendall(data)


def _programs():
    named = os.environ.get("TAGSTUDIO_POSTGRESQL")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb", path=named) or (debian and debian[-1])
    if not found:
        pytest.skip("install PostgreSQL, as ./dev test --full does")
    return Path(found).resolve().parent


@pytest.fixture(scope="session")
def postgresql():
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to other users
        server = Server(_programs(), Path(folder))
        server.start()
        yield server
        server.stop()


@pytest.fixture
def line(postgresql):
    line = Line(postgresql)
    yield line
    line.close()
