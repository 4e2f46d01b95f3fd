"""Loudness and true peak, after ITU-R BS.1770."""

import numpy as np
from dsp import Wave, frames, gain
from scipy import signal

# The standard's head shelf and high-pass, designed for 44.1 kHz.
K_WEIGHTING = np.array(
    [
        [1.53084123, -2.65097999, 1.16907908, 1, -1.66365511, 0.71259543],
        [1, -2, 1, 1, -1.98916967, 0.98919904],
    ]
)


def _block_powers(wave: Wave, seconds: float) -> Wave:
    size = frames(seconds)
    power = (signal.sosfilt(K_WEIGHTING, np.atleast_2d(wave)) ** 2).sum(axis=0)
    energy = np.cumsum(np.pad(power, (1, max(0, size - len(power)))))
    return np.asarray((energy[size:] - energy[:-size])[:: size // 4] / size)


def _lufs(power: float) -> float:
    return float(-0.691 + 10 * np.log10(power))


def integrated(wave: Wave) -> float:
    """Gated loudness in LUFS."""
    powers = _block_powers(wave, 0.4)
    powers = powers[powers > 10 ** (-69.309 / 10)]
    return _lufs(powers[powers > powers.mean() / 10].mean())


def loudest(wave: Wave) -> float:
    """LUFS of the loudest 100 ms: many effects are shorter than a 400 ms block."""
    return _lufs(_block_powers(wave, 0.1).max())


def levelled(wave: Wave) -> Wave:
    """Makes all voices equally loud, so that a score's decibels are its balance."""
    return wave * gain(-loudest(wave))


def true_peak(wave: Wave) -> float:
    """The peak in dBFS, oversampled four times."""
    return float(20 * np.log10(np.abs(signal.resample_poly(wave, 4, 1, axis=-1)).max()))
