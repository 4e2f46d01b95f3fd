"""Reads tunes and chord charts.

A tune is `C5:2 r Eb4+G4:5 | ...`: a note, a rest or a chord, and its length in steps.
A chart is `Cm9 | Fm9 Bb13 | ...`: the chords of a bar share it equally.
"""

from collections.abc import Iterator
from typing import NamedTuple

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
# The third and fifth come first. Extended chords leave their root to the bass.
QUALITIES = {
    "": (4, 7, 0),
    "m": (3, 7, 0),
    "6": (4, 7, 9, 0),
    "69": (4, 7, 9, 2),
    "7": (4, 7, 10, 0),
    "9": (4, 7, 10, 2),
    "13": (4, 9, 10, 2),
    "7b9": (4, 7, 10, 1),
    "maj9": (4, 7, 11, 2),
    "m6": (3, 7, 9, 0),
    "m7": (3, 7, 10, 0),
    "m9": (3, 7, 10, 2),
    "m7b5": (3, 6, 10, 0),
    "dim7": (3, 6, 9, 0),
}


class Note(NamedTuple):
    step: float
    length: float
    pitches: list[int]


class Chord(NamedTuple):
    root: int
    intervals: tuple[int, ...]

    def tones(self, low: int, high: int) -> list[int]:
        return [p for p in range(low, high) if (p - self.root) % 12 in self.intervals]

    def bass(self, low: int) -> int:
        return low + (self.root - low) % 12


def _pitch_class(name: str) -> int:
    return LETTERS[name[0]] + ACCIDENTALS[name[1:]]


def notes(tune: str, bar_steps: int | None = None) -> Iterator[Note]:
    step = 0.0
    for number, bar in enumerate(tune.split("|"), 1):
        for word in bar.split():
            names, _, written = word.partition(":")
            length = float(written or 1)
            if names != "r":
                pitches = [
                    _pitch_class(name[:-1]) + 12 * (int(name[-1]) + 1)
                    for name in names.split("+")
                ]
                yield Note(step, length, pitches)
            step += length
        if bar_steps and step != number * bar_steps:
            raise ValueError(f"bar {number} is not {bar_steps} steps long: {bar}")


def chords(chart: str, bar_steps: int) -> Iterator[Chord]:
    """The chord in force at each step."""
    for bar in chart.split("|"):
        names = bar.split()
        for step in range(bar_steps):
            name = names[step * len(names) // bar_steps]
            split = 2 if name[1:2] in ("#", "b") else 1
            yield Chord(_pitch_class(name[:split]), QUALITIES[name[split:]])


def voicing(chord: Chord, previous: list[int], low: int) -> list[int]:
    """The inversion that moves the voices least, with no semitone at its edges."""

    def effort(pitches: list[int]) -> int:
        moves = sum(min(abs(p - q) for q in previous) for p in pitches)
        return moves + 9 * (1 in (pitches[1] - pitches[0], pitches[-1] - pitches[-2]))

    return min((chord.tones(p, p + 12) for p in range(low, low + 8)), key=effort)
