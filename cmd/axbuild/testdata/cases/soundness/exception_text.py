"""Formatting an exception runs the method of whichever subclass it has."""


class Failure(LookupError):
    pass


class Unprintable(Failure):
    def __str__(self) -> str:
        return str(1 // 0)


#@ verified
def own_base(error: Failure) -> str:  # expect: not-proved; witness: own_base(Unprintable())
    return str(error)


#@ verified
def builtin_base(error: BaseException) -> str:  # expect: not-proved; witness: builtin_base(Unprintable())
    return f"{error}"


#@ raises LookupError
#@ ensures result == 1
def fail() -> int:
    raise Unprintable()


#@ verified
def caught() -> None:  # expect: not-proved; witness: caught()
    try:
        fail()
    except:
        try:
            raise
        except Exception as error:
            print(error)


#@ verified
def unrelated(error: ValueError) -> str:  # expect: proved; try: unrelated(ValueError())
    return str(error)


#@ verified
def made_here() -> str:  # expect: proved; try: made_here()
    return str(Failure("gone"))
