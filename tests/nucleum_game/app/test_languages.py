"""Tests of language selection and of changing the language on each kind of scene."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from pygame import Surface

from nucleum_game import i18n
from nucleum_game.app.application import Application
from nucleum_game.games.nucleum.text import phrases
from nucleum_game.match import Match
from nucleum_game.scenes.settings import SettingsScene
from nucleum_game.seats import Seat, parse_seats, validate_seats
from nucleum_game.storage import saves, settings
from rules import nucleum
from tests.support.driver import Driver
from tests.support.games import save_match_as
from tests.support.replay import GAME_CONFIGURATIONS, create_played_game, open_replay


@pytest.fixture
def driver():
    driver = Driver()
    driver.app.settings.apply_changes(tips=False)
    yield driver
    driver.app.close()


def switch_language(driver, language_code):
    driver.app.push_scene(SettingsScene(driver.app.context))
    driver.click(("language", language_code))
    driver.click(("back",))
    driver._move_mouse((-1, -1))


def get_texts_after_animations(driver):
    driver.advance_time(0)
    driver.app.scene.skip_animations()
    driver.app.request_redraw()
    return driver.get_texts()


@pytest.mark.parametrize(
    ("setting", "system_languages", "expected"),
    [
        ("", [], "en"),
        ("", ["de"], "en"),
        ("", ["de", "pl", "en"], "pl"),
        ("", ["en", "pl"], "en"),
        ("en", ["pl"], "en"),
        (" PL ", ["en"], "pl"),
        ("klingon", ["pl"], "pl"),
    ],
)
def test_language_setting_overrides_system_language(
    data_directory, setting, system_languages, expected
):
    (data_directory / "settings.json").write_text(json.dumps({"language": setting}))
    app = Application(Surface((1, 1)), system_languages=system_languages)
    assert (i18n.get_language(), app.toasts.messages) == (expected, [])


def test_corrupt_settings_are_reported_in_system_language(data_directory):
    (data_directory / "settings.json").write_text("{")
    [message] = Application(Surface((1, 1)), system_languages=["pl"]).toasts.messages
    assert message.startswith("Plik ustawień był uszkodzony")


def test_language_choice_applies_persists_and_survives_attract_mode(driver):
    driver.app.navigator.show_title()
    driver.click(("settings",))
    assert driver.has_text("translation is model-made")
    driver.click(("language", "pl"))
    assert driver.has_text("tłumaczenie przygotował model")
    assert settings.load_settings()[0].language == "pl"
    Application(Surface((1, 1)), settings_override=settings.Settings())
    driver.click(("back",))
    assert driver.has_text("Nowa gra")


SCENE_OPENERS = {
    **{
        f"{game} {seats}": lambda driver, game=game, seats=seats: driver.app.navigator.show_match(
            Match.create_with_autosave(create_played_game(game, seats, move_limit=120))
        )
        for game, seats in GAME_CONFIGURATIONS
    },
    "replay": lambda driver: open_replay(driver, create_played_game(move_limit=60)).seek_to_move(
        40
    ),
    "lesson": lambda driver: driver.app.navigator.start_lesson("nucleum", "ending"),
}


@pytest.mark.parametrize("opener", SCENE_OPENERS)
def test_retranslated_table_equals_new_table(driver, opener):
    SCENE_OPENERS[opener](driver)
    english_texts = get_texts_after_animations(driver)
    switch_language(driver, "pl")
    polish_texts = get_texts_after_animations(driver)
    assert any(text.startswith(("Setup", "Round ")) for text in english_texts)
    assert any(text.startswith(("Przygotowanie", "Runda ")) for text in polish_texts)
    SCENE_OPENERS[opener](driver)
    driver._move_mouse((-1, -1))
    assert polish_texts == get_texts_after_animations(driver)
    switch_language(driver, "en")
    assert get_texts_after_animations(driver) == english_texts


def test_visible_hint_is_retranslated(driver):
    driver.app.navigator.show_match(Match.create_with_autosave(create_played_game(move_limit=60)))
    table = driver.app.scene
    table.hint._requested_revision = table.match.revision
    table.hint.plan = english_plan = table.hint.describe_moves(table.match.state.legal_moves()[:1])
    switch_language(driver, "pl")
    assert table.hint.plan.moves == english_plan.moves
    assert table.hint.plan.reason != english_plan.reason


def test_default_names_are_stored_in_english_and_displayed_in_polish(data_directory):
    i18n.set_language("pl")
    unnamed_seats = [Seat("", "red", "human"), Seat("", "teal", "baron"), Seat("", "blue", "baron")]
    with Match.create_new_game("nucleum", validate_seats(unnamed_seats), {}, seed=1) as match:
        path = save_match_as(match, "a")
    seats = saves.load_save_for_viewing(path).seats
    assert [seat.name for seat in seats] == ["Player 1", "The Baron", "Second Baron"]
    assert [seat.label for seat in seats] == ["Gracz 1", "Baron", "Drugi Baron"]
    assert parse_seats("human,easy")[1].label == "Łatwy bot 2"
    assert Seat("Settings", "red", "human").label == "Settings"


def test_polish_milestone_names_use_accusative():
    i18n.set_language("pl")
    tiles = nucleum.new_game(2).component_index.boards.milestones.tiles
    assert {"za fabrykę", "za 2 budynki"} <= set(map(phrases.format_milestone_name, tiles))
    assert phrases.format_count("factories", 1) == "1 fabryka"


def test_headless_commands_use_english_in_polish_locale(data_directory):
    (data_directory / "settings.json").write_text('{"language": "pl"}')
    result = subprocess.run(
        [sys.executable, "-m", "nucleum_game", "verify", str(data_directory / "none.nucleum")],
        env={**os.environ, "LANG": "pl_PL.UTF-8", "LANGUAGE": "pl"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.stderr.endswith("does not exist.\n")


@pytest.mark.parametrize(
    ("platform", "environment", "expected"),
    [
        ("linux", {"LANG": "en_US", "LANGUAGE": "pl"}, "pl"),
        ("linux", {"LANG": "pl_PL.UTF-8", "LANGUAGE": "de:en_GB:pl"}, "en"),
        ("linux", {"LANG": "pl_PL.UTF-8", "LANGUAGE": ""}, "pl"),
        ("linux", {"LANG": "en_US", "LC_MESSAGES": "pl_PL"}, "pl"),
        ("linux", {"LANG": "pl_PL", "LC_MESSAGES": "pl_PL", "LC_ALL": "C.UTF-8"}, "en"),
        ("linux", {}, "en"),
        ("darwin", {"LANG": "en_US"}, "pl"),
        ("win32", {"LANG": "en_US"}, "pl"),
    ],
)
def test_system_language_follows_platform_precedence(monkeypatch, platform, environment, expected):
    monkeypatch.setattr(i18n, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(i18n, "os", SimpleNamespace(environ=environment))
    assert i18n.select_language(i18n.get_preferred_languages(["pl"])) == expected
