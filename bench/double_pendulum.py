"""Follows scenes/pendulum.toml in heyoka for so many seconds, and prints the milliseconds and the change in energy.

heyoka is at its best: it has the two angles for coordinates, and the time that it takes to compile isn't counted.
"""
import math
import sys
import time

import heyoka

# Gravity over the length of a rod. The angles are from straight down.
RATE: float = 720 / 100


def energy(state: list[float]) -> float:
    """Over m·g·L."""
    a, b, spin_a, spin_b = state
    kinetic = spin_a**2 + spin_b**2 / 2 + spin_a * spin_b * math.cos(a - b)
    return kinetic / RATE - 2 * math.cos(a) - math.cos(b)


def main(seconds: float) -> None:
    a, b, spin_a, spin_b = heyoka.make_vars("a", "b", "spin_a", "spin_b")
    sin, cos = heyoka.sin(a - b), heyoka.cos(a - b)
    # Lagrange's equations are 2·a″ + cos·b″ = first, and cos·a″ + b″ = second.
    first = -spin_b * spin_b * sin - 2 * RATE * heyoka.sin(a)
    second = spin_a * spin_a * sin - RATE * heyoka.sin(b)
    inverse = 1 / (2 - cos * cos)
    rates = [spin_a, spin_b, (first - cos * second) * inverse, (2 * second - cos * first) * inverse]
    start = [math.pi / 2, math.pi, 0.0, 0.0]
    integrator = heyoka.taylor_adaptive(list(zip([a, b, spin_a, spin_b], rates)), start)
    begun = time.perf_counter()
    integrator.propagate_until(seconds)
    print(1e3 * (time.perf_counter() - begun), abs(energy(integrator.state) - energy(start)))


main(float(sys.argv[1]))
