"""The scene and widgets that select a standard, installed or dropped component set."""

from functools import partial
from pathlib import Path

from pygame import FRect

from nucleum_game import components
from nucleum_game.context import AppContext
from nucleum_game.frontend.setup import GameOptionsForm
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _
from nucleum_game.scenes.modal import ModalScene
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.scroll import ScrollView
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import BOLD, BRASS, HOVER, INK, MUTED, PAPER, RAISED, URANIUM, WARNING
from nucleum_game.ui.widgets import draw_button
from rules.component_sets import InvalidComponentsError
from rules.component_sets.errors import truncate_text
from rules.text import replace_unprintable

_LIST_WIDTH, _ROW_HEIGHT, _BUTTON_HEIGHT = 300, 44, 38


def format_set_name(directory: Path | None) -> str:
    """Return the display name of the set in `directory`, or of the standard set if None."""
    return truncate_text(directory.name) if directory else _("Standard set")


def draw_component_set_button(
    canvas: Canvas, rect: FRect, context: AppContext, form: GameOptionsForm
) -> None:
    """Draw the `("components",)` button, which names the set and opens the set list."""
    description = _("Play with values or a map of your own.")
    draw_button(
        canvas,
        ("components",),
        rect,
        format_set_name(form.directory),
        lambda: context.scenes.push_scene(ComponentsScene(context, form)),
        icon="warning" if form.validation_errors else "tile",
        tooltip=Tooltip(_("Components"), form.validation_errors[:1] or [description]),
    )


def validate_selected_set(context: AppContext, form: GameOptionsForm) -> bool:
    """Reload the selected set, which may have been edited, and return whether it is valid.

    If it is not, show its validation errors.
    """
    if not form.load_component_set(form.directory):
        context.scenes.push_scene(ComponentsScene(context, form))
    return not form.validation_errors


def detect_game(path: Path, default_game: str) -> str:
    """Return the game of the component set at `path`, or `default_game` if none matches."""
    try:
        return components.detect_game(_get_set_directory(path))
    except InvalidComponentsError:
        return default_game


def _get_set_directory(path: Path) -> Path:
    return path.parent if path.is_file() else path


def open_dropped_set(context: AppContext, form: GameOptionsForm, path: Path) -> None:
    """Select the component set at the dropped `path`, and show its details."""
    scene = ComponentsScene(context, form)
    context.scenes.push_scene(scene)
    scene.handle_file_drop(path)


