"""Tests that an injected exception saves the game and writes a reproducible crash report, whose
path appears in exactly one message.
"""

import re
import threading
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pygame
import pytest

from nucleum_game.app import application, input_recorder, main_loop
from nucleum_game.app.crash.exception_handler import handle_crashes
from nucleum_game.app.navigator import AppNavigator
from nucleum_game.cli import main
from nucleum_game.match import Match
from nucleum_game.scenes.settings import SettingsScene
from nucleum_game.seats import parse_seats
from nucleum_game.storage import crash_report, saves
from nucleum_game.storage.crash_report import CrashReportedError
from nucleum_game.storage.saves import SavedGame
from nucleum_game.table.scene import TableScene
from nucleum_game.tutorial.course import load_course
from nucleum_game.ui.audio_device import AudioDevice
from nucleum_game.ui.pointer_input import InputDispatcher
from tests.support.driver import Driver
from tests.support.games import create_random_game, write_game_file
from tests.support.lan import CODE, cluster, open_table_window, wait_until  # noqa: F401
from tools.robustness.random_input import Monkey
from tools.robustness.sandbox import enter_sandbox


def inject_exception(monkeypatch, owner, name, condition=lambda *arguments: True):
    """Patch `owner.name` to raise `ZeroDivisionError` whenever `condition` is true for its
    arguments.
    """
    original = getattr(owner, name)

    def raise_or_call_original(*arguments, **keywords):
        if condition(*arguments):
            raise ZeroDivisionError("injected")
        return original(*arguments, **keywords)

    monkeypatch.setattr(owner, name, raise_or_call_original)


def capture_crash(app, run_scenario):
    """Call `run_scenario` under the exception handler, and return the message and the report's
    path.
    """
    with pytest.raises(CrashReportedError) as exception_info, handle_crashes(app):
        run_scenario()
    return str(exception_info.value), Path(str(exception_info.value).splitlines()[-1])


def can_reproduce_crash(path, capsys):
    status = main(["reproduce", str(path)])
    out, err = capsys.readouterr()
    assert ("ZeroDivisionError: injected" in out, bool(err)) == (status == 0, status != 0)
    return status == 0


def fingerprint_screen(app):
    """Return the state digest, scene types and hotspots, which identify the screen."""
    hotspots = [(hotspot.key, tuple(hotspot.rect)) for hotspot in app.input_dispatcher.hotspots]
    return (
        app.navigator.match and app.navigator.match.state.digest(),
        list(map(type, app.scenes)),
        hotspots,
    )


def create_table_opener(game, seats):
    return lambda app: app.navigator.show_match(
        Match.create_new_game(game, parse_seats(seats), {}, seed=3)
    )


def open_lesson(app):
    course = load_course("nucleum")
    app.navigator.start_lesson(course.game, next(iter(course.lessons)))


def open_replay(app):
    app.navigator.show_title()
    app.navigator.open_replay(create_random_game(40))


@pytest.mark.parametrize(
    ("open_scene", "owner", "name"),
    [
        (create_table_opener("nucleum", "human,easy"), InputDispatcher, "call_handler"),
        (create_table_opener("nucleum", "human,baron"), TableScene, "draw"),
        (create_table_opener("powergrid", "human,easy,easy"), TableScene, "update"),
        (open_lesson, TableScene, "draw"),
        (open_replay, InputDispatcher, "call_handler"),
    ],
    ids=["click handler", "draw", "update", "lesson", "replay"],
)
def test_crash_depending_on_all_prior_input_is_reproduced(
    monkeypatch, capsys, data_directory, open_scene, owner, name
):
    monkey, apps, crash_points, matches = Monkey(Random(2), "en"), [], [], []
    app, original_init = monkey.app, application.Application.__init__
    monkeypatch.setattr(
        application.Application,
        "__init__",
        lambda item, *arguments: apps.append(item) or original_init(item, *arguments),
    )

    def is_crash_point(*_arguments):
        current_app = apps[-1] if apps else app
        if not apps and monkey.counts_by_kind.total() > 90:
            crash_points.append((current_app.clock(), fingerprint_screen(current_app)))
            matches.append(current_app.navigator.match)
        return bool(crash_points) and crash_points[0] == (
            pytest.approx(current_app.clock()),
            fingerprint_screen(current_app),
        )

    def run_scenario():
        initial_scene = app.scene
        while True:
            monkey.send_random_input()
            if app.scene is not initial_scene:
                monkey.press_key("escape")

    with enter_sandbox():
        open_scene(app)
        with monkeypatch.context() as patches:
            inject_exception(patches, owner, name, is_crash_point)
            message, path = capture_crash(app, run_scenario)
            files = {
                item: item.read_bytes() for item in data_directory.rglob("*") if item.is_file()
            }
            assert can_reproduce_crash(path, capsys)
        assert not can_reproduce_crash(path, capsys)
    assert {
        item: item.read_bytes() for item in data_directory.rglob("*") if item.is_file()
    } == files
    match = matches[0]
    assert ("Your game is saved." in message) == bool(match and match.autosave_path)
    if match and match.autosave_path:
        assert (
            saves.load_save(match.autosave_path).saved_game.serialize_moves()
            == match.to_saved_game().serialize_moves()
        )


