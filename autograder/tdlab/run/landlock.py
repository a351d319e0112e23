"""Landlock, by which Linux 5.13 and later let a process give up its access to files."""

import ctypes
import enum
import errno
import os
import struct
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
# How many kinds of access to files each version of Landlock knows. Later ones know 16.
_KINDS_KNOWN = {1: 13, 2: 14, 3: 15, 4: 15}
_libc = ctypes.CDLL(None, use_errno=True)


class Access(enum.IntFlag):
    WRITE_FILE = 1 << 1
    READ_FILE = 1 << 2
    READ_DIR = 1 << 3
    REMOVE_DIR = 1 << 4
    REMOVE_FILE = 1 << 5
    MAKE_DIR = 1 << 7
    MAKE_FILE = 1 << 8
    MOVE_ACROSS_DIRS = 1 << 13
    TRUNCATE = 1 << 14


class Ruleset:
    """Denies every kind of access that the kernel knows, except where `allow` grants it."""

    def __init__(self) -> None:
        version = _call(_CREATE_RULESET, None, 0, _ASK_VERSION)
        self._known = (1 << _KINDS_KNOWN.get(version, 16)) - 1
        self._descriptor = _call(_CREATE_RULESET, struct.pack("=Q", self._known), 8, 0)

    def allow(self, path: Path | str, access: Access) -> None:
        target = os.open(path, os.O_PATH)
        try:
            rule = struct.pack("=Qi", access & self._known, target)
            _call(_ADD_RULE, self._descriptor, _PATH_BENEATH, rule, 0)
        finally:
            os.close(target)

    def restrict(self) -> None:
        """Bind this thread, and those that it starts. It must have set no_new_privs."""
        try:
            _call(_RESTRICT_SELF, self._descriptor, 0)
        finally:
            os.close(self._descriptor)


def _call(*arguments: int | bytes | None) -> int:
    words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    if (result := _libc.syscall(*words)) >= 0:
        return result
    code = ctypes.get_errno()
    if code == errno.ENOSYS:
        raise OSError("Landlock is missing from this kernel, or a container hides it")
    if code == errno.EOPNOTSUPP:
        raise OSError("Landlock is switched off in this kernel")
    raise OSError(f"Landlock was refused, as a container may do ({os.strerror(code)})")
