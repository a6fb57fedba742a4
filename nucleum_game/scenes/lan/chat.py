"""The chat widget, shared by the lobby and the table."""

from pygame import FRect

from net import ChatMessage, ChatRequest, limits
from nucleum_game.i18n import _
from nucleum_game.match.lan.session import Session
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.scroll import SCROLLBAR_WIDTH, ScrollView
from nucleum_game.ui.text import Content, Span
from nucleum_game.ui.text_field import TextField
from nucleum_game.ui.theme import BOLD, MUTED, SEAT_COLOURS, Colour


def get_sender_label(message: ChatMessage) -> tuple[str, Colour]:
    """Return the display name and colour of the sender of `message`."""
    colour = SEAT_COLOURS.get(message.colour)
    return message.name or (_("A player") if colour else _("A spectator")), colour or MUTED


class ChatPanel:
    """The chat history and an input field, whose key is `("chat",)`."""

    def __init__(self, session: Session, font_size: float) -> None:
        self._session = session
        self._font_size = font_size
        self._field = TextField("", limits.MAX_CHAT_LENGTH, on_submit=self._send_message)
        self._scroll = ScrollView(follow_end=True)
        self._layout_cache: tuple[object, list[tuple[Content, float]]] = None, []

    def _send_message(self) -> None:
        request = ChatRequest(self._field.text)
        if request.text and self._session.snapshot.role != "searching":
            self._session.commands.send_chat(request)
            self._field.text = ""
            self._field.on_focus()

    def _lay_out_lines(self, canvas: Canvas, width: float) -> list[tuple[Content, float]]:
        cache_key = self._session.chat, width, canvas.scale
        if cache_key != self._layout_cache[0]:
            lines: list[tuple[Content, float]] = []
            for message in self._session.chat:
                line: Content = [Span(*get_sender_label(message), BOLD), " " + message.content.text]
                lines.append(
                    (
                        line,
                        canvas.measure_paragraph(line, width - SCROLLBAR_WIDTH, self._font_size)
                        + 2,
                    )
                )
            self._layout_cache = cache_key, lines
        return self._layout_cache[1]

    def measure_height(self, canvas: Canvas, width: float) -> float:
        """Return the total height of the messages when wrapped to `width`."""
        return sum(height for _line, height in self._lay_out_lines(canvas, width))

    def draw_lines(self, canvas: Canvas, area: FRect) -> None:
        """Draw the messages in `area`, oldest first."""
        with self._scroll.open_region(
            canvas, ("said",), area, self.measure_height(canvas, area.w)
        ) as content:
            y = content.y
            for line, height in self._lay_out_lines(canvas, area.w):
                if y + height > area.y and y < area.bottom:
                    canvas.draw_paragraph(
                        line, (area.x, y, area.w - SCROLLBAR_WIDTH, 0), self._font_size
                    )
                y += height

    def draw_field(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the input field in `rect`."""
        self._field.draw(canvas, ("chat",), rect, _("Say something"), self._font_size)
