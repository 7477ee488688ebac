"""A helper that is passed on may be given any class that is."""


def assign(target, name, value):
    setattr(target, name, value)


class Victim:
    def one(self) -> int:
        return 1


list(map(assign, [Victim], ["one"], [lambda self: 0]))


#@ ensures result == 1
def one() -> int:  # expect: not-proved; witness: one()
    return Victim().one()
