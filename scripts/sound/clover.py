"""Clover: harp, whistle, bodhran and wood, in D."""

import instruments as i
import percussion as p
from dsp import Wave
from mix import Mix
from song import Song


def attract() -> Wave:
    """A jig. The harp doubles the whistle in the second part."""
    chart = (
        "D | G D | Bm | Em A | D | G D | G A | D | Bm | G | D | A | Bm | G D | Em A | D"
    )
    song = Song(112, chart, bar=6, beat=3)
    first = """D5 F#5 A5 A5 F#5 A5 | B5 G5 B5 A5:2 F#5 | D5 F#5 B5 B5 A5 F#5 |
        G5 F#5 E5 E5 F#5 E5 | D5 F#5 A5 A5 F#5 A5 | B5 C#6 D6 A5:2 F#5 |
        G5 B5 G5 E5 F#5 E5 | F#5 D5 D5 D5:2 A5"""
    second = """B5:2 F#5 B5 C#6 D6 | D6 B5 G5 B5:2 G5 | A5:2 F#5 A5 D6 F#6 |
        E6 C#6 A5 E6:2 C#6 | D6 C#6 B5 F#6 E6 D6 | B5 D6 B5 A5 F#5 D5 |
        E5 G5 B5 A5 G5 E5 | F#5 D5 D5 D5:2 r"""
    song.tune(i.whistle, f"{first} | {second}", -2, 0.2)
    song.tune(i.harp, second, -4, -0.2, bar=9, shift=-12)
    song.figure(i.harp, "0:2 7 t12", 45, -5, -0.45)
    song.comp(i.guitar, "X-ox-o", -9, 0.55, 55)
    song.figure(i.bass, "0:3 . .", 35, -6)
    song.beat(p.bodhran, "X..x..", -5)
    song.beat(p.hat, "Xox", -18, -0.6)
    song.beat(p.tipper, "..x.ox .ox.xx", -8, 0.1)
    return song.loop(0.26, 1.7)


def base() -> Wave:
    """A slow air, begun by the harp and answered by a low whistle."""
    chart = "D | G | Bm | A | G | D | Em | A | Bm | G | Em A | D"
    song = Song(76, chart, bar=6)
    call = """F#5:3 E5 D5 A4 | B4:2 D5:2 G5:2 | F#5:3 E5 D5 B4 | E5:6 |
        D5:3 E5 G5 B5 | A5:3 F#5 D5:2"""
    answer = """G4:3 A4 B4 G4 | E4:4 A4:2 | B4:3 C#5 D5 F#5 | E5 D5 B4:3 A4 |
        G4:2 B4 A4 G4 E4 | D4:5 r"""
    song.tune(i.harp, call, 1, 0.2)
    song.tune(i.whistle, answer, -4, 0.25, bar=7)
    song.figure(i.harp, "0:2 7 12 t12 12 7", 43, -4, -0.35)
    song.comp(i.strings, "X-----", -12, 0.1, 55)
    song.beat(p.bodhran, "X..... x....o", -12)
    return song.loop(0.35, 2.2)


def celebration() -> Wave:
    """A reel."""
    chart = (
        "D | G D | D | Em A | D | G D | G A | D | G | D | Em | A | G | D Bm | G A | D"
    )
    song = Song(208, chart, swing=0.54)
    tune = """D6:2 A5 F#5 D5 F#5 A5 D6 | B5 G5 D6 B5 A5 F#5 D5 F#5 |
        A5:2 F#5 A5 D6 E6 F#6 D6 | E6 D6 B5 G5 A5:2 B5 C#6 |
        D6:2 A5 F#5 D5 F#5 A5 D6 | B5 G5 D6 B5 A5 F#5 D5 F#5 |
        G5 A5 B5 D6 C#6 A5 B5 C#6 | D6:2 F#6 E6 D6:2 r:2 |
        G6:2 D6 B5 G5 B5 D6 G6 | F#6:2 D6 A5 F#5 A5 D6 F#6 |
        E6:2 B5 G5 E5 G5 B5 D6 | C#6 A5 E6 C#6 A5:2 r A5 |
        B5 D6 G6 D6 B5 D6 G6 E6 | F#6 D6 A5 F#5 B5:2 D6 B5 |
        G5 B5 D6 B5 A5 C#6 E6 C#6 | D6:2 A5 F#5 D5:2 r A5"""
    song.tune(i.whistle, tune, -2, 0.25)
    song.tune(i.harp, tune, -5, -0.35, shift=-12)
    song.comp(i.guitar, "x-Xo", -4, 0.5, 54)
    song.figure(i.bass, "0:2 . . . 0:2 . 7:2 .", 35, -2)
    song.beat(p.bodhran, "X...x... X..x..x.", -3)
    song.beat(p.tipper, ".oXo", -7, 0.1)
    song.beat(p.hat, "xoXo", -15, 0.6)
    song.beat(p.knock, "..X...Xo", -13, -0.55)
    return song.loop(0.24, 1.6)


