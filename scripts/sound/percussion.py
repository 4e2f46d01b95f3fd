"""Drums and mechanisms. Each takes a number that varies the stroke."""

from collections.abc import Callable
from functools import cache

import numpy as np
from dsp import Wave, burst, clock, cycles, decay, fade, modal, noise, sine
from loudness import levelled

Drum = Callable[[int], Wave]


def drum(shape: Drum) -> Drum:
    @cache
    def strike(take: int) -> Wave:
        wave = shape(take)
        return levelled(fade(wave, 0.0006, min(0.3, len(wave) / 150_000)))

    return strike


def _skin(f: float, bend: float, ring: float) -> Wave:
    """A drumhead, which starts sharp while it is stretched."""
    t = clock(ring)
    phase = cycles(f * (1 + bend * decay(t, 0.12)))
    overtones = 0.5 * sine(1.59 * phase) + 0.3 * sine(2.3 * phase)
    return (sine(phase) + overtones * decay(t, ring)) * decay(t, ring)


def _plate(low: float, high: float, count: int, ring: float, take: int) -> Wave:
    """Sheet metal: many unrelated modes."""
    rng = np.random.default_rng([take, count])
    modes = rng.uniform([low, 0.3, ring / 3], [high, 1, ring], (count, 3))
    return modal(1, [(f, a / count**0.5, r) for f, a, r in modes], ring)


@drum
def kick(take: int) -> Wave:
    return _skin(56, 0.9, 0.3) + 0.12 * burst(0.3, 300, 2500, 0.025, take)


@drum
def snare(take: int) -> Wave:
    return _skin(185, 0.2, 0.22) + 0.55 * burst(0.22, 1200, 8000, 0.26, take)


@drum
def tom(take: int) -> Wave:
    return _skin(98, 0.35, 0.5) + 0.2 * burst(0.5, 300, 3000, 0.05, take)


@drum
def bodhran(take: int) -> Wave:
    return _skin(73.4, 0.5, 0.42) + 0.3 * burst(0.42, 180, 1600, 0.07, take)


@drum
def tipper(take: int) -> Wave:
    """The bodhran's upstroke, with a hand pressed to the skin."""
    return _skin(147, 0.25, 0.16) + 0.4 * burst(0.16, 400, 2800, 0.05, take)


@drum
def brush(take: int) -> Wave:
    slap = fade(burst(0.25, 900, 7500, 0.25, take), 0.005, 0.02)
    return slap + 0.5 * _skin(190, 0.1, 0.25)


@drum
def sweep(take: int) -> Wave:
    return fade(noise(0.5, 1800, 7000, take), 0.17, 0.33)


@drum
def hat(take: int) -> Wave:
    return burst(0.09, 5500, 12000, 0.08, take) + _plate(4000, 11000, 14, 0.09, take)


@drum
def ride(take: int) -> Wave:
    stick = burst(1.5, 5000, 12000, 0.06, take) + 0.3 * burst(
        1.5, 4000, 11000, 1.6, take
    )
    return _plate(2500, 11000, 60, 1.5, take) + 0.7 * stick


@drum
def crash(take: int) -> Wave:
    wash = fade(burst(2.6, 2500, 10000, 2.8, take), 0.006, 0.1)
    return wash + 0.7 * _plate(450, 8000, 70, 2.6, take)


@drum
def swell(take: int) -> Wave:
    """A cymbal rolled up to a peak 0.55 s in."""
    return fade(noise(0.9, 1500, 8000, take), 0.6, 0.4) * np.minimum(clock(0.9) * 2, 1)


@drum
def knock(take: int) -> Wave:
    modes = [(1, 1, 0.09), (2.32, 0.7, 0.06), (3.9, 0.4, 0.04), (6.1, 0.2, 0.02)]
    return modal(392 + 9 * take, modes, 0.1) + 0.3 * burst(0.1, 600, 4000, 0.015, take)


@drum
def thud(take: int) -> Wave:
    return _skin(116, 0.5, 0.14) + 0.25 * burst(0.14, 200, 1400, 0.04, take)


@drum
def click(take: int) -> Wave:
    return _plate(1100, 4200, 8, 0.04, take) + 0.3 * burst(0.04, 900, 5000, 0.015, take)


@drum
def clunk(take: int) -> Wave:
    """A steel pawl dropping into a notch, and the case behind it."""
    steel = _plate(280, 2600, 22, 0.17, take) + 0.4 * burst(0.17, 500, 5000, 0.03, take)
    return steel + 0.7 * _skin(131, 0.3, 0.17)


@drum
def coin(take: int) -> Wave:
    modes = [(1, 1, 0.3), (1.012, 0.6, 0.26), (1.73, 0.6, 0.2), (2.33, 0.4, 0.14)]
    disc = modal(3100 + 173 * take, modes, 0.3)
    return disc + 0.5 * burst(0.3, 2500, 10000, 0.012, take)


@drum
def tray(take: int) -> Wave:
    # One tray, so one set of modes, wherever it is hit.
    return _plate(420, 3200, 26, 0.3, 0) + 0.5 * burst(0.3, 600, 5000, 0.03, take)


@drum
def whirr(take: int) -> Wave:
    """Reels coming up to speed."""
    t = clock(0.7)
    spokes = 1 + 0.6 * sine(cycles(34 - 22 * decay(t, 0.9)))
    return fade(noise(0.7, 250, 1500, take) * spokes, 0.12, 0.5)


@drum
def paper(take: int) -> Wave:
    """A printer feeding one line."""
    motor = sine(cycles(np.full_like(clock(0.09), 620))) ** 3
    return fade(noise(0.09, 1200, 4500, take) + motor, 0.006, 0.02)
