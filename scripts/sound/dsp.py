"""Oscillators, noise, filters and envelopes."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import signal

RATE = 44100
TOP_HZ = 15000
Wave = NDArray[np.float64]
"""Mono samples, or stereo with one row for each channel."""
Mode = tuple[float, float, float]
"""A resonance: frequency ratio, amplitude and seconds to fall by 60 dB."""


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Wave:
    return np.arange(frames(seconds), dtype=np.float64) / RATE


def hertz(pitch: float) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))


def gain(db: float) -> float:
    return float(10 ** (db / 20))


def decay(t: Wave, ring: float) -> Wave:
    """Falls by 60 dB in `ring` seconds."""
    return np.exp(-6.91 * t / ring)


def cycles(frequency: Wave) -> Wave:
    return np.cumsum(frequency) / RATE


def sine(phase: Wave) -> Wave:
    return np.sin(2 * np.pi * phase)


def fade(wave: Wave, attack: float, release: float) -> Wave:
    """Starts and ends on zero, so that neither edge clicks."""
    position = np.arange(wave.shape[-1], dtype=np.float64)
    rise = np.minimum(position / frames(attack), 1)
    fall = np.minimum(position[::-1] / frames(release), 1)
    return np.asarray(wave * sine(rise * fall / 4) ** 2)


@cache
def _band_filter(low: float, high: float) -> Wave:
    return np.asarray(signal.butter(2, [low, high], "bandpass", fs=RATE, output="sos"))


def band(wave: Wave, low: float, high: float) -> Wave:
    return np.asarray(signal.sosfilt(_band_filter(low, high), wave))


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    """Band-limited noise with an RMS of one."""
    white = np.random.default_rng([seed, int(low)]).standard_normal(frames(seconds))
    coloured = band(white, low, high)
    return np.asarray(coloured / coloured.std())


def burst(seconds: float, low: float, high: float, ring: float, seed: int = 0) -> Wave:
    """The noise of a strike."""
    return noise(seconds, low, high, seed) * decay(clock(seconds), ring)


def modal(frequency: float, modes: Iterable[Mode], seconds: float) -> Wave:
    """A struck body, as a sum of dying resonances."""
    t = clock(seconds)
    wave = np.zeros_like(t)
    for ratio, amplitude, ring in modes:
        if frequency * ratio < TOP_HZ:
            heard = t[: frames(ring * 1.5)]
            partial = sine(frequency * ratio * heard) * decay(heard, ring)
            wave[: len(heard)] += amplitude * partial
    return wave


def harmonics(frequency: float) -> Wave:
    """The numbers of the harmonics that can be played without aliasing."""
    return np.arange(1, TOP_HZ // frequency + 1, dtype=np.float64)


def oscillator(amplitudes: Wave, phase: Wave) -> Wave:
    """Plays a harmonic spectrum at `phase`, counted in cycles."""
    size = 16384
    table = np.fft.irfft(np.append(0, -0.5j * size * amplitudes), size)
    return np.asarray(table[(phase * size).astype(np.int64) % size])


def string(frequency: float, seconds: float, ring: float, tone: float) -> Wave:
    """A Karplus-Strong string. Harmonics of the pluck fall away above `tone` Hz."""
    period = RATE / frequency
    delay, fraction = int(period - 0.5), (period - 0.5) % 1
    taps = np.convolve([0.5, 0.5], [1 - fraction, fraction])
    taps *= gain(-60 / (ring * frequency))
    k = harmonics(frequency)
    pluck = sine(k * 0.11) / k / (1 + (k * frequency / tone) ** 2)
    wave = oscillator(pluck, clock(seconds) * frequency)
    for start in range(delay + 2, len(wave), delay):
        block = np.convolve(wave[start - delay - 2 : start], taps, "valid")
        wave[start : start + delay] = block[: len(wave) - start]
    return wave
