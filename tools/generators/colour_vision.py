"""Simulate colour vision deficiencies on a screenshot.

Usage: `python -m tools.generators.colour_vision INPUT.png OUTPUT.png`

The matrices are those of Machado, Oliveira and Fernandes (2009) at full severity.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Final

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

VISION_MATRICES: Final = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.147), (0.005, 0.691, 0.304)),
}
_RGB_TO_LMS = ((0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300))
_LMS_TO_OKLAB = ((0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087))


def _simulate_linear_rgb(colours: ArrayLike, vision_type: str) -> NDArray[np.float64]:
    """Convert the sRGB `colours` to linear RGB as perceived with `vision_type`."""
    srgb = np.asarray(colours, dtype=np.float64) / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    perceived: NDArray[np.float64] = np.clip(
        linear @ np.transpose(VISION_MATRICES[vision_type]), 0, 1
    )
    return perceived


def compute_colour_distance(first: Sequence[int], second: Sequence[int], vision_type: str) -> float:
    """Return 100 times the Oklab distance between `first` and `second` for `vision_type`.

    The just-noticeable difference is about 2.
    """
    lms = _simulate_linear_rgb([first[:3], second[:3]], vision_type) @ np.transpose(_RGB_TO_LMS)
    first_oklab, second_oklab = np.cbrt(lms) @ np.transpose(_LMS_TO_OKLAB)
    return 100 * float(np.linalg.norm(first_oklab - second_oklab))


def simulate_vision(image: pygame.Surface, vision_type: str) -> pygame.Surface:
    """Return a copy of `image` as perceived with `vision_type`."""
    linear = _simulate_linear_rgb(pygame.surfarray.array3d(image), vision_type)
    srgb = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return pygame.surfarray.make_surface(np.rint(255 * srgb).astype(np.uint8))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=f"Write an image four times, in reading order: {', '.join(VISION_MATRICES)}."
    )
    parser.add_argument("input_path", type=Path)
    parser.add_argument("output_path", type=Path)
    args = parser.parse_args()
    image = pygame.image.load(args.input_path)
    contact_sheet = pygame.Surface((2 * image.width, 2 * image.height))
    for index, vision_type in enumerate(VISION_MATRICES):
        position = (index % 2 * image.width, index // 2 * image.height)
        contact_sheet.blit(simulate_vision(image, vision_type), position)
    pygame.image.save(contact_sheet, args.output_path)


if __name__ == "__main__":
    main()
