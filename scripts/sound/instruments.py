"""Pitched voices. Each takes a MIDI pitch and the seconds for which it is held."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from dsp import (
    Wave,
    band,
    burst,
    clock,
    cycles,
    decay,
    fade,
    harmonics,
    hertz,
    modal,
    noise,
    oscillator,
    sine,
    string,
)
from loudness import levelled

Instrument = Callable[[int, float], Wave]
Timbre = Callable[[float, float], Wave]


def voice(attack: float, release: float) -> Callable[[Timbre], Instrument]:
    """Makes an instrument of a timbre, which takes hertz and the whole length."""

    def build(timbre: Timbre) -> Instrument:
        @lru_cache(maxsize=128)
        def play(pitch: int, held: float) -> Wave:
            return levelled(fade(timbre(hertz(pitch), held + release), attack, release))

        return play

    return build


def _blown(f: float, t: Wave, scoop: float, vibrato: float, rate: float) -> Wave:
    """The phase of a note that slides up to pitch and then gains vibrato."""
    wobble = vibrato * np.clip(t * 3 - 0.4, 0, 1) * sine(rate * t)
    return cycles(f * (1 - scoop * decay(t, 0.12) + wobble))


def _formant(frequencies: Wave, centre: float, width: float) -> Wave:
    return 1 / (1 + ((frequencies - centre) / width) ** 2)


@voice(0.001, 0.35)
def vibes(f: float, seconds: float) -> Wave:
    bar = modal(f, [(1, 1, 5), (3.99, 0.35, 1.2), (9.9, 0.08, 0.25)], seconds)
    motor = 1 + 0.22 * sine(4.8 * clock(seconds))
    return bar * motor + 0.06 * burst(seconds, 400, 2500, 0.03)


@voice(0.0005, 0.6)
def chime(f: float, seconds: float) -> Wave:
    modes = [(1, 1, 1.6), (2.76, 0.3, 0.6), (5.4, 0.12, 0.25), (8.93, 0.04, 0.1)]
    return modal(f, modes, seconds) + 0.05 * burst(seconds, 3000, 9000, 0.012)


@voice(0.0005, 0.9)
def bell(f: float, seconds: float) -> Wave:
    """A steel gong. It is never quite round, so its modes come in beating pairs."""
    modes = [(1, 1, 2.4), (2.01, 0.3, 1.5), (2.67, 0.5, 1), (4.83, 0.3, 0.5)]
    modes += [(ratio * 1.0035, level * 0.45, ring) for ratio, level, ring in modes]
    modes += [(7.4, 0.15, 0.2), (10.3, 0.08, 0.1)]
    return modal(f, modes, seconds) + 0.3 * burst(seconds, 2000, 9000, 0.012)


@voice(0.001, 0.06)
def wood_bar(f: float, seconds: float) -> Wave:
    modes = [(1, 1, 0.3), (3.93, 0.3, 0.09), (9.2, 0.08, 0.03)]
    return modal(f, modes, seconds) + 0.15 * burst(seconds, 500, 3000, 0.015)


@voice(0.002, 0.14)
def electric_piano(f: float, seconds: float) -> Wave:
    t = clock(seconds)
    body = sine(f * t + (0.08 + 0.24 * decay(t, 1.6)) * sine(f * 1.0005 * t))
    return body * decay(t, 4.5) + modal(f, [(7, 0.09, 0.5), (14, 0.03, 0.15)], seconds)


@voice(0.001, 0.1)
def piano(f: float, seconds: float) -> Wave:
    modes = [
        (k * (1 + 0.0002 * k * k) * unison, abs(np.sin(k * 0.4)) / k**1.5, 3 / k**0.6)
        for k in range(1, 14)
        for unison in (0.9992, 1.0008)
    ]
    return modal(f, modes, seconds) + 0.05 * burst(seconds, 150, 2500, 0.04)


@voice(0.004, 0.07)
def bass(f: float, seconds: float) -> Wave:
    """An upright, with enough upper harmonics to carry on a small speaker."""
    modes = [(k, min(0.55, k**-1.05 * 1.2), 2.8 / k**0.8) for k in range(1, 19)]
    return modal(f, modes, seconds) + 0.12 * burst(seconds, 90, 1100, 0.05)


@voice(0.002, 0.9)
def harp(f: float, seconds: float) -> Wave:
    plucked = string(f, seconds, 3.2, 2200 + 2 * f)
    return plucked + 0.04 * burst(seconds, 150, 6000, 0.04)


@voice(0.001, 0.09)
def guitar(f: float, seconds: float) -> Wave:
    return band(np.tanh(string(f, seconds, 2.5, 3500)), 110, 4500)


@voice(0.018, 0.09)
def brass(f: float, seconds: float) -> Wave:
    """Two players, whose tone is brightest where they blow hardest."""
    t, k = clock(seconds), harmonics(f)
    breath = (1 - decay(t, 0.13)) * (0.6 + 0.4 * decay(t, 1.0))
    dark = np.exp(-k * f / 700)
    bright = (0.15 + _formant(k * f, 1250, 900)) * np.exp(-k * f / 3500) / k**0.4
    wave = 0.008 * noise(seconds, 900, 5000)
    for tuning, level, rate in (0.999, 1, 5.3), (1.003, 0.45, 5.9):
        phase = _blown(f * tuning, t, 0.025, 0.005, rate)
        tone = oscillator(dark, phase) * 0.5 + oscillator(bright, phase) * breath**2
        wave += level * tone
    return wave


@voice(0.025, 0.07)
def saxophone(f: float, seconds: float) -> Wave:
    t, k = clock(seconds), harmonics(f)
    horn = _formant(k * f, 600, 450) + 0.5 * _formant(k * f, 1700, 500)
    reed = oscillator(horn / k**0.6, _blown(f, t, 0.045, 0.008, 5.2))
    rasp = 1 + 0.07 * noise(seconds, 25, 110)
    air = 0.025 * noise(seconds, 1200, 5000)
    return (reed * rasp + air) * (0.7 + 0.3 * decay(t, 1))


@voice(0.014, 0.04)
def whistle(f: float, seconds: float) -> Wave:
    t = clock(seconds)
    phase = _blown(f, t, 0.018, 0.005, 5.5)
    pipe = oscillator(np.array([1, 0.12, 0.18, 0.03, 0.02]), phase)
    air = 0.05 * noise(seconds, f * 0.9, f * 1.1) + 0.02 * noise(seconds, 2000, 8000)
    chiff = 0.16 * burst(seconds, 1500, 5000, 0.07)
    return pipe * (1 + 0.04 * noise(seconds, 3, 14)) + air + chiff


@voice(0.006, 0.04)
def organ(f: float, seconds: float) -> Wave:
    """Drawbars with percussion, through a turning horn."""
    t = clock(seconds)
    rotor = sine(6.4 * t)
    drawbars = np.array([1, 0.75, 0.55, 0.35, 0, 0.16, 0, 0.12])
    wheels = oscillator(drawbars, f * t) + 0.5 * oscillator(
        drawbars, cycles(f * (1 + 0.006 * rotor))
    )
    return wheels * (1 + 0.14 * rotor) + modal(f, [(3, 0.8, 0.4)], seconds)


@voice(0.2, 0.4)
def strings(f: float, seconds: float) -> Wave:
    t, k = clock(seconds), harmonics(f)
    body = (_formant(k * f, 450, 600) + 0.3 * _formant(k * f, 2600, 900)) / k
    desks = (0.997, 4.9), (1, 5.6), (1.0021, 6.1), (1.004, 5.2)
    players = [
        oscillator(body, _blown(f * tuning, t, 0, 0.004, rate) + rate)
        for tuning, rate in desks
    ]
    return np.asarray(np.sum(players, axis=0))


@voice(0.002, 0.7)
def timpani(f: float, seconds: float) -> Wave:
    modes = [(1, 1, 1.8), (1.5, 0.6, 1.4), (1.98, 0.4, 1), (2.44, 0.2, 0.6)]
    return modal(f, modes, seconds) + 0.3 * burst(seconds, 70, 900, 0.1)
