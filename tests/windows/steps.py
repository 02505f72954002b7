"""What an organiser does on Windows. The arguments are Python's path and any steps to run."""

import ctypes
import http.client
import io
import json
import msvcrt
import os
import re
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import psutil

CHECKOUT = Path.cwd()
DOUBLESIX = [sys.executable, "-m", "doublesix"]
RESULTS = "Player 1,Player 2,Score 1,Score 2\nJosé Muñoz,Ana,100,40\nAna,Ben,100,70\n"
LEAGUE = ("--league", "Peña")


def wait_for(condition):
    deadline = time.monotonic() + 240
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.3)
    return value


def doublesix(*args, status=0, **settings):
    done = subprocess.run(
        [*DOUBLESIX, *args], capture_output=True, env=os.environ | settings, timeout=400
    )
    assert done.returncode == status, done.stderr.decode()
    return done.stdout.decode()


@contextmanager
def until_ctrl_c(command, status):
    """Run a command, then press Ctrl-C. It must end with this status and leave nothing running."""
    before = running("python")
    with Path("log").open("w") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
    try:
        yield
        os.kill(0, signal.CTRL_C_EVENT)
        assert process.wait(60) == status, process.returncode
        wait_for(lambda: running("python") <= before)
        assert "Traceback" not in output()
    except BaseException:
        print(output())
        os.kill(0, signal.CTRL_C_EVENT)
        raise


def running(word):
    """Find the processes whose command has this word. The check has its Wine to itself."""
    found = set()
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if word in " ".join(process.cmdline()):
                found.add(process)
    return found


def output():
    return Path("log").read_text("utf-8", "replace")


def accents_reach_the_console():
    with io.FileIO("CONOUT$", "r+") as console:
        subprocess.run([*DOUBLESIX, "standings", "año.csv"], stdout=console, check=True)
        screen, handle = ctypes.create_unicode_buffer(2000), msvcrt.get_osfhandle(console.fileno())
        read = ctypes.windll.kernel32.ReadConsoleOutputCharacterW
        read(ctypes.c_void_p(handle), screen, 1999, 0, ctypes.byref(ctypes.c_ulong()))
    assert "José Muñoz" in screen.value, screen.value


def files_go_in_and_out():
    assert "2 added" in doublesix("import", "año.csv", *LEAGUE, "--game", "block")
    doublesix("export", *LEAGUE, "--output", "año.xlsx")
    assert "2 added" in doublesix("import", "año.xlsx", "--league", "Copia")
    exported = doublesix("export", *LEAGUE)
    assert "José Muñoz" in exported
    doublesix("backup", "copia.zip")
    doublesix("restore", "copia.zip", DOUBLESIX_DATA="restored")
    assert doublesix("export", *LEAGUE, DOUBLESIX_DATA="restored") == exported


def bots_play_on_two_processes():
    # Apart, since Wine would charge the processor time of `search` to the other bot's process.
    for bot in ("search", CHECKOUT / "examples/bots/doubles_first.py"):
        report = doublesix("play", bot, "heavy", "--hands", "4", "--jobs", "2", "--json")
        assert [each["forfeits"] for each in json.loads(report)["bots"]] == [0, 0], report


def ctrl_c_stops_play():
    Path("slow.py").write_text("import time\ndef play(view):\n    time.sleep(3600)\n")
    os.environ["DOUBLESIX_BOT_ANSWER_SECONDS"] = "3600"
    with until_ctrl_c([*DOUBLESIX, "play", "slow.py", "heavy", "--jobs", "2"], 130):
        wait_for(lambda: len(running("python_host")) > 2)


def ctrl_c_stops_a_worker():
    with until_ctrl_c([*DOUBLESIX, "worker", "--jobs", "1"], 0):
        wait_for(lambda: "Workers: 1 alive" in doublesix("doctor"))


def play_in_a_room(address):
    """Play a hand against `search`, and learn of each reply from the stream alone."""

    def ask(method, path, body=None, **headers):
        with closing(http.client.HTTPConnection(address, timeout=120)) as connection:
            connection.request(method, f"/api/v1/rooms{path}", body and json.dumps(body), headers)
            return json.load(connection.getresponse())

    room = ask("POST", "", {"game": "block", "seats": ["person", "search"], "rules": {"target": 1}})
    token = room["seats"][0]["token"]
    seat = {"Authorization": f"Bearer {token}"}
    with closing(http.client.HTTPConnection(address, timeout=240)) as stream:
        stream.request("GET", f"/live/?page=/rooms/{token}/news/")
        for line in stream.getresponse():
            if b"version" not in line:
                continue
            state = ask("GET", f"/{room['id']}", **seat)
            if state["status"] == "finished":
                return
            if legal := state["view"]["legal"]:
                move = {"step": state["step"], "move": legal[0]}
                ask("POST", f"/{room['id']}/moves", move, **seat)
    raise AssertionError("The stream ended before the match.")


