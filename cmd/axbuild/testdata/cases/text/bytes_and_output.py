"""Bytes, encodings, print and logging."""

import logging
import sys

logger = logging.getLogger(__name__)


#@ requires len(data) >= 2
#@ ensures 0 <= result <= 65535
def length_field(data: bytes) -> int:  # expect: proved
    return data[0] * 256 + data[1]


#@ ensures 0 <= result <= 255 * len(data)
def checksum(data: bytes) -> int:  # expect: proved
    total = 0
    for i, byte in enumerate(data):
        #@ invariant 0 <= total <= 255 * i
        total += byte
    return total


#@ requires len(payload) < 256
#@ ensures result[0] == len(payload) and result[1:] == payload
def framed(payload: bytes) -> bytes:  # expect: proved
    return bytes([len(payload)]) + payload


def framed_unchecked(kind: int, payload: bytes) -> bytes:  # expect: refuted; witness: framed_unchecked(256, b"")
    return bytes([kind]) + payload


#@ raises UnicodeEncodeError
#@ ensures result == text
def round_trip(text: str) -> str:  # expect: proved
    return text.encode().decode("utf-8")


#@ requires text.isascii()
#@ ensures result == len(text)
def ascii_size(text: str) -> int:  # expect: proved
    return len(text.encode("utf-8"))


def decoded(data: bytes) -> str:  # expect: refuted; witness: decoded(b"\xff")
    return data.decode()


#@ ensures not result
def bytes_are_not_text(data: bytes, text: str) -> bool:  # expect: proved
    return data == text


#@ ensures result == n + 1
def noisy(n: int, names: list[str], share: float | None) -> int:  # expect: proved
    print("at", n, names, sep=", ", file=sys.stderr)
    logger.info("%d of %s", n, names, extra={"share": share})
    logging.warning(f"{share!r} of {names}")
    if logger.isEnabledFor(logging.DEBUG):
        logger.debug("%d", "a template that does not fit is only reported")
    return n + 1


def arguments_are_evaluated(names: list[str]) -> None:  # expect: refuted; witness: arguments_are_evaluated([])
    logger.debug("first is %s", names[0])


class Counter:
    def __init__(self) -> None:
        self.shown = 0

    def __repr__(self) -> str:
        self.shown += 1
        return "counter"


#@ ensures counter.shown == old(counter.shown)
def inside_a_list(counter: Counter) -> str:  # expect: not-proved; witness: inside_a_list(Counter())
    return str([counter])


#@ ensures counter.shown == old(counter.shown)
def logged(counter: Counter) -> None:  # expect: not-proved; witness: logged(Counter())
    logger.error("%r", counter)
