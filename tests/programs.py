"""Real programs for tests: the site, Redis and PostgreSQL, each on a loopback port of its own."""

import json
import os
import re
import secrets
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import closing, contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
import pytest
import redis
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

RECORD = Path(__file__).parent / "engine" / "records" / "block-match.dom"
FROM_TEMPLATE = 66
"""Marks the copies of `template`. Another database may have an earlier release's tables."""


def program(name, package, folder=None):
    found = shutil.which(name, path=folder) or shutil.which(name)
    return found or pytest.skip(f"needs {name}: install {package}")


def launch_chromium(playwright, **options):
    quiet = ["--disable-background-networking", "--no-proxy-server"]
    # The whole browser also loads its own toolbars for every context, at over twice the cost.
    binary = shutil.which("chromium-headless-shell") or program("chromium", "chromium")
    return playwright.chromium.launch(executable_path=binary, args=quiet, **options)


def self_signed(folder):
    """Make a certificate for 127.0.0.1, and return its path and its key's."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=club"]
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([program("openssl", "openssl"), *request, *names], check=True)
    return certificate, key


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=90):
    """The condition's first true value. The limit only ends a hang; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return value


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def family(process):
    parent = psutil.Process(process.pid)
    return [parent, *parent.children(recursive=True)]


def kill_with_children(process):
    for each in family(process):
        with suppress(psutil.NoSuchProcess):
            each.kill()


class Redis:
    def __init__(self, *options):
        self.binary, self.port = program("redis-server", "redis-server"), free_port()
        self.options = options
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *self.options]
        self.process = subprocess.Popen([self.binary, *options], stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port))

    def client(self):
        return redis.Redis.from_url(self.url)

    def stop(self):
        self.process.kill()
        self.process.wait()


class Postgres:
    def __init__(self):
        debian = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
        self.bin = Path(program("initdb", "postgresql", debian)).parent
        self.port, self.databases = free_port(), 0
        self.user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        self.folder = tempfile.mkdtemp(prefix="doublesix-postgres-")
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-D", self.folder, "-U", "test", "-A", "trust", "-E", "UTF8", "-N")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -F"
        self._run("pg_ctl", "start", "-D", self.folder, "-o", options, "-l", f"{self.folder}/log")

    def stop(self):
        self._run("pg_ctl", "stop", "-D", self.folder, "-m", "immediate")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self):
        self.databases += 1
        name = f"site{self.databases}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "test", name)
        return f"postgres://test@127.0.0.1:{self.port}/{name}"

    def _run(self, name, *args):
        command = [self.bin / name, *args]
        subprocess.run(command, user=self.user, cwd="/", check=True, stdout=subprocess.DEVNULL)


@contextmanager
def pgbouncer(database_url):
    """Yields an address for the same database, through a small pool in transaction mode."""
    port, direct = free_port(), urlsplit(database_url)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        config = Path(folder, "pgbouncer.ini")
        config.write_text(
            f"[databases]\n* = host=127.0.0.1 port={direct.port} user=test\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\n"
            # Each transaction then gets another connection, with none of the last one's state.
            "server_round_robin = 1\nserver_reset_query_always = 1\n"
        )
        command = [program("pgbouncer", "pgbouncer", "/usr/sbin"), "--quiet", config]
        with subprocess.Popen(command, user="postgres" if os.geteuid() == 0 else None) as process:
            try:
                wait_for(lambda: is_listening(port))
                yield database_url.replace(f":{direct.port}/", f":{port}/")
            finally:
                process.kill()


class Template(NamedTuple):
    """A migrated database with nothing in it, and the rows that `doublesix user` would add."""

    database: bytes
    user: dict
    token: dict


