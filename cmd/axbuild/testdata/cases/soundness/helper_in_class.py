"""A name that a class body copies is passed on, unlike one that a module copies."""


class Counter:
    def one(self) -> int:
        return 1


def put(target, name, value):
    setattr(target, name, value)


class Tools:
    put = put


Tools.put(Counter, "one", lambda self: 2)


#@ ensures result == 1
def one() -> int:  # expect: not-proved; witness: one()
    return Counter().one()
