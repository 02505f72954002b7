"""The rights that a new process gives up for ever, before a bot's code runs in it."""

import ctypes
import os
import resource
import signal
import stat
import struct
import sys

OWN_PID = 0x7E1F_B0D5
"""Stands for the bot's process id in the filter, which is compiled before there is one."""

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522
# Landlock's calls have these numbers on x86, ARM, RISC-V, PowerPC and s390.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_RIGHTS_IN_VERSION = {1: 13, 2: 14}
_RIGHTS = 15  # From version 3. Later ones concern calls that the filter refuses.

_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _syscall, _capset = (getattr(_libc, name, None) for name in ("prctl", "syscall", "capset"))


def die_with(parent: int) -> None:
    _call("the parent-death signal", _prctl, _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    if os.getppid() != parent:
        os._exit(1)


def limit(cpu_seconds: int, memory: int) -> None:
    limits = {resource.RLIMIT_CPU: cpu_seconds, resource.RLIMIT_CORE: 0}
    if sys.platform == "linux":
        # Not RLIMIT_AS: Node and Go reserve gigabytes of addresses that they never use.
        limits |= {resource.RLIMIT_DATA: memory, resource.RLIMIT_STACK: 8 << 20}
        limits |= {resource.RLIMIT_NOFILE: 128, resource.RLIMIT_SIGPENDING: 128}
    for kind, most in limits.items():
        hard = resource.getrlimit(kind)[1]
        most = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(kind, (most, most))


def confine(readable: list[str], listable: list[str], call_filter: bytes) -> None:
    _call("no-new-privileges", _prctl, _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    _call("dropping capabilities", _capset, struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))
    rights = dict.fromkeys(listable, _READ_DIR)
    rights |= dict.fromkeys(readable, _EXECUTE | _READ_FILE | _READ_DIR)
    _landlock(rights | {os.devnull: _READ_FILE | _WRITE_FILE})
    code = call_filter.replace(struct.pack("I", OWN_PID), struct.pack("I", os.getpid()))
    address = ctypes.c_void_p.from_buffer(ctypes.c_char_p(code)).value
    program = struct.pack("HP", len(code) // 8, address)
    _call("seccomp", _prctl, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program, 0, 0)


def _landlock(rights: dict[str, int]) -> None:
    version = _call("Landlock", _syscall, _CREATE_RULESET, 0, 0, _ASK_VERSION)
    handled = struct.pack("Q", (1 << _RIGHTS_IN_VERSION.get(version, _RIGHTS)) - 1)
    ruleset = _call("Landlock", _syscall, _CREATE_RULESET, handled, len(handled), 0)
    for path, allowed in rights.items():
        descriptor = os.open(path, os.O_PATH)
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            allowed &= ~_READ_DIR
        rule = struct.pack("=Qi", allowed, descriptor)
        _call("Landlock", _syscall, _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
        os.close(descriptor)
    _call("Landlock", _syscall, _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _call(what: str, function: object, *arguments: int | bytes) -> int:
    if not callable(function):
        raise OSError(f"{what} needs Linux")
    result: int = function(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        raise OSError(f"{what} is not available here ({os.strerror(ctypes.get_errno())})")
    return result
