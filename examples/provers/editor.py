"""A claim about text that Z3 cannot decide within its budget, and cvc5 can."""


def overtype(text: str, start: int, end: int, typed: str) -> str:
    """Type over a selection. Putting the selection back gives the same text again.

    axiomander:
        requires:
            0 <= start <= end <= len(text)
        ensures:
            result[:start] + text[start:end] + result[start + len(typed):] == text
    """
    return text[:start] + typed + text[end:]
