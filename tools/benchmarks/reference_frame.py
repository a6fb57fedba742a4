"""The pygame-ce baselines of frame_speed.py: a reference frame, an idle loop and a minimal window.

The frame is one opaque background, 150 per-pixel-alpha sprites, 400 additive glows and 60 cached
labels. A flip has no cost with the dummy driver; under Xvfb, set `SDL_VIDEODRIVER=x11` and
`SDL_FRAMEBUFFER_ACCELERATION=0`. Compare only measurements from the same machine and driver.
"""

import random
import time
from collections.abc import Callable

import pygame

# Sizes in pixels in a window 1080 high; they scale with the height.
SPRITE_PX, GLOW_PX, LABEL_PX = 96, 32, 24
MINIMAL_WINDOW_SCRIPT = """
import pygame
pygame.display.init()
window = pygame.Window(size={size})
window.get_surface().fill("black")
window.flip()
print("flipped", flush=True)
"""


def create_sprite(side_length: int, hue: int) -> pygame.Surface:
    """Return a transparent square of `side_length` pixels with a translucent disc of `hue`."""
    sprite = pygame.Surface((side_length, side_length), pygame.SRCALPHA)
    color = pygame.Color.from_hsva(hue, 60, 90, 85)
    pygame.draw.aacircle(sprite, color, (side_length / 2, side_length / 2), side_length / 2 - 1)
    return sprite


def create_glow(side_length: int) -> pygame.Surface:
    """Return a radial gradient of `side_length` pixels that fades to black, for additive blits."""
    glow = pygame.Surface((side_length, side_length))
    max_radius = side_length // 2
    for radius in range(max_radius, 0, -1):
        intensity = 160 * (max_radius - radius) // max_radius
        pygame.draw.circle(
            glow, (intensity // 3, intensity, intensity // 2), (max_radius, max_radius), radius
        )
    return glow


def create_frame_renderer(screen: pygame.Surface) -> Callable[[], None]:
    """Return a callback that draws the reference frame on `screen`."""
    width, height = screen.size
    scale = height / 1080
    rng = random.Random(1)

    def assign_position(image: pygame.Surface) -> tuple[pygame.Surface, tuple[int, int]]:
        x = rng.randint(0, max(width - image.width, 0))
        y = rng.randint(0, max(height - image.height, 0))
        return image, (x, y)

    background = pygame.Surface(screen.size)
    background.fill((28, 36, 44))
    font = pygame.Font(None, round(LABEL_PX * scale))
    glow = create_glow(round(GLOW_PX * scale))
    sprites = [assign_position(create_sprite(round(SPRITE_PX * scale), 2 * n)) for n in range(150)]
    glows = [assign_position(glow) for _ in range(400)]
    labels = [assign_position(font.render(f"Power plant {n}", True, "white")) for n in range(60)]

    def render_frame() -> None:
        screen.blit(background)
        screen.fblits(sprites)
        screen.fblits(glows, pygame.BLEND_RGB_ADD)
        screen.fblits(labels)

    return render_frame


def measure_idle_cpu_percent(seconds: float = 2.0) -> float:
    """Return the percentage of one core that an empty 60 Hz event loop uses over `seconds`."""
    clock = pygame.Clock()
    wall_start, cpu_start = time.perf_counter(), time.process_time()
    while time.perf_counter() - wall_start < seconds:
        pygame.event.get()
        clock.tick(60)
    return 100 * (time.process_time() - cpu_start) / (time.perf_counter() - wall_start)
