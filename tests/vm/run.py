"""Installs the arm64 package in a Debian VM, and treats it as an owner, a player and a storm would.

Usage: run.py PACKAGE REFERENCE. REFERENCE is a reelhouse for this computer, which draws
the pictures to expect. Screenshots and the serial log are left in target/vm-test.
"""

import os
import shutil
import sys
import time
from pathlib import Path

import display
import owner
import power
from cabinet import Cabinet

# In order: each stage takes the cabinet as the one before left it.
STAGES = [
    owner.installs,
    display.waits_for_a_late_screen,
    display.sleeps_only_in_its_hours,
    display.plays_by_touch,
    display.keeps_keys_from_the_console,
    display.turns_picture_and_touch,
    power.watchdog_restores_a_frozen_game,
    power.sigterm_loses_nothing,
    power.hardware_watchdog_resets_a_dead_kernel,
    display.finds_the_second_card_and_misses_its_inputs,
    power.rig_notices_a_missing_sync,
    power.books_survive_cuts,
    power.round_resumes_on_the_screen,
    owner.shuts_down_a_demo,
    owner.goes_live_on_the_screen,
    owner.wires_a_button_and_a_meter,
    owner.backs_up_to_a_stick_and_restores,
    owner.mirrors_to_a_stick,
    owner.upgrades,
    owner.shuts_down_from_the_menus,
    owner.purges,
]


def main() -> None:
    package, reference = (Path(name).resolve() for name in sys.argv[1:3])
    folder = Path(__file__).resolve().parents[2] / "target/vm-test"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    os.chdir(folder)
    os.environ["PATH"] += ":/usr/sbin"
    cabinet = Cabinet(package, reference)
    try:
        for stage in STAGES:
            began = time.monotonic()
            stage(cabinet)
            print(f"ok {time.monotonic() - began:4.0f} s  {stage.__name__}", flush=True)
    except Exception:
        if cabinet.powered:
            print(cabinet.vm.attempt("journalctl -n 40 -u reelhouse")[1])
        raise
    finally:
        cabinet.cut_power()
    for image in folder.glob("*.img"):
        image.unlink()


if __name__ == "__main__":
    main()
