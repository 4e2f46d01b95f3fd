"""Works the real program in a window under Xvfb, with random touches and keys.

Usage: window.py FOLDER [MINUTES]. FOLDER must be new, and gets a screenshot for each
tenth of the run. The default is 20 minutes.
"""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from program import Program, audit, disk_use
from verdict import Verdict

SCREEN = (640, 360)
KEYS = ["space"] * 12 + ["Return"] * 4 + ["Escape"] * 2
KEYS += ["Up", "Down", "Left", "Right", "Tab", "BackSpace", *"wasdmcptfnbe012"]
FORCES = ["free-games", "locked-wilds", "vault", "wheel", "jackpot"]
SWITCHES = ["main-door", "logic-door", "cash-door", "tilt", "power-fail", "service-key"]
FAULTS = """acceptor-offline acceptor-jam stacker-full cash-box-removed acceptor-cheated
acceptor-stall printer-offline printer-jam paper-out printer-stall meters-offline rng-stuck"""
# What the test bench may have been made to break.
MEND = [f"fault {fault} off" for fault in FAULTS.split()]
MEND += [f"switch {switch} off" for switch in SWITCHES]
MEND += ["switch reset-key off", "switch reset-key on", "switch reset-key off"]
# From these, chance could end the run or write to somebody's USB stick.
CLOSED_PAGES = ["System", "Export"]


class Sample(NamedTuple):
    memory: float
    heap: float
    open_files: int
    threads: int
    frame_ms: float
    disk: float


def xdotool(*words: object) -> str:
    return subprocess.check_output(["xdotool", *map(str, words)], text=True)


class Monkey:
    def __init__(self, program: Program) -> None:
        self.program, self.luck = program, random.Random(1)
        self.seen: Counter[str] = Counter()
        self.inputs = 0
        program.ask("wait 0")
        self.window = xdotool("search", "--name", "Reelhouse").strip()
        xdotool("windowfocus", self.window)
        place = xdotool("getwindowgeometry", "--shell", self.window)
        size = dict(line.split("=") for line in place.split())
        self.size = int(size["WIDTH"]), int(size["HEIGHT"])

    def gesture(self) -> list[object]:
        self.inputs += 1
        hold = ["sleep", self.luck.choice([0, 0, 0.05, 0.3])]
        if self.luck.random() < 0.5:
            key = self.luck.choice(KEYS)
            return ["keydown", key, *hold, "keyup", key]
        x, y = (self.luck.randrange(side) for side in self.size)
        touch = ["mousedown", 1, *hold, "mouseup", 1]
        return ["mousemove", "--window", self.window, x, y, *touch]

    def bout(self) -> None:
        """Somebody new comes to a working cabinet, and is sometimes a technician."""
        status = self.program.ask(*MEND, "bill 2000")
        if self.luck.random() < 0.15:
            self.program.ask("switch service-key on")
        elif status["game"] == "midnight-gold" and self.luck.random() < 0.3:
            self.program.ask(f"force {self.luck.choice(FORCES)}")
        for _ in range(40):
            xdotool(*self.gesture(), *self.gesture())
            status = self.program.ask("wait 0")
            self.seen[status["state"]] += 1
            if status["page"] in CLOSED_PAGES:
                self.program.ask("switch service-key on", "switch service-key off")

    def sample(self) -> Sample:
        """On the first page of the menus, which can be reached from anywhere."""
        program = self.program
        # This closes any dialog, and then the test bench.
        xdotool("key", "Escape", "Escape", "Escape")
        program.ask("wait 0", *MEND, "switch service-key on", "wait 500")
        return Sample(
            program.memory(),
            program.heap(),
            program.open_files(),
            program.figure("status", "Threads"),
            program.frame_ms(),
            disk_use(program.books),
        )


def show_everything(program: Program) -> None:
    """Loads the textures and fills the caches, which would otherwise look like growth."""
    for game in ["777", "clover", "midnight-gold"]:
        program.ask("bill 2000", f"game {game}", "play 1", "press help", "press help")
        program.ask("press back", "wait 500", "switch service-key on", *MEND)
    program.ask("force vault", "play 1")


def soak(folder: Path, minutes: float, verdict: Verdict) -> None:
    program = Program(folder / "books", SDL_AUDIODRIVER="dummy", SDL_VIDEODRIVER="x11")
    monkey = Monkey(program)
    show_everything(program)
    samples, began = [], time.monotonic()
    rounds = program.ask()["games_played"]
    for tenth in range(1, 11):
        while time.monotonic() < began + 6 * minutes * tenth:
            monkey.bout()
        program.ask(f"screenshot {folder}/{tenth}.png")
        samples.append(monkey.sample())
        print(f"{time.monotonic() - began:.0f} s: {samples[-1]}", flush=True)
    rounds = program.ask()["games_played"] - rounds
    program.close()

    # The least of three at each end, since a sample may catch music changing or a busy core.
    early, late = (
        Sample(*map(min, zip(*some))) for some in (samples[:3], samples[-3:])
    )
    verdict.flat("memory with textures, MiB", early.memory, late.memory)
    verdict.flat("main thread's heap, MiB", early.heap, late.heap)
    verdict.flat("open files", early.open_files, late.open_files, ratio=1)
    verdict.flat("threads", early.threads, late.threads)
    verdict.flat("frame, ms of CPU", early.frame_ms, late.frame_ms)
    disk = max(sample.disk for sample in samples)
    verdict.holds(f"most disk: {disk:.1f} MiB", disk <= 256)
    books = audit(program.books)
    verdict.holds("the books balance", books["balanced"] and not books["damage"])
    verdict.holds(
        f"{monkey.inputs} touches and keys played {rounds} rounds", rounds > 0
    )
    print("states met:", dict(monkey.seen.most_common()))


def main() -> None:
    folder, verdict = Path(sys.argv[1]), Verdict()
    folder.mkdir(parents=True)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*SCREEN)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
            soak(folder, float(sys.argv[2]) if sys.argv[2:] else 20, verdict)
        finally:
            server.terminate()
    verdict.exit()


if __name__ == "__main__":
    main()
