"""The in-game menu and the Save As dialog."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from pygame import FRect

from net import sanitize_text
from nucleum_game import guide
from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import GameFrontend
from nucleum_game.i18n import _
from nucleum_game.match import Match
from nucleum_game.scenes.log_export import export_log
from nucleum_game.scenes.modal import ModalScene
from nucleum_game.scenes.settings import SettingsScene
from nucleum_game.scenes.shortcuts import ShortcutsScene
from nucleum_game.storage.saves import SaveError, write_named_save
from nucleum_game.ui import bindings
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.dialog import Dialog
from nucleum_game.ui.hotspots import Action
from nucleum_game.ui.text_field import TextField
from nucleum_game.ui.theme import MUTED
from nucleum_game.ui.widgets import draw_button

_BUTTON_SPACING = 48
_MAX_SAVE_NAME_LENGTH = 40


class MenuScene(ModalScene):
    """The in-game menu. A local game is paused while it is open."""

    _EXCLUDED_ENTRIES: ClassVar[tuple[str, ...]] = ()

    def __init__(self, context: AppContext, frontend: GameFrontend, match: Match) -> None:
        super().__init__(context)
        self._frontend = frontend
        self._match = match

    def _list_entries(self) -> Sequence[tuple[str, str, Action]]:
        context, match, provider = self.context, self._match, self._frontend.guide
        navigator, push_scene = context.navigator, context.scenes.push_scene
        open_guide = provider and partial(guide.open_guide, context, provider, match.state)
        entries: Sequence[tuple[str, str, Action]] = (
            ("resume", _("Resume"), context.scenes.pop_scene),
            ("save_as", _("Save as…"), lambda: push_scene(SaveScene(context, match))),
            ("load", _("Load"), navigator.open_save_list),
            ("export", _("Export the log"), partial(export_log, context, self._frontend, match)),
            ("settings", _("Settings"), lambda: push_scene(SettingsScene(context))),
            *([("guide", _("Rules guide"), open_guide)] if open_guide else []),
            ("shortcuts", _("Keys and buttons"), lambda: push_scene(ShortcutsScene(context))),
            (
                "title",
                _("Back to the title"),
                partial(navigator.confirm_leave, navigator.show_title),
            ),
            ("quit", _("Quit"), navigator.quit_application),
        )
        return [entry for entry in entries if entry[0] not in self._EXCLUDED_ENTRIES]

    def _get_footer_text(self) -> str:
        return _("The game saves itself after every move.")

    def draw(self, canvas: Canvas) -> None:
        """Draw the menu buttons and the footer text."""
        entries = self._list_entries()
        body = self.draw_frame(
            canvas, _("Menu"), 290, len(entries) * _BUTTON_SPACING + 16, has_footer=False
        )
        for index, (name, label, action) in enumerate(entries):
            draw_button(
                canvas,
                (name,),
                (body.x, body.y + index * _BUTTON_SPACING, body.w, _BUTTON_SPACING - 9),
                label,
                action,
                style="normal" if index else "primary",
                size=15,
                shortcut=None if index else ("escape", "return", *bindings.MENU.keys),
            )
        canvas.draw_text(
            self._get_footer_text(), (body.centerx, body.bottom - 2), 12, MUTED, anchor="center"
        )


class ReplayMenu(MenuScene):
    """The menu shown over a replay."""

    _EXCLUDED_ENTRIES = ("save_as", "load", "title")

    def __init__(
        self, context: AppContext, frontend: GameFrontend, match: Match, on_leave: Action
    ) -> None:
        super().__init__(context, frontend, match)
        self._on_leave = on_leave

    def _list_entries(self) -> Sequence[tuple[str, str, Action]]:
        resume_entry, *other_entries = super()._list_entries()
        return resume_entry, ("leave", _("Leave the replay"), self._on_leave), *other_entries

    def _get_footer_text(self) -> str:
        return _("A replay never changes the save.")


class SaveScene(ModalScene):
    """The dialog that saves the current position under an entered name."""

    def __init__(self, context: AppContext, match: Match) -> None:
        super().__init__(context)
        self._match = match
        self._name_field = TextField(
            "", _MAX_SAVE_NAME_LENGTH, on_submit=self._save_game, on_cancel=context.scenes.pop_scene
        )
        self._is_saving = False
        self._default_name = _("Move {number}").format(number=match.move_count)
        context.scenes.request_focus(("name",))

    def is_busy(self) -> bool:
        return self._is_saving

    def _save_game(self) -> None:
        if self._is_saving:
            return
        self._is_saving = True
        name = sanitize_text(self._name_field.text) or self._default_name
        write_save = partial(write_named_save, self._match.copy_confirmed_game(), name)
        self.context.tasks.submit_task(
            write_save, lambda _path: self._on_saved(name), self._on_save_failed
        )

    def _on_saved(self, name: str) -> None:
        scenes = self.context.scenes
        self._is_saving = False
        if scenes.scene is self:
            scenes.pop_scene()
        scenes.show_toast(_("Saved as “{name}”.").format(name=name))

    def _on_save_failed(self, error: SaveError) -> None:
        self._is_saving = False
        self.context.scenes.show_dialog(Dialog(_("The game was not saved"), str(error)))

    def draw(self, canvas: Canvas) -> None:
        """Draw the name field and the buttons."""
        body = self.draw_frame(canvas, _("Save as"), 440, 90)
        self._name_field.draw(
            canvas, ("name",), FRect(body.topleft, (body.w, 42)), self._default_name, 15
        )
        help_text = _(
            "A named save keeps this position while you play on. "
            "Saving this game under the same name again replaces it."
        )
        canvas.draw_paragraph(help_text, body.move(0, 52), 12, MUTED)
        self.draw_back_button(canvas, body)
        self.draw_action_button(canvas, body, ("save",), _("Save"), self._save_game)
