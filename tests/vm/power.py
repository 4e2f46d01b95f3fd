"""Hangs, signals and power cuts."""

import json
import random
import re
import time
from typing import Any

import disks
import pictures
from cabinet import CONFIG, DATA, HELP, SPIN, Cabinet
from display import AT_HELP
from emulator import until

CUTS = 20
PLAYER = f"reelhouse --config {CONFIG} --headless --script -"
# The key prints a ticket that the last cut interrupted.
KEY_OFF = r"switch reset-key on\nswitch reset-key off\nsettle"
SESSION = rf"{KEY_OFF}\nbill 500\nplay 3\npress cash-out\nsettle\nstatus"


def watchdog_restores_a_frozen_game(cabinet: Cabinet) -> None:
    books, frozen = cabinet.audit(), cabinet.service("MainPID")
    cabinet.vm.run(f"kill -STOP {frozen}")
    until("the watchdog", lambda: cabinet.service("MainPID") not in (frozen, "0"))
    until("the game", lambda: cabinet.service("ActiveState") == "active")
    assert "Watchdog timeout" in cabinet.vm.run("journalctl -n 30 -u reelhouse")
    cabinet.touch(HELP)
    at_help = cabinet.expected(AT_HELP)
    cabinet.await_picture("after-watchdog", at_help)
    cabinet.vm.press("esc")
    until("the game", lambda: not pictures.shows(cabinet.screenshot("deck"), at_help))
    assert cabinet.audit()["meters"] == books["meters"]


def sigterm_loses_nothing(cabinet: Cabinet) -> None:
    games = cabinet.games()
    cabinet.touch(SPIN)
    until("the stake", lambda: cabinet.games() > games)
    cabinet.vm.run("systemctl stop reelhouse")
    assert cabinet.service("Result") == "success"
    assert "Shut down" in json.dumps(cabinet.audit()["events"][:3])
    cabinet.vm.run("systemctl start reelhouse")
    cabinet.await_rest_after(games)
    assert cabinet.games() == games + 1


def hardware_watchdog_resets_a_dead_kernel(cabinet: Cabinet) -> None:
    assert cabinet.vm.run("systemctl show --value -p RuntimeWatchdogUSec") == "14s"
    cabinet.vm.run("sync; echo 0 >/proc/sys/kernel/panic")
    cabinet.vm.monitor("watchdog-set-action", {"action": "poweroff"})
    cabinet.vm.start("echo c >/proc/sysrq-trigger")
    cabinet.await_power_off()


def boot_to_shell(cabinet: Cabinet, mount_options: str = "defaults") -> None:
    """With no screen and no systemd, which is much quicker."""
    cabinet.switch_on([], "start=/bin/bash")
    cabinet.vm.run("mount -t proc proc /proc && mount -t tmpfs tmpfs /run")
    cabinet.vm.run(f"mount -o {mount_options} /dev/vdb {DATA}")


def cut_in_play(cabinet: Cabinet, seconds: float) -> Any:
    """Plays flat out, so that the cut falls among writes. It gives the last status that was shown."""
    cabinet.vm.start(f"yes \"$(printf '{SESSION}')\" | {PLAYER}")
    shown = cabinet.vm.expect(r'\{.*"tickets":\[\{.*\}\n')[0]
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        cabinet.vm.listen(0.01)
    cabinet.cut_power()
    return json.loads([shown, *re.findall(r"\{.*\}\n", cabinet.vm.unread)][-1])


def whole(books: Any, shown: Any) -> bool:
    """Whether the books have every game and ticket that the player was shown."""
    owed = {(ticket["number"][-4:], ticket["amount"]) for ticket in books["tickets"]}
    printed = {(ticket["number"][-4:], ticket["amount"]) for ticket in shown["tickets"]}
    return books["meters"]["games_played"] >= shown["games_played"] and printed <= owed


def rig_notices_a_missing_sync(cabinet: Cabinet) -> None:
    """The control: when syncs do not reach the disk, a cut must lose games."""
    disks.copy("data.img", "sound.img")
    boot_to_shell(cabinet, "barrier=0")
    shown = cut_in_play(cabinet, 0.5)
    boot_to_shell(cabinet)
    assert not whole(cabinet.audit(), shown)
    cabinet.cut_power()
    disks.copy("sound.img", "data.img")


def books_survive_cuts(cabinet: Cabinet) -> None:
    moments = random.Random(1)
    boot_to_shell(cabinet)
    for _ in range(CUTS):
        shown = cut_in_play(cabinet, moments.uniform(0, 1))
        boot_to_shell(cabinet)
        books = cabinet.audit()
        assert whole(books, shown) and not books["damage"], (
            books["meters"],
            books["damage"],
            shown,
        )
    print(f"{CUTS} cuts in {books['meters']['games_played']} games")
    cabinet.cut_power()


def round_resumes_on_the_screen(cabinet: Cabinet) -> None:
    """Cuts the power in a feature, which must then pay what it pays on an uncut copy."""
    boot_to_shell(cabinet)
    forced = r"bill 2000\nforce locked-wilds\npress spin\nwait 500"
    cabinet.vm.run(rf"printf '{KEY_OFF}\n{forced}' | {PLAYER}")
    cabinet.vm.run(f"cp -a {DATA}/demo /run/uncut")
    cabinet.vm.run(f"echo settle | {PLAYER} --data /run/uncut")
    uncut = cabinet.audit("--data /run/uncut")
    cabinet.cut_power()

    cabinet.switch_on()
    cabinet.await_ready()
    commits = cabinet.audit()["commits"]
    until("a commit", lambda: cabinet.audit()["commits"] > commits)
    cabinet.screenshot("before-power-cut")
    cabinet.cut_power()
    boot_to_shell(cabinet)
    assert cabinet.audit()["round_open"], "the cut came too late"
    cabinet.cut_power()

    cabinet.switch_on()
    cabinet.await_ready()
    assert pictures.is_art(cabinet.screenshot("after-power-cut"))
    cabinet.await_rest_after(uncut["meters"]["games_played"] - 1)
    books = cabinet.audit()
    assert (books["credit"], books["meters"]) == (uncut["credit"], uncut["meters"])
