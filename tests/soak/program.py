"""The real program, worked by script lines and watched through /proc."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

BINARY = Path(os.environ.get("REELHOUSE", "target/release/reelhouse")).resolve()
MIB = 1 << 20


class Program:
    def __init__(self, books: Path, *options: str, **environment: str) -> None:
        self.books = books
        self.process = subprocess.Popen(
            [BINARY, "--script", "-", "--data", books, *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | environment,
        )
        self.proc = Path(f"/proc/{self.process.pid}")
        self.printed = 0

    def ask(self, *steps: str) -> Any:
        """Runs the steps, and gives the status that follows."""
        assert self.process.stdin and self.process.stdout
        print(*steps, "status", sep="\n", file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        self.printed += len(line)
        return json.loads(line or sys.exit(f"reelhouse ended: {self.process.wait()}"))

    def close(self) -> None:
        self.process.communicate()
        if self.process.returncode:
            sys.exit(f"reelhouse ended: {self.process.returncode}")

    def figure(self, file: str, name: str) -> int:
        text = (self.proc / file).read_text()
        return int(text.split(f"{name}:")[1].split()[0])

    def memory(self) -> float:
        """MiB resident, apart from mapped files, which the kernel reads in and drops."""
        return self.figure("status", "RssAnon") / 1024

    def heap(self) -> float:
        """MiB resident of the main thread's small allocations, where a leak would show first."""
        mapping = (self.proc / "smaps").read_text().split("[heap]")[1]
        return int(mapping.split("Rss:")[1].split()[0]) / 1024

    def written(self) -> int:
        """Bytes given to files. `write_bytes` would count a whole folio for each block."""
        return self.figure("io", "wchar") - self.printed

    def open_files(self) -> int:
        return len(os.listdir(self.proc / "fd"))

    def cpu_ms(self) -> float:
        """Of the main thread."""
        return int((self.proc / "schedstat").read_text().split()[0]) / 1e6

    def frame_ms(self) -> float:
        """The main thread's CPU time for a frame, in the median of some short runs."""
        runs = []
        for _ in range(9):
            start = self.cpu_ms()
            # Every step takes one frame, and `status` is a step.
            self.ask(*["wait 0"] * 19)
            runs.append((self.cpu_ms() - start) / 20)
        return sorted(runs)[4]


def disk_use(books: Path) -> float:
    return sum(file.stat().st_size for file in books.rglob("journal*")) / MIB


def audit(books: Path) -> Any:
    command = [str(BINARY), "audit", "--json", "--data", str(books)]
    return json.loads(subprocess.check_output(command))
