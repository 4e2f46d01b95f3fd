"""Comparing the VM's screen with what the headless renderer draws."""

from PIL import Image, ImageChops, ImageOps, ImageStat

# The mean difference of a colour, out of 255, below which two pictures are of the same screen.
ALIKE = 10
# Lettering is brighter than this, and a menu's plates are darker.
INK = 150


def difference(first: Image.Image, second: Image.Image) -> float:
    """Small, so that filtering and twinkling lights do not count."""
    small = [
        picture.convert("RGB").resize((32, 32), Image.Resampling.BOX)
        for picture in (first, second)
    ]
    return sum(ImageStat.Stat(ImageChops.difference(*small)).mean) / 3


def shows(screen: Image.Image, expected: Image.Image, rotation: int = 0) -> bool:
    """Whether the screen is the picture, turned clockwise and between black bars."""

    def distance(turn: int) -> float:
        return difference(
            screen, ImageOps.pad(expected.rotate(-turn, expand=True), screen.size)
        )

    return distance(rotation) < min(ALIKE, distance(rotation + 180) / 2)


def is_black(screen: Image.Image) -> bool:
    return screen.convert("RGB").getbbox() is None


def has_text(screen: Image.Image, point: tuple[int, int]) -> bool:
    x, y = on_panel(point, screen.size, 0)
    x, y = x * screen.width, y * screen.height
    patch = screen.convert("L").crop((x - 20, y - 5, x + 20, y + 5))
    return any(patch.histogram()[INK:])


def is_art(screen: Image.Image) -> bool:
    """A console, or a renderer that draws only the background, has few colours."""
    return screen.getcolors(5000) is None


def on_panel(
    point: tuple[int, int], panel: tuple[int, int], rotation: int
) -> tuple[float, float]:
    """Where a point of the 1920x1080 screen is shown, in fractions of the panel."""
    width, height = panel if rotation % 180 == 0 else panel[::-1]
    scale = min(width / 1920, height / 1080)
    x, y = (
        0.5 + (point[0] - 960) * scale / width,
        0.5 + (point[1] - 540) * scale / height,
    )
    for _ in range(rotation // 90):
        x, y = 1 - y, x
    return x, y
