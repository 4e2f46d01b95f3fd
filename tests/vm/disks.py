"""The VM's disks, as files in the current folder."""

import shutil
import struct
import subprocess
from pathlib import Path

SECTOR = 512
# The flags of a record in QEMU's blklogwrites format.
FLUSH, DISCARD = 1, 4


def make(name: str, megabytes: int, *formatter: str) -> None:
    with open(name, "wb") as image:
        image.truncate(megabytes << 20)
    subprocess.run([*formatter, name], check=True, stdout=subprocess.DEVNULL)


def copy(source: Path | str, name: str) -> None:
    subprocess.run(["cp", "--sparse=always", source, name], check=True)


class CachedDisk:
    """A disk with a write cache. Killing QEMU alone would keep every write that the guest had made."""

    def __init__(self, name: str) -> None:
        self.name = name

    def attach(self) -> list[str]:
        copy(self.name, "cached.img")
        Path("writes.log").write_bytes(b"")
        drive = (
            "driver=blklogwrites,node-name=data,file.driver=file,file.filename=cached.img,"
            f"log.driver=file,log.filename=writes.log,log-sector-size={SECTOR}"
        )
        return ["-blockdev", drive, "-device", "virtio-blk-pci,drive=data"]

    def lose_cache(self) -> None:
        """Keeps only the writes that came before the last flush."""
        cache: list[tuple[int, bytes]] = []
        with open("writes.log", "rb") as log, open(self.name, "r+b") as medium:
            (records,) = struct.unpack_from(
                "<Q", log.read(SECTOR).ljust(SECTOR, b"\0"), 16
            )
            for _ in range(records):
                sector, count, flags = struct.unpack_from("<QQQ", log.read(SECTOR))
                if flags & FLUSH:
                    for offset, written in cache:
                        medium.seek(offset)
                        medium.write(written)
                    cache.clear()
                elif not flags & DISCARD:
                    cache.append((sector * SECTOR, log.read(count * SECTOR)))


def carrying(package: Path) -> list[str]:
    """A read-only disk that holds the package, as /dev/vdc."""
    shutil.rmtree("package", ignore_errors=True)
    Path("package").mkdir()
    shutil.copy(package, "package/reelhouse.deb")
    make("package.img", 128, "mke2fs", "-q", "-d", "package")
    drive = "file=package.img,format=raw,if=none,id=package,readonly=on"
    return ["-drive", drive, "-device", "virtio-blk-pci,drive=package"]
