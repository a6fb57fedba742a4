"""System fonts for characters in names and chat that the bundled fonts lack."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Final

import pygame
import pygame.freetype
from pygame import Surface

from nucleum_game.ui import raster
from nucleum_game.ui.theme import Colour

FONT_FAMILIES: Final = (
    *("Segoe UI Emoji", "Apple Color Emoji", "Noto Color Emoji"),
    *("Microsoft YaHei", "Malgun Gothic", "Yu Gothic", "Segoe UI Symbol", "Segoe UI"),
    *("PingFang SC", "Hiragino Sans GB", "Apple SD Gothic Neo", "Arial Unicode MS"),
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Micro Hei", "Droid Sans Fallback"),
    *("Noto Sans", "DejaVu Sans", "Symbola"),
)


class FallbackFont:
    """A system font file. Fixed-size bitmap glyphs, common for emoji, are scaled."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._freetype_font = pygame.freetype.Font(path)
        self._bitmap_size = (
            None if self._freetype_font.scalable else max(self._freetype_font.get_sizes())[-1]
        )

    def has_glyph(self, character: str) -> bool:
        """Return whether the font has a glyph for `character`."""
        return None not in self._freetype_font.get_metrics(character, self._bitmap_size or 12)

    def measure_width(self, text: str, size: int) -> int:
        """Return the width of `text` in pixels."""
        font, scale = self._get_font_and_scale(size)
        return round(font.size(text)[0] * scale)

    def render_text(self, text: str, size: int, colour: Colour) -> tuple[Surface, int]:
        """Return the rendered `text` and the offset of its baseline from the top."""
        font, scale = self._get_font_and_scale(size)
        surface = raster.premultiply_alpha(font.render(text, True, colour[:3]))
        return pygame.transform.smoothscale_by(surface, scale), round(font.get_ascent() * scale)

    def _get_font_and_scale(self, size: int) -> tuple[pygame.Font, float]:
        font = _load_font(self._path, size)
        return font, 1.15 * size / font.get_height() if self._bitmap_size else 1


@lru_cache(maxsize=32)
def _load_font(path: str, size: int) -> pygame.Font:
    return pygame.Font(path, size)


def _iter_font_paths() -> Iterator[str]:
    return filter(None, map(pygame.font.match_font, FONT_FAMILIES))


@cache
def _load_installed_fonts() -> list[FallbackFont]:
    """Load the installed `FONT_FAMILIES`. This is slow, so it runs only on first use."""
    pygame.font.init()
    fonts = []
    for path in _iter_font_paths():
        with suppress(OSError, ValueError, pygame.error):  # a file that FreeType cannot read
            fonts.append(FallbackFont(path))
    return fonts


@lru_cache(maxsize=4096)
def find_fallback_font(character: str) -> FallbackFont | None:
    """Return the first installed font of `FONT_FAMILIES` that has `character`, or None."""
    return next((font for font in _load_installed_fonts() if font.has_glyph(character)), None)
