"""Facts about sums and counts survive changes to the list."""


#@ ensures sum(xs) == old(sum(xs)) + a + b
def append_two(xs: list[int], a: int, b: int) -> None:  # expect: proved
    xs.append(a)
    xs.append(b)


#@ requires 0 <= i < len(xs) and 0 <= j < len(xs)
#@ ensures sum(xs) == old(sum(xs))
def move(xs: list[int], i: int, j: int, amount: int) -> None:  # expect: proved
    xs[i] -= amount
    xs[j] += amount


#@ requires 0 <= i < len(xs) and 0 <= j < len(xs)
#@ ensures sum(xs) == old(sum(xs))
def move_stale(xs: list[int], i: int, j: int, amount: int) -> None:  # expect: refuted; witness: move_stale([0], 0, 0, 1)
    xs[i], xs[j] = xs[i] - amount, xs[j] + amount


#@ requires 0 <= i < len(xs) and 0 <= j < len(xs)
#@ ensures xs.count(v) == old(xs.count(v))
def swap(xs: list[int], i: int, j: int, v: int) -> None:  # expect: proved
    xs[i], xs[j] = xs[j], xs[i]


#@ requires xs
#@ ensures sum(xs) + result == old(sum(xs))
def pop_last(xs: list[int]) -> int:  # expect: proved
    return xs.pop()


#@ requires 0 <= i < len(xs)
#@ ensures sum(xs) + result == old(sum(xs))
def pop_at(xs: list[int], i: int) -> int:  # expect: proved
    return xs.pop(i)


#@ requires x in xs
#@ ensures xs.count(x) == old(xs.count(x)) - 1
def remove_one(xs: list[int], x: int) -> None:  # expect: proved
    xs.remove(x)


#@ ensures sum(xs) == old(sum(xs)) + x
def insert_anywhere(xs: list[int], i: int, x: int) -> None:  # expect: proved
    xs.insert(i, x)


#@ ensures result == sum(xs)
def halves(xs: list[int], cut: int) -> int:  # expect: proved
    return sum(xs[:cut]) + sum(xs[cut:])


#@ ensures result == sum(xs)
def overlapping_halves(xs: list[int], cut: int) -> int:  # expect: refuted; witness: overlapping_halves([1], 0)
    return sum(xs[: cut + 1]) + sum(xs[cut:])


#@ ensures sum(result) == sum(xs) + sum(ys)
def joined(xs: list[int], ys: list[int]) -> list[int]:  # expect: proved
    return ys[::-1] + sorted(xs)


#@ ensures sum(xs) == old(sum(xs)) and xs.count(0) == old(xs.count(0))
def sort_and_reverse(xs: list[int]) -> None:  # expect: proved
    xs.sort()
    xs.reverse()


#@ requires parts > 0
#@ ensures sum(result) == amount and len(result) == parts
def split_by_repeating(amount: int, parts: int) -> list[int]:  # expect: proved
    base, extra = divmod(amount, parts)
    return [base + 1] * extra + [base] * (parts - extra)


