"""Translations, of which only the type is known. The catalogue is taken to be readable."""

#@ modifies none
def gettext(message: str) -> str: ...

#@ modifies none
def ngettext(msgid1: str, msgid2: str, n: int) -> str: ...
