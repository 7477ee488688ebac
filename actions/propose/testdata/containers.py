#@ requires len(xs) > 0
#@ ensures result == xs[0]
def first(xs: list[int]) -> int:
    return xs[0]


#@ requires -len(xs) <= i < len(xs)
#@ ensures result == xs[i]
def at(xs: list[str], i: int) -> str:
    return xs[i]


#@ requires name in prices
#@ ensures result == prices[name]
def price(prices: dict[str, int], name: str) -> int:
    return prices[name]


#@ requires len(xs) > 0
#@ ensures result == sum(xs) // len(xs)
def mean(xs: list[int]) -> int:
    total = 0
    for x in xs:
        total += x
    return total // len(xs)


#@ requires len(xs) > 0
def average(xs: list[float]) -> float:
    return sum(xs) / len(xs)


#@ requires len(xs) > 0
#@ ensures result in xs
#@ ensures forall item in xs :: result >= item
def largest(xs: list[int]) -> int:
    best = xs[0]
    for x in xs:
        if x > best:
            best = x
    return best


#@ ensures result == -1 or xs[result] == wanted
#@ ensures (result == -1) == (wanted not in xs)
#@ ensures result >= -1
def find(xs: list[int], wanted: int) -> int:
    for i in range(len(xs)):
        if xs[i] == wanted:
            return i
    return -1


#@ requires len(a) <= len(b)
#@ ensures result == sum(a[i] * b[i] for i in range(len(a)))
def dot(a: list[int], b: list[int]) -> int:
    total = 0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


#@ requires forall x in xs :: x != 0
#@ ensures len(result) == len(xs)
#@ ensures result == [100 // x for x in xs]
def inverses(xs: list[int]) -> list[int]:
    return [100 // x for x in xs]


#@ ensures len(result) <= len(xs)
#@ ensures forall item in result :: item in xs
#@ ensures forall item in result :: item > 0
#@ ensures result == [x for x in xs if x > 0]
def positives(xs: list[int]) -> list[int]:
    kept: list[int] = []
    for x in xs:
        if x > 0:
            kept.append(x)
    return kept


#@ ensures result == (exists x in xs :: x < 0)
def has_negative(xs: list[int]) -> bool:
    for x in xs:
        if x < 0:
            return True
    return False


#@ requires len(stack) > 1
#@ ensures len(stack) == old(len(stack)) - 1
def add_top_two(stack: list[int]) -> None:
    stack.append(stack.pop() + stack.pop())


#@ ensures result is None or result in xs
#@ ensures (result is None) == (not xs)
#@ ensures xs ==> result == xs[-1]
def last_or_none(xs: list[int]) -> int | None:
    if not xs:
        return None
    return xs[-1]


#@ raises ValueError
#@ ensures result == int(text)
def parse(text: str) -> int:
    return int(text)


#@ requires len(name) > 0
#@ ensures result == name[0]
def initial(name: str) -> str:
    if not name:
        raise ValueError("no name")
    return name[0]


#@ requires -len(rows) <= i < len(rows)
#@ requires -len(rows[i]) <= j < len(rows[i])
#@ ensures result == rows[i][j]
def cell(rows: list[list[int]], i: int, j: int) -> int:
    return rows[i][j]


#@ ensures result in ("ok", "error")
#@ ensures code == 0 ==> result == "ok"
#@ ensures code != 0 ==> result == "error"
def name_of(code: int) -> str:
    match code:
        case 0:
            return "ok"
        case _:
            return "error"
