"""What a caller may and may not learn from a summary."""

from typing import TypeVar
from pydantic import BaseModel, ConfigDict, Field

T = TypeVar("T")


class HttpError(Exception):
    STATUS = 500

    def __init__(self, tries: int) -> None:
        self.tries = tries

    def retry(self) -> bool:
        return True


class NotFound(HttpError):
    STATUS = 404

    def retry(self) -> bool:
        return False


#@ ensures result > 0
#@ raises HttpError
def fetch(n: int) -> int:  # expect: proved
    if n <= 0:
        raise NotFound(n)
    return n


#@ ensures result > 0
def status_or_value(n: int) -> int:  # expect: proved
    try:
        return fetch(n)
    except HttpError as error:
        return error.STATUS


#@ ensures result
def always_retries(n: int) -> bool:  # expect: not-proved; witness: always_retries(0)
    try:
        return fetch(n) > 0
    except HttpError as error:
        return error.retry()


#@ ensures result == 404
def stored_subclass() -> int:  # expect: proved
    errors: list[HttpError] = [NotFound(0)]
    return errors[0].STATUS


#@ ensures True
def count_try(error: HttpError) -> None:  # expect: proved
    error.tries += 1


#@ ensures result == 0
def changed_by_callee() -> int:  # expect: not-proved; witness: changed_by_callee()
    error = NotFound(0)
    count_try(error)
    return error.tries


class Tally:
    def __init__(self) -> None:
        self.n = 0


#@ ensures True
def bump_any(thing: object) -> None:
    if isinstance(thing, Tally):
        thing.n += 1


#@ ensures result == 0
def changed_through_object() -> int:  # expect: not-proved; witness: changed_through_object()
    tally = Tally()
    bump_any(tally)
    return tally.n


#@ ensures True
def bump_generic(thing: T) -> T:
    if isinstance(thing, Tally):
        thing.n += 1
    return thing


#@ ensures result == 0
def changed_through_variable() -> int:  # expect: not-proved; witness: changed_through_variable()
    tally = Tally()
    bump_generic(tally)
    return tally.n


KEPT: list[list[int]] = []


#@ ensures True
def keep(xs: list[int]) -> None:
    KEPT.append(xs)


#@ ensures True
def spoil_kept() -> None:
    for xs in KEPT:
        xs.append(1)


#@ ensures result == 0
def changed_after_escape() -> int:  # expect: not-proved; witness: changed_after_escape()
    xs: list[int] = []
    keep(xs)
    spoil_kept()
    return len(xs)


#@ ensures len(result) == old(len(seen)) + 1 and result is seen
def note(seen: list[int] = []) -> list[int]:
    seen.append(1)
    return seen


#@ ensures result == 0
def default_is_one_object() -> int:  # expect: not-proved; witness: default_is_one_object()
    first = note()
    before = len(first)
    note()
    return len(first) - before


class Registry:
    ALL: list[int] = []

    #@ ensures True
    def add(self) -> None:
        Registry.ALL.append(1)


#@ ensures result == 0
def class_list_changed(r: Registry) -> int:  # expect: not-proved; witness: class_list_changed(Registry())
    before = len(Registry.ALL)
    r.add()
    return len(Registry.ALL) - before


class SelfJustifying:
    #@ invariant self.size() >= 0
    def __init__(self) -> None:  # expect: not-proved; witness: SelfJustifying()
        self.n = -1

    #@ ensures result >= 0
    def size(self) -> int:
        return self.n


#@ ensures result == circular(n) + 1
def circular(n: int) -> int:  # expect: not-proved; why: the postcondition is false
    return 0


class Locked(BaseModel):
    model_config = ConfigDict(frozen=True)
    n: int = Field(ge=0)


class Unlocked(Locked):
    model_config = ConfigDict(frozen=False)


#@ ensures result >= 0
def locked_count(m: Locked) -> int:  # expect: not-proved; witness: locked_count((m := Unlocked(n=0), setattr(m, "n", -1))[0])
    return m.n


class Guard(BaseModel):
    model_config = ConfigDict(validate_assignment=True)
    n: int = Field(ge=0)


class LaxGuard(Guard):
    n: int = -1


#@ ensures result >= 0
def guarded_count(m: Guard) -> int:  # expect: not-proved; witness: guarded_count(LaxGuard())
    return m.n


#@ ensures result >= 0.0
def int_default_is_harmless(x: float = 0) -> float:  # expect: not-refuted
    return 0.0 if x != x else float(abs(x))


class Builder:
    #@ ensures self.n == 1
    def __init__(self) -> None:
        self.n = 1
        self.hook()

    def hook(self) -> None:
        pass


class Hooked(Builder):
    def hook(self) -> None:
        self.n = 2


#@ ensures result == 1
def hook_runs_in_constructor() -> int:  # expect: not-proved; witness: hook_runs_in_constructor()
    return Hooked().n


class Opens:
    def __init__(self) -> None:
        self.n = 0

    #@ ensures self.n == 1
    def open(self) -> None:
        self.n = 1


class OpensMore(Opens):
    def __init__(self) -> None:
        self.n = 0
        self.k = 0

    def open(self) -> None:
        self.n = 1
        self.k = 1


#@ ensures result == 0
def override_changes_more(o: OpensMore) -> int:  # expect: not-proved; witness: override_changes_more(OpensMore())
    o.k = 0
    open_any(o)
    return o.k


#@ ensures True
def open_any(o: Opens) -> None:
    o.open()
