import sensor

issued: int = 0
seen: list[str] = []
SIZES = [1, 2]


#@ requires issued >= 0
#@ modifies issued, seen
#@ ensures result == issued == old(issued) + 1 and len(seen) == old(len(seen)) + 1
def issue(name: str) -> int:
    global issued
    issued += 1
    seen.append(name)
    return issued


#@ verified
def sizes() -> list[int]:
    return SIZES


#@ ensures result >= 0
def level() -> int:
    return sensor.read()
