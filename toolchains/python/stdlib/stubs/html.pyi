"""Escaping for HTML."""

#@ modifies none
#@ ensures len(result) >= len(s) and "<" not in result and ">" not in result
def escape(s: str, quote: bool = True) -> str: ...
