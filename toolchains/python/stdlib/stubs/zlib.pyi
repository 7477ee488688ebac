"""Checksums."""

#@ modifies none
#@ ensures 0 <= result <= 4294967295
def crc32(data: bytes, value: int = 0, /) -> int: ...

#@ modifies none
#@ ensures 0 <= result <= 4294967295
def adler32(data: bytes, value: int = 1, /) -> int: ...
