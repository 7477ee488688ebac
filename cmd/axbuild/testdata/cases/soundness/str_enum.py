"""In a StrEnum, auto() is the name in lower case."""

from enum import StrEnum, auto


class Mode(StrEnum):
    ON = auto()


#@ ensures result
def auto_is_one() -> bool:  # expect: not-proved; witness: auto_is_one()
    return Mode.ON.value == 1
