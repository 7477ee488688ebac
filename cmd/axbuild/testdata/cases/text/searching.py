"""Finding, counting and cutting."""


#@ ensures -1 <= result < len(path)
#@ ensures result >= 0 ==> path[result] == "/" and "/" not in path[result + 1 :]
def last_slash(path: str) -> int:  # expect: proved
    return path.rfind("/")


#@ ensures "." not in result and name.endswith(result)
def extension(name: str) -> str:  # expect: proved
    return name.rpartition(".")[2]


#@ ensures "/" not in result
def base_name(path: str) -> str:  # expect: proved
    return path.split("/")[-1]


#@ raises ValueError: "@" not in address
#@ ensures address[result] == "@"
def at_sign(address: str) -> int:  # expect: proved
    return address.index("@")


def domain(address: str) -> str:  # expect: refuted; witness: domain("")
    return address[address.index("@") :]


#@ ensures result == -1 or result >= start
#@ requires start >= 0
def next_comma(line: str, start: int) -> int:  # expect: proved
    return line.find(",", start)


#@ ensures result >= 0
def find_nothing(line: str, start: int) -> int:  # expect: refuted; witness: find_nothing("", 1)
    return line.find("", start)


#@ ensures 0 <= result <= len(text)
#@ ensures (result == 0) == ("\n" not in text)
def line_breaks(text: str) -> int:  # expect: proved
    return text.count("\n")


#@ ensures result == text.count(" ")
def spaces(text: str) -> int:  # expect: proved
    n = 0
    for i, char in enumerate(text):
        #@ invariant n == text[:i].count(" ")
        if char == " ":
            n += 1
    return n


#@ ensures result.count(",") == left.count(",") + right.count(",") + 1
def comma_joined(left: str, right: str) -> str:  # expect: proved
    return left + "," + right


#@ ensures "".join(result) == entry
def three_parts(entry: str) -> tuple[str, str, str]:  # expect: proved
    return entry.partition("=")


#@ requires entry.count("=") == 1
#@ ensures result[0] + "=" + result[1] == entry
def two_fields(entry: str) -> tuple[str, str]:  # expect: proved
    key, value = entry.split("=")
    return key, value


#@ requires "=" in entry
def too_many_fields(entry: str) -> str:  # expect: refuted; witness: too_many_fields("==")
    key, _ = entry.split("=")
    return key


#@ requires "=" in entry
#@ ensures "=" not in result[0] and result[0] + "=" + result[1] == entry
def first_cut(entry: str) -> tuple[str, str]:  # expect: proved
    key, value = entry.split("=", 1)
    return key, value


#@ requires ":" not in host
#@ ensures result == host
def host_again(host: str, port: str) -> str:  # expect: proved
    return (host + ":" + port).split(":")[0]


#@ ensures result == line
def rejoined(line: str) -> str:  # expect: proved
    return ",".join(line.split(","))


#@ ensures all("," not in cell for cell in result)
def cells(line: str) -> list[str]:  # expect: proved
    return line.split(",")


def first_word(line: str) -> str:  # expect: refuted; witness: first_word(" ")
    assert line
    return line.split()[0]


#@ requires line.strip()
#@ ensures len(result) > 0 and " " not in result
def command(line: str) -> str:  # expect: proved
    return line.split()[0]


#@ requires text
#@ ensures "\n" not in result
def first_line(text: str) -> str:  # expect: proved
    return text.splitlines()[0]


#@ ensures result == url or "http://" + result == url
def without_scheme(url: str) -> str:  # expect: proved
    return url.removeprefix("http://")


#@ ensures not result.endswith("/")
def one_slash_off(path: str) -> str:  # expect: refuted; witness: one_slash_off("//")
    return path.removesuffix("/")


#@ ensures result ==> len(name) >= 3
def is_source(name: str) -> bool:  # expect: proved
    return name.endswith((".py", ".pyi"))
