"""Moving a process that already runs into a sandbox that bubblewrap has built.

bubblewrap can only start a program. So it starts a shell that waits, and this process joins that
shell's namespaces and then gives up what bubblewrap would have taken from it. Which files and
networks a bot sees is decided in `bubblewrap.py` alone.
"""

import ctypes
import fcntl
import os
import socket
import struct
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

_libc = ctypes.CDLL(None, use_errno=True)

_CREDENTIALS = struct.Struct("iII")
_NS_GET_USERNS = 0xB701
_CLONE_NEWPID = 0x20000000
_READ_ONLY_NO_SUID_NO_DEV_NO_EXEC = 0b1111
_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 22, 2
_PR_CAPBSET_DROP = 24
_PR_SET_NO_NEW_PRIVS = 38
_CAPABILITY_VERSION = 0x20080522


def sender(peer: socket.socket) -> int | None:
    """Wait for a byte on a socket with SO_PASSCRED, and return who wrote it; None if it closed."""
    data, extras, _, _ = peer.recvmsg(1, socket.CMSG_SPACE(_CREDENTIALS.size))
    return _CREDENTIALS.unpack(extras[0][2])[0] if data else None


@contextmanager
def empty_sandbox(bubblewrap: Sequence[str], errors: int | None = None) -> Iterator[Path]:
    """Build a sandbox, and yield the folder in /proc of the shell that holds it open."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        command = [*bubblewrap, "--", "/bin/sh", "-c", "echo; read _"]
        end = theirs.fileno()
        with subprocess.Popen(command, stdin=end, stdout=end, stderr=errors, env={}):
            theirs.close()
            try:
                if (pid := sender(ours)) is None:
                    raise ChildProcessError("bubblewrap has failed")
                yield Path(f"/proc/{pid}")
            finally:
                ours.shutdown(socket.SHUT_RDWR)


def join_sandbox(bubblewrap: Sequence[str], seccomp: bytes | None) -> None:
    """Return as process 1 of a new sandbox. The caller, which must have one thread, ends."""
    with empty_sandbox(bubblewrap) as holder:
        user, mounts = (os.open(holder / "ns" / name, os.O_RDONLY) for name in ("user", "mnt"))
        others = [os.open(holder / "ns" / name, os.O_RDONLY) for name in ("net", "ipc", "uts")]
        cgroup = holder / "ns/cgroup"  # bubblewrap does without this one where it must.
        if cgroup.exists() and not cgroup.samefile("/proc/self/ns/cgroup"):
            others.append(os.open(cgroup, os.O_RDONLY))
    # For an ordinary user, bubblewrap builds all that in one user namespace, then enters another.
    builder = fcntl.ioctl(mounts, _NS_GET_USERNS)
    for namespace in (builder, mounts, *others):
        _call("setns", namespace, 0)
    _call("unshare", _CLONE_NEWPID)  # Only a child can be the first process of this one.
    if os.fork():
        os._exit(0)
    _call("mount", b"proc", b"/proc", b"proc", _READ_ONLY_NO_SUID_NO_DEV_NO_EXEC, 0)
    if not os.path.sameopenfile(user, builder):
        _call("setns", user, 0)
    for namespace in (builder, user, mounts, *others):
        os.close(namespace)
    _give_up_privileges(seccomp)


def _give_up_privileges(seccomp: bytes | None) -> None:
    for capability in range(int(Path("/proc/sys/kernel/cap_last_cap").read_bytes()) + 1):
        _call("prctl", _PR_CAPBSET_DROP, capability, 0, 0, 0)
    _call("capset", struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24))
    _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if seccomp is not None:
        steps = ctypes.create_string_buffer(seccomp)
        program = struct.pack("HP", len(seccomp) // 8, ctypes.addressof(steps))
        _call("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program, 0, 0)


def _call(name: str, *arguments: int | bytes) -> None:
    words = [ctypes.c_ulong(each) if isinstance(each, int) else each for each in arguments]
    if getattr(_libc, name)(*words):
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
