"""Counterexamples of hundreds of characters, which a solver is too slow to spell out."""


def signed(post: str) -> str:  # expect: refuted; witness: signed("a" * 280)
    #@ ensures len(result) <= 280
    return post + "x"


def joined(first: str, last: str) -> str:  # expect: refuted; witness: joined("a" * 1000, "a" * 1000)
    #@ requires len(first) <= 1000 and len(last) <= 1000
    #@ ensures len(result) <= 2000
    return first + " " + last


def overlong(post: str) -> str:  # expect: refuted; witness: overlong("a" * 300)
    #@ ensures len(result) <= 280
    return post if len(post) <= 280 else post[:280] + "..."


def shortened(post: str) -> str:  # expect: proved
    #@ ensures len(result) <= 280
    return post if len(post) <= 280 else post[:277] + "..."


def tagged(post: str) -> str:  # expect: refuted; witness: tagged("a" * 280)
    #@ requires len(post) <= 280 and "#" not in post
    #@ ensures len(result) <= 280
    return "#" + post


def trimmed(post: str) -> str:  # expect: refuted; witness: trimmed("a" * 300)
    #@ ensures len(result) <= 255
    return post.strip()


def prefix(post: str) -> str:  # expect: proved
    #@ ensures len(result) <= 255 and post.startswith(result)
    return post[:255]


def packet(body: bytes) -> bytes:  # expect: refuted; witness: packet(bytes(512))
    #@ requires len(body) <= 512
    #@ ensures len(result) <= 512
    return b"\x01" + body


def elided(post: str) -> str:  # expect: proved
    #@ ensures result == post or result.endswith("...")
    return post if len(post) <= 200 else post[:197] + "..."


def cleaned(post: str) -> str:  # expect: proved
    #@ requires len(post) <= 255
    #@ ensures len(result) <= 255
    return post.strip().removeprefix("#")


def shouted(post: str) -> str:  # expect: not-proved; witness: shouted("ß" * 255)
    #@ requires len(post) <= 255
    #@ ensures len(result) <= 255
    return post.upper()


def handle(name: str) -> str:  # expect: proved; try: handle("abc")
    #@ requires name.re_match("[a-z]{1,120}")
    #@ ensures len(result) <= 121
    return "@" + name


def lines(posts: list[str]) -> list[str]:  # expect: refuted; witness: lines(["a" * 120])
    #@ requires all(len(post) <= 120 for post in posts)
    #@ ensures all(len(line) <= 120 for line in result)
    return [post + "\n" for post in posts]
