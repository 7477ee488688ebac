"""deque, defaultdict, Counter and pairwise."""

from collections import Counter, defaultdict, deque
from itertools import pairwise


#@ ensures result == len(jobs)
def drain(jobs: list[int]) -> int:  # expect: proved; try: drain([1, 2])
    queue = deque(jobs)
    done = 0
    while queue:
        queue.popleft()
        done += 1
    return done


#@ requires size > 0
#@ ensures len(result) <= size
def recent(events: list[int], size: int) -> list[int]:  # expect: proved; try: recent([1, 2, 3], 2)
    window: deque[int] = deque(maxlen=size)
    for event in events:
        window.append(event)
    return list(window)


#@ verified
def take(queue: deque[int]) -> int:  # expect: refuted; witness: take(deque())
    return queue.popleft()


#@ ensures len(queue) == old(len(queue)) + 1
def push(queue: deque[int]) -> None:  # expect: not-proved; witness: push(deque([1], 1))
    queue.append(1)


#@ requires queue.maxlen is None
#@ ensures len(queue) == old(len(queue)) + 1 and queue[0] == 1
def push_front(queue: deque[int]) -> None:  # expect: proved; try: push_front(deque([2]))
    queue.appendleft(1)


#@ ensures result
def equals_a_list() -> bool:  # expect: not-proved; witness: equals_a_list()
    return deque([1]) == [1]


#@ ensures all(word in result for word in words)
def lengths(words: list[str]) -> dict[str, int]:  # expect: proved; try: lengths(["a", "a"])
    totals: dict[str, int] = defaultdict(int)
    for word in words:
        totals[word] += len(word)
    return dict(totals)


#@ verified
def group(pairs: list[tuple[str, int]]) -> dict[str, list[int]]:  # expect: proved; try: group([("a", 1)])
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


#@ ensures result == 0
def reading_adds_a_key() -> int:  # expect: refuted; witness: reading_adds_a_key()
    counts = defaultdict(int)
    counts["a"]
    return len(counts)


#@ verified
def any_factory(counts: defaultdict[str, int]) -> None:  # expect: not-proved; witness: any_factory(defaultdict())
    counts["a"] += 1


class Tally:
    #@ invariant self.counts.default_factory is int
    def __init__(self) -> None:  # expect: proved; try: Tally()
        self.counts: defaultdict[str, int] = defaultdict(int)

    #@ ensures self.counts[key] == old(self.counts.get(key, 0)) + 1
    def add(self, key: str) -> None:  # expect: proved; try: Tally().add("a")
        self.counts[key] += 1


#@ ensures len(result) == 0
def disguised() -> dict[str, int]:  # expect: not-refuted
    return defaultdict(int)


#@ ensures result == 1
def trusts_the_disguise() -> int:  # expect: not-proved; witness: trusts_the_disguise()
    try:
        return disguised()["a"]
    except KeyError:
        return 1


#@ ensures result >= 0
def repeats(words: list[str], word: str) -> int:  # expect: proved; try: repeats(["a"], "b")
    return Counter(words)[word]


#@ ensures result > 0
def always_there(counts: Counter[str]) -> int:  # expect: refuted; witness: always_there(Counter())
    return counts["a"]


#@ ensures result == 1
def counts_a_dict() -> int:  # expect: not-proved; witness: counts_a_dict()
    return Counter({"a": 5})["a"]


#@ ensures len(result) == max(0, len(times) - 1)
def gaps(times: list[int]) -> list[int]:  # expect: proved; try: gaps([1, 4, 6])
    return [b - a for a, b in pairwise(times)]


#@ ensures result == 1
def pairs_of_a_growing_list() -> int:  # expect: not-proved; witness: pairs_of_a_growing_list()
    xs, passes = [1, 2], 0
    for _ in pairwise(xs):
        if len(xs) < 3:
            xs.append(3)
        passes += 1
    return passes


SHARED: dict[str, int] = defaultdict(int)


#@ requires "a" not in SHARED
#@ ensures result == 1
def trusts_a_variable() -> int:  # expect: not-proved; witness: trusts_a_variable()
    try:
        return SHARED["a"]
    except KeyError:
        return 1


#@ ensures result == 1 or old("a" in counts)
def trusts_a_default(counts: dict[str, int] = Counter()) -> int:  # expect: not-proved; witness: trusts_a_default()
    try:
        return counts["a"]
    except KeyError:
        return 1


#@ verified
def huge_limit() -> int:  # expect: not-proved; why: it raises OverflowError
    return len(deque([1], 2**70))
