"""Limits on what a run may do. They stop accidents, and are no sandbox for hostile code."""

import contextlib
import os
import resource
import signal
import sys
from collections.abc import Callable
from typing import Any

MEMORY = 1 << 30
CPU_SECONDS = 20
RECURSION = 3000  # a checked call takes several frames, so this is less than CPython's usual depth

HARMLESS = frozenset(
    {
        "array.__new__",
        "builtins.id",
        "code.__new__",
        "compile",
        "exec",
        "function.__new__",
        "import",
        "marshal.loads",
        "object.__delattr__",
        "object.__getattr__",
        "object.__setattr__",
        "sys._getframe",
        "sys._getframemodulename",
        "time.sleep",
    }
)
READS = frozenset({"open", "os.listdir", "os.scandir"})
WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


class Guard:
    """Once made, it holds for the rest of the process."""

    def __init__(self) -> None:
        self.refuse: Callable[[str], None] = sys.exit
        self.timeouts = 0
        self.libraries = tuple(os.path.join(os.path.abspath(folder), "") for folder in sys.path)
        limits = {resource.RLIMIT_AS: MEMORY, resource.RLIMIT_CPU: CPU_SECONDS, resource.RLIMIT_CORE: 0}
        for kind, limit in limits.items():
            with contextlib.suppress(ValueError, OSError):  # it is lower already, or macOS has no such limit
                resource.setrlimit(kind, (limit, limit))
        sys.setrecursionlimit(RECURSION)
        signal.signal(signal.SIGALRM, self.on_alarm)
        sys.addaudithook(self.on_event)

    def allow_seconds(self, seconds: float) -> None:
        """Start the clock, or stop it with 0. It rings again in case the first alarm is caught."""
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds and 0.1)

    def on_alarm(self, *_: object) -> None:
        self.timeouts += 1
        self.refuse("the call takes too long")

    def on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in HARMLESS and not (event in READS and self.reads_library(event, arguments)):
            self.refuse(f"the call uses {event}, which replay does not allow")

    def reads_library(self, event: str, arguments: tuple[Any, ...]) -> bool:
        """Whether it is a read that an import needs."""
        path = arguments[0]
        if type(path) is not str or (event == "open" and arguments[2] & WRITE_FLAGS):
            return False
        return os.path.join(os.path.abspath(path), "").startswith(self.libraries)
