"""Renders and encodes the themes' sound. Arguments such as `777/music` narrow it."""

import subprocess
import sys
from pathlib import Path

import clover
import lounge_effects
import lounge_music
import stepper
from dsp import RATE, Wave

ASSETS = Path(__file__).resolve().parents[2] / "assets"
FOLDERS = {
    "default/sounds": lounge_effects.SOUNDS,
    "default/music": lounge_music.MUSIC,
    "777/sounds": stepper.SOUNDS,
    "777/music": stepper.MUSIC,
    "clover/sounds": clover.SOUNDS,
    "clover/music": clover.MUSIC,
}
SCORES = {
    f"{folder}/{score.__name__.replace('_', '-')}": score
    for folder, listed in FOLDERS.items()
    for score in listed
}


def encode(wave: Wave, path: Path, quality: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    samples = (wave.T * 32767).round().astype("<i2").tobytes()
    # A fixed serial number makes the file the same every time.
    options = f"--quiet --raw --raw-rate={RATE} --serial=1 --quality={quality}"
    command = ["oggenc", *options.split(), f"--output={path}", "-"]
    subprocess.run(command, input=samples, check=True)


def main() -> None:
    prefixes = tuple(sys.argv[1:]) or ("",)
    for prefix in prefixes:
        if not any(name.startswith(prefix) for name in SCORES):
            sys.exit(
                f"no sound starts with {prefix!r}; try one of {', '.join(FOLDERS)}"
            )
    for name, score in SCORES.items():
        if name.startswith(prefixes):
            encode(score(), ASSETS / f"{name}.ogg", quality=3 if "music" in name else 4)
            print(name)


if __name__ == "__main__":
    main()
