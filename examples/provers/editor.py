"""Claims about text that Z3 cannot decide within its budget, and cvc5 can."""


def insert(text: str, cursor: int, typed: str) -> str:
    """Type at the cursor. Cutting the same stretch out again gives the text back.

    axiomander:
        requires:
            0 <= cursor <= len(text)
        ensures:
            result[:cursor] + result[cursor + len(typed):] == text
    """
    return text[:cursor] + typed + text[cursor:]
