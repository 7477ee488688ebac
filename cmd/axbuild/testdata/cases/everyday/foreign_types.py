"""Values whose types have no model can be kept and handed on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date


@dataclass
class Task:
    due: date
    retries: int


#@ requires retries >= 0
#@ ensures result.retries == retries + 1
def retried(due: date, retries: int) -> Task:  # expect: proved; try: retried(date(2020, 1, 1), 0)
    return Task(due, retries + 1)


#@ modifies task.retries
#@ ensures task.retries == 0
def reset(task: Task) -> None:  # expect: proved; try: reset(Task(date(2020, 1, 1), 2))
    task.retries = 0


#@ ensures result > 0
def apply(step: Callable[[int], int]) -> int:  # expect: not-proved; witness: apply(lambda n: 0)
    return step(1)


#@ ensures result == 0
def is_never_a_list(items: Sequence[int]) -> int:  # expect: not-proved; witness: is_never_a_list([1])
    return 1 if isinstance(items, list) else 0


#@ verified
def as_date(days: int) -> date:  # expect: not-proved; witness: as_date(0)
    return days
