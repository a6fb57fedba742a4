"""Construction of rich text from strings, icons and styled spans."""

from collections.abc import Iterable
from string import Formatter

from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import SEAT_COLOURS

type RichText = list[str | Span | Icon]


def convert_to_rich_text(content: Content) -> RichText:
    """Return `content` as a list of parts."""
    return [content] if isinstance(content, str) else list(content)


def format_rich_text(template: str, **parts: Content | int) -> RichText:
    """Substitute `parts` into the trusted `template`. Any other field becomes an icon."""
    result: RichText = []
    for text, field, _format, _conversion in Formatter().parse(template):
        if text:
            result.append(text)
        if field:
            part = parts.get(field, [Icon(field)])
            result += convert_to_rich_text(str(part) if isinstance(part, int) else part)
    return result


def join_rich_text(parts: Iterable[Content], separator: str = ", ") -> RichText:
    """Concatenate `parts`, with `separator` between them."""
    line: RichText = []
    for part in parts:
        line += [separator, *convert_to_rich_text(part)] if line else convert_to_rich_text(part)
    return line


def format_signed(number: float, show_plus: bool = False) -> str:
    """Format `number` as an integer with a Unicode minus, and a plus sign if `show_plus`."""
    return format(round(number), "+" if show_plus else "").replace("-", "−")


def create_seat_icon(colour: str) -> Icon:
    """Return the icon of the seat with `colour`."""
    return Icon(f"seat_{colour}", SEAT_COLOURS[colour])
