"""777: the levers, relays and gongs of a stepper, and a 1950s band in C."""

import instruments as i
import percussion as p
from dsp import Wave
from mix import Mix
from song import Song

BLUES = "C7 | C7 | C7 | C7 | F7 | F7 | C7 | C7 | G7 | F7 | C7 | G7"
BOOGIE = "0:2 . t:2 . 7:2 . 9 7 0:2 . 7:2 . 10:2 . 9 7"


def _backbeat(song: Song, db: float) -> None:
    song.beat(p.kick, "X...X..o", db)
    song.beat(p.snare, "..X...X. ..Xo..X.", db + 1, -0.1)
    song.beat(p.ride, "Xx", db - 7, 0.45)
    song.fill(p.tom, "x.xX", 4, db + 1)


def attract() -> Wave:
    song = Song(156, BLUES, swing=0.62)
    tune = """G4 A4 C5 Eb5:.5 E5:1.5 C5 A4 G4 | C5:3 r:5 |
        G4 A4 C5 Eb5:.5 E5:1.5 G5 E5 C5 | Bb4:4 r:4 |
        C5 D5 F5 Ab5:.5 A5:1.5 F5 D5 C5 | Eb5:3 r:5 |
        G4 A4 C5 Eb5:.5 E5:1.5 C5 A4 G4 | C5:3 r:2 E5 F5 F#5 |
        G5:3 F5 D5:2 B4:2 | F5:3 Eb5 C5:2 A4:2 | C5:2 Eb5 E5 C5:2 r:2 | r:8"""
    song.tune(i.saxophone, tune, 0, 0.15, shift=-12)
    lick = "r:3 E5+G5 E5+G5 Eb5+Gb5 D5+F5 C5+E5"
    for bar, shift in (2, 0), (6, 5), (12, -5):
        song.tune(i.guitar, lick, 1, -0.45, bar, shift)
    song.figure(i.guitar, "0 7 9 7", 40, -5, -0.5)
    song.comp(i.piano, ".x.x.xXx", -4, 0.5, 65)
    song.figure(i.bass, BOOGIE, 29, -1)
    _backbeat(song, -8)
    return song.loop(0.2, 1.1)


def base() -> Wave:
    """A slow dance in twelve-eight."""
    chart = "C Am | F G | C Am | Dm7 G7 | C C7 | F Fm | C Am | Dm7 G7"
    song = Song(72, chart, bar=12, beat=3)
    tune = """E5:5 G5 E5:3 C5:3 | A4:5 C5 D5:5 r | E5:5 G5 A5:3 E5:3 | F5:5 E5 D5:4 r:2 |
        G5:5 E5 Bb5:3 G5:3 | A5:5 F5 Ab5:3 F5:3 | E5:3 G5:2 E5 C5:5 r |
        D5:3 F5:2 A4 B4:4 r:2"""
    song.tune(i.organ, tune, -6, 0.25, shift=-12)
    song.comp(i.piano, "xoo", -3, -0.4, 60)
    song.comp(i.guitar, "...x-.", -6, 0.55, 55)
    song.figure(i.bass, "0:3 . . t:2 . 7", 33, -3)
    song.beat(p.brush, "...X..", -13, -0.1)
    song.beat(p.ride, "Xoo", -20, 0.45)
    return song.loop(0.26, 1.3)


def celebration() -> Wave:
    song = Song(188, BLUES)
    tune = """G5+C6 G5+C6 G5+C6 G5+C6:2 A5 G5:2 | Eb5 E5 G5 C5:3 r:2 |
        G5+C6 G5+C6 G5+C6 G5+C6:2 A5 G5:2 | Bb5 A5 G5 E5:3 r:2 |
        A5+C6 A5+C6 A5+C6 A5+C6:2 A5 F5:2 | Eb5 F5 Ab5 A5:3 r:2 |
        G5+C6 G5+C6 G5+C6 G5+C6:2 A5 G5:2 | Eb5 E5 G5 C5:3 r:2 |
        D5 F5 G5 B5:3 G5:2 | C5 Eb5 F5 A5:3 F5:2 | E5 G5 A5 C6:3 r:2 |
        B5 A5 G5 F5 D5 B4 D5 F5"""
    song.tune(i.organ, tune, -1, 0.25)
    song.tune(i.guitar, tune, -3, -0.4, shift=-12)
    song.comp(i.saxophone, "X--x-...", -5, -0.3, 52)
    song.comp(i.piano, "Xxxx", -6, 0.55, 67)
    song.figure(i.bass, BOOGIE, 29, 0)
    song.beat(p.crash, "X".ljust(32, "."), -10, -0.4)
    _backbeat(song, -6)
    return song.loop(0.2, 1.1)


