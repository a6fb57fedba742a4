"""Tests of worker process termination, parent process termination and Ctrl-C."""

import os
import time
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection

import pytest

from nucleum_game.cli import main
from nucleum_game.cli.simulate import SimulationJob
from nucleum_game.processes import map_in_processes
from tests.support.games import read_process_output, start_python
from tools.benchmarks import bot_match

INTERRUPT_DURING_STARTUP = """
import os, signal
from nucleum_game.bots.worker import Worker
from tests.support.games import wait_until
from tests.nucleum_game.test_processes import ConstantJob
signal.signal(signal.SIGINT, signal.default_int_handler)
worker = Worker()
worker.submit_request(ConstantJob())
worker.poll_result()
process = worker.process
wait_until(worker.poll_result, lambda: os.kill(process.pid, signal.SIGINT))
print(worker.process is process)
"""

BUSY_POOL = """
from nucleum_game.processes import map_in_processes
from tests.nucleum_game.test_processes import print_marker_and_sleep
with map_in_processes(print_marker_and_sleep, [300]) as results:
    next(results)
"""


class ConstantJob:
    def compute_result(self):
        return 1


class ExitingJob(SimulationJob):
    def __call__(self, seed):
        os._exit(1)


def exit_process(*_arguments, **_keywords):
    os._exit(1)


def print_marker_and_sleep(seconds):
    print("started", flush=True)
    time.sleep(seconds)


def return_large_result(size):
    """Return `size` zero bytes, after patching `Connection._send` to exit the process once it has
    sent a 4-byte length header.
    """
    send = Connection._send

    def send_data_or_exit(connection, data):
        send(connection, data)
        if len(data) == 4:
            os._exit(1)

    Connection._send = send_data_or_exit
    return bytes(size)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_during_startup_of_bot_process_is_ignored():
    assert read_process_output(start_python("-c", INTERRUPT_DURING_STARTUP)) == "True\n"


def test_busy_worker_exits_when_its_parent_is_killed(tmp_path):
    with start_python("-c", BUSY_POOL, environment={"TMPDIR": str(tmp_path)}) as process:
        assert process.stdout.readline() == "started\n"
        process.kill()
        # stdout reaches EOF only when every process that inherited it has exited.
        assert process.communicate(timeout=120)[0] == ""


def test_large_result_is_never_partially_sent():
    with map_in_processes(return_large_result, [100_000, 200_000], 1) as results:
        assert list(map(len, results)) == [100_000, 200_000]


def test_simulate_reports_dead_worker(monkeypatch, capsys):
    monkeypatch.setattr(os, "process_cpu_count", lambda: 2)
    monkeypatch.setattr("nucleum_game.cli.SimulationJob", ExitingJob)
    assert main(["simulate", "--seats", "random,random", "--games", "2"]) == 1
    expected = "nucleum: A worker process was terminated, so the remaining games were not played.\n"
    assert capsys.readouterr() == ("", expected)


def test_bot_match_raises_for_dead_worker(monkeypatch):
    monkeypatch.setattr(bot_match, "play_game", exit_process)
    with pytest.raises(BrokenProcessPool):
        bot_match.main(["random", "random", "--games", "1"])
