"""Tests of lesson files, the lesson list, and navigation from the title scene to a first game."""

import copy
import shutil
from string import Formatter

import pytest

from nucleum_game import i18n
from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.game_registry import GAMES
from nucleum_game.match import Match
from nucleum_game.storage import saves
from nucleum_game.tutorial import course as course_module
from nucleum_game.tutorial.course import (
    LessonError,
    iter_messages,
    list_courses,
    load_course,
    read_course,
)
from nucleum_game.tutorial.lesson_controller import NEXT_BUTTON_KEY
from nucleum_game.ui.theme import ASSET_DIRECTORY
from rules import BadData, nucleum


def test_every_placeholder_is_icon_or_component_value():
    for course in list_courses():
        texts = [text for path, text in iter_messages() if course.directory in path.parents]
        fields = {field for text in texts for _, field, *_ in Formatter().parse(text) if field}
        icons = {path.stem for path in (ASSET_DIRECTORY / "icons").glob("*.svg")}
        assert fields - icons == set(course.placeholder_paths)
        for name in course.placeholder_paths:
            assert int(course.format_message(f"{{{name}}}")[0].replace("−", "-")), name


def test_placeholder_values_follow_component_set():
    components = copy.deepcopy(nucleum.standard_components())
    components["boards"]["costs"]["red_fee"] = 7
    assert load_course("nucleum").format_message("{red_fee} more", components) == ["7", " more"]


def test_all_lesson_text_is_listed_for_translation(tutorial_driver, monkeypatch):
    requested_texts = set()
    monkeypatch.setattr(course_module, "_", lambda text: requested_texts.add(text) or i18n._(text))
    tutorial_driver.start_lesson("recharge").advance_to_step("Recharge now")
    tutorial_driver.click(("convert", "uranium"))
    tutorial_driver.finish_lesson()
    listed_texts = {text for _path, text in iter_messages()}
    lesson = load_course("nucleum").lessons["recharge"]
    assert {lesson.title, lesson.goal, lesson.learned} < requested_texts <= listed_texts
    assert {tip.say for tip in load_course("nucleum").tips.values()} < listed_texts


@pytest.mark.parametrize(
    ("old", "new", "message_pattern"),
    [
        ("goal =", "gaol =", "gaol"),
        ('moves = ["skip"]', 'moves = ["skip"]\ntouch = "skip"', "not both"),
        ("minutes = 2", "minutes = ", "line 3"),
    ],
)
def test_invalid_lesson_file_error_names_file_and_cause(tmp_path, old, new, message_pattern):
    directory = shutil.copytree(load_course("nucleum").directory, tmp_path / "course")
    path = directory / "lessons" / "tiles.toml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(LessonError, match=rf"tiles\.toml: .*{message_pattern}"):
        read_course("nucleum", directory)


@pytest.mark.parametrize(
    ("game", "description", "message_pattern"),
    [
        ("nucleum", {"nucleums": ["Paris"]}, "Paris"),
        ("nucleum", {"seats": [{"taler": 3}]}, "taler"),
        ("powergrid", {"phase": "auction", "cities": [["Paris"]]}, "Paris"),
        ("powergrid", {"phase": "auction", "cash": [3]}, "cash"),
        ("powergrid", {"phase": "auction", "fuel": [[1, 0, 0, 0]]}, "does not fit"),
    ],
)
def test_invalid_lesson_position_error_names_cause(game, description, message_pattern):
    with pytest.raises(BadData, match=message_pattern):
        FRONTENDS[game].tutorial_adapter_type.build_position(description, ["easy"])


def test_first_launch_offers_lessons_and_later_launch_resumes_them(tutorial_driver):
    app = tutorial_driver.app
    app.navigator.show_title()
    assert tutorial_driver.has_text("New here?")
    tutorial_driver.click(("first_lesson",))
    assert tutorial_driver.find_text_layout_errors() == []
    tutorial_driver.click(("start",))
    tutorial_driver.wait_for_rivals()
    tutorial_driver.finish_lesson()
    tutorial_driver.click(NEXT_BUTTON_KEY)
    assert app.navigator.match.lesson_name == "railways"

    second_driver = type(tutorial_driver)()
    second_driver.app.navigator.show_title()
    assert not second_driver.has_text("New here?")
    assert ("continue",) not in second_driver.get_clickable_keys()
    second_driver.click(("learn",))
    second_driver.click(("start",))
    assert second_driver.app.navigator.match.lesson_name == "railways"
    second_driver.app.close()


@pytest.mark.parametrize("course", list_courses(), ids=lambda course: course.game)
def test_last_lesson_starts_normal_game(tutorial_driver, course):
    tutorial_driver.start_lesson(list(course.lessons)[-1], course.game).finish_lesson()
    tutorial_driver.click(NEXT_BUTTON_KEY)
    match = tutorial_driver.app.navigator.match
    assert type(match) is Match
    assert match.game is GAMES[course.game]
    assert tuple(seat.kind for seat in match.seats) == ("human", *course.first_game.rivals)
    match.flush()
    assert saves.find_latest_unfinished_save()
