"""Regular expressions with classes, flags, anchors and groups."""

import re

DATE = re.compile(r"(?P<year>\d{4})-(\d\d)-(\d\d)")
SIZE = re.compile(r"^([0-9]+) ?(k|m)?b$", re.IGNORECASE)


#@ requires name.re_match(r"[a-z]\w*")
#@ ensures result.re_match(r"\S+")
def token(name: str) -> str:  # expect: proved
    return name


#@ requires pin.re_match(r"\d{4}")
#@ ensures result.isdigit() and result.isalnum() and "-" not in result
def pin_code(pin: str) -> str:  # expect: proved
    return pin


#@ ensures result == text.isdecimal()
def is_number(text: str) -> bool:  # expect: proved
    return re.fullmatch(r"\d+", text) is not None


#@ ensures result ==> text.isascii()
def ascii_word(text: str) -> bool:  # expect: proved
    return bool(re.fullmatch(r"\w+", text, flags=re.ASCII))


#@ ensures result ==> text.isascii()
def any_case(text: str) -> bool:  # expect: refuted; witness: any_case("\u212a")
    return bool(re.fullmatch("[a-z]+", text, re.I))


#@ ensures result ==> "\n" not in text
def strictly_anchored(text: str) -> bool:  # expect: proved
    return bool(re.search(r"\A[a-z]+\Z", text))


#@ ensures result
def dot_takes_all(text: str) -> bool:  # expect: refuted; witness: dot_takes_all("\n")
    return bool(re.fullmatch(".*", text))


#@ ensures result
def dot_takes_all_when_told(text: str) -> bool:  # expect: proved
    return bool(re.fullmatch("(?s).*", text))


#@ requires address.re_match(r"[^@\s]+@[^@\s]+\.[a-z]{2,}")
#@ ensures len(result) >= 1 and "@" not in result
def mailbox(address: str) -> str:  # expect: proved
    return address[: address.index("@")]


#@ ensures result is None or 0 <= result <= 9999
def year(text: str) -> int | None:  # expect: proved
    found = DATE.fullmatch(text)
    return int(found["year"]) if found else None


def unchecked(text: str) -> str:  # expect: refuted; witness: unchecked("")
    return DATE.search(text).group(2)


#@ ensures result >= 0
def amount(text: str) -> int:  # expect: proved
    if (found := SIZE.match(text)) is None:
        return 0
    number, _ = found.groups()
    return int(number)


def unit(text: str) -> str:  # expect: refuted; witness: unit("1b")
    found = SIZE.match(text)
    return found.group(2) if found else ""


#@ ensures result.re_match("[a-z0-9-]*")
def slug(title: str) -> str:  # expect: proved
    return re.sub("[^a-z0-9]+", "-", title.lower()).strip("-")


#@ requires word.re_match("[\u0430-\u044f]+")
#@ ensures result.isalpha()
def russian(word: str) -> str:  # expect: proved
    return word


#@ requires text.re_match("[^\x00-\U0002ffff]")
#@ ensures False
def beyond_the_solver(text: str) -> None:  # expect: not-proved; witness: beyond_the_solver("\U00030000")
    pass


#@ ensures result
def back_reference(text: str) -> bool:  # expect: not-proved; witness: back_reference("")
    return bool(re.fullmatch(r"(a)\1", text))


#@ ensures result >= 0
def last_number(lines: list[str]) -> int:  # expect: not-refuted
    found = None
    for line in lines:
        found = re.match("([0-9]+)", line) or found
    return len(found.group(1)) if found else 0


#@ requires code.re_match("[A-C]{2}[0-9]{2,3}")
#@ ensures code.re_match("[A-Z]+[0-9][0-9]+") and result in ("A", "B", "C")
def region(code: str) -> str:  # expect: proved
    return code[1]