def _gongs(mix: Mix, tune: str, step: float, at: float = 0) -> Mix:
    """Gongs, and the relay that starts their hammers."""
    return mix.hit(p.click, at, -6).phrase(i.bell, tune, step, at)


def button() -> Wave:
    mix = Mix(0.08).hit(p.click).hit(p.knock, db=-3).hit(p.click, 0.025, -6)
    return mix.effect(-21, 0.03)


def bet_up() -> Wave:
    return _gongs(Mix(0.35), "G5 C6", 0.06).effect(-19)


def bet_down() -> Wave:
    return _gongs(Mix(0.35), "G5 E5", 0.06).effect(-19)


def money_in() -> Wave:
    mix = Mix(0.9).shower(0, 0.15, -3, p.tray).hit(p.clunk, 0.22, -2)
    return _gongs(mix, "C6", 0.3, 0.25).effect(-17)


def spin_start() -> Wave:
    """The lever's ratchet, the kick of its spring, and the reels away."""
    mix = Mix(0.95).hit(p.clunk, db=-5, pan=0.5)
    for tooth in range(1, 7):
        mix.hit(p.click, 0.045 * tooth**0.85, -7, 0.5)
    mix.hit(p.clunk, 0.24).hit(p.thud, 0.24, -3).hit(p.tray, 0.25, -12)
    return mix.hit(p.whirr, 0.25, -5).effect(-18, 0.1)


def reel_stop() -> Wave:
    mix = Mix(0.16).hit(p.clunk).hit(p.thud, db=-4).hit(p.click, 0.028, -12)
    return mix.effect(-19, 0.05)


def power_stop() -> Wave:
    mix = Mix(0.45).hit(p.clunk).hit(p.kick, db=-1).hit(p.tray, 0.006, -5)
    return mix.hit(p.clunk, 0.06, -9).effect(-16, 0.15)


def special_land() -> Wave:
    return _gongs(Mix(1).hit(p.clunk, db=-4), "G5 G6:3", 0.07).effect(-16)


def count() -> Wave:
    mix = Mix(0.065).hit(p.click, db=-3).hit(p.tray, db=-5).phrase(i.bell, "G5", 0.02)
    return mix.effect(-22, 0)


def count_end() -> Wave:
    return _gongs(Mix(0.9).hit(p.clunk, db=-4), "C6+G6", 0.3, 0.03).effect(-17)


def win_plain() -> Wave:
    mix = _gongs(Mix(1.2), "E5 G5 C6:5", 0.12)
    return mix.shower(0.3, 0.6, -5, p.tray).effect(-16)


def win_big() -> Wave:
    mix = _gongs(Mix(3), "C5 E5 G5 C6 E5 G5 C6 E6 " + "C6 " * 8 + "E5+G5+C6:12", 0.085)
    mix.phrase(i.organ, "G3+C4+E4:4 A3+C4+F4:2 B3+D4+F4:2 C4+E4+G4+A4:6", 0.17, db=-1)
    return mix.shower(0.6, 2.3, -4, p.tray).effect(-13)


def win_mega() -> Wave:
    peal = "C5 E5 G5 C6 " * 2 + "C5 F5 A5 C6 " * 2 + "D5 G5 B5 D6 " * 2
    mix = _gongs(Mix(5), peal + "C6 E6 " * 8 + "G5+C6+E6:12", 0.085)
    changes = "G3+C4+E4:2 A3+C4+F4:2 B3+D4+F4+G4:2 E4+G4+A4+C5:6"
    mix.phrase(i.organ, changes, 0.34, db=1).phrase(
        i.bass, "C2 F2 G2 C2:3", 0.68, db=-2
    )
    mix.roll(p.snare, 1.3, 2, 0.055, -6).hit(p.crash, 2.04, -5, 0.4)
    return mix.shower(0.7, 4.3, -3, p.tray).effect(-12)


def coins() -> Wave:
    return Mix(1.8).shower(0, 1.35, 0, p.tray).effect(-18)


MUSIC = [attract, base, celebration]
SOUNDS = [
    button,
    bet_up,
    bet_down,
    money_in,
    spin_start,
    reel_stop,
    power_stop,
    special_land,
    count,
    count_end,
    win_plain,
    win_big,
    win_mega,
    coins,
]
