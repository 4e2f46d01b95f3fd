"""The default theme's loops: a late-night lounge band, in E flat and C minor."""

import instruments as i
import percussion as p
from dsp import Wave
from song import Song


def _brushes(song: Song, db: float) -> None:
    song.beat(p.sweep, "x.o.", db - 5, -0.3)
    song.beat(p.brush, "..X...X. ..X..oX. ..X...X. ..Xo..Xo", db, -0.15)
    song.beat(p.ride, "x.Xox.Xo x.X.x.Xo", db - 4, 0.45)


def _sticks(song: Song, db: float) -> None:
    song.beat(p.ride, "x.Xx", db - 3, 0.45)
    song.beat(p.hat, "..X.", db - 7, -0.4)
    song.beat(p.kick, "X...x... X...x..o", db + 2)
    song.beat(p.snare, "..x...x. ..x..ox.", db + 1, -0.1)
    song.fill(p.tom, "ox.xX", 4, db + 3)
    song.beat(p.crash, "X".ljust(64, "."), db, -0.45)


def base() -> Wave:
    song = Song(
        92,
        """Ebmaj9 | Cm9 | Fm9 | Bb13 | Gm7 | C7b9 |
        Fm9 | Db9 | Gm7 Cm9 | F9 | Fm9 | Bb13""",
        swing=0.66,
    )
    tune = """r:2 G4 Bb4 D5:4 | r:3 Eb5 D5 Bb4 G4:2 | Ab4:5 r:3 | r:8 |
        r:2 Bb4 D5 F5:4 | r:3 G5 E5 Db5 Bb4:2 | C5:5 r G4 Ab4 | B4:3 Eb5:4 r |
        D5:3 Bb4 G4:4 | r:2 A4 C5 G5:3 F5 | Eb5:3 C5:4 r | G4+D5:5 r:3"""
    song.tune(i.vibes, tune, -4, 0.3)
    song.tune(i.electric_piano, "r:3 G5 F5 D5 C5:2", -7, -0.4, bar=4)
    song.comp(i.electric_piano, "X--o--.. x-----.. ..x--... x---.o-.", -4, -0.35)
    song.walk(-4)
    _brushes(song, -14)
    return song.loop()


def attract() -> Wave:
    song = Song(
        126,
        """Eb69 | Gm7 C7b9 | Fm9 | Bb13 | Eb69 | Bbm9 Eb9 | Abmaj9 | Db9 |
        Gm7 | C7b9 | Fm9 | Abm6 | Gm7 C7b9 | Fm9 Bb13 | Eb69 Cm9 | Fm9 Bb13""",
        swing=0.65,
    )
    call = """G4 Bb4 C5 G5:3 F5 Eb5 | F5:2 D5 E5:4 r | r Ab4 C5 Eb5 G5:2 F5 Eb5 |
        D5:3 G4:3 r:2 | G4 Bb4 C5 G5:3 F5 G5 | Ab5:2 F5 G5:3 F5 Db5 |
        C5:3 Eb5 G5:3 Eb5 | F5:5 r:3"""
    answer = """r Bb4 D5 F5:3 D5 Bb4 | Db5:3 C5 Bb4:2 G4 E4 | r Ab4 C5 Eb5:3 C5 Ab4 |
        B4:3 Bb4 Ab4:2 F4 Ab4 | Bb4:2 D5 E5:3 Db5 Bb4 | Ab4 C5 Eb5 G5:3 F5 D5 |
        Eb5:6 r:2 | r:8"""
    song.tune(i.vibes, call, 0, 0.3)
    song.tune(i.saxophone, answer, -3, -0.2, bar=9, shift=-12)
    song.tune(i.vibes, answer, -5, 0.3, bar=9)
    song.tune(i.vibes, "C6 Ab5 G5 Eb5 D5 C5 Bb4 Ab4", -2, 0.3, bar=16)
    song.comp(i.electric_piano, "X--x-... ..x-.x--", -5, -0.4)
    song.comp(i.brass, "." * 24 + "....X.x." + "." * 24 + "...x-.X.", -4, 0.2, 60)
    song.walk(-2)
    _brushes(song, -11)
    return song.loop()


def free_games() -> Wave:
    song = Song(
        168,
        """Eb6 | C7 | F9 | F9 | Fm7 | Bb9 | Gm7 C7 | Fm7 Bb9 |
        Eb6 | Eb9 | Ab6 | Adim7 | Eb6 C7 | F9 Bb9 | Eb6 | Bb13""",
        swing=0.62,
    )
    tune = """Bb4 C5 Eb5 G5:3 r:2 | G5 E5 C5 Bb4:3 r:2 | A4 C5 Eb5 G5:2 F5 G5:2 |
        F5:3 r:5 | Ab4 C5 Eb5 F5:3 r:2 | F5 D5 Bb4 Ab4:3 r:2 |
        Bb4:2 D5:2 E5:2 G5:2 | F5:3 r:5 | Bb4 C5 Eb5 G5:3 r:2 |
        G5 F5 Eb5 Db5:3 r:2 | C5 Eb5 F5 Ab5:3 F5:2 | Gb5:3 Eb5 C5:2 Eb5 Gb5 |
        G5:2 Bb5:2 G5:2 E5:2 | F5 G5 Eb5 C5 D5:2 F5:2 | Eb5:4 r:4 | r:8"""
    song.section(i.brass, tune, -2, 0.2)
    song.tune(i.vibes, "r:3 C6 A5 G5 Eb5 C5", 0, -0.4, bar=4)
    song.tune(i.vibes, "r:3 Ab5 G5 F5 D5 C5", 0, -0.4, bar=8)
    song.tune(i.vibes, "r:4 G5 Bb5 C6 Eb6 | D6 C6 Ab5 G5 F5 D5 C5 Ab4", 0, -0.4, bar=15)
    song.comp(i.guitar, "x.X.", -7, -0.5)
    song.comp(i.piano, "X-.x.... ..x..x..", -7, 0.5, 57)
    song.walk(-1)
    _sticks(song, -12)
    return song.loop()