def test_title_crash_is_reproduced_with_listed_saves(monkeypatch, capsys):
    saves.write_named_save(create_random_game(5), "Friday")
    driver = Driver()
    driver.app.navigator.show_title()
    inject_exception(monkeypatch, AppNavigator, "show_match")
    assert can_reproduce_crash(
        capture_crash(driver.app, lambda: driver.click(("continue",)))[1], capsys
    )


def test_long_session_recording_is_bounded_and_reproducible(monkeypatch, capsys):
    monkeypatch.setattr(input_recorder, "MAX_INPUTS_PER_SEGMENT", 20)
    driver = Driver()
    create_table_opener("nucleum", "human,human")(driver.app)
    for _ in range(200):
        driver.advance_time(0.5)
    inject_exception(monkeypatch, SettingsScene, "draw")
    _, path = capture_crash(
        driver.app, lambda: [driver.click((key,)) for key in ("menu", "settings", "x")]
    )
    assert sum(len(segment.inputs) for segment in crash_report.read_report(path).segments) <= 40
    assert can_reproduce_crash(path, capsys)


def test_crash_is_reported_once_in_message_box_and_stderr(
    monkeypatch, capsys, tmp_path, data_directory
):
    messages = []
    monkeypatch.setattr(
        "nucleum_game.cli.show_crash_dialog", lambda crash: messages.append(str(crash))
    )
    inject_exception(monkeypatch, TableScene, "draw")
    assert main(["play", str(write_game_file(create_random_game(5), tmp_path / "a.nucleum"))]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    (path,) = (data_directory / "crashes").iterdir()
    assert [f"nucleum: {message}".replace("\n", " ") for message in messages] == [line]
    assert line.endswith(str(path))
    assert "Your game is saved." in line
    assert can_reproduce_crash(path, capsys)


def test_audio_thread_exception_is_reported(monkeypatch):
    original_hook = threading.excepthook
    inject_exception(monkeypatch, AudioDevice, "_run_worker")
    with pytest.raises(CrashReportedError, match="injected"):
        main_loop.run_application()
    assert threading.excepthook is original_hook


def test_crash_during_save_reports_unsaved_moves(monkeypatch, data_directory):
    driver = Driver()
    inject_exception(monkeypatch, SavedGame, "to_bytes")

    def run_scenario():
        create_table_opener("nucleum", "human,human")(driver.app)
        driver.app.navigator.match.flush()

    message, path = capture_crash(driver.app, run_scenario)
    assert "The last moves were not saved." in message
    assert "ZeroDivisionError" in crash_report.read_report(path).fingerprint


@pytest.mark.parametrize("command", ["verify", "simulate"])
def test_command_crash_is_reproduced_without_input_files(
    monkeypatch, capsys, tmp_path, data_directory, command
):
    save_path = write_game_file(create_random_game(5), tmp_path / "a.nucleum")
    seeds = []
    if command == "verify":
        inject_exception(monkeypatch, SavedGame, "__init__")
        argv = ["verify", str(save_path)]
    else:
        inject_exception(
            monkeypatch,
            SavedGame,
            "apply_pending_draws",
            lambda saved_game: not seeds.append(saved_game.seed),
        )
        argv = ["simulate", "--seats", "random,random", "--save", str(tmp_path / "out")]
    assert main(argv) == 1
    (path,) = (data_directory / "crashes").iterdir()
    assert capsys.readouterr().err.strip().endswith(str(path))
    save_path.unlink()
    for directory in list(tmp_path.iterdir()):
        directory.rmdir()
    assert can_reproduce_crash(path, capsys)
    assert (list(tmp_path.iterdir()), seeds[:1]) == ([], seeds[1:])


def test_report_omits_join_code_chat_and_secret(cluster, monkeypatch, capsys):  # noqa: F811
    ada, ben = cluster.start_game("Ben")
    driver = open_table_window(cluster, ben, "Ben")

    def run_scenario():
        driver.type_text("qj")  # Typed before the field has focus.
        driver.click(next(hotspot.key for hotspot in driver.get_hotspots() if hotspot.editor))
        driver.type_text("zqjx")
        driver.press_keys("return")
        wait_until(lambda: ben.session.chat, ada, driver)
        inject_exception(monkeypatch, SettingsScene, "draw")
        try:
            for key in ("menu", "settings", "x"):
                driver.click((key,))
        except ZeroDivisionError as error:
            error.add_note(ben.session.chat[0].content.text)
            raise

    _, path = capture_crash(driver.app, run_scenario)
    loaded_report = crash_report.read_report(path)
    all_bytes = path.read_bytes() + b"".join(
        segment.save_data for segment in loaded_report.segments
    )
    searchable_bytes = re.sub(rb'"save":"[^"]*"', b"", all_bytes)
    secret = ben.session._credential.stored.private_key
    for sensitive_value in (
        CODE.encode(),
        b"zqjx",
        secret,
        msgspec.json.encode(secret),
        b"127.0.0.1",
    ):
        assert sensitive_value not in searchable_bytes
    events = [
        recorded_input.event[1]
        for segment in loaded_report.segments
        for recorded_input in segment.inputs
        if recorded_input.event
    ]
    assert {event["key"] for event in events if "key" in event} == {
        pygame.K_RETURN,
        pygame.K_UNKNOWN,
    }
    assert {event["text"] for event in events if "text" in event} == {"*"}
    assert can_reproduce_crash(path, capsys)


def test_virtual_keyboard_and_command_line_do_not_leak_join_code(
    monkeypatch, capsys, data_directory
):
    with enter_sandbox(), closing((driver := Driver()).app) as app:
        app.navigator.show_title()
        driver.click(("join",))
        driver.click(("address",))
        driver.press_buttons("a", "a")
        assert app.key_dispatcher.virtual_keyboard
        input_count = len(app.input_recorder.export_segments()[0].inputs)
        driver.press_buttons("dpad:right", "a", "dpad:down", "a")
        assert len(app.input_recorder.export_segments()[0].inputs) == input_count
    monkeypatch.setattr("nucleum_game.cli.run_lan_command", lambda args: {}[args.code])
    assert main(["join", "--code", CODE]) == 1
    (path,) = (data_directory / "crashes").iterdir()
    assert CODE not in path.read_text("utf-8")
    assert not can_reproduce_crash(path, capsys)


def create_empty_report():
    return crash_report.CrashReport(fingerprint="", traceback=[], system="")


def test_reports_are_bounded_in_count_and_size(data_directory):
    paths = [
        crash_report.write_report(create_empty_report())
        for _ in range(crash_report.MAX_REPORT_COUNT + 5)
    ]
    assert (len(list((data_directory / "crashes").iterdir())), paths[-1].exists()) == (
        crash_report.MAX_REPORT_COUNT,
        True,
    )
    oversized_report = create_empty_report()
    oversized_report.saves = [bytes(crash_report.MAX_FILE_SIZE)]
    assert (
        crash_report.read_report(crash_report.write_report(oversized_report))
        == create_empty_report()
    )


def test_report_falls_back_to_temporary_directory(data_directory, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (data_directory / "crashes").touch()
    assert crash_report.write_report(create_empty_report()).parent == tmp_path


@pytest.mark.parametrize(
    "data", [b"", b"{}", b"[" * 9000, b" " * (crash_report.MAX_FILE_SIZE + 1)], ids=len
)
def test_reproduce_rejects_invalid_report_file(tmp_path, capsys, data):
    (path := tmp_path / "x.json").write_bytes(data)
    assert main(["reproduce", str(path)]) == 1
    assert "x.json is not a crash report" in capsys.readouterr().err
