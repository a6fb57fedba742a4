"""Sound effect definitions, in C major: percussive for pieces, and tonal for energy."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from nucleum_game.ui.sound import SEMITONES
from tools.generators.sounds.levels import measure_loudness, measure_peak
from tools.generators.sounds.synth import (
    SAMPLE_RATE,
    Wave,
    apply_band_pass,
    apply_envelope,
    apply_reverb,
    create_time_axis,
    generate_crackle,
    generate_noise,
    generate_noise_burst,
    generate_noise_swell,
    generate_pitch_glide,
    mix_waves,
    parse_pitch,
    synthesise_bell,
    synthesise_drum,
    synthesise_harmonics,
    synthesise_horn,
    synthesise_metal,
    synthesise_tine,
    synthesise_wood,
)

INTERFACE_LOUDNESS, GAIN_LOUDNESS, ACTION_LOUDNESS, EVENT_LOUDNESS = -31.0, -26.0, -22.0, -18.0
"""Target loudness in dBFS by category. More frequent sounds are quieter."""
MAX_PEAK = 0.7


def synthesise_arpeggio(notes: str, interval: float, decay: float = 0.2, start: float = 0) -> Wave:
    """Return a wave of the space-separated `notes` as music box tones, `interval` seconds apart.

    `start` is the first onset and `decay` each note's time constant, both in seconds.
    """
    return mix_waves(
        (start + interval * index, synthesise_tine(parse_pitch(note), decay))
        for index, note in enumerate(notes.split())
    )


def synthesise_brass_chords(score: str, beat_seconds: float) -> Wave:
    """Return a wave of the chords in `score` as horn tones, at `beat_seconds` per beat. "C4+E4:2"
    is a chord of two beats.
    """
    parts, start_time = [], 0.0
    for chord in score.split():
        note_names, beats = chord.split(":")
        notes, duration = note_names.split("+"), float(beats) * beat_seconds
        for index, note in enumerate(notes):
            parts.append(
                (
                    start_time + 0.006 * index,
                    synthesise_horn(parse_pitch(note), duration * 0.88) / len(notes) ** 0.4,
                )
            )
        start_time += duration
    return mix_waves(parts)


def _synthesise_tile_placement() -> Wave:
    return mix_waves(
        [
            (0, synthesise_wood(235, 0.04)),
            (0, 0.8 * synthesise_drum(98, 0.05)),
            (0.034, 0.3 * synthesise_wood(470, 0.016)),
        ]
    )


def _synthesise_deal() -> Wave:
    flicks = [
        (0.065 * n, generate_noise_burst(0.012, 900, 3800, n, 0.008) * (1 - 0.15 * n))
        for n in range(3)
    ]
    return mix_waves([*flicks, (0.17, 0.3 * synthesise_wood(420, 0.015))])


def _synthesise_match() -> Wave:
    chimes = [
        (0.012, synthesise_tine(parse_pitch("C5"), 0.2)),
        (0.055, 0.55 * synthesise_tine(parse_pitch("C6"), 0.17)),
    ]
    return mix_waves([(0, 0.55 * generate_crackle(0.11, 9)), *chimes])


def _synthesise_train() -> Wave:
    def synthesise_whistle(seconds: float) -> Wave:
        pipes = mix_waves(
            (
                0,
                synthesise_harmonics(
                    generate_pitch_glide(frequency * 0.93, frequency, seconds, 0.035), 0.25
                ),
            )
            for frequency in map(parse_pitch, ("E5", "G5", "A5"))
        )
        return apply_envelope(0.3 * pipes + 0.14 * generate_noise(seconds, 1200, 3000), 0.035, 0.09)

    onsets = [0.17 * n - 0.0035 * n * n for n in range(12)]
    chuffs = [
        (
            start_time,
            generate_noise_burst(0.035, 250, 1500, n, 0.012)
            * (1.2 if n % 2 else 1.7)
            * (1 - n / 13),
        )
        for n, start_time in enumerate(onsets)
    ]
    return mix_waves([*chuffs, (0.12, synthesise_whistle(0.17)), (0.36, synthesise_whistle(0.5))])


def _synthesise_build() -> Wave:
    taps = [
        (0, 0.6 * synthesise_wood(392)),
        (0.11, 0.7 * synthesise_wood(440)),
        (0.24, synthesise_wood(262, 0.05)),
    ]
    return mix_waves(
        [
            *taps,
            (0.24, 0.7 * synthesise_drum(87, 0.07)),
            (0.26, 0.14 * generate_noise_burst(0.06, 500, 2500)),
        ]
    )


def _synthesise_mine() -> Wave:
    picks = [
        (0, 0.7 * synthesise_metal(1568, 0.05)),
        (0.17, synthesise_metal(1319, 0.07)),
        (0.17, synthesise_drum(82, 0.06) / 2),
    ]
    stones = [
        (0.22 + 0.045 * n, synthesise_wood(310 + n * 173 % 400, 0.012) / (3 + n)) for n in range(7)
    ]
    return mix_waves([*picks, *stones, (0.18, 0.3 * generate_noise_burst(0.08, 150, 900))])


def _synthesise_ratchet(count: int, interval: float) -> Wave:
    return mix_waves(
        (interval * n, synthesise_metal(1100 + 55 * n, 0.008) * (0.5 + 0.3 * (n % 2)))
        for n in range(count)
    )


def _synthesise_turbine() -> Wave:
    impacts = [(0.23, synthesise_metal(392, 0.11)), (0.23, 0.6 * synthesise_drum(110, 0.05))]
    return mix_waves(
        [
            (0, _synthesise_ratchet(6, 0.036)),
            *impacts,
            (0.26, 0.16 * generate_noise_swell(0.35, 2000, 5000)),
        ]
    )


def _synthesise_wagon() -> Wave:
    joints = [
        (start_time, 0.5 * synthesise_metal(330, 0.02))
        for start_time in (0.04, 0.12, 0.32, 0.4, 0.58, 0.65)
    ]
    return mix_waves([(0, 0.45 * generate_noise_swell(0.75, 110, 520)), *joints])


def _synthesise_spin_up() -> Wave:
    t = create_time_axis(1.1)
    frequencies = generate_pitch_glide(45, parse_pitch("C4") * 1.04, 1.1, 0.36)
    tremolo = 1 + 0.3 * np.sin(math.tau * np.cumsum(frequencies / 12) / SAMPLE_RATE)
    whine = (
        synthesise_harmonics(frequencies, 0.62)
        + 0.22 * synthesise_harmonics(frequencies * 4, 0.2)
        + 0.35 * generate_noise(1.1, 500, 2400) * t
    )
    return apply_envelope(whine * tremolo, 0.55, 0.35)


def _synthesise_current() -> Wave:
    hum = synthesise_harmonics(
        generate_pitch_glide(parse_pitch("G2"), parse_pitch("C3"), 0.65, 0.2), 0.86
    )
    arc = (
        hum * (0.7 + 0.5 * generate_noise(0.65, 12, 45))
        + 0.45 * generate_noise(0.65, 1800, 4500) * hum**2
    )
    return mix_waves(
        [(0, apply_envelope(arc, 0.04, 0.3)), (0, 0.9 * generate_crackle(0.55, 26, 3))]
    )


def _synthesise_flare(power_level: int) -> Wave:
    """Return the flare effect, with more notes and a lower drum at a higher `power_level`.

    Its decay time also increases with `power_level`.
    """
    notes = ("C5", "E5", "G5", "C6", "E6", "G6", "C7", "G6", "C7", "E7")[: 3 + power_level]
    seconds = 0.7 + 0.09 * power_level
    sustained_chord = mix_waves(
        (0, synthesise_harmonics(np.full(len(create_time_axis(seconds)), parse_pitch(note)), 0.5))
        for note in ("C3", "G3", "C4", "E4", "G4", "C5")[: 3 + power_level // 2]
    )
    return mix_waves(
        [
            (
                0,
                (0.7 + 0.06 * power_level)
                * synthesise_drum(98 - 4.7 * power_level, 0.08 + 0.012 * power_level),
            ),
            (
                0,
                0.3
                * generate_noise_burst(0.06 + 0.015 * power_level, 1200, 5000, power_level, 0.005),
            ),
            (0, 0.16 * apply_envelope(sustained_chord, 0.05, seconds * 0.85)),
            (0.02, 0.55 * synthesise_arpeggio(" ".join(notes), 0.052, 0.17 + 0.01 * power_level)),
        ]
    )


def _synthesise_nucleum() -> Wave:
    t = create_time_axis(1.8)
    modulated_tone = synthesise_harmonics(np.full(len(t), parse_pitch("C3")), 0.55) * (
        0.6 + 0.4 * np.cos(math.tau * 2.5 * t)
    )
    return mix_waves(
        [
            (0, synthesise_drum(55, 0.22)),
            (0, 0.6 * synthesise_metal(parse_pitch("C4"), 0.25)),
            (0, 0.5 * generate_noise_burst(0.13, 200, 1800, attack=0.004)),
            (0.05, 0.3 * apply_envelope(modulated_tone, 0.2, 1.3)),
            (0.16, 0.22 * synthesise_arpeggio("G5 D6 G6 C7", 0.11, 0.26)),
        ]
    )


def _synthesise_coins(*impacts: tuple[float, float]) -> Wave:
    return mix_waves(
        (start_time, synthesise_metal(frequency, 0.05) * (1 - 0.15 * index))
        for index, (start_time, frequency) in enumerate(impacts)
    )


def _synthesise_stamp() -> Wave:
    return mix_waves([(0, synthesise_wood(175, 0.035)), (0, 0.7 * synthesise_drum(92, 0.05))])


def _synthesise_recharge() -> Wave:
    arpeggio = synthesise_arpeggio("C4 E4 G4 C5 E5 G5", 0.055, 0.2, 0.3)
    return mix_waves(
        [
            (0, 0.9 * _synthesise_ratchet(8, 0.04)),
            (0.15, 0.2 * generate_noise_swell(0.4, 600, 2500)),
            (0, arpeggio / 2),
        ]
    )


def _synthesise_fanfare() -> Wave:
    melody = synthesise_brass_chords(
        "G4:1 G4:1 G4:1 E4+G4+C5:3 E4+G4:1.5 G4+C5:1.5 C4+G4+C5+E5:8", 0.105
    )
    return mix_waves(
        [(0, melody), (0.315, 0.8 * synthesise_drum(65, 0.14)), (0.945, synthesise_drum(65, 0.2))]
    )


def _synthesise_victory() -> Wave:
    score = "G4:1 C5:1 E5:1 C4+E5+G5:4 F4+C5+A5:2 G4+D5+B5:2 C4+G4+E5+C6:10"
    drums = [
        (start_time, synthesise_drum(frequency, 0.16))
        for start_time, frequency in ((0.36, 65), (1.08, 98), (1.32, 65))
    ]
    arpeggio = 0.25 * synthesise_arpeggio("C6 E6 G6 C7 G6 E6 G6 C7", 0.085, 0.25, 1.36)
    return mix_waves([(0, synthesise_brass_chords(score, 0.12)), *drums, (0, arpeggio)])


EFFECT_DEFINITIONS: dict[str, tuple[float, Callable[[], Wave]]] = {
    "click": (INTERFACE_LOUDNESS, lambda: synthesise_wood(880, 0.009)),
    "refuse": (
        GAIN_LOUDNESS,
        lambda: mix_waves([(0, synthesise_wood(196, 0.03)), (0.1, synthesise_wood(165, 0.04))]),
    ),
    "page": (INTERFACE_LOUDNESS, lambda: generate_noise_swell(0.24, 450, 1800)),
    "tally": (
        GAIN_LOUDNESS,
        lambda: mix_waves(
            [(0, 0.6 * _synthesise_ratchet(4, 0.04)), (0, synthesise_arpeggio("C5", 0, 0.16, 0.15))]
        ),
    ),
    "lift": (
        INTERFACE_LOUDNESS,
        lambda: mix_waves(
            [(0, synthesise_wood(620, 0.01)), (0, 0.5 * generate_noise_swell(0.11, 900, 3200))]
        ),
    ),
    "slide": (
        INTERFACE_LOUDNESS,
        lambda: mix_waves(
            [(0, generate_noise_swell(0.24, 500, 2200)), (0.2, 0.5 * synthesise_wood(390, 0.014))]
        ),
    ),
    "deal": (GAIN_LOUDNESS, _synthesise_deal),
    "undo": (
        GAIN_LOUDNESS,
        lambda: mix_waves(
            [
                (0, 0.4 * generate_noise_swell(0.16, 700, 2400)),
                (0, synthesise_arpeggio("G5 D5", 0.08, 0.06)),
            ]
        ),
    ),
    "thunk": (ACTION_LOUDNESS, _synthesise_tile_placement),
    "match": (ACTION_LOUDNESS, _synthesise_match),
    "train": (EVENT_LOUDNESS, _synthesise_train),
    "build": (ACTION_LOUDNESS, _synthesise_build),
    "mine": (ACTION_LOUDNESS, _synthesise_mine),
    "turbine": (ACTION_LOUDNESS, _synthesise_turbine),
    "wagon": (GAIN_LOUDNESS, _synthesise_wagon),
    "cube": (
        GAIN_LOUDNESS,
        lambda: mix_waves(
            [(0, 0.6 * synthesise_wood(740, 0.01)), (0, synthesise_arpeggio("A5 E6", 0.035, 0.07))]
        ),
    ),
    "spin_up": (ACTION_LOUDNESS, _synthesise_spin_up),
    "current": (ACTION_LOUDNESS, _synthesise_current),
    "flare": (ACTION_LOUDNESS + 1, partial(_synthesise_flare, 0)),
    **{
        f"flare-{step}": (ACTION_LOUDNESS + 1 + 0.7 * step, partial(_synthesise_flare, step))
        for step in range(1, len(SEMITONES))
    },
    "nucleum": (EVENT_LOUDNESS, _synthesise_nucleum),
    "coin": (GAIN_LOUDNESS, lambda: _synthesise_coins((0, 2093), (0.06, 2637))),
    "pay": (
        GAIN_LOUDNESS,
        lambda: _synthesise_coins((0, 1976), (0.05, 1760), (0.09, 1568), (0.16, 1319)),
    ),
    "worker": (
        GAIN_LOUDNESS,
        lambda: mix_waves(
            [(0, synthesise_wood(523, 0.018)), (0.075, 0.8 * synthesise_wood(659, 0.02))]
        ),
    ),
    "star": (GAIN_LOUDNESS, lambda: synthesise_arpeggio("G6 C7", 0.045, 0.09)),
    "vp": (GAIN_LOUDNESS, lambda: synthesise_arpeggio("E5 G5 C6", 0.03, 0.13)),
    "income": (
        GAIN_LOUDNESS,
        lambda: mix_waves(
            [(0, synthesise_arpeggio("C5", 0, 0.14)), (0, 0.4 * synthesise_metal(1047, 0.04))]
        ),
    ),
    "marker": (
        GAIN_LOUDNESS,
        lambda: mix_waves((0.06 * n, synthesise_wood(392 * 1.122**n, 0.015)) for n in range(5)),
    ),
    "contract": (
        GAIN_LOUDNESS,
        lambda: mix_waves(
            [
                (0, generate_noise_swell(0.14, 1200, 4200)),
                (0.1, generate_noise_burst(0.035, 700, 3000, attack=0.01)),
            ]
        ),
    ),
    "fulfil": (
        ACTION_LOUDNESS,
        lambda: mix_waves(
            [(0, _synthesise_stamp()), (0.12, 0.5 * synthesise_arpeggio("G5 C6 E6", 0.085))]
        ),
    ),
    "technology": (
        ACTION_LOUDNESS,
        lambda: mix_waves(
            [
                (0, 0.6 * generate_crackle(0.16, 10, 5)),
                (0.05, synthesise_arpeggio("D5 G5 A5 D6 G6", 0.06) / 2),
            ]
        ),
    ),
    "recharge": (ACTION_LOUDNESS, _synthesise_recharge),
    "your_turn": (ACTION_LOUDNESS, lambda: synthesise_arpeggio("G5 C6", 0.16, 0.26)),
    "fanfare": (EVENT_LOUDNESS, _synthesise_fanfare),
    "condition": (ACTION_LOUDNESS, lambda: synthesise_bell(parse_pitch("A4"), 0.36)),
    "last_round": (
        EVENT_LOUDNESS,
        lambda: mix_waves((0.5 * n, synthesise_bell(parse_pitch("E4"), 0.42)) for n in range(3)),
    ),
    "victory": (EVENT_LOUDNESS, _synthesise_victory),
}


def render_effect(name: str) -> Wave:
    """Return the effect `name` with reverb, trimmed and normalized to its target loudness.

    The gain is limited so that no sample exceeds `MAX_PEAK`.
    """
    target_loudness, synthesise = EFFECT_DEFINITIONS[name]
    # The leading silence holds the pre-ringing of the zero-phase filters.
    dry = mix_waves([(0.002, synthesise())])
    wave = apply_band_pass(
        apply_reverb(dry, min(1.1, 0.15 + len(dry) / SAMPLE_RATE * 0.6), 0.3), 40, 8000
    )
    last_audible_index = np.flatnonzero(np.abs(wave) > measure_peak(wave) / 250)[-1]
    wave = apply_envelope(
        wave[: last_audible_index + 1], 0.002, last_audible_index / SAMPLE_RATE / 5
    )
    return wave * min(
        math.pow(10, (target_loudness - measure_loudness(wave)) / 20), MAX_PEAK / measure_peak(wave)
    )
