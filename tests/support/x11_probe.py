"""A test program that runs the real window loop and prints its state on F12.

Its match cannot be saved.
"""

import ctypes
import json
import struct
import sys

import psutil
import pygame

from nucleum_game.app import main_loop
from nucleum_game.ui import bindings
from nucleum_game.ui.scene import Scene
from nucleum_game.ui.text_field import TextField
from tests.support.scenes import create_match

SHORTCUTS = [*(binding.keys for binding in bindings.TABLE_BINDINGS), ("h",), ("q",)]
FIELD_KEY = ("field",)


class ProbeScene(Scene):
    """A scene that logs shortcuts, wheel steps and unconsumed text.

    F3 focuses a field, and F4 posts a file drop event.
    """

    def __init__(self, application):
        self.app = application
        self.log = []
        self.field = TextField("Ada")

    def handle_text(self, text):
        self.log.append(f"text {text}")

    def draw(self, canvas):
        canvas.add_hotspot(("wheel",), canvas.rect, on_wheel=self.log.append)
        for chords in SHORTCUTS:
            canvas.add_shortcut(chords, chords, lambda name=chords[0]: self.log.append(name))
        canvas.add_shortcut(("focus",), "f3", lambda: self.app.request_focus(FIELD_KEY))
        canvas.add_shortcut(("drop",), "f4", push_latin1_drop_event)
        self.field.draw(canvas, FIELD_KEY, (10, 10, 200, 36))

    def print_state(self):
        state = {
            "running": self.app.navigator.is_running,
            "dialogs": [dialog.title for dialog in self.app.dialogs],
            "toasts": self.app.toasts.messages,
            "text": self.field.text,
            "log": self.log,
        }
        print(json.dumps(state), flush=True)
        self.log.clear()


def push_latin1_drop_event():
    """Queue an `SDL_DropEvent` through SDL, because `pygame.event.post` bypasses the decoding."""
    paths = (region.path for region in psutil.Process().memory_maps())
    sdl = ctypes.CDLL(next(path for path in paths if "libSDL2-" in path))
    sdl.SDL_strdup.restype = ctypes.c_void_p
    event = struct.pack("IIP", pygame.DROPFILE, 0, sdl.SDL_strdup(b"/caf\xe9"))
    sdl.SDL_PushEvent(ctypes.create_string_buffer(event, 56))


def open_probe(context):
    application = context.scenes
    match = context.navigator.match = create_match()
    match.flush()
    match.autosave_path.unlink()
    match.autosave_path.mkdir()
    match.play_moves([match.state.legal_moves()[0]])
    application.push_scene(scene := ProbeScene(application))
    handle_event = application.handle_event

    def intercept_event(event):
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F12:
            scene.print_state()
        else:
            handle_event(event)

    application.handle_event = intercept_event
    scene.print_state()


if __name__ == "__main__":
    try:
        main_loop.run_application(show_first_scene=open_probe)
    except KeyboardInterrupt:
        sys.exit(130)
