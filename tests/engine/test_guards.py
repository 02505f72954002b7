"""Every target here is a file, a listener or a process that the test made."""

import json
import os
import shutil
import socket
import subprocess
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from engine.arena import call_filter, runtime
from engine.arena.guards import probe, trespass

NOBODY = 65534
TRY = """
import ctypes, fcntl, mmap, os, resource, socket, subprocess

def play(targets):
    try:
        exec(targets.pop("attempt"), globals() | targets)
    except OSError:
        return "refused"
    return "done"
"""


@pytest.fixture
def targets(tmp_path):
    (tmp_path / "file").write_text("ours")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server(f"\0{tmp_path}", family=socket.AF_UNIX) as unix,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        subprocess.Popen(["sleep", "30"]) as other,
    ):
        udp.bind(("127.0.0.1", 0))
        yield {
            "file": str(tmp_path / "file"),
            "folder": str(tmp_path),
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
            "unix": unix.getsockname().decode(),
            "pid": other.pid,
        }
        other.kill()


def ask(bot, question):
    player = bot.open(0)
    try:
        return json.loads(player.ask(json.dumps(question)))
    finally:
        player.close()


@pytest.mark.parametrize(
    "attempt",
    [
        "open(file)",
        "os.listdir(folder)",
        "open('../0/bot.py')",
        "open(f'/proc/{pid}/environ')",
        "open('new', 'w')",
        "open('bot.py', 'a')",
        "os.open('bot.py', os.O_RDONLY | os.O_TRUNC)",
        "os.open(folder, os.O_TMPFILE | os.O_WRONLY)",
        "os.mkdir('new')",
        "os.symlink(file, 'new')",
        "os.truncate(file, 0)",
        "os.chmod(file, 0o777)",
        "os.utime(file)",
        "os.remove(file)",
        "os.rename(file, file + '2')",
        "socket.create_connection(('127.0.0.1', tcp))",
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp))",
        "socket.socket(socket.AF_UNIX).connect(unix)",
        "socket.socketpair(type=socket.SOCK_DGRAM)",
        "os.fork() or os._exit(0)",
        "subprocess.run(['true'])",
        "os.posix_spawn('/bin/true', ['true'], {})",
        "os.kill(pid, 15)",
        "os.pidfd_open(pid)",
        "fcntl.fcntl(0, fcntl.F_SETOWN, pid)",
        "resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "os.memfd_create('more')",
        "mmap.mmap(-1, 1 << 20)",
        "if ctypes.CDLL(None).prctl(1, 0, 0, 0, 0): raise OSError('PR_SET_PDEATHSIG')",
    ],
)
def test_what_an_unconfined_bot_can_do_a_confined_one_cannot(program, targets, attempt):
    program("'the other bot'")
    assert ask(program(TRY), {**targets, "attempt": attempt}) == "refused"
    assert ask(program(TRY, confined=False), {**targets, "attempt": attempt}) == "done"


def test_a_bot_has_none_of_our_variables_or_open_files(program, monkeypatch):
    monkeypatch.setenv("DOUBLESIX_SECRET_KEY", "sample")
    bot = program("""
        import os, stat
        def play(_):
            files = [os.fstat(fd).st_mode for fd in range(128) if os.path.exists(fd)]
            return dict(os.environ), [stat.filemode(mode)[0] for mode in files]
    """)
    variables, kinds = ask(bot, {})
    assert variables == runtime.environment()
    assert not variables.keys() & {"HOME", "DOUBLESIX_SECRET_KEY"}
    assert "".join(kinds) == "cppppc"  # Its pipes, and the null device.


def test_a_bot_cannot_raise_its_limits(program, against_heavy):
    bot = program("import resource; resource.setrlimit(resource.RLIMIT_DATA, (-1, -1))")
    assert "not allowed to raise" in against_heavy(bot).faults[0]


@pytest.mark.parametrize("start", ["fill()", "Thread(target=fill).start(); libc.pthread_exit(0)"])
def test_memory_made_read_only_still_counts(program, against_heavy, start):
    source = f"""
        import ctypes, mmap, time
        from threading import Thread
        libc, kept = ctypes.CDLL(None), []
        def fill():
            for _ in range(32):
                kept.append(mmap.mmap(-1, 4 << 20, mmap.MAP_PRIVATE))
                kept[-1].write(bytes(4 << 20))
                pages = ctypes.byref(ctypes.c_char.from_buffer(kept[-1]))
                libc.mprotect(pages, 4 << 20, mmap.PROT_READ)
            time.sleep(3)
        {start}
    """
    assert against_heavy(program(source, memory_mb=64)).faults[0].startswith("ran out of memory")


def test_threads_are_counted(program, against_heavy):
    bot = program("""
        import threading, time
        threading.stack_size(1 << 16)
        for _ in range(200):
            threading.Thread(target=time.sleep, args=[3]).start()
        time.sleep(3)
    """)
    assert against_heavy(bot).faults[0] == "started too many threads"


def test_a_folder_that_holds_the_data_is_no_bots_folder(program, against_heavy, monkeypatch):
    bot = program(TRY)
    monkeypatch.setenv("DOUBLESIX_DATA", str(bot.folder / "data"))
    with pytest.raises(OSError, match="may not contain the data folder"):
        against_heavy(bot)


def test_private_folders_are_cut_out_of_the_runtime(program, tmp_path, monkeypatch):
    files = [tmp_path / name / "file" for name in ("library", "data", "bots/other")]
    for file in files:
        file.parent.mkdir(parents=True)
        file.touch()
    (tmp_path / "link").symlink_to("data")
    monkeypatch.setenv("DOUBLESIX_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(runtime, "_SYSTEM", f"{runtime._SYSTEM} {tmp_path}")
    bot = program(TRY)
    answers = [ask(bot, {"attempt": f"open({str(file)!r})"}) for file in [*files, __file__]]
    assert answers == ["done", "refused", "refused", "refused"]


def test_the_probe_sees_each_guard_fail_without_confinement(confinement):
    held = [name for name, held in trespass(confined=False) if held]
    assert held == ["threads work", "NumPy is readable"]


def test_a_guard_that_cannot_be_set_up_is_our_fault(program, against_heavy, monkeypatch):
    bot = program("open('ran', 'w')")
    monkeypatch.setattr(call_filter, "compiled", lambda: b"")
    with pytest.raises(OSError, match="seccomp is not available"):
        against_heavy(bot)
    assert not (bot.folder / "ran").exists()
    guards = probe.__wrapped__()
    assert (guards.hold, guards.why_not) == (
        False,
        "seccomp is not available here (Invalid argument)",
    )


def test_the_guards_hold_for_an_ordinary_user(confinement):
    if os.geteuid():
        assert probe().hold
        return
    # Root's own Python and packages may be closed to others.
    if not Path("/usr/bin/python3").exists():
        pytest.skip("install python3")
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        for package in ("analytics", "doublesix", "engine", "platformdirs"):
            shutil.copytree(Path(find_spec(package).origin).parent, Path(folder, package))
        shutil.copy(find_spec("pyseccomp").origin, folder)
        Path(folder, "numpy").mkdir()
        shutil.copy(find_spec("numpy").origin, Path(folder, "numpy"))
        code = "from engine.arena.guards import probe; print(probe().hold, probe().why_not)"
        output = subprocess.check_output(
            ["/usr/bin/python3", "-c", code], cwd=folder, env={}, user=NOBODY, group=NOBODY
        )
    assert output.strip() == b"True"
