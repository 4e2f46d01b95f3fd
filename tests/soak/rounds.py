"""Plays the real program headless on the real disk, with notes and tickets.

Usage: rounds.py FOLDER [ROUNDS]. FOLDER must be new. The default is a million rounds,
and the least is 20,000.
"""

import random
import shutil
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

from program import Program, audit, disk_use
from verdict import Verdict

GAMES = ["midnight-gold", "777", "clover"]
ROUNDS_A_VISIT = 100
VISITS_A_SAMPLE = 20
NOTE = 10_000
EVENTS_KEPT = 10_000
# The rest stay open in the books for ever.
TICKETS_BROUGHT_BACK = 0.9
# A window whose OpenGL driver throws every command away, so that it needs no display.
UNSEEN = {
    "SDL_VIDEODRIVER": "offscreen",
    "SDL_RENDER_DRIVER": "opengles2",
    "SDL_AUDIODRIVER": "dummy",
    "GALLIUM_NOOP": "1",
}


class Sample(NamedTuple):
    memory: float
    open_files: int
    disk: float


class Players:
    """They come one after another, and keep their own count of the money."""

    def __init__(self) -> None:
        self.luck = random.Random(1)
        self.pocket: list[Any] = []
        self.tickets_seen = self.notes_in = self.tickets_in = self.tickets_out = 0

    def visit(self) -> list[str]:
        steps = [f"game {self.luck.choice(GAMES)}", f"bill {NOTE}"]
        self.notes_in += NOTE
        if self.pocket:
            ticket = self.pocket.pop()
            steps.append(f"ticket {ticket['number']}")
            self.tickets_in += ticket["amount"]
        steps += self.luck.choices(["press bet-up", "press bet-down"], k=2)
        leave = [
            "press cash-out",
            "settle",
            "switch reset-key on",
            "switch reset-key off",
        ]
        return [*steps, f"play {ROUNDS_A_VISIT}", *leave]

    def take(self, printed: list[Any]) -> None:
        for ticket in printed[self.tickets_seen :]:
            self.tickets_out += ticket["amount"]
            if self.luck.random() < TICKETS_BROUGHT_BACK:
                self.pocket.append(ticket)
        self.tickets_seen = len(printed)


def fill_event_log(program: Program) -> None:
    """Play alone takes a million rounds to fill it, which would look like a leak."""
    while len(audit(program.books)["events"]) < EVENTS_KEPT:
        program.ask(*["fault paper-out on", "fault paper-out off"] * 1000)


def play(folder: Path, rounds: int, verdict: Verdict) -> None:
    program = Program(folder / "whole", "--headless", "--seed", "1")
    program.ask()
    fill_event_log(program)
    written = program.written()
    players, began, played = Players(), time.monotonic(), 0
    tenths: list[list[Sample]] = [[] for _ in range(10)]
    while played < rounds:
        tenth = played * 10 // rounds
        status = program.ask(
            *(s for _ in range(VISITS_A_SAMPLE) for s in players.visit())
        )
        if status["games_played"] == played:
            sys.exit(f"play has stopped: {status | {'tickets': '...'}}")
        players.take(status["tickets"])
        played = status["games_played"]
        sample = Sample(program.memory(), program.open_files(), disk_use(program.books))
        tenths[tenth].append(sample)
        if played * 10 // rounds > tenth:
            print(
                f"{played} rounds, {time.monotonic() - began:.0f} s: {sample}",
                flush=True,
            )
            if tenth == 0:
                shutil.copytree(program.books, folder / "tenth")
    written = program.written() - written
    program.close()

    peaks = [Sample(*map(max, zip(*samples))) for samples in tenths]
    early, late, whole = peaks[0], peaks[-1], Sample(*map(max, zip(*peaks)))
    verdict.flat("memory, MiB", early.memory, late.memory)
    verdict.holds(f"most memory: {whole.memory:.1f} MiB", whole.memory <= 64)
    verdict.flat("open files", early.open_files, whole.open_files, ratio=1)
    verdict.holds(f"most disk: {whole.disk:.1f} MiB", whole.disk <= 256)
    books = audit(program.books)
    verdict.holds("the books balance", books["balanced"] and not books["damage"])
    verdict.equal("notes in", books["meters"]["bill_in"], players.notes_in)
    verdict.equal("tickets in", books["meters"]["voucher_in"], players.tickets_in)
    verdict.equal("tickets out", books["meters"]["voucher_out"], players.tickets_out)
    print(
        f"{played} rounds, {players.tickets_seen} tickets, {books['commits']} commits"
    )
    print(f"written for each round, both copies: {written / played / 1024:.1f} KiB")


def restart(books: Path) -> tuple[float, float]:
    """The CPU time of starting a window on these books, and of its frames."""
    program = Program(books, **UNSEEN)
    program.ask()
    start_up = program.cpu_ms()
    program.ask("game midnight-gold", "wait 1000")
    frame = program.frame_ms()
    program.close()
    return start_up, frame


def compare_restarts(folder: Path, verdict: Verdict) -> None:
    # By turns, so that whatever else the computer is doing falls on both alike.
    tries = [restart(folder / name) for _ in range(5) for name in ("tenth", "whole")]
    early, late = ([min(times) for times in zip(*tries[side::2])] for side in (0, 1))
    verdict.flat("start-up, ms of CPU", early[0], late[0])
    verdict.flat("frame, ms of CPU", early[1], late[1])


def main() -> None:
    folder, verdict = Path(sys.argv[1]), Verdict()
    folder.mkdir(parents=True)
    play(folder, int(sys.argv[2]) if sys.argv[2:] else 1_000_000, verdict)
    compare_restarts(folder, verdict)
    verdict.exit()


if __name__ == "__main__":
    main()
