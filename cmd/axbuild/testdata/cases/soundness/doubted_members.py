"""What is dynamic about one member keeps out the uses of that member, and no others."""

from typing import Any


def constant(value):
    return property(lambda self: value, lambda self, _: None)


def assign(target, values):
    for name, value in values.items():
        setattr(target, name, value)


class Gauge:
    level: int = constant(9)

    def __init__(self) -> None:
        self.count = 0

    #@ ensures self.count == old(self.count) + 1
    def tick(self) -> None:  # expect: proved; try: Gauge().tick()
        self.count += 1

    #@ ensures result == 1
    def set_level(self) -> int:  # expect: not-proved; witness: Gauge().set_level()
        self.level = 1
        return self.level


class Config:
    retries: int

    def __init__(self) -> None:
        self.retries = 3

    def update(self, **changes: Any) -> None:
        for name, value in changes.items():
            setattr(self, name, value)

    #@ ensures result >= 1
    def tries(self) -> int:  # expect: proved; try: Config().tries()
        return max(1, self.retries)


#@ ensures result >= 1
def tries_of(config: Config) -> int:  # expect: not-proved; witness: ((c := Config()).update(tries=lambda: 0), tries_of(c))
    return config.tries()


class Patched:
    #@ ensures result == 1
    def one(self) -> int:  # expect: not-proved; why: the name reaches the lambda
        return 1

    #@ ensures result == 2
    def two(self) -> int:  # expect: proved; try: Patched().two()
        return 2


Patched.one = lambda self: 0


class Heir(Patched):
    #@ ensures result == 1
    def through_super(self) -> int:  # expect: not-proved; witness: Heir().through_super()
        return super().one()


class Rebuilt:
    def __init__(self) -> None:
        self.n = 1


def other_init(self) -> None:
    self.n = 2


Rebuilt.__init__ = other_init


#@ ensures result == 1
def built() -> int:  # expect: not-proved; witness: built()
    return Rebuilt().n


class Registered:
    #@ ensures result == 1
    def one(self) -> int:  # expect: proved; try: Registered().one()
        return 1


class Assigned:
    def one(self) -> int:
        return 1


class Loaded:
    def one(self) -> int:
        return 1


KINDS = {"registered": Registered}
assign(Assigned, {"one": lambda self: 0})


def load() -> Loaded:
    made = Loaded()
    assign(made, {"one": lambda: 0})
    return made


#@ ensures result == 1
def assigned_one() -> int:  # expect: not-proved; witness: assigned_one()
    return Assigned().one()


#@ ensures result == 1
def loaded_one(item: Loaded) -> int:  # expect: not-proved; witness: loaded_one(load())
    return item.one()


class Swapped:
    def __init__(self) -> None:
        self.n = 1

    #@ ensures self.n == old(self.n)
    def restore(self, state: dict[str, int]) -> None:  # expect: not-proved; witness: Swapped().restore({"n": 2})
        self.__dict__ = state


class Outer:
    class Inner:
        pass

    Inner = int


#@ ensures result
def inner_is_replaced() -> bool:  # expect: not-proved; witness: inner_is_replaced()
    return bool(Outer.Inner())


class Holder:
    class Held:
        pass


Holder.Held = int


#@ ensures result
def held_is_replaced() -> bool:  # expect: not-proved; witness: held_is_replaced()
    return bool(Holder.Held())


class Closed:
    def one(self) -> int:
        return 1

    def setter(self, name):
        return lambda value: setattr(self, name, value)


#@ ensures result == 1
def closed_one(item: Closed) -> int:  # expect: not-proved; witness: ((c := Closed()).setter("one")(lambda: 0), closed_one(c))
    return item.one()
