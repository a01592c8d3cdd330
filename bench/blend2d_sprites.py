"""Draws a file of sprites in Blend2D, writes its pixels over that file, and prints two times in milliseconds.

The first is a frame's. The second is that of the same calls for shapes of no size, which is mostly Python's own.
"""
import json
import sys
import time
from pathlib import Path

import blend2d

FRAMES: int = 30

path = Path(sys.argv[1])
size, background, sprites = json.loads(path.read_text())
image = blend2d.Image(*size)


def frame(scale: float) -> float:
    shapes = [
        (*color, True, (x, y, dx * scale)) if is_round else (*color, False, (x - dx, y - dy, 2 * dx * scale, 2 * dy * scale))
        for x, y, dx, dy, color, is_round in sprites
    ]
    start = time.perf_counter()
    context = blend2d.Context(image)
    fill, circle, rect = context.set_fill_style_rgba, context.fill_circle, context.fill_rect
    fill(*background)
    context.fill_all()
    for red, green, blue, alpha, is_round, place in shapes:
        fill(red, green, blue, alpha)
        (circle if is_round else rect)(*place)
    context.end()
    return (time.perf_counter() - start) * 1e3


# The first compiles its pipelines.
frame(1)
empty, full = (sum(times) / FRAMES for times in zip(*((frame(0), frame(1)) for _ in range(FRAMES))))
path.write_bytes(image.memoryview())
print(full, empty)