def locked_wilds() -> Wave:
    """A mambo."""
    song = Song(
        144,
        """Cm7 | F9 | Cm7 | F9 | Fm7 | Bb9 | Eb6 | G7 |
        Cm7 | F9 | Cm7 | F9 | Ab7 | G7 | Cm7 | G7""",
    )
    tune = """G5:2 r G5 r Eb5 F5 G5 | A5:3 F5:3 r:2 | G5:2 r G5 r Eb5 D5 C5 |
        Eb5:3 C5:3 r:2 | Ab5:2 r Ab5 r F5 G5 Ab5 | C6:3 Ab5:3 F5:2 |
        G5:3 Bb5:3 G5 Eb5 | D5:3 B4:3 r:2"""
    reply = """C5 Eb5 G5 Bb5:3 G5:2 | A5 G5 r F5:3 r:2 | C5 Eb5 G5 Bb5:3 C6:2 |
        A5 G5 r Eb5:3 r:2 | Gb5:3 Eb5:3 C5:2 | F5:3 D5:3 B4:2 | C5:4 r:4 |
        r G4 r B4 r D5 F5:2"""
    song.tune(i.vibes, tune, 0, 0.3)
    song.section(i.brass, "r:8 |" * 8 + reply, -3, 0.25)
    song.figure(i.piano, "12 t 7 12 . t12 . 7 . 12 . t . 7 . t12", 53, -6, -0.45)
    song.comp(i.electric_piano, "x--x--..", -7, 0.1)
    song.figure(i.bass, "0:3 . . 7:3 . . 12:2 .", 33, -1)
    song.beat(p.knock, "X..X..X. ..X.X...", -14, 0.5)
    song.beat(p.hat, "Xoxo", -17, -0.5)
    song.beat(p.tipper, "..x...XX", -9, -0.25)
    song.beat(p.kick, "X..x....", -10)
    song.fill(p.snare, "xx.xXX", 8, -10)
    return song.loop()


def vault() -> Wave:
    """A heist: a tiptoeing riff and a ticking clock."""
    song = Song(
        108,
        "Cm6 | Cm6 | Cm6 | Cm6 | Fm6 | Fm6 | Cm6 | Cm6 | Ab9 | G7b9 | Cm6 | G7b9",
        swing=0.67,
    )
    riff = "C2 r:2 G2 Gb2 r Eb2 r | C2 r:2 Eb2 r G1 A1 B1"
    for bar, shift in (1, 0), (3, 0), (5, 5), (7, 0):
        song.tune(i.bass, riff, 1, bar=bar, shift=shift)
        song.tune(i.guitar, riff, -7, -0.4, bar, shift + 12)
    turn = """Ab1:2 C2:2 Eb2:2 Gb2:2 | G2:2 F2:2 D2:2 B1:2 |
        C2 r:2 G2 Gb2 r Eb2 r | G1:2 r:3 G1 A1 B1"""
    song.tune(i.bass, turn, -1, bar=9)
    tune = """r:8 | r:8 | r:2 G4 r C5 r D5 Eb5 | r D5:2 A4:4 r | r:2 C5 r F5 r G5 Ab5 |
        r G5:2 D5:4 r | Eb5 r D5 r C5 r Gb4 G4 | r:8 | Gb5:3 Eb5 Bb4:3 C5 |
        F5:3 D5 Ab4:3 B4 | C5:3 r:5 | r:8"""
    song.tune(i.vibes, tune, 0, 0.3)
    song.tune(i.brass, "r:3 Eb4+A4+D5 r Eb4+A4+D5:2 r", -4, -0.2, bar=8)
    song.tune(i.brass, "F4+B4+Eb5 r:2 F4+Ab4+D5:3 r:2", -4, -0.2, bar=12)
    song.comp(i.strings, "x-------", -9, 0.1, 55)
    song.beat(p.hat, "X..o", -16, 0.4)
    song.beat(p.click, "..X.", -16, -0.6)
    song.beat(p.brush, "......X.", -13)
    return song.loop(0.28, 1.9)


