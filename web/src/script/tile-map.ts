import { KitOperation } from "../boundary.js";
import type { BodyOptions } from "./body.js";
import { choose, finiteRectangle, finiteVector, flag, given, knownKeys, number, refuse, text, vectors } from "./check.js";
import { ask, offerWithText } from "./core.js";
import { type Rect, rows, vec, type Vec2, type Vec2Like } from "./vectors.js";

/** What a kind of tile stops, and how it looks. */
export interface Tile {
  /**
   * `"block"` by default. A ledge is a one-way shelf, and scenery stops nothing. A slope's top runs between two heights, so `[0, 1]`
   * rises to the right. A polygon has (0, 0) at the tile's top left, and (1, 1) at its bottom right.
   */
  shape?: "block" | "ledge" | "scenery" | { slope: readonly [number, number] } | { polygon: readonly Vec2Like[] };
  /** It stops only what comes down on it. */
  oneWay?: boolean;
  /** The CSS colour of its solid part, or of all of it if it has none. */
  fill?: string;
  /** A picture that is stretched over it. */
  image?: CanvasImageSource;
  /** The part of that to use, in its pixels. */
  source?: Rect;
}

/** A tile, checked. Its corners' parts come one after another. */
interface Kind extends Omit<Tile, "shape"> {
  corners: number[];
}

const SQUARE = [0, 0, 1, 0, 1, 1, 0, 1];
const NAMED = { block: SQUARE, ledge: [0, 0, 1, 0, 1, 0.25, 0, 0.25], scenery: [] };

function cornersOf(shape: NonNullable<Tile["shape"]>): number[] {
  if (typeof shape === "string") return Object.values(NAMED)[choose("shape", shape, Object.keys(NAMED))];
  knownKeys("a tile's `shape`", shape, ["slope", "polygon"]);
  if (!("slope" in shape)) return vectors("polygon", shape.polygon, "a list of points");
  const [left, right] = finiteVector("slope", shape.slope);
  return [0, 1 - left, 1, 1 - right, 1, 1, 0, 1];
}

function kindOf(tile: Tile): Kind {
  knownKeys("a tile", tile, ["shape", "oneWay", "fill", "image", "source"]);
  const { shape = "block", oneWay = shape === "ledge", image, fill = image ? undefined : "#64748b", source } = tile;
  return { corners: cornersOf(shape), oneWay: flag("oneWay", oneWay), fill: fill && text("fill", fill), image, source: source && finiteRectangle("source", source) };
}

/** A level that is made of square tiles, with its top left corner at the origin. */
export class TileMap {
  /** All that it covers. */
  readonly area: Rect;
  /** Its solid parts, as fixed lines around them that have no seams. Add each to a world. */
  readonly bodies: readonly BodyOptions[];
  readonly #rows: string[][];
  readonly #size: number;
  readonly #kinds: Map<string, Kind>;

  /** A character for each cell of this size, and a line for each row. A first or last line that is blank doesn't count. */
  constructor(lines: string, size: number, tiles: Record<string, Tile>) {
    const single = (name: string): string => ([...name].length === 1 ? name : refuse("a key of `tiles`", name, "one character"));
    this.#kinds = new Map(given("`tiles`", tiles, Object.keys(Object(tiles))).map(([name, tile]) => [single(name), kindOf(tile as Tile)]));
    const numbers = [...this.#kinds].flatMap(([name, { oneWay, corners }]) => [name.codePointAt(0)!, Number(oneWay), corners.length / 2, ...corners]);
    offerWithText(numbers, text("lines", lines));
    const [answer, bodies] = [ask("kit", 0, KitOperation.Outlines, (this.#size = number("size", size)), numbers.length), [] as BodyOptions[]];
    for (let at = 0; at < answer.length; at += 2 + 2 * answer[at + 1]) {
      bodies.push({ line: rows(answer.slice(at + 2, at + 2 + 2 * answer[at + 1]), 2).map(vec), oneWay: answer[at] > 0 });
    }
    const all = lines.replace(/^\ufeff/, "").replace(/\r?\n$/, "").split(/\r?\n/);
    this.#rows = all.filter((line, n) => line.trim() !== "" || (n > 0 && n < all.length - 1)).map((line) => [...line]);
    this.area = [0, 0, size * this.#rows.reduce((most, row) => Math.max(most, row.length), 0), size * this.#rows.length];
    this.bodies = bodies;
  }

  /** The middle of each cell with this character, row by row. */
  find(character: string): Vec2[] {
    return this.#rows.flatMap((row, y) => row.flatMap((own, x) => (own === character ? [vec([(x + 0.5) * this.#size, (y + 0.5) * this.#size])] : [])));
  }

  /** The character of the cell that holds a point, if there is one. */
  at(point: Vec2Like): string | undefined {
    const [column, row] = finiteVector("point", point).map((part) => Math.floor(part / this.#size));
    return this.#rows[row]?.[column];
  }

  /** Draws the tiles that are in view. Unless the context is turned, no seam shows between them. */
  draw(context: CanvasRenderingContext2D): void {
    const [{ a, b, c, d, e, f }, { width, height }, size] = [context.getTransform(), context.canvas, this.#size];
    const corners = [[0, 0], [width, 0], [0, height], [width, height]].map(([x, y]) => [d * (x - e) - c * (y - f), a * (y - f) - b * (x - e)]);
    const span = (axis: number): number[] => {
      const cells = corners.map((corner) => Math.floor(corner[axis] / (a * d - b * c) / size));
      return [Math.max(0, Math.min(...cells)), Math.min(Math.round(this.area[axis + 2] / size) - 1, Math.max(...cells))];
    };
    // Each side moves to a whole pixel.
    const side = (cell: number, scale: number, shift: number): number => (b || c ? cell * size : (Math.round(cell * size * scale + shift) - shift) / scale);
    const [[left, right], [top, bottom]] = [span(0), span(1)];
    context.save();
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const [kind, x, y] = [this.#kinds.get(this.#rows[row][column]), side(column, a, e), side(row, d, f)];
        if (kind) drawTile(context, kind, [x, y, side(column + 1, a, e) - x, side(row + 1, d, f) - y]);
      }
    }
    context.restore();
  }
}

function drawTile(context: CanvasRenderingContext2D, { corners, fill, image, source }: Kind, area: Rect): void {
  const [x, y, width, height] = area;
  if (fill) {
    context.fillStyle = fill;
    context.beginPath();
    for (const [across, down] of rows(corners.length > 0 ? corners : SQUARE, 2)) context.lineTo(x + across * width, y + down * height);
    context.fill();
  }
  if (image && source) context.drawImage(image, ...source, ...area);
  else if (image) context.drawImage(image, ...area);
}