def reset_connections(address):
    """Drop connections before they are accepted, as phones on a weak network do."""
    host, port = address.split(":")
    for _ in range(50):
        with socket.create_connection((host, int(port))) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("hh", 1, 0))


def the_site_serves_and_works():
    token = doublesix("user", "ana", "--organiser").strip()

    def send(method, path, body, kind="application/json"):
        with closing(http.client.HTTPConnection(address, timeout=120)) as connection:
            headers = {"Authorization": f"Bearer {token}", "Content-Type": kind}
            connection.request(method, f"/api/v1{path}", body, headers)
            return json.load(connection.getresponse())

    def api(method, path, **body):
        return send(method, path, json.dumps(body) if body else None)

    def play(name, record=None, **plan):
        plan |= {"name": name, "format": "round-robin", "game": "block"}
        path = f"/tournaments/{api('POST', '/leagues/club/tournaments', **plan)['id']}"
        api("POST", f"{path}/rounds")
        if record:
            (match,) = api("GET", f"{path}/matches")["items"]
            api("PUT", f"/matches/{match['id']}/result", record=record)
        wait_for(lambda: api("GET", path)["status"] == "finished")

    run = [sys.argv[1], CHECKOUT / "run.py", "--no-browser", "--port", "0", "--workers", "2"]
    with until_ctrl_c(run, 0), ExitStack() as stack:
        wait_for(lambda: "Ctrl-C" in output())
        address = re.search(r"http://([\d.:]+)", output())[1]
        api("POST", "/leagues", name="Club")
        record = (CHECKOUT / "tests/engine/records/block-match.dom").read_text("utf-8")
        play("People", record, entrants=["Ana", "Ben"], rules={"target": 40})
        wait_for(lambda: api("GET", "/leagues/club/ratings")["items"])
        play("Bots", bots=["search", "heavy"], matches_per_pair=2)

        parts = ['"name"\r\n\r\nMine', '"game"\r\n\r\nblock', '"file"; filename="b.py"\r\n\r\npass']
        form = "".join(f"--x\r\nContent-Disposition: form-data; name={p}\r\n" for p in parts)
        refusal = send("POST", "/bots", f"{form}--x--\r\n", "multipart/form-data; boundary=x")
        assert "confinement needs Linux" in str(refusal), refusal

        play_in_a_room(address)

        pool = running("--billiard-fork")
        assert len(pool) == 6
        for process in pool:
            with suppress(psutil.NoSuchProcess):  # The worker has noticed, and ended it.
                process.kill()
        play("After a crash", bots=["tidy", "heavy"])

        reset_connections(address)
        phones = [http.client.HTTPConnection(address, timeout=120) for _ in range(600)]
        for phone in phones + phones[::20]:
            stack.enter_context(closing(phone)).request("GET", "/healthz")
            with phone.getresponse() as answer:
                assert answer.status == 200
                answer.read()


def the_site_is_found_restarted_and_stopped():
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )

    def send(page, action):
        with browser.open(page) as answer:
            token = re.search(rb'name="csrfmiddlewaretoken" value="(\w+)"', answer.read())[1]
        with browser.open(action, b"csrfmiddlewaretoken=" + token) as answer:
            return answer.read().decode()

    before = running("python")
    run = [sys.argv[1], CHECKOUT / "run.py", "--no-browser", "--port", "0", "--workers", "1"]
    settings = os.environ | {"DOUBLESIX_DATA": "laptop"}
    with Path("log").open("w") as log:
        site = subprocess.Popen(run, stdout=log, stderr=log, env=settings)
    try:
        wait_for(lambda: "Ctrl-C" in output())
        found = doublesix("serve", "--open", "--no-browser", DOUBLESIX_DATA="laptop")
        address, link = re.findall(r"http://\S+", found)
        send(link, link)
        assert "starting again" in send(f"{address}owner/", f"{address}owner/phones/")
        wait_for(lambda: output().count("Ctrl-C") == 2)
        assert output().count(f"Doublesix is at {address}") == 2
        assert "has stopped" in send(f"{address}owner/", f"{address}owner/stop/")
        assert site.wait(60) == 0
        wait_for(lambda: running("python") <= before)
    except BaseException:
        print(output())
        os.kill(0, signal.CTRL_C_EVENT)
        raise


STEPS = [
    accents_reach_the_console,
    files_go_in_and_out,
    bots_play_on_two_processes,
    ctrl_c_stops_play,
    ctrl_c_stops_a_worker,
    the_site_serves_and_works,
    the_site_is_found_restarted_and_stopped,
]

if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches everything in this console.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", line_buffering=True)
    with tempfile.TemporaryDirectory(prefix="peña ", ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        os.environ.update(DOUBLESIX_DATA="data", DATABASE_URL="", REDIS_URL="", DOUBLESIX_URL="")
        Path("año.csv").write_text(RESULTS, "cp1252")
        for step in STEPS:
            if step.__name__ in sys.argv[2:] or not sys.argv[2:]:
                step()
                print("ok", step.__name__)
        os.chdir(CHECKOUT)
