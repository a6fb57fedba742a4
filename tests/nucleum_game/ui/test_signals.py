import signal

import pytest

from nucleum_game.ui.signals import defer_signals


@pytest.fixture(autouse=True)
def _restore_sigint_handler():
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous_handler)


def test_second_pending_sigint_raises_keyboard_interrupt():
    with defer_signals() as pending_signals:
        signal.raise_signal(signal.SIGINT)
        assert pending_signals == {signal.SIGINT}
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_defer_signals_preserves_ignored_signal():
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with defer_signals() as pending_signals:
        signal.raise_signal(signal.SIGINT)
    assert pending_signals == set()
