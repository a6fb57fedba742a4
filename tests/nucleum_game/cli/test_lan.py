import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from net.transport import sockets
from nucleum_game.cli import lan, main
from nucleum_game.match.lan import session_factory
from tests.support.games import create_random_game, write_game_file
from tests.support.lan import CODE, get_address, probe_session, wait_until

ROOT = Path(__file__).parents[3]
NAMESPACES_UNAVAILABLE_STATUS = 77


@pytest.fixture
def run_command(capsys):
    def run_command(*arguments, expected_status=0):
        assert main([str(argument) for argument in arguments]) == expected_status
        stdout, stderr = capsys.readouterr()
        if expected_status:
            assert (stdout, len(stderr.splitlines())) == ("", 1)
        return stderr if expected_status else stdout

    return run_command


@pytest.fixture
def discovered_tables(monkeypatch):
    """The results of a stub discovery. Real discovery would also find other tests' tables."""
    tables = []
    monkeypatch.setattr(lan, "TableBrowser", lambda _: SimpleNamespace(tables=tables, close=list))
    monkeypatch.setattr(lan, "_DISCOVERY_WINDOW", 0)
    monkeypatch.setattr(lan, "_JOIN_TIMEOUT", 0)
    return tables


@pytest.mark.parametrize(
    ("typed_text", "status", "expected_message"),
    [
        ("host --headless", 2, "--seats that are remote or bots"),
        ("host --seats remote", 2, "2 to 4 seats"),
        ("host --code ?!", 2, "letters or digits"),
        ("host --port 70000", 2, "65535"),
        ("host --interface wlan0", 2, "not an IP address"),
        ("host nothing.nucleum", 1, "does not exist"),
        ("play --seats human,remote", 2, "no 'remote' seat"),
        ("join", 2, "--code"),
        ("join --code a --bot baron", 2, "invalid choice"),
        ("join 1.2.3 --code a", 1, "not an address"),
        ("join --code a", 1, "same network"),
    ],
)
def test_invalid_arguments_print_one_line_error(
    run_command, discovered_tables, typed_text, status, expected_message
):
    assert expected_message in run_command(*typed_text.split(), expected_status=status)


def test_headless_host_requires_matching_seats(run_command, tmp_path):
    save_path = write_game_file(create_random_game(60), tmp_path / "game.nucleum")
    assert "not 4" in run_command(
        "host", save_path, "--seats", "remote,remote,remote,remote", expected_status=1
    )
    assert "--seats" in run_command("host", save_path, "--headless", expected_status=1)


def test_join_fails_for_wrong_code_or_unreachable_address(run_command, cluster, discovered_tables):
    host = cluster.host_table(["human", "remote"])
    assert "not the table's code" in run_command(
        "join", get_address(host), "--code", "no", expected_status=1
    )
    with sockets.create_listener("127.0.0.1", 0) as unused:
        port = unused.getsockname()[1]
    assert "No table answers" in run_command(
        "join", f"127.0.0.1:{port}", "--code", "a", expected_status=1
    )


def test_join_lists_multiple_tables_without_sending_code(
    run_command, cluster, discovered_tables, monkeypatch
):
    hosts = [cluster.host_table(["human", "remote"], name) for name in ("Ada", "Ben\x1b[2J")]
    discovered_tables += map(probe_session, hosts)
    monkeypatch.delattr(session_factory, "join_table")
    error = run_command("join", "--code", CODE, expected_status=1)
    assert all(get_address(host) in error for host in hosts)
    rows = [json.loads(line) for line in run_command("tables", "--json").splitlines()]
    assert [(row["address"], row["host"], row["open_seats"]) for row in rows] == [
        (get_address(hosts[0]), "Ada", 1),
        (get_address(hosts[1]), "Ben[2J", 1),
    ]
    assert run_command("tables").startswith(
        f"{get_address(hosts[0])} (Ada, nucleum, 2 seats, 1 seat open)\n"
    )


def test_headless_host_guest_and_spectator_finish_saved_game(
    capsys, discovered_tables, monkeypatch, tmp_path
):
    saved_game = create_random_game(10**6)
    saved_game.game_log.truncate_moves(len(saved_game.game_log.steps) - 60)
    save_path, hosts = write_game_file(saved_game, tmp_path / "game.nucleum"), []
    host_saved = session_factory.host_saved_game
    monkeypatch.setattr(
        session_factory,
        "host_saved_game",
        lambda *value: hosts.append(host_saved(*value)) or hosts[0],
    )
    options = ["--code", CODE, "--headless", "--json"]
    with ThreadPoolExecutor() as pool:
        futures = [
            pool.submit(main, ["host", str(save_path), "--seats", "random,remote", *options])
        ]
        wait_until(lambda: hosts)
        discovered_tables.append(probe_session(hosts[0]))
        futures.append(pool.submit(main, ["join", *options]))
        wait_until(lambda: len(hosts[0].snapshot.lobby_state.members) == 2)
        futures.append(
            pool.submit(main, ["join", get_address(hosts[0]), "--bot", "random", *options])
        )
    assert [value.result() for value in futures] == [0, 0, 0]
    results = capsys.readouterr().out.replace("}{", "}\n{").split()
    assert len(results) == 3
    assert len(set(results)) == 1
    assert json.loads(results[0])["is_over"]


def test_lan_commands_do_not_import_pygame():
    script = "import sys, nucleum_game.cli.lan; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize("network_kind", ["loopback", "namespaces"])
def test_four_processes_finish_game_despite_partition_and_host_kill(network_kind):
    if network_kind == "namespaces" and sys.platform != "linux":
        pytest.skip("namespaces need Linux")
    command_prefix = ["bash", "tools/lan/lab.sh", "4"] if network_kind == "namespaces" else []
    result = subprocess.run(
        [*command_prefix, sys.executable, "-m", "tools.lan.failover_test"],
        cwd=ROOT,
        env={name: value for name, value in os.environ.items() if name != "LAN_HOSTS"},
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode == NAMESPACES_UNAVAILABLE_STATUS:
        pytest.skip(result.stderr.strip())
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    assert report["guest_cut_off_at_move"] < report["host_killed_at_move"] < report["moves"]
    assert report["new_hosts"] >= 1
    assert len(set(report["digests"])) == 1


def test_tables_json_escapes_non_ascii_names(run_command, discovered_tables, cluster):
    discovered_tables.append(probe_session(cluster.host_table(["human", "remote"], "Błażej")))
    line = run_command("tables", "--json")
    assert (line.isascii(), json.loads(line)["host"]) == (True, "Błażej")


def test_bind_failure_reports_os_message(run_command, monkeypatch):
    def raise_bind_error(*_):
        raise OSError(10048, "The port is taken. (while attempting to bind on address ('', 9))")

    monkeypatch.setattr(session_factory, "create_listener", raise_bind_error)
    error = run_command(
        "host", "--headless", "--seats", "easy,remote", "--port", "9", expected_status=1
    )
    assert error.endswith("port 9: The port is taken.\n")
