"""The state of one run, and the ways in which it ends."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn, TypeVar

T = TypeVar("T")

CONFIRMED = "confirmed"
RAN_FINE = "ran-fine"
REJECTED = "rejected"
CALLEE_FAULT = "callee-fault"
INCONCLUSIVE = "inconclusive"

LONGEST_VALUE = 100
SIZE_LIMITS = ("index-sized", "ssize_t", "too many digits", "is too long", "integer string conversion")


class Ending(NamedTuple):
    reason: str
    detail: str = ""  # if it starts with a space, it goes on from the text of the clause at `site`
    kind: str = ""
    site: int = 0
    via: int = 0
    callee: str = ""
    direct: bool = False  # the fault is that of the outermost call


class Stop(BaseException):
    """Unwinds a run. Its ending is recorded first, so code that catches this changes nothing."""


class Run:
    def __init__(self) -> None:
        self.restart(0)

    def restart(self, steps: int) -> None:
        self.steps = steps  # counted instead of time, so that results repeat
        self.ending: Ending | None = None
        self.entered = False  # the target was called
        self.quiet = 0  # above 0 inside a clause or a definition, where callees are not checked

    def end(self, ending: Ending) -> NoReturn:
        self.ending = self.ending or ending
        raise Stop

    def refuse(self, why: str) -> NoReturn:
        self.end(Ending(INCONCLUSIVE, printable(why)))

    def step(self, cost: int = 1) -> bool:
        self.steps -= cost
        if self.steps < 0 or self.ending:
            self.refuse("the call takes too many steps")
        return True

    def screen(self, error: BaseException | None) -> None:
        """End the run if an exception is no fault of the code."""
        if isinstance(error, Stop):
            raise error
        if isinstance(error, MemoryError | RecursionError):
            self.steps = 0  # it was as costly as using them all
            self.refuse(f"the call ends in {type(error).__name__}")
        text = error.args[0] if error is not None and error.args and type(error.args[0]) is str else ""
        if type(error) in (OverflowError, ValueError) and any(limit in text for limit in SIZE_LIMITS):
            self.refuse(f"the call reaches a limit of the interpreter: {text}")
        if type(error) is RuntimeError and "event loop" in text:
            self.refuse("replay has no event loop")
        if type(error) is NameError and text.endswith("is not defined"):
            self.refuse(text)  # linking resolves every global name, so this one was lost on the way

    def quietly(self, action: Callable[..., T], *arguments: Any) -> T:
        self.quiet += 1
        try:
            return action(*arguments)
        finally:
            self.quiet -= 1

    def attempt(self, action: Callable[[], T], otherwise: T) -> T:
        """Do something that the run can go on without."""
        ending = self.ending
        try:
            return self.quietly(action)
        except (Stop, Exception):
            self.ending = ending
            return otherwise

    def finish(self, coroutine: Any) -> Any:
        """Run a coroutine that only awaits others, and so needs no event loop."""
        try:
            coroutine.send(None)
        except StopIteration as end:
            return end.value
        self.refuse("the coroutine waits for an event loop")

    def show(self, value: object, spell: Callable[[object], str] = repr) -> str:
        text = self.attempt(lambda: spell(value), f"<{type(value).__name__}>")
        text = re.sub(r"<(?:\w+\.)?([\w.]+) object at 0x\w+>", r"<\1>", text[: 4 * LONGEST_VALUE])
        text = printable(re.sub(r" at 0x\w+", "", text))
        return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "..."

    def show_error(self, error: BaseException) -> str:
        text = self.show(error, lambda _: " ".join(str(error).split()))
        return type(error).__name__ + (f" ({text})" if text else "")


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
