"""Thumbnails for the save list, rendered from the save files and cached in memory."""

from collections.abc import Hashable
from functools import partial

from pygame import FRect, Surface

from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import Frontends
from nucleum_game.storage import saves
from nucleum_game.storage.saves import SaveSummary
from nucleum_game.ui.cache import MEGABYTE, LruCache, count_surface_bytes
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import FAINT, INK, LINE, WARNING
from rules import State


class ThumbnailLoader:
    """A loader that renders thumbnails sequentially, for visible rows only, to avoid a backlog."""

    def __init__(self, context: AppContext, frontends: Frontends) -> None:
        self._frontends = frontends
        self._context = context
        self.cache: LruCache[Surface] = LruCache(12 * MEGABYTE, count_surface_bytes)
        self._requests: list[tuple[SaveSummary, tuple[int, int], float]] = []
        self._failed_saves: set[SaveSummary] = set()
        self._is_reading = False

    @property
    def is_pending(self) -> bool:
        """Whether a requested thumbnail has not been rendered yet."""
        return self._is_reading or bool(self._requests)

    def begin_frame(self) -> None:
        """Discard the previous frame's requests."""
        self._requests.clear()

    def draw(self, canvas: Canvas, rect: FRect, save: SaveSummary) -> None:
        """Draw the cached thumbnail of `save` in `rect`, or else a placeholder.

        Requests a missing thumbnail if `rect` is visible and `save` has not failed to load.
        """
        area = canvas.convert_to_pixel_rect(rect)
        size = round(rect.w * canvas.scale), round(rect.h * canvas.scale)
        if thumbnail := self.cache.get_value(_get_cache_key(save, size)):
            canvas.surface.blit(thumbnail, area)
        else:
            canvas.draw_rect(rect, INK, radius=0)
            if save.error_message or save in self._failed_saves:
                icon, colour = ("warning", WARNING) if save.error_message else ("save", FAINT)
                canvas.draw_icon(icon, rect.center, 28, colour)
            elif area.colliderect(canvas.surface.get_clip()):
                self._requests.append((save, size, canvas.scale))
        canvas.draw_rect(rect.inflate(2, 2), border=LINE, radius=3)

    def update(self) -> None:
        """Start loading the next requested state, unless a load is in progress."""
        if self._requests and not self._is_reading:
            save, size, scale = self._requests.pop(0)
            self._is_reading = True
            read_state = partial(saves.read_final_state, save.path)
            self._context.tasks.submit_task(
                read_state, partial(self._render_thumbnail, save, size, scale)
            )

    def _render_thumbnail(
        self, save: SaveSummary, size: tuple[int, int], scale: float, state: State | None
    ) -> None:
        self._is_reading = False
        self._requests = [request for request in self._requests if request[0] != save]
        if state is None or len(state.scores()) != len(save.seats):
            self._failed_saves.add(save)
        else:
            thumbnail = Surface(size, 0, 32)
            self._frontends[save.game].history.draw_thumbnail(
                Canvas(thumbnail, scale), state, save.seats
            )
            self.cache.store_value(_get_cache_key(save, size), thumbnail)
        self._context.scenes.request_redraw()


def _get_cache_key(save: SaveSummary, size: tuple[int, int]) -> Hashable:
    return save.path, save.modified_at, size
