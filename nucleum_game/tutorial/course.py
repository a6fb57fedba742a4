"""A game's lessons and tips, read from the TOML files in its `tutorial` directory."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, field

from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _
from nucleum_game.ui.rich_text import RichText, format_rich_text
from rules import Data
from rules.schema import FrozenStruct

_GAMES_DIRECTORY = Path(__file__).parent.parent / "games"

type MoveBatch = tuple[str, ...]
"""The moves that the table submits together, each as its `str`."""


class LessonError(ValueError):
    """An invalid lesson or course file. The message names the file and the cause."""


class WrongMoveFeedback(FrozenStruct, frozen=True):
    """Feedback for an incorrect move: `say` is shown if the move matches the pattern `move`."""

    move: str = field(name="move")
    say: str = field(name="say")


class LessonStep(FrozenStruct, frozen=True):
    """A lesson step. It is completed by playing `moves` or an alternative batch in `also`, by
    clicking the element `touch`, or by pressing Next.
    """

    say: str = field(name="say")
    look: tuple[str, ...] = field(name="look", default=())
    show: tuple[str, ...] = field(name="show", default=())
    touch: str = field(name="touch", default="")
    moves: MoveBatch = field(name="moves", default=())
    also: tuple[MoveBatch, ...] = field(name="also", default=())
    reply: tuple[str, ...] = field(name="reply", default=())
    """The scripted moves of rivals and chance that follow."""
    wrong: tuple[WrongMoveFeedback, ...] = field(name="wrong", default=())

    def __post_init__(self) -> None:
        if self.moves and self.touch:
            raise ValueError("a step has `moves` or `touch`, not both")
        if (self.also or self.reply) and not self.moves:
            raise ValueError("`also` and `reply` need `moves`")


class Lesson(FrozenStruct, frozen=True):
    """A lesson, with the learner in seat 0. The game's adapter parses `position`."""

    title: str = field(name="title")
    goal: str = field(name="goal")
    minutes: Annotated[int, Meta(ge=1)] = field(name="minutes")
    rivals: tuple[str, ...] = field(name="rivals")
    """The seat kind of each rival."""
    position: Data = field(name="position")
    steps: Annotated[tuple[LessonStep, ...], Meta(min_length=1)] = field(name="steps")
    learned: str = field(name="learned")
    """The closing summary."""


class TutorialTip(FrozenStruct, frozen=True):
    """A tip, shown once when a current topic matches the pattern `when`."""

    when: str = field(name="when")
    title: str = field(name="title")
    say: str = field(name="say")
    look: tuple[str, ...] = field(name="look", default=())


class FirstGame(FrozenStruct, frozen=True):
    """The setup of the regular game that follows the last lesson."""

    rivals: tuple[str, ...] = field(name="rivals")
    options: Data = field(name="options", default_factory=dict)


class _CourseFile(FrozenStruct, frozen=True):
    lessons: Annotated[tuple[str, ...], Meta(min_length=1)] = field(name="lessons")
    first_game: FirstGame = field(name="first_game")
    numbers: dict[str, str] = field(name="numbers", default_factory=dict)
    wrong: tuple[WrongMoveFeedback, ...] = field(name="wrong", default=())
    tips: dict[str, TutorialTip] = field(name="tips", default_factory=dict)


@dataclass(frozen=True, slots=True, eq=False)
class Course:
    """A game's lessons and tips, by name and in file order."""

    game: str
    directory: Path
    lessons: dict[str, Lesson]
    tips: dict[str, TutorialTip]
    first_game: FirstGame
    wrong_move_feedback: tuple[WrongMoveFeedback, ...]
    placeholder_paths: dict[str, str]
    """For each placeholder, a dotted path into the component data."""

    def get_item_id(self, name: str) -> str:
        """Return the identifier under which the settings store the lesson or tip `name`."""
        return f"{self.game}/{name}"

    def get_next_lesson(self, name: str) -> str | None:
        """Return the name of the lesson after `name`, or None."""
        names = list(self.lessons)
        return next(iter(names[names.index(name) + 1 :]), None)

    def format_message(self, message: str, components: Data | None = None) -> RichText:
        """Translate `message`, and substitute its icons and the values from `components`."""
        data, text = components or GAMES[self.game].standard_components(), _(message)
        placeholders = [name for name in self.placeholder_paths if f"{{{name}}}" in text]
        values = {
            name: str(_get_value_at_path(data, self.placeholder_paths[name])).replace("-", "−")
            for name in placeholders
        }
        return format_rich_text(text, **values)


def _get_value_at_path(data: Any, path: str) -> object:
    """Return the value at the dotted `path` in `data`, or 0 for a missing key.

    List indices count from 0, or backwards from -1.
    """
    for part in path.split("."):
        data = data[int(part)] if isinstance(data, list) else data.get(part, 0) if data else 0
    return data


def _read_toml[T](path: Path, schema_type: type[T]) -> T:
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), schema_type)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise LessonError(f"{path.name}: {error}") from error


def read_course(game_name: str, directory: Path) -> Course:
    """Read `course.toml` in `directory` and its lessons. Raises `LessonError` if invalid."""
    course_file = _read_toml(directory / "course.toml", _CourseFile)
    lessons = {
        name: _read_toml(directory / "lessons" / f"{name}.toml", Lesson)
        for name in course_file.lessons
    }
    return Course(
        game_name,
        directory,
        lessons,
        course_file.tips,
        course_file.first_game,
        course_file.wrong,
        course_file.numbers,
    )


@cache
def load_course(game_name: str) -> Course | None:
    """Return the cached course of `game_name`, or None if it has none."""
    directory = _GAMES_DIRECTORY / game_name / "tutorial"
    return read_course(game_name, directory) if (directory / "course.toml").is_file() else None


def list_courses() -> list[Course]:
    """Return the course of every game that has one."""
    return [course for game_name in GAMES if (course := load_course(game_name))]


def iter_messages() -> Iterator[tuple[Path, str]]:
    """Yield each course and lesson message with its file, for the translation catalogue."""
    for course in list_courses():
        course_path = course.directory / "course.toml"
        yield from ((course_path, feedback.say) for feedback in course.wrong_move_feedback)
        yield from (
            (course_path, text) for tip in course.tips.values() for text in (tip.title, tip.say)
        )
        for name, lesson in course.lessons.items():
            texts = [lesson.title, lesson.goal]
            for step in lesson.steps:
                texts += [step.say, *(feedback.say for feedback in step.wrong)]
            path = course.directory / "lessons" / f"{name}.toml"
            yield from ((path, text) for text in (*texts, lesson.learned))
