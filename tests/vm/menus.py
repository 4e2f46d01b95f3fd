"""The technician's menus, worked by keys. Presses are queued, so only late rows are waited for."""

from collections.abc import Callable

import pictures
from cabinet import Cabinet
from emulator import until

# The cursor starts on the first row. Above that is the way back, and then it wraps round.
UP, DOWN, CHOOSE = "left", "right", "ret"
ROWS_ON_A_PAGE = 9
# Every question has one frame, so the last of these steps shows how any of them looks.
AT_A_QUESTION = "switch service-key on\nwait 500" + "".join(
    f"\npress {button}\nwait 500" for button in ["right", "right", "select", "select"]
)


def row(index: int) -> tuple[int, int]:
    """Where a row's label starts, on the 1920x1080 screen."""
    return 200, 272 + 68 * index


def open_by(cabinet: Cabinet, knock: Callable[[], None]) -> None:
    def visits() -> int:
        return str(cabinet.audit()["events"]).count("Diagnostics opened")

    before = visits()
    knock()
    until("the menus", lambda: visits() > before)


def await_rows(cabinet: Cabinet, name: str, count: int) -> None:
    """Ports and sticks are listed in the background, and their rows come late."""

    def lettered() -> list[int]:
        screen = cabinet.screenshot(name)
        rows = range(ROWS_ON_A_PAGE)
        return [index for index in rows if pictures.has_text(screen, row(index))]

    until(f"{count} rows in {name}.png", lambda: lettered() == list(range(count)))


def confirm(cabinet: Cabinet, name: str) -> None:
    cabinet.await_picture(name, cabinet.expected(AT_A_QUESTION))
    cabinet.vm.press(DOWN, CHOOSE)
