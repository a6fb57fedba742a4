import json
import os
import signal
import struct
import sys
from functools import partial

import pytest

from nucleum_game import __version__
from nucleum_game.cli import main
from nucleum_game.seats import Seat
from nucleum_game.storage.saves import StoredMove, load_save
from rules import nucleum
from tests.support.games import (
    create_random_game,
    read_process_output,
    rewrite_save_fields,
    start_python,
    write_game_file,
)

SIMULATE = ["simulate", "--seats", "random,random", "--seed", "7"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture
def run_command(capsys, tmp_path, monkeypatch):
    def run_command(*arguments, expected_status=0):
        """Run the CLI with `arguments` and assert `expected_status`.

        Return stdout if that is 0, else the one-line stderr.
        """
        assert main([str(argument) for argument in arguments]) == expected_status
        stdout, stderr = capsys.readouterr()
        if expected_status == 0:
            assert stderr == ""
            return stdout
        assert (stdout, len(stderr.splitlines()), stderr[:9]) == ("", 1, "nucleum: ")
        return stderr

    monkeypatch.chdir(tmp_path)
    return run_command


@pytest.fixture
def saved_game():
    return create_random_game(60)


@pytest.fixture
def save_path(saved_game, tmp_path):
    return write_game_file(saved_game, tmp_path / "game.nucleum")


@pytest.fixture
def opened_matches(monkeypatch):
    """The matches passed to the stubbed `run_application`."""
    matches = []
    monkeypatch.setattr("nucleum_game.cli.run_application", matches.append)
    return matches


@pytest.mark.parametrize(
    ("typed_text", "expected_message"),
    [
        ("dance", "invalid choice: 'dance'"),
        ("play --loud", "unrecognized arguments: --loud"),
        ("play --seats human", "2 to 4 seats, not 1"),
        ("play --seats human,barron", "no 'barron' seat"),
        ("play --seats human,easy,baron", "one player or bot first, then one or two Barons"),
        ("simulate --seats baron,baron", "one player or bot first, then one or two Barons"),
        ("host --seats human,baron", "only solo games"),
        ("play --challenges showman", "needs a Baron"),
        ("play --seats human,baron --challenges shoman", "'shoman' is no challenge"),
        ("play --seats human,baron --challenges head", "'head' is no challenge"),
        ("play --daily --seed 1", "takes no --seed"),
        ("play --daily --seats human,baron,baron", "against one Baron"),
        ("play --game chess", "invalid choice: 'chess'"),
        ("play --seed 1.5", "'1.5' is not a whole number"),
        (f"play --seed {2**63}", "is not a whole number from"),
        ("play game.nucleum --seed 0", "for a new game"),
        ("simulate", "required: --seats"),
        ("simulate --seats human,easy", "must be a bot: random, easy"),
        ("simulate --seats easy,easy --games 0", "from 1 to 1000000"),
        ("simulate --seats easy,easy --think 0", "seconds above 0 and up to 600"),
        ("play --think nan", "seconds above 0 and up to 600"),
        ("simulate --seats easy,easy --save=", "path is empty"),
        (f"simulate --seats easy,easy --games 2 --seed {2**63 - 1}", "last game's seed"),
        ("verify", "required: FILE"),
        ("screenshot game.nucleum", "required: --out"),
        ("screenshot game.nucleum --out game.nucleum", "does not end in .png"),
        ("screenshot game.nucleum --out a.png --size big", "'big' is not a size"),
        ("screenshot game.nucleum --out a.png --size 99999x99999", "640x360 to 7680x4320"),
    ],
)
def test_invalid_arguments_print_one_line_error(run_command, typed_text, expected_message):
    assert expected_message in run_command(*typed_text.split(), expected_status=2)


@pytest.mark.parametrize("command", [["play"], ["verify"], ["screenshot", "--out", "a.png"]])
def test_invalid_save_prints_one_line_error(run_command, command, save_path):
    assert (
        run_command(*command, "no\nsuch", expected_status=1) == "nucleum: no such does not exist.\n"
    )
    save_path.write_bytes(save_path.read_bytes()[:-9])
    assert (
        run_command(*command, save_path, expected_status=1)
        == "nucleum: game.nucleum is damaged: it is cut short.\n"
    )


def test_internal_error_prints_one_line(run_command, monkeypatch):
    monkeypatch.setattr("nucleum_game.cli.verify_save", lambda *_: 1 // 0)
    assert "ZeroDivisionError" in run_command("verify", "x", expected_status=1)


def test_missing_command_opens_title_screen(run_command, opened_matches):
    run_command()
    assert opened_matches == [None]


def test_play_starts_new_game(run_command, opened_matches):
    run_command(
        "play", "--seats", " Human, EASY,random", "--seed", 0, "--first-game", "--game", "Nucleum"
    )
    run_command("play")
    custom_match, default_match = opened_matches
    assert [seat.kind for seat in custom_match.seats] == ["human", "easy", "random"]
    assert (custom_match.seed, custom_match.options) == (0, {"players": 3, "first_game": True})
    assert [seat.kind for seat in default_match.seats] == ["human", "easy"]
    assert default_match.options == {"players": 2, "first_game": False}


def test_think_option_is_passed_to_bots(run_command, opened_matches, monkeypatch):
    run_command("play", "--seats", "human, Expert", "--think", " 1,5")
    assert (opened_matches[0].seats[1].kind, opened_matches[0].bots.think_seconds) == (
        "expert",
        1.5,
    )
    time_limits = set()

    def record_time_limit(state, rng, level, time_limit):
        time_limits.add(time_limit)
        return [rng.choice(state.legal_moves())]

    monkeypatch.setattr("nucleum_game.bots.nucleum.choose_moves", record_time_limit)
    run_command("simulate", "--seats", "normal,random", "--think", 0.25, "--seed", 1)
    assert time_limits == {0.25}


def test_play_opens_save_file(run_command, opened_matches, saved_game, save_path):
    run_command("play", save_path.name)
    assert opened_matches[0].history == saved_game.game_log.steps


def test_simulate_output_is_independent_of_core_count(run_command, monkeypatch, tmp_path):
    outputs = []
    for core_count in (1, 3):
        monkeypatch.setattr(os, "process_cpu_count", lambda core_count=core_count: core_count)
        stdout = run_command(*SIMULATE, "--games", 4, "--json", "--save", core_count)
        files = {path.name: path.read_bytes() for path in (tmp_path / str(core_count)).iterdir()}
        outputs.append((stdout, files))
    assert outputs[0] == outputs[1]
    assert [json.loads(line)["seed"] for line in stdout.splitlines()] == [7, 8, 9, 10]
    assert files.keys() == {f"nucleum-{seed}.nucleum" for seed in (7, 8, 9, 10)}


def test_simulate_and_verify_report_saved_game(run_command, tmp_path, data_directory):
    line, path = (
        run_command(*SIMULATE, "--json", "--save", "out"),
        tmp_path / "out/nucleum-7.nucleum",
    )
    game_log = load_save(path).saved_game.game_log
    assert json.loads(line) == {
        "scores": game_log.state.scores(),
        "winners": game_log.state.winners(),
        "moves": len(game_log.steps),
        "digest": game_log.state.digest(),
        "seed": 7,
        "is_over": True,
    }
    assert run_command("verify", path, "--json") == line
    assert list(data_directory.iterdir()) == []


def test_simulate_prints_text_summary(run_command):
    games = [
        json.loads(line) for line in run_command(*SIMULATE, "--games", 2, "--json").splitlines()
    ]
    lines = run_command(*SIMULATE, "--games", 2).splitlines()
    wins, points = (
        sum(1 in game["winners"] for game in games),
        sum(game["scores"][1] for game in games),
    )
    assert lines[0].startswith(f"Seed 7, {games[0]['moves']} moves: Random bot ")
    assert lines[3].startswith(f"Random bot 2: won {wins} of 2 ({wins / 2:.0%}, ")
    assert f"), {points / 2:.1f} ± " in lines[3]
    by_experiment = [line.split() for line in lines[4:]]
    assert {fields[0] for fields in by_experiment} == {"Experiment"}
    assert sum(int(fields[3]) for fields in by_experiment) == sum(
        len(game["winners"]) for game in games
    )
    assert sum(int(fields[5]) for fields in by_experiment) == sum(
        len(game["scores"]) for game in games
    )


def test_simulate_overwrites_only_same_game(run_command, tmp_path):
    for extra_arguments in ([], [], ["--first-game"]):
        run_command(*SIMULATE, "--save", "out", *extra_arguments)
    names = {path.name for path in (tmp_path / "out").iterdir()}
    assert names == {"nucleum-7.nucleum", "nucleum-7-2.nucleum"}


def test_simulate_rejects_file_as_output_directory(run_command, save_path):
    assert "game.nucleum is a file, not a folder" in run_command(
        *SIMULATE, "--save", save_path, expected_status=1
    )


def test_verify_describes_unfinished_game(run_command, saved_game, save_path):
    first, second, third = run_command("verify", save_path).splitlines()
    assert first == f"game.nucleum is sound: {saved_game.move_count} moves replay to its snapshot."
    assert second.startswith("Unfinished. If it ended now: Player 1: ")
    assert third == f"Digest: {saved_game.game_log.state.digest()}"
    assert json.loads(run_command("verify", save_path, "--json"))["winners"] == []


def test_verify_reports_move_that_fails_to_replay(run_command, saved_game, save_path, monkeypatch):
    rewrite_save_fields(
        save_path, log=[*saved_game.serialize_moves()[:40], StoredMove(0, {}, "fly")]
    )
    version = nucleum.RULES_VERSION
    monkeypatch.setattr(nucleum, "RULES_VERSION", version + 1)
    error = run_command("verify", save_path, "--json", expected_status=1)
    assert "move 41, 'fly', does not replay" in error
    assert f"rules version {version}; this is version {version + 1}" in error


@pytest.mark.parametrize(
    ("fields", "expected_message"),
    [
        ({"log": []}, "leads to another position"),
        ({"snapshot": {}}, "snapshot cannot be read"),
        ({"snapshot": nucleum.new_game(players=2).to_data()}, "does not match its digest"),
        ({"digest": "0"}, "does not match its digest"),
    ],
    ids=["log", "no snapshot", "other snapshot", "digest"],
)
def test_verify_reports_inconsistent_field(run_command, save_path, fields, expected_message):
    assert expected_message in run_command(
        "verify", rewrite_save_fields(save_path, **fields), expected_status=1
    )


def test_screenshot_writes_only_output_image(run_command, save_path, tmp_path, data_directory):
    before = save_path.read_bytes()
    run_command("screenshot", save_path, "--out", "new/last.png", "--size", "1280 X 650")
    run_command(
        "screenshot", save_path, "--out", "new/first.png", "--size", "1280x650", "--move", 0
    )
    last, first = ((tmp_path / "new" / name).read_bytes() for name in ("last.png", "first.png"))
    assert (last[1:4], struct.unpack(">II", last[16:24])) == (b"PNG", (1280, 650))
    assert first != last
    assert (save_path.read_bytes(), list(data_directory.iterdir())) == (before, [])


def test_headless_commands_do_not_import_pygame(tmp_path, save_path):
    (tmp_path / "pygame.py").write_text("import os; os.write(2, b'pygame was imported')")
    simulate = ["simulate", "--seats", "easy,random", "--games", 2]
    for arguments in (["--help"], ["verify", save_path], simulate):
        assert read_process_output(start_python("-m", "nucleum_game", *arguments, cwd=tmp_path))


def test_version_option_prints_version(capsys):
    with pytest.raises(SystemExit) as exit_info:
        main(["--version"])
    assert exit_info.value.code == 0
    assert capsys.readouterr() == (f"nucleum {__version__}\n", "")


def test_unencodable_name_is_printed_with_replacements(saved_game, save_path):
    seat = Seat("Błażej", "blue", "human")
    rewrite_save_fields(save_path, seats=(seat, saved_game.seats[1]))
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    assert "B?a?ej" in read_process_output(
        start_python("-m", "nucleum_game", "verify", save_path, environment=ascii_only)
    )


@posix_only
def test_sigint_stops_all_processes_with_one_line_error():
    command = ["-m", "nucleum_game", *SIMULATE, "--games", 100_000]
    # A shell starts a background job with interrupts ignored, and its children inherit that.
    restore_sigint = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with start_python(*command, start_new_session=True, preexec_fn=restore_sigint) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=120)[1] == "nucleum: interrupted\n"
    assert process.returncode == 130


def test_broken_pipe_exits_silently():
    with start_python("-m", "nucleum_game", *SIMULATE, "--games", 100_000) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == ""
    assert process.returncode == 141


def test_progress_is_written_only_to_stderr(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main([*SIMULATE, "--json"]) == 0
    stdout, stderr = capsys.readouterr()
    assert (json.loads(stdout)["seed"], "0/1" in stderr) == (7, True)


def test_commands_run_without_standard_streams(monkeypatch, save_path):
    for arguments, status in (
        (SIMULATE, 0),
        (["verify", str(save_path)], 0),
        (["verify", "none"], 1),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", None)
            patch.setattr(sys, "stderr", None)
            assert main(arguments) == status
