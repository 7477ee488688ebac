"""What a stub returns may be a live view of its argument."""

from views import keys_of


#@ ensures result
def stays() -> bool:  # expect: not-proved; why: `keys_of` may return `table.keys()`
    table = {"a": 1}
    keys = keys_of(table)
    before = len(keys)
    table["b"] = 1
    return len(keys) == before
