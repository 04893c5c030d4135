"""The system calls that a sandboxed bot may not make, as a seccomp filter for bubblewrap."""

import errno
import os
import platform
import struct
import sys
from functools import cache

_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# Each call's number on x86-64 and on ARM64, where it exists.
_Numbers = dict[str, tuple[int, int | None]]
_HIDING_MEMORY: _Numbers = {
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "msgget": (68, 186),
    "semget": (64, 190),
}
_REACHING_THE_SUPERVISOR: _Numbers = {
    "ptrace": (101, 117),
    "process_vm_readv": (310, 270),
    "process_vm_writev": (311, 271),
    "pidfd_getfd": (438, 438),
}
_REACHING_THE_KERNEL: _Numbers = {
    "unshare": (272, 97),
    "setns": (308, 268),
    "mount": (165, 40),
    "clone3": (435, 435),  # Its flags cannot be checked; libraries fall back on clone.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "bpf": (321, 280),
    "perf_event_open": (298, 241),
    "userfaultfd": (323, 282),
    "io_uring_setup": (425, 425),
    "syslog": (103, 116),
}
# When Arena runs as root, a bot owns the host's /dev/null, which has to be mounted writable.
_CHANGING_MODES: _Numbers = {
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "fchmodat2": (452, 452),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "setxattrat": (463, 463),
}
_CLONE, _CLONE_NEWUSER = (56, 220), 0x10000000
_SOCKET, _AF_VSOCK = (41, 198), 40  # It leads to a virtual machine's host, in any namespace.

_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_NUMBER_AT, _ARCHITECTURE_AT, _FIRST_ARGUMENT_AT = 0, 4, 16
_X32_CALLS = 0x40000000
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000


@cache
def seccomp_filter() -> bytes | None:
    """Return the compiled filter, or None on a processor whose numbers are not listed here."""
    if platform.machine() not in _ARCHITECTURES or sys.maxsize < 1 << 32:
        return None
    column, architecture = _ARCHITECTURES[platform.machine()]
    missing = _step(_RETURN, _FAIL_WITH | errno.ENOSYS)
    steps = [_step(_LOAD, _ARCHITECTURE_AT), _step(_IF_EQUAL, architecture, 1, 0), missing]
    steps += [_step(_LOAD, _NUMBER_AT), _step(_IF_AT_LEAST, _X32_CALLS, 0, 1), missing]
    for numbers in (_HIDING_MEMORY | _REACHING_THE_SUPERVISOR | _REACHING_THE_KERNEL).values():
        steps += _answer(numbers[column], errno.ENOSYS)
    for numbers in _CHANGING_MODES.values() if os.getuid() == 0 else ():
        steps += _answer(numbers[column], 0)  # Doing nothing, as copying a file should still work.
    steps += _refuse_if(_CLONE[column], _IF_ANY_BIT, _CLONE_NEWUSER)
    steps += _refuse_if(_SOCKET[column], _IF_EQUAL, _AF_VSOCK)
    return b"".join([*steps, _step(_RETURN, _ALLOW)])


def _answer(call: int | None, error: int) -> list[bytes]:
    if call is None:
        return []
    return [_step(_IF_EQUAL, call, 0, 1), _step(_RETURN, _FAIL_WITH | error)]


def _refuse_if(call: int, test: int, first_argument: int) -> list[bytes]:
    return [
        _step(_IF_EQUAL, call, 0, 4),
        _step(_LOAD, _FIRST_ARGUMENT_AT),
        _step(test, first_argument, 0, 1),
        _step(_RETURN, _FAIL_WITH | errno.EPERM),
        _step(_RETURN, _ALLOW),
    ]


def _step(code: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_true, skip_if_false, value)
