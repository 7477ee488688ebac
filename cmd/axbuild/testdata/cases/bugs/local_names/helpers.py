OFFSET = 7


def inverse(n: int) -> int:
    return 100 // n
