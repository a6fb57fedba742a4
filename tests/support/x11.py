"""A private Xvfb server, and a real window on it that receives real X11 events."""

import ctypes
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

PROGRAMS = ("Xvfb", "xdotool", "setxkbmap", "xclip")
TIMEOUT_SECONDS = 60
CLIENT_MESSAGE = 33


class ClientMessageEvent(ctypes.Structure):
    """Xlib's `XClientMessageEvent`, padded to at least the size of `XEvent`."""

    _fields_ = (
        ("type", ctypes.c_int),
        ("serial", ctypes.c_ulong),
        ("send_event", ctypes.c_int),
        ("display", ctypes.c_void_p),
        ("window", ctypes.c_ulong),
        ("message_type", ctypes.c_ulong),
        ("format", ctypes.c_int),
        ("data", ctypes.c_long * 24),
    )


@contextmanager
def start_process(command, stop_signal=signal.SIGTERM, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(stop_signal)


def read_line(process):
    assert select.select([process.stdout], [], [], TIMEOUT_SECONDS)[0], f"{process.args} timed out"
    line = process.stdout.readline()
    assert line, f"{process.args} exited with status {process.wait()}"
    return line.decode().strip()


def wait_until(predicate):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not predicate():
        assert time.monotonic() < deadline, f"predicate still false after {TIMEOUT_SECONDS} s"
        time.sleep(0.02)


class ProbeWindow:
    """A controller for the window of a `tests.support.x11_probe` process."""

    def __init__(self, process, environment):
        self.process, self.environment = process, environment
        read_line(process)
        self.window_id = int(self.run_command("xdotool", "search", "--pid", process.pid))
        self.run_command("xdotool", "windowfocus", "--sync", self.window_id)
        self.run_command("xdotool", "mousemove", "--window", self.window_id, 400, 300)
        self.set_layout("us")

    def run_command(self, *command):
        arguments = list(map(str, command))
        return subprocess.check_output(arguments, env=self.environment, timeout=TIMEOUT_SECONDS)

    def set_layout(self, layout, variant=""):
        self.run_command("setxkbmap", "-layout", layout, "-variant", variant)
        self.get_state()

    def press_keys(self, *chords):
        """Send xdotool `chords` (a number is an X11 keycode) and then F12, and return the probe's
        parsed JSON state.
        """
        self.run_command("xdotool", "key", *chords, "F12")
        return json.loads(read_line(self.process))

    def get_state(self):
        return self.press_keys()

    def send_delete_message(self):
        """Send WM_DELETE_WINDOW, as a window manager does for a click on the close button."""
        xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype, xlib.XInternAtom.restype = ctypes.c_void_p, ctypes.c_ulong
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.environment["DISPLAY"].encode()))
        assert display, f"cannot open display {self.environment['DISPLAY']}"
        event = ClientMessageEvent(type=CLIENT_MESSAGE, window=self.window_id, format=32)
        event.message_type = xlib.XInternAtom(display, b"WM_PROTOCOLS", False)
        event.data[0] = xlib.XInternAtom(display, b"WM_DELETE_WINDOW", False)
        window, event_mask = ctypes.c_ulong(self.window_id), ctypes.c_long(0)
        xlib.XSendEvent(display, window, False, event_mask, ctypes.byref(event))
        xlib.XCloseDisplay(display)


@pytest.fixture(scope="session")
def display_name():
    if sys.platform != "linux" or not all(map(shutil.which, PROGRAMS)):
        pytest.skip(f"requires Linux with {', '.join(PROGRAMS)}")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x800x24"]
    with start_process([*command, "-noreset", "-nolisten", "tcp"]) as server:
        yield f":{read_line(server)}"


@pytest.fixture
def window(display_name, data_directory):
    environment = os.environ | {
        "DISPLAY": display_name,
        "LC_ALL": "C.UTF-8",
        "LANG": "C.UTF-8",
        "LANGUAGE": "en",
        "XMODIFIERS": "@im=none",
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
        "SDL_FRAMEBUFFER_ACCELERATION": "0",
        "SDL_VIDEODRIVER": "x11",
    }
    # A test run in the background, or under nohup, would pass on SIG_IGN for some signals.
    command = ["env", "--default-signal", sys.executable, "-m", "tests.support.x11_probe"]
    repository = Path(__file__).parents[2]
    with start_process(command, signal.SIGKILL, env=environment, cwd=repository) as process:
        yield ProbeWindow(process, environment)
