"""Days of the Gregorian calendar. The contracts are in docstrings."""

from arith.bounds import clamp


def is_leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def days_in_month(year: int, month: int) -> int:
    """Count the days of a month.

    axiomander:
        ensures:
            28 <= result <= 31
            (result == 29) == (month == 2 and is_leap(year))
        raises:
            ValueError: not 1 <= month <= 12
    """
    if month < 1 or month > 12:
        raise ValueError("no such month")
    if month == 2:
        return 29 if is_leap(year) else 28
    if month == 4 or month == 6 or month == 9 or month == 11:
        return 30
    return 31


def billing_day(year: int, month: int, preferred: int) -> int:
    """Charge on the preferred day, or on the last day of a month that is too short.

    axiomander:
        requires:
            1 <= month <= 12
            1 <= preferred <= 31
        ensures:
            1 <= result <= preferred
            implies(preferred <= 28, result == preferred)
    """
    return clamp(preferred, 1, days_in_month(year, month))
