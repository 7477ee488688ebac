def shift(x: int, by: int = 1) -> int:
    return x + by


def kept(x: int, by: int = 1) -> int:
    return x + by


def retune(functions):
    for function in functions:
        function.__defaults__ = (-1,)


retune([shift])


#@ ensures result > x
def after(x: int) -> int:  # expect: not-proved; why: the default is -1 by then, so after(0) is -1
    return shift(x)


#@ ensures result > x
def after_kept(x: int) -> int:  # expect: proved
    return kept(x)
