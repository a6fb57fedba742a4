"""The guide's document model. Its text is already translated and formatted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pygame.typing import Point

from nucleum_game.ui.canvas import DrawCallback
from nucleum_game.ui.rich_text import RichText, convert_to_rich_text, format_rich_text
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import BRASS, Colour, Font

LINK_COLOUR: Colour = (126, 200, 255)
"""The colour of links. No other guide text may use it, as links are detected by it."""

_LINK_PATTERN = re.compile(r"\[([^\[\]]+)\]\(([\w-]+)\)")


class Link(Span):
    """A span that links to the entry `topic`."""

    __slots__ = ("topic",)

    def __init__(self, text: str, topic: str, font: Font | None = None) -> None:
        super().__init__(text, LINK_COLOUR, font)
        self.topic = topic


def parse_markup(template: str, **parts: Content | int) -> RichText:
    """Format `template` like `format_rich_text`, parsing `[text](topic)` as a link."""
    result: RichText = []
    segments = _LINK_PATTERN.split(template)
    for index in range(0, len(segments), 3):
        result += format_rich_text(segments[index], **parts)
        if index + 1 < len(segments):
            result.append(Link(segments[index + 1], segments[index + 2]))
    return result


def format_aid_item(icon: str, template: str, **parts: Content | int) -> RichText:
    """Return a line of a player aid: `icon`, followed by the parsed `template`."""
    return [Icon(icon, BRASS), " ", *parse_markup(template, **parts)]


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading within an entry."""

    text: str


@dataclass(frozen=True, slots=True)
class NumberedList:
    """A numbered list."""

    items: Sequence[Content]


@dataclass(frozen=True, slots=True)
class Table:
    """A table with rows of equal length. `header` may be empty."""

    header: Sequence[Content]
    rows: Sequence[Sequence[Content]]


@dataclass(frozen=True, slots=True)
class Columns:
    """Blocks side by side. They only summarise other entries, so they are not indexed."""

    columns: Sequence[Sequence[Block]]


type Block = RichText | Heading | NumberedList | Table | Columns


class Figure(NamedTuple):
    """An illustration beside the text. `draw` draws it on a canvas of `size`."""

    size: Point
    draw: DrawCallback
    caption: Content = ""


@dataclass(frozen=True, slots=True)
class GuideEntry:
    """A guide page. `topic` is its link target; `synonyms` are comma-separated keywords."""

    topic: str
    icon: str
    title: str
    synonyms: str
    body: Sequence[Block]
    figures: Sequence[Figure] = ()


@dataclass(frozen=True, slots=True)
class Chapter:
    """A group of entries, shown as one tab."""

    title: str
    entries: Sequence[GuideEntry]


class Guide:
    """A game's guide. The first entry is the player aid.

    An entry that is alone in its chapter is drawn at the window's full width.
    """

    def __init__(self, title: str, chapters: Sequence[Chapter]) -> None:
        self.title, self.chapters = title, chapters
        self.entries = {entry.topic: entry for chapter in chapters for entry in chapter.entries}
        self.chapter_by_topic = {
            entry.topic: chapter for chapter in chapters for entry in chapter.entries
        }
        self.first_topic = chapters[0].entries[0].topic


def strip_icons(content: Content) -> str:
    """Return the plain text of `content`, with each icon replaced by a space."""
    return "".join(
        " " if isinstance(part, Icon) else part.text if isinstance(part, Span) else part
        for part in convert_to_rich_text(content)
    )


def iter_searchable_text(entry: GuideEntry) -> Iterator[str]:
    """Yield the text of each paragraph, heading, list item and table cell of `entry`."""
    for block in entry.body:
        if isinstance(block, Heading):
            yield block.text
        elif isinstance(block, NumberedList):
            yield from map(strip_icons, block.items)
        elif isinstance(block, Table):
            yield from (strip_icons(cell) for row in (block.header, *block.rows) for cell in row)
        elif not isinstance(block, Columns):
            yield strip_icons(block)
