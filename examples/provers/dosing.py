"""Functions whose every obligation Coq's kernel checks, inferred invariants included."""


def limit(dose: int, lowest: int, highest: int) -> int:
    """Keep a dose inside its safe range.

    axiomander:
        requires:
            lowest <= highest
        ensures:
            lowest <= result <= highest
    """
    return max(lowest, min(dose, highest))


def all_safe(doses: list[int], highest: int) -> bool:
    """Say whether no dose is too high.

    axiomander:
        ensures:
            result ==> all(dose <= highest for dose in doses)
    """
    for dose in doses:
        if dose > highest:
            return False
    return True
