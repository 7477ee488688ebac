"""Answers each request in a fork, which shares this process's imports and nothing else."""

import contextlib
import gc
import json
import os
import select
import signal
import sys
import time
from importlib import import_module
from typing import Any, NoReturn

from .guard import Guard
from .run import INCONCLUSIVE
from .search import Search

SECONDS = 30  # for a fork that is stuck where no alarm is handled


def serve() -> None:
    while line := sys.stdin.buffer.readline():
        request = json.loads(line)
        for module in request["imports"] or ():
            preload(module)
        searcher(request)  # so that no fork has to import it
        sys.stdout.buffer.write(answer(request) + b"\n")
        sys.stdout.buffer.flush()


def searcher(request: dict[str, Any]) -> type[Search]:
    """Most builds only replay, and so never compile the other tasks."""
    if "task" not in request:
        return Search
    name = {"observe": "Observer", "mutants": "Mutants"}[request["task"]]
    found: type[Search] = getattr(import_module("." + request["task"], __package__), name)
    return found


def preload(name: str) -> None:
    if name not in sys.modules:
        with contextlib.suppress(Exception):  # the run that needs it says what is wrong
            module = import_module(name)
            if name == "pydantic":  # it loads most of itself with the first model
                module.create_model("First", value=(int, module.Field(ge=0)))


def answer(request: dict[str, Any]) -> bytes:
    """The last whole line that the fork wrote. It writes what it has so far, in case it is killed."""
    reader, writer = os.pipe()
    gc.freeze()  # or the fork's first collection would copy every page
    if (fork := os.fork()) == 0:
        os.close(reader)
        work(request, writer)
    os.close(writer)
    output, deadline = b"", time.monotonic() + SECONDS
    while select.select([reader], [], [], max(0, deadline - time.monotonic()))[0] and (part := os.read(reader, 65536)):
        output += part
    os.close(reader)
    os.kill(fork, signal.SIGKILL)
    os.waitpid(fork, 0)
    lines = output.split(b"\n")[:-1]
    return lines[-1] if lines else json.dumps(failed("the interpreter was stopped by a limit, or crashed")).encode()


def failed(detail: str) -> dict[str, Any]:
    return {"reason": INCONCLUSIVE, "detail": detail, "volatile": True}


def work(request: dict[str, Any], writer: int) -> NoReturn:
    def report(reply: dict[str, Any]) -> None:
        replies.write(json.dumps(reply) + "\n")
        replies.flush()

    try:
        with open(writer, "w") as replies, open(os.devnull, "w+", errors="backslashreplace") as nowhere:
            for stream in (0, 1, 2):
                os.dup2(nowhere.fileno(), stream)
            sys.stdin = sys.stdout = sys.stderr = nowhere
            try:
                searcher(request)(request, Guard(), report).run()
            except Exception as error:
                report(failed(f"the checks failed with {error!a:.200}"))
    finally:
        os._exit(0)
