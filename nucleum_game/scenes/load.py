"""The scene that lists saved games, and functions that open or replay a save."""

import time
from collections.abc import Callable
from datetime import date
from functools import partial

from pygame import FRect

from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import Frontends
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import N_, _, format_date, ngettext
from nucleum_game.match import Match
from nucleum_game.scenes.modal import ModalScene, format_seat_list
from nucleum_game.scenes.thumbnails import ThumbnailLoader
from nucleum_game.storage import saves
from nucleum_game.storage.saves import SaveError, SaveSummary
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.hotspots import Action, Tooltip
from nucleum_game.ui.rich_text import RichText, join_rich_text
from nucleum_game.ui.scroll import ScrollView
from nucleum_game.ui.text import Icon, Span
from nucleum_game.ui.text_field import TextField
from nucleum_game.ui.theme import BOLD, BRASS, FAINT, HOVER, MUTED, PAPER, RAISED, WARNING
from nucleum_game.ui.widgets import draw_button, draw_tabs
from rules.text import fold_text
lazy from nucleum_game.scenes.lan import lobby

_WIDTH, _HEIGHT, _TOOLBAR_HEIGHT, _ROW_HEIGHT = 1040, 440, 46, 106
_THUMBNAIL_SIZE = 172, 88
_FILTERS: dict[str, tuple[str, Callable[[SaveSummary], bool]]] = {
    "all": (N_("All"), lambda _save: True),
    "unfinished": (N_("Unfinished"), lambda save: not (save.is_over or save.error_message)),
    "finished": (N_("Finished"), lambda save: save.is_over),
    "solo": (N_("Solo"), lambda save: any(seat.is_solo_opponent for seat in save.seats)),
    "lan": (N_("LAN"), lambda save: save.is_lan),
}


def _get_modified_time(save: SaveSummary) -> time.struct_time:
    return time.localtime(max(0, save.modified_at))  # Windows rejects times before 1970


def _format_save_date(save: SaveSummary) -> str:
    return format_date(date(*_get_modified_time(save)[:3]))


def _format_save_datetime(save: SaveSummary) -> str:
    return f"{_format_save_date(save)} {time.strftime('%H:%M', _get_modified_time(save))}"


def format_save_age(save: SaveSummary) -> str:
    """Return the age of `save` as text, or its date if it is at least 7 days old or in
    the future.
    """
    minutes = int(time.time() - save.modified_at) // 60
    hours, days = minutes // 60, minutes // (24 * 60)
    if days >= 7 or minutes < -1:
        return _format_save_date(save)
    if minutes < 1:
        return _("just now")
    if days:
        return ngettext("{count} day ago", "{count} days ago", days).format(count=days)
    if hours:
        return ngettext("{count} hour ago", "{count} hours ago", hours).format(count=hours)
    return ngettext("{count} minute ago", "{count} minutes ago", minutes).format(count=minutes)


def open_save(context: AppContext, save: SaveSummary) -> None:
    """Open the table of `save`, rejoining an unfinished LAN game. Show errors in a dialog."""
    context.navigator.opened_save_path = save.path
    if save.is_lan and not save.is_over:
        lobby.rejoin_table(context, save.path)
        return
    # Save before reading, because `save.path` may be the autosave of the open match.
    context.navigator.confirm_leave(
        partial(
            _load_save_in_background,
            context,
            partial(Match.from_save, save.path),
            context.navigator.show_match,
        )
    )


def replay_save(context: AppContext, save: SaveSummary) -> None:
    """Open a replay of `save`. Show errors in a dialog."""
    context.navigator.opened_save_path = save.path
    _load_save_in_background(
        context, partial(saves.load_save_for_viewing, save.path), context.navigator.open_replay
    )


def _flush_match_and_read_save[T](match: Match | None, read: Callable[[], T]) -> T:
    if match:
        match.flush()
    return read()


def _load_save_in_background[T](
    context: AppContext, read: Callable[[], T], on_success: Callable[[T], object]
) -> None:
    """Flush the open match, run `read` in the background and pass its result to `on_success`.

    The result is discarded if the top scene has changed or a dialog is open. A `SaveError` is shown
    in a dialog.
    """
    requesting_scene = context.scenes.scene

    def on_loaded(game: T) -> None:
        if context.scenes.scene is requesting_scene and not context.scenes.dialogs:
            on_success(game)

    def on_error(error: SaveError) -> None:
        context.scenes.show_dialog(Dialog(_("This game cannot be opened"), str(error)))

    context.tasks.submit_task(
        partial(_flush_match_and_read_save, context.navigator.match, read), on_loaded, on_error
    )


def _format_save_title(save: SaveSummary) -> str:
    return save.path.name if save.error_message else save.name or _("Autosave")


