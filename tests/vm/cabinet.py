"""The VM as a cabinet: its disks, screen, service and books."""

import json
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import disks
import pictures
from emulator import TOOLS, Machine, until
from PIL import Image

CONFIG = "/etc/reelhouse/cabinet.toml"
DATA = "/var/lib/reelhouse"
PANEL = (800, 480)
SCREEN = "virtio-gpu-pci,id=screen,xres={},yres={}"
HARDWARE = ("virtio-multitouch-pci", "virtio-keyboard-pci", "i6300esb", "qemu-xhci")
# On the 1920x1080 screen.
SPIN, HELP, CALL = (1812, 974), (268, 992), (62, 992)


class Cabinet:
    vm: Machine

    def __init__(self, package: Path, reference: Path) -> None:
        disks.copy(TOOLS / "vm/root.img", "root.img")
        disks.make(
            "data.img", 400, "mke2fs", "-q", "-t", "ext4", "-L", "reelhouse-data"
        )
        self.data = disks.CachedDisk("data.img")
        self.package = disks.carrying(package)
        self.reference = reference
        self.panel, self.rotation = PANEL, 0
        self.powered = False

    def switch_on(
        self, devices: Sequence[str] | None = None, boot_options: str = ""
    ) -> None:
        devices = (
            [SCREEN.format(*self.panel), *HARDWARE] if devices is None else devices
        )
        fitted = [word for device in devices for word in ("-device", device)]
        self.vm = Machine([*self.data.attach(), *self.package, *fitted], boot_options)
        self.powered = True
        self.vm.log_in()
        # A busy host can hold the VM up for longer than the hardware watchdog allows.
        self.vm.monitor("watchdog-set-action", {"action": "none"})

    def cut_power(self) -> None:
        if self.powered:
            self.powered = False
            self.vm.cut_power()
            self.data.lose_cache()

    def await_power_off(self) -> None:
        self.vm.await_power_off()
        self.cut_power()

    def service(self, fact: str) -> str:
        """While it boots, systemd may be too busy to answer."""
        ask = f"fact=$(systemctl show --value -p {fact} reelhouse)"
        until("systemd", lambda: self.vm.holds(ask))
        return self.vm.run('echo "$fact"')

    def await_status(self, words: str) -> None:
        until(f"the status {words!r}", lambda: words in self.service("StatusText"))

    def await_ready(self) -> None:
        """Joins the start that the boot began, which takes less from the VM than asking does."""
        until("the start", lambda: self.service("ActiveState").startswith("activ"))
        self.vm.run("systemctl start reelhouse")

    def configure(self, text: str) -> None:
        """As an owner would, with an editor and a restart."""
        self.vm.run(f"printf '{text}' >{CONFIG} && sync && systemctl restart reelhouse")

    def audit(self, options: str = "") -> Any:
        self.vm.run(f"reelhouse audit --json {options} >/run/audit.json")
        books = json.loads(self.vm.run("cat /run/audit.json"))
        assert books["balanced"], books
        return books

    def games(self) -> int:
        return int(self.audit()["meters"]["games_played"])

    def await_rest_after(self, games: int) -> None:
        """A spin may start a feature, which plays itself out."""
        until("a spin", lambda: self.games() > games)
        until("the round to end", lambda: not self.audit()["round_open"])
        self.await_deck()
        # A big win takes two presses for itself. Otherwise these only point out the lines.
        self.vm.press("left", "left")

    def await_deck(self) -> None:
        """A frame may take seconds, so the screen is behind the books. HELP is dim in play."""
        until("the deck", lambda: pictures.has_text(self.screenshot("deck"), HELP))

    def touch(self, point: tuple[int, int], rotation: int | None = None) -> None:
        self.hold(point, rotation)
        self.vm.finger_up()

    def hold(self, point: tuple[int, int], rotation: int | None = None) -> None:
        turned = self.rotation if rotation is None else rotation
        self.vm.finger_down(*pictures.on_panel(point, self.panel, turned))

    def screenshot(self, name: str) -> Image.Image:
        self.vm.monitor(
            "screendump",
            {"filename": f"{name}.png", "format": "png", "device": "screen"},
        )
        return Image.open(f"{name}.png").convert("RGB")

    def expected(self, steps: str) -> Image.Image:
        """What this computer's own build draws, headless, after these steps on new books."""
        folder = f"expected-{time.monotonic_ns()}"
        command = [str(self.reference), "--headless", "--data", folder, "--script", "-"]
        subprocess.run(
            command,
            input=f"{steps}\nscreenshot {folder}/screen.png\n",
            text=True,
            check=True,
        )
        return Image.open(f"{folder}/screen.png").convert("RGB")

    def await_picture(self, name: str, expected: Image.Image) -> None:
        until(
            f"{name}.png",
            lambda: pictures.shows(self.screenshot(name), expected, self.rotation),
        )
