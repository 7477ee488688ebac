"""Numbers to text and back, and formatting."""


#@ ensures result == n
def round_trip(n: int) -> int:  # expect: proved
    return int(str(n + 0))


#@ ensures result == n
def round_trip_of_a_bool(n: int) -> int:  # expect: refuted; witness: round_trip_of_a_bool(True)
    return int(str(n))


#@ requires text.isdecimal()
#@ ensures result >= 0
def count(text: str) -> int:  # expect: proved
    return int(text)


#@ requires text.isdigit()
def superscript(text: str) -> int:  # expect: refuted; witness: superscript("\u00b2")
    return int(text)


#@ requires text.re_match("-?[0-9]+")
def signed(text: str) -> int:  # expect: proved
    return int(text)


#@ raises ValueError
#@ ensures result ==> text.re_match("-?[0-9]+")
def parses(text: str) -> bool:  # expect: refuted; witness: parses(" 1")
    return int(text) >= 0


#@ requires text.re_match("0[1-9]|1[0-2]")
#@ ensures 1 <= result <= 12
def month(text: str) -> int:  # expect: proved
    return int(text)


#@ requires clock.re_match("[0-2][0-9]:[0-5][0-9]")
#@ ensures 0 <= result <= 59
def minutes(clock: str) -> int:  # expect: proved
    return int(clock[3:])


#@ requires clock.re_match("[0-9]+:[0-9]+")
#@ ensures result >= 0
def seconds(clock: str) -> int:  # expect: proved
    first, second = clock.split(":")
    return 60 * int(first) + int(second)


#@ requires colour.re_match("#[0-9a-f]{6}")
#@ ensures 0 <= result <= 255
def red(colour: str) -> int:  # expect: proved
    return int(colour[1:3], 16)


#@ requires 0 <= hour < 24 and 0 <= minute < 60
#@ ensures len(result) == 5 and result[2] == ":"
def clock_face(hour: int, minute: int) -> str:  # expect: proved
    return f"{hour:02d}:{minute:02d}"


#@ requires 0 <= n < 10000
#@ ensures result.re_match("INV-[0-9]{4}")
def invoice(n: int) -> str:  # expect: proved
    return "INV-%04d" % n


#@ requires n >= 0
#@ ensures len(result) == 4
def overflowing(n: int) -> str:  # expect: refuted; witness: overflowing(10000)
    return "{:04d}".format(n)


#@ requires 0 <= level <= 255
#@ ensures result.re_match("[0-9a-f]{2}")
def channel(level: int) -> str:  # expect: proved
    return format(level, "02x")


#@ requires a != b
#@ ensures result[0] != result[1]
def distinct_keys(a: int, b: int) -> tuple[str, str]:  # expect: proved
    return f"user:{a + 0}", f"user:{b + 0}"


#@ ensures n == 15 ==> result == "15"
#@ ensures len(result) >= 1
def spelt(n: int) -> str:  # expect: proved
    return str(n)


#@ ensures (result == "Fizz") == (n % 3 == 0)
def fizz(n: int) -> str:  # expect: proved
    return "Fizz" if n % 3 == 0 else str(n)


#@ requires 2 <= width <= 80
#@ ensures len(result) >= width and result.endswith(name)
def aligned(name: str, width: int) -> str:  # expect: proved
    return f"{name:>{width}}"


#@ ensures result == "Dear " + name + ", {you} owe " + str(n)
def letter(name: str, n: int) -> str:  # expect: proved
    return "Dear {0}, {{you}} owe {sum}".format(name, sum=n)


def wrong_code(name: str) -> str:  # expect: refuted; witness: wrong_code("")
    return f"{name:d}"


def missing_number(n: int | None) -> str:  # expect: refuted; witness: missing_number(None)
    return f"{n:>5}"


def too_few(name: str) -> str:  # expect: refuted; witness: too_few("")
    return "%s and %s" % name


def huge_price(cents: int) -> str:  # expect: not-proved; witness: huge_price(10**400)
    return f"{cents:.2f}"


#@ ensures result.endswith("%") and len(result) >= 2
def percentage(share: float) -> str:  # expect: proved
    return f"{share * 100:.1f}%"
