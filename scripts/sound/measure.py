"""Decodes every committed file, prints its levels and fails if one is out of bounds."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from dsp import RATE, Wave
from generate import ASSETS, SCORES
from loudness import integrated, loudest, true_peak
from mix import MUSIC_LUFS

MOST_BYTES = 6_000_000
Figure = tuple[str, float, bool]
"""A name, a value and whether the value is within bounds."""


def decode(path: Path) -> Wave:
    command = ["oggdec", "--quiet", "--raw", "--output=-", str(path)]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    return np.asarray(np.frombuffer(raw, "<i2").reshape(-1, 2).T / 32768)


def loop_figures(wave: Wave) -> list[Figure]:
    """`seam` is the step across the join, over the largest within 5 ms of it."""
    reach = RATE // 200
    steps = np.abs(np.diff(np.roll(wave, reach, axis=1)[:, : 2 * reach])).max(axis=0)
    seam = float(steps[reach - 1] / np.delete(steps, reach - 1).max())
    lufs = integrated(wave)
    return [("lufs", lufs, abs(lufs - MUSIC_LUFS) < 0.5), ("seam", seam, seam < 1)]


def effect_figures(wave: Wave) -> list[Figure]:
    """`onset` is the milliseconds taken to come within 30 dB of the peak."""
    size = np.abs(wave).max(axis=0)
    onset = float(np.argmax(size > size.max() / 31.6)) * 1000 / RATE
    lufs, edge = loudest(wave), float(max(size[0], size[-1]))
    return [
        ("lufs", lufs, lufs > MUSIC_LUFS),
        ("onset", onset, onset < 15),
        ("edge", edge, edge < 0.003),
    ]


def main() -> None:
    faults, total = [], 0
    for name, score in SCORES.items():
        path = ASSETS / f"{name}.ogg"
        wave, total = decode(path), total + path.stat().st_size
        peak, offset = true_peak(wave), float(np.abs(wave.mean(axis=1)).max())
        figures = [
            ("seconds", wave.shape[1] / RATE, wave.shape == score().shape),
            ("peak", peak, peak <= -3),
            ("dc", offset, offset < 0.001),
            *(loop_figures if "/music/" in name else effect_figures)(wave),
        ]
        print(f"{name:31}", *(f"{key} {value:<8.4f}" for key, value, _ in figures))
        faults += [f"{name} {key}" for key, _, good in figures if not good]
    print(f"{total} bytes")
    if total > MOST_BYTES:
        faults.append("total size")
    if faults:
        sys.exit(f"out of bounds: {', '.join(faults)}")


if __name__ == "__main__":
    main()
