from collections.abc import Collection

#@ modifies none
def keys_of(table: dict[str, int]) -> Collection[str]: ...
