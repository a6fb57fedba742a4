"""The results scene of any game: animated score bars, then the winner."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from pygame import Event, FRect

from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import GameFrontend, MenuAction
from nucleum_game.i18n import _
from nucleum_game.match import Match
from nucleum_game.scenes.chart import Chart
from nucleum_game.scenes.log_export import export_log
from nucleum_game.scenes.modal import ModalScene
from nucleum_game.scenes.score_animation import ScoreAnimation
from nucleum_game.scenes.score_sources import ScoreSourcesScene
from nucleum_game.table.delegate import ScoreRow
from nucleum_game.ui import confetti
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, Tooltip
from nucleum_game.ui.rich_text import create_seat_icon, format_signed
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import (
    BOLD,
    BRASS,
    DANGER,
    ELECTRIC,
    FAINT,
    HOVER,
    INK,
    LINE,
    MUTED,
    PAPER,
    RAISED,
    SEAT_COLOURS,
    TITLE,
    WHITE,
    blend_colours,
    replace_alpha,
)
from nucleum_game.ui.widgets import ButtonStyle, draw_button, measure_button_width

_WIDTH = 1120
_HEIGHT = 440
_NAME_COLUMN_WIDTH = 270
_SCORE_ROW_HEIGHT = 52
_TOTAL_COLUMN_WIDTH = 84
_BREAKDOWN_HEADER_HEIGHT = 32
_BREAKDOWN_ROW_HEIGHT = 30
_CHART_SIZE = 440, 190
"""The chart's width and minimum height."""
_CATEGORY_COLUMN_WIDTH = 240


