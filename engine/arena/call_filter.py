"""The system calls that a confined bot may make. Any other fails with EPERM."""

import errno
import os
import socket
from functools import cache
from tempfile import TemporaryFile

from engine.arena.launcher.lockdown import OWN_PID

_ALLOWED = """
    read readv pread64 preadv write writev lseek _llseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx stat64 lstat64 fstat64 fstatat64 access faccessat faccessat2
    getdents getdents64 readlink readlinkat getcwd chdir fchdir fadvise64 umask
    brk munmap mremap mprotect madvise mincore membarrier
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2 timerfd_create timerfd_settime timerfd_gettime
    sendto recvfrom getsockname getsockopt shutdown
    futex futex_time64 set_robust_list set_tid_address rseq arch_prctl set_tls sched_yield
    sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min
    sched_get_priority_max getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending
    sigaltstack restart_syscall pause alarm setitimer getitimer
    clock_gettime clock_gettime64 clock_getres gettimeofday time times nanosleep clock_nanosleep
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
    getrlimit getrusage getrandom uname sysinfo execve exit exit_group wait4
"""
_CLONE_THREAD = 0x10000
_MAP_SHARED, _MAP_ANONYMOUS, _MAP_GROWSDOWN, _MAP_HUGETLB = 0x1, 0x20, 0x100, 0x40000
_PR_SET_NAME, _PR_GET_NAME = 15, 16


@cache
def compiled() -> bytes:
    """Compile the filter to BPF for this processor. Raise OSError without libseccomp."""
    import fcntl
    import termios

    try:
        import pyseccomp as seccomp
    except (ImportError, RuntimeError) as error:
        raise OSError("libseccomp is missing: install libseccomp2 and pyseccomp") from error

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: tuple[int, int, int]) -> None:
        """Allow a call. A condition is an argument's position, a mask, and the masked value."""
        if (number := seccomp.resolve_syscall(seccomp.Arch.NATIVE, name)) >= 0:
            tests = (seccomp.Arg(at, seccomp.MASKED_EQ, *bits) for at, *bits in conditions)
            rules.add_rule(seccomp.ALLOW, number, *tests)

    def allow_values(name: str, position: int, *values: int) -> None:
        for value in values:
            allow(name, (position, 0xFFFF_FFFF, value))

    for name in _ALLOWED.split():
        allow(name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Landlock judges an open for writing, but before version 3 not O_RDONLY | O_TRUNC.
        allow(name, (flags, os.O_TRUNC, 0))
        allow(name, (flags, os.O_ACCMODE, os.O_WRONLY))
        allow(name, (flags, os.O_ACCMODE, os.O_RDWR))
    for name in ("mmap", "mmap2"):
        # RLIMIT_DATA counts neither shared memory nor stacks.
        allow(name, (3, _MAP_GROWSDOWN | _MAP_HUGETLB | _MAP_SHARED, 0))
        allow(name, (3, _MAP_GROWSDOWN | _MAP_HUGETLB | _MAP_ANONYMOUS, 0))
    allow("clone", (0, _CLONE_THREAD, _CLONE_THREAD))
    # A filter cannot see the flags of clone3. This answer sends libc back to clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    # For event loops. Unlike datagram sockets, a stream pair cannot address anyone else.
    allow("socketpair", (0, 0xFFFF_FFFF, socket.AF_UNIX), (1, 0xF, socket.SOCK_STREAM))
    for name in ("kill", "tgkill"):
        allow_values(name, 0, OWN_PID)
    allow_values("prlimit64", 0, 0)
    allow_values("prctl", 0, _PR_SET_NAME, _PR_GET_NAME)
    for name in ("fcntl", "fcntl64"):  # Not F_SETOWN, which sends signals, nor locks.
        allow_values(name, 1, fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD)
        allow_values(name, 1, fcntl.F_GETFL, fcntl.F_SETFL)
    allow_values("ioctl", 1, termios.FIONBIO, termios.FIONREAD, termios.FIOCLEX, termios.FIONCLEX)
    allow_values("ioctl", 1, termios.TCGETS, termios.TIOCGWINSZ)
    with TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
