"""Two tracks for piano and music box, each rendered as a seamless stereo loop.

A bar is a chord name followed by melody tokens `note:beats`. `-` is a rest, and `beats` defaults to
1.
"""

import math
import random
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from tools.generators.sounds.levels import measure_peak
from tools.generators.sounds.synth import (
    SAMPLE_RATE,
    Wave,
    apply_reverb,
    parse_pitch,
    synthesise_piano,
    synthesise_tine,
)

_CHORDS = {
    "C": "C3 G3 C4 E4",
    "C/G": "G2 G3 C4 E4",
    "C7": "C3 G3 Bb3 E4",
    "Dm": "D3 A3 D4 F4",
    "D7": "D3 A3 C4 F#4",
    "Em": "E3 G3 B3 E4",
    "E7": "E3 G#3 B3 D4",
    "E7/B": "B2 G#3 D4 E4",
    "F": "F2 A3 C4 F4",
    "Fm": "F2 Ab3 C4 F4",
    "G": "G2 G3 B3 D4",
    "G7": "G2 G3 B3 F4",
    "G7/D": "D3 G3 B3 F4",
    "Am": "A2 A3 C4 E4",
    "Am/E": "E3 A3 C4 E4",
}

_WALTZ = """
C E5:2 G5 | C/G C6:1.5 B5:.5 A5 | G7/D G5:2 F5 | G7 D5:3 |
G7/D D5:2 F5 | G7 B5:1.5 A5:.5 G5 | C A5 G5 D#5 | C/G E5:3 |
C E5:2 G5 | C7 E6:1.5 D6:.5 C6 | F C6:2 A5 | Fm Ab5:2 C6 |
C/G G5 E5 C6 | G7 B5 F5 D6 | C C6:3 | C/G -:3
"""
_WALTZ_TRIO = """
Am A4 C5 E5 | Am/E A5:2 E5 | E7/B F5:1.5 E5:.5 D5 | E7 B4:3 |
E7/B G#4 B4 D5 | E7 F5:2 E5 | Am D5 C5 B4 | Am/E C5:3 |
Dm D5 F5 A5 | Dm G5:1.5 F5:.5 D5 | Am E5:2 C5 | Am/E A4:2 C5 |
D7 D5 F#5 A5 | D7 C6:2 A5 | G B5:1.5 A5:.5 G5 | G7 F5:2 D5
"""
_BARCAROLLE = """
C G4:3 E5:3 | Em D5:2 B4 G4:3 | F A4:3 C5:2 F5 | C E5:6 |
Dm F5:3 E5:2 D5 | Am C5:3 A4:3 | D7 A4:2 C5 D5:3 | G B4:6 |
C G4:3 E5:3 | C7 G5:3 E5:2 C5 | F A4:2 C5 F5:3 | Fm C5:3 Ab4:3 |
C/G G4:3 C5:2 E5 | G7 D5:3 B4:3 | C C5:6 | C -:6
"""
_BARCAROLLE_REST = "Am -:6 | Em -:6 | F -:6 | C -:6 | Dm -:6 | Am -:6 | F -:6 | G -:6"
_BARCAROLLE_TRIO = """
Am E5:3 A5:3 | Em G5:6 | F A5:3 C6:2 A5 | C G5:6 |
Dm F5:3 A5:3 | Am E5:3 C5:3 | E7 B4:3 D5:2 E5 | Am C5:6 |
F C6:3 A5:3 | C G5:3 E5:3 | Dm F5:2 E5 D5:3 | Am E5:6 |
F A5:3 F5:3 | C/G E5:3 G5:3 | G D5:6 | G7 -:6
"""


class Note(NamedTuple):
    """One note of a bar. `start` and `duration` are in beats."""

    instrument: Callable[[str, float], Wave]
    name: str
    start: float
    duration: float
    gain: float


@cache
def _render_piano_note(name: str, seconds: float) -> Wave:
    return synthesise_piano(parse_pitch(name), seconds)


@cache
def _render_music_box_note(name: str, _seconds: float) -> Wave:
    return 0.55 * synthesise_tine(parse_pitch(name), 0.55)


def _generate_waltz_accompaniment(bass: str, *chord: str) -> Iterator[Note]:
    yield Note(_render_piano_note, bass, 0, 1.6, 0.5)
    # In a Viennese waltz, the second beat is slightly early.
    for beat, gain in ((0.95, 0.2), (2, 0.16)):
        yield from (Note(_render_piano_note, name, beat, 0.5, gain) for name in chord)


