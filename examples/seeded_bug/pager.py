"""A bug left in on purpose, to show a failure: `axbuild //examples/seeded_bug:verify`."""


#@ requires items >= 0
#@ ensures (result - 1) * 25 < items <= result * 25
def pages_needed(items: int) -> int:
    return items // 25 + 1


#@ requires items >= 0
#@ ensures result * 2 * 25 >= items
def sheets_needed(items: int) -> int:
    return (pages_needed(items) + 1) // 2