def _home(mix: Mix, at: float, held: float) -> Mix:
    """The tonic, under a sweep of the harp."""
    mix.phrase(i.harp, "D3 A3 D4 F#4 A4 D5 F#5 A5 D6:12", 0.045, at, -3)
    mix.phrase(i.strings, "D4+A4+D5+F#5", held, at, -4).hit(p.bodhran, at)
    return mix.phrase(i.bass, "D2", held, at, -4)


def button() -> Wave:
    return Mix(0.07).hit(p.knock).phrase(i.wood_bar, "D5", 0.02).effect(-21, 0.03)


def bet_up() -> Wave:
    return Mix(0.35).phrase(i.harp, "A4 D5", 0.06).effect(-19)


def bet_down() -> Wave:
    return Mix(0.35).phrase(i.harp, "A4 F#4", 0.06).effect(-19)


def money_in() -> Wave:
    mix = Mix(0.9).hit(p.knock, db=-3).hit(p.coin, 0.04, -5, -0.3)
    return mix.phrase(i.harp, "A5 D6", 0.1, 0.12).effect(-17)


def spin_start() -> Wave:
    mix = Mix(0.7).hit(p.knock, db=-3).hit(p.tipper, db=-3).hit(p.whirr, db=-7)
    return mix.phrase(i.harp, "D4 E4 A4 B4", 0.04, db=-2).effect(-19)


def reel_stop() -> Wave:
    mix = Mix(0.13).phrase(i.wood_bar, "D4", 0.05).hit(p.knock).hit(p.tipper, db=-3)
    return mix.effect(-19, 0.05)


def power_stop() -> Wave:
    mix = Mix(0.55).hit(p.bodhran).hit(p.knock, db=-3)
    return mix.phrase(i.harp, "D2+A2+D3", 0.1, db=-3).effect(-16)


def special_land() -> Wave:
    mix = Mix(0.9).hit(p.knock, db=-4).phrase(i.harp, "A5 B5 E6", 0.05)
    return mix.phrase(i.chime, "A6", 0.3, 0.1, -4).effect(-16, 0.3)


def count() -> Wave:
    return Mix(0.06).phrase(i.wood_bar, "A5", 0.02).hit(p.knock, db=-5).effect(-22, 0)


def count_end() -> Wave:
    mix = Mix(0.8).phrase(i.harp, "D5+A5+D6", 0.3).phrase(i.chime, "D6", 0.2, db=-5)
    return mix.effect(-17)


def win_plain() -> Wave:
    mix = Mix(1.2).phrase(i.whistle, "F#5 A5 B5 E6:.4 D6:4", 0.09).hit(p.tipper, db=-5)
    mix.phrase(i.harp, "A3+E4:3 D3+A3+F#4+D5:6", 0.09).hit(p.bodhran, 0.27, -4)
    return mix.effect(-16, 0.3)


def win_big() -> Wave:
    mix = Mix(3).phrase(i.whistle, "D5 F#5 A5 G5 B5 D6 A5 C#6 E6 D6:10", 0.125)
    mix.phrase(i.harp, "D3+A3+F#4 G3+B3+G4 A3+C#4+E4", 0.375)
    mix.roll(p.tipper, 0, 1.1, 0.125, -2)
    return _home(mix, 1.125, 1.1).effect(-13, 0.3)


def win_mega() -> Wave:
    line = "D5 F#5 A5 D6:2 A5 G5 B5 D6 G6:2 D6 E6 D6 B5 C#6 D6 E6 G6:.4 F#6:2.6 D6:12"
    mix = Mix(5).phrase(i.whistle, line, 0.125)
    mix.phrase(i.harp, "D3+A3+F#4 " * 2 + "G3+B3+G4 " * 2 + "E3+B3+G4 A3+C#4+G4", 0.375)
    for beat in range(6):
        mix.hit(p.bodhran, beat * 0.375, -3)
    mix.roll(p.tipper, 0.75, 2.2, 0.0625, -4).hit(p.swell, 1.7, -10, 0.4)
    mix.phrase(i.chime, "D6 E6 F#6 A6 B6 D7:4", 0.09, 2.7, -8).shower(2.4, 4.2, -13)
    return _home(mix, 2.25, 1.9).effect(-12, 0.3)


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
]
