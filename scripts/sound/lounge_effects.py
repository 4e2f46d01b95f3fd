"""The default theme's effects. Their notes suit both E flat major and C minor."""

import instruments as i
import percussion as p
from dsp import Wave
from mix import Mix

TONIC = "G4+Bb4+Eb5+G5"
HIGH_TONIC = "G4+C5+Eb5+G5+Bb5"
RUN = "Eb5 F5 G5 Bb5 C6 Eb6 F6 G6 Bb6:4"


def _finale(mix: Mix, at: float, held: float, chord: str) -> Mix:
    """The whole band on the tonic."""
    mix.phrase(i.brass, chord, held, at, 1).phrase(i.bass, "Eb2", held, at, -3)
    mix.phrase(i.vibes, "Eb5+G5+C6+F6", held, at, -6, -0.3)
    mix.phrase(i.timpani, "Eb2", held, at, -5).hit(p.crash, at, -9, 0.4)
    return mix.phrase(i.chime, RUN, 0.06, at + 0.2, -10)


def button() -> Wave:
    mix = Mix(0.07).hit(p.click, db=-5).phrase(i.wood_bar, "Bb5", 0.02)
    return mix.effect(-21, 0.03)


def bet_up() -> Wave:
    return Mix(0.35).phrase(i.vibes, "Bb4 Eb5:2", 0.06).hit(p.click, db=-12).effect(-19)


def bet_down() -> Wave:
    return Mix(0.35).phrase(i.vibes, "Bb4 G4:2", 0.06).hit(p.click, db=-12).effect(-19)


def refused() -> Wave:
    mix = Mix(0.4).phrase(i.guitar, "A3+Bb3 r D3+Eb3:2", 0.075)
    return mix.hit(p.thud, db=-5).hit(p.thud, 0.15, -5).effect(-18, 0.05)


def money_in() -> Wave:
    mix = Mix(0.9).hit(p.clunk, db=-4).hit(p.coin, 0.05, -6, -0.3)
    return mix.phrase(i.chime, "Bb5 Eb6:3", 0.1, 0.12).effect(-17)


def spin_start() -> Wave:
    mix = Mix(0.7).hit(p.thud, db=-3).hit(p.brush, db=-7).hit(p.whirr, db=-5)
    return mix.phrase(i.electric_piano, "Bb3 C4 F4 Bb4:2", 0.045, db=-4).effect(-19)


def reel_stop() -> Wave:
    mix = Mix(0.15).hit(p.thud).hit(p.click, db=-10).phrase(i.wood_bar, "Eb4", 0.06)
    return mix.effect(-19, 0.05)


def power_stop() -> Wave:
    mix = Mix(0.6).hit(p.kick).hit(p.clunk, db=-2).hit(p.brush, db=-7)
    return mix.phrase(i.piano, "C2+G2+C3", 0.35).effect(-15)


def special_land() -> Wave:
    mix = Mix(0.9).hit(p.thud, db=-4).phrase(i.vibes, "F5+Bb5", 0.4)
    return mix.phrase(i.chime, "Bb5 C6 F6:4", 0.05, db=-2).effect(-16, 0.3)


def win_plain() -> Wave:
    mix = Mix(1.2).phrase(i.vibes, "G5 Bb5 C6 G5+Eb6:5", 0.095).hit(p.ride, 0.285, -14)
    mix.phrase(i.electric_piano, "Ab3+D4+G4:3 G3+C4+F4+Bb4:6", 0.095, db=-3)
    return mix.phrase(i.bass, "Bb2:3 Eb2:5", 0.095, db=-5).effect(-16)


def win_big() -> Wave:
    line = "Bb4 C5 Eb5 Bb4+Eb5+G5:2 r Ab4+C5+F5:2 Ab4+D5+F5:2"
    mix = Mix(3).phrase(i.brass, line, 0.11).hit(p.kick, 0.33, -5)
    mix.phrase(i.bass, "r:3 Eb2:3 F2:2 Bb1:2", 0.11, db=-3)
    mix.roll(p.snare, 0.66, 1.08, 0.055, -9)
    return _finale(mix, 1.1, 1.1, TONIC).effect(-13, 0.28)


def win_mega() -> Wave:
    line = """Bb4 Eb5 F5 Bb4+Eb5+G5:3 C5 Eb5 G5 C5+Eb5+Ab5:3 Eb5 F5 G5
        C5+Eb5+A5:3 D5+F5+Bb5:2 r D5+F5+Ab5:2 r"""
    mix = Mix(5).phrase(i.brass, line, 0.11)
    mix.phrase(i.bass, "r:3 Eb2:6 Ab2:6 A2:3 Bb2:3 Bb1:3", 0.11, db=-3)
    for at in 0.33, 0.99, 1.65:
        mix.hit(p.kick, at, -5).hit(p.crash, at, -13, -0.4)
    mix.roll(p.snare, 1.7, 2.6, 0.055, -8)
    mix.shower(2.7, 4.2, -15)
    return _finale(mix, 2.64, 1.6, HIGH_TONIC).effect(-12, 0.28)


