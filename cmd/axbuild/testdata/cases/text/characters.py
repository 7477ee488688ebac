"""Walking over characters, and putting strings in order."""

import string


#@ ensures 0 <= result <= len(word)
def vowels(word: str) -> int:  # expect: proved
    n = 0
    for i, char in enumerate(word):
        #@ invariant 0 <= n <= i
        if char in "aeiou":
            n += 1
    return n


#@ ensures result == text
def copied(text: str) -> str:  # expect: proved
    out = ""
    for i, char in enumerate(text):
        #@ invariant out == text[:i]
        out += char
    return out


#@ ensures result == "" or result.isdigit()
def digits_only(text: str) -> str:  # expect: proved
    out = ""
    for char in text:
        #@ invariant out == "" or out.isdigit()
        if char.isdigit():
            out += char
    return out


#@ ensures result == "" or result.isalpha()
#@ ensures len(result) <= len(text)
def letters_only(text: str) -> str:  # expect: proved
    return "".join(char for char in text if char.isalpha())


#@ ensures result == text.isdigit()
def all_digits(text: str) -> bool:  # expect: proved
    return len(text) > 0 and all(char.isdigit() for char in text)


#@ requires all(char in string.digits for char in pin) and len(pin) == 4
#@ ensures 0 <= result <= 9999
def pin_number(pin: str) -> int:  # expect: proved
    return int(pin)


#@ ensures result == (" " in text)
def has_space(text: str) -> bool:  # expect: proved
    for i in range(len(text)):
        #@ invariant forall k in range(i) :: text[k] != " "
        if text[i] == " ":
            return True
    return False


#@ ensures len(result) == len(text) and result[::-1] == text
#@ ensures forall k in range(len(text)) :: result[k] == text[len(text) - 1 - k]
def backwards(text: str) -> str:  # expect: proved
    return text[::-1]


#@ ensures result == (text == text[::-1])
def is_palindrome(text: str) -> bool:  # expect: proved
    for i in range(len(text)):
        #@ invariant forall k in range(i) :: text[k] == text[len(text) - 1 - k]
        if text[i] != text[len(text) - 1 - i]:
            return False
    return True


#@ ensures len(result) == (len(text) + 1) // 2
def every_other(text: str) -> str:  # expect: proved
    return text[::2]


#@ requires len(char) == 1 and "a" <= char <= "z"
#@ ensures len(result) == 1 and "a" <= result <= "z" and result.islower()
def rotated(char: str, by: int) -> str:  # expect: proved
    return chr((ord(char) - ord("a") + by) % 26 + ord("a"))


#@ requires "a" <= char <= "z"
def letter_number(char: str) -> int:  # expect: refuted; witness: letter_number("aa")
    return ord(char) - ord("a")


#@ requires 0 <= n < 16
#@ ensures result.re_match("[0-9a-f]")
def hex_digit(n: int) -> str:  # expect: proved
    return "0123456789abcdef"[n]


#@ ensures result <= a and result <= b and result <= c
def earliest(a: str, b: str, c: str) -> str:  # expect: proved
    return min(a, b, c)


#@ requires len(a) < len(b)
#@ ensures result
def shorter_comes_first(a: str, b: str) -> bool:  # expect: refuted; witness: shorter_comes_first("b", "aa")
    return a < b


#@ ensures result
def code_point_order() -> bool:  # expect: proved
    return "Z" < "a" < "\u00e9" < "\u0663" < "\u4e2d" < "\ud800" < "\U0001f600" < "\U000e0041"


#@ requires len(char) == 1 and char > "\U0002ffff"
#@ ensures False
def beyond_the_solver(char: str) -> None:  # expect: not-proved; witness: beyond_the_solver("\U00030000")
    pass


#@ requires char == "\u03b1"
#@ ensures result == 945
def alpha(char: str) -> int:  # expect: proved
    return ord(char)


#@ ensures result
def letter_in_later_versions() -> bool:  # expect: not-proved; why: U+0870 is no letter in 3.10
    return "\u0870".isalpha()


#@ ensures not result
def no_letter_in_earlier_versions() -> bool:  # expect: not-proved; why: U+0870 is a letter from 3.11 on
    return "\u0870".isalpha()
