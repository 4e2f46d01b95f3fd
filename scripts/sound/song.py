"""A band that plays to a chord chart.

A rhythm has a character for each step, and repeats: `X` is accented, `x` plain,
`o` soft, `-` holds the one before and `.` rests. Spaces are ignored.
"""

import re
from collections.abc import Iterator

from instruments import Instrument, bass
from mix import Mix
from notation import chords, notes, voicing
from percussion import Drum

ACCENTS = {"X": 0, "x": -4, "o": -9}
LOWEST_BASS = 33


class Song(Mix):
    """Steps are quavers. `swing` is the share of a beat that its first one takes."""

    def __init__(
        self, bpm: float, chart: str, swing: float = 0.5, bar: int = 8, beat: int = 2
    ) -> None:
        self.harmony = list(chords(chart, bar))
        self.bar, self.swing, self.step = bar, swing, 60 / bpm / beat
        super().__init__(len(self.harmony) * self.step)

    def _time(self, step: float) -> float:
        late = (2 * self.swing - 1) * (1 - abs(step % 2 - 1))
        return (step + late) * self.step

    def _play(
        self,
        voice: Instrument,
        pitches: list[int],
        step: float,
        length: float,
        db: float,
        pan: float,
    ) -> None:
        held = (self._time(step + length) - self._time(step)) * 0.88
        at = self._time(step) + self.rng.uniform(0.002, 0.012)
        self.chord(voice, pitches, at, held, db + self.rng.uniform(-1.2, 1.2), pan)

    def _strokes(self, rhythm: str) -> Iterator[tuple[int, int, int]]:
        steps = len(self.harmony)
        for stroke in re.finditer("[Xxo]-*", (rhythm.replace(" ", "") * steps)[:steps]):
            yield stroke.start(), len(stroke[0]), ACCENTS[stroke[0][0]]

    def tune(
        self,
        voice: Instrument,
        tune: str,
        db: float = 0,
        pan: float = 0,
        bar: int = 1,
        shift: int = 0,
    ) -> None:
        """Plays a written line from `bar`, moved by `shift` semitones."""
        for step, length, pitches in notes(tune, self.bar):
            moved = [pitch + shift for pitch in pitches]
            lean = -2 if length <= 1 else 0
            self._play(
                voice, moved, step + (bar - 1) * self.bar, length, db + lean, pan
            )

    def section(self, voice: Instrument, tune: str, db: float, pan: float) -> None:
        """Plays a line with two chord tones under each note that is held."""
        for step, length, pitches in notes(tune, self.bar):
            below = self.harmony[int(step)].tones(pitches[0] - 12, pitches[0] - 2)
            self._play(voice, pitches, step, length, db, pan)
            if length > 1:
                self._play(voice, below[-2:], step, length, db - 3, -pan)

    def comp(
        self, voice: Instrument, rhythm: str, db: float, pan: float, low: int = 53
    ) -> None:
        """Chords, each led smoothly from the last."""
        pitches = self.harmony[-1].tones(low + 3, low + 15)
        for step, length, accent in self._strokes(rhythm):
            # A chord struck just before a change anticipates it.
            chord = self.harmony[(step + step % 2) % len(self.harmony)]
            pitches = voicing(
                chord if self.swing > 0.5 else self.harmony[step], pitches, low
            )
            self._play(voice, pitches, step, length, db + accent, pan)

    def figure(
        self, voice: Instrument, shape: str, low: int, db: float, pan: float = 0
    ) -> None:
        """Repeats a shape of semitones above each root; `t` is the chord's third."""
        words = shape.split()
        for step, chord in enumerate(self.harmony):
            word, _, length = words[step % len(words)].partition(":")
            if word != ".":
                third = chord.intervals[0]
                interval = int(word[1:] or 0) + third if word[0] == "t" else int(word)
                pitch = chord.bass(low) + interval
                self._play(voice, [pitch], step, float(length or 1), db, pan)

    def walk(self, db: float) -> None:
        """A bass line: the root, chord tones, then a semitone's lead to the next root."""
        pitch = LOWEST_BASS
        for step in range(0, len(self.harmony), 2):
            chord = self.harmony[step]
            after = (step + 2) % len(self.harmony)
            if step % self.bar == 0 or chord != self.harmony[step - 1]:
                pitch = chord.bass(LOWEST_BASS)
            elif after % self.bar == 0 or chord != self.harmony[after]:
                goal = self.harmony[after].bass(LOWEST_BASS)
                pitch = goal + (1 if pitch > goal + 1 or pitch == goal - 1 else -1)
            else:
                rising = step // self.bar % 2 == 0 or chord.bass(LOWEST_BASS) < 39
                above, below = chord.tones(pitch + 2, 60), chord.tones(24, pitch - 1)
                pitch = above[0] if rising else below[-1]
            self._play(bass, [pitch], step, 2, db, 0)

    def beat(self, drum: Drum, rhythm: str, db: float, pan: float = 0) -> None:
        for step, _, accent in self._strokes(rhythm):
            at = self._time(step) + self.rng.uniform(0.002, 0.008)
            self.hit(drum, at, db + accent + self.rng.uniform(-1.5, 1), pan)

    def fill(self, drum: Drum, rhythm: str, every: int, db: float) -> None:
        """Plays a rhythm at the end of every few bars."""
        self.beat(drum, rhythm.rjust(every * self.bar, "."), db, -0.2)