def _build_search_index() -> dict[SaveSummary, str]:
    """Return a mapping from each save to its case-folded search text."""
    index = {}
    for save in saves.list_saves():
        game_title = "" if save.error_message else _(GAMES[save.game].TITLE)
        search_terms = (
            _format_save_title(save),
            game_title,
            _format_save_date(save),
            *(seat.label for seat in save.seats),
        )
        index[save] = fold_text(" ".join(search_terms))
    return index


class LoadScene(ModalScene):
    """The list of autosaves and named saves, newest first, keyed `("save", path)`."""

    def __init__(self, context: AppContext, frontends: Frontends) -> None:
        super().__init__(context)
        self.thumbnails = ThumbnailLoader(context, frontends)
        self.visible_saves: list[SaveSummary] = []
        self._search_index: dict[SaveSummary, str] | None = None
        self._filter_name = "all"
        self._search_field = TextField(
            "", 60, on_change=lambda _text: self._apply_filter(self._filter_name)
        )
        self._scroll = ScrollView()
        context.tasks.submit_task(
            partial(_flush_match_and_read_save, context.navigator.match, _build_search_index),
            self._set_search_index,
        )

    def _set_search_index(self, index: dict[SaveSummary, str]) -> None:
        self._search_index = index
        search_terms = fold_text(self._search_field.text).split()
        matches_filter = _FILTERS[self._filter_name][1]
        self.visible_saves = [
            save
            for save, text in index.items()
            if matches_filter(save) and all(term in text for term in search_terms)
        ]

    def _apply_filter(self, filter_name: str) -> None:
        self._filter_name, self._scroll.offset = filter_name, 0
        if self._search_index is not None:
            self._set_search_index(self._search_index)

    def update(self, dt: float) -> bool:
        """Start loading the next requested thumbnail, and return False."""
        self.thumbnails.update()
        return False

    def is_busy(self) -> bool:
        """Return whether a background task or a thumbnail is pending."""
        return self.context.tasks.has_pending_tasks or self.thumbnails.is_pending

    def _host_save(self, save: SaveSummary) -> None:
        lobby.host_saved_game(self.context, save.path)

    def _confirm_deletion(self, save: SaveSummary) -> None:
        template = _("“{name}” ({when}) will be gone for good.")
        self.context.scenes.show_dialog(
            Dialog(
                _("Delete this save?"),
                [
                    template.format(name=_format_save_title(save), when=format_save_age(save)),
                    *(["\n", *format_seat_list(save.seats)] if save.seats else []),
                ],
                (
                    DialogButton(_("Keep it")),
                    DialogButton(_("Delete"), partial(self._delete_save, save), "danger"),
                ),
            )
        )

    def _delete_save(self, save: SaveSummary) -> None:
        def on_deleted(_result: None) -> None:
            self._set_search_index(
                {
                    summary: text
                    for summary, text in (self._search_index or {}).items()
                    if summary != save
                }
            )

        def on_error(error: SaveError) -> None:
            self.context.scenes.show_dialog(Dialog(_("The save was not deleted"), str(error)))

        self.context.tasks.submit_task(partial(saves.delete_save, save.path), on_deleted, on_error)

    def draw(self, canvas: Canvas) -> None:
        """Draw the toolbar and the visible rows."""
        body = self.draw_frame(canvas, _("Saved games"), _WIDTH, _HEIGHT)
        list_rect = FRect(body.x, body.y + _TOOLBAR_HEIGHT, body.w, body.h - _TOOLBAR_HEIGHT)
        self.thumbnails.begin_frame()
        if not self.visible_saves:
            self._draw_empty_state(canvas, *list_rect.center)
        with self._scroll.open_region(
            canvas, ("saves",), list_rect, len(self.visible_saves) * _ROW_HEIGHT - 6
        ) as area:
            # Also draw the rows adjacent to the viewport, so that the focus can move to them.
            first_index = max(0, int(self._scroll.offset // _ROW_HEIGHT) - 1)
            for index, save in enumerate(
                self.visible_saves[first_index : first_index + _HEIGHT // _ROW_HEIGHT + 3],
                first_index,
            ):
                self._draw_row(
                    canvas,
                    FRect(area.x, area.y + index * _ROW_HEIGHT, area.w, _ROW_HEIGHT - 6),
                    save,
                )
        if self._search_index:
            self._draw_toolbar(canvas, body, len(self._search_index))
        self.draw_back_button(canvas, body)

    def _draw_empty_state(self, canvas: Canvas, x: float, y: float) -> None:
        canvas.draw_icon("save", (x, y - 50), 52, FAINT)
        if self._search_index is None:
            canvas.draw_text(_("Looking for saves…"), (x, y), 17, MUTED, BOLD, "center")
        elif self._search_index:
            canvas.draw_text(_("No save fits this search"), (x, y), 17, PAPER, BOLD, "center")
        else:
            canvas.draw_text(_("No saved games yet"), (x, y), 17, PAPER, BOLD, "center")
            hint = _("A game saves itself after every move, and will be listed here.")
            canvas.draw_text(hint, (x, y + 28), 13, MUTED, anchor="center")

    def _draw_toolbar(self, canvas: Canvas, body: FRect, save_count: int) -> None:
        field_rect = FRect(body.x, body.y, 480, 34)
        self._search_field.draw(
            canvas, ("search",), field_rect, _("Search by name, player, game or date"), 14
        )
        options = [(name, _(label)) for name, (label, _predicate) in _FILTERS.items()]
        area = FRect(field_rect.right + 16, body.y, body.w - field_rect.w - 16, 34)
        draw_tabs(canvas, ("filter",), area, options, self._filter_name, self._apply_filter)
        text = ngettext("{count} save", "{count} saves", save_count)
        if len(self.visible_saves) < save_count:
            text = ngettext("{shown} of {count} save", "{shown} of {count} saves", save_count)
        text = text.format(shown=len(self.visible_saves), count=save_count)
        canvas.draw_text(text, (body.right, body.bottom + 38), 13, MUTED, anchor="midright")

    def _draw_row(self, canvas: Canvas, rect: FRect, save: SaveSummary) -> None:
        is_open = (
            self.context.navigator.match is not None
            and self.context.navigator.match.autosave_path == save.path
        )
        main_rect = FRect(rect.topleft, (rect.w - 132, rect.h))
        interaction_state = canvas.add_hotspot(
            ("save", save.path),
            main_rect,
            None if save.error_message else partial(open_save, self.context, save),
            disabled_reason=save.error_message,
        )
        is_highlighted = interaction_state.hovered and not save.error_message
        canvas.draw_rect(
            rect, HOVER if is_highlighted else RAISED, BRASS if is_highlighted else None, radius=10
        )
        thumbnail_rect = FRect((rect.x + 7, rect.y + 6), _THUMBNAIL_SIZE)
        self.thumbnails.draw(canvas, thumbnail_rect, save)
        x, y = thumbnail_rect.right + 16, rect.y + 20
        age_rect = canvas.draw_text(
            format_save_age(save), (main_rect.right, y), 12, MUTED, anchor="midright"
        )
        canvas.draw_text(
            _format_save_title(save), (x, y), 15, PAPER, BOLD, max_width=age_rect.x - x - 16
        )
        details_rect = FRect(x, y + 14, main_rect.right - x, 0)
        if save.error_message:
            canvas.draw_paragraph(save.error_message, details_rect, 13, WARNING, max_lines=3)
        else:
            canvas.draw_text(
                _format_save_details(save, is_open),
                (x, y + 23),
                12,
                MUTED,
                max_width=details_rect.w,
            )
            seats_text = format_seat_list(save.seats, save.scores if save.is_over else ())
            font_size = 13 if canvas.measure_text(seats_text).x < 1.8 * details_rect.w else 11
            canvas.draw_paragraph(seats_text, details_rect.move(0, 23), font_size, max_lines=2)

        def draw_row_button(
            column: int, name: str, icon: str, action: Action | None, tooltip: Tooltip
        ) -> None:
            button_rect = (rect.right - 44 - 40 * column, rect.centery - 17, 34, 34)
            disabled_reason = _("This is the autosave of the game that is open.")
            key = name, save.path
            draw_button(
                canvas,
                key,
                button_rect,
                "",
                action,
                style="quiet",
                icon=icon,
                tooltip=tooltip,
                disabled_reason=disabled_reason,
            )

        if not (save.error_message or save.is_over):
            tooltip = Tooltip(_("Host this game"), [_("Friends on your network can then join it.")])
            draw_row_button(2, "host", "wifi", partial(self._host_save, save), tooltip)
        if not save.error_message:
            tooltip = Tooltip(_("Replay"), [_("Watch this game, review it or export its log.")])
            draw_row_button(
                1, "replay", "replay", partial(replay_save, self.context, save), tooltip
            )
        on_delete = None if is_open else partial(self._confirm_deletion, save)
        draw_row_button(0, "delete", "trash", on_delete, Tooltip(_("Delete")))


def _format_save_details(save: SaveSummary, is_open: bool) -> RichText:
    """Return the game, status, move count and date of `save` as rich text."""
    moves_text = ngettext("{count} move", "{count} moves", save.move_count).format(
        count=save.move_count
    )
    status_text: RichText = [
        Icon("play", BRASS),
        " ",
        _("open now") if is_open else _("unfinished"),
    ]
    if save.is_over:
        status_text = [Icon("crown", BRASS), " ", _("finished")]
    lan_parts: list[RichText] = [[Icon("people", BRASS), " ", _("LAN")]] if save.is_lan else []
    game_text: RichText = [Span(_(GAMES[save.game].TITLE), BRASS, BOLD)]
    return join_rich_text(
        [game_text, status_text, *lan_parts, moves_text, _format_save_datetime(save)], "  ·  "
    )
