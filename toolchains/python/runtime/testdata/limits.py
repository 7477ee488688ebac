import io
import logging
from collections.abc import Generator, Iterator

from elsewhere import decorate

raise SystemExit("replay must not run the top level")

log = logging.getLogger(__name__)


def endless() -> int:  # replay: inconclusive
    while True:
        try:
            for _ in range(10):
                pass
        except BaseException:
            pass


def bottomless() -> int:  # replay: inconclusive
    try:
        return bottomless()
    except RecursionError:
        return 1 // 0


def huge_list() -> int:  # replay: inconclusive
    return len([0] * 10**30)


def huge_power() -> int:  # replay: inconclusive
    return 7 ** (10**12) + sum(range(10**15))


def squares(n: int) -> int:  # replay: inconclusive
    n = abs(n) + 2
    while True:
        n *= n


class Settings:
    scale = 0


Settings.scale = 5


def skipped_class_statement() -> int:  # replay: inconclusive
    return 1 // Settings.scale


def local_import() -> int:  # replay: inconclusive
    try:
        import missing
    except ImportError:
        return 0
    return 1 // 0


def noisy(n: int) -> int:  # replay: exception | noisy(0)
    print("out", n)
    try:
        raise KeyError(n)
    except KeyError:
        log.exception("err %d", n)
    return 1 // n


@decorate
def decorated() -> int:  # replay: inconclusive
    return 1 // 0


def calls_decorated() -> int:  # replay: inconclusive
    return decorated()


def closed() -> int:  # replay: inconclusive; hunt: exception | closed()
    out = io.StringIO()
    out.close()
    return out.write("late")


def writes_a_file() -> int:  # replay: inconclusive; hunt: inconclusive
    try:
        open("scratch.txt", "w").close()
    except BaseException:
        pass
    return 1 // 0


def untyped(value):  # replay: inconclusive; hunt: exception | untyped(None)
    return value + 1


def inverses(xs: list[int]) -> Iterator[int]:  # hunt: exception | list(inverses([0]))
    for x in xs:
        yield 1 // x


def closure() -> int:  # hunt: exception | closure()
    count = 0

    def note() -> None:
        count += 1

    note()
    return count


def wrong_yield() -> Iterator[int]:  # replay: type | list(wrong_yield())
    yield None


async def needs_a_loop() -> None:  # hunt: inconclusive
    import asyncio

    asyncio.create_task(needs_a_loop())


async def async_loop(queue: list[int]) -> None:  # hunt: inconclusive
    async for _ in queue:
        pass


def expects_values() -> Generator[int, int, None]:  # hunt: ran-fine
    total = 0
    while True:
        total += yield total
