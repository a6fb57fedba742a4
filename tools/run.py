"""Set up and launch the game, using nothing but Python's standard library.

    python tools/run.py [ARGUMENTS]         runs `nucleum ARGUMENTS`
    python tools/run.py test [ARGUMENTS]    runs `pytest ARGUMENTS` in the checkout, on all cores
    python tools/run.py build [DIR]         makes a program that needs no Python
    python tools/run.py pack [DIR]          makes a folder for a USB stick, which installs offline

The first use makes a private environment from the pinned versions. After that no network is needed.
The syntax stays within Python 3.6, so that an old Python can say so.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

# Python 2 stops at the next line and prints it, comment included.
OLDEST_PYTHON: "tuple[int, int]" = (3, 11)  # Nucleum needs Python 3.11 or newer: try python3
ROOT = Path(__file__).resolve().parent.parent
WHEELS = ROOT / "wheels"
ON_STICK = WHEELS.is_dir() and not (ROOT / "nucleum_game").is_dir()
# A stick may be read-only, holds no links, and goes on to the next laptop.
ENVIRONMENT = (Path.home() if ON_STICK else ROOT) / ".venv-nucleum"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
GAME_PINS = "requirements.txt"
TEST_PINS = "requirements-dev.txt"
BUILD_PINS = "requirements-build.txt"
TOOL_PINS = {"test": TEST_PINS, "build": BUILD_PINS, "pack": BUILD_PINS}


class SetupFailed(Exception):
    """The environment could not be made."""


def main(arguments: "list[str]") -> int:
    """Make sure of the environment, then run the game or a tool in it."""
    if sys.version_info[:2] < OLDEST_PYTHON:
        say(
            f"Nucleum needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
            "Install a newer one from python.org and run this command with it."
        )
        return 1
    # Packages from elsewhere must neither satisfy a pin nor shadow one.
    for name in ("PYTHONPATH", "PYTHONHOME"):
        os.environ.pop(name, None)
    tool = arguments[0] if arguments and arguments[0] in TOOL_PINS else None
    if tool and ON_STICK:
        say(f"`{tool}` needs a clone of the repository. This folder holds only the game.")
        return 2
    try:
        prepare([GAME_PINS, TOOL_PINS[tool]] if tool else [GAME_PINS])
    except (SetupFailed, OSError) as error:
        say(f"Set-up failed: {error}")
        return 1
    except KeyboardInterrupt:
        say("Set-up was interrupted. It will start again next time.")
        return 130
    if tool == "test":
        return hand_over(["pytest", "-n", "auto", *arguments[1:]], ROOT)
    if tool:
        return hand_over(["tools.shipping", *arguments], Path.cwd())
    # A program that stands in a stick's folder keeps the stick from being ejected.
    folder = Path.home() if ON_STICK and not arguments else Path.cwd()
    return hand_over(["nucleum_game", *arguments], folder)


def say(message: str) -> None:
    """Talk on stderr, since stdout belongs to the command."""
    print(message, file=sys.stderr, flush=True)


def prepare(pin_files: "list[str]") -> None:
    """Install what is missing. A stamp is written only once its installation has succeeded."""
    if all(map(is_installed, pin_files)):
        return
    with ENVIRONMENT.with_suffix(".lock").open("a") as lock:
        if not take(lock.fileno()):
            say("Waiting for another set-up of the game to finish.")
            while not take(lock.fileno()):
                time.sleep(0.2)
        if not is_installed(GAME_PINS):
            create_environment()
        # The tools go on top, so failing to fetch them never costs a working game.
        for pins in pin_files:
            if not is_installed(pins):
                install(pins)
                stamp(pins).write_text(fingerprint(pins), "ascii")


def take(lock: int) -> bool:
    """Lock an open file if it is free. The system lets go when its holders end, in any way."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            os.set_inheritable(lock, True)  # pip may outlive a launcher that is killed
    except (BlockingIOError, PermissionError):
        return False
    return True


def create_environment() -> None:
    """An empty environment. That of a checkout can import the checkout."""
    if Path(sys.prefix).resolve() == ENVIRONMENT.resolve():
        raise SetupFailed(f"{ENVIRONMENT.name} is out of date. Run this with your own Python.")
    say(f"Making a private Python environment in {ENVIRONMENT}")
    if ENVIRONMENT.exists():
        stamp(GAME_PINS).unlink(missing_ok=True)
        shutil.rmtree(ENVIRONMENT)
    # A stick brings its own pip, as Debian and Ubuntu would need the internet to get one.
    call(
        [sys.executable, "-m", "venv", *(["--without-pip"] if ON_STICK else []), str(ENVIRONMENT)],
        "Python could not make an environment. On Debian or Ubuntu, install python3-venv.",
    )
    if not ON_STICK:
        # A relative path is plain ASCII whatever the checkout's folder is called.
        checkout = os.path.relpath(ROOT, site_packages())
        (site_packages() / "nucleum.pth").write_text(checkout + "\n", "ascii")


def site_packages() -> Path:
    """Where the environment keeps its packages."""
    return next(ENVIRONMENT.glob("Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"))


def install(pins: str) -> None:
    """Have pip install one file of pins, from the stick or else from the internet."""
    # pip signs a package last, but would take one that it was killed over for installed.
    for record in site_packages().glob("*.dist-info"):
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)
    wanted = ["-q", "--disable-pip-version-check", "--no-user", "-r", str(ROOT / pins)]
    if not ON_STICK:
        say(f"Installing the packages in {pins}. This needs the internet, once.")
        call(
            [str(PYTHON), "-I", "-m", "pip", "install", *wanted],
            "pip could not install the packages. Check the connection and try again.",
        )
        return
    say(f"Installing the game from {ROOT}")
    offline = ["install", "--isolated", "--no-index", "--find-links", str(WHEELS)]
    call(
        [str(PYTHON), "-I", str(ROOT / "tools/pip.whl/pip"), *offline, *wanted],
        "pip could not install the game. START.txt lists the systems and Pythons that it fits.",
    )
    say(f"The stick is no longer needed. Without it, start {PYTHON.with_name('nucleum')}")


def stamp(pins: str) -> Path:
    """The file that records a finished installation."""
    return ENVIRONMENT / f"{pins}.stamp"


def fingerprint(pins: str) -> str:
    """Changes with the pins, and when a move or an upgrade of Python breaks the environment."""
    version = subprocess.check_output(
        [str(PYTHON), "-I", "-S", "-c", "import sys; print(sys.version_info[:2])"],
        stderr=subprocess.DEVNULL,
    )
    return hashlib.sha256((ROOT / pins).read_bytes() + bytes(ENVIRONMENT) + version).hexdigest()


def is_installed(pins: str) -> bool:
    """Whether exactly these pins were installed to the end, for a Python that still starts."""
    try:
        return stamp(pins).read_text("ascii", "replace") == fingerprint(pins)
    except (OSError, subprocess.CalledProcessError):
        return False


def call(command: "list[str]", advice: str) -> None:
    """Run one step of the set-up, which shares the lock."""
    if subprocess.call(command, stdout=sys.stderr, close_fds=False):
        raise SetupFailed(advice)


def hand_over(module_and_arguments: "list[str]", folder: Path) -> int:
    """Run a module in the environment, as this process where the system allows that."""
    # -P keeps the user's folder, which may hold some other `rules`, off the import path.
    command = [str(PYTHON), "-P", "-m", *module_and_arguments]
    os.chdir(folder)
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the child gets Ctrl-C too, and answers it
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