#@ requires parts > 0
#@ ensures sum(result) == amount
def split_by_comprehension(amount: int, parts: int) -> list[int]:  # expect: proved
    return [amount // parts + (1 if i < amount % parts else 0) for i in range(parts)]


#@ requires weights and all(w > 0 for w in weights)
#@ ensures sum(result) == amount
def split_by_weight(amount: int, weights: list[int]) -> list[int]:  # expect: proved
    whole = sum(weights)
    shares = [amount * w // whole for w in weights]
    shares[-1] += amount - sum(shares)
    return shares


#@ requires parts > 0
#@ ensures sum(result) == amount
def split_and_lose(amount: int, parts: int) -> list[int]:  # expect: refuted; witness: split_and_lose(1, 2)
    return [amount // parts] * parts


#@ requires all(x >= 0 for x in xs)
#@ ensures all(x <= result for x in xs) and sum(xs[:i]) <= result
def at_least_each(xs: list[int], i: int) -> int:  # expect: proved
    return sum(xs)


#@ requires marks and all(0 <= m <= 100 for m in marks)
#@ ensures 0 <= result <= 100
def mean_mark(marks: list[int]) -> int:  # expect: proved
    return sum(marks) // len(marks)


#@ requires xs
#@ ensures min(xs) <= result <= max(xs)
def mean(xs: list[int]) -> int:  # expect: proved
    return sum(xs) // len(xs)


#@ ensures result == 2 * sum(xs) + len(xs)
def odd_total(xs: list[int]) -> int:  # expect: proved
    return sum(2 * x + 1 for x in xs)


#@ requires n >= 0
#@ ensures 2 * result == n * (n + 1)
def triangle(n: int) -> int:  # expect: proved
    return sum(range(n + 1))


#@ ensures result >= 0 and result >= sum(xs)
def credits(xs: list[int]) -> int:  # expect: proved
    return sum([x for x in xs if x > 0])


#@ ensures result == sum(x for x in xs if x % 2 == 0)
def even_total(xs: list[int]) -> int:  # expect: proved
    total = 0
    for i, x in enumerate(xs):
        #@ invariant total == sum(x for x in xs[:i] if x % 2 == 0)
        if x % 2 == 0:
            total += x
    return total


#@ ensures len(result[0]) + len(result[1]) == len(xs)
#@ ensures sum(result[0]) + sum(result[1]) == sum(xs)
def partition(xs: list[int], pivot: int) -> tuple[list[int], list[int]]:  # expect: proved
    return [x for x in xs if x < pivot], [x for x in xs if x >= pivot]


#@ ensures result == sum(xs)
def by_recursion(xs: list[int]) -> int:  # expect: proved
    return xs[0] + by_recursion(xs[1:]) if xs else 0


#@ modifies xs
#@ ensures xs == old(xs) + [x]
def push(xs: list[int], x: int) -> None:  # expect: proved
    xs.append(x)


#@ ensures sum(xs) == old(sum(xs)) + 5
def push_five(xs: list[int]) -> None:  # expect: proved
    push(xs, 5)


#@ requires source in book and target in book
#@ ensures sum(book.values()) == old(sum(book.values()))
def transfer(book: dict[str, int], source: str, target: str, amount: int) -> None:  # expect: proved
    book[source] -= amount
    book[target] += amount


#@ ensures sum(book.values()) == old(sum(book.values())) + amount
def deposit(book: dict[str, int], name: str, amount: int) -> None:  # expect: proved
    book[name] = book.get(name, 0) + amount


#@ ensures sum(book.values()) == old(sum(book.values())) + amount
def deposit_over(book: dict[str, int], name: str, amount: int) -> None:  # expect: refuted; witness: deposit_over({"a": 1}, "a", 1)
    book[name] = amount


#@ ensures sum(book.values()) + result == old(sum(book.values()))
def close(book: dict[str, int], name: str) -> int:  # expect: proved
    return book.pop(name, 0)


#@ ensures sum(result.values()) == len(words)
def tally(words: list[str]) -> dict[str, int]:  # expect: proved
    counts: dict[str, int] = {}
    for i, word in enumerate(words):
        #@ invariant sum(counts.values()) == i
        counts[word] = counts.get(word, 0) + 1
    return counts


#@ ensures result == sum(book.values())
def add_values(book: dict[str, int]) -> int:  # expect: proved
    total = 0
    for i, value in enumerate(book.values()):
        #@ invariant total == sum(list(book.values())[:i])
        total += value
    return total


#@ ensures 0 <= result <= len(flags)
def raised(flags: list[bool]) -> int:  # expect: proved
    return sum(flags)


#@ ensures result >= 0
def cells(rows: list[list[int]]) -> int:  # expect: proved
    return sum(map(len, rows))


#@ requires all(x >= 0 for row in rows for x in row)
#@ ensures result >= 0
def grand_total(rows: list[list[int]]) -> int:  # expect: proved
    return sum(sum(row) for row in rows)


#@ requires len(prices) == len(counts)
#@ requires all(p >= 0 for p in prices) and all(c >= 0 for c in counts)
#@ ensures result >= 0
def bill(prices: list[int], counts: list[int]) -> int:  # expect: proved
    return sum(p * c for p, c in zip(prices, counts))


#@ requires len(xs) == 3
#@ ensures result == xs[0] + xs[1] + xs[2] + 10
def three(xs: list[int]) -> int:  # expect: proved
    return sum(xs, 10)


#@ ensures result == 0.6
def tenths() -> float:  # expect: not-proved; why: 3.11 gives 0.6000000000000001
    return sum([0.1, 0.2, 0.3])
