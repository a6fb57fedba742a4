"""Modal dialogs and toasts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from nucleum_game.i18n import _
from nucleum_game.ui import text as typeset
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import BLACK, BODY, BRASS, INK, PAPER, TITLE, replace_alpha
from nucleum_game.ui.widgets import ButtonStyle, draw_button, draw_panel, measure_button_width


@dataclass(frozen=True, slots=True)
class DialogButton:
    """A dialog's button. It closes the dialog and then calls `action`, if there is one."""

    label: str
    action: Action | None = None
    style: ButtonStyle = "normal"


@dataclass(frozen=True, slots=True, eq=False)
class Dialog:
    """A modal dialog. The button keys are `("dialog", index)`; the default button is OK.

    Esc closes it without an action. Enter activates the primary button.
    """

    title: str
    text: Content
    buttons: Sequence[DialogButton] = ()

    def draw(self, canvas: Canvas, on_dismiss: Action) -> None:
        """Draw the dialog modally. `on_dismiss` is called to close it."""

        def activate_button(dialog_button: DialogButton) -> None:
            on_dismiss()
            if dialog_button.action:
                dialog_button.action()

        canvas.begin_modal()
        canvas.add_shortcut(("dialog", "escape"), "escape", on_dismiss)
        dialog_buttons = self.buttons or [DialogButton(_("OK"), style="primary")]
        widths = [
            max(96, measure_button_width(canvas, dialog_button.label, 14))
            for dialog_button in dialog_buttons
        ]
        row_width = sum(widths) + 10 * (len(widths) - 1)
        width = max(420, row_width)
        height = min(canvas.measure_paragraph(self.text, width, 14), 400)
        rect = FRect(0, 0, width + 60, height + 150).move_to(center=canvas.rect.center)
        draw_panel(canvas, rect)
        canvas.draw_text(self.title, (rect.x + 30, rect.y + 40), 21, BRASS, TITLE, max_width=width)
        canvas.draw_paragraph(self.text, (rect.x + 30, rect.y + 66, width, 0), 14, max_lines=20)
        x = rect.right - 30 - row_width
        for index, (dialog_button, item_width) in enumerate(
            zip(dialog_buttons, widths, strict=True)
        ):
            draw_button(
                canvas,
                ("dialog", index),
                (x, rect.bottom - 62, item_width, 36),
                dialog_button.label,
                partial(activate_button, dialog_button),
                style=dialog_button.style,
                size=14,
                shortcut="return" if dialog_button.style == "primary" else None,
                debounce=True,
            )
            x += item_width + 10


class ToastQueue:
    """The three latest toasts.

    They do not block clicks, and their duration grows with text length.
    """

    def __init__(self) -> None:
        self._visible_toasts: dict[str, tuple[Content, float]] = {}

    @property
    def messages(self) -> list[str]:
        """The plain text of the visible toasts, oldest first."""
        return list(self._visible_toasts)

    def add_toast(self, content: Content, now: float) -> None:
        """Show `content` from the time `now`, replacing any toast with the same text.

        Only the three latest toasts are retained.
        """
        plain_text = typeset.convert_to_plain_text(typeset.create_runs(content, PAPER, BODY))
        self._visible_toasts.pop(plain_text, None)
        self._visible_toasts[plain_text] = (content, now + min(12, 2.5 + len(plain_text) / 20))
        self._visible_toasts = dict(list(self._visible_toasts.items())[-3:])

    def remove_expired_toasts(self, now: float) -> bool:
        """Remove the toasts that have expired at `now`, and return whether there were any."""
        previous_count = len(self._visible_toasts)
        self._visible_toasts = {
            plain_text: toast
            for plain_text, toast in self._visible_toasts.items()
            if toast[1] > now
        }
        return len(self._visible_toasts) < previous_count

    def draw(self, canvas: Canvas, top: float) -> None:
        """Draw the toasts in a centred column that starts at the y coordinate `top`."""
        y = top
        for content, _expiry_time in self._visible_toasts.values():
            width = min(canvas.measure_text(content, 14).x + 1, 620)
            height = canvas.measure_paragraph(content, width, 14)
            rect = FRect(canvas.rect.centerx - width / 2 - 18, y, width + 36, height + 18)
            canvas.draw_rect(rect.move(0, 3).inflate(4, 2), replace_alpha(BLACK, 90), radius=14)
            canvas.draw_rect(rect, INK, BRASS, radius=12)
            canvas.draw_paragraph(content, (rect.x + 18, y + 9, width, 0), 14, align="center")
            y = rect.bottom + 6
