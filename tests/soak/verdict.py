"""Prints each finding, and fails the run if any is bad."""

import sys

# What counts as flat: the noise of a shared machine, and the logs filling to their limits.
FLAT = 1.25


class Verdict:
    def __init__(self) -> None:
        self.failures = 0

    def holds(self, what: str, good: bool) -> None:
        print(f"{'ok    ' if good else 'FAILED'} {what}", flush=True)
        self.failures += not good

    def flat(self, what: str, early: float, late: float, ratio: float = FLAT) -> None:
        self.holds(f"{what}: {early:.3g}, then {late:.3g}", late <= early * ratio)

    def equal(self, what: str, books: int, outside: int) -> None:
        self.holds(f"{what}: {books} in the books, {outside} outside", books == outside)

    def exit(self) -> None:
        sys.exit(self.failures > 0)
