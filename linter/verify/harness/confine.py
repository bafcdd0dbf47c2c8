"""Runs a command under Landlock and seccomp: `python confine.py POLICY COMMAND...`.

POLICY is a JSON file that lists the paths that are `readable`, `listable` and `writable`. Landlock guards files, other
processes and signals. Seccomp denies what Landlock doesn't cover: sockets, and changes to a file's metadata.
"""

import ctypes
import errno
import json
import os
import signal
import stat
import struct
import sys
from pathlib import Path

# From linux/landlock.h. The three system calls have these numbers on every architecture but Alpha and MIPS.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_VERSION_FLAG, _PATH_BENEATH = 1, 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_EVERY_ACCESS = (1 << 15) - 1
_ACCESS_TO_A_FILE = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_SCOPE_SOCKETS_AND_SIGNALS = 3
_ABI_WITH_TRUNCATE, _ABI_WITH_SCOPES = 3, 6

_SET_PARENT_DEATH_SIGNAL, _SET_NO_NEW_PRIVILEGES, _CAPABILITY_VERSION = 1, 38, 0x20080522
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000 | errno.EACCES
_DENIED = """
    socket io_uring_setup setsid setpgid keyctl add_key request_key shmget shmat msgget msgsnd semget mq_open
    chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes futimesat utimensat
    setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat
"""
_DENIED_WITHOUT_SCOPES = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal"

_libc = ctypes.CDLL(None, use_errno=True)


def _checked(result: int, what: str) -> int:
    if result < 0:
        raise OSError(f"{what}: {os.strerror(ctypes.get_errno())}")
    return result


def _system_call(number: int, *arguments: int | bytes | None) -> int:
    words = (ctypes.c_long(one) if isinstance(one, int) else one for one in (number, *arguments))
    return _checked(_libc.syscall(*words), "Landlock")


def _restrict_files(policy: dict[str, list[str]], abi: int) -> None:
    handled = struct.pack("QQQ", _EVERY_ACCESS, 0, _SCOPE_SOCKETS_AND_SIGNALS if abi >= _ABI_WITH_SCOPES else 0)
    ruleset = _system_call(_CREATE_RULESET, handled, len(handled), 0)
    grants = {"listable": _READ_DIR, "readable": _EXECUTE | _READ_FILE | _READ_DIR, "writable": _EVERY_ACCESS}
    for key, access in grants.items():
        for path in policy[key]:
            opened = os.open(path, os.O_PATH)
            allowed = access if stat.S_ISDIR(os.fstat(opened).st_mode) else access & _ACCESS_TO_A_FILE
            _system_call(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", allowed, opened), 0)
            os.close(opened)
    _system_call(_RESTRICT_SELF, ruleset, 0)


def _deny_system_calls(names: list[str]) -> None:
    seccomp = ctypes.CDLL("libseccomp.so.2", use_errno=True)
    seccomp.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))
    for name in names:
        if (number := seccomp.seccomp_syscall_resolve_name(name.encode())) >= 0:  # this architecture has it
            _checked(seccomp.seccomp_rule_add(context, _FAIL, number, 0), "seccomp")
    _checked(seccomp.seccomp_load(context), "seccomp")


def main() -> None:
    policy, *command = sys.argv[1:]
    try:
        if (abi := _system_call(_CREATE_RULESET, None, 0, _VERSION_FLAG)) < _ABI_WITH_TRUNCATE:
            raise OSError("Landlock can guard files only from Linux 6.2 on")
        _checked(_libc.prctl(_SET_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0))), "prctl")
        _checked(_libc.capset(struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24)), "capset")  # root keeps no powers
        _checked(_libc.prctl(_SET_PARENT_DEATH_SIGNAL, ctypes.c_ulong(signal.SIGKILL)), "prctl")
        _restrict_files(json.loads(Path(policy).read_bytes()), abi)
        _deny_system_calls(_DENIED.split() + (_DENIED_WITHOUT_SCOPES.split() if abi < _ABI_WITH_SCOPES else []))
        os.execv(command[0], command)
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
