"""A comprehension's variable is not the parameter of the same name."""


def assign(target, name, others):
    setattr(target, name, 1)
    [setattr(target, name, lambda self: 0) for target in others]


class Victim:
    def one(self) -> int:
        return 1


class Decoy:
    pass


assign(Decoy(), "one", [Victim])


#@ ensures result == 1
def one() -> int:  # expect: not-proved; witness: one()
    return Victim().one()
