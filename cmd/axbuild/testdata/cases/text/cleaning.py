"""Stripping, replacing, padding and changing case."""


#@ ensures len(result) <= len(text) and result in text
#@ ensures not result.startswith(" ") and not result.endswith(" ")
#@ ensures result.strip() == result
def trimmed(text: str) -> str:  # expect: proved
    return text.strip()


#@ requires text
def first_visible(text: str) -> str:  # expect: refuted; witness: first_visible(" ")
    return text.lstrip()[0]


#@ ensures not result.endswith("/") and path.startswith(result)
def no_trailing_slash(path: str) -> str:  # expect: proved
    return path.rstrip("/")


#@ ensures " " not in result and len(result) == len(title)
def underscored(title: str) -> str:  # expect: proved
    return title.replace(" ", "_")


#@ ensures "<" not in result and ">" not in result and len(result) >= len(text)
def escaped(text: str) -> str:  # expect: proved
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


#@ ensures "  " not in result
def single_spaced(text: str) -> str:  # expect: refuted; witness: single_spaced("   ")
    return text.replace("  ", " ")


#@ requires number.re_match("[0-9 ]+")
#@ ensures result.re_match("[0-9]*")
def card_digits(number: str) -> str:  # expect: proved
    return number.replace(" ", "")


#@ ensures " " not in result and result == result.lower()
def slug(title: str) -> str:  # expect: proved
    return title.strip().replace(" ", "-").lower()


#@ requires code.re_match("[a-z]{3}")
#@ ensures result.re_match("[A-Z]{3}")
def currency(code: str) -> str:  # expect: proved
    return code.upper()


#@ requires answer in ("YES", "Yes")
#@ ensures result
def agrees(answer: str) -> bool:  # expect: proved
    return answer.lower() == "yes"


#@ ensures result == word.lower()
def round_trip(word: str) -> str:  # expect: refuted; witness: round_trip("\u00df")
    return word.upper().lower()


#@ ensures len(result) == max(width, len(text)) and result.startswith(text)
def column(text: str, width: int) -> str:  # expect: proved
    return text.ljust(width)


#@ ensures len(result) == max(width, len(text)) and text in result
def banner(text: str, width: int) -> str:  # expect: proved
    return text.center(width, "*")


#@ requires number.isdigit() and len(number) <= 6
#@ ensures len(result) == 6 and result.isdigit()
def account(number: str) -> str:  # expect: proved
    return number.zfill(6)


#@ requires len(card) >= 4
#@ ensures len(result) == len(card) and result.endswith(card[-4:])
def masked(card: str) -> str:  # expect: proved
    return "*" * (len(card) - 4) + card[-4:]


#@ ensures len(result) == width
def rule(width: int) -> str:  # expect: refuted; witness: rule(-1)
    return "-" * width


#@ ensures result == "Ada Lovelace"
def constant_name() -> str:  # expect: proved
    return " ".join("  ada-lovelace ".strip().split("-")).title()