class ResultsScene(ModalScene):
    """The score bars, above the chart and a breakdown that sums to each seat's score.

    Tie-break rows follow the breakdown and are not part of the sum.
    """

    is_overlay = False
    """False, because the table below would reveal the winner."""
    is_opaque = True

    def __init__(
        self,
        context: AppContext,
        frontend: GameFrontend,
        match: Match,
        rows: Sequence[ScoreRow],
        open_replay: Callable[[int], object],
        open_review: Action,
        list_extra_actions: Callable[[], Sequence[MenuAction]] = tuple,
    ) -> None:
        """Initialize the results of `match` with the score breakdown `rows`.

        `open_replay` takes a move index. The extra action "again" is the default button.
        """
        super().__init__(context)
        self._frontend = frontend
        self._match = match
        self._rows = rows
        self._open_replay = open_replay
        self._open_review = open_review
        self._list_extra_actions = list_extra_actions
        self._tie_breaks = frontend.history.list_tie_breaks(match.state)
        self._seats = match.seats
        self._scores = match.state.scores()
        self._winners = match.state.winners()
        self._colours = [SEAT_COLOURS[seat.colour] for seat in self._seats]
        points, tie_breaks = (
            [row[2] for row in row_group] for row_group in (rows, self._tie_breaks)
        )
        self.score_animation = ScoreAnimation(points, self._winners, tie_breaks)
        self._end_time = self.score_animation.duration + (
            0 if context.settings.current.reduced_motion else confetti.DURATION_SECONDS
        )

    @cached_property
    def _chart(self) -> Chart:
        """The score chart, built after the first frame because building it replays the
        whole game.
        """
        history, match = self._frontend.history, self._match
        return Chart(
            history.get_chart_title(),
            history.list_chart_points(match),
            match.seats,
            self._open_replay,
        )

    def _open_sources(self, row_index: int) -> None:
        history, seats = self._frontend.history, range(len(self._seats))
        sources = [history.list_score_sources(self._match, seat) for seat in seats]
        self.context.scenes.push_scene(
            ScoreSourcesScene(self.context, self._seats, self._rows, sources, row_index)
        )

    def _draw_sources_control(self, canvas: Canvas, rect: FRect, row_index: int) -> None:
        """Draw a chevron in `rect`, and register a hotspot that opens the score sources of row
        `row_index`.
        """
        tooltip = Tooltip(self._rows[row_index][0], [_("Click to see each source of points.")])
        on_click = partial(self._open_sources, row_index)
        if canvas.add_hotspot(("sources", row_index), rect, on_click, tooltip=tooltip).hovered:
            canvas.draw_rect(rect, HOVER, BRASS)
        canvas.draw_icon("chevron_right", (rect.right - 9, rect.centery), 12, BRASS)

    def _seek_animation(self, time: float) -> bool:
        animation = self.score_animation
        if animation.time >= self._end_time:
            return False
        previous_category, was_finished = animation.category, animation.is_finished
        animation.time = min(time, self._end_time)
        if animation.is_finished and not was_finished:
            self.context.scenes.sounds.play_effect("victory")
        elif animation.category != previous_category:
            self.context.scenes.sounds.play_effect("tally", animation.category)
        return True

    def update(self, dt: float) -> bool:
        """Advance the animation by `dt` seconds, and return whether a redraw is needed.

        The confetti ignores the speed setting, to remain synchronized with its sound.
        """
        speed = (
            1 if self.score_animation.is_finished else self.context.settings.current.animation_speed
        )
        return self._seek_animation(self.score_animation.time + dt * speed)

    def skip_animations(self) -> bool:
        """Seek to the end of the animation, and return whether it was running."""
        return self._seek_animation(self._end_time)

    def is_input_skip_only(self) -> bool:
        """Return whether a click only skips the score animation: it is unfinished, and no clickable
        hotspot is hovered.
        """
        scenes = self.context.scenes
        hotspot = scenes.input_dispatcher.find_hotspot(scenes.pointer.hovered)
        return not (self.score_animation.is_finished or (hotspot and hotspot.on_click))

    def handle_key(self, event: Event) -> bool:
        """Skip the animation on any key, and return whether it was running."""
        return self.skip_animations()

    def _format_winners(self) -> Content:
        names = [self._seats[seat].label for seat in self._winners]
        if len(names) > 1:
            template = _("{names} and {last} share the victory")
            return template.format(names=", ".join(names[:-1]), last=names[-1])
        is_tied = self._scores.count(self._scores[self._winners[0]]) > 1
        template = _("{name} wins the tie-break") if is_tied else _("{name} wins")
        return [Icon("crown", ELECTRIC), " " + template.format(name=names[0])]

    def _format_title(self) -> Content:
        if self.score_animation.is_finished:
            return self._format_winners()
        if self.score_animation.category < 0:
            return _("Final scoring")
        label, icon, _points = self._rows[self.score_animation.category]
        return [Icon(icon, BRASS), " " + label]

    def draw_background(self, canvas: Canvas, panel_rect: FRect) -> None:
        """Draw the panel as a cached layer, as it is nearly as large as the window."""

        def draw_layer(layer_canvas: Canvas) -> None:
            layer_canvas.draw_rect(layer_canvas.rect, INK, radius=0)
            ModalScene.draw_background(self, layer_canvas, panel_rect)

        canvas.draw_layer("results", panel_rect, canvas.rect, draw_layer)

    def draw(self, canvas: Canvas) -> None:
        """Draw the score bars, the breakdown, the chart and the buttons."""
        if self.context.scenes.scene is not self:
            canvas.draw_rect(canvas.rect, INK, radius=0)
            return
        animation, seat_count = self.score_animation, len(self._seats)
        row_count = len(self._rows) + len(self._tie_breaks)
        breakdown_height = min(
            max(_CHART_SIZE[1], _BREAKDOWN_HEADER_HEIGHT + row_count * _BREAKDOWN_ROW_HEIGHT),
            _HEIGHT - seat_count * _SCORE_ROW_HEIGHT * 0.7,
        )
        score_row_height = min(_SCORE_ROW_HEIGHT, (_HEIGHT - breakdown_height) / seat_count)
        body = self.draw_frame(canvas, self._format_title(), _WIDTH, _HEIGHT)
        # Draw in ascending score order, so that the leader's row is on top during a reorder.
        for seat in sorted(
            range(seat_count), key=lambda seat: sum(animation.list_displayed_points(seat))
        ):
            top = body.y + animation.get_row_position(seat) * score_row_height
            self._draw_score_row(canvas, FRect(body.x, top, body.w, score_row_height - 6), seat)
        lower_rect = FRect(
            body.x,
            body.y + seat_count * score_row_height + 2,
            body.w,
            body.h - seat_count * score_row_height - 2,
        )
        breakdown_row_height = min(
            _BREAKDOWN_ROW_HEIGHT * 1.4, (lower_rect.h - _BREAKDOWN_HEADER_HEIGHT) / row_count
        )
        self._draw_breakdown(
            canvas,
            FRect(
                lower_rect.x,
                lower_rect.y + _BREAKDOWN_HEADER_HEIGHT,
                lower_rect.w - _CHART_SIZE[0] - 16,
                breakdown_row_height,
            ),
        )
        chart_rect = FRect(
            lower_rect.right - _CHART_SIZE[0], lower_rect.y, _CHART_SIZE[0], lower_rect.h
        )
        if animation.time:
            self._chart.draw(canvas, chart_rect, min(1, animation.time / animation.duration) ** 2)
        self._draw_buttons(canvas, body)
        colours = [ELECTRIC, PAPER, *(self._colours[seat] for seat in self._winners * 2)]
        human_seats = [seat for seat, occupant in enumerate(self._seats) if occupant.is_human]
        if not human_seats or set(human_seats) & set(self._winners):
            confetti.draw_confetti(canvas, animation.time - animation.duration, colours)

    def _draw_buttons(self, canvas: Canvas, body: FRect) -> None:
        self.draw_back_button(canvas, body, _("Look at the table"))
        entries = [
            MenuAction("replay", _("Replay"), partial(self._open_replay, 0)),
            MenuAction("review", _("Review"), self._open_review),
            MenuAction(
                "export", "", partial(export_log, self.context, self._frontend, self._match)
            ),
            *self._list_extra_actions(),
        ]
        widths = [
            max(100, measure_button_width(canvas, label, 14)) if label else 40
            for _name, label, *_rest in entries
        ]
        x = body.right - sum(widths) - 8 * (len(entries) - 1)
        for (name, label, action, _description), width in zip(entries, widths, strict=True):
            style: ButtonStyle = "primary" if name == "again" else "normal"
            draw_button(
                canvas,
                (name,),
                (x, body.bottom + 18, width, 40),
                label,
                action,
                style=style,
                size=14,
                icon=None if label else name,
                tooltip=None if label else Tooltip(_("Export the log")),
                shortcut="return" if name == "again" else None,
            )
            x += width + 8

    def _format_seat_name(self, seat: int) -> Content:
        return [create_seat_icon(self._seats[seat].colour), " " + self._seats[seat].label]

    def _draw_score_row(self, canvas: Canvas, rect: FRect, seat: int) -> None:
        animation = self.score_animation
        is_winner = animation.is_finished and seat in self._winners
        canvas.draw_rect(
            rect, blend_colours(RAISED, ELECTRIC, 0.14) if is_winner else RAISED, radius=10
        )
        if is_winner:
            canvas.draw_rect(rect, border=ELECTRIC, radius=10, width=2)
            canvas.draw_icon("crown", (rect.x + 22, rect.centery), 22, ELECTRIC)
        elif animation.is_finished:
            rank = str(animation.get_rank(seat))
            canvas.draw_text(rank, (rect.x + 22, rect.centery), 16, MUTED, TITLE, "center")
        name_position = (rect.x + 44, rect.centery)
        canvas.draw_text(
            self._format_seat_name(seat),
            name_position,
            16,
            PAPER,
            BOLD,
            max_width=_NAME_COLUMN_WIDTH - 50,
        )
        bar_rect = FRect(
            rect.x + _NAME_COLUMN_WIDTH,
            0,
            rect.w - _NAME_COLUMN_WIDTH - _TOTAL_COLUMN_WIDTH,
            rect.h * 0.62,
        )
        self._draw_score_bar(canvas, bar_rect.move_to(centery=rect.centery), seat)
        total_text = format_signed(sum(animation.list_displayed_points(seat)))
        text_colour = ELECTRIC if is_winner else PAPER
        canvas.draw_text(
            total_text,
            (rect.right - 16, rect.centery),
            rect.h * 0.56,
            text_colour,
            TITLE,
            "midright",
        )

    def _draw_score_bar(self, canvas: Canvas, bar_rect: FRect, seat: int) -> None:
        """Draw one segment per category. Negative points shorten the earlier segments."""
        colour = self._colours[seat]
        displayed_points = self.score_animation.list_displayed_points(seat)
        width_per_point = bar_rect.w / self.score_animation.max_total
        canvas.draw_rect(bar_rect, INK, radius=0)
        for index in range(len(displayed_points)):
            start = max(0, sum(displayed_points[:index]))
            end = min(
                sum(displayed_points[: later_index + 1])
                for later_index in range(index, len(displayed_points))
            )
            if end <= start:
                continue
            segment_rect = FRect(
                bar_rect.x + start * width_per_point,
                bar_rect.y,
                (end - start) * width_per_point,
                bar_rect.h,
            )
            shade = blend_colours(colour, INK, 0.22 * (index % 2))
            canvas.draw_rect(segment_rect, shade, radius=0)
            canvas.draw_rect(
                (*segment_rect.topleft, segment_rect.w, 2),
                blend_colours(shade, WHITE, 0.4),
                radius=0,
            )
            canvas.draw_rect((*segment_rect.topleft, 1, segment_rect.h), INK, radius=0)
            if segment_rect.w > bar_rect.h:
                canvas.draw_circle(segment_rect.center, bar_rect.h * 0.42, INK)
                canvas.draw_icon(
                    self._rows[index][1], segment_rect.center, bar_rect.h * 0.58, BRASS
                )
        if displayed_points and not self.score_animation.is_finished:
            canvas.draw_glow(
                (bar_rect.x + max(0, sum(displayed_points)) * width_per_point, bar_rect.centery),
                30,
                replace_alpha(colour, 130),
            )

    def _draw_breakdown(self, canvas: Canvas, first_row_rect: FRect) -> None:
        animation, seat_count = self.score_animation, len(self._seats)
        column_width = (first_row_rect.w - _CATEGORY_COLUMN_WIDTH) / seat_count
        canvas.draw_text(
            _("Points by source"), (first_row_rect.x + 12, first_row_rect.y - 15), 13, BRASS, BOLD
        )
        canvas.draw_rect(
            (first_row_rect.x, first_row_rect.y - 1, first_row_rect.w, 1), LINE, radius=0
        )
        tie_break_template = _("Tie-break: {what}")
        labels = [(label, icon, PAPER) for label, icon, _points in self._rows]
        labels += [
            (tie_break_template.format(what=label), icon, MUTED)
            for label, icon, _values in self._tie_breaks
        ]
        for index, (label, icon, colour) in enumerate(labels):
            rect = first_row_rect.move(0, index * first_row_rect.h)
            if index == animation.category and not animation.is_finished:
                canvas.draw_rect(rect, HOVER, BRASS)
            elif index % 2:
                canvas.draw_rect(rect, replace_alpha(RAISED, 150))
            if animation.is_finished and index < len(self._rows):
                self._draw_sources_control(canvas, rect, index)
            has_started = index <= animation.category or animation.is_finished
            icon_centre = (rect.x + 22, rect.centery)
            canvas.draw_icon(
                icon, icon_centre, min(20, rect.h - 3), BRASS, 255 if has_started else 90
            )
            text_colour = colour if has_started else FAINT
            if index == len(self._rows):
                canvas.draw_rect((rect.x, rect.y, rect.w, 1), LINE, radius=0)
            canvas.draw_text(
                label,
                (rect.x + 44, rect.centery),
                14,
                text_colour,
                max_width=_CATEGORY_COLUMN_WIDTH - 48,
            )
        # The score rows already pair icons with names, so names that do not fit are omitted.
        names_fit = all(
            canvas.measure_text(self._format_seat_name(seat), 11, BOLD).x < column_width - 6
            for seat in range(seat_count)
        )
        for seat in range(seat_count):
            x = first_row_rect.x + _CATEGORY_COLUMN_WIDTH + (seat + 0.5) * column_width
            name = (
                self._format_seat_name(seat)
                if names_fit
                else [create_seat_icon(self._seats[seat].colour)]
            )
            canvas.draw_text(
                name, (x, first_row_rect.y - 15), 13, MUTED, BOLD, "center", column_width - 6
            )
            for index, gain in enumerate(animation.list_displayed_points(seat)):
                points = self._rows[index][2]
                is_highest = animation.is_finished and 0 < points[seat] == max(points)
                text_colour = (
                    DANGER if gain < 0 else ELECTRIC if is_highest else PAPER if gain else FAINT
                )
                y = first_row_rect.centery + index * first_row_rect.h
                canvas.draw_text(format_signed(gain), (x, y), 14, text_colour, BOLD, "center")
            for index, row in enumerate(
                self._tie_breaks if animation.is_finished else (), len(self._rows)
            ):
                y = first_row_rect.centery + index * first_row_rect.h
                canvas.draw_text(format_signed(row[2][seat]), (x, y), 14, MUTED, BOLD, "center")
