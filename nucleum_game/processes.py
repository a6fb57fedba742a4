"""Worker processes that ignore SIGINT and exit when their parent does."""

import ctypes
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.context import SpawnContext, SpawnProcess
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import Any, Final

_MAX_PENDING_RESULTS: Final = 256
_console_handler_lock = threading.Lock()


class _WorkerProcess(SpawnProcess):
    """A process that ignores SIGINT, even during startup, because a terminal sends it to the whole
    process group.
    """

    def start(self) -> None:
        self.daemon = True
        # `KeyboardInterrupt` is raised only on the main thread. There it could abort the transfer
        # of the startup data, and the child would print a traceback.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(self._start_with_interrupts_blocked).result()

    def _start_with_interrupts_blocked(self) -> None:
        """Start the process with SIGINT blocked.

        The child inherits the console's ignore flag on Windows, or else the calling thread's signal
        mask.
        """
        if sys.platform == "win32":
            with _console_handler_lock:
                ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
                try:
                    super().start()
                finally:
                    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
        else:
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            super().start()

    def run(self) -> None:
        threading.Thread(target=_exit_with_parent, daemon=True).start()
        super().run()


class _WorkerContext(SpawnContext):
    Process = _WorkerProcess


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def start_worker_process(target: Callable[[Any], None], name: str) -> tuple[BaseProcess, Any]:
    """Run `target(connection)` in a new process. Return it and the parent's end of the pipe.

    The type of a connection depends on the platform.
    """
    parent_connection, child_connection = multiprocessing.Pipe()
    with child_connection:
        process = _WorkerProcess(target=target, args=(child_connection,), name=name)
        process.start()
    return process, parent_connection


@contextmanager
def map_in_processes[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], process_count: int | None = None
) -> Iterator[Iterator[Result]]:
    """Yield an iterator of the results of `function` for `items`, in order.

    `process_count` defaults to the CPU count. The iterator raises `BrokenProcessPool` if a worker
    terminates abruptly. Exiting the context kills all workers.
    """
    # Results are passed in files: `ProcessPoolExecutor` waits forever for the rest of a result if
    # its process dies between the several pipe writes that a large one takes.
    with TemporaryDirectory(prefix="nucleum-", ignore_cleanup_errors=True) as directory:
        pool = ProcessPoolExecutor(process_count, _WorkerContext())
        try:
            task = partial(_write_result, directory, function)
            yield map(_read_result, pool.map(task, items, buffersize=_MAX_PENDING_RESULTS))
        finally:
            pool.kill_workers()


def _write_result[Item](directory: str, function: Callable[[Item], object], item: Item) -> Path:
    result = function(item)
    with NamedTemporaryFile(dir=directory, delete=False) as file:
        pickle.dump(result, file)
    return Path(file.name)


def _read_result(path: Path) -> Any:
    result = pickle.loads(path.read_bytes())
    path.unlink()
    return result
