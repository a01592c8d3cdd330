/** A vector as Carom gives one. It is frozen. */
export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

/** A vector as Carom takes one. A typed array of two will do, and so will any object with `x` and `y`. */
export type Vec2Like = Vec2 | readonly [number, number];

/** Left, top, width and height. */
export type Rect = readonly [number, number, number, number];

export const parts = (vector: Vec2Like): readonly [number, number] => ("x" in vector ? [vector.x, vector.y] : vector);

/** It is frozen, so that `body.position.x = 0` throws rather than doing nothing. */
export const vec = ([x, y]: ArrayLike<number> & Iterable<number>): Vec2 => Object.freeze({ x, y });

export const rows = (numbers: number[], length: number): number[][] =>
  Array.from({ length: numbers.length / length }, (_, n) => numbers.slice(n * length, (n + 1) * length));