def count() -> Wave:
    return Mix(0.06).phrase(i.wood_bar, "Bb5", 0.02).hit(p.coin, db=-9).effect(-22, 0)


def count_end() -> Wave:
    mix = Mix(0.8).phrase(i.vibes, "G5+Eb6", 0.4).phrase(i.chime, "Bb6", 0.2, db=-7)
    return mix.hit(p.coin, db=-10).effect(-17)


def coins() -> Wave:
    return Mix(1.8).shower(0, 1.35, 0).effect(-18)


def bell() -> Wave:
    return Mix(2).phrase(i.bell, "Eb6 " * 14 + "Eb6:8", 0.066).effect(-14)


def transition() -> Wave:
    mix = Mix(1.4).hit(p.swell, db=-4, pan=-0.3)
    mix.phrase(i.harp, "Bb3 C4 F4 Ab4 Bb4 C5 F5 Ab5 Bb5 C6 F6", 0.05)
    return mix.phrase(i.vibes, "F5+Bb5+C6", 0.5, 0.55, -2).effect(-17, 0.35)


def congratulations() -> Wave:
    line = "G4+Bb4 G4+Bb4 G4+Bb4 G4+Bb4+Eb5:3 Ab4+C5+Eb5:2 Bb4+D5+F5:2"
    mix = Mix(3.2).phrase(i.brass, line, 0.13).roll(p.snare, 0, 1.28, 0.06, -12)
    mix.phrase(i.timpani, "Bb2:3 Eb2:3 Ab2:2 Bb2:2", 0.13, db=-6)
    return _finale(mix, 1.3, 1.1, TONIC).effect(-14, 0.3)


def reveal() -> Wave:
    mix = Mix(0.9).hit(p.click, db=-5).phrase(i.harp, "Eb4+Bb4", 0.3, db=-3)
    return mix.phrase(i.chime, "F5 Bb5 C6 F6:4", 0.045).effect(-17, 0.3)


def lock() -> Wave:
    mix = Mix(0.45).hit(p.click, db=-4, pan=-0.2).hit(p.click, 0.035, -6, 0.2)
    return mix.hit(p.clunk, 0.08).phrase(i.chime, "C5", 0.1, 0.08, -8).effect(-17, 0.1)


def wheel_tick() -> Wave:
    return Mix(0.045).hit(p.click).hit(p.knock, db=-2).effect(-22, 0)


def wheel_stop() -> Wave:
    mix = Mix(1.3).hit(p.clunk, db=-3).phrase(i.bell, "Eb5+Bb5", 0.4)
    return mix.phrase(i.timpani, "Eb2", 0.4, db=-4).effect(-15)


def jackpot() -> Wave:
    line = """Bb4 Bb4 Bb4 G4+Bb4+Eb5:3 Bb4 Eb5 G5 Eb5+G5+Bb5:4 r
        B4+Eb5+Gb5:3 B4+Eb5+Gb5 r Db5+F5+Ab5:3 Db5+F5+Ab5 r"""
    mix = Mix(6).phrase(i.brass, line, 0.125).phrase(i.bell, "Eb6 " * 12, 0.07, db=-12)
    roots = "r:3 Eb2:6 Eb2:5 B1:5 Db2:5"
    mix.phrase(i.bass, roots, 0.125, db=-4).phrase(i.timpani, roots, 0.125, db=-6)
    mix.hit(p.crash, 1.125, -10, -0.4).roll(p.snare, 1.75, 2.98, 0.055, -8)
    mix.phrase(i.bell, "Eb6 Bb5 G5 Eb5 Bb5 G5 Eb6:4", 0.22, 3, -7)
    mix.shower(3, 5.2, -14)
    return _finale(mix, 3, 2.2, HIGH_TONIC).effect(-11, 0.3)


def countdown() -> Wave:
    mix = Mix(0.2).phrase(i.wood_bar, "F5", 0.12).hit(p.knock, db=-5)
    return mix.effect(-19, 0.1)


def ticket() -> Wave:
    mix = Mix(1.1).hit(p.click, db=-2).hit(p.clunk, 0.88, -1)
    for line in range(8):
        mix.hit(p.paper, 0.04 + line * 0.095, -3)
    return mix.effect(-20, 0.05)


def attendant() -> Wave:
    return Mix(1.7).phrase(i.vibes, "G5 Eb5:2", 0.45).effect(-16, 0.3)


def alarm() -> Wave:
    """A two-tone horn on a tritone, outside the key."""
    return Mix(1.7).phrase(i.organ, "A5 Eb5 " * 3, 0.25).effect(-13, 0.05)


SOUNDS = [
    button,
    bet_up,
    bet_down,
    refused,
    money_in,
    spin_start,
    reel_stop,
    power_stop,
    special_land,
    win_plain,
    win_big,
    win_mega,
    count,
    count_end,
    coins,
    bell,
    transition,
    congratulations,
    reveal,
    lock,
    wheel_tick,
    wheel_stop,
    jackpot,
    countdown,
    ticket,
    attendant,
    alarm,
]
