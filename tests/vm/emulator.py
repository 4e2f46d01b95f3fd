"""An arm64 virtual machine with no network: a root shell on its serial port, and QEMU's monitor."""

import json
import os
import re
import select
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

TOOLS = Path(__file__).resolve().parents[2] / "target/tools"
# Emulation is slow, and slower on a busy host. A test that passes never waits this long.
PATIENCE = 600
# The range of the touch screen's axes.
AXIS = 32767

Found = TypeVar("Found")


def until(what: str, look: Callable[[], Found]) -> Found:
    """Looks until it finds something true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(1)
    return found


def qemu() -> list[str]:
    """The unpacked QEMU, under its own loader and libraries."""
    libraries = TOOLS / f"qemu/usr/lib/{os.uname().machine}-linux-gnu"
    os.environ["QEMU_MODULE_DIR"] = str(libraries / "qemu")
    loader = next(libraries.glob("ld-linux*"))
    return [
        str(loader),
        "--library-path",
        str(libraries),
        str(TOOLS / "qemu/usr/bin/qemu-system-aarch64"),
    ]


class Machine:
    """Runs in the current folder, from its root.img."""

    def __init__(self, devices: Sequence[str], boot_options: str = "") -> None:
        options = (
            "-M virt -cpu cortex-a72 -accel tcg -smp 2 -m 1536 -nodefaults -nic none -display none "
            "-serial stdio -qmp unix:monitor,server,nowait -no-reboot -device virtio-rng-pci "
            "-drive file=root.img,format=raw,if=none,id=root -device virtio-blk-pci,drive=root"
        )
        shell = "console=ttyAMA0 quiet systemd.debug_shell=ttyAMA0 systemd.mask=serial-getty@ttyAMA0.service"
        kernel = ["-kernel", f"{TOOLS}/vm/vmlinuz", "-initrd", f"{TOOLS}/vm/initrd"]
        self.process = subprocess.Popen(
            [
                *qemu(),
                *options.split(),
                *kernel,
                "-append",
                f"{shell} {boot_options}",
                *devices,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.unread = ""

    def log_in(self) -> None:
        self.expect("# ")
        self.run(
            "stty -echo cols 400; bind 'set enable-bracketed-paste off'; dmesg -n 1; set -o pipefail; "
            "export PS1= PS2= SYSTEMD_PAGER= SYSTEMD_COLORS=0 TERM=dumb PATH=/usr/sbin:/usr/bin"
        )

    def listen(self, seconds: float) -> bool:
        """Adds what the serial port says to `unread`. False once the machine is off."""
        assert self.process.stdout
        if not select.select([self.process.stdout], [], [], seconds)[0]:
            return True
        heard = os.read(self.process.stdout.fileno(), 1 << 16).decode(errors="replace")
        with open("serial.log", "a") as log:
            log.write(heard)
        self.unread += heard.replace("\r", "")
        return bool(heard)

    def expect(self, pattern: str) -> re.Match[str]:
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, self.unread)):
            if time.monotonic() > deadline or not self.listen(1):
                raise TimeoutError(f"never saw {pattern!r} in:\n{self.unread[-2000:]}")
        self.unread = self.unread[found.end() :]
        return found

    def start(self, command: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{command}\n".encode())

    def attempt(self, command: str) -> tuple[int, str]:
        """A command's exit status and output."""
        self.start(f'{command}; echo "<exit $?>"')
        end = self.expect(r"<exit (\d+)>\n")
        return int(end[1]), end.string[: end.start()].strip()

    def run(self, command: str) -> str:
        status, output = self.attempt(command)
        assert status == 0, f"`{command}` exited with {status}:\n{output}"
        return output

    def holds(self, command: str) -> bool:
        return self.attempt(command)[0] == 0

    def monitor(self, command: str, arguments: dict[str, Any]) -> None:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect("monitor")
            stream = connection.makefile("rw")
            stream.readline()
            for request in (
                {"execute": "qmp_capabilities"},
                {"execute": command, "arguments": arguments},
            ):
                print(json.dumps(request), file=stream, flush=True)
                replies = (json.loads(line) for line in stream)
                reply = next(reply for reply in replies if "event" not in reply)
                assert "error" not in reply, reply

    def press(self, *chords: str) -> None:
        """Keys by QEMU's names, such as `ret` or `ctrl-alt-f2`.

        Down and up go together, or a slow frame between them would make a long press.
        """
        for chord in chords:
            keys = [{"type": "qcode", "data": key} for key in chord.split("-")]
            events = [
                {"type": "key", "data": {"down": down, "key": key}}
                for down in (True, False)
                for key in keys
            ]
            self.monitor("input-send-event", {"events": events})

    def _finger(self, *events: tuple[str, int, str, int]) -> list[dict[str, Any]]:
        fields = ("type", "tracking-id", "axis", "value")
        return [
            {"type": "mtt", "data": {"slot": 0, **dict(zip(fields, event))}}
            for event in events
        ]

    def finger_down(self, x: float, y: float) -> None:
        """In fractions of the panel."""
        contact = {"type": "btn", "data": {"down": True, "button": "touch"}}
        place = self._finger(
            ("data", 1, "x", int(x * AXIS)), ("data", 1, "y", int(y * AXIS))
        )
        self.monitor(
            "input-send-event",
            {"events": [*self._finger(("begin", 1, "x", 0)), contact, *place]},
        )

    def finger_up(self) -> None:
        self.monitor("input-send-event", {"events": self._finger(("end", -1, "x", 0))})

    def await_power_off(self) -> None:
        until("the power to go off", lambda: not self.listen(1))
        self.process.wait()

    def cut_power(self) -> None:
        self.process.kill()
        self.process.wait()
        while self.listen(0):
            pass
