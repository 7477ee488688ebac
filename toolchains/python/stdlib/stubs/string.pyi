"""The constants of `string`."""

from typing import Final

ascii_lowercase: Final[str] = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase: Final[str] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ascii_letters: Final[str] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
digits: Final[str] = "0123456789"
hexdigits: Final[str] = "0123456789abcdefABCDEF"
octdigits: Final[str] = "01234567"
punctuation: Final[str] = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
whitespace: Final[str] = " \t\n\r\u000b\f"
