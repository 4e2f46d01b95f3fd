"""What an owner does, as docs/install.md tells it."""

import re
import time

import disks
import menus
import pictures
from cabinet import CALL, CONFIG, DATA, Cabinet
from emulator import until
from menus import CHOOSE, DOWN, UP
from power import boot_to_shell

MIRROR = "/mnt/reelhouse-mirror"
INSTALL = "mount -o ro /dev/vdc /opt && dpkg -i /opt/reelhouse.deb && umount /opt"
GPIO = """mode = "amusement"
[gpio]
meter_on_ms = 1000
[gpio.inputs]
credit = 5
spin = 6
service-key = 13
[gpio.meters]
played = 17
"""


def installs(cabinet: Cabinet) -> None:
    cabinet.switch_on()
    vm = cabinet.vm
    vm.run("systemctl is-system-running --wait")
    vm.run(
        f"mkdir {DATA}; echo 'LABEL=reelhouse-data {DATA} ext4 noatime,nofail,x-systemd.device-timeout=0 0 2' >>/etc/fstab"
    )
    vm.run(f"systemctl daemon-reload && mount {DATA}")
    assert "To go live" in vm.run(INSTALL)
    assert vm.run("systemd-analyze verify --man=no reelhouse.service") == ""
    vm.run("udevadm verify /usr/lib/udev/rules.d/70-reelhouse.rules")
    print(
        vm.run("systemd-analyze security --threshold=15 reelhouse.service | tail -n 1")
    )
    assert "var-lib-reelhouse.mount" in cabinet.service("Requires")
    vm.start("systemctl reboot")
    cabinet.await_power_off()


def hold_call(cabinet: Cabinet) -> None:
    menus.open_by(cabinet, lambda: cabinet.hold(CALL))
    cabinet.vm.finger_up()


def shut_down(cabinet: Cabinet) -> None:
    # System, and Shut down.
    cabinet.vm.press(UP, UP, UP, CHOOSE, DOWN, DOWN, CHOOSE)
    menus.confirm(cabinet, "shut-down")
    cabinet.await_power_off()


def shuts_down_a_demo(cabinet: Cabinet) -> None:
    """On a desktop a demo only exits, but here systemd would start it again."""
    hold_call(cabinet)
    shut_down(cabinet)


def goes_live_on_the_screen(cabinet: Cabinet) -> None:
    cabinet.switch_on()
    cabinet.await_ready()
    vm, demo = cabinet.vm, cabinet.audit()
    vm.run(
        f"systemctl stop reelhouse && cat /usr/share/reelhouse/cabinet.toml >{CONFIG}"
    )
    vm.run("journalctl --relinquish-var && mount -o remount,ro /")
    vm.run("systemctl start reelhouse")
    hold_call(cabinet)
    # Set-up, Mode, amusement, and then Save.
    vm.press(UP, UP, CHOOSE, CHOOSE)
    menus.await_rows(cabinet, "modes", 3)
    vm.press(DOWN, CHOOSE)
    menus.await_rows(cabinet, "set-up", 9)
    vm.press(UP, UP, CHOOSE)
    menus.confirm(cabinet, "save")
    cabinet.await_status("in amusement mode")
    cabinet.screenshot("live")
    live = cabinet.audit()
    assert (live["mode"], live["credit"], live["meters"]["bill_in"]) == (
        "amusement",
        0,
        0,
    )
    assert cabinet.audit(f"--data {DATA}/demo")["meters"] == demo["meters"]
    assert (cabinet.service("NRestarts"), cabinet.service("WatchdogUSec")) == (
        "0",
        "30s",
    )
    assert "# To go live" in vm.run(f"cat {CONFIG}")
    vm.run("mount -o remount,rw /")


def pull(cabinet: Cabinet, pin: int, level: str) -> None:
    """And holds it for longer than a contact bounces."""
    cabinet.vm.run(f"echo pull-{level} >$PINS/sim_gpio{pin}/pull; sleep 0.3")


def turn_service_key(cabinet: Cabinet) -> None:
    menus.open_by(cabinet, lambda: pull(cabinet, 13, "down"))


def wires_a_button_and_a_meter(cabinet: Cabinet) -> None:
    vm = cabinet.vm
    vm.run(
        "modprobe configfs; insmod /root/gpiosim.ko; SIM=/sys/kernel/config/gpio-sim/pi"
    )
    vm.run("mkdir -p $SIM/header && echo 58 >$SIM/header/num_lines")
    vm.run(
        "echo pinctrl-bcm2711 >$SIM/header/label && echo 1 >$SIM/live && udevadm settle"
    )
    vm.run(
        "PINS=/sys/devices/platform/$(cat $SIM/dev_name)/$(cat $SIM/header/chip_name)"
    )
    cabinet.configure(GPIO)
    cabinet.await_status("In service")
    assert re.search("ok +gpio", vm.run("reelhouse doctor"))
    pull(cabinet, 5, "down")
    pull(cabinet, 5, "up")
    until("free credit", lambda: cabinet.audit()["credit"])
    vm.run(
        "(while :; do echo $(<$PINS/sim_gpio17/value); sleep 0.1; done >/run/meter & echo $! >/run/pid)"
    )
    pull(cabinet, 6, "down")
    pull(cabinet, 6, "up")
    cabinet.await_rest_after(0)
    until("the pulse", lambda: len(vm.run("uniq /run/meter").split()) >= 3)
    assert vm.run("kill $(</run/pid); uniq /run/meter").split() == ["0", "1", "0"]


