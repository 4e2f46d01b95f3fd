"""The kiosk: the screen, touches and keys."""

import pictures
from cabinet import HELP, PANEL, SCREEN, SPIN, Cabinet
from emulator import until

WITH_CREDIT = "bill 2000\nsettle\nwait 5000"
AT_HELP = f"{WITH_CREDIT}\npress help\nwait 5000"


def waits_for_a_late_screen(cabinet: Cabinet) -> None:
    cabinet.switch_on(boot_options="modprobe.blacklist=virtio_gpu")
    cabinet.await_status("Waiting for a screen")
    assert cabinet.service("ActiveState") == "activating"
    cabinet.vm.run("modprobe virtio_gpu")
    cabinet.await_ready()
    first = cabinet.screenshot("first-frame")
    assert cabinet.service("StatusText") == "In service, in demo mode"
    assert pictures.is_art(first), "ready came before the picture"
    assert cabinet.service("NRestarts") == "0"
    assert "KMSDRM, opengles2, vsync on" in cabinet.vm.run(
        "journalctl -u reelhouse -p info..info"
    )
    # There is no sound card.
    assert "playing without sound" in cabinet.vm.run(
        "journalctl -u reelhouse -p warning"
    )
    until(
        "attract mode to move",
        lambda: pictures.difference(first, cabinet.screenshot("attract")) > 3,
    )
    print(cabinet.vm.run("reelhouse doctor"))


def sleeps_only_in_its_hours(cabinet: Cabinet) -> None:
    hours = cabinet.vm.run('for h in -1 +1; do date -d "$h hour" +%H:%M; done').split()
    cabinet.configure(
        '[display]\nsleep_from = "{}"\nsleep_until = "{}"\n'.format(*hours)
    )
    until(
        "the screen to go dark", lambda: pictures.is_black(cabinet.screenshot("asleep"))
    )
    cabinet.configure(
        '[display]\nsleep_from = "{1}"\nsleep_until = "{0}"\n'.format(*hours)
    )
    until("the picture", lambda: not pictures.is_black(cabinet.screenshot("awake")))


def plays_by_touch(cabinet: Cabinet) -> None:
    cabinet.vm.press("n")
    cabinet.await_picture("idle", cabinet.expected(WITH_CREDIT))
    before = cabinet.screenshot("idle")
    cabinet.touch(SPIN)
    cabinet.await_rest_after(0)
    until(
        "new reels",
        lambda: pictures.difference(before, cabinet.screenshot("played")) > 2,
    )


def keeps_keys_from_the_console(cabinet: Cabinet) -> None:
    games = cabinet.games()
    cabinet.vm.press(
        "x", "y", "z", "alt-f2", "ctrl-alt-f2", "ctrl-alt-delete", "ctrl-z"
    )
    cabinet.touch(SPIN)
    cabinet.await_rest_after(games)
    assert cabinet.vm.run("cat /sys/class/tty/tty0/active") == "tty1"
    assert "xyz" not in cabinet.vm.run("cat /dev/vcs1")
    assert not cabinet.vm.holds("grep -qsx agetty /proc/*/comm")


def turns_picture_and_touch(cabinet: Cabinet) -> None:
    expected = cabinet.expected(AT_HELP)
    for rotation, touch in [(90, 90), (180, 0), (270, 270)]:
        cabinet.configure(
            f"[display]\nrotation = {rotation}\ntouch_rotation = {touch}\n"
        )
        cabinet.rotation = rotation
        cabinet.touch(HELP, touch)
        cabinet.await_picture(f"turned-{rotation}", expected)
    cabinet.configure("")
    cabinet.rotation = 0


def finds_the_second_card_and_misses_its_inputs(cabinet: Cabinet) -> None:
    """At 4K, with nothing plugged into the first card and nothing to press."""
    cabinet.panel = (3840, 2160)
    devices = ["virtio-gpu-pci", SCREEN.format(*cabinet.panel), "qemu-xhci"]
    # Under emulation one frame of this size takes longer than the watchdog allows.
    cabinet.switch_on(devices, "video=Virtual-1:d systemd.service_watchdogs=0")
    cabinet.await_ready()
    cabinet.await_status("Tilt 53")
    tilted = cabinet.screenshot("no-input")
    assert tilted.size == cabinet.panel and pictures.is_art(tilted)
    status, report = cabinet.vm.attempt("reelhouse doctor")
    assert status == 1 and "FAULT    input" in report and "card 1" in report, report
    cabinet.vm.monitor("device_add", {"driver": "usb-kbd"})
    cabinet.await_status("In service")
    expected = cabinet.expected(AT_HELP)
    cabinet.vm.press("p")
    cabinet.await_picture("4k", expected)
    assert cabinet.service("NRestarts") == "0"
    cabinet.cut_power()
    cabinet.panel = PANEL
