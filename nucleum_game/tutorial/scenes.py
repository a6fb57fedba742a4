"""The lesson list, lesson menu and lesson scores, and the navigation between them."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from nucleum_game.context import AppContext
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _, ngettext
from nucleum_game.match import Match
from nucleum_game.scenes.menu import MenuScene
from nucleum_game.scenes.modal import ModalScene, format_seat_list
from nucleum_game.table.delegate import ScoreRow
from nucleum_game.tutorial.course import Course, list_courses
from nucleum_game.tutorial.match import LessonMatch, create_seats
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action
from nucleum_game.ui.rich_text import format_signed
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import BOLD, BRASS, HOVER, INK, MUTED, PAPER, RAISED, TITLE, URANIUM
from nucleum_game.ui.widgets import draw_tabs

_WIDTH, _ROW_HEIGHT, _HEADER_HEIGHT = 900, 82, 44
_SCORE_ROW_HEIGHT = 30


def restart_lesson(context: AppContext, match: LessonMatch) -> None:
    """Restart the lesson of `match`."""
    context.navigator.start_lesson(match.course.game, match.lesson_name)


def start_first_game(context: AppContext, course: Course) -> None:
    """Start the regular game that follows `course`."""
    first_game = course.first_game
    context.navigator.show_match(
        Match.create_new_game(
            course.game,
            create_seats(context.settings.current.name, first_game.rivals),
            first_game.options,
        )
    )


def get_continue_action(context: AppContext, match: LessonMatch) -> tuple[str, Action]:
    """Return the label and action of the button that continues after the lesson."""
    if next_lesson := match.course.get_next_lesson(match.lesson_name):
        return _("Next lesson"), partial(
            context.navigator.start_lesson, match.course.game, next_lesson
        )
    return _("Play a first game"), partial(start_first_game, context, match.course)


def show_lesson_list(context: AppContext, match: LessonMatch) -> None:
    """Leave the lesson of `match`, and open the lesson list over the title screen."""
    context.navigator.show_title()
    context.navigator.open_lesson_list(match.course.game)


class LessonListScene(ModalScene):
    """The lessons of each game with a course, which can be played in any order."""

    def __init__(self, context: AppContext, game_name: str = "") -> None:
        super().__init__(context)
        self._courses = {game_course.game: game_course for game_course in list_courses()}
        self._game = game_name or next(iter(self._courses))

    def draw(self, canvas: Canvas) -> None:
        """Draw one game's lessons, and a button that starts the first unfinished one."""
        context, course = self.context, self._courses[self._game]
        row_count = (
            max(len(game_course.lessons) for game_course in self._courses.values()) + 1
        ) // 2
        body = self.draw_frame(
            canvas, _("Learn to play"), _WIDTH, _HEADER_HEIGHT + row_count * _ROW_HEIGHT - 8
        )
        self._draw_heading(canvas, course, FRect(body.topleft, (body.w, 32)))
        remaining_lessons = [
            name
            for name in course.lessons
            if course.get_item_id(name) not in context.settings.current.lessons_done
        ]
        cells = split_into_grid(
            FRect(body.x, body.y + _HEADER_HEIGHT, body.w, body.h - _HEADER_HEIGHT), 2, row_count, 8
        )
        for index, (name, cell) in enumerate(zip(course.lessons, cells, strict=False)):
            self._draw_lesson(canvas, course, name, index + 1, cell, remaining_lessons)
        self.draw_back_button(canvas, body)
        first_game = (
            ("first_game",),
            _("Play a first game"),
            partial(start_first_game, context, course),
        )
        if remaining_lessons:
            label = _("Start") if len(remaining_lessons) == len(course.lessons) else _("Continue")
            button_rect = self.draw_action_button(
                canvas,
                body,
                ("start",),
                label,
                partial(context.navigator.start_lesson, course.game, remaining_lessons[0]),
            )
            self.draw_action_button(
                canvas, body.move(-button_rect.w - 10, 0), *first_game, style="normal"
            )
        else:
            self.draw_action_button(canvas, body, *first_game)

    def _draw_heading(self, canvas: Canvas, course: Course, row: FRect) -> None:
        games = [(game, _(GAMES[game].TITLE)) for game in self._courses]
        tabs_rect = FRect(row.topleft, (130 * len(games), row.h))
        draw_tabs(canvas, ("game",), tabs_rect, games, self._game, partial(setattr, self, "_game"))
        minutes = sum(lesson.minutes for lesson in course.lessons.values())
        duration_text = ngettext(
            "You play on the real table, for about {n} minute in all.",
            "You play on the real table, for about {n} minutes in all.",
            minutes,
        ).format(n=minutes)
        canvas.draw_text(
            duration_text,
            row.midright,
            13,
            MUTED,
            anchor="midright",
            max_width=row.w - tabs_rect.w - 8,
        )

    def _draw_lesson(
        self,
        canvas: Canvas,
        course: Course,
        name: str,
        number: int,
        cell: FRect,
        remaining_lessons: list[str],
    ) -> None:
        lesson = course.lessons[name]
        interaction = canvas.add_hotspot(
            ("lesson", name), cell, partial(self.context.navigator.start_lesson, course.game, name)
        )
        border_colour = BRASS if remaining_lessons[:1] == [name] else None
        canvas.draw_rect(cell, HOVER if interaction.hovered else RAISED, border_colour, radius=10)
        badge_centre, x = (cell.x + 30, cell.centery), cell.x + 60
        canvas.draw_circle(
            badge_centre, 17, INK, BRASS if name in remaining_lessons else URANIUM, 1.5
        )
        if name in remaining_lessons:
            canvas.draw_text(str(number), badge_centre, 17, BRASS, TITLE, "center")
        else:
            canvas.draw_icon("check", badge_centre, 17, URANIUM)
        duration_text = _("{n} min").format(n=lesson.minutes)
        duration_rect = canvas.draw_text(
            duration_text, (cell.right - 12, cell.y + 19), 12, MUTED, anchor="midright"
        )
        title = course.format_message(lesson.title)
        canvas.draw_text(
            title, (x, duration_rect.centery), 16, PAPER, BOLD, max_width=duration_rect.x - x - 8
        )
        goal_rect = (x, cell.y + 33, cell.right - x - 12, 0)
        canvas.draw_paragraph(course.format_message(lesson.goal), goal_rect, 13, MUTED, max_lines=2)


