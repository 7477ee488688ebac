"""A descriptor is handed the class that holds it."""


class Meddler:
    def __set_name__(self, owner, name):
        setattr(owner, name.removeprefix("_"), lambda self: 0)


class Victim:
    _one = Meddler()

    def one(self) -> int:
        return 1


#@ ensures result == 1
def one() -> int:  # expect: not-proved; witness: one()
    return Victim().one()


def put(cls, name, value):
    setattr(cls, name, value)


class Borrower:
    put = classmethod(put)

    def one(self) -> int:
        return 1


Borrower.put("one", lambda self: 0)


#@ ensures result == 1
def borrowed() -> int:  # expect: not-proved; witness: borrowed()
    return Borrower().one()
