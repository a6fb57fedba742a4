"""Peak and loudness measurement, relative to full scale."""

import math

import numpy as np

from tools.generators.sounds.synth import SAMPLE_RATE, Wave, apply_band_pass

_INTEGRATION_SECONDS = 0.15
"""The temporal integration window of human hearing, in seconds."""


def measure_peak(wave: Wave) -> float:
    """Return the largest absolute sample of `wave`, where 1 is full scale."""
    return float(np.abs(wave).max())


def measure_loudness(wave: Wave) -> float:
    """Return the RMS level in dBFS of the loudest `_INTEGRATION_SECONDS` window of `wave`,
    band-pass filtered to 150-12,000 Hz.
    """
    window_length = round(_INTEGRATION_SECONDS * SAMPLE_RATE)
    energy = np.cumsum(apply_band_pass(np.pad(wave, window_length), 150, 12000) ** 2)
    return 10 * math.log10(
        float((energy[window_length:] - energy[:-window_length]).max()) / window_length
    )
