"""The title scene, with the logo and the main menu."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import Frontends, MenuAction
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _
from nucleum_game.scenes.load import format_save_age, open_save
from nucleum_game.scenes.modal import draw_divider, format_seat_list
from nucleum_game.scenes.settings import SettingsScene
from nucleum_game.scenes.setup import SetupScene
from nucleum_game.scenes.title_background import TitleBackground
from nucleum_game.storage import saves
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.hotspots import Action, Tooltip
from nucleum_game.ui.scene import Scene
from nucleum_game.ui.text import Content, Span
from nucleum_game.ui.theme import BLACK, BRASS, INK, MUTED, PAPER, TITLE, URANIUM, replace_alpha
from nucleum_game.ui.widgets import draw_button, measure_button_width
lazy from nucleum_game.guide import open_guide
lazy from nucleum_game.scenes.lan import join, lobby

_MENU_WIDTH = 330
_BUTTON_SPACING = 51


class TitleScene(Scene):
    """The title screen with the main menu."""

    is_opaque = True

    def __init__(self, context: AppContext, frontends: Frontends) -> None:
        self.context = context
        self._frontends = frontends
        self._background = TitleBackground(context)
        self._latest_save: saves.SaveSummary | None = None
        self._has_scanned_saves = False
        self.on_resume()

    def on_resume(self) -> None:
        """Restart the idle timer, and look up the latest unfinished save in the background."""
        self.context.tasks.submit_task(saves.find_latest_unfinished_save, self._set_latest_save)
        self._shown_at = self.context.scenes.clock()

    def _set_latest_save(self, latest_save: saves.SaveSummary | None) -> None:
        self._latest_save, self._has_scanned_saves = latest_save, True

    @property
    def idle_seconds(self) -> float:
        """The seconds without input since this became the top scene."""
        scenes = self.context.scenes
        return min(scenes.idle_seconds, scenes.clock() - self._shown_at)

    def update(self, dt: float) -> bool:
        """Advance the background by `dt` seconds, and return whether a redraw is needed."""
        return self._background.update(dt)

    def draw(self, canvas: Canvas) -> None:
        """Draw the background and, if this is the top scene, the logo and the menu."""
        self._background.draw(canvas)
        if self.context.scenes.scene is not self:
            return
        x, top = canvas.rect.centerx, canvas.rect.centery - 325
        canvas.draw_glow((x, top + 78), 110, replace_alpha(URANIUM, 70))
        canvas.draw_icon("nucleum", (x, top + 78), 78, URANIUM)
        canvas.draw_sprite("title shadow", (620, 110), _draw_title_shadow, (x + 2, top + 170))
        canvas.draw_text("NUCLEUM", (x, top + 166), 78, BRASS, TITLE, "center")
        draw_divider(canvas, (x, top + 218), 430)
        tagline = _("Rails, coal and uranium in the Kingdom of Saxony")
        canvas.draw_text(tagline, (x, top + 242), 15, PAPER, anchor="center")
        self._draw_menu(canvas, FRect(x - _MENU_WIDTH / 2, top + 274, _MENU_WIDTH, 42))
        disclaimer = _(
            "An unofficial fan edition, not endorsed by the game's designers or publisher."
        )
        footer_rect = FRect(0, canvas.rect.bottom - 32, canvas.rect.w, 32)
        canvas.draw_rect(footer_rect, replace_alpha(INK, 170), radius=0)
        canvas.draw_text(disclaimer, footer_rect.center, 12, MUTED, anchor="center")

    @property
    def _is_new_player(self) -> bool:
        settings = self.context.settings.current
        has_played = (
            self._latest_save
            or settings.last_table
            or settings.lessons_done
            or any(frontend.has_progress(settings) for frontend in self._frontends.values())
        )
        return self._has_scanned_saves and not has_played

    def _draw_top_button(self, canvas: Canvas, rect: FRect) -> None:
        """Draw Continue, or the lessons for a new player, once the saves have been scanned."""
        context, latest_save = self.context, self._latest_save
        if latest_save:
            draw_button(
                canvas,
                ("continue",),
                rect,
                _("Continue"),
                partial(open_save, context, latest_save),
                style="primary",
                size=16,
                shortcut="return",
            )
            summary = [
                *format_seat_list(latest_save.seats),
                Span("   ·   " + format_save_age(latest_save), MUTED),
            ]
            _draw_caption(canvas, rect, summary)
        elif self._is_new_player:
            open_lessons = context.navigator.open_lesson_list
            canvas.draw_rect(
                rect.inflate(10, 10), replace_alpha(URANIUM, 40), URANIUM, radius=26, width=2
            )
            draw_button(
                canvas,
                ("first_lesson",),
                rect,
                _("Learn to play"),
                open_lessons,
                icon="bulb",
                size=16,
            )
            _draw_caption(
                canvas, rect.move(0, 3), _("New here? A few short lessons teach the game.")
            )
        elif self._has_scanned_saves:
            draw_button(canvas, ("continue",), rect, _("Continue"), size=16)
            _draw_caption(canvas, rect, [Span(_("No game in progress"), MUTED)])

    def _draw_menu(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the buttons. Their positions do not depend on saves or on progress."""
        context, latest_save = self.context, self._latest_save
        self._draw_top_button(canvas, rect)
        rect.y += _BUTTON_SPACING + 32
        draw_button(
            canvas,
            ("new",),
            rect,
            _("New game"),
            lambda: context.scenes.push_scene(SetupScene(context, self._frontends)),
            style="normal" if latest_save else "primary",
            size=16,
            shortcut=None if latest_save else "return",
        )
        rect.y += _BUTTON_SPACING
        for frontend in self._frontends.values():
            if actions := frontend.list_title_actions(context):
                _draw_action_row(canvas, rect, actions)
                rect.y += _BUTTON_SPACING
        half_rect = FRect(rect.topleft, ((rect.w - 10) / 2, rect.h))

        # A `partial` would import the network modules when the title is drawn.
        def on_host() -> None:
            lobby.host_new_game(context, self._frontends)

        def on_join() -> None:
            join.open_table_list(context)

        tooltip = Tooltip(_("Host"), [_("Open a table for friends on the same network.")])
        draw_button(
            canvas, ("host",), half_rect, _("Host"), on_host, icon="wifi", size=16, tooltip=tooltip
        )
        half_rect.right = rect.right
        tooltip = Tooltip(_("Join"), [_("Find a table on your network.")])
        draw_button(
            canvas,
            ("join",),
            half_rect,
            _("Join"),
            on_join,
            icon="people",
            size=16,
            tooltip=tooltip,
        )
        entries: tuple[tuple[str, str, Action], ...] = (
            ("learn", _("Learn to play"), context.navigator.open_lesson_list),
            ("load", _("Load"), context.navigator.open_save_list),
            ("guide", _("Rules"), self._show_guide_chooser),
            ("settings", _("Settings"), lambda: context.scenes.push_scene(SettingsScene(context))),
            ("quit", _("Quit"), context.navigator.quit_application),
        )
        # Place this row below the viaduct in the background, so that it does not cover the train.
        widths = [
            max((rect.w - 20) / 3, measure_button_width(canvas, entry[1], 14)) for entry in entries
        ]
        x = rect.centerx - (sum(widths) + 10 * (len(widths) - 1)) / 2
        for width, (name, label, action) in zip(widths, entries, strict=True):
            button_rect = (x, canvas.rect.bottom - 76, width, 34)
            shortcut = "f1" if name == "guide" else None
            draw_button(canvas, (name,), button_rect, label, action, size=14, shortcut=shortcut)
            x += width + 10

    def _show_guide_chooser(self) -> None:
        buttons = [
            DialogButton(_(GAMES[name].TITLE), partial(open_guide, self.context, provider))
            for name, frontend in self._frontends.items()
            if (provider := frontend.guide)
        ]
        self.context.scenes.show_dialog(
            Dialog(_("Rules guide"), _("Which game?"), [DialogButton(_("Cancel")), *buttons])
        )


def _draw_action_row(canvas: Canvas, row: FRect, actions: Sequence[MenuAction]) -> None:
    width = (row.w + 10) / len(actions) - 10
    for column, (name, label, action, description) in enumerate(actions):
        button_rect = (row.x + column * (width + 10), row.y, width, row.h)
        tooltip = Tooltip("", [description]) if description else None
        draw_button(canvas, (name,), button_rect, label, action, size=15, tooltip=tooltip)


def _draw_caption(canvas: Canvas, button_rect: FRect, text: Content) -> None:
    caption_rect = FRect(0, 0, canvas.measure_text(text, 13).x + 24, 24)
    caption_rect.center = (button_rect.centerx, button_rect.bottom + 18)
    canvas.draw_rect(caption_rect, replace_alpha(INK, 190), radius=12)
    canvas.draw_text(text, caption_rect.center, 13, anchor="center", max_width=1200)


def _draw_title_shadow(canvas: Canvas) -> None:
    canvas.draw_text("NUCLEUM", canvas.rect.center, 78, replace_alpha(BLACK, 170), TITLE, "center")
