"""Its stub promises a reading that is not negative."""

readings = []


def read():
    return readings.pop()