class ComponentsScene(ModalScene):
    """The component set list, which modifies `form` in place.

    A row's key is `("set", directory)`, with "" for the standard set.
    """

    def __init__(self, context: AppContext, form: GameOptionsForm) -> None:
        super().__init__(context)
        self._form = form
        self._directories: list[Path] = []
        self._list_scroll, self._report_scroll = ScrollView(), ScrollView()
        self._refresh_directories()

    def _refresh_directories(self) -> None:
        selected_directories = [self._form.directory] if self._form.directory else []
        stored_directories = components.list_component_sets(self._form.game)
        self._directories = list(
            dict.fromkeys([*self._directories, *stored_directories, *selected_directories])
        )

    def _select_set(self, directory: Path | None) -> None:
        self._form.load_component_set(directory)
        self._report_scroll.offset = 0
        self._refresh_directories()

    def handle_file_drop(self, path: Path) -> None:
        """Select the set whose directory is `path` or contains the file `path`."""
        self._select_set(_get_set_directory(path))

    def _copy_standard_set(self) -> None:
        try:
            self._select_set(components.create_standard_copy(self._form.game))
        except InvalidComponentsError as error:
            self.context.scenes.show_toast(str(error))
        else:
            self.context.scenes.request_focus(("set", str(self._form.directory)))

    def _open_directory(self, directory: Path) -> None:
        if not self.context.open_directory(directory):
            self.context.scenes.show_toast(_("The folder could not be opened from here."))

    def draw(self, canvas: Canvas) -> None:
        """Draw the set list on the left and the selected set's details on the right."""
        title = _("Components for {game}").format(game=_(GAMES[self._form.game].TITLE))
        body = self.draw_frame(canvas, title, 1000, 400)
        list_rect = FRect(body.topleft, (_LIST_WIDTH, body.h - _BUTTON_HEIGHT - 54))
        directories = [None, *self._directories]
        with self._list_scroll.open_region(
            canvas, ("sets",), list_rect, len(directories) * _ROW_HEIGHT
        ) as area:
            for index, directory in enumerate(directories):
                self._draw_row(
                    canvas,
                    FRect(area.x, area.y + index * _ROW_HEIGHT, area.w, _ROW_HEIGHT - 6),
                    directory,
                )
        copy_button_rect = FRect(body.x, list_rect.bottom + 6, _LIST_WIDTH, _BUTTON_HEIGHT)
        draw_button(
            canvas,
            ("copy",),
            copy_button_rect,
            _("New copy to edit"),
            self._copy_standard_set,
            icon="plus",
            debounce=True,
        )
        hint = _("Or drop a set's folder on this window.")
        canvas.draw_paragraph(
            hint, (body.x, copy_button_rect.bottom + 10, _LIST_WIDTH, 0), 12, MUTED, align="center"
        )
        self._draw_details(
            canvas, FRect(list_rect.right + 20, body.y, body.w - _LIST_WIDTH - 20, body.h)
        )
        self.draw_back_button(canvas, body)

    def _draw_row(self, canvas: Canvas, rect: FRect, directory: Path | None) -> None:
        is_selected = directory == self._form.directory
        interaction_state = canvas.add_hotspot(
            ("set", str(directory or "")), rect, partial(self._select_set, directory)
        )
        canvas.draw_rect(
            rect, HOVER if interaction_state.hovered else RAISED, BRASS if is_selected else None, 10
        )
        if is_selected:
            canvas.draw_icon("check", (rect.x + 20, rect.centery), 15, BRASS)
        label_position = (rect.x + 38, rect.centery)
        canvas.draw_text(
            format_set_name(directory), label_position, 14, PAPER, BOLD, max_width=rect.w - 48
        )

    def _draw_details(self, canvas: Canvas, area: FRect) -> None:
        form, directory, content_rect = self._form, self._form.directory, area.inflate(-36, -28)
        canvas.draw_rect(area, INK, radius=10)
        if form.validation_errors:
            icon, status_text, text_colour = "warning", _("This set cannot be played yet."), WARNING
        else:
            icon, status_text, text_colour = "check", _("This set is ready to play."), URANIUM
        canvas.draw_text(
            [Icon(icon), " " + status_text],
            (content_rect.x, content_rect.y + 12),
            16,
            text_colour,
            BOLD,
        )
        lines = list(form.validation_errors) or [self._describe_selected_set()]
        report_rect = FRect(
            content_rect.x,
            content_rect.y + 36,
            content_rect.w,
            content_rect.h - _BUTTON_HEIGHT - 84,
        )
        heights = [canvas.measure_paragraph(line, report_rect.w - 14, 14) + 10 for line in lines]
        with self._report_scroll.open_region(
            canvas, ("report",), report_rect, sum(heights)
        ) as scroll_rect:
            for index, line in enumerate(lines):
                canvas.draw_paragraph(
                    line,
                    (scroll_rect.x, scroll_rect.y + sum(heights[:index]), report_rect.w - 14, 0),
                    14,
                )
        if directory:
            path_text = replace_unprintable(str(directory))
            canvas.draw_paragraph(
                path_text,
                (content_rect.x, report_rect.bottom + 6, content_rect.w, 0),
                12,
                MUTED,
                max_lines=2,
            )
            left_button_rect = FRect(
                content_rect.x,
                content_rect.bottom - _BUTTON_HEIGHT,
                content_rect.w / 2 - 5,
                _BUTTON_HEIGHT,
            )
            draw_button(
                canvas,
                ("open",),
                left_button_rect,
                _("Open the folder"),
                partial(self._open_directory, directory),
            )
            reload_set = partial(self._select_set, directory)
            draw_button(
                canvas,
                ("again",),
                left_button_rect.move(left_button_rect.w + 10, 0),
                _("Check again"),
                reload_set,
            )

    def _describe_selected_set(self) -> str:
        if not self._form.directory:
            return _(
                "These are the values and maps that come with the game. To correct a value or to "
                "make a map, make a new copy and change its files in any text editor."
            )
        if self._form.component_data is None:
            return _(
                "So far it equals the standard set. Open the folder, change its files in any text "
                "editor, and check again. Each file's comments explain what it holds."
            )
        return _(
            "Trial games with it were played to the end. Saves carry the set, and a host sends it "
            "to the guests, so nobody else needs these files."
        )
