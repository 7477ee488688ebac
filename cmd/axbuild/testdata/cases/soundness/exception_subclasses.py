"""An exception that is not made on the spot may be of any subclass."""


class AppError(Exception):
    CODE = 1

    @property
    def fatal(self) -> bool:
        return False

    def __str__(self) -> str:
        return "app"


class DiskError(AppError):
    CODE = 2

    @property
    def fatal(self) -> bool:
        return True

    def __str__(self) -> str:
        return "disk"


class BadKey(KeyError, ValueError):
    pass


#@ ensures result == 1
def code_of(error: AppError) -> int:  # expect: not-proved; witness: code_of(DiskError())
    return error.CODE


#@ ensures not result
def is_fatal(error: AppError) -> bool:  # expect: not-proved; witness: is_fatal(DiskError())
    return error.fatal


#@ ensures result == "app"
def text_of(error: AppError) -> str:  # expect: not-proved; witness: text_of(DiskError())
    return str(error)


#@ ensures result == 2
def code_when_new() -> int:  # expect: proved
    return DiskError().CODE


#@ ensures result >= 0
#@ raises ValueError
def checked(n: int) -> int:  # expect: proved
    if n < 0:
        raise BadKey(n)
    return n


#@ ensures result >= 0
def first_handler_wins(n: int) -> int:  # expect: not-proved; witness: first_handler_wins(-1)
    try:
        return checked(n)
    except KeyError:
        return -1
    except ValueError:
        return 0


#@ ensures result
def not_a_key_error(error: ValueError) -> bool:  # expect: not-proved; witness: not_a_key_error(BadKey())
    return not isinstance(error, KeyError)


class NoErrors(Exception):
    def __len__(self) -> int:
        return 0


#@ ensures result
def is_true(error: Exception) -> bool:  # expect: not-proved; witness: is_true(NoErrors())
    return bool(error)
