"""Text layout in pixels: Unicode, mixed styles, inline icons, fitting and wrapping."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
import pygame.freetype
from pygame import Surface

from nucleum_game.ui import font_fallback, raster
from nucleum_game.ui.cache import MEGABYTE, LruCache, count_surface_bytes
from nucleum_game.ui.theme import ASSET_DIRECTORY, BOLD, PAPER, TITLE, Colour, Font, get_alpha

LINE_HEIGHT = 1.2
_CAP_HEIGHT = 0.73
_ICON_SIZE = 1.2
_ICON_ADVANCE = 1.3
_MAX_TEXT_LENGTH = 4000
"""Maximum number of characters laid out from one string; no window fits more."""


class Span:
    """Text with its own colour or font. None inherits from the surrounding text."""

    __slots__ = ("colour", "font", "text")

    def __init__(self, text: str, colour: Colour | None = None, font: Font | None = None) -> None:
        self.text, self.colour, self.font = text, colour, font


class Icon(NamedTuple):
    """An inline icon. A `colour` of None inherits the text colour."""

    name: str
    colour: Colour | None = None


type Content = str | Sequence[str | Span | Icon]
"""Plain or rich text. Strings are never parsed, so a player's name cannot be markup."""


class Run(NamedTuple):
    """Text in one style or, if `font` is None, the name of an icon."""

    text: str
    colour: Colour
    font: Font | None


type Runs = tuple[Run, ...]


class RenderedLine(NamedTuple):
    """A rendered line, with its capital letters centred vertically on `surface`."""

    surface: Surface
    size: int
    is_truncated: bool


_line_cache: LruCache[RenderedLine] = LruCache(
    6 * MEGABYTE, lambda line: count_surface_bytes(line.surface)
)


