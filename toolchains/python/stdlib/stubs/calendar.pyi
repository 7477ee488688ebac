"""The proleptic Gregorian calendar."""

#@ modifies none
#@ ensures result == (year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))
def isleap(year: int) -> bool: ...

#@ modifies none
#@ ensures result == ((y2 - 1) // 4 - (y1 - 1) // 4 - ((y2 - 1) // 100 - (y1 - 1) // 100)
#@     + (y2 - 1) // 400 - (y1 - 1) // 400)
def leapdays(y1: int, y2: int) -> int: ...

#@ raises ValueError: not 1 <= month <= 12
#@ modifies none
#@ ensures 1 <= month <= 12 and 0 <= result[0] <= 6
#@ ensures month == 2 ==> result[1] == (29 if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 28)
#@ ensures month != 2 ==> result[1] == (30 if month == 4 or month == 6 or month == 9 or month == 11 else 31)
def monthrange(year: int, month: int) -> tuple[int, int]: ...

#@ raises ValueError: not (1 <= month <= 12 and 1 <= day <= 28)
#@ raises OverflowError: abs(month) > 2147483647 or abs(day) > 2147483647
#@ modifies none
#@ ensures 1 <= month <= 12 and 1 <= day <= 31 and 0 <= result <= 6
def weekday(year: int, month: int, day: int) -> int: ...
