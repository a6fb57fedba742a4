"""Deferral of termination signals to the main loop, which first checks for unsaved moves."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

# SDL already converts SIGTERM to a QUIT event. Windows has no SIGHUP.
_DEFERRED_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGHUP")]


@contextmanager
def defer_signals() -> Iterator[set[int]]:
    """Yield a set that collects SIGINT and SIGHUP. The caller removes each one that it handles.

    A SIGINT that arrives while another is pending raises `KeyboardInterrupt`, so that Ctrl-C still
    ends a blocked loop. Signals that the process ignores, as under `nohup`, stay ignored.
    """
    pending_signals: set[int] = set()

    def record_signal(number: int, _frame: FrameType | None) -> None:
        if number == signal.SIGINT and number in pending_signals:
            raise KeyboardInterrupt
        pending_signals.add(number)

    with ExitStack() as stack:
        for number in _DEFERRED_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                stack.callback(signal.signal, number, signal.signal(number, record_signal))
        yield pending_signals