@lru_cache(maxsize=96)
def _load_font(font: Font, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(ASSET_DIRECTORY / "fonts" / font.value, size)


@cache
def _load_freetype_font(font: Font) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(ASSET_DIRECTORY / "fonts" / font.value, 12)


@lru_cache(maxsize=4096)
def _has_glyph(character: str, font: Font) -> bool:
    return None not in _load_freetype_font(font).get_metrics(character)


def has_glyphs(text: str, font: Font) -> bool:
    """Return whether `font` has a glyph for every character of the printable `text`."""
    return all(_has_glyph(character, font) for character in text.replace("\n", ""))


def can_draw_text(text: str) -> bool:
    """Return whether the bundled and system fonts together cover all of `text`."""
    normalized_text = _create_run(text, PAPER, BOLD).text
    return all(
        fallback_font or has_glyphs(segment, BOLD)
        for segment, fallback_font in _split_by_font(normalized_text, BOLD)
    )


def _split_by_font(text: str, font: Font) -> list[tuple[str, font_fallback.FallbackFont | None]]:
    """Split `text` into (segment, fallback font) pairs, replacing newlines with spaces.

    The fallback font is None if `font` has the glyphs or no installed font does.
    """
    text = text.replace("\n", " ")
    if text.isascii() or has_glyphs(text, font):
        return [(text, None)]
    segments = groupby(
        text,
        lambda character: (
            None if has_glyphs(character, font) else font_fallback.find_fallback_font(character)
        ),
    )
    return [("".join(segment), fallback_font) for fallback_font, segment in segments]


def _sanitize_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cs":
        return "\ufffd"
    if category in ("Cc", "Zl", "Zp") and character != "\n":
        return " "
    return "" if category == "Cf" or "\ufe00" <= character <= "\ufe0f" else character


@lru_cache(maxsize=4096)
def _create_run(text: str, colour: Colour, font: Font) -> Run:
    text = unicodedata.normalize("NFC", "".join(map(_sanitize_character, text)))
    # Besley draws a blank for a glyph that it lacks.
    if font is TITLE and not has_glyphs(text, TITLE):
        font = BOLD
    return Run(text, colour, font)


def create_runs(content: Content, colour: Colour, font: Font) -> Runs:
    """Convert `content` to runs with resolved styles and sanitized characters."""
    if isinstance(content, str):
        return (_create_run(content[:_MAX_TEXT_LENGTH], colour, font),)
    runs = []
    for part in content:
        if isinstance(part, Icon):
            runs.append(Run(part.name, part.colour or colour, None))
        elif isinstance(part, Span):
            runs.append(
                _create_run(part.text[:_MAX_TEXT_LENGTH], part.colour or colour, part.font or font)
            )
        else:
            runs.append(_create_run(part[:_MAX_TEXT_LENGTH], colour, font))
    return tuple(runs)


def convert_to_plain_text(runs: Runs) -> str:
    """Return the text of `runs`, with each icon as its name in brackets."""
    text = "".join(run.text if run.font else f"[{run.text}]" for run in runs)
    return text.replace("\N{NO-BREAK SPACE}", " ")


@lru_cache(maxsize=16384)
def _measure_run(text: str, font: Font | None, size: int) -> int:
    if font is None:
        return round(size * _ICON_ADVANCE)
    return sum(
        fallback_font.measure_width(segment, size)
        if fallback_font
        else _load_font(font, size).size(segment)[0]
        for segment, fallback_font in _split_by_font(text, font)
    )


def measure_runs(runs: Runs, size: int) -> int:
    """Return the width of `runs` on one line, in pixels."""
    return sum(_measure_run(run.text, run.font, size) for run in runs)


def _split_runs(runs: Runs, count: int) -> tuple[Runs, Runs]:
    """Split `runs` after the first `count` characters and icons."""
    for index, run in enumerate(runs):
        length = len(run.text) if run.font else 1
        if count == 0:
            return runs[:index], runs[index:]
        if count < length:
            head, tail = run._replace(text=run.text[:count]), run._replace(text=run.text[count:])
            return (*runs[:index], head), (tail, *runs[index + 1 :])
        count -= length
    return runs, ()


def _count_fitting_characters(runs: Runs, size: int, max_width: int) -> int:
    """Return how many characters and icons of `runs` fit in `max_width`."""
    counts = range(1, sum(len(run.text) if run.font else 1 for run in runs) + 1)
    return bisect_right(
        counts, max_width, key=lambda count: measure_runs(_split_runs(runs, count)[0], size)
    )


def render_line(runs: Runs, size: int, min_size: int, max_width: int | None) -> RenderedLine:
    """Return `runs` rendered on one line at `size`, using a cache.

    To fit `max_width`, the font shrinks as far as `min_size`, and then the text is truncated with
    an ellipsis.
    """

    def render_surface() -> RenderedLine:
        fitted_size = size
        while max_width is not None and measure_runs(runs, fitted_size) > max_width:
            if fitted_size <= min_size:
                ellipsis = Run("…", runs[-1].colour if runs else PAPER, BOLD)
                visible_runs = _split_runs(
                    runs,
                    _count_fitting_characters(
                        runs, fitted_size, max_width - measure_runs((ellipsis,), fitted_size)
                    ),
                )[0]
                ellipsis = (
                    ellipsis._replace(colour=visible_runs[-1].colour) if visible_runs else ellipsis
                )
                return RenderedLine(
                    _render_runs((*visible_runs, ellipsis), fitted_size), fitted_size, True
                )
            fitted_size -= 1
        return RenderedLine(_render_runs(runs, fitted_size), fitted_size, False)

    return _line_cache.get_or_create_value((runs, size, min_size, max_width), render_surface)


def _render_runs(runs: Runs, size: int) -> Surface:
    surface = raster.create_transparent_surface((measure_runs(runs, size), 2 * size))
    baseline = size + round(size * _CAP_HEIGHT / 2)
    x = 0
    for text, colour, font in runs:
        if font is None:
            advance = _measure_run(text, font, size)
            glyph_surface = raster.render_icon(text, round(size * _ICON_SIZE), colour)
            position = glyph_surface.get_rect(center=(x + advance // 2, size)).topleft
            raster.blit_premultiplied_surface(surface, glyph_surface, position, get_alpha(colour))
            x += advance
            continue
        for segment, fallback_font in _split_by_font(text, font):
            if advance := _measure_run(segment, font, size):  # Rendering text of no width raises.
                glyph_surface, ascent = (
                    fallback_font.render_text(segment, size, colour)
                    if fallback_font
                    else _render_segment(segment, _load_font(font, size), colour)
                )
                raster.blit_premultiplied_surface(
                    surface, glyph_surface, (x, baseline - ascent), get_alpha(colour)
                )
                x += advance
    return surface


def _render_segment(text: str, font: pygame.Font, colour: Colour) -> tuple[Surface, int]:
    # An accent that rises above the ascent pushes the rendered baseline down.
    max_glyph_height = max((glyph[3] for glyph in font.metrics(text) if glyph), default=0)
    return raster.premultiply_alpha(font.render(text, True, colour[:3])), max(
        font.get_ascent(), max_glyph_height
    )


def _split_words(runs: Runs) -> list[Runs]:
    """Split `runs` into words and whitespace. A word may contain several styles and icons."""
    words: list[Runs] = []
    continues_word = False
    for run in runs:
        for segment in filter(None, re.split(r"( +|\n)", run.text)) if run.font else [run.text]:
            part = run._replace(text=segment)
            is_whitespace = segment[0] in " \n"
            if continues_word and not is_whitespace:
                words[-1] += (part,)
            else:
                words.append((part,))
            continues_word = not is_whitespace
    return words


def _concatenate_runs(first: Runs, second: Runs) -> Runs:
    """Concatenate two run tuples, merging adjacent runs of one style to keep kerning."""
    for run in second:
        if first and run.font and first[-1][1:] == run[1:]:
            first = (*first[:-1], run._replace(text=first[-1].text + run.text))
        else:
            first = (*first, run)
    return first


@lru_cache(maxsize=1024)
def wrap_runs(runs: Runs, size: int, max_width: int) -> tuple[Runs, ...]:
    """Wrap `runs` to `max_width` at spaces and newlines, splitting overlong words."""
    lines: list[Runs] = []
    current_line: Runs = ()
    whitespace: Runs = ()
    for word in _split_words(runs):
        if word[0].text == "\n":
            lines.append(current_line)
            current_line = whitespace = ()
        elif word[0].text[0] == " ":
            whitespace = word if current_line else ()
        elif (
            measure_runs(extended_line := _concatenate_runs(current_line, whitespace + word), size)
            <= max_width
        ):
            current_line, whitespace = extended_line, ()
        else:
            if current_line:
                lines.append(current_line)
            current_line, whitespace = word, ()
            while current_line and measure_runs(current_line, size) > max_width:
                head, current_line = _split_runs(
                    current_line, max(1, _count_fitting_characters(current_line, size, max_width))
                )
                lines.append(head)
    return (*lines, current_line) if current_line else tuple(lines)
