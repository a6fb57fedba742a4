"""The dark colour palette and the fonts."""

from enum import Enum
from pathlib import Path
from typing import Final

type Colour = tuple[int, int, int] | tuple[int, int, int, int]

ASSET_DIRECTORY: Final = Path(__file__).parent.parent / "assets"

BLACK: Final[Colour] = (0, 0, 0)
WHITE: Final[Colour] = (255, 255, 255)
INK: Final[Colour] = (11, 18, 25)
PANEL: Final[Colour] = (18, 28, 38)
RAISED: Final[Colour] = (28, 42, 56)
HOVER: Final[Colour] = (40, 59, 77)
LINE: Final[Colour] = (52, 72, 90)
LAND_DARK: Final[Colour] = (16, 34, 43)
LAND: Final[Colour] = (27, 58, 54)
BRASS: Final[Colour] = (201, 164, 92)
PAPER: Final[Colour] = (241, 233, 214)
MUTED: Final[Colour] = (147, 164, 179)
FAINT: Final[Colour] = (96, 114, 130)
URANIUM: Final[Colour] = (141, 255, 90)
ELECTRIC: Final[Colour] = (255, 194, 71)
WARNING: Final[Colour] = (246, 147, 72)
DANGER: Final[Colour] = (255, 107, 97)

GREEN: Final[Colour] = (48, 166, 124)
ORANGE: Final[Colour] = (255, 160, 32)
PURPLE: Final[Colour] = (164, 131, 224)
IVORY: Final[Colour] = (228, 224, 210)

SEAT_COLOURS: Final[dict[str, Colour]] = {
    "red": (255, 107, 97),
    "teal": (49, 212, 200),
    "yellow": (255, 216, 77),
    "blue": (104, 148, 246),
    "purple": (185, 80, 170),
    "white": (245, 245, 250),
}


class Font(Enum):
    """A bundled font. The value is its file name."""

    BODY = "Inter-Regular.ttf"
    BOLD = "Inter-SemiBold.ttf"
    TITLE = "Besley-Bold.ttf"


BODY: Final = Font.BODY
BOLD: Final = Font.BOLD
TITLE: Final = Font.TITLE

MIN_FONT_SIZE: Final = 12
MIN_CANVAS_SIZE: Final = (1280, 650)
TABLE_CANVAS_SIZE: Final = (1600, 900)
"""The window size above which a table is magnified instead of given more units."""


def get_alpha(colour: Colour) -> int:
    """Return the alpha of `colour`, from 0 to 255."""
    return colour[3] if len(colour) == 4 else 255


def replace_alpha(colour: Colour, alpha: float) -> Colour:
    """Return a copy of `colour` with `alpha`, clamped to the range 0 to 255."""
    return (colour[0], colour[1], colour[2], max(0, min(255, round(alpha))))


def blend_colours(start: Colour, end: Colour, fraction: float) -> Colour:
    """Return the opaque colour interpolated from `start` to `end` by `fraction`."""
    red, green, blue = (
        round(start[channel] + (end[channel] - start[channel]) * fraction) for channel in range(3)
    )
    return (red, green, blue)
