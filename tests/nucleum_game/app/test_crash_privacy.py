"""Tests that a crash report contains no personal data and still reproduces the exception."""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import msgspec
import pygame
import pytest

from nucleum_game import components
from nucleum_game.app.navigator import AppNavigator
from nucleum_game.cli import main
from nucleum_game.match import Match
from nucleum_game.scenes.load import LoadScene
from nucleum_game.scenes.menu import MenuScene
from nucleum_game.scenes.settings import SettingsScene
from nucleum_game.scenes.title import TitleScene
from nucleum_game.seats import Seat
from nucleum_game.storage import crash_report, saves
from nucleum_game.storage.redaction import format_traceback, redact_arguments
from tests.nucleum_game.app.test_crash_reports import (
    can_reproduce_crash,
    capture_crash,
    inject_exception,
)
from tests.support.component_files import export_high_thaler_set
from tests.support.driver import Driver
from tests.support.games import ROOT, create_random_game

SEATS = (Seat("Wanda", "red", "human"), Seat("Player 2", "teal", "human"))


def read_all_bytes(path):
    report = crash_report.read_report(path)
    embedded = [*report.saves, *(segment.save_data for segment in report.segments)]
    return b"".join([path.read_bytes(), *embedded])


def test_title_crash_omits_saves_text_paths_and_names(monkeypatch, capsys, data_directory):
    saves.write_named_save(replace(create_random_game(5), seats=SEATS), "Friday")
    driver = Driver()
    driver.app.settings.apply_changes(
        name="Wanda", last_table=SEATS, component_sets={"powergrid": "/home/wanda/set"}
    )
    driver.app.navigator.show_title()

    def run_scenario():
        driver.type_text("error")
        driver.send_event(pygame.DROPFILE, file="/home/wanda/taxes.pdf")
        driver.click(("load",))
        driver.click(("search",))
        driver.type_text("zq 7")
        driver.click(("back",))
        inject_exception(monkeypatch, SettingsScene, "draw")
        try:
            driver.click(("settings",))
            driver.app.render_frame()
        except ZeroDivisionError as error:
            error.add_note(str(data_directory))
            raise

    path = capture_crash(driver.app, run_scenario)[1]
    data, report = read_all_bytes(path).lower(), crash_report.read_report(path)
    for private in ("wanda", "friday", "taxes", data_directory, ROOT, sys.prefix):
        assert str(private).lower().encode() not in data
    events = [beat.event[1] for take in report.segments for beat in take.inputs if beat.event]
    assert {event["key"] for event in events if "key" in event} == {pygame.K_UNKNOWN}
    assert {event.get("unicode", "") + event.get("text", "") for event in events} == {"", "*"}
    assert report.saves == [b""]
    assert any('File "nucleum_game/ui/scene_manager.py"' in line for line in report.traceback)
    assert can_reproduce_crash(path, capsys)


def test_only_opened_save_is_included(monkeypatch, capsys):
    opened = replace(create_random_game(5), seats=SEATS)
    opened_path = saves.write_named_save(opened, "Friday")
    saves.write_named_save(create_random_game(3, seed=2), "Saturday")
    driver = Driver()
    driver.app.navigator.show_title()
    driver.click(("load",))
    digest = opened.game_log.state.digest()
    inject_exception(
        monkeypatch, AppNavigator, "show_match", lambda app, match: match.state.digest() == digest
    )
    path = capture_crash(driver.app, lambda: driver.click(("save", opened_path)))[1]
    assert sorted(map(bool, crash_report.read_report(path).saves)) == [False, True]
    assert not any(name in read_all_bytes(path) for name in (b"Wanda", b"Friday", b"Saturday"))
    assert can_reproduce_crash(path, capsys)


def test_open_game_keeps_only_default_names(monkeypatch):
    inject_exception(monkeypatch, MenuScene, "__init__")
    driver = Driver()
    driver.app.navigator.show_match(Match.create_new_game("nucleum", SEATS, {}, seed=1))
    path = capture_crash(driver.app, lambda: driver.click(("menu",)))[1]
    seats = msgspec.msgpack.decode(crash_report.read_report(path).segments[-1].save_data)[
        "content"
    ]["seats"]
    assert [seat["name"] for seat in seats] == ["AAAAA", "Player 2"]
    assert b"Wanda" not in read_all_bytes(path)


def test_replay_continues_after_virtual_keyboard(monkeypatch, capsys):
    saves.write_named_save(create_random_game(0), "Friday")
    driver = Driver()
    driver.app.navigator.show_title()
    driver.click(("load",))
    driver.click(("search",))
    driver.press_buttons("a", "a")
    assert driver.app.key_dispatcher.virtual_keyboard
    driver.press_buttons("b")
    assert isinstance(driver.app.scene, LoadScene)
    inject_exception(
        monkeypatch, TitleScene, "on_resume", lambda scene: scene in scene.context.scenes.scenes
    )
    assert can_reproduce_crash(
        capture_crash(driver.app, lambda: driver.click(("back",)))[1], capsys
    )


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("verify wanda --json", "verify <path> --json"),
        ("components check wanda", "components check <path>"),
        ("join --c WANDA --n=wanda", "join --c <path> --n=<path>"),
        ("simulate --sa=/wanda --see -5 --games=2", "simulate --sa=<path> --see -5 --games=2"),
        ("screenshot --out /wanda.PNG -- wanda", "screenshot --out <path>.png -- <path>"),
    ],
)
def test_argument_redaction_removes_private_values(command, expected):
    assert redact_arguments(command.split()) == expected.split()


def test_command_replays_with_its_component_set(monkeypatch, capsys, tmp_path, data_directory):
    directory = export_high_thaler_set(tmp_path / "wanda")
    inject_exception(monkeypatch, components, "_check_termination")
    assert main(["components", "check", str(directory)]) == 1
    capsys.readouterr()
    (path,) = (data_directory / "crashes").iterdir()
    directory.rename(tmp_path / "moved")
    assert b"wanda" not in path.read_bytes()
    assert can_reproduce_crash(path, capsys)


def test_worker_frames_are_kept_without_message():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        error = pool.submit(Path("/missing/wanda").read_bytes).exception()
    text = "\n".join(format_traceback(error))
    assert "in read_bytes" in text
    assert text.endswith("FileNotFoundError: errno 2")
    assert "wanda" not in text


def test_dialog_text_has_no_surrogates(monkeypatch):
    monkeypatch.setattr(crash_report, "write_report", lambda _: Path("/\udcc5\udcbc/\udcff.json"))
    message = str(crash_report.report_crash(ValueError("\ud800"), None))
    assert "ValueError: ?" in message
    assert message.endswith(str(Path("/ż/\ufffd.json")))


def test_pruning_leaves_copies_of_reports(data_directory):
    empty = crash_report.CrashReport(fingerprint="", traceback=[], system="")
    first = crash_report.write_report(empty)
    copy = first.copy(first.with_name("nucleum-crash-20200101-000000-abcd (1).json"))
    for _ in range(crash_report.MAX_REPORT_COUNT):
        crash_report.write_report(empty)
    assert copy.exists()
    assert len(list(first.parent.iterdir())) == crash_report.MAX_REPORT_COUNT + 1