def wheel() -> Wave:
    """A game show: a snare roll under a climbing sequence."""
    song = Song(152, "Eb | Eb | C7 | C7 | Fm | Fm | D7 | D7 | Gm | Ab | Adim7 | Bb7")
    tune = """Eb4:2 r Eb4 G4:2 Bb4:2 | Eb5:3 Bb4:3 r:2 | E4:2 r E4 G4:2 C5:2 |
        E5:3 C5:3 r:2 | F4:2 r F4 Ab4:2 C5:2 | F5:3 C5:3 r:2 |
        F#4:2 r F#4 A4:2 D5:2 | F#5:3 D5:3 r:2 | G5:3 D5:3 G5:2 |
        Ab5:3 Eb5:3 Ab5:2 | A5:3 Gb5:3 A5:2 | Bb5:4 Ab5 F5 D5 Bb4"""
    song.section(i.brass, tune, -2, 0.25)
    song.figure(i.wood_bar, "0 t 12 t t12 12 t 12", 67, -7, -0.45)
    song.figure(i.bass, "0 . 12 . 0 0 12 .", 34, 0)
    song.figure(i.timpani, "0 . . . . . . .", 41, -6)
    song.comp(i.organ, ".x.x", -8, 0.5)
    for pair in range(6):
        start = pair * 16 * song.step
        song.roll(p.snare, start, start + 15.9 * song.step, song.step / 3, -15)
    song.beat(p.crash, "X".ljust(32, "."), -12, -0.4)
    return song.loop()


def jackpot() -> Wave:
    song = Song(
        120, "Eb | Ab Eb | Cm Ab | Bb | Eb | Gm Ab | Fm7 Bb | Eb | B | Db | Eb | Ab Bb"
    )
    tune = """Eb5:3 Bb4:.5 Eb5:.5 G5:4 | Ab5:2 G5 F5 G5:4 | Eb5:3 G5 Ab5:2 C5:2 |
        F5:6 Bb4 D5 | Eb5:3 Bb4:.5 Eb5:.5 G5:4 | Bb5:3 G5 C6:4 |
        Ab5:2 G5 F5 D5:2 F5:2 | Eb5:6 r:2 | Gb5:3 Eb5:.5 Gb5:.5 B5:4 |
        Ab5:3 F5:.5 Ab5:.5 Db6:4 | Bb5:8 | C6:2 Ab5:2 F5:2 D5:2"""
    song.section(i.brass, tune, 0, 0.2)
    song.figure(i.chime, "0 7 12 t12 19 t12 12 7", 67, -11, -0.5)
    song.comp(i.strings, "X---", -6, -0.2)
    song.figure(i.bass, "0:3 . . 0", 34, -1)
    song.figure(i.timpani, "0 . . . 0 . . 0", 39, -5, 0.1)
    song.beat(p.snare, "x.Xoo.Xo", -9, -0.15)
    song.fill(p.tom, "xxXX", 4, -6)
    song.beat(p.crash, "X".ljust(16, "."), -9, 0.45)
    return song.loop(0.3, 2)


def celebration() -> Wave:
    """A shout chorus over jungle toms."""
    song = Song(
        192,
        "Eb6 | Eb9 | Ab6 | Db9 | Eb6 | C7 | F9 | Bb9 | Gm7 C7 | Fm7 Bb9 | Eb6 | Bb13",
        swing=0.6,
    )
    tune = """G5:2 r G5:2 Eb5 F5 G5 | Bb5:3 G5:3 r:2 | Ab5:2 r Ab5:2 F5 G5 Ab5 |
        B5:3 Ab5:3 r:2 | Bb5:2 r C6:2 Bb5 G5 Eb5 | G5:3 E5:3 r:2 |
        r F5 G5 A5 C6:2 A5:2 | Bb5:3 F5:3 r:2 | Bb5:2 r G5:3 E5:2 |
        Ab5:2 r F5:3 D5:2 | Eb5:2 r G5:2 r Bb5:2 | r:4 Bb4 C5 Eb5 F5"""
    song.section(i.brass, tune, -1, 0.25)
    song.tune(i.vibes, tune, -8, -0.4)
    song.comp(i.saxophone, "X--x-...", -6, -0.45, 51)
    song.comp(i.piano, "..X...X.", -7, 0.5, 58)
    song.walk(0)
    song.beat(p.tom, "X.oX.ox.", -8, 0.15)
    _sticks(song, -11)
    return song.loop()


def suspense() -> Wave:
    """Stays on the dominant, so that it promises neither a win nor a loss."""
    song = Song(160, "G7b9 | G7b9")
    shiver = "G4:.5 Ab4:.5 " * 4 + "B4:.5 C5:.5 " * 4 + "|"
    shiver += "D5:.5 Eb5:.5 " * 4 + "F5:.5 Ab5:.5 " * 4
    song.tune(i.vibes, shiver, -7, 0.35)
    song.comp(i.strings, "X---", -4, -0.3, 60)
    song.figure(i.bass, "0:.7", 36, -4)
    song.beat(p.tom, "Xx..", 2)
    song.beat(p.hat, "Xo", -13, -0.45)
    return song.loop()


MUSIC = [
    attract,
    base,
    suspense,
    celebration,
    free_games,
    locked_wilds,
    vault,
    wheel,
    jackpot,
]