@cache
def template():
    """Migrating takes seconds, so sites on SQLite start from a copy of one that is migrated."""
    with tempfile.TemporaryDirectory() as folder:
        site, rows = Site(folder), []
        site.run("user", "organiser", "--organiser")
        with closing(sqlite3.connect(site.database, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            for table in ("tournaments_user", "tournaments_token"):
                (row,) = database.execute(f"SELECT * FROM {table}").fetchall()
                rows.append(dict(row) | {"id": None})
                database.execute(f"DELETE FROM {table}")
                database.execute("UPDATE sqlite_sequence SET seq = 0 WHERE name = ?", [table])
            database.execute(f"PRAGMA application_id = {FROM_TEMPLATE}")
            database.execute("VACUUM")
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return Template(site.database.read_bytes(), *rows)


def empty_database():
    return template().database


def insert(database, table, row):
    columns, marks = ", ".join(f'"{name}"' for name in row), ", ".join("?" * len(row))
    query = f"INSERT INTO {table} ({columns}) VALUES ({marks})"
    return database.execute(query, list(row.values())).lastrowid


class Site:
    """A Doublesix of its own, driven as its owner would: by commands and over HTTP."""

    launcher = ("-m", "doublesix")

    def __init__(self, folder, **settings):
        self.folder, self.processes, self.tokens = Path(folder), [], {}
        self.folder.mkdir(exist_ok=True)
        self.database = self.folder / "data" / "doublesix.sqlite3"
        unset = {"DATABASE_URL": "", "REDIS_URL": "", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
        self.env = os.environ | {"DOUBLESIX_DATA": str(self.folder / "data")} | unset | settings

    def run(self, *args, status=0):
        done = subprocess.run(self._command(args), env=self.env, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def start(self, *args):
        with (self.folder / "log").open("a") as log:
            process = subprocess.Popen(
                self._command(args), env=self.env, stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.processes.append(process)
        return process

    def stock_worker(self, *args):
        return self.start("celery", "worker", *args)

    def skip_migrating(self):
        if not (self.env["DATABASE_URL"] or self.database.exists()):
            self.database.parent.mkdir(exist_ok=True)
            self.database.write_bytes(empty_database())

    def serve(self, *args, is_migrated=True):
        if is_migrated:
            self.skip_migrating()
        self.server = self.start("serve", "--port", "0", "--workers", "1", *args)
        return self.read_banner()

    def read_banner(self):
        """Wait until the server has started, or has started again."""
        self.banner = ""
        while "Ctrl-C" not in self.banner:
            line = self.server.stdout.readline()
            assert line, self.log
            self.banner += line
        self.url, *links = (url.rstrip("/") for url in re.findall(r"http://\S+", self.banner))
        self.sign_in_link = next((f"{link}/" for link in links if "sign-in" in link), None)
        return self

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def api(self, method, path, body=None):
        """The answer's JSON, as an organiser. A refusal fails the test."""
        data = None if body is None else json.dumps(body).encode()
        return self._send(method, path, data, "application/json", "organiser")

    def upload_bot(self, name, source, author="organiser", game="block"):
        """`source` is Python, or the bytes of a zip."""
        file = ("bot.zip", source) if type(source) is bytes else ("bot.py", source.encode())
        form = {"name": name, "game": game, "file": SimpleUploadedFile(*file)}
        self._send("POST", "/bots", encode_multipart(BOUNDARY, form), MULTIPART_CONTENT, author)

    def submit_entry(self, pk, name, source):
        file = SimpleUploadedFile("bot.py", source.encode())
        data = encode_multipart(BOUNDARY, {"name": name, "file": file, "share_source": "true"})
        self._send("POST", f"/tournaments/{pk}/bots", data, MULTIPART_CONTENT, "organiser")

    def have_a_record_refereed(self):
        pk = self.start_tournament(entrants=["Ana", "Ben"], rules={"target": 40})
        self.api(
            "PUT", f"/matches/{self.matches(pk)[0]['id']}/result", {"record": RECORD.read_text()}
        )
        self.finished(pk)
        return pk

    def token(self, account="organiser"):
        if account not in self.tokens:
            self.tokens[account] = (
                self._copy_organiser(account)
                or self.run("user", account, "--organiser").stdout.strip()
            )
        return self.tokens[account]

    def _copy_organiser(self, account):
        """Add a new account from the template, which spares a start of Django. Return its token."""
        if self.env["DATABASE_URL"] or not self.database.exists():
            return None
        secret = f"ds_{secrets.token_urlsafe(32)}"
        token = {"digest": sha256(secret.encode()).hexdigest(), "start": secret[:9]}
        try:
            with closing(sqlite3.connect(self.database, timeout=60)) as database, database:
                if database.execute("PRAGMA application_id").fetchone() != (FROM_TEMPLATE,):
                    return None
                pk = insert(database, "tournaments_user", template().user | {"username": account})
                insert(database, "tournaments_token", template().token | token | {"user_id": pk})
        except sqlite3.IntegrityError:  # The account exists.
            return None
        return secret

    def _send(self, method, path, data, content_type, account):
        request = urllib.request.Request(
            f"{self.url}/api/v1{path}",
            data=data,
            headers={
                "Authorization": f"Bearer {self.token(account)}",
                "Content-Type": content_type,
            },
            method=method,
        )
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request
            ) as answer:
                return json.loads(answer.read() or "null")
        except urllib.error.HTTPError as error:
            raise AssertionError(f"{method} {path}: {error.code} {error.read()}") from None

    def start_tournament(self, **plan):
        league = self.api("POST", "/leagues", {"name": "Club"})["slug"]
        plan = {"name": "Cup", "format": "round-robin", "game": "block", "seed": 1} | plan
        pk = self.api("POST", f"/leagues/{league}/tournaments", plan)["id"]
        self.api("POST", f"/tournaments/{pk}/rounds")
        return pk

    def matches(self, pk):
        items = []
        while True:
            page = self.api("GET", f"/tournaments/{pk}/matches?limit=1000&offset={len(items)}")
            items += page["items"]
            if len(items) >= page["count"]:
                return items

    def finished(self, pk, seconds=90):
        """The tournament's sides and scores, once it has ended."""
        wait_for(lambda: self.api("GET", f"/tournaments/{pk}")["status"] == "finished", seconds)
        return [(match["sides"], match["scores"]) for match in self.matches(pk)]

    def stop(self):
        for process in self.processes:
            if "celery" in process.args and process.poll() is None:
                kill_with_children(process)  # At SIGINT it would first finish its tasks.
            process.send_signal(signal.SIGINT)
        while self.processes:
            self.processes.pop().communicate(timeout=30)

    def _command(self, args):
        if args[0] == "celery":
            return [sys.executable, "-m", "celery", "-A", "doublesix", *map(str, args[1:])]
        return [sys.executable, *self.launcher, *map(str, args)]
