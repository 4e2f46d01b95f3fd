"""Places voices in a room, and masters the result as an effect or a loop."""

from typing import Self

import numpy as np
from dsp import TOP_HZ, Wave, band, burst, fade, frames, gain
from instruments import Instrument
from loudness import integrated, loudest
from notation import notes
from percussion import Drum, coin
from scipy import ndimage, signal

MUSIC_LUFS = -23
# Encoding moves peaks, so this leaves room below the limit of -3 dBFS.
CEILING_DB = -4.8
# Vorbis smears an attack backwards, which without this would click on the first sample.
LEAD_IN_SECONDS = 0.005
TAIL_SECONDS = 5
TAKES = 6


def _room(ring: float, side: int) -> Wave:
    """An impulse response whose treble dies first."""
    body = burst(ring, 200, 2500, ring, side)
    air = burst(ring, 2500, 8000, ring / 2, side)
    response = fade(body + 0.7 * air, 0.015, 0.05)
    return np.pad(response / np.linalg.norm(response), (frames(0.012), 0))


def _limited(wave: Wave) -> Wave:
    """Turns peaks down smoothly, looking ahead and around the end of a loop."""
    ceiling, width = gain(CEILING_DB), frames(0.006) | 1
    needed = ceiling / np.maximum(np.abs(wave).max(axis=0), ceiling)
    held = ndimage.minimum_filter1d(needed, width, mode="wrap")
    return np.asarray(wave * ndimage.uniform_filter1d(held, width, mode="wrap"))


class Mix:
    """A stereo recording. Times are in seconds, and pan runs from -1 (left) to 1."""

    def __init__(self, seconds: float) -> None:
        self.length = frames(seconds)
        self.tape = np.zeros((2, self.length + frames(TAIL_SECONDS)))
        self.rng = np.random.default_rng(self.length)

    def add(self, wave: Wave, at: float, db: float, pan: float) -> None:
        start, angle = frames(at), (pan + 1) * np.pi / 4
        sides = gain(db) * np.array([[np.cos(angle)], [np.sin(angle)]])
        self.tape[:, start : start + len(wave)] += sides * wave

    def chord(
        self,
        voice: Instrument,
        pitches: list[int],
        at: float,
        held: float,
        db: float,
        pan: float,
    ) -> None:
        """Sounds pitches together, about as loud as one, with the higher to the right."""
        db -= 8 * np.log10(len(pitches))
        for i, pitch in enumerate(pitches):
            spread = 0.16 * (i - (len(pitches) - 1) / 2)
            self.add(voice(pitch, round(held, 2)), at + 0.004 * i, db, pan + spread)

    def hit(self, drum: Drum, at: float = 0, db: float = 0, pan: float = 0) -> Self:
        self.add(drum(int(self.rng.integers(TAKES))), at, db, pan)
        return self

    def roll(self, drum: Drum, start: float, end: float, gap: float, db: float) -> Self:
        """Repeated strokes that grow to `db`."""
        for at in np.arange(start, end, gap):
            self.hit(drum, float(at), db - 10 * float(end - at) / (end - start), -0.1)
        return self

    def shower(
        self, at: float, end: float, db: float, onto: Drum | None = None
    ) -> Self:
        """Falling coins, each of which bounces twice."""
        while at < end:
            pan, level = self.rng.uniform(-0.7, 0.7), db - self.rng.uniform(0, 6)
            bounce = self.rng.uniform(0.04, 0.08)
            for delay, loss in (0, 0), (bounce, 6), (bounce * 1.6, 12):
                self.hit(coin, at + delay, level - loss, pan)
            if onto:
                self.hit(onto, at, level - 1, pan / 3)
            at += self.rng.uniform(0.05, 0.12)
        return self

    def phrase(
        self,
        voice: Instrument,
        tune: str,
        step: float,
        at: float = 0,
        db: float = 0,
        pan: float = 0,
    ) -> Self:
        """Plays a tune in steps of `step` seconds, spreading its notes by pitch."""
        for note in notes(tune):
            place = pan + float(np.clip((np.mean(note.pitches) - 76) / 50, -0.3, 0.3))
            start, held = at + note.step * step, note.length * step * 0.9
            self.chord(voice, note.pitches, start, held, db, place)
        return self

    def _in_room(self, wet: float, ring: float) -> Wave:
        dry = band(self.tape, 35, TOP_HZ)
        echoes = [
            signal.oaconvolve(dry.mean(axis=0), _room(ring, side))[: dry.shape[1]]
            for side in (0, 1)
        ]
        return np.asarray(dry + wet * np.array(echoes))

    def effect(self, lufs: float, wet: float = 0.2) -> Wave:
        """Masters a sound that ends in silence, with its loudest 100 ms at `lufs`."""
        seconds = self.length / frames(1)
        wave = self._in_room(wet, min(1.6, max(0.1, seconds)))[:, : self.length]
        # A tick dies away from its first moment, or it would be heard as a beep.
        wave = fade(wave, 0.0005, seconds if seconds < 0.1 else min(0.7, seconds / 3))
        # A short sound cut off mid-swing would leave an offset.
        window = np.hanning(self.length)
        wave -= wave.sum(axis=1, keepdims=True) * window / window.sum()
        wave = np.pad(wave, ((0, 0), (frames(LEAD_IN_SECONDS), 0)))
        return _limited(wave * gain(lufs - loudest(wave)))

    def loop(self, wet: float = 0.22, ring: float = 1.5) -> Wave:
        """Masters music, folding what rings past the end on to the beginning."""
        wave = self._in_room(wet, ring)
        wave = np.pad(wave, ((0, 0), (0, -wave.shape[1] % self.length)))
        wave = wave.reshape(2, -1, self.length).sum(axis=1)
        return _limited(wave * gain(MUSIC_LUFS - integrated(wave)))