def _generate_arpeggio_accompaniment(*chord: str) -> Iterator[Note]:
    for beat, index in enumerate((0, 1, 2, 3, 2)):
        yield Note(_render_piano_note, chord[index], beat, 6 - beat, 0.24 if beat else 0.38)


def _parse_score(
    score: str,
    generate_accompaniment: Callable[..., Iterator[Note]],
    *voices: tuple[Callable[[str, float], Wave], int, float],
) -> list[list[Note]]:
    """Return the notes of each bar of `score`: those from `generate_accompaniment`, then the melody
    in each of `voices`.

    A voice is an instrument, an octave offset and a gain.
    """
    bars = []
    for bar in score.split("|"):
        chord, *melody = bar.split()
        notes, beat = list(generate_accompaniment(*_CHORDS[chord].split())), 0.0
        for token in melody:
            name, _colon, duration_text = token.partition(":")
            duration = float(duration_text or 1)
            for instrument, octave, gain in voices if name != "-" else ():
                transposed_name = f"{name[:-1]}{int(name[-1]) + octave}"
                notes.append(Note(instrument, transposed_name, beat, duration, gain))
            beat += duration
        bars.append(notes)
    return bars


def _render_loop(
    bars: list[list[Note]], beats_per_bar: int, beat_seconds: float, target_peak: float
) -> Wave:
    """Return `bars` as a stereo loop with `beat_seconds` per beat and a peak of `target_peak`.

    Timing and gain have seeded jitter, and the reverb tail wraps around to the start.
    """
    rng = random.Random(1890)
    sample_count = round(len(bars) * beats_per_bar * beat_seconds * SAMPLE_RATE)
    channels = np.zeros((2, sample_count + 5 * SAMPLE_RATE))
    for bar_index, bar in enumerate(bars):
        phrase_gain = 0.85 + 0.15 * math.sin(math.pi * (bar_index % 8 + 0.5) / 8)
        for note in bar:
            start_beat = bar_index * beats_per_bar + note.start
            # Rubato: each four-bar phrase speeds up, then slows down.
            start_beat -= 0.12 * (1 - math.cos(math.tau * start_beat / (4 * beats_per_bar))) / 2
            start_sample = round(
                (start_beat * beat_seconds + 0.05 + rng.uniform(0, 0.014)) * SAMPLE_RATE
            )
            wave = note.instrument(note.name, note.duration * beat_seconds)
            wave = wave * note.gain * phrase_gain * rng.uniform(0.88, 1.08)
            pan = 0.5 + 0.09 * math.log2(parse_pitch(note.name) / 330)
            channels[:, start_sample : start_sample + len(wave)] += np.outer(
                np.sqrt([1 - pan, pan]), wave
            )
    reverberated = np.stack(
        [apply_reverb(channel, 2.2, 0.4, seed) for seed, channel in enumerate(channels)], axis=1
    )
    loop = reverberated[:sample_count]
    loop[: len(reverberated) - sample_count] += reverberated[sample_count:]
    loop -= loop.mean(axis=0)
    return loop * (target_peak / measure_peak(loop))


def render_title_music() -> Wave:
    """Return the title screen's waltz as a stereo loop."""
    bars = [
        *_parse_score(_WALTZ, _generate_waltz_accompaniment, (_render_music_box_note, 0, 1)),
        *_parse_score(_WALTZ_TRIO, _generate_waltz_accompaniment, (_render_piano_note, 0, 0.9)),
        *_parse_score(
            _WALTZ,
            _generate_waltz_accompaniment,
            (_render_music_box_note, 0, 0.85),
            (_render_piano_note, -1, 0.5),
        ),
    ]
    return _render_loop(bars, 3, 0.46, 0.3)


def render_table_music() -> Wave:
    """Return the table scene's slow barcarolle as a stereo loop."""
    interlude = _parse_score(_BARCAROLLE_REST, _generate_arpeggio_accompaniment)
    bars = [
        *interlude,
        *_parse_score(_BARCAROLLE, _generate_arpeggio_accompaniment, (_render_piano_note, 0, 0.55)),
        *_parse_score(
            _BARCAROLLE_TRIO, _generate_arpeggio_accompaniment, (_render_music_box_note, 0, 0.5)
        ),
        *interlude,
        *_parse_score(
            _BARCAROLLE,
            _generate_arpeggio_accompaniment,
            (_render_music_box_note, 1, 0.25),
            (_render_piano_note, 0, 0.3),
        ),
    ]
    return _render_loop(bars, 6, 0.48, 0.23)


MUSIC_TRACKS = {"title": render_title_music, "table": render_table_music}