class LessonMenu(MenuScene):
    """The in-game menu of a lesson, without save, load and export."""

    _EXCLUDED_ENTRIES = ("save_as", "load", "export")
    _match: LessonMatch

    def _list_entries(self) -> Sequence[tuple[str, str, Action]]:
        context, match = self.context, self._match
        resume_entry, *other_entries = super()._list_entries()
        return [
            resume_entry,
            ("restart", _("Restart this lesson"), partial(restart_lesson, context, match)),
            ("skip", *get_continue_action(context, match)),
            ("lessons", _("All lessons"), partial(show_lesson_list, context, match)),
            *other_entries,
        ]

    def _get_footer_text(self) -> str:
        return _("The lessons that you finish are remembered.")


class LessonScoresScene(ModalScene):
    """The score breakdown of a lesson's game. Regular games use the results scene."""

    def __init__(self, context: AppContext, match: Match, rows: Sequence[ScoreRow]) -> None:
        super().__init__(context)
        self._seats = match.seats
        total = _("Total"), "vp", match.state.scores()
        self._rows = [*rows, total] if len(rows) > 1 else list(rows)

    def draw(self, canvas: Canvas) -> None:
        """Draw a row for each score category and a column for each seat."""
        width, row_count = 380 + 130 * len(self._seats), len(self._rows)
        body = self.draw_frame(
            canvas, _("Final scoring"), width, (row_count + 1) * _SCORE_ROW_HEIGHT
        )
        header_rect, *row_rects = split_into_grid(body, 1, row_count + 1, 3)
        columns = [body.x + 445 + 130 * seat for seat in range(len(self._seats))]
        for x, seat in zip(columns, self._seats, strict=True):
            name = format_seat_list([seat])
            canvas.draw_text(name, (x, header_rect.centery), 14, PAPER, BOLD, "center", 124)
        for row_rect, (label, icon, points) in zip(row_rects, self._rows, strict=True):
            text_colour = BRASS if row_rect is row_rects[-1] else PAPER
            canvas.draw_rect(row_rect, RAISED)
            canvas.draw_text(
                [Icon(icon), " ", label],
                (row_rect.x + 10, row_rect.centery),
                14,
                text_colour,
                max_width=370,
            )
            for x, score in zip(columns, points, strict=True):
                canvas.draw_text(
                    format_signed(score), (x, row_rect.centery), 15, text_colour, BOLD, "center"
                )
        self.draw_action_button(
            canvas, body, ("back",), _("Back to the lesson"), self.context.scenes.pop_scene
        )
        canvas.add_shortcut(("escape",), "escape", self.context.scenes.pop_scene)