def plug(cabinet: Cabinet, stick: str, place: str) -> str:
    """Gives the folder where the stick is mounted."""
    file = {"driver": "file", "filename": f"{stick}.img"}
    node = f"stick{time.monotonic_ns()}"
    cabinet.vm.monitor("blockdev-add", {**file, "node-name": node, "locking": "off"})
    cabinet.vm.monitor(
        "device_add", {"driver": "usb-storage", "id": stick, "drive": node}
    )
    return until(
        "the stick",
        lambda: cabinet.vm.attempt(f"findmnt -lno TARGET | grep ^{place}")[1],
    )


def unplug(cabinet: Cabinet, stick: str, place: str) -> None:
    cabinet.vm.monitor("device_del", {"id": stick})
    until(
        "the stick to go", lambda: not cabinet.vm.holds(f"grep -q {place} /proc/mounts")
    )


def backs_up_to_a_stick_and_restores(cabinet: Cabinet) -> None:
    vm = cabinet.vm
    disks.make("stick.img", 64, "mkfs.vfat")
    stick = plug(cabinet, "stick", "/media/usb-")
    turn_service_key(cabinet)
    # Accounting, and Export. The stick comes before the cabinet's own folder.
    vm.press(DOWN, DOWN, CHOOSE, UP, UP, CHOOSE)
    menus.await_rows(cabinet, "export", 2)
    listed = cabinet.screenshot("export")
    cabinet.touch(menus.row(0))
    until("the export", lambda: vm.holds(f"ls {stick}/*.csv"))
    until(
        "word of the export",
        lambda: pictures.difference(listed, cabinet.screenshot("export")) > 0.1,
    )
    pull(cabinet, 13, "up")

    before = cabinet.audit()
    backup = vm.run(f"reelhouse backup {stick}")
    vm.run(
        f"systemctl stop reelhouse && reelhouse ram-clear --yes && reelhouse restore {backup} --yes"
    )
    assert (
        vm.run(f"find {DATA} -name lost+found -prune -o ! -user reelhouse -print") == ""
    )
    vm.run("systemctl start reelhouse")
    cabinet.await_status("Tilt 17")
    cabinet.screenshot("restored")
    assert cabinet.audit()["meters"] == before["meters"]
    turn_service_key(cabinet)
    # Tilts and alerts, and Reset.
    vm.press(CHOOSE, CHOOSE)
    cabinet.await_status("In service")
    pull(cabinet, 13, "up")
    unplug(cabinet, "stick", stick)


def mirrors_to_a_stick(cabinet: Cabinet) -> None:
    disks.make(
        "mirror.img", 400, "mke2fs", "-q", "-t", "ext4", "-L", "reelhouse-mirror"
    )
    plug(cabinet, "mirror", MIRROR)
    cabinet.vm.run(
        f"install -d -o reelhouse -g reelhouse -m 700 {MIRROR}/amusement && sync"
    )
    cabinet.configure(f'{GPIO}[storage]\nmirror = "{MIRROR}"\n')
    assert cabinet.vm.holds(f"test -s {MIRROR}/amusement/journal")

    def tries_to_write() -> None:
        pull(cabinet, 5, "down")
        pull(cabinet, 5, "up")

    def restarts() -> None:
        cabinet.vm.run("systemctl restart reelhouse")

    for misses_it in (tries_to_write, restarts):
        unplug(cabinet, "mirror", MIRROR)
        misses_it()
        cabinet.await_status("Tilt 13")
        plug(cabinet, "mirror", MIRROR)
        cabinet.await_status("In service")
        assert cabinet.audit()["damage"] == []


def upgrades(cabinet: Cabinet) -> None:
    config, books, old = (
        cabinet.vm.run(f"cat {CONFIG}"),
        cabinet.audit(),
        cabinet.service("MainPID"),
    )
    cabinet.vm.run(INSTALL)
    until("the new program", lambda: cabinet.service("MainPID") not in (old, "0"))
    until("the game", lambda: cabinet.service("ActiveState") == "active")
    assert cabinet.vm.run(f"cat {CONFIG}") == config
    assert cabinet.audit()["meters"] == books["meters"]


def shuts_down_from_the_menus(cabinet: Cabinet) -> None:
    turn_service_key(cabinet)
    shut_down(cabinet)


def purges(cabinet: Cabinet) -> None:
    boot_to_shell(cabinet)
    vm, files = cabinet.vm, f"find {DATA} -type f | sort | xargs sha256sum"
    before = vm.run(files)
    vm.run("dpkg --purge reelhouse")
    assert vm.run(files) == before and "amusement/a/journal" in before
    assert vm.run("find /etc /usr /var/cache -xdev -name '*reelhouse*'") == ""
